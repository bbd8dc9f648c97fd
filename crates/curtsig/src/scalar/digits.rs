//! Signed digits, which halve a table of multiples because negating a point is free.

use super::limbs::{self, U256};

/// The parts of k₀ + μ·k₁, in two's complement. Without an endomorphism there is only k₀.
pub(crate) type Multiplier = [U256; 2];

/// What is public about a [`Multiplier`].
#[derive(Clone, Copy)]
pub struct Shape {
    /// 1 or 2.
    pub(crate) parts: usize,
    /// A part is at most 2^`bits` in size, or above that by less than a millionth.
    pub(crate) bits: u32,
}

impl Shape {
    /// The digits of a part, if none may exceed 2^(`width` − 1) in size.
    pub(crate) const fn places(self, width: u32) -> usize {
        (self.bits + 1).div_ceil(width) as usize
    }
}

pub(crate) const fn sign_extend(k: i128) -> U256 {
    limbs::from_halves((k >> 127) as u128, k as u128)
}

/// The bits of a part, with a zero below them and the sign repeated above.
pub(crate) struct Bits([u8; 48]);

impl Bits {
    const FIRST: u32 = 64;

    #[inline(always)]
    pub(crate) fn new(k: &U256) -> Self {
        let mut bytes = [0; 48];
        bytes[8..40].copy_from_slice(&limbs::to_bytes(*k));
        bytes[40..].copy_from_slice(&(k[3] as i64 >> 63).to_le_bytes());
        Self(bytes)
    }

    /// Booth's digit: the signed number in up to 16 bits from `start`, plus the bit below them. It
    /// is at most 2^(`width` − 1) in size, and the digits of adjacent windows add up.
    #[inline(always)]
    pub(crate) fn digit(&self, start: u32, width: u32) -> i16 {
        let below = Self::FIRST + start - 1;
        let bytes = &self.0[below as usize / 8..][..4];
        let word = i32::from_le_bytes(bytes.as_chunks().0[0]);
        ((word << (31 - width - below % 8) >> (31 - width)).wrapping_add(1) >> 1) as i16
    }

    /// Calls `emit(j, digit)` for `places` digits, such that k = Σ digit·2^(width·j). The last is
    /// whatever remains, rounded to the nearest.
    #[inline(always)]
    pub(crate) fn recode(&self, width: u32, places: usize, mut emit: impl FnMut(usize, i16)) {
        for j in 0..places - 1 {
            emit(j, self.digit(width * j as u32, width));
        }
        emit(places - 1, self.digit(width * (places as u32 - 1), 16));
    }
}

/// The odd digits of a public part, the highest first, one for every `width` + 1 bits on average.
/// Items are a digit's place, in bits, and the digit, which is below 2^(`width` − 1) in size.
pub(crate) struct SlidingDigits {
    bits: Bits,
    /// The bits that differ from the one below, and are in no digit yet.
    changes: U256,
    width: u32,
}

impl SlidingDigits {
    #[inline]
    pub(crate) fn new_vartime(k: &U256, width: u32) -> Self {
        let doubled = limbs::shl(*k, 1);
        Self { bits: Bits::new(k), changes: core::array::from_fn(|i| k[i] ^ doubled[i]), width }
    }
}

impl Iterator for SlidingDigits {
    type Item = (u32, i16);

    #[inline]
    fn next(&mut self) -> Option<(u32, i16)> {
        let limb = self.changes.iter().rposition(|&limb| limb != 0)?;
        let end = 64 * limb as u32 + self.changes[limb].ilog2() + 1;
        let start = end.saturating_sub(self.width);
        self.changes[limb] &= if start as usize / 64 == limb { !0 } else { 0 };
        self.changes[start as usize / 64] &= (1 << (start % 64)) - 1;
        let digit = self.bits.digit(start, end - start);
        Some((start + digit.trailing_zeros(), digit >> digit.trailing_zeros()))
    }
}
