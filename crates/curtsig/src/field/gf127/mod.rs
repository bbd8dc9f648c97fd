//! GF(p) for the Mersenne prime p = 2^127 − 1. Every operation takes constant time.

#[cfg(x86_simd)]
pub(crate) mod column;
#[cfg(x86_simd)]
pub(crate) mod ifma;
#[cfg(any(test, not(target_pointer_width = "64")))]
#[cfg_attr(test, allow(unused))]
mod limbs32;
#[cfg(any(test, target_pointer_width = "64"))]
mod limbs64;
#[cfg(test)]
mod tests;

use core::ops::{Add, Mul, Neg, Sub};

use crate::ct::{Mask, Select};
#[cfg(not(target_pointer_width = "64"))]
use limbs32 as kernel;
#[cfg(target_pointer_width = "64")]
use limbs64 as kernel;

pub(crate) const P: u128 = u128::MAX >> 1;

/// An integer up to p. Zero has two forms.
#[derive(Clone, Copy, Default)]
pub struct Gf127(kernel::Stored);

impl Gf127 {
    pub(crate) const ZERO: Self = Self::new(0);
    pub(crate) const ONE: Self = Self::new(1);

    /// The low 127 bits of `bits`.
    #[inline(always)]
    pub(crate) const fn new(bits: u128) -> Self {
        Self(kernel::store(bits & P))
    }

    #[inline(always)]
    pub(crate) const fn from_small(value: i32) -> Self {
        let size = value.unsigned_abs() as u128;
        Self::new(if value < 0 { P - size } else { size })
    }

    /// The residue, below p.
    #[inline]
    pub(crate) fn to_u128(self) -> u128 {
        kernel::load(&Self::select(self.is_zero(), Self::ZERO, self).0)
    }

    #[inline]
    pub(crate) fn is_zero(self) -> Mask {
        kernel::is_zero(&self.0)
    }

    /// The paper's Sign: the low bit of the residue.
    #[inline]
    pub(crate) fn sign(self) -> u8 {
        self.to_u128() as u8 & 1
    }

    #[inline(always)]
    pub(crate) fn square(self) -> Self {
        Self(kernel::square(&self.0))
    }

    /// self^(2^n).
    pub(crate) fn square_n(self, n: u32) -> Self {
        (0..n).fold(self, |power, _| power.square())
    }

    /// Times a public factor.
    #[inline(always)]
    pub(crate) fn times(self, factor: i32) -> Self {
        let product = Self(kernel::mul_small(&self.0, factor.unsigned_abs()));
        if factor < 0 { -product } else { product }
    }

    /// self^((p + 1)/4): a square root, if there is one. Cost: 125S.
    #[inline]
    pub(crate) fn root_if_square(self) -> Self {
        self.square_n(125)
    }

    /// self^(p − 2), which is 1/self, or zero for zero. Cost: 10M + 126S.
    pub(crate) fn invert(self) -> Self {
        // `ones` is self^(2^length − 1), and p − 2 is 125 ones, a zero and a one.
        let (mut ones, mut length) = (self, 1);
        while length < 125 {
            let twice = ones.square_n(length) * ones;
            ones = (twice.square_n(2 * length) * twice).square_n(length) * ones;
            length *= 5;
        }
        ones.square_n(2) * self
    }

    /// Inverts up to `N` values, of which none is zero, with one inversion and 3M each.
    #[cfg(any(test, x86_simd))]
    pub(crate) fn invert_each<const N: usize>(values: &mut [Self]) {
        let (mut before, mut product) = ([Self::ONE; N], Self::ONE);
        for (before, &value) in before.iter_mut().zip(&*values) {
            (*before, product) = (product, product * value);
        }
        let mut inverse = product.invert();
        for (value, &before) in values.iter_mut().zip(&before).rev() {
            (*value, inverse) = (inverse * before, inverse * *value);
        }
    }
}

impl Add for Gf127 {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(kernel::add(&self.0, &other.0))
    }
}

impl Sub for Gf127 {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(kernel::sub(&self.0, &other.0))
    }
}

impl Mul for Gf127 {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(kernel::mul(&self.0, &other.0))
    }
}

impl Neg for Gf127 {
    type Output = Self;
    #[inline(always)]
    fn neg(mut self) -> Self {
        kernel::negate(&mut self.0);
        self
    }
}

impl Select for Gf127 {
    #[inline(always)]
    fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        Self(kernel::select(mask, &if_true.0, &if_false.0))
    }
}

impl zeroize::DefaultIsZeroes for Gf127 {}

/// One element or one for each item of a batch, for formulas that reduce every result.
#[allow(dead_code)]
pub(crate) trait Element:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + zeroize::Zeroize
{
    type Mask: Copy;

    /// `value` in the form of `self`.
    fn constant(self, value: i32) -> Self;
    fn square(self) -> Self;
    /// Times a public factor.
    fn times(self, factor: i32) -> Self;
    fn is_nonzero(self) -> Self::Mask;
    fn choose(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;

    // Narrow CPUs do the rest with no copy of an operand.

    #[inline(always)]
    fn plus(&mut self, other: &Self) -> &mut Self {
        *self = *self + *other;
        self
    }

    #[inline(always)]
    fn minus(&mut self, other: &Self) -> &mut Self {
        *self = *self - *other;
        self
    }

    #[inline(always)]
    fn mul_by(&mut self, other: &Self) -> &mut Self {
        *self = *self * *other;
        self
    }

    #[inline(always)]
    fn square_in_place(&mut self) -> &mut Self {
        *self = self.square();
        self
    }

    #[inline(always)]
    fn scale(&mut self, factor: i32) -> &mut Self {
        *self = self.times(factor);
        self
    }

    /// Maps (a, b, c, d) to (a + b + c + d, a + b − c − d, a − b + c − d, a − b − c + d).
    #[inline(always)]
    fn hadamard([a, b, c, d]: &mut [Self; 4]) {
        (*a, *c, *b, *d) = (*a + *b, *a - *b, *c + *d, *c - *d);
        (*a, *b) = (*a + *b, *a - *b);
        (*c, *d) = (*c + *d, *c - *d);
    }
}

impl Element for Gf127 {
    type Mask = Mask;

    #[inline(always)]
    fn constant(self, value: i32) -> Self {
        Self::from_small(value)
    }

    #[inline(always)]
    fn square(self) -> Self {
        self.square()
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self.times(factor)
    }

    #[inline(always)]
    fn is_nonzero(self) -> Mask {
        !self.is_zero()
    }

    #[inline(always)]
    fn choose(mask: Mask, if_true: Self, if_false: Self) -> Self {
        Self::select(mask, if_true, if_false)
    }

    #[cfg(not(target_pointer_width = "64"))]
    limbs32::methods_in_place!();
}

/// One element or one in each lane, for formulas that add up products before they reduce them.
///
/// A sum of elements may only be multiplied or widened, and what is subtracted must be no sum.
#[cfg(feature = "tables")]
pub(crate) trait Arithmetic:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self::Product>
{
    type Product: Copy + Add<Output = Self::Product> + Sub<Output = Self::Product>;

    /// `value` in every lane of a vector like `self`.
    fn splat(self, value: Gf127) -> Self;
    fn widen(self) -> Self::Product;
    fn squared(self) -> Self::Product;
    /// For up to four products, of which none was subtracted.
    fn reduce(sum: Self::Product) -> Self;
    /// For up to four products.
    fn reduce_signed(sum: Self::Product) -> Self;
}

#[cfg(feature = "tables")]
impl Arithmetic for Gf127 {
    type Product = Self;

    #[inline(always)]
    fn splat(self, value: Self) -> Self {
        value
    }

    #[inline(always)]
    fn widen(self) -> Self {
        self
    }

    #[inline(always)]
    fn squared(self) -> Self {
        self.square()
    }

    #[inline(always)]
    fn reduce(sum: Self) -> Self {
        sum
    }

    #[inline(always)]
    fn reduce_signed(sum: Self) -> Self {
        sum
    }
}
