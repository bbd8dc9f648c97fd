//! GF(2^127), where inversions and half-traces take place.

use core::ops::{Add, Mul};

use super::linear::{HALF_TRACE, SQUARE_14, SQUARE_42};
use crate::arch::Vector;

/// One element per lane.
#[derive(Clone, Copy)]
pub(super) struct Gf127<V>(pub(super) V);

impl<V: Vector> Gf127<V> {
    #[inline(always)]
    pub(super) fn square(self) -> Self {
        let [low, high] = self.0.square_words();
        // As in the product, but the top bit of w2 + w3 is clear.
        let zero = V::splat(low.cpu(), [0; 2]);
        let fold = high ^ high.high_words(zero);
        Self(low ^ (fold << 1) ^ zero.low_words(fold))
    }

    #[inline(always)]
    pub(super) fn square_n(mut self, n: u32) -> Self {
        for _ in 0..n {
            self = self.square();
        }
        self
    }

    /// The trace, 0 or 1: bit 0 of the canonical form.
    #[inline(always)]
    pub(super) fn trace(self) -> Self {
        Self((self.0 ^ (self.0.swap_words() >> 63)) & V::splat(self.0.cpu(), [1, 0]))
    }

    /// H(x), for which H(x)² + H(x) = x + Tr(x).
    #[inline(always)]
    pub(super) fn half_trace(self) -> Self {
        HALF_TRACE.apply(self)
    }

    /// x^(2^127 − 2), by Itoh and Tsujii's method: `x_n` is x^(2^n − 1). The chain is that of
    /// "Faster Complete Formulas for the GLS254 Binary Curve", 4.2; nine products.
    #[inline(always)]
    pub(super) fn invert(self) -> Self {
        let x_2 = self.square() * self;
        let x_3 = x_2.square() * self;
        let x_6 = x_3.square_n(3) * x_3;
        let x_7 = x_6.square() * self;
        let x_14 = x_7.square_n(7) * x_7;
        let x_28 = SQUARE_14.apply(x_14) * x_14;
        let x_42 = SQUARE_14.apply(x_28) * x_14;
        let x_84 = SQUARE_42.apply(x_42) * x_42;
        let x_126 = SQUARE_42.apply(x_84) * x_42;
        x_126.square()
    }
}

impl<V: Vector> Add for Gf127<V> {
    type Output = Self;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "characteristic 2")]
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<V: Vector> Mul for Gf127<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (x, y) = (self.0, other.0);
        let zero = V::splat(x.cpu(), [0; 2]);
        let (low, high) = (x.clmul_low(y), x.clmul_high(y));
        let mid = (x ^ x.swap_words()).clmul_low(y ^ y.swap_words()) ^ (low ^ high);
        // The reduction is that of `Product`: `fold` is (w2 + w3, w3).
        let fold = high ^ (mid ^ high).high_words(zero);
        let t = zero.low_words(fold);
        Self(low ^ zero.low_words(mid) ^ (fold << 1) ^ t ^ (t >> 63))
    }
}
