//! Kernels for the Cortex-M4, M7 and M33, whose UMAAL gives a·b + c + d in one cycle. The Cortex-A
//! of 32-bit Linux runs them too.
//!
//! They leave r9 alone, and use nothing below the stack pointer. No branch or address depends on an
//! element.

/// The body of the naked function `$name`. Its lines have their braces doubled.
///
/// Under link-time optimisation the assembler is not told the build's features, so on ARMv8-M the
/// text must ask for the DSP extension itself. A Cortex-A may be built for ARM state, which lacks some
/// of the instructions. A symbol that gets its type in Thumb state makes the linker switch for each call.
macro_rules! thumb_kernel {
    ($name:path: $($line:expr),* $(; $($operands:tt)*)?) => {
        core::arch::naked_asm!(
            #[cfg(armv8m)] ".cpu cortex-m33",
            #[cfg(not(microcontroller))] ".thumb\n.type {this}, %function",
            $($line,)*
            #[cfg(not(microcontroller))] this = sym $name,
            $($($operands)*)?
        )
    };
}

#[cfg(assembly = "gf127")]
pub(crate) mod gf127;
#[cfg(assembly = "gf254")]
pub(crate) mod gf254;
#[cfg(assembly = "gf255")]
pub(crate) mod gf255;

#[cfg(assembly = "scan")]
use crate::arch::kernels::{Element, scan::Walk};

#[cfg(assembly = "scan")]
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn scan(
    found: *mut Element,
    neutral: *const Element,
    first: *const Element,
    walk: Walk,
) {
    thumb_kernel!(scan: include_str!("scan.s"))
}

#[cfg(assembly = "keccak")]
pub(crate) fn keccak(state: &mut [u64; 25]) {
    #[unsafe(naked)]
    extern "C" fn permutation(state: &mut [u64; 25]) {
        thumb_kernel!(permutation: include_str!("keccak.s"))
    }
    permutation(state);
}
