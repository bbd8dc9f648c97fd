//! The assembly, as functions that return their results. They work on copies, and so keep their
//! operands' addresses to themselves.

use super::{Element, in_place, target};

#[inline(never)]
pub(crate) fn add(a: &Element, b: &Element, c: u32) -> Element {
    let mut result = *a;
    in_place::add_multiple(&mut result, 1, &{ *b }, c);
    result
}

#[inline(never)]
pub(crate) fn sub(a: &Element, b: &Element, c: u32) -> Element {
    let mut result = *a;
    in_place::add_multiple(&mut result, -1, &{ *b }, c);
    result
}

#[inline(never)]
pub(crate) fn mul(a: &Element, b: &Element, c: u32) -> Element {
    let mut result = *a;
    in_place::mul(&mut result, &{ *b }, c);
    result
}

#[inline(never)]
pub(crate) fn square(a: &Element, c: u32) -> Element {
    let mut result = *a;
    in_place::square(&mut result, c);
    result
}

#[inline(never)]
pub(crate) fn mul_small(a: &Element, factor: u32, c: u32) -> Element {
    let mut result = *a;
    let place = &raw mut result;
    // SAFETY: the kernel reads an element, and then writes one.
    unsafe { target::mul_small(place, place, factor, c) };
    result
}
