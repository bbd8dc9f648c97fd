//! Safe functions around the assembly of `super::target`. Each kernel there reads whole elements,
//! writes a whole one through its first pointer, which may equal any other, and keeps no pointer.
//!
//! Those that return a result work on copies, and so keep their operands' addresses to themselves.

use super::{Element, target};

#[inline(never)]
pub(crate) fn add(a: &Element, b: &Element) -> Element {
    let mut result = *a;
    in_place::add(&mut result, &{ *b });
    result
}

#[inline(never)]
pub(crate) fn sub(a: &Element, b: &Element) -> Element {
    let mut result = *a;
    in_place::sub(&mut result, &{ *b });
    result
}

#[inline(never)]
pub(crate) fn mul(a: &Element, b: &Element) -> Element {
    let mut result = *a;
    in_place::mul(&mut result, &{ *b });
    result
}

#[inline(never)]
pub(crate) fn square(a: &Element) -> Element {
    let mut result = *a;
    in_place::square(&mut result);
    result
}

#[inline(never)]
pub(crate) fn mul_small(a: &Element, factor: u32) -> Element {
    let mut result = *a;
    in_place::mul_small(&mut result, factor);
    result
}

/// The kernels that overwrite their first operand.
pub(crate) mod in_place {
    use super::{Element, target};

    #[inline(always)]
    pub(crate) fn add(a: &mut Element, b: &Element) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::add(a, a, b) }
    }

    #[inline(always)]
    pub(crate) fn sub(a: &mut Element, b: &Element) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::sub(a, a, b) }
    }

    #[inline(always)]
    pub(crate) fn mul(a: &mut Element, b: &Element) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::mul(a, a, b) }
    }

    #[inline(always)]
    pub(crate) fn set_product(product: &mut Element, a: &Element, b: &Element) {
        // SAFETY: see the top of the file.
        unsafe { target::mul(product, a, b) }
    }

    #[inline(always)]
    pub(crate) fn square(a: &mut Element) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::square(a, a) }
    }

    #[inline(always)]
    pub(crate) fn mul_small(a: &mut Element, factor: u32) {
        let a = &raw mut *a;
        // SAFETY: see the top of the file.
        unsafe { target::mul_small(a, a, factor) }
    }

    /// Gives a + b + c + d, a + b − c − d, a − b + c − d and a − b − c + d.
    #[inline(always)]
    pub(crate) fn hadamard(a: &mut Element, b: &mut Element, c: &mut Element, d: &mut Element) {
        // SAFETY: this kernel reads and writes four different elements.
        unsafe { target::hadamard(a, b, c, d) }
    }
}
