//! What qDSA asks of a scalar: a hash of 512 bits, a response, and a choice between k and −k. All
//! work in place, to spare the stack of small devices.

use super::limbs::{self, U256};
use super::{Order, Residue};
use crate::arch::outline;
use crate::ct::Mask;

impl<O: Order> Residue<O> {
    /// Takes any 512-bit integer, modulo r: (low·2^256 + high·2^512) / 2^256, in one pass.
    #[inline]
    pub(crate) fn set_reduced(&mut self, [low, high]: [&U256; 2], scratch: &mut [u64; 8]) {
        let terms = [(&Self::MONTGOMERY_ONE.0, low), (&Self::MONTGOMERY_SQUARE.0, high)];
        Self::montgomery_sum_in(scratch, &terms);
        self.0 = *limbs::window(scratch, 4);
    }

    pub(crate) fn reduce_512(bytes: &[u8; 64]) -> Self {
        let [low, high] = [0, 1].map(|half| limbs::from_bytes(&bytes.as_chunks().0[half]));
        let mut reduced = Self::ZERO;
        reduced.set_reduced([&low, &high], &mut [0; 8]);
        reduced
    }

    /// Takes a public integer if it is below r, and otherwise zero; and tells which it was.
    #[inline]
    pub(crate) fn set_vartime(&mut self, bytes: &[u8; 32]) -> bool {
        self.0 = limbs::from_bytes(bytes);
        let is_below = limbs::subtract(&mut self.0, Self::MODULUS);
        self.0 = if is_below { limbs::from_bytes(bytes) } else { [0; 4] };
        is_below
    }

    /// Subtracts a·b. It overwrites `a` with the product.
    #[inline]
    pub(crate) fn subtract_product(&mut self, a: &mut Self, b: &Self) {
        let scratch = &mut [0; 8];
        for factor in [&b.0, &Self::MONTGOMERY_SQUARE.0] {
            Self::montgomery_sum_in(scratch, &[(&a.0, factor)]);
            a.0 = *limbs::window(scratch, 4);
        }
        limbs::subtract_modulo(&mut self.0, &a.0, Self::MODULUS);
        *scratch = [0; 8];
        zeroize::optimization_barrier(scratch);
    }

    outline!(
        /// Becomes whichever of self and −self is even.
        #[inline]
        pub(crate) fn make_even(&mut self) {
            let mut negated = *Self::MODULUS;
            limbs::subtract(&mut negated, &self.0);
            limbs::exchange_if(self.bit(0), &mut self.0, &mut negated);
        }
    );

    #[cfg(any(
        test,
        feature = "qdsa-kummer",
        feature = "ladder-table",
        feature = "getrandom",
        feature = "rand_core"
    ))]
    #[inline]
    pub(crate) fn even(mut self) -> Self {
        self.make_even();
        self
    }

    /// Bit `index` of the integer, below 256.
    #[inline(always)]
    pub(crate) fn bit(&self, index: usize) -> Mask {
        Mask::from_bit(limbs::bit(&self.0, index) & 1 == 1)
    }
}
