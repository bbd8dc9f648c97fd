//! Kernels for CPUs of 32 bits or fewer: small functions on integers in memory.
//!
//! `firmware/kernels` compiles this folder alone, to compare each CPU's kernels with the plain ones
//! on that CPU. So it imports nothing from the rest of the library.

#[cfg(armv6m)]
mod armv6m;
#[cfg(armv7em)]
pub(crate) mod armv7em;
#[cfg(target_arch = "avr")]
pub(crate) mod avr;
#[cfg(microcontroller)]
pub(crate) mod digits;
pub(crate) mod gf127;
pub(crate) mod gf254;
pub(crate) mod gf255;
pub(crate) mod scan;

/// Returns `word`, about which the optimiser then knows nothing.
#[inline(always)]
pub(crate) fn opaque_word(word: usize) -> usize {
    core::cfg_select! {
        any(target_arch = "arm", target_arch = "riscv32") => {
            let mut word = word;
            // SAFETY: the assembly is a comment.
            unsafe {
                core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
            }
            word
        }
        _ => {
            // SAFETY: a reference is valid and aligned.
            unsafe { core::ptr::read_volatile(&word) }
        }
    }
}
