//! Small functions on integers in memory, for CPUs whose registers cannot hold them.
//!
//! Each is in plain Rust here, unless `build.rs` lists it as `assembly` for the target. Then it is in
//! `cpu`, under the same name for every CPU.
//!
//! `firmware/kernels` compiles this folder and those of the CPUs alone, to compare the assembly with
//! plain Rust on each CPU. So they import nothing from the rest of the library.

#[cfg(microcontroller)]
pub(crate) mod digits;
#[cfg(all(feature = "qdsa-kummer", any(test, not(target_pointer_width = "64"))))]
pub(crate) mod gf127;
#[cfg(feature = "gls254")]
pub(crate) mod gf254;
#[cfg(gf255)]
pub(crate) mod gf255;
#[cfg(any(gf255, feature = "gls254", narrow, test))]
pub(crate) mod products;
#[cfg(groups)]
pub(crate) mod scan;

#[cfg(all(assembly, target_arch = "avr"))]
pub(super) use super::avr as cpu;
#[cfg(all(assembly, multiplier = "umaal"))]
pub(super) use super::umaal as cpu;
#[cfg(all(assembly, not(any(target_arch = "avr", multiplier = "umaal"))))]
#[path = "declarations.rs"]
mod cpu;

/// An element of a field of 254 or 255 bits, the low word first.
#[cfg(any(gf255, groups))]
pub(crate) type Element = [u64; 4];

/// Returns `word`, about which the optimiser then knows nothing.
#[cfg(any(groups, gf255, narrow, test))]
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
