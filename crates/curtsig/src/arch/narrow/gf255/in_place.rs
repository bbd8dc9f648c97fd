//! The kernels that overwrite their first operand, for CPUs whose kernels return their results.

use super::Element;

#[inline(never)]
pub(crate) fn add(a: &mut Element, b: &Element, c: u32) {
    *a = super::add(a, b, c);
}

#[inline(always)]
pub(crate) fn add_multiple(a: &mut Element, b: &Element, factor: u32, c: u32) {
    add(a, &super::mul_small(b, factor, c), c);
}

#[inline(always)]
pub(crate) fn set_difference(difference: &mut Element, a: &Element, b: &Element, c: u32) {
    *difference = super::sub(a, b, c);
}

#[inline(never)]
pub(crate) fn mul(a: &mut Element, b: &Element, c: u32) {
    *a = super::mul(a, b, c);
}

#[inline(never)]
pub(crate) fn square(a: &mut Element, c: u32) {
    *a = super::square(a, c);
}

#[inline(never)]
pub(crate) fn mul_small(a: &mut Element, factor: u32, c: u32) {
    *a = super::mul_small(a, factor, c);
}
