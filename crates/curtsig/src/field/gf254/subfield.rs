//! GF(2^127), where inversions and half-traces take place.

use core::ops::Add;

use super::linear::{HALF_TRACE, SQUARE_14, SQUARE_42};
use crate::arch::Vector;

/// One element per lane.
#[derive(Clone, Copy)]
pub(super) struct Gf127<V>(pub(super) V);

impl<V: Vector> Gf127<V> {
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
