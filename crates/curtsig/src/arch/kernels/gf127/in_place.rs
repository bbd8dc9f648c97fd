//! The kernels that overwrite their first operand, for CPUs whose kernels return their results.

use super::Element;

#[inline(never)]
pub(crate) fn add(a: &mut Element, b: &Element) {
    *a = super::add(a, b);
}

#[inline(never)]
pub(crate) fn sub(a: &mut Element, b: &Element) {
    *a = super::sub(a, b);
}

#[inline(never)]
pub(crate) fn mul(a: &mut Element, b: &Element) {
    *a = super::mul(a, b);
}

#[inline(always)]
pub(crate) fn set_product(product: &mut Element, a: &Element, b: &Element) {
    *product = super::mul(a, b);
}

#[inline(never)]
pub(crate) fn square(a: &mut Element) {
    *a = super::square(a);
}

#[inline(never)]
pub(crate) fn mul_small(a: &mut Element, factor: u32) {
    *a = super::mul_small(a, factor);
}

/// Gives a + b + c + d, a + b − c − d, a − b + c − d and a − b − c + d.
#[inline(never)]
pub(crate) fn hadamard(a: &mut Element, b: &mut Element, c: &mut Element, d: &mut Element) {
    use super::{add, sub};
    let (sums, differences) = ([add(a, b), add(c, d)], [sub(a, b), sub(c, d)]);
    (*a, *b) = (add(&sums[0], &sums[1]), sub(&sums[0], &sums[1]));
    (*c, *d) = (add(&differences[0], &differences[1]), sub(&differences[0], &differences[1]));
}
