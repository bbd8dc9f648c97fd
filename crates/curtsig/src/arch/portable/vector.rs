//! One lane in two integers.

use core::ops::{BitAnd, BitXor, Shl, Shr, Sub};

use super::Portable;
#[cfg(not(narrow))]
use super::clmul::clmul;
#[cfg(not(narrow))]
use crate::arch::shuffle_bits;
use crate::arch::{BinaryCpu, Lane, MAX_LANES, Vector, opaque};

impl BinaryCpu for Portable {
    type One = Words;
    type Chain = Words;
    type Many = Words;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Words(Lane);

impl Words {
    #[inline(always)]
    fn map(self, f: impl Fn(u64) -> u64) -> Self {
        Self([f(self.0[0]), f(self.0[1])])
    }

    #[inline(always)]
    fn zip(self, other: Self, f: impl Fn(u64, u64) -> u64) -> Self {
        Self([f(self.0[0], other.0[0]), f(self.0[1], other.0[1])])
    }
}

impl Vector for Words {
    type Cpu = Portable;
    const LANES: usize = 1;

    #[inline(always)]
    fn cpu(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn from_fn(_: Portable, mut lane: impl FnMut(usize) -> Lane) -> Self {
        Self(lane(0))
    }

    #[inline(always)]
    fn load(_: Portable, lanes: &[Lane]) -> Self {
        Self(lanes[0])
    }

    #[inline(always)]
    fn from_digits(_: Portable, digits: &[i16; MAX_LANES]) -> Self {
        Self([digits[0] as u64; 2])
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> Lane {
        self.0
    }

    /// A copy of the whole can be left out by the compiler, but not one made word by word.
    #[cfg(narrow)]
    #[inline(always)]
    fn splat_pair(_: Portable, words: [u64; 4]) -> crate::arch::Pair<Self> {
        // SAFETY: a pair is four words, in this order.
        unsafe { core::mem::transmute(words) }
    }

    #[cfg(narrow)]
    #[inline(always)]
    fn pair_lane(pair: &crate::arch::Pair<Self>, _: usize) -> [u64; 4] {
        // SAFETY: as above.
        unsafe { core::mem::transmute(*pair) }
    }

    #[inline(always)]
    fn low_words(self, other: Self) -> Self {
        Self([self.0[0], other.0[0]])
    }

    #[inline(always)]
    fn high_words(self, other: Self) -> Self {
        Self([self.0[1], other.0[1]])
    }

    #[inline(always)]
    fn swap_words(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[cfg(feature = "tables")]
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self.zip(counts, |word, count| word << count)
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        #[cfg(narrow)]
        return self.map(|word| {
            let top_bit = crate::arch::kernels::opaque_word((word >> (64 - usize::BITS)) as usize)
                >> (usize::BITS - 1);
            crate::arch::kernels::opaque_word(top_bit.wrapping_neg()).cast_signed() as u64
        });
        // Hiding the count, and not each result, leaves the optimiser free to use vectors.
        #[cfg(not(narrow))]
        {
            let count = opaque(63) as u32;
            self.map(|word| word.wrapping_shr(count).wrapping_neg())
        }
    }

    #[inline(always)]
    fn eq_mask(self, other: Self) -> Self {
        // Only from zero does subtracting 1 set the top bit anew.
        (self ^ other).map(|word| !word & opaque(word.wrapping_sub(1))).sign_mask()
    }

    #[cfg(not(narrow))]
    #[inline(always)]
    fn clmul_low(self, other: Self) -> Self {
        Self(clmul(self.0[0], other.0[0]))
    }

    #[cfg(not(narrow))]
    #[inline(always)]
    fn clmul_high(self, other: Self) -> Self {
        Self(clmul(self.0[1], other.0[1]))
    }

    #[cfg(not(narrow))]
    #[inline(always)]
    fn square_words(self) -> [Self; 2] {
        if cfg!(riscv_clmul) {
            return [self.clmul_low(self), self.clmul_high(self)];
        }
        const EVEN_BITS: u64 = u64::MAX / 3;
        let square = |word| Self([word & EVEN_BITS, (word >> 1) & EVEN_BITS]);
        self.map(shuffle_bits).0.map(square)
    }

    #[cfg(not(narrow))]
    #[inline(always)]
    fn interleave_bits(self, odd: Self) -> [Self; 2] {
        if cfg!(riscv_clmul) {
            let (even, odd) = (self.square_words(), odd.square_words());
            return [even[0] ^ (odd[0] << 1), even[1] ^ (odd[1] << 1)];
        }
        const LOW_HALF: u64 = u32::MAX as u64;
        let low = self.zip(odd, |even, odd| shuffle_bits((even & LOW_HALF) | (odd << 32)));
        let high = self.zip(odd, |even, odd| shuffle_bits((even >> 32) | (odd & !LOW_HALF)));
        [low.low_words(high), low.high_words(high)]
    }
}

impl BitXor for Words {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl BitAnd for Words {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl Sub for Words {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_sub)
    }
}

impl Shl<u32> for Words {
    type Output = Self;
    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.map(|word| word << count)
    }
}

impl Shr<u32> for Words {
    type Output = Self;
    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.map(|word| word >> count)
    }
}
