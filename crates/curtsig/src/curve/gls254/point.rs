//! The group law in (x, s) coordinates. It is complete: no input is a special case.
//!
//! Sections are those of "Faster Complete Formulas for the GLS254 Binary Curve". Costs count
//! products (M), squarings (S), and products by b or √b (m).

#![allow(non_snake_case, reason = "the paper's letters")]

use crate::arch::{Vector, enter};
use crate::ct::{LaneMask, Select};
use crate::field::gf254::{Element, Gf254, element};

pub(super) const ZERO: Element = element(0, 0);
pub(super) const ONE: Element = element(1, 0);
/// The curve's constants are a = u and b = (1 + z^27)².
pub(super) const A: Element = element(0, 1);
pub(super) const SQRT_B: Element = element(1 | 1 << 27, 0);

/// (X, S, Z, T) in memory.
pub(super) type StoredPoint = [Element; 4];
/// (X, S) in memory.
pub(super) type StoredAffine = [Element; 2];

pub(super) const NEUTRAL: StoredAffine = [ZERO, SQRT_B];

pub(super) const fn extend([X, S]: StoredAffine) -> StoredPoint {
    [X, S, ONE, X]
}

#[inline(always)]
pub(super) fn mul_sqrt_b<V: Vector>(x: Gf254<V>) -> Gf254<V> {
    x + x.mul_z_pow(27)
}

/// Extended coordinates: x = √b·X/Z, s = √b·S/Z² and T = X·Z. One point per lane.
#[derive(Clone, Copy)]
pub(super) struct Point<V> {
    pub(super) X: Gf254<V>,
    pub(super) S: Gf254<V>,
    pub(super) Z: Gf254<V>,
    pub(super) T: Gf254<V>,
}

/// Scaled affine coordinates: extended ones with Z = 1, and so T = X.
#[derive(Clone, Copy)]
pub(super) struct Affine<V> {
    pub(super) X: Gf254<V>,
    pub(super) S: Gf254<V>,
}

impl<V: Vector> Point<V> {
    #[inline(always)]
    pub(super) fn from_fn(cpu: V::Cpu, point: impl Fn(usize) -> StoredPoint) -> Self {
        Self {
            X: Gf254::from_fn(cpu, |lane| point(lane)[0]),
            S: Gf254::from_fn(cpu, |lane| point(lane)[1]),
            Z: Gf254::from_fn(cpu, |lane| point(lane)[2]),
            T: Gf254::from_fn(cpu, |lane| point(lane)[3]),
        }
    }

    #[inline(always)]
    pub(super) fn splat(cpu: V::Cpu, [X, S, Z, T]: &StoredPoint) -> Self {
        let X = Gf254::splat(cpu, *X);
        Self { X, S: X.constant(*S), Z: X.constant(*Z), T: X.constant(*T) }
    }

    #[inline(always)]
    pub(super) fn lane(&self, index: usize) -> StoredPoint {
        [self.X.lane(index), self.S.lane(index), self.Z.lane(index), self.T.lane(index)]
    }

    /// Lane i of the result is lane `source(i)` of `self`.
    #[inline(always)]
    pub(super) fn move_lanes<W: Vector<Cpu = V::Cpu>>(
        &self,
        source: impl Fn(usize) -> usize,
    ) -> Point<W> {
        Point {
            X: Gf254::from_fn(self.cpu(), |lane| self.X.lane(source(lane))),
            S: Gf254::from_fn(self.cpu(), |lane| self.S.lane(source(lane))),
            Z: Gf254::from_fn(self.cpu(), |lane| self.Z.lane(source(lane))),
            T: Gf254::from_fn(self.cpu(), |lane| self.T.lane(source(lane))),
        }
    }

    /// Zeroes the coordinates of the other lanes, for [`Self::merge`].
    #[inline(always)]
    pub(super) fn only_if(&self, mask: LaneMask<V>) -> Self {
        let Self { X, S, Z, T } = *self;
        Self { X: X.only_if(mask), S: S.only_if(mask), Z: Z.only_if(mask), T: T.only_if(mask) }
    }

    /// Joins two values of which, in each lane, one is zeroed.
    #[inline(always)]
    pub(super) fn merge(&self, other: &Self) -> Self {
        Self { X: self.X + other.X, S: self.S + other.S, Z: self.Z + other.Z, T: self.T + other.T }
    }

    #[inline(always)]
    pub(super) fn cpu(&self) -> V::Cpu {
        self.X.cpu()
    }

    /// A.1; cost 8M + 2S + 2m. P and Q are S1S2 + E and D + E, each reduced once.
    #[inline(always)]
    pub(super) fn add(&self, other: &Self) -> Self {
        enter!(self.cpu(), {
            let F = (self.X * other.X).square();
            let G = (self.Z * other.Z).square();
            let E = self.T.mul_wide(other.T).mul_uu();
            let P = (self.S.mul_wide(other.S) + E).reduce();
            let Q = ((self.S + self.T).mul_wide(other.S + other.T) + E).reduce();
            let (X, Z) = (P + Q, mul_sqrt_b(F + G));
            let S = mul_sqrt_b((G.mul_wide(P) + F.mul_wide(Q)).reduce());
            Self { X, S, Z, T: X * Z }
        })
    }

    /// 2^n times the point, for n ≥ 1, by way of a short Weierstraß curve.
    /// A.3; cost n·(2M + 4S + 2m) + 2S + 6m.
    #[inline(always)]
    pub(super) fn double_n(&self, n: u32) -> Self {
        debug_assert!(n >= 1);
        enter!(self.cpu(), {
            let (mut X, mut Z, mut T) = (mul_sqrt_b(self.X), self.Z, mul_sqrt_b(self.T));
            // W is Y + (a + 1)·T, which both conversions and the loop have at hand.
            let mut W = mul_sqrt_b(self.S) + X.square() + T;
            for _ in 0..n {
                let D = (X + mul_sqrt_b(Z)).square();
                let W_plus_aT = W + T.mul_u();
                let Y_times_Y_plus_E = (W_plus_aT + T) * (W_plus_aT + D);
                (X, Z) = (D.square(), T.square());
                T = X * Z;
                W = (Y_times_Y_plus_E + (Z.mul_u() + Z + Z.mul_z_pow(54))).square();
            }
            Self { X: mul_sqrt_b(Z), S: mul_sqrt_b(W + X.square()), Z: X, T: mul_sqrt_b(T) }
        })
    }

    #[inline(always)]
    pub(super) fn neg(&self) -> Self {
        Self { S: self.S + self.T, ..*self }
    }

    #[inline(always)]
    pub(super) fn neg_if(&self, mask: LaneMask<V>) -> Self {
        Self { S: self.S + self.T.only_if(mask), ..*self }
    }

    /// The endomorphism ζ, which multiplies by μ. 2.4; additions only.
    #[inline(always)]
    pub(super) fn zeta(&self) -> Self {
        Self {
            X: self.X.conjugate(),
            // (u + 1)·φ(T) = φ(u·T).
            S: (self.S + self.T.mul_u()).conjugate(),
            Z: self.Z.conjugate(),
            T: self.T.conjugate(),
        }
    }

    /// A.4; cost 2M. That test compares s/x, and takes the neutral's 1/0 as a value like any other.
    #[inline(always)]
    pub(super) fn equals(&self, other: &Self) -> LaneMask<V> {
        (self.S.mul_wide(other.T) + other.S.mul_wide(self.T)).reduce().is_zero()
    }

    /// Given 1/Z. Cost 2M + 1S.
    #[inline(always)]
    pub(super) fn to_affine(self, Z_inverse: Gf254<V>) -> Affine<V> {
        Affine { X: self.X * Z_inverse, S: self.S * Z_inverse.square() }
    }
}

impl<V: Vector> Select<LaneMask<V>> for Point<V> {
    #[inline(always)]
    fn select(mask: LaneMask<V>, if_true: Self, if_false: Self) -> Self {
        Self {
            X: Gf254::select(mask, if_true.X, if_false.X),
            S: Gf254::select(mask, if_true.S, if_false.S),
            Z: Gf254::select(mask, if_true.Z, if_false.Z),
            T: Gf254::select(mask, if_true.T, if_false.T),
        }
    }
}

impl<V: Vector> Select<LaneMask<V>> for Affine<V> {
    #[inline(always)]
    fn select(mask: LaneMask<V>, if_true: Self, if_false: Self) -> Self {
        Self {
            X: Gf254::select(mask, if_true.X, if_false.X),
            S: Gf254::select(mask, if_true.S, if_false.S),
        }
    }
}

impl<V: Vector> Affine<V> {
    #[inline(always)]
    pub(super) fn splat(cpu: V::Cpu, [X, S]: &StoredAffine) -> Self {
        Self { X: Gf254::splat(cpu, *X), S: Gf254::splat(cpu, *S) }
    }

    #[inline(always)]
    pub(super) fn extend(self) -> Point<V> {
        Point { X: self.X, S: self.S, Z: self.X.constant(ONE), T: self.X }
    }

    /// [`Point::add`] where both Z are 1. A.1; cost 5M + 1S + 2m.
    #[cfg(any(feature = "tables", feature = "alloc"))]
    #[inline(always)]
    pub(super) fn add(&self, other: &Self) -> Point<V> {
        enter!(self.X.cpu(), {
            let X1X2 = self.X.mul_wide(other.X);
            let (E, F) = (X1X2.mul_uu(), X1X2.reduce().square());
            let P = (self.S.mul_wide(other.S) + E).reduce();
            let Q = ((self.S + self.X).mul_wide(other.S + other.X) + E).reduce();
            let (X, Z) = (P + Q, mul_sqrt_b(F + F.constant(ONE)));
            Point { X, S: mul_sqrt_b(P + F * Q), Z, T: X * Z }
        })
    }

    #[cfg(any(feature = "tables", feature = "alloc"))]
    #[inline(always)]
    pub(super) fn neg_if(self, mask: LaneMask<V>) -> Self {
        Self { X: self.X, S: self.S + self.X.only_if(mask) }
    }

    #[cfg(any(feature = "tables", feature = "alloc"))]
    #[inline(always)]
    pub(super) fn zeta(self) -> Self {
        let Point { X, S, .. } = self.extend().zeta();
        Self { X, S }
    }
}
