//! Sums, products and squares where an element fits in registers.

use core::ops::{Add, Mul};

use super::{Gf127, Gf254};
use crate::arch::Vector;

impl<V: Vector> Gf254<V> {
    /// x² = (x₀² + x₁²) + u·x₁².
    #[inline(always)]
    pub(crate) fn square(self) -> Self {
        let [x0, x1] = self.square_halves();
        Self::from_halves(x0 + x1, x1)
    }

    /// x₀² and x₁².
    #[inline(always)]
    pub(super) fn square_halves(self) -> [Gf127<V>; 2] {
        // Squaring puts a zero after each bit, and the reduction then moves whole quarters: those
        // of a half, (a, b, c, d), give the even bits (a, b + c + d) and the odd bits (c + d, d).
        let odd = self.0.high ^ (self.0.high >> 32);
        let [x0, x1] = (self.0.low ^ (odd << 32)).interleave_bits(odd);
        [Gf127(x0), Gf127(x1)]
    }

    /// x₀·y₀ and x₁·y₁ before their reduction. Karatsuba over z^64: six carry-less products.
    #[inline(always)]
    pub(super) fn mul_halves(self, other: Self) -> Product<V> {
        let (x, y) = (self.0, other.0);
        let (x_mid, y_mid) = (x.low ^ x.high, y.low ^ y.high);
        Product(
            [x.low.clmul_low(y.low), x_mid.clmul_low(y_mid), x.high.clmul_low(y.high)],
            [x.low.clmul_high(y.low), x_mid.clmul_high(y_mid), x.high.clmul_high(y.high)],
        )
    }

    /// The product before its reduction. Karatsuba over u and over z^64: nine carry-less products.
    #[inline(always)]
    pub(crate) fn mul_wide(self, other: Self) -> Product<V> {
        let (x, y) = (self, other);
        let (x_mid, y_mid) = (x.0.low ^ x.0.high, y.0.low ^ y.0.high);
        let ([x0, x1], [y0, y1]) = (x.halves(), y.halves());
        let (x_sum, y_sum) = ((x0 + x1).0, (y0 + y1).0);
        let (x_all, y_all) = (x_mid ^ x_mid.swap_words(), y_mid ^ y_mid.swap_words());

        let Product(x0y0, x1y1) = x.mul_halves(y);
        let sums = [x_sum.clmul_low(y_sum), x_all.clmul_low(y_all), x_sum.clmul_high(y_sum)];
        Product(xor(x0y0, x1y1), xor(x0y0, sums))
    }
}

impl<V: Vector> Add for Gf254<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_words(self.0.low ^ other.0.low, self.0.high ^ other.0.high)
    }
}

impl<V: Vector> Mul for Gf254<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.mul_wide(other).reduce()
    }
}

/// A sum of products that awaits its one reduction: for each half, Karatsuba's low, middle and
/// high terms.
#[derive(Clone, Copy)]
pub(crate) struct Product<V>([V; 3], [V; 3]);

#[inline(always)]
fn xor<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]]
}

impl<V: Vector> Product<V> {
    /// u²·x = (x₀ + x₁) + u·x₀.
    #[inline(always)]
    pub(crate) fn mul_uu(self) -> Self {
        Self(xor(self.0, self.1), self.0)
    }

    #[inline(always)]
    pub(crate) fn reduce(self) -> Gf254<V> {
        let Self([low0, mid0, high0], [low1, mid1, high1]) = self;
        // The product has the words w0 to w3. The top bit of w3 is clear, so z^192·w3 folds to
        // z^128·w3 + z^65·w3 with no overflow, and leaves t = w2 + w3 to fold.
        let w0 = low0.low_words(low1);
        let w3 = high0.high_words(high1);
        let overlap = low0.high_words(low1) ^ high0.low_words(high1);
        let w1 = overlap ^ w0 ^ mid0.low_words(mid1);
        let t = overlap ^ mid0.high_words(mid1);
        Gf254::from_words(w0 ^ (t << 1), w1 ^ t ^ (w3 << 1) ^ (t >> 63))
    }
}

impl<V: Vector> Add for Product<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(xor(self.0, other.0), xor(self.1, other.1))
    }
}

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
