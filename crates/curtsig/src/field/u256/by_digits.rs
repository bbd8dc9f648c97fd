//! The functions of `by_words`, as loops of the kernels.

use super::U256;
use crate::arch::kernels::digits;
#[cfg(qdsa)]
pub(crate) use crate::arch::kernels::digits::subtract_modulo;
#[cfg(qdsa)]
use crate::ct::Mask;

#[inline(always)]
pub(crate) fn from_bytes(bytes: &[u8; 32]) -> U256 {
    let mut a = [0; 4];
    digits::bytes_mut(&mut a).as_chunks_mut().0[0] = *bytes;
    a
}

#[inline(always)]
pub(crate) fn to_bytes(a: U256) -> [u8; 32] {
    digits::bytes(&a).as_chunks().0[0]
}

#[inline(always)]
pub(crate) fn add(mut a: U256, b: U256) -> U256 {
    digits::add(&mut a, &b);
    a
}

#[inline(always)]
pub(crate) fn sub(mut a: U256, b: U256) -> (U256, bool) {
    let borrow = digits::sub(&mut a, &b);
    (a, borrow)
}

#[cfg(qdsa)]
#[inline(always)]
pub(crate) fn subtract(a: &mut U256, b: &U256) -> bool {
    digits::sub(a, b)
}

#[inline(always)]
pub(crate) fn subtract_if_fits(a: &mut U256, amount: &U256) {
    digits::subtract_modulo(a, amount, amount);
}

#[cfg(qdsa)]
#[inline(never)]
pub(crate) fn exchange_if(mask: Mask, a: &mut U256, b: &mut U256) {
    digits::exchange_if(mask.to_word(), digits::halves_mut(a), digits::halves_mut(b));
}

#[cfg(qdsa)]
pub(crate) fn bit(a: &U256, index: usize) -> u8 {
    digits::bytes(a)[index / 8 % 32] >> (index % 8) & 1
}

#[inline(always)]
pub(crate) fn cancel_low_limb(sum: &mut [u64; 5], m: &U256, minus_inverse: &u64) {
    let mut factor = [0; 2];
    digits::add_product(&mut factor, &sum[..1], minus_inverse);
    add_product(sum, m, &factor[0]);
}

#[inline(always)]
pub(crate) fn add_product(sum: &mut [u64; 5], b: &U256, word: &u64) {
    digits::add_product(sum, b, word);
}
