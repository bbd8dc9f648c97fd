//! Kernels for the Cortex-M0 and M0+, which also run on every later Cortex-M.
//!
//! They keep to the AAPCS, leave r9 alone, and use nothing below the stack pointer. No
//! branch or address depends on an element.

/// Makes a function of the assembler macro `FIELD_NAME` in `FIELD.s`. The macros are then forgotten,
/// since link-time optimisation gives the assembler all functions of a program at once.
macro_rules! kernels {
    ($field:literal: $(fn $name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[unsafe(naked)]
        pub(crate) unsafe extern "C" fn $name($($argument: $type),*) {
            core::arch::naked_asm!(
                include_str!("integers.s"),
                include_str!(concat!($field, ".s")),
                concat!($field, "_", stringify!($name)),
                "forget_field",
                "forget_integers",
                options(raw),
            )
        }
    )*};
}

pub(super) mod gf255 {
    use super::super::gf255::Element;

    kernels! { "gf255":
        fn add(sum: *mut Element, a: *const Element, b: *const Element, c: u32);
        fn sub(difference: *mut Element, a: *const Element, b: *const Element, c: u32);
        fn mul(product: *mut Element, a: *const Element, b: *const Element, c: u32);
        fn square(square: *mut Element, a: *const Element, c: u32);
        fn mul_small(product: *mut Element, a: *const Element, factor: u32, c: u32);
    }
}

pub(super) mod gf127 {
    use super::super::gf127::Element;

    kernels! { "gf127":
        fn add(sum: *mut Element, a: *const Element, b: *const Element);
        fn sub(difference: *mut Element, a: *const Element, b: *const Element);
        fn mul(product: *mut Element, a: *const Element, b: *const Element);
        fn square(square: *mut Element, a: *const Element);
        fn mul_small(product: *mut Element, a: *const Element, factor: u32);
        fn hadamard(a: *mut Element, b: *mut Element, c: *mut Element, d: *mut Element);
    }
}
