//! What the binary field asks of a vector unit.

use core::ops::{BitAnd, BitXor, Shl, Shr, Sub};

use super::{BinaryCpu, MAX_LANES};

/// 128 bits, as two words, the low one first.
pub(crate) type Lane = [u64; 2];

/// Four words in each lane: the first two in `low`, and the others in `high`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Pair<V> {
    pub(crate) low: V,
    pub(crate) high: V,
}

/// The exchanges that interleave the two halves of a word: how far, and which bits move up.
pub(crate) const BIT_SHUFFLE: [(u32, u64); 5] = [
    (16, 0x0000_0000_FFFF_0000),
    (8, 0x0000_FF00_0000_FF00),
    (4, 0x00F0_00F0_00F0_00F0),
    (2, 0x0C0C_0C0C_0C0C_0C0C),
    (1, 0x2222_2222_2222_2222),
];

/// Moves bit i of the low half of `word` to bit 2i, and that of the high half to bit 2i + 1.
#[cfg(any(feature = "tables", not(narrow)))]
#[inline(always)]
pub(crate) const fn shuffle_bits(mut word: u64) -> u64 {
    let mut step = 0;
    while step < BIT_SHUFFLE.len() {
        let (distance, movers) = BIT_SHUFFLE[step];
        let difference = (word ^ (word >> distance)) & movers;
        word ^= difference ^ (difference << distance);
        step += 1;
    }
    word
}

/// One or more independent [`Lane`]s. Operators act on each word; subtraction wraps. Every
/// operation takes a time that does not depend on the values.
pub(crate) trait Vector:
    Copy
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Cpu: BinaryCpu;
    const LANES: usize;

    fn cpu(self) -> Self::Cpu;
    fn from_fn(cpu: Self::Cpu, lane: impl FnMut(usize) -> Lane) -> Self;
    /// The first `LANES` of `lanes`.
    fn load(cpu: Self::Cpu, lanes: &[Lane]) -> Self;
    /// Both words of lane i are `digits[i]`, sign-extended.
    fn from_digits(cpu: Self::Cpu, digits: &[i16; MAX_LANES]) -> Self;
    fn lane(&self, index: usize) -> Lane;

    /// (self\[0\], other\[0\]) in each lane.
    fn low_words(self, other: Self) -> Self;
    /// (self\[1\], other\[1\]) in each lane.
    fn high_words(self, other: Self) -> Self;
    fn swap_words(self) -> Self;
    /// Shifts each word by its own count, which is public and below 64.
    #[cfg(feature = "tables")]
    fn shl_each(self, counts: Self) -> Self;

    /// All ones in each word whose top bit is set. The result is hidden from the optimiser.
    fn sign_mask(self) -> Self;
    /// All ones in each word that equals `other`'s. The result is hidden from the optimiser.
    fn eq_mask(self, other: Self) -> Self;

    /// The carry-less product of the low words.
    #[cfg(not(narrow))]
    fn clmul_low(self, other: Self) -> Self;
    /// The carry-less product of the high words.
    #[cfg(not(narrow))]
    fn clmul_high(self, other: Self) -> Self;
    /// The carry-less squares of the low and of the high word.
    #[cfg(not(narrow))]
    fn square_words(self) -> [Self; 2];
    /// For the low and for the high word: bit i of `self` goes to bit 2i, that of `odd` to 2i + 1.
    #[cfg(not(narrow))]
    fn interleave_bits(self, odd: Self) -> [Self; 2];

    #[inline(always)]
    fn splat(cpu: Self::Cpu, lane: Lane) -> Self {
        Self::from_fn(cpu, |_| lane)
    }

    #[inline(always)]
    fn splat_pair(cpu: Self::Cpu, [a, b, c, d]: [u64; 4]) -> Pair<Self> {
        Pair { low: Self::splat(cpu, [a, b]), high: Self::splat(cpu, [c, d]) }
    }

    #[inline(always)]
    fn pair_lane(pair: &Pair<Self>, index: usize) -> [u64; 4] {
        let ([a, b], [c, d]) = (pair.low.lane(index), pair.high.lane(index));
        [a, b, c, d]
    }

    /// `other` where `mask` has ones, and `self` elsewhere. Under those ones `self` must be zero.
    #[inline(always)]
    fn take_if(self, mask: Self, other: Self) -> Self {
        self ^ (mask & other)
    }

    /// In each lane, entry `index` of every column, or anything if there is no such entry.
    /// Reads all entries. `N` is a multiple of 8.
    #[inline(always)]
    fn lookup<const N: usize>(columns: [&[Lane; N]; 4], index: Self) -> [Self; 4] {
        let cpu = index.cpu();
        let zero = Self::splat(cpu, [0; 2]);
        let mut found = [zero; 4];
        let mut distance = index;
        for entry in 0..N {
            let hit = distance.eq_mask(zero);
            for (found, column) in found.iter_mut().zip(columns) {
                *found = found.take_if(hit, Self::splat(cpu, column[entry]));
            }
            distance = distance - Self::splat(cpu, [1; 2]);
        }
        found
    }
}
