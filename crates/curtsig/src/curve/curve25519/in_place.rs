//! Field operations that overwrite an operand, for devices where the stack counts more than a call.
//!
//! The compiler gives every intermediate value of a formula its own place on the stack. With each
//! operation in a function of its own, a formula takes only the variables that it names.

use super::Field;
use super::ladder::mask;
use crate::arch::enter;
use crate::ct::Masks;
use crate::curve::Encoding;
use crate::field::backend::PrimeBackend;
use crate::field::gf255::{self, Element, Loose, PrimeField};

pub(super) trait Backend: PrimeBackend {
    /// What it computes with in place: on a microcontroller, elements as they are stored.
    type Variable: InPlace<Token = Self>;
}

core::cfg_select! {
    microcontroller => {
        impl Backend for crate::arch::Portable {
            type Variable = Element;
        }
    }
    _ => {
        impl<B: PrimeBackend> Backend for B {
            type Variable = super::One<B>;
        }
    }
}

#[allow(dead_code, reason = "some serve only one route")]
pub(super) trait InPlace: Copy {
    type Token: Copy;

    fn load(cpu: Self::Token, element: &Element) -> Self;
    /// Lets `work` change the elements, as variables.
    fn with<R>(
        cpu: Self::Token,
        pair: &mut [Element; 2],
        work: impl FnOnce(&mut [Self; 2]) -> R,
    ) -> R;
    fn set_small(&mut self, value: u8);

    fn add_in_place(&mut self, other: &Self);
    /// Adds `other` times a small factor.
    fn add_multiple(&mut self, other: &Self, factor: u32);
    fn set_difference(&mut self, a: &Self, b: &Self);
    fn mul_by(&mut self, other: &Self);
    fn mul_by_element(&mut self, element: &Element);
    fn mul_by_small(&mut self, factor: u32);
    fn square_in_place(&mut self);
    /// Zero gives zero.
    fn invert_in_place(&mut self);
    /// Exchanges the two if a secret `bit` is 1.
    fn exchange_if(&mut self, other: &mut Self, bit: u8);

    /// Writes the integer below q.
    fn encode(&mut self, encoding: &mut Encoding);
    fn is_zero_vartime(&mut self) -> bool;
    /// It overwrites `self`.
    fn is_square_vartime(&mut self) -> bool;
}

impl<F: Field> InPlace for F {
    type Token = F::Cpu;

    #[inline(always)]
    fn load(cpu: F::Cpu, element: &Element) -> Self {
        F::splat(cpu, *element)
    }

    #[inline(always)]
    fn with<R>(cpu: F::Cpu, pair: &mut [Element; 2], work: impl FnOnce(&mut [F; 2]) -> R) -> R {
        let mut variables = [F::splat(cpu, pair[0]), F::splat(cpu, pair[1])];
        let result = work(&mut variables);
        *pair = [variables[0].lane(0), variables[1].lane(0)];
        result
    }

    #[inline(always)]
    fn set_small(&mut self, value: u8) {
        *self = self.constant([value.into(), 0, 0, 0]);
    }

    #[inline(always)]
    fn add_in_place(&mut self, other: &Self) {
        enter!(self.cpu(), *self = (*self + *other).carry());
    }

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, factor: u32) {
        enter!(self.cpu(), *self = (other.mul_small_loose(factor) + *self).carry());
    }

    #[inline(always)]
    fn set_difference(&mut self, a: &Self, b: &Self) {
        enter!(self.cpu(), *self = (*a - *b).carry());
    }

    #[inline(always)]
    fn mul_by(&mut self, other: &Self) {
        PrimeField::mul_by(self, other);
    }

    #[inline(always)]
    fn mul_by_element(&mut self, element: &Element) {
        enter!(self.cpu(), *self = *self * self.constant(*element));
    }

    #[inline(always)]
    fn mul_by_small(&mut self, factor: u32) {
        enter!(self.cpu(), *self = self.mul_small_loose(factor).carry());
    }

    #[inline(always)]
    fn square_in_place(&mut self) {
        PrimeField::square_in_place(self);
    }

    #[inline(always)]
    fn invert_in_place(&mut self) {
        *self = self.invert();
    }

    #[inline(always)]
    fn exchange_if(&mut self, other: &mut Self, bit: u8) {
        enter!(self.cpu(), Self::swap_if(mask::<Self>(self.cpu(), bit), self, other));
    }

    #[inline(always)]
    fn encode(&mut self, encoding: &mut Encoding) {
        self.canonical(|_, integer| *encoding = gf255::to_bytes(integer));
    }

    #[inline(always)]
    fn is_zero_vartime(&mut self) -> bool {
        Masks::lane(self.is_zero(), 0).declassify()
    }

    #[inline(always)]
    fn is_square_vartime(&mut self) -> bool {
        Masks::lane(self.is_square(), 0).declassify()
    }
}
