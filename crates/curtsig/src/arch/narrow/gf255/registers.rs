//! Field elements as the registers of a machine with three addresses, any of which may be the same.
//! A formula written with these copies nothing, and takes only the stack that it names.

use core::cell::Cell;

use super::{Element, ZERO, target};

/// An element modulo 2^255 − `c`, which each method overwrites.
#[derive(Clone, Copy)]
pub(crate) struct Register<'a> {
    element: &'a Cell<Element>,
    c: u32,
}

/// A register, or a constant.
#[derive(Clone, Copy)]
pub(crate) struct Operand<'a>(*const Element, core::marker::PhantomData<&'a Element>);

impl<'a> From<Register<'a>> for Operand<'a> {
    #[inline(always)]
    fn from(register: Register<'a>) -> Self {
        Self(register.element.as_ptr(), core::marker::PhantomData)
    }
}

impl<'a> From<&'a Element> for Operand<'a> {
    #[inline(always)]
    fn from(constant: &'a Element) -> Self {
        Self(constant, core::marker::PhantomData)
    }
}

impl<'a> Register<'a> {
    #[inline(always)]
    pub(crate) fn new(element: &'a mut Element, c: u32) -> Self {
        Self { element: Cell::from_mut(element), c }
    }

    #[inline(always)]
    pub(crate) fn mul(self, a: impl Into<Operand<'a>>, b: impl Into<Operand<'a>>) {
        // SAFETY: here and below, the kernel writes a cell, and reads elements that are borrowed.
        unsafe { target::mul(self.element.as_ptr(), a.into().0, b.into().0, self.c) }
    }

    #[inline(always)]
    pub(crate) fn square(self, a: impl Into<Operand<'a>>) {
        // SAFETY: as above.
        unsafe { target::square(self.element.as_ptr(), a.into().0, self.c) }
    }

    #[inline(always)]
    pub(crate) fn add(self, a: impl Into<Operand<'a>>, b: impl Into<Operand<'a>>) {
        self.add_multiple(a, 1, b);
    }

    #[inline(always)]
    pub(crate) fn sub(self, a: impl Into<Operand<'a>>, b: impl Into<Operand<'a>>) {
        self.add_multiple(a, -1, b);
    }

    /// factor·a, for a public factor of at most 2^14.
    #[inline(always)]
    pub(crate) fn multiple(self, factor: u32, a: impl Into<Operand<'a>>) {
        // SAFETY: as above.
        unsafe { target::mul_small(self.element.as_ptr(), a.into().0, factor, self.c) }
    }

    /// −factor·a, for such a factor.
    #[inline(always)]
    pub(crate) fn neg_multiple(self, factor: u16, a: impl Into<Operand<'a>>) {
        self.add_multiple(&ZERO, -i32::from(factor), a);
    }

    /// a + factor·b, for such a factor of either sign.
    #[inline(always)]
    pub(crate) fn add_multiple(
        self,
        a: impl Into<Operand<'a>>,
        factor: i32,
        b: impl Into<Operand<'a>>,
    ) {
        let (out, a, b, c) = (self.element.as_ptr(), a.into().0, b.into().0, self.c);
        // SAFETY: as above, and `scaled` is written before it is read.
        unsafe {
            core::cfg_select! {
                armv7em => { target::add_multiple(out, a, b, factor, c) }
                _ => {
                    let mut scaled = core::mem::MaybeUninit::uninit();
                    let scaled = scaled.as_mut_ptr();
                    match factor.unsigned_abs() {
                        1 => {}
                        2 => target::add(scaled, b, b, c),
                        size => target::mul_small(scaled, b, size, c),
                    }
                    let b = if factor.abs() == 1 { b } else { scaled };
                    if factor < 0 { target::sub(out, a, b, c) } else { target::add(out, a, b, c) }
                }
            }
        }
    }
}
