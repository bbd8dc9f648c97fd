//! The backend for any CPU: one lane in two integers, and carry-less products from integer ones.

use core::ops::{BitAnd, BitXor, Shl, Shr, Sub};

use super::{BinaryCpu, Cpu, Lane, MAX_LANES, Vector, opaque, shuffle_bits};

#[derive(Clone, Copy)]
pub struct Portable;

impl BinaryCpu for Portable {
    type One = Words;
    type Chain = Words;
    type Many = Words;
}

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Words(Lane);

const EVERY_FOURTH_BIT: u64 = 0x1111_1111_1111_1111;

/// "Faster Complete Formulas for the GLS254 Binary Curve", 6.2.1: with three zeros after each bit,
/// an integer product holds the carry-less one in every fourth bit. Cost: 20 integer products.
#[allow(dead_code, reason = "each target takes one of the products")]
#[inline(never)]
fn clmul_by_integers(a: u64, b: u64) -> Lane {
    // A column of 16 ones would carry into the next, so the low four bits of `a` go apart. They
    // are adjacent, and times a spaced word never overlap.
    let a_spaced = [0, 1, 2, 3].map(|i| u128::from(a & (EVERY_FOURTH_BIT << (4 + i))));
    let b_spaced = [0, 1, 2, 3].map(|i| u128::from(b & (EVERY_FOURTH_BIT << i)));
    let mut product = 0;
    for phase in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= a_spaced[i] * b_spaced[(4 + phase - i) % 4];
        }
        product ^= sum & ((u128::MAX / 15) << phase);
        product ^= u128::from(a & 15) * b_spaced[phase];
    }
    [product as u64, (product >> 64) as u64]
}

core::cfg_select! {
    riscv_clmul => { use super::riscv::clmul; }
    aarch64_simd => { use super::aarch64::words::clmul; }
    all(target_pointer_width = "32", not(microcontroller)) => { use clmul_by_halves as clmul; }
    _ => { use clmul_by_integers as clmul; }
}

/// The same with no product of more than 64 bits, by Karatsuba. Cost: 48 integer products.
#[allow(dead_code, reason = "each target takes one of the products")]
#[inline(never)]
fn clmul_by_halves(a: u64, b: u64) -> Lane {
    #[inline(always)]
    fn low_halves(a: u64, b: u64) -> u64 {
        let spaced = |word: u64| [0, 1, 2, 3].map(|i| word & (EVERY_FOURTH_BIT >> 32 << i));
        let (a, b, mut product) = (spaced(a), spaced(b), 0);
        for phase in 0..4 {
            let sum = (0..4).fold(0, |sum, i| sum ^ (a[i] * b[(4 + phase - i) % 4]));
            product |= sum & (EVERY_FOURTH_BIT << phase);
        }
        product
    }
    let (low, high) = (low_halves(a, b), low_halves(a >> 32, b >> 32));
    let middle = low_halves(a ^ (a >> 32), b ^ (b >> 32)) ^ low ^ high;
    [low ^ (middle << 32), high ^ (middle >> 32)]
}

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
    fn splat_pair(_: Portable, words: [u64; 4]) -> super::Pair<Self> {
        // SAFETY: a pair is four words, in this order.
        unsafe { core::mem::transmute(words) }
    }

    #[cfg(narrow)]
    #[inline(always)]
    fn pair_lane(pair: &super::Pair<Self>, _: usize) -> [u64; 4] {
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

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self.zip(counts, |word, count| word << count)
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        #[cfg(narrow)]
        return self.map(|word| {
            let top_bit = super::kernels::opaque_word((word >> (64 - usize::BITS)) as usize)
                >> (usize::BITS - 1);
            super::kernels::opaque_word(top_bit.wrapping_neg()).cast_signed() as u64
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

    #[inline(always)]
    fn clmul_low(self, other: Self) -> Self {
        Self(clmul(self.0[0], other.0[0]))
    }

    #[inline(always)]
    fn clmul_high(self, other: Self) -> Self {
        Self(clmul(self.0[1], other.0[1]))
    }

    #[inline(always)]
    fn square_words(self) -> [Self; 2] {
        if cfg!(riscv_clmul) {
            return [self.clmul_low(self), self.clmul_high(self)];
        }
        const EVEN_BITS: u64 = u64::MAX / 3;
        let square = |word| Self([word & EVEN_BITS, (word >> 1) & EVEN_BITS]);
        self.map(shuffle_bits).0.map(square)
    }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{limb, rng};

    #[test]
    fn all_carry_less_products_agree() {
        let mut rng = rng();
        for _ in 0..1000 {
            let (a, b) = (limb(&mut rng), limb(&mut rng));
            assert_eq!([clmul_by_halves(a, b), clmul_by_integers(a, b)], [clmul(a, b); 2]);
        }
    }
}
