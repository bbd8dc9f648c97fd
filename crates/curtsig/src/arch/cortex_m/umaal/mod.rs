//! Kernels for the Cortex-M4 and M7, whose UMAAL gives a·b + c + d in one cycle.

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
    core::arch::naked_asm!(include_str!("scan.s"), options(raw))
}
