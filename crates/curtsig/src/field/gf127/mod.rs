//! GF(p) for the Mersenne prime p = 2^127 − 1. Every operation takes constant time.

#[cfg(x86_simd)]
mod ifma;
#[cfg(not(target_pointer_width = "64"))]
mod in_place;
#[cfg(lanes)]
mod items;
#[cfg(lanes)]
mod lanes;
#[cfg(any(test, not(target_pointer_width = "64")))]
mod limbs32;
#[cfg(any(test, target_pointer_width = "64"))]
mod limbs64;
#[cfg(lanes)]
mod mul32;
#[cfg(all(test, x86_simd))]
pub(crate) mod proofs;
#[cfg(all(lanes, feature = "tables"))]
mod table;
#[cfg(test)]
pub(crate) mod tests;

use core::ops::{Add, Mul, Neg, Sub};

use super::InPlace;
use crate::arch::{SLOW_WORDS, outline};
use crate::ct::{Mask, Select};
#[cfg(not(target_pointer_width = "64"))]
use limbs32 as kernel;
#[cfg(target_pointer_width = "64")]
use limbs64 as kernel;

#[cfg(x86_simd)]
pub(crate) use ifma::Ifma;
#[cfg(all(lanes, feature = "tables"))]
pub(crate) use table::{Query, Table};
#[cfg(lanes)]
pub(crate) use {
    items::Items,
    lanes::{Lanes, Loose, Origin},
    mul32::Limbs26,
};

pub(crate) const P: u128 = u128::MAX >> 1;

/// An integer up to p. Zero has two forms. `BY_HALVES` is the choice of products: see `arch::product`.
#[derive(Clone, Copy, Default)]
pub struct Single<const BY_HALVES: bool>(kernel::Stored);

/// An element for a backend without lanes, and a public one for any. Where AArch64 has NEON, only a
/// CPU with DIT goes without lanes.
pub type Gf127 = Single<{ cfg!(all(arm64, not(aarch64_simd))) }>;

/// An element that is secret, on any backend.
#[cfg(any(lanes, feature = "tables"))]
pub(crate) type Secret127 = Single<{ cfg!(arm64) }>;

impl<const BY_HALVES: bool> Single<BY_HALVES> {
    pub(crate) const ZERO: Self = Self::new(0);
    #[cfg(any(test, lanes, feature = "tables"))]
    pub(crate) const ONE: Self = Self::new(1);

    /// The low 127 bits of `bits`.
    #[inline(always)]
    pub(crate) const fn new(bits: u128) -> Self {
        Self(kernel::store(bits & P))
    }

    /// The same element, with other products.
    #[cfg(any(lanes, feature = "tables"))]
    #[inline(always)]
    pub(crate) const fn cast<const OTHER: bool>(self) -> Single<OTHER> {
        Single(self.0)
    }

    #[inline(always)]
    pub(crate) const fn from_small(value: i32) -> Self {
        let size = value.unsigned_abs() as u128;
        Self::new(if value < 0 { P - size } else { size })
    }

    outline!(
        /// The low 127 bits.
        #[inline]
        pub(crate) fn from_bytes(bytes: &[u8; 16]) -> Self {
            let mut low = *bytes;
            low[15] &= 0x7F;
            Self(kernel::from_bytes(&low))
        }

        /// The residue, below p.
        #[inline]
        pub(crate) fn encode_into(&self, bytes: &mut [u8; 16]) {
            let is_zero = self.is_zero();
            if SLOW_WORDS {
                // A byte at a time, since this is the deepest point of a signature's stack.
                for (i, byte) in bytes.iter_mut().enumerate() {
                    *byte = u8::select(is_zero, 0, kernel::byte(&self.0, i));
                }
            } else {
                let residue = Self::select(is_zero, Self::ZERO, *self);
                *bytes = core::array::from_fn(|i| kernel::byte(&residue.0, i));
            }
        }
    );

    #[cfg(test)]
    pub(crate) fn to_u128(self) -> u128 {
        let mut bytes = [0; 16];
        self.encode_into(&mut bytes);
        u128::from_le_bytes(bytes)
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> Mask {
        kernel::is_zero(&self.0)
    }

    /// The paper's Sign: the low bit of the residue.
    #[inline]
    pub(crate) fn sign(&self) -> u8 {
        u8::select(self.is_zero(), 0, kernel::byte(&self.0, 0) & 1)
    }

    #[inline(always)]
    pub(crate) fn square(self) -> Self {
        Self(kernel::square::<BY_HALVES>(&self.0))
    }

    outline!(
        /// Becomes self^(2^n).
        #[inline]
        fn square_n(&mut self, n: u8) -> &mut Self {
            (0..n).for_each(|_| _ = self.square_in_place());
            self
        }
    );

    #[inline(always)]
    pub(crate) fn negate(&mut self) {
        kernel::negate(&mut self.0);
    }

    /// Times a public factor.
    #[inline(always)]
    pub(crate) fn times(self, factor: i32) -> Self {
        let product = Self(kernel::mul_small::<BY_HALVES>(&self.0, factor.unsigned_abs()));
        if factor < 0 { -product } else { product }
    }

    /// Becomes self^((p + 1)/4): a square root, if there is one. Cost: 125S.
    #[inline]
    pub(crate) fn take_root_if_square(&mut self) {
        self.square_n(125);
    }

    /// Becomes self^(p − 2), which is 1/self, or zero for zero. Cost: 10M + 126S.
    #[inline(never)]
    pub(crate) fn invert_in_place(&mut self) {
        // p − 2 is 125 ones, a zero and a one. Each turn starts with an exponent of `length` ones.
        let first = *self;
        for length in [1, 5, 25] {
            let ones = *self;
            let twice = *self.square_n(length).mul_by(&ones);
            self.square_n(2 * length).mul_by(&twice).square_n(length).mul_by(&ones);
        }
        self.square_n(2).mul_by(&first);
    }

    #[cfg(any(test, lanes))]
    pub(crate) fn invert(mut self) -> Self {
        self.invert_in_place();
        self
    }

    /// Inverts up to `N` values, of which none is zero, with one inversion and 3M each.
    #[cfg(any(test, lanes))]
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

impl<const BY_HALVES: bool> Add for Single<BY_HALVES> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(kernel::add(&self.0, &other.0))
    }
}

impl<const BY_HALVES: bool> Sub for Single<BY_HALVES> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(kernel::sub(&self.0, &other.0))
    }
}

impl<const BY_HALVES: bool> Mul for Single<BY_HALVES> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(kernel::mul::<BY_HALVES>(&self.0, &other.0))
    }
}

impl<const BY_HALVES: bool> Neg for Single<BY_HALVES> {
    type Output = Self;
    #[inline(always)]
    fn neg(mut self) -> Self {
        self.negate();
        self
    }
}

impl<const BY_HALVES: bool> Select for Single<BY_HALVES> {
    #[inline(always)]
    fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        Self(kernel::select(mask, &if_true.0, &if_false.0))
    }
}

impl<const BY_HALVES: bool> zeroize::Zeroize for Single<BY_HALVES> {
    #[inline]
    fn zeroize(&mut self) {
        *self = Self::ZERO;
        zeroize::optimization_barrier(self);
    }
}

/// One element or one for each item of a batch, for formulas that reduce every result.
pub(crate) trait Element:
    InPlace<Gf127> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + zeroize::Zeroize
{
    type Mask: Copy;

    /// `value` in the form of `self`.
    fn constant(self, value: i32) -> Self;
    fn square(self) -> Self;
    /// Times a public factor.
    fn times(self, factor: i32) -> Self;
    fn is_nonzero(self) -> Self::Mask;
    fn choose(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;

    #[inline(always)]
    fn set_small(&mut self, value: i32) -> &mut Self {
        *self = self.constant(value);
        self
    }

    #[inline(always)]
    fn exchange_if(&mut self, other: &mut Self, mask: Self::Mask) {
        (*self, *other) = (Self::choose(mask, *other, *self), Self::choose(mask, *self, *other));
    }

    /// Maps (a, b, c, d) to (a + b + c + d, a + b − c − d, a − b + c − d, a − b − c + d).
    #[inline(always)]
    fn hadamard([a, b, c, d]: &mut [Self; 4]) {
        (*a, *c, *b, *d) = (*a + *b, *a - *b, *c + *d, *c - *d);
        (*a, *b) = (*a + *b, *a - *b);
        (*c, *d) = (*c + *d, *c - *d);
    }
}

#[cfg(target_pointer_width = "64")]
impl<const BY_HALVES: bool> InPlace<Gf127> for Single<BY_HALVES> {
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
}

impl<const BY_HALVES: bool> Element for Single<BY_HALVES> {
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
pub(crate) trait LazyField:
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

    #[inline(always)]
    fn reduced_product(&self, other: &Self) -> Self {
        Self::reduce(*self * *other)
    }

    #[inline(always)]
    fn reduced_square(&self) -> Self {
        Self::reduce(self.squared())
    }
}

#[cfg(feature = "tables")]
impl LazyField for Gf127 {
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
