//! What 64-bit RISC-V adds to the portable backend. Its extensions are chosen at build time.

/// The carry-less product, by Zbc or its subset Zbkc.
#[cfg(all(riscv_clmul, feature = "gls254"))]
#[inline(always)]
pub(crate) fn clmul(a: u64, b: u64) -> super::Lane {
    macro_rules! half {
        ($instruction:literal) => {{
            let word;
            // SAFETY: the target has the instruction, which works on registers only.
            unsafe {
                core::arch::asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout(reg) word, in(reg) a, in(reg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            word
        }};
    }
    [half!("clmul"), half!("clmulh")]
}

/// Zeroes at least `bytes` below the caller's frame, and the integer registers that a call may
/// change. It is naked, since a compiled prologue might push a register that still holds a secret.
// SAFETY: it writes only to stack that it has allocated, from the top down, so it cannot step over
// a guard page.
#[unsafe(naked)]
pub(super) extern "C" fn wipe(bytes: usize) {
    core::arch::naked_asm!(
        "mv t0, sp",
        "sub t1, sp, a0",
        "2:",
        "addi sp, sp, -128",
        ".irp i, 120,112,104,96,88,80,72,64,56,48,40,32,24,16,8,0",
        "sd zero, \\i(sp)",
        ".endr",
        "bltu t1, sp, 2b",
        "mv sp, t0",
        ".irp r, a0,a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4,t5,t6",
        "li \\r, 0",
        ".endr",
        "ret",
    )
}
