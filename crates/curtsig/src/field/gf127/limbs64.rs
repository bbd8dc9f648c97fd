//! The kernels for CPUs that multiply 64 bits by 64. Each takes and gives integers up to p.

use super::P;
use crate::arch::product::product;
use crate::ct::{Mask, Select};

pub(super) type Stored = u128;

#[inline(always)]
pub(super) const fn store(x: u128) -> u128 {
    x
}

#[inline(always)]
pub(super) fn from_bytes(bytes: &[u8; 16]) -> u128 {
    u128::from_le_bytes(*bytes)
}

#[inline(always)]
pub(super) fn byte(x: &u128, index: usize) -> u8 {
    x.to_le_bytes()[index]
}

#[inline(always)]
pub(super) fn negate(x: &mut u128) {
    *x ^= P;
}

#[inline(always)]
pub(super) fn is_zero(x: &u128) -> Mask {
    let is_zero = |x: u128| Mask::is_zero(x as u64 | (x >> 64) as u64);
    is_zero(*x) | is_zero(x ^ P)
}

#[inline(always)]
pub(super) fn select(mask: Mask, if_true: &u128, if_false: &u128) -> u128 {
    let word = |at: u32| u64::select(mask, (if_true >> at) as u64, (if_false >> at) as u64);
    u128::from(word(64)) << 64 | u128::from(word(0))
}

/// For any x up to 2p.
#[inline(always)]
const fn fold(x: u128) -> u128 {
    (x & P) + (x >> 127)
}

#[inline(always)]
fn words(x: u128) -> [u64; 2] {
    [x as u64, (x >> 64) as u64]
}

/// low + 2^64·middle + 2^128·high, for a sum up to p².
#[inline(always)]
fn reduce(low: u128, middle: u128, high: u128) -> u128 {
    let ([w0, _], [w1, above]) =
        (words(low).map(u128::from), words(middle + (low >> 64)).map(u128::from));
    debug_assert!(high + above < 1 << 126);
    fold(((w1 << 64 | w0) & P) + ((high + above) << 1 | w1 >> 63))
}

#[inline(always)]
pub(super) fn add(a: &u128, b: &u128) -> u128 {
    fold(a + b)
}

#[inline(always)]
pub(super) fn sub(a: &u128, b: &u128) -> u128 {
    let difference = a.wrapping_sub(*b);
    (difference & P) - (difference >> 127)
}

#[inline(always)]
pub(super) fn mul<const BY_HALVES: bool>(a: &u128, b: &u128) -> u128 {
    // The high words have 63 bits, so the two middle products and a carry fit in 128.
    let ([a0, a1], [b0, b1]) = (words(*a), words(*b));
    let middle = product(BY_HALVES, a0, b1) + product(BY_HALVES, a1, b0);
    reduce(product(BY_HALVES, a0, b0), middle, product(BY_HALVES, a1, b1))
}

#[inline(always)]
pub(super) fn square<const BY_HALVES: bool>(a: &u128) -> u128 {
    let [a0, a1] = words(*a);
    reduce(product(BY_HALVES, a0, a0), product(BY_HALVES, a0, a1 << 1), product(BY_HALVES, a1, a1))
}

#[inline(always)]
pub(super) fn mul_small<const BY_HALVES: bool>(a: &u128, factor: u32) -> u128 {
    let [a0, a1] = words(*a);
    reduce(product(BY_HALVES, a0, factor.into()), product(BY_HALVES, a1, factor.into()), 0)
}
