//! Compares a microcontroller's kernels with plain Rust, on that CPU. `cargo xtask firmware --check
//! kernels` links it to a board, and runs it.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod awkward;
mod fields;
#[cfg(multiplier = "umaal")]
mod formulas;
mod integers;

#[allow(dead_code, unused_imports, reason = "the library has more callers")]
#[path = "../../../crates/curtsig/src/arch"]
mod arch {
    #[cfg(all(assembly, target_arch = "avr"))]
    mod avr;
    pub mod kernels;
    #[cfg(multiplier = "umaal")]
    #[path = "cortex_m/umaal/mod.rs"]
    mod umaal;

    /// The library leaves these out where it has assembly.
    #[allow(clippy::duplicate_mod, reason = "where it has none, they are compared with themselves")]
    #[path = "kernels"]
    pub mod plain {
        #[path = "gf127"]
        pub mod gf127 {
            use crate::arch::kernels::gf127::Element;
            mod plain;
            pub(crate) use plain::*;
        }
        #[path = "gf254"]
        pub mod gf254 {
            use crate::arch::kernels::gf254::Slot;
            mod plain;
            pub(crate) use plain::*;
        }
        #[path = "gf255"]
        pub mod gf255 {
            use crate::arch::kernels::gf255::Element;
            mod plain;
            pub(crate) use plain::*;
        }
    }
}

use core::ffi::c_int;

use awkward::Awkward;

/// The emulator of the AVR is a hundred times slower, and a guarded product nearly so.
const ROUNDS: u16 = if cfg!(any(target_arch = "avr", guard)) { 300 } else { 30_000 };

/// One round, which gives the name of a kernel that differs.
type Comparison = fn(&mut Awkward) -> Outcome;
type Outcome = Result<(), &'static str>;

const COMPARISONS: &[Comparison] = &[
    fields::gf255,
    fields::gf127,
    #[cfg(assembly = "gf254")]
    fields::gf254,
    #[cfg(multiplier = "umaal")]
    formulas::all,
    #[cfg(guard)]
    integers::products,
    integers::digits,
    integers::scans,
];

unsafe extern "C" {
    fn board_write(bytes: *const u8, len: usize);
    safe fn board_exit(status: c_int) -> !;
}

fn print(text: &str) {
    // SAFETY: those are the bytes of the text.
    unsafe { board_write(text.as_ptr(), text.len()) }
}

fn same<T: PartialEq>(kernel: &'static str, found: T, expected: T) -> Outcome {
    if found == expected { Ok(()) } else { Err(kernel) }
}

fn run(comparison: Comparison) -> Outcome {
    let mut awkward = Awkward::START;
    (0..ROUNDS).try_for_each(|_| comparison(&mut awkward))
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    if run(fields::planted_fault).is_ok() {
        print("a planted fault has passed");
        return 1;
    }
    if let Err(kernel) = COMPARISONS.iter().try_for_each(|&comparison| run(comparison)) {
        print(kernel);
        print(" differs from plain Rust");
        return 1;
    }
    print("each kernel agrees with plain Rust");
    0
}

#[panic_handler]
fn fail(_: &core::panic::PanicInfo<'_>) -> ! {
    print("a kernel has panicked");
    board_exit(1)
}
