//! The entries of tables. Sections and costs are as in [`super::point`].

#![allow(non_snake_case, reason = "the paper's letters")]

use super::Gf254;
use super::point::{ONE, Point, mul_sqrt_b};
use crate::arch::{Lane, Vector, enter};
use crate::ct::{LaneMask, Select};
#[cfg(feature = "alloc")]
use crate::curve::group::NORMALIZE_RUN;
use crate::curve::group::tables::Column;
use crate::curve::group::{AffinePoints, Line, Points};

/// The paper's scaled affine coordinates: x = √b·X and s = √b·S. One point per lane.
#[derive(Clone, Copy)]
pub(crate) struct Affine<V> {
    pub(super) X: Gf254<V>,
    pub(super) S: Gf254<V>,
}

impl<V: Vector> Affine<V> {
    /// Given 1/(√b·Z). Cost 2M + 1S + 1m.
    #[inline(always)]
    pub(super) fn new(point: &Point<V>, inverse: Gf254<V>) -> Self {
        Self { X: point.X * inverse, S: mul_sqrt_b(point.S) * inverse.square() }
    }
}

impl<V: Vector> AffinePoints for Affine<V> {
    type Sum = Point<V>;
    type Running = Point<V>;
    // AVX2 scans a row entry by entry, which for 32 entries takes longer than the additions saved.
    const ROWS_OF_32_ALONE: bool = V::LANES != 2;
    const ROWS_OF_32_IN_BATCH: bool = V::LANES != 2;

    #[inline(always)]
    fn from_fn<'a>(cpu: V::Cpu, entry: impl Fn(usize) -> &'a Line) -> Self {
        Self {
            X: Gf254::from_fn(cpu, |lane| entry(lane).0[0]),
            S: Gf254::from_fn(cpu, |lane| entry(lane).0[1]),
        }
    }

    #[inline(always)]
    fn lookup<const N: usize>(cpu: V::Cpu, row: &[Column<N>], size: V) -> Self {
        let lanes = |i: usize| -> &[Lane; N] {
            &row[i / 2].0.as_flattened().as_chunks().0.as_chunks().0[i % 2]
        };
        let columns = [lanes(0), lanes(1), lanes(2), lanes(3)];
        let [X_low, X_high, S_low, S_high] = V::lookup(columns, size - V::splat(cpu, [1; 2]));
        Self { X: Gf254::from_words(X_low, X_high), S: Gf254::from_words(S_low, S_high) }
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn normalize(points: &[Point<V>], mut emit: impl FnMut(Line)) {
        let mut inverses = [points[0].Z; NORMALIZE_RUN];
        for (inverse, point) in inverses.iter_mut().zip(points) {
            *inverse = mul_sqrt_b(point.Z);
        }
        Gf254::invert_all::<NORMALIZE_RUN>(points[0].cpu(), &mut inverses[..points.len()]);
        for (point, inverse) in points.iter().zip(inverses) {
            let Self { X, S } = Self::new(point, inverse);
            for lane in 0..V::LANES {
                emit(Line([X.lane(lane), S.lane(lane)]));
            }
        }
    }

    #[inline(always)]
    fn neg_if(self, mask: LaneMask<V>) -> Self {
        Self { X: self.X, S: self.S + self.X.only_if(mask) }
    }

    #[inline(always)]
    fn extend(&self) -> Point<V> {
        let X = mul_sqrt_b(self.X);
        Point { X, S: mul_sqrt_b(self.S), Z: X.constant(ONE), T: X }
    }

    /// A.1, where both Z are 1; cost 5M + 1S. Adding that sum to a third point costs 8M: less than
    /// two mixed additions of 7M, and half as deep.
    #[inline(always)]
    fn add(&self, other: &Self) -> Point<V> {
        enter!(self.X.cpu(), {
            let X1X2 = self.X.mul_wide(other.X);
            let (E, F) = (X1X2.mul_uu(), X1X2.reduce());
            let P = (self.S.mul_wide(other.S) + E).reduce();
            let F = F.square();
            let Q = ((self.S + self.X).mul_wide(other.S + other.X) + E).reduce();
            let (X, Z) = (P + Q, F + F.constant(ONE));
            Point { X, S: P + F * Q, Z, T: X * Z }
        })
    }

    #[inline(always)]
    fn add_both_to(&self, other: &Self, sum: &mut Point<V>) {
        sum.add_assign(&self.add(other));
    }

    #[inline(always)]
    fn finish(sum: &Point<V>) -> Point<V> {
        *sum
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
