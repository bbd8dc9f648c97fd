//! For CPUs whose compiler handles carries and products of 64-bit words well.

use super::U256;
use crate::arch::mul_add;
use crate::ct::{Mask, Select};

#[inline(always)]
pub(crate) fn from_bytes(bytes: &[u8; 32]) -> U256 {
    core::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

#[inline(always)]
pub(crate) fn to_bytes(a: U256) -> [u8; 32] {
    let mut bytes = [0; 32];
    bytes.as_chunks_mut().0.copy_from_slice(&a.map(u64::to_le_bytes));
    bytes
}

/// a + b modulo 2^256.
#[inline(always)]
pub(crate) fn add(mut a: U256, b: U256) -> U256 {
    let mut carry = false;
    for (a, b) in a.iter_mut().zip(b) {
        (*a, carry) = a.carrying_add(b, carry);
    }
    a
}

/// a − b modulo 2^256, and whether a < b.
#[inline(always)]
pub(crate) fn sub(mut a: U256, b: U256) -> (U256, bool) {
    let mut borrow = false;
    for (a, b) in a.iter_mut().zip(b) {
        (*a, borrow) = a.borrowing_sub(b, borrow);
    }
    (a, borrow)
}

/// Subtracts b modulo 2^256, and tells whether a was below it.
#[cfg(qdsa)]
#[inline(always)]
pub(crate) fn subtract(a: &mut U256, b: &U256) -> bool {
    let borrow;
    (*a, borrow) = sub(*a, *b);
    borrow
}

/// Subtracts b, and adds m if a was below b.
#[cfg(qdsa)]
#[inline(always)]
pub(crate) fn subtract_modulo(a: &mut U256, b: &U256, m: &U256) {
    let borrow = Mask::from_bit(subtract(a, b));
    *a = add(*a, Select::select(borrow, *m, [0; 4]));
}

#[inline(always)]
pub(crate) fn subtract_if_fits(a: &mut U256, amount: &U256) {
    let (difference, too_small) = sub(*a, *amount);
    *a = U256::select(Mask::from_bit(too_small), *a, difference);
}

#[cfg(qdsa)]
#[inline(always)]
pub(crate) fn exchange_if(mask: Mask, a: &mut U256, b: &mut U256) {
    [*a, *b] = Select::select(mask, [*b, *a], [*a, *b]);
}

/// Bit `index`, below 256, as 0 or 1.
#[cfg(qdsa)]
#[inline(always)]
pub(crate) fn bit(a: &U256, index: usize) -> u8 {
    (a[index / 64] >> (index % 64)) as u8 & 1
}

/// Adds the multiple of m that makes the low word zero. `minus_inverse` is −1/m modulo 2^64.
#[inline(always)]
pub(crate) fn cancel_low_limb(sum: &mut [u64; 5], m: &U256, minus_inverse: &u64) {
    add_product(sum, m, &mul_add(sum[0], *minus_inverse, 0, 0).0);
}

/// Adds b·word. The sum must fit.
#[inline(always)]
pub(crate) fn add_product(sum: &mut [u64; 5], b: &U256, word: &u64) {
    let mut carry = 0;
    for (a, &b) in sum.iter_mut().zip(b) {
        (*a, carry) = mul_add(b, *word, *a, carry);
    }
    sum[4] = sum[4].wrapping_add(carry);
}
