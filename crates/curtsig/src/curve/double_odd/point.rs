//! The group law in (e, u) coordinates. It is complete: no input is a special case.
//!
//! Algorithms are those of "Double-Odd Jacobi Quartic", with signs chosen to keep points odd. Costs
//! count products (M) and squarings (S).

#![allow(non_snake_case, reason = "the paper's letters")]

use super::curves::{CurveField, ETA, Shape};
use crate::arch::enter;
use crate::ct::{Masks, Select};
use crate::field::gf255::{Element, Loose, Modulus, Numbers, ONE, ZERO, minus};

/// (E, Z, U, T) in memory.
pub(crate) type StoredPoint = [Element; 4];
/// (e, u, t) in memory.
pub(crate) type StoredAffine = [Element; 3];
/// `N` affine points with coordinates below q, by coordinate and then by word.
pub(crate) type AffineRow<const N: usize> = [[[u64; N]; 4]; 3];

/// N, the odd one of the neutral's two points.
pub(crate) const fn neutral<M: Modulus>() -> StoredAffine {
    [minus::<M>(1), ZERO, ZERO]
}

pub(crate) const fn extend([e, u, t]: StoredAffine) -> StoredPoint {
    [e, ONE, u, t]
}

/// Extended coordinates: e = E/Z, u = U/Z and u² = T/Z. One point per lane.
#[derive(Clone, Copy)]
pub(crate) struct Point<F> {
    pub(crate) E: F,
    pub(crate) Z: F,
    pub(crate) U: F,
    pub(crate) T: F,
}

/// Extended coordinates with Z = 1, and so t = u².
#[derive(Clone, Copy)]
pub(crate) struct Affine<F> {
    pub(crate) e: F,
    pub(crate) u: F,
    pub(crate) t: F,
}

/// The point whose coordinates are an expression in those of one or two others.
macro_rules! each_coordinate {
    (|$($x:ident in $point:ident),*| $value:expr) => {
        Point {
            E: { $(let $x = &$point.E;)* $value },
            Z: { $(let $x = &$point.Z;)* $value },
            U: { $(let $x = &$point.U;)* $value },
            T: { $(let $x = &$point.T;)* $value },
        }
    };
}

impl<F: CurveField> Point<F> {
    #[inline(always)]
    pub(crate) fn from_fn(cpu: F::Cpu, point: impl Fn(usize) -> StoredPoint) -> Self {
        Self {
            E: F::from_fn(cpu, |lane| point(lane)[0]),
            Z: F::from_fn(cpu, |lane| point(lane)[1]),
            U: F::from_fn(cpu, |lane| point(lane)[2]),
            T: F::from_fn(cpu, |lane| point(lane)[3]),
        }
    }

    #[inline(always)]
    pub(crate) fn splat(cpu: F::Cpu, point: &StoredPoint) -> Self {
        Self::from_fn(cpu, |_| *point)
    }

    #[inline(always)]
    pub(crate) fn neutral(cpu: F::Cpu) -> Self {
        Self::splat(cpu, &extend(neutral::<F::Modulus>()))
    }

    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> StoredPoint {
        [self.E.lane(index), self.Z.lane(index), self.U.lane(index), self.T.lane(index)]
    }

    /// Lane i of the result is lane `source(i)` of `self`.
    #[inline(always)]
    pub(crate) fn permute(&self, source: impl Fn(usize) -> usize) -> Self {
        each_coordinate!(|x in self| x.permute(&source))
    }

    /// As [`Self::permute`], into a field of another width, by way of the stored form.
    #[inline(always)]
    pub(crate) fn move_lanes<W: CurveField<Cpu = F::Cpu, Modulus = F::Modulus>>(
        &self,
        source: impl Fn(usize) -> usize,
    ) -> Point<W> {
        each_coordinate!(|x in self| W::from_fn(x.cpu(), |lane| x.lane(source(lane))))
    }

    /// Zeroes the coordinates of the other lanes, for [`Self::merge`].
    #[inline(always)]
    pub(crate) fn only_if(&self, mask: F::Mask) -> Self {
        each_coordinate!(|x in self| x.only_if(mask))
    }

    /// Joins two values of which, in each lane, one is zeroed.
    #[inline(always)]
    pub(crate) fn merge(&self, other: &Self) -> Self {
        each_coordinate!(|x in self, y in other| x.merge(*y))
    }

    #[inline(always)]
    pub(crate) fn cpu(&self) -> F::Cpu {
        self.E.cpu()
    }

    /// Algorithm 3; cost 9M + 2S.
    #[inline(always)]
    pub(crate) fn add(&self, other: &Self) -> Self {
        enter!(self.cpu(), {
            let (n2, n4) = (self.Z.mul_loose(other.Z), self.T.mul_loose(other.T));
            let n5 = (self.Z + self.T).carry().mul_loose((other.Z + other.T).carry()) - n2 - n4;
            finish_sum([&self.E, &self.U], [&other.E, &other.U], n2, n4, n5)
        })
    }

    /// Cost 8M + 2S.
    #[inline(always)]
    pub(crate) fn add_affine(&self, other: &Affine<F>) -> Self {
        enter!(self.cpu(), {
            let (n4, n5) = (self.T.mul_loose(other.t), self.Z.mul_loose(other.t) + self.T);
            finish_sum([&self.E, &self.U], [&other.e, &other.u], self.Z.loose(), n4, n5)
        })
    }

    /// 2^n times the point, for n ≥ 1.
    #[inline(always)]
    pub(crate) fn double_n(&self, n: u32) -> Self {
        debug_assert!(n >= 1);
        enter!(self.cpu(), {
            match F::SHAPE {
                Shape::E => self.double_n_on_e(n),
                Shape::S => self.double_n_on_s(n),
            }
        })
    }

    /// Algorithms 6 and 7 in turn, of which only the last needs T; cost n·(2M + 4S) + 1S. Trading a
    /// product for a squaring, as algorithm 9 does, costs more in sums than it saves.
    #[inline(always)]
    fn double_n_on_e(&self, mut n: u32) -> Self {
        let Self { mut E, mut Z, mut U, .. } = *self;
        loop {
            let EE = E.square();
            let J = E.mul_loose(U).shl(1).carry();
            let W = (EE.loose() - Z.square_loose().shl(1)).carry();
            let twice_X = EE.square_loose().shl(1);
            (Z, U) = (W.square(), W * J);
            E = (Z.loose() - twice_X).carry();
            n -= 1;
            if n == 0 {
                return Self { E, Z, U, T: J.square() };
            }
        }
    }

    /// Algorithms 5 and 8, which need only the sum of Z and T; cost n·(2M + 4S) + 1S.
    #[inline(always)]
    fn double_n_on_s(&self, mut n: u32) -> Self {
        let (mut E, mut U, mut Z_plus_T) = (self.E, self.U, (self.Z + self.T).carry());
        loop {
            let UU = U.square();
            let J = E.mul_loose(U).shl(1).carry();
            let W = (UU + UU - Z_plus_T.square_loose()).carry();
            let twice_X = UU.square_loose().shl(4);
            U = W * J;
            n -= 1;
            if n == 0 {
                let (Z, T) = (W.square(), J.square());
                return Self { E: (twice_X - Z - T).carry(), Z, U, T };
            }
            Z_plus_T = ((W + J).carry().square_loose() - (U + U)).carry();
            E = (twice_X - Z_plus_T).carry();
        }
    }

    #[inline(always)]
    pub(crate) fn neg(&self) -> Self {
        Self { U: self.U.neg(), ..*self }
    }

    #[inline(always)]
    pub(crate) fn neg_if(&self, mask: F::Mask) -> Self {
        Self { U: self.U.neg_if(mask), ..*self }
    }

    /// The endomorphism ζ, which multiplies by μ. Only curve e has it. Cost 1M.
    #[inline(always)]
    pub(crate) fn zeta(&self) -> Self {
        debug_assert!(matches!(F::SHAPE, Shape::E));
        Self { U: self.U.mul_compact(self.U.constant(ETA)), T: self.T.neg(), ..*self }
    }

    /// Whether they are the same element, of either parity. 6.8; cost 2M.
    #[inline(always)]
    pub(crate) fn equals(&self, other: &Self) -> F::Mask {
        self.U.mul_compact(other.E).equals(other.U.mul_compact(self.E))
    }

    /// The odd point of the same element.
    #[inline(always)]
    pub(crate) fn to_odd(self) -> Self {
        let Self { E, Z, U, T } = self;
        // This is 2x times a square, or zero for N; and 2 is not a square.
        let is_even = !Z.mul_compact((E + Z - T.times(F::SHAPE.a())).carry()).is_square();
        Self { E: E.neg_if(is_even), Z, U: U.neg_if(is_even), T }
    }

    /// Given 1/Z. Cost 3M.
    #[inline(always)]
    pub(crate) fn to_affine(self, Z_inverse: F) -> Affine<F> {
        Affine {
            e: self.E.mul_compact(Z_inverse),
            u: self.U.mul_compact(Z_inverse),
            t: self.T.mul_compact(Z_inverse),
        }
    }
}

/// The rest of algorithm 3, given n₂ = Z₁Z₂, n₄ = T₁T₂ and n₅ = Z₁T₂ + Z₂T₁. E and U come out
/// negated, which adds N. Cost 6M + 2S.
#[inline(always)]
fn finish_sum<F: CurveField>(
    [&E1, &U1]: [&F; 2],
    [&E2, &U2]: [&F; 2],
    n2: F::Loose,
    n4: F::Loose,
    n5: F::Loose,
) -> Point<F> {
    let n5 = n5.carry();
    let (n7, n8) = match F::SHAPE {
        Shape::E => ((n2 - n4.shl(3)).carry(), (n2 + n4.shl(3)).carry()),
        Shape::S => ((n2 + n4).carry(), (n2 - n4).carry()),
    };
    let (n1, n3) = (E1.mul_loose(E2), U1 * U2);
    let minus_n6 = (n1 + n3 - (E1 + U1).carry().mul_loose((E2 + U2).carry())).carry();
    let E = match F::SHAPE {
        Shape::E => -n8.mul_loose(n1.carry()) - n3.mul_loose(n5).shl(4),
        Shape::S => n3.mul_loose(n5).shl(1) - n8.mul_loose((n1 + (n3 + n3)).carry()),
    };
    Point { E: E.carry(), Z: n7.square(), U: minus_n6 * n7, T: minus_n6.square() }
}

impl<F: CurveField> Select<F::Mask> for Point<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        each_coordinate!(|x in if_true, y in if_false| F::select(mask, *x, *y))
    }
}

impl<F: CurveField> Select<F::Mask> for Affine<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            e: F::select(mask, if_true.e, if_false.e),
            u: F::select(mask, if_true.u, if_false.u),
            t: F::select(mask, if_true.t, if_false.t),
        }
    }
}

impl<F: CurveField> Affine<F> {
    #[inline(always)]
    pub(crate) fn from_fn(cpu: F::Cpu, point: impl Fn(usize) -> StoredAffine) -> Self {
        Self {
            e: F::from_fn(cpu, |lane| point(lane)[0]),
            u: F::from_fn(cpu, |lane| point(lane)[1]),
            t: F::from_fn(cpu, |lane| point(lane)[2]),
        }
    }

    #[inline(always)]
    pub(crate) fn splat(cpu: F::Cpu, point: &StoredAffine) -> Self {
        Self::from_fn(cpu, |_| *point)
    }

    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> StoredAffine {
        [self.e.lane(index), self.u.lane(index), self.t.lane(index)]
    }

    /// In each lane, entry `size` − 1, or the neutral if `size` is zero. Reads all entries.
    #[inline(always)]
    pub(crate) fn lookup<const N: usize>(
        cpu: F::Cpu,
        [e, u, t]: &AffineRow<N>,
        size: Numbers<F>,
    ) -> Self {
        let neutral_e = F::splat(cpu, minus::<F::Modulus>(1)).only_if(F::Mask::equals(size, 0));
        let e = F::lookup(cpu, e, size).merge(neutral_e);
        Self { e, u: F::lookup(cpu, u, size), t: F::lookup(cpu, t, size) }
    }

    #[inline(always)]
    pub(crate) fn extend(self) -> Point<F> {
        Point { E: self.e, Z: self.e.constant(ONE), U: self.u, T: self.t }
    }

    /// Cost 7M + 2S.
    #[inline(always)]
    pub(crate) fn add(&self, other: &Self) -> Point<F> {
        enter!(self.e.cpu(), {
            let (n2, n4, n5) = (self.e.integer(1), self.t.mul_loose(other.t), self.t + other.t);
            finish_sum([&self.e, &self.u], [&other.e, &other.u], n2, n4, n5)
        })
    }

    #[inline(always)]
    pub(crate) fn neg_if(self, mask: F::Mask) -> Self {
        Self { u: self.u.neg_if(mask), ..self }
    }

    #[inline(always)]
    pub(crate) fn zeta(self) -> Self {
        let Point { U: u, T: t, .. } = self.extend().zeta();
        Self { e: self.e, u, t }
    }
}
