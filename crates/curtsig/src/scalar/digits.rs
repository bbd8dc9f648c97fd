//! Signed digits, which halve a table of multiples because negating a point is free.

#[cfg(combs)]
use super::limbs;
use super::limbs::U256;
#[cfg(combs)]
use crate::arch::keep_scalar;

/// The parts of k₀ + μ·k₁, in two's complement. Without an endomorphism there is only k₀.
pub(crate) type Multiplier = [U256; 2];

/// What is public about a [`Multiplier`].
#[derive(Clone, Copy)]
pub struct Shape {
    /// 1 or 2.
    pub parts: usize,
    /// A part is at most 2^`bits` in size, or above that by less than a millionth.
    pub bits: u32,
}

impl Shape {
    /// The digits of a part, if none may exceed 2^(`width` − 1) in size.
    #[cfg(combs)]
    pub(crate) const fn places(self, width: u32) -> usize {
        (self.bits + 1).div_ceil(width) as usize
    }
}

/// The bits of `N` parts, each with a zero word below and its sign repeated above. They are stored
/// word by word, so that the compiler can find a digit of all at once.
#[cfg(combs)]
pub(crate) struct Bits<const N: usize>([[u32; N]; 10]);

#[cfg(combs)]
impl<const N: usize> Bits<N> {
    pub(crate) const ZERO: Self = Self([[0; N]; 10]);

    /// Parts that are not given are zero.
    #[inline(always)]
    pub(crate) fn new<'a>(parts: impl IntoIterator<Item = &'a U256>) -> Self {
        let mut bits = Self::ZERO;
        for (item, k) in (0..N).zip(parts) {
            bits.set(item, k);
        }
        bits
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, item: usize, k: &U256) {
        // Against gathers, as in `digits`.
        let k = [keep_scalar(k[0]), keep_scalar(k[1]), keep_scalar(k[2]), keep_scalar(k[3])];
        for i in 0..8 {
            self.0[i + 1][item] = (k[i / 2] >> (i % 2 * 32)) as u32;
        }
        self.0[9][item] = (k[3] as i64 >> 63) as u32;
    }

    /// Booth's digit: the signed number in up to 16 bits from `start`, plus the bit below them. It
    /// is at most 2^(`width` − 1) in size, and the digits of adjacent windows add up.
    #[inline(always)]
    pub(crate) fn digits(&self, start: u32, width: u32) -> [i16; N] {
        // Left alone, the compiler finds the digits of several places at once, by gathers, which on
        // some CPUs leak their data. It pays to let it know the places of a lone item.
        let start = if N > 2 { keep_scalar(start.into()) as u32 } else { start };
        let (word, offset) = ((start + 31) as usize / 32, (start + 31) % 32);
        let (low, high, mut digits) = (&self.0[word], &self.0[word + 1], [0; N]);
        for item in 0..N {
            let window = low[item] >> offset | high[item] << 1 << (31 - offset);
            let window = if N > 2 { window as i32 } else { keep_scalar(window.into()) as i32 };
            digits[item] = ((window << (31 - width) >> (31 - width)).wrapping_add(1) >> 1) as i16;
        }
        digits
    }

    /// Digit j of `places`, such that k = Σ digit·2^(width·j). The last digit is whatever remains,
    /// rounded to the nearest.
    #[inline(always)]
    pub(crate) fn digits_at(&self, width: u32, j: usize, places: usize) -> [i16; N] {
        self.digits(width * j as u32, if j + 1 < places { width } else { 16 })
    }

    /// Calls `emit(j, digits)` for each place.
    #[inline(always)]
    pub(crate) fn recode(&self, width: u32, places: usize, mut emit: impl FnMut(usize, [i16; N])) {
        for j in 0..places {
            emit(j, self.digits_at(width, j, places));
        }
    }
}

#[cfg(groups)]
impl Bits<1> {
    /// [`Self::new`] in the least code.
    #[inline(never)]
    pub(crate) fn of(k: &U256) -> Self {
        let [k0, k1, k2, k3] = *k;
        let (low, high) = (|word: u64| [word as u32], |word: u64| [(word >> 32) as u32]);
        let sign = [(k3 as i64 >> 63) as u32];
        Self([
            [0],
            low(k0),
            high(k0),
            low(k1),
            high(k1),
            low(k2),
            high(k2),
            low(k3),
            high(k3),
            sign,
        ])
    }
}

/// The odd digits of a public part, the highest first, one for every `width` + 1 bits on average.
/// Items are a digit's place, in bits, and the digit, which is below 2^(`width` − 1) in size.
#[cfg(combs)]
pub(crate) struct SlidingDigits {
    bits: Bits<1>,
    /// The bits that differ from the one below, and are in no digit yet.
    changes: U256,
    width: u32,
}

#[cfg(combs)]
impl SlidingDigits {
    #[inline]
    pub(crate) fn new_vartime(k: &U256, width: u32) -> Self {
        let doubled = limbs::shl(*k, 1);
        Self { bits: Bits::new([k]), changes: core::array::from_fn(|i| k[i] ^ doubled[i]), width }
    }
}

#[cfg(combs)]
impl Iterator for SlidingDigits {
    type Item = (u32, i16);

    #[inline]
    fn next(&mut self) -> Option<(u32, i16)> {
        let limb = self.changes.iter().rposition(|&limb| limb != 0)?;
        let end = 64 * limb as u32 + self.changes[limb].ilog2() + 1;
        let start = end.saturating_sub(self.width);
        self.changes[limb] &= if start as usize / 64 == limb { !0 } else { 0 };
        self.changes[start as usize / 64] &= (1 << (start % 64)) - 1;
        let [digit] = self.bits.digits(start, end - start);
        Some((start + digit.trailing_zeros(), digit >> digit.trailing_zeros()))
    }
}
