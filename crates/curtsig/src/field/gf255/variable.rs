//! What a ladder and its Check ask of a variable, besides arithmetic.

use super::{Element, Modulus, PrimeField, to_bytes};
use crate::arch::{MAX_LANES, enter};
use crate::ct::Masks;
use crate::field::InPlace;

/// A secret 0 or 1, in every lane.
#[inline(always)]
pub(crate) fn mask<F: PrimeField>(cpu: F::Cpu, bit: u8) -> F::Mask {
    F::Mask::split_digits(cpu, &[-i16::from(bit); MAX_LANES]).1
}

pub(crate) trait Variable<M>: InPlace<M> {
    type Token: Copy;

    fn load(cpu: Self::Token, element: &Element) -> Self;
    /// Lets `work` change the elements, as variables.
    fn with<R>(
        cpu: Self::Token,
        pair: &mut [Element; 2],
        work: impl FnOnce(&mut [Self; 2]) -> R,
    ) -> R;
    fn set_small(&mut self, value: u8);
    fn mul_by_element(&mut self, element: &Element);
    /// Zero gives zero.
    fn invert_in_place(&mut self);
    /// Exchanges the two if a secret `bit` is 1.
    fn exchange_if(&mut self, other: &mut Self, bit: u8);

    /// Writes the integer below q.
    fn encode(&mut self, encoding: &mut [u8; 32]);
    fn is_zero_vartime(&mut self) -> bool;
    /// It overwrites `self`.
    #[cfg(any(test, not(feature = "tables")))]
    fn is_square_vartime(&mut self) -> bool;
}

impl<M: Modulus, F: PrimeField<Modulus = M>> Variable<M> for F {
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
    fn mul_by_element(&mut self, element: &Element) {
        enter!(self.cpu(), *self = *self * self.constant(*element));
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
    fn encode(&mut self, encoding: &mut [u8; 32]) {
        self.canonical(|_, integer| *encoding = to_bytes(integer));
    }

    #[inline(always)]
    fn is_zero_vartime(&mut self) -> bool {
        Masks::lane(self.is_zero(), 0).declassify()
    }

    #[cfg(any(test, not(feature = "tables")))]
    #[inline(always)]
    fn is_square_vartime(&mut self) -> bool {
        Masks::lane(self.is_square(), 0).declassify()
    }
}
