//! The kernels of `cortex_m/mul16` and of `riscv32`, which have the same names and arguments.
//!
//! They keep to the CPU's calling convention, and use nothing below the stack pointer. No branch or
//! address depends on an element.

#[cfg(assembly = "scan")]
use super::{Element, scan::Walk};

macro_rules! source {
    ($file:literal) => {
        core::cfg_select! {
            target_arch = "arm" => include_str!(concat!("../cortex_m/mul16/", $file, ".s")),
            target_arch = "riscv32" => include_str!(concat!("../riscv32/", $file, ".s")),
        }
    };
}

/// Makes a function of the assembler macro `FIELD_NAME` in `FIELD.s`. The macros are then forgotten,
/// since link-time optimisation gives the assembler all functions of a program at once.
#[cfg(any(assembly = "gf255", assembly = "gf127"))]
macro_rules! kernels {
    ($field:literal: $(fn $name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[unsafe(naked)]
        pub(crate) unsafe extern "C" fn $name($($argument: $type),*) {
            core::arch::naked_asm!(
                source!("integers"),
                source!($field),
                concat!($field, "_", stringify!($name)),
                "forget_field",
                "forget_integers",
                options(raw),
            )
        }
    )*};
}

#[cfg(assembly = "gf255")]
pub(crate) mod gf255 {
    use crate::arch::kernels::gf255::Element;

    kernels! { "gf255":
        fn add(sum: *mut Element, a: *const Element, b: *const Element, c: u32);
        fn sub(difference: *mut Element, a: *const Element, b: *const Element, c: u32);
        fn mul(product: *mut Element, a: *const Element, b: *const Element, c: u32);
        fn square(square: *mut Element, a: *const Element, c: u32);
        fn mul_small(product: *mut Element, a: *const Element, factor: u32, c: u32);
    }
}

#[cfg(assembly = "gf127")]
pub(crate) mod gf127 {
    use crate::arch::kernels::gf127::Element;

    kernels! { "gf127":
        fn add(sum: *mut Element, a: *const Element, b: *const Element);
        fn sub(difference: *mut Element, a: *const Element, b: *const Element);
        fn mul(product: *mut Element, a: *const Element, b: *const Element);
        fn square(square: *mut Element, a: *const Element);
        fn mul_small(product: *mut Element, a: *const Element, factor: u32);
        fn hadamard(a: *mut Element, b: *mut Element, c: *mut Element, d: *mut Element);
    }
}

#[cfg(assembly = "scan")]
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn scan(
    found: *mut Element,
    neutral: *const Element,
    first: *const Element,
    walk: Walk,
) {
    core::arch::naked_asm!(source!("scan"), options(raw))
}
