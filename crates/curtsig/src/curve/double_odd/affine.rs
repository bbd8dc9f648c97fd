//! The entries of tables and their sums, in the fractional (x, u) coordinates of the double-odd site,
//! where adding an entry takes 8M and not 8M + 3S. These formulas are complete for odd points only.
//!
//! On curve s, where b = 1/2, we keep 2x in place of x.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::curves::{CurveField, ETA, Equation};
use super::point::Point;
#[cfg(feature = "alloc")]
use crate::arch::MAX_LANES;
use crate::arch::enter;
use crate::ct::Select;
#[cfg(feature = "alloc")]
use crate::curve::group::NORMALIZE_RUN;
#[cfg(feature = "alloc")]
use crate::curve::group::Points;
use crate::curve::group::tables::Column;
use crate::curve::group::{AffinePoints, Line};
#[cfg(feature = "alloc")]
use crate::field::gf255::ZERO;
use crate::field::gf255::{Loose, Numbers, ONE};

/// One point per lane. The neutral is (0, 0).
#[derive(Clone, Copy)]
pub(crate) struct Affine<F> {
    x: F,
    u: F,
}

/// x = X/Z and u = U/T.
#[derive(Clone, Copy)]
pub(crate) struct Fractions<F> {
    X: F,
    Z: F,
    U: F,
    T: F,
}

impl<F: CurveField> Fractions<F> {
    /// Cost 8M.
    #[inline(always)]
    fn add_assign(&mut self, Affine { x, u }: &Affine<F>) {
        enter!(x.cpu(), {
            let Self { X, Z, U, T } = &*self;
            let (B, V) = (Z.mul_loose(x) + *X, T.mul_loose(u) + *U);
            self.complete(X.mul_loose(x), B, &U.product(u), V);
        })
    }

    /// The rest of an addition whose second point has Z = T = 1, given X₁X₂, B = X₁Z₂ + X₂Z₁,
    /// C = U₁U₂ and V = U₁T₂ + U₂T₁. Cost 4M.
    #[inline(always)]
    fn complete(&mut self, XX: F::Loose, B: F::Loose, C: &F, V: F::Loose) {
        let Self { X, Z, U, T } = self;
        // b·Z₁Z₂, on the scale of X₁X₂.
        let bZZ = match F::EQUATION {
            Equation::E => -(*Z + *Z),
            Equation::S => *Z + *Z,
        };
        let (A, D) = ((XX + bZZ).carry(), &*T);
        let (factor, V, carried_B) = ((bZZ - XX).carry(), V.carry(), B.carry());
        let AD = A.mul_loose(D);
        // The term by which Z and T differ from A·D is C·(2b·B + a·A).
        let term = match F::EQUATION {
            Equation::E => {
                let (sums, BC) =
                    ([(B + A).carry(), (*D + *C + *C).carry()], carried_B.mul_loose(C));
                let both = sums[0].mul_loose(&sums[1]);
                U.assign_product(&factor, &V);
                *X = (AD + BC.shl(1) - both).shl(1).carry();
                -BC.shl(2)
            }
            Equation::S => {
                let sums = [(B.shl(1) - A).carry(), (*D + *C).carry()];
                let (term, both) = (sums[0].mul_loose(C), carried_B.mul_loose(&sums[1]));
                U.assign_product(&factor, &V);
                *X = (both - term).shl(1).carry();
                term
            }
        };
        (*Z, *T) = ((AD - term).carry(), (AD + term).carry());
    }
}

impl<F: CurveField> AffinePoints for Affine<F> {
    type Sum = Point<F>;
    type Running = Fractions<F>;
    // In lanes, a lone item is bound by reading the whole table.
    const ROWS_OF_32_ALONE: bool = F::LANES == 1;
    const ROWS_OF_32_IN_BATCH: bool = true;
    const ONE_RUNNING_SUM: bool = true;

    #[inline(always)]
    fn from_fn<'a>(cpu: F::Cpu, entry: impl Fn(usize) -> &'a Line) -> Self {
        Self {
            x: F::from_fn(cpu, |lane| entry(lane).0[0]),
            u: F::from_fn(cpu, |lane| entry(lane).0[1]),
        }
    }

    #[inline(always)]
    fn lookup<const N: usize>(cpu: F::Cpu, row: &[Column<N>], size: Numbers<F>) -> Self {
        Self { x: F::lookup(cpu, &row[0].0, size), u: F::lookup(cpu, &row[1].0, size) }
    }

    #[inline(always)]
    fn lookup_by_lane<'a, const N: usize>(
        cpu: F::Cpu,
        sharing: usize,
        row: impl Fn(usize) -> &'a [Column<N>],
        size: Numbers<F>,
    ) -> Self {
        Self {
            x: F::lookup_by_lane(cpu, sharing, |lane| &row(lane)[0].0, size),
            u: F::lookup_by_lane(cpu, sharing, |lane| &row(lane)[1].0, size),
        }
    }

    /// x = (E + Z − aT)/2T and u = T/U, where U² = TZ. The neutral's U is 0, and 1/0 is taken to be 0.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn normalize(points: &[Point<F>], mut emit: impl FnMut(Line)) {
        let mut inverses = [points[0].Z; NORMALIZE_RUN];
        for (inverse, point) in inverses.iter_mut().zip(points) {
            *inverse = (point.U + point.U).carry();
        }
        F::invert_all::<NORMALIZE_RUN>(points[0].cpu(), &mut inverses[..points.len()]);
        for (&Point { E, Z, T, .. }, &inverse) in points.iter().zip(&inverses) {
            let numerator = match F::EQUATION {
                Equation::E => (E + Z).shl(1),
                Equation::S => (E + Z + T).shl(2),
            };
            let scale = Z.mul_compact(inverse).mul_compact(inverse);
            let mut x = [ZERO; MAX_LANES];
            numerator.carry().mul_compact(scale).canonical(|lane, element| x[lane] = element);
            (T + T).carry().mul_compact(inverse).canonical(|lane, u| emit(Line([x[lane], u])));
        }
    }

    #[inline(always)]
    fn neg_if(self, mask: F::Mask) -> Self {
        Self { u: self.u.neg_if(mask), ..self }
    }

    #[inline(always)]
    fn extend(&self) -> Fractions<F> {
        let one = self.x.constant(ONE);
        Fractions { X: self.x, Z: one, U: self.u, T: one }
    }

    /// Cost 6M.
    #[inline(always)]
    fn add(&self, other: &Self) -> Fractions<F> {
        enter!(self.x.cpu(), {
            let (mut sum, C) = (self.extend(), self.u.product(&other.u));
            sum.complete(self.x.mul_loose(&other.x), self.x + other.x, &C, self.u + other.u);
            sum
        })
    }

    #[inline(always)]
    fn add_both_to(&self, other: &Self, sum: &mut Fractions<F>) {
        sum.add_assign(self);
        sum.add_assign(other);
    }

    /// Cost 1M.
    #[inline(always)]
    fn zeta(sum: &mut Fractions<F>) {
        (sum.X, sum.U) = (sum.X.neg(), sum.U.mul_compact(sum.U.constant(ETA)));
    }

    /// e = (x² − b)/(x² + a·x + b). Cost 5M + 3S, and on curve s 1S more.
    #[inline(always)]
    fn finish(&Fractions { X, Z, U, T }: &Fractions<F>) -> Point<F> {
        enter!(X.cpu(), {
            let (XX, ZZ) = (X.square_loose(), Z.square_loose());
            let (numerator, denominator) = match F::EQUATION {
                Equation::E => (XX + ZZ.shl(1), XX - ZZ.shl(1)),
                Equation::S => (XX - ZZ.shl(1), (X - Z).carry().square_loose() + ZZ),
            };
            Point::from_fractions([numerator.carry(), denominator.carry(), U, T])
        })
    }
}

impl<F: CurveField> Select<F::Mask> for Affine<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            x: F::select(mask, if_true.x, if_false.x),
            u: F::select(mask, if_true.u, if_false.u),
        }
    }
}

impl<F: CurveField> Select<F::Mask> for Fractions<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            X: F::select(mask, if_true.X, if_false.X),
            Z: F::select(mask, if_true.Z, if_false.Z),
            U: F::select(mask, if_true.U, if_false.U),
            T: F::select(mask, if_true.T, if_false.T),
        }
    }
}
