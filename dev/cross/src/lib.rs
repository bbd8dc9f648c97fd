//! What the programs for emulators share. Their arguments come from `xtask/src/cross`.

use std::hint::black_box;

use curtsig::Backend;

/// Forces the backend that the first argument names, and gives the other arguments.
pub fn start() -> Vec<String> {
    let mut arguments = std::env::args().skip(1);
    let backend = arguments.next().expect("the first argument is a backend");
    backend.parse().and_then(Backend::force).expect("the emulated CPU has the backend");
    arguments.collect()
}

/// Runs `operation` as one region of the emulator's record.
#[inline(never)]
pub fn traced(operation: &mut dyn FnMut()) {
    trace_start();
    operation();
    trace_stop();
}

// The emulator finds these two by name. Equal bodies would be merged.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_start() {
    black_box(1);
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_stop() {
    black_box(2);
}

/// Stands in for the C library's function, and answers as a kernel would. QEMU 7 runs DIT but does
/// not announce it here. And all its CPUs have PMULL, which `HIDE_PMULL` takes away.
#[cfg(target_arch = "aarch64")]
#[unsafe(no_mangle)]
extern "C" fn getauxval(kind: u64) -> u64 {
    unsafe extern "C" {
        safe fn __getauxval(kind: u64) -> u64;
    }
    const CAPABILITIES: u64 = 16;
    const PMULL: u64 = 1 << 4;
    const DIT: u64 = 1 << 24;
    if kind != CAPABILITIES {
        return __getauxval(kind);
    }
    let features: u64;
    // SAFETY: Linux and QEMU let programs read this register.
    unsafe { std::arch::asm!("mrs {}, id_aa64pfr0_el1", out(reg) features) };
    let added = if features >> 48 & 15 != 0 { DIT } else { 0 };
    let hidden = if std::env::var_os("HIDE_PMULL").is_some() { PMULL } else { 0 };
    __getauxval(kind) & !hidden | added
}
