//! A microcontroller's kernels work on elements where they are stored, with no copy.

use super::Curve25519;
use super::in_place::InPlace;
use crate::arch::Portable;
use crate::arch::narrow::digits::{bytes, bytes_mut};
use crate::arch::narrow::gf255::in_place as kernel;
use crate::ct::Mask;
use crate::curve::Encoding;
use crate::field::gf255::{Element, Modulus, ZERO, minus, to_bytes};
use crate::scalar::limbs;

const C: u32 = Curve25519::C;
const Q: &Element = &minus::<Curve25519>(0);

impl InPlace for Element {
    type Token = Portable;

    #[inline(always)]
    fn load(_: Portable, element: &Element) -> Self {
        *element
    }

    #[inline(always)]
    fn with<R>(_: Portable, pair: &mut [Self; 2], work: impl FnOnce(&mut [Self; 2]) -> R) -> R {
        work(pair)
    }

    #[inline(never)]
    fn set_small(&mut self, value: u8) {
        *self = ZERO;
        bytes_mut(self)[0] = value;
    }

    #[inline(always)]
    fn add_in_place(&mut self, other: &Self) {
        kernel::add(self, other, C);
    }

    #[inline(never)]
    fn add_multiple(&mut self, other: &Self, factor: u32) {
        kernel::add_multiple(self, other, factor, C);
    }

    #[inline(always)]
    fn set_difference(&mut self, a: &Self, b: &Self) {
        kernel::set_difference(self, a, b, C);
    }

    #[inline(always)]
    fn mul_by(&mut self, other: &Self) {
        kernel::mul(self, other, C);
    }

    #[inline(always)]
    fn mul_by_element(&mut self, element: &Element) {
        kernel::mul(self, element, C);
    }

    #[inline(always)]
    fn mul_by_small(&mut self, factor: u32) {
        kernel::mul_small(self, factor, C);
    }

    #[inline(always)]
    fn square_in_place(&mut self) {
        kernel::square(self, C);
    }

    /// A GCD would take 350 bytes more stack, and save little of a signature's time. The exponent
    /// q − 2 is 250 ones, and then 01011. Cost: 15M + 254S.
    #[inline(never)]
    fn invert_in_place(&mut self) {
        let x = *self;
        for ones in [1, 3, 7, 15, 31, 62, 125] {
            let before = *self;
            square_n_mul(self, ones, &before);
            if ones != 31 && ones != 125 {
                square_n_mul(self, 1, &x);
            }
        }
        [2, 2, 1].into_iter().for_each(|n| square_n_mul(self, n, &x));
    }

    #[inline(always)]
    fn exchange_if(&mut self, other: &mut Self, bit: u8) {
        limbs::exchange_if(Mask::from_bit(bit & 1 == 1), self, other);
    }

    #[inline(always)]
    fn encode(&mut self, encoding: &mut Encoding) {
        reduce(self);
        *encoding = to_bytes(*self);
    }

    #[inline(always)]
    fn is_zero_vartime(&mut self) -> bool {
        reduce(self);
        bytes(self).iter().all(|&byte| byte == 0)
    }

    #[inline(always)]
    fn is_square_vartime(&mut self) -> bool {
        super::jacobi::is_square_vartime(bytes_mut(self), bytes_mut(&mut { *Q }))
    }
}

/// To the integer below q.
#[inline(never)]
fn reduce(x: &mut Element) {
    limbs::subtract_modulo(x, Q, Q);
    limbs::subtract_modulo(x, Q, Q);
}

#[inline(never)]
fn square_n_mul(power: &mut Element, n: u8, factor: &Element) {
    (0..n).for_each(|_| power.square_in_place());
    power.mul_by(factor);
}
