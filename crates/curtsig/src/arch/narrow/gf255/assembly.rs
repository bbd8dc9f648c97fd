//! Safe functions around the assembly of `super::target`. Each kernel there reads whole elements,
//! writes a whole one through its first pointer, which may equal any other, and keeps no pointer.
//!
//! Those that return a result work on copies, and so keep their operands' addresses to themselves.

use super::{Element, target};

#[inline(never)]
pub(crate) fn add(a: &Element, b: &Element, c: u32) -> Element {
    let mut result = *a;
    in_place::add(&mut result, &{ *b }, c);
    result
}

#[inline(never)]
pub(crate) fn sub(a: &Element, b: &Element, c: u32) -> Element {
    let mut difference = *a;
    let place = &raw mut difference;
    // SAFETY: see the top of the file.
    unsafe { target::sub(place, place, &{ *b }, c) };
    difference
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
    in_place::mul_small(&mut result, factor, c);
    result
}

/// The kernels that overwrite their first operand.
pub(crate) mod in_place {
    use super::{Element, target};

    #[inline(always)]
    pub(crate) fn add(a: &mut Element, b: &Element, c: u32) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::add(a, a, b, c) }
    }

    #[inline(always)]
    pub(crate) fn add_multiple(a: &mut Element, b: &Element, factor: u32, c: u32) {
        let (a, mut multiple) = (&raw mut *a, core::mem::MaybeUninit::uninit());
        // SAFETY: see the top of the file.
        unsafe {
            target::mul_small(multiple.as_mut_ptr(), b, factor, c);
            target::add(a, a, multiple.as_ptr(), c);
        }
    }

    #[inline(always)]
    pub(crate) fn set_difference(difference: &mut Element, a: &Element, b: &Element, c: u32) {
        // SAFETY: see the top of the file.
        unsafe { target::sub(difference, a, b, c) }
    }

    #[inline(always)]
    pub(crate) fn mul(a: &mut Element, b: &Element, c: u32) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::mul(a, a, b, c) }
    }

    #[inline(always)]
    pub(crate) fn square(a: &mut Element, c: u32) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::square(a, a, c) }
    }

    #[inline(always)]
    pub(crate) fn mul_small(a: &mut Element, factor: u32, c: u32) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::mul_small(a, a, factor, c) }
    }
}
