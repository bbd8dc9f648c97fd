//! GF(q) for q = 2^255 − c, generic over c.
//!
//! Only a [`PrimeField`] value can be multiplied. Sums, differences and the `_loose` products are
//! [`Loose`] values, which add up cheaply and are carried once:
//!
//! ```text
//! let difference = (a.mul_loose(b) - c.square_loose().shl(3) + d).carry();
//! ```

#[cfg(all(x86_simd, gf255_combs))]
mod fma;
#[cfg(any(test, not(narrow)))]
pub(crate) mod gcd;
#[cfg(x86_simd)]
mod ifma;
#[cfg(lanes)]
mod in_lanes;
mod in_place;
#[cfg(any(test, all(feature = "qdsa25519", microcontroller, not(feature = "tables"))))]
mod jacobi;
#[cfg(any(test, target_arch = "wasm32"))]
mod limbs29;
#[cfg(any(test, narrow))]
mod limbs32;
#[cfg(any(test, target_pointer_width = "64"))]
mod limbs64;
#[cfg(lanes)]
mod mul32;
mod one_lane;
#[cfg(aarch64_simd)]
mod packed;
mod power;
#[cfg(all(test, x86_simd))]
mod proofs;
#[cfg(lanes)]
mod shuffled;
#[cfg(all(feature = "qdsa25519", microcontroller))]
mod stored;
#[cfg(test)]
mod tests;
#[cfg(feature = "qdsa25519")]
mod variable;

use core::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Sub};

pub(crate) use super::u256::{from_bytes, to_bytes};
use crate::arch::{Cpu, enter};
#[cfg(double_odd)]
use crate::ct::Mask;
use crate::ct::{Masks, Select};
#[cfg(all(x86_simd, gf255_combs))]
pub(crate) use fma::FmaLanes;
#[cfg(x86_simd)]
pub(crate) use ifma::Ifma;
#[cfg(target_arch = "wasm32")]
pub(crate) use limbs29::Limbs29;
#[cfg(narrow)]
pub(crate) use limbs32::Limbs32;
#[cfg(target_pointer_width = "64")]
pub(crate) use limbs64::Limbs64;
#[cfg(lanes)]
pub(crate) use mul32::Mul32Lanes;
#[cfg(aarch64_simd)]
pub(crate) use packed::Packed;
#[cfg(all(lanes, gf255_combs))]
pub(crate) use shuffled::HalfOfEight;
#[cfg(lanes)]
pub(crate) use shuffled::{Shuffle, Shuffled};
#[cfg(feature = "qdsa25519")]
pub(crate) use variable::{Variable, mask};

/// The prime q = 2^255 − `C`, where `C` is below 2^15, and q is 3 modulo 4 or 5 modulo 8.
pub trait Modulus: Copy + 'static {
    #[doc(hidden)]
    const C: u32;
}

/// Up to this c, a product in lanes is cheaper, and leaves less room for sums.
#[cfg(any(test, x86_simd))]
const SMALL_C: u64 = 19;

/// One element in memory, the same for every backend: any 256-bit integer, the low word first.
pub(crate) type Element = [u64; 4];

pub(crate) const ZERO: Element = [0; 4];
pub(crate) const ONE: Element = [1, 0, 0, 0];

/// The element q − `value`.
pub(crate) const fn minus<M: Modulus>(value: u32) -> Element {
    [(M::C as u64 + value as u64).wrapping_neg(), !0, !0, !0 >> 1]
}

/// Whether the integer is below q.
#[cfg(double_odd)]
#[inline(always)]
pub(crate) fn is_canonical<M: Modulus>(x: Element) -> Mask {
    core::cfg_select! {
        microcontroller => {
            let q = const { &minus::<M>(0) };
            Mask::from_bit(crate::arch::kernels::digits::sub(&mut { x }, q))
        }
        _ => {
            let ([x0, x1, x2, x3], [q0, q1, q2, q3]) = (x, minus::<M>(0));
            !Mask::is_zero(crate::arch::sub_words([x0, x1, x2, x3, 0], [q0, q1, q2, q3, 0])[4])
        }
    }
}

/// A small secret number in each lane of `F`.
#[cfg(gf255_combs)]
pub(crate) type Numbers<F> = <<F as PrimeField>::Mask as Masks>::Numbers;

/// A sum that is not carried yet, of at most 18 *units* with either sign, or 15 if c is at most
/// `SMALL_C`. An element, and the result of a `_loose` product, are one unit each.
pub(crate) trait Loose<F>:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Add<F, Output = Self>
    + Sub<F, Output = Self>
    + Neg<Output = Self>
{
    /// 2^n times the value, and as many times its units.
    fn shl(self, n: u32) -> Self;
    fn carry(self) -> F;
}

/// The most units of a [`Loose`] value. The proofs hold each formula and each representation to it.
#[cfg(all(test, x86_simd))]
pub(crate) const fn most_units(c: u32) -> u64 {
    if c as u64 <= SMALL_C { 15 } else { 18 }
}

/// One element per lane. Every operation takes constant time.
pub(crate) trait PrimeField:
    Copy
    + Add<Output = Self::Loose>
    + Sub<Output = Self::Loose>
    + Mul<Output = Self>
    + Select<Self::Mask>
{
    type Cpu: Cpu;
    type Modulus: Modulus;
    type Loose: Loose<Self>;
    type Mask: Masks<Cpu = Self::Cpu>
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;
    const LANES: usize = Self::Mask::LANES;
    /// Whether a second value would not fit beside one.
    #[cfg(gf255_combs)]
    const FILLS_THE_REGISTERS: bool = false;

    fn cpu(self) -> Self::Cpu;
    fn from_fn(cpu: Self::Cpu, element: impl Fn(usize) -> Element) -> Self;
    /// Some integer that stands for the element of one lane.
    fn lane(&self, index: usize) -> Element;
    /// Calls `emit(lane, integer below q)` for each lane.
    fn canonical(self, emit: impl FnMut(usize, Element));
    /// In each lane, entry `size` − 1 of `N` elements below q that are stored word by word, or zero
    /// if `size` is zero. Reads all entries. `N` is a multiple of 16, and `size` at most `N`.
    #[cfg(gf255_combs)]
    fn lookup<const N: usize>(cpu: Self::Cpu, words: &[[u64; N]; 4], size: Numbers<Self>) -> Self;
    /// The same where each `sharing` neighbouring lanes have elements of their own: `words(lane)`.
    #[cfg(gf255_combs)]
    #[inline(always)]
    fn lookup_by_lane<'a, const N: usize>(
        cpu: Self::Cpu,
        sharing: usize,
        words: impl Fn(usize) -> &'a [[u64; N]; 4],
        size: Numbers<Self>,
    ) -> Self {
        debug_assert!(sharing >= Self::LANES);
        Self::lookup(cpu, words(0), size)
    }
    /// Lane i of the result is lane `source(i)` of `self`.
    #[cfg(any(test, gf255_combs, lanes))]
    fn permute(self, source: impl Fn(usize) -> usize) -> Self;

    /// `self` where `mask` is set, and zero elsewhere.
    fn only_if(self, mask: Self::Mask) -> Self;
    /// The sum of two values of which, in each lane, one was zeroed by [`Self::only_if`].
    #[cfg(gf255_combs)]
    fn merge(self, other: Self) -> Self;
    fn is_zero(self) -> Self::Mask;
    /// Whether the integer below q is odd.
    fn is_odd(self) -> Self::Mask;

    fn loose(self) -> Self::Loose;
    // By reference, since a product in lanes may be a call, whose operands would be copied.
    fn mul_loose(&self, other: &Self) -> Self::Loose;
    fn square_loose(&self) -> Self::Loose;
    /// The product by a public factor.
    fn mul_small_loose(self, factor: u32) -> Self::Loose;
    fn square(&self) -> Self;

    /// As [`Self::product`], with no copy of the result either.
    #[inline(always)]
    fn assign_product(&mut self, a: &Self, b: &Self) {
        *self = a.product(b);
    }

    #[cfg(double_odd)]
    #[inline(always)]
    fn assign_square(&mut self, a: &Self) {
        *self = a.square();
    }

    /// As `*`, with no copy.
    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        *self * *other
    }

    /// Zero gives zero. All lanes share one inversion.
    fn invert(self) -> Self;
    /// Zero is a square.
    #[cfg_attr(not(double_odd), allow(dead_code, reason = "Curve25519's tables need none"))]
    fn is_square(self) -> Self::Mask;

    #[inline(always)]
    fn splat(cpu: Self::Cpu, element: Element) -> Self {
        Self::from_fn(cpu, |_| element)
    }

    /// `element` in every lane, on the backend of `self`.
    #[inline(always)]
    fn constant(self, element: Element) -> Self {
        Self::splat(self.cpu(), element)
    }

    #[inline(always)]
    fn neg(self) -> Self {
        (-self.loose()).carry()
    }

    #[inline(always)]
    fn neg_if(self, mask: Self::Mask) -> Self {
        Self::select(mask, self.neg(), self)
    }

    /// Exchanges the two where `mask` is set.
    #[inline(always)]
    fn swap_if(mask: Self::Mask, a: &mut Self, b: &mut Self) {
        (*a, *b) = (Self::select(mask, *b, *a), Self::select(mask, *a, *b));
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self::Mask {
        (self - other).carry().is_zero()
    }

    /// The product in a function of its own, for code where size counts more than a call.
    #[inline(always)]
    fn mul_compact(self, other: Self) -> Self {
        enter!(self.cpu(), self * other)
    }

    /// The power (q + 1)/4 if q is 3 modulo 4, and (q − 5)/8 otherwise.
    #[inline(always)]
    fn root_power(self) -> Self {
        power::root_power(self)
    }

    /// The even square root, and whether there is one. If there is none and q is 3 modulo 4, it is
    /// the even root of −`self`.
    #[inline(always)]
    fn sqrt(self) -> (Self, Self::Mask) {
        power::sqrt(self)
    }

    /// Inverts up to `N` values with one inversion. Zeros stay zero, and do not harm the others.
    #[inline(always)]
    fn invert_all<const N: usize>(cpu: Self::Cpu, values: &mut [Self]) {
        if let [value] = values {
            *value = value.invert();
        } else if !values.is_empty() {
            enter!(cpu, {
                let one = Self::splat(cpu, ONE);
                let (mut product, mut before) = (one, [one; N]);
                debug_assert!(values.len() <= N);
                for (value, before) in values.iter_mut().zip(&mut before) {
                    let is_zero = value.is_zero();
                    *before = product.only_if(!is_zero);
                    *value = Self::select(is_zero, one, *value);
                    product = product.mul_compact(*value);
                }
                let mut inverse = product.invert();
                for (value, &before) in values.iter_mut().zip(&before).rev() {
                    (*value, inverse) = (inverse.mul_compact(before), inverse.mul_compact(*value));
                }
            })
        }
    }
}

/// The operators that follow from `Loose ± Loose` and [`PrimeField::loose`].
#[cfg(any(test, not(narrow)))]
macro_rules! mixed_operators {
    ([$($generics:tt)*] $field:ty, $loose:ty) => {
        mixed_operators!([$($generics)*] $field, $loose, Add::add);
        mixed_operators!([$($generics)*] $field, $loose, Sub::sub);
    };
    ([$($generics:tt)*] $field:ty, $loose:ty, $operator:ident::$method:ident) => {
        impl<$($generics)*> $operator for $field {
            type Output = $loose;
            #[inline(always)]
            fn $method(self, other: Self) -> $loose {
                self.loose().$method(other.loose())
            }
        }

        impl<$($generics)*> $operator<$field> for $loose {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: $field) -> Self {
                self.$method(other.loose())
            }
        }
    };
}
#[cfg(any(test, not(narrow)))]
pub(crate) use mixed_operators;
