//! Unsigned integers as 64-bit limbs, the low one first.

use crate::arch::mul_add;
#[cfg(microcontroller)]
use crate::arch::narrow::digits;
use crate::ct::Mask;
pub(crate) use crate::field::gf255::{from_bytes, to_bytes};

pub(crate) type U256 = [u64; 4];

pub(crate) const fn from_halves(high: u128, low: u128) -> U256 {
    [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
}

/// a + b modulo 2^256.
#[inline(always)]
pub(crate) fn add(mut a: U256, b: U256) -> U256 {
    core::cfg_select! {
        microcontroller => { digits::add(&mut a, &b); }
        _ => {
            let mut carry = false;
            for (a, b) in a.iter_mut().zip(b) {
                (*a, carry) = a.carrying_add(b, carry);
            }
        }
    }
    a
}

/// a − b modulo 2^256, and whether a < b.
#[inline(always)]
pub(crate) fn sub(mut a: U256, b: U256) -> (U256, bool) {
    core::cfg_select! {
        microcontroller => { let borrow = digits::sub(&mut a, &b); }
        _ => {
            let mut borrow = false;
            for (a, b) in a.iter_mut().zip(b) {
                (*a, borrow) = a.borrowing_sub(b, borrow);
            }
        }
    }
    (a, borrow)
}

/// Subtracts b modulo 2^256, and tells whether a was below it.
#[inline(always)]
pub(crate) fn subtract(a: &mut U256, b: &U256) -> bool {
    core::cfg_select! {
        microcontroller => digits::sub(a, b),
        _ => {
            let borrow;
            (*a, borrow) = sub(*a, *b);
            borrow
        }
    }
}

/// Subtracts b, and adds m if a was below b. With b = m, it subtracts m if that fits.
#[inline(always)]
pub(crate) fn subtract_modulo(a: &mut U256, b: &U256, m: &U256) {
    core::cfg_select! {
        microcontroller => digits::subtract_modulo(a, b, m),
        _ => {
            let borrow = Mask::from_bit(subtract(a, b));
            *a = add(*a, crate::ct::Select::select(borrow, *m, [0; 4]));
        }
    }
}

#[cfg(qdsa)]
#[cfg_attr(microcontroller, inline(never))]
#[cfg_attr(not(microcontroller), inline(always))]
pub(crate) fn exchange_if(mask: Mask, a: &mut U256, b: &mut U256) {
    core::cfg_select! {
        microcontroller => {
            digits::exchange_if(mask.to_word(), digits::halves_mut(a), digits::halves_mut(b));
        }
        _ => [*a, *b] = crate::ct::Select::select(mask, [*b, *a], [*a, *b]),
    }
}

/// Bit `index`, below 256, as 0 or 1.
#[cfg(qdsa)]
#[cfg_attr(not(microcontroller), inline(always))]
pub(crate) fn bit(a: &U256, index: usize) -> u8 {
    core::cfg_select! {
        microcontroller => digits::bytes(a)[index / 8 % 32] >> (index % 8) & 1,
        _ => (a[index / 64] >> (index % 64)) as u8 & 1,
    }
}

/// Adds the multiple of m that makes the low limb zero. `minus_inverse` is −1/m modulo 2^64.
#[inline(always)]
pub(crate) fn cancel_low_limb(sum: &mut [u64; 5], m: &U256, minus_inverse: &u64) {
    core::cfg_select! {
        microcontroller => {
            let mut factor = [0; 2];
            digits::add_product(&mut factor, &sum[..1], minus_inverse);
            add_product(sum, m, &factor[0]);
        }
        _ => add_product(sum, m, &low_product(sum[0], *minus_inverse)),
    }
}

/// Adds b·word. The sum must fit.
#[inline(always)]
pub(crate) fn add_product(sum: &mut [u64; 5], b: &U256, word: &u64) {
    core::cfg_select! {
        microcontroller => { digits::add_product(sum, b, word); }
        _ => {
            let mut carry = 0;
            for (a, &b) in sum.iter_mut().zip(b) {
                (*a, carry) = mul_add(b, *word, *a, carry);
            }
            sum[4] = sum[4].wrapping_add(carry);
        }
    }
}

/// `N` limbs of `sum`, from limb `first` on.
#[inline(always)]
pub(crate) fn window<const N: usize>(sum: &mut [u64; 8], first: usize) -> &mut [u64; N] {
    let Some(limbs) = sum[first..].first_chunk_mut() else { unreachable!("the sum has room") };
    limbs
}

/// a·b modulo 2^64.
#[inline(always)]
pub(crate) fn low_product(a: u64, b: u64) -> u64 {
    mul_add(a, b, 0, 0).0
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
