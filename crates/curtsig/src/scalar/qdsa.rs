//! What qDSA asks of a scalar: a hash of 512 bits, and a choice between k and −k.

use super::{Order, Residue, limbs};
use crate::ct::{Mask, Select};

impl<O: Order> Residue<O> {
    /// Any 512-bit integer, modulo r: (low·2^256 + high·2^512) / 2^256, in one pass.
    pub(crate) fn reduce_512(bytes: &[u8; 64]) -> Self {
        let weights = const { [Self::ONE.shl_vartime(256), Self::ONE.shl_vartime(512)] };
        let [low, high] = [0, 1].map(|half| limbs::from_bytes(&bytes.as_chunks().0[half]));
        Self::montgomery_sum([(&weights[0], &low), (&weights[1], &high)])
    }

    /// Whichever of self and −self is even.
    #[inline]
    pub(crate) fn even(self) -> Self {
        let negated = Self::from_limbs(limbs::sub(O::R, self.0).0);
        Self::select(Mask::is_zero(self.0[0] & 1), self, negated)
    }

    /// Bit `index` of the integer, below 256.
    #[inline(always)]
    pub(crate) fn bit(&self, index: usize) -> Mask {
        !Mask::is_zero(self.0[index / 64] >> (index % 64) & 1)
    }
}
