//! A second set of registers and a second stack, on which this program runs its own code so that it
//! can look at both.

core::cfg_select! {
    target_arch = "x86_64" => {
        mod x86;
        pub use x86::*;
    }
    _ => {
        mod others;
        pub use others::Machine;
    }
}

const STACK_BYTES: usize = 512 << 10;

/// What the unused stack holds.
const PAINT: u8 = 0xA5;
