//! The plain kernels, called as assembly is. Each reads whole elements, and then writes a whole one
//! through its first pointer.

#![allow(clippy::undocumented_unsafe_blocks, reason = "the callers vouch for the pointers")]

use super::{Element, plain};

#[inline(never)]
pub(super) unsafe fn add(sum: *mut Element, a: *const Element, b: *const Element, c: u32) {
    unsafe { *sum = plain::add(&*a, &*b, c) }
}

#[inline(never)]
pub(super) unsafe fn sub(difference: *mut Element, a: *const Element, b: *const Element, c: u32) {
    unsafe { *difference = plain::sub(&*a, &*b, c) }
}

#[inline(never)]
pub(super) unsafe fn mul(product: *mut Element, a: *const Element, b: *const Element, c: u32) {
    unsafe { *product = plain::mul(&*a, &*b, c) }
}

#[inline(never)]
pub(super) unsafe fn square(square: *mut Element, a: *const Element, c: u32) {
    unsafe { *square = plain::square(&*a, c) }
}

#[inline(never)]
pub(super) unsafe fn mul_small(product: *mut Element, a: *const Element, factor: u32, c: u32) {
    unsafe { *product = plain::mul_small(&*a, factor, c) }
}
