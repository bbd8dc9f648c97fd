//! The formulas of "Twisted Edwards Curves Revisited" for a = −1. Costs count products (M) and
//! squarings (S).

use super::super::Field;
use super::{CURVE_D, MAP_C};
use crate::arch::enter;
use crate::curve::group::Stored;
use crate::curve::group::extended::Extended;
use crate::field::gf255::{Loose, ONE};

/// Extended coordinates: x = X/Z, y = Y/Z and x·y = T/Z. One point per lane.
#[derive(Clone, Copy)]
pub(crate) struct Point<F> {
    pub(super) X: F,
    pub(super) Y: F,
    pub(super) Z: F,
    pub(super) T: F,
}

impl<F: Field> Extended for Point<F> {
    type Field = F;
    // An addition costs nearly two doublings, which outweighs the larger table.
    #[cfg(gf255_combs)]
    const WIDE_WINDOW: u32 = 5;

    #[inline(always)]
    fn new([X, Y, Z, T]: [F; 4]) -> Self {
        Self { X, Y, Z, T }
    }

    #[inline(always)]
    fn coordinates(&self) -> [&F; 4] {
        [&self.X, &self.Y, &self.Z, &self.T]
    }

    /// Cost 9M.
    #[inline(always)]
    fn add_in_place(&mut self, other: &Self) {
        enter!(self.X.cpu(), {
            let dT = other.T.product(&other.T.constant(CURVE_D));
            let A = (self.Y - self.X).carry().mul_loose(&(other.Y - other.X).carry());
            let B = (self.Y + self.X).carry().mul_loose(&(other.Y + other.X).carry());
            let (E, H) = ((B - A).carry(), (B + A).carry());
            let (C, D) = (self.T.mul_loose(&dT), self.Z.mul_loose(&other.Z));
            self.T.assign_product(&E, &H);
            let (F, G) = ((D - C).shl(1).carry(), (D + C).shl(1).carry());
            self.X.assign_product(&E, &F);
            self.Y.assign_product(&G, &H);
            self.Z.assign_product(&F, &G);
        })
    }

    /// Doubles n ≥ 1 times. Only the last doubling needs T; cost n·(3M + 4S) + 1M.
    #[inline(always)]
    fn double_in_place(&mut self, mut n: u32) {
        debug_assert!(n >= 1);
        enter!(self.X.cpu(), {
            let Self { X, Y, Z, T } = self;
            loop {
                let X_plus_Y = (*X + *Y).carry();
                let (A, B) = (X.square_loose(), Y.square_loose());
                // E, F, G and H are all negated, which changes nothing.
                let (G, H) = ((A - B).carry(), (A + B).carry());
                let E = (H.loose() - X_plus_Y.square_loose()).carry();
                let F = (Z.square_loose().shl(1) + G).carry();
                Y.assign_product(&G, &H);
                X.assign_product(&E, &F);
                Z.assign_product(&F, &G);
                n -= 1;
                if n == 0 {
                    break T.assign_product(&E, &H);
                }
            }
        })
    }

    #[cfg(all(groups, gf255_combs))]
    #[inline(always)]
    fn equals(&self, other: &Self) -> F::Mask {
        let same_x = self.X.mul_compact(other.Z).equals(other.X.mul_compact(self.Z));
        same_x & self.Y.mul_compact(other.Z).equals(other.Y.mul_compact(self.Z))
    }
}

impl<F: Field> Point<F> {
    #[inline(always)]
    pub(super) fn load(cpu: F::Cpu, &[X, Y, Z, T]: &Stored) -> Self {
        Self::new([F::splat(cpu, X), F::splat(cpu, Y), F::splat(cpu, Z), F::splat(cpu, T)])
    }

    /// For any point of Curve25519 but that of order 2. Cost 5M.
    #[inline(always)]
    pub(super) fn from_montgomery(u: F, v: F) -> Self {
        let (above, below) = ((u + u.constant(ONE)).carry(), (u - u.constant(ONE)).carry());
        let cu = u.mul_compact(u.constant(MAP_C));
        Self {
            X: cu.mul_compact(above),
            Y: v.mul_compact(below),
            Z: v.mul_compact(above),
            T: cu.mul_compact(below),
        }
    }

    /// u, as a fraction.
    #[inline(always)]
    pub(super) fn to_line(self) -> [F; 2] {
        [(self.Z + self.Y).carry(), (self.Z - self.Y).carry()]
    }

    /// Whether `u` is that of `self` + `other`, and whether it is that of `self` − `other`. The
    /// neutral has none. Cost 9M.
    #[cfg(feature = "tables")]
    #[inline(always)]
    pub(super) fn sum_or_difference_is(&self, other: &Self, u: F) -> [F::Mask; 2] {
        enter!(u.cpu(), {
            // They have y = (YY ± XX)/(ZZ ∓ d·TT), which must be (u − 1)/(u + 1).
            let (above, below) = ((u + u.constant(ONE)).carry(), (u - u.constant(ONE)).carry());
            let (XX, YY) = (self.X.mul_compact(other.X), self.Y.mul_compact(other.Y));
            let (ZZ, TT) = (self.Z.mul_compact(other.Z), self.T.mul_compact(other.T));
            let d_below = below.mul_compact(u.constant(CURVE_D));
            let even = below.mul_compact(ZZ) - above.mul_compact(YY);
            let odd = d_below.mul_compact(TT) + above.mul_compact(XX);
            [(even - odd).carry().is_zero(), (even + odd).carry().is_zero()]
        })
    }
}
