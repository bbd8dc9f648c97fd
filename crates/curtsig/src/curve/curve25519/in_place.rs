//! Field operations that overwrite an operand, for devices where the stack counts more than a call.
//!
//! The compiler gives every intermediate value of a formula its own place on the stack. With each
//! operation in a function of its own, a formula takes only the variables that it names.

use super::Field;
use super::ladder::mask;
use crate::arch::enter;
use crate::field::gf255::{Element, Loose};

#[allow(dead_code, reason = "some serve only one ladder")]
pub(super) trait InPlace: Field {
    #[inline(always)]
    fn set(&mut self, element: &Element) {
        enter!(self.cpu(), *self = self.constant(*element));
    }

    #[inline(always)]
    fn store(&self, element: &mut Element) {
        enter!(self.cpu(), *element = self.lane(0));
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Self) {
        enter!(self.cpu(), *self = (*self - *other).carry());
    }

    /// Adds `other` times a small factor.
    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, factor: u32) {
        enter!(self.cpu(), *self = (other.mul_small_loose(factor) + *self).carry());
    }

    /// (a, b) becomes (a + b, a − b).
    #[inline(always)]
    fn butterfly(&mut self, b: &mut Self) {
        enter!(self.cpu(), (*self, *b) = ((*self + *b).carry(), (*self - *b).carry()));
    }

    /// Exchanges the two if a secret `bit` is 1.
    #[inline(always)]
    fn exchange_if(&mut self, other: &mut Self, bit: u8) {
        enter!(self.cpu(), Self::swap_if(mask::<Self>(self.cpu(), bit), self, other));
    }
}

impl<F: Field> InPlace for F {}
