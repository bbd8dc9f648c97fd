//! Zeroing the dead stack and the scratch registers. The function is naked, since a compiled
//! prologue might push a register that still holds a secret.

use core::arch::naked_asm;

/// Zeroes at least `bytes` below the caller's frame, and the registers that a call may change.
// SAFETY: it writes only to stack that it has allocated, from the top down, so it cannot step over
// a guard page. It keeps the low halves of v8 to v15, as a callee must, and x18 where the
// system reserves it.
#[unsafe(naked)]
pub(in crate::arch) extern "C" fn wipe(bytes: usize) {
    naked_asm!(
        ".irp i, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        "movi v\\i\\().16b, #0",
        ".endr",
        ".irp i, 8,9,10,11,12,13,14,15",
        "fmov d\\i, d\\i",
        ".endr",
        "mov x1, sp",
        "2:",
        "stp q0, q0, [sp, #-256]!",
        ".irp i, 32,64,96,128,160,192,224",
        "stp q0, q0, [sp, #\\i]",
        ".endr",
        "subs x0, x0, #256",
        "b.hi 2b",
        "mov sp, x1",
        ".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
        "mov x\\i, #0",
        ".endr",
        ".if {x18_is_scratch}",
        "mov x18, #0",
        ".endif",
        "ret",
        x18_is_scratch = const cfg!(all(target_os = "linux", not(target_env = "ohos"))) as u8,
    )
}
