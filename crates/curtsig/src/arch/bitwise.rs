//! What Keccak asks of a register.

use super::{Cpu, portable::Portable};

/// Keccak's permutation in assembly, where the target has that.
pub(crate) const KECCAK_KERNEL: Option<fn(&mut [u64; 25])> = core::cfg_select! {
    assembly = "keccak" => Some(super::kernels::cpu::keccak),
    _ => None,
};

/// Whether some backend's instructions help with a lone state of Keccak.
pub(crate) const KECCAK_BY_BACKEND: bool = cfg!(x86_simd);

/// One or more independent words of 64 bits, in a register that the token `C` allows.
pub(crate) trait Bitwise<C>: Copy {
    #[cfg(shake_batches)]
    const LANES: usize;

    /// The first `LANES` of `words`.
    fn load(cpu: C, words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn xor_word(self, word: u64) -> Self;
    /// self ^ (a ^ b).
    fn xor3(self, a: Self, b: Self) -> Self;
    /// self ^ (!a & b).
    fn xor_and_not(self, a: Self, b: Self) -> Self;
    fn rotate_left(self, count: u32) -> Self;
}

/// A token with the registers that hold Keccak's states.
pub(crate) trait BitwiseCpu: Cpu {
    /// The fastest for one state.
    type One: Bitwise<Self>;
    /// The widest.
    type Many: Bitwise<Self>;
}

impl BitwiseCpu for Portable {
    type One = u64;
    type Many = u64;
}

impl<C> Bitwise<C> for u64 {
    #[cfg(shake_batches)]
    const LANES: usize = 1;

    #[inline(always)]
    fn load(_: C, words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn xor_word(self, word: u64) -> Self {
        self ^ word
    }

    #[inline(always)]
    fn xor3(self, a: Self, b: Self) -> Self {
        self ^ (a ^ b)
    }

    #[inline(always)]
    fn xor_and_not(self, a: Self, b: Self) -> Self {
        self ^ (!a & b)
    }

    #[inline(always)]
    fn rotate_left(self, count: u32) -> Self {
        self.rotate_left(count)
    }
}
