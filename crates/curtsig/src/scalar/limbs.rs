//! Unsigned integers as 64-bit limbs, the low one first.

pub(crate) use crate::field::u256::*;

pub(crate) const fn from_halves(high: u128, low: u128) -> U256 {
    [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
}

/// `N` limbs of `sum`, from limb `first` on.
#[inline(always)]
pub(crate) fn window<const N: usize>(sum: &mut [u64; 8], first: usize) -> &mut [u64; N] {
    let Some(limbs) = sum[first..].first_chunk_mut() else { unreachable!("the sum has room") };
    limbs
}

/// a·2^n modulo 2^256, for n < 64.
pub(crate) const fn shl(a: U256, n: u32) -> U256 {
    const fn joined(high: u64, low: u64, n: u32) -> u64 {
        (((high as u128) << 64 | low as u128) << n >> 64) as u64
    }
    [a[0] << n, joined(a[1], a[0], n), joined(a[2], a[1], n), joined(a[3], a[2], n)]
}

/// The quotient (modulo 2^256) and remainder of a·2^n by r, where a < r < 2^255. For constants.
pub(crate) const fn shifted_division_vartime(a: U256, mut n: u32, r: U256) -> (U256, U256) {
    const fn halves(a: U256) -> (u128, u128) {
        (a[2] as u128 | (a[3] as u128) << 64, a[0] as u128 | (a[1] as u128) << 64)
    }
    let (mut quotient, mut remainder) = ([0; 4], a);
    while n > 0 {
        (quotient, remainder, n) = (shl(quotient, 1), shl(remainder, 1), n - 1);
        let ((high, low), (r_high, r_low)) = (halves(remainder), halves(r));
        if high > r_high || (high == r_high && low >= r_low) {
            remainder = from_halves(high - r_high - (low < r_low) as u128, low.wrapping_sub(r_low));
            quotient[0] |= 1;
        }
    }
    (quotient, remainder)
}
