//! Zeroing the dead stack and the scratch registers. These functions are naked, since a compiled
//! prologue might push a register that still holds a secret.

use core::arch::naked_asm;

use super::detect::register_bytes;

/// Zeroes at least `bytes` below the caller's frame, and the registers that a call may change.
#[inline(always)]
pub(in crate::arch) fn wipe(bytes: usize) {
    // SAFETY: the registers were detected. Each function writes only to stack that it has allocated,
    // from the top down, so it cannot step over a guard page.
    unsafe {
        match register_bytes() {
            64 => with_zmm(bytes),
            32 => with_ymm(bytes),
            _ => with_xmm(bytes),
        }
    }
}

/// `$clear` zeroes the vector registers, of which `$zero` has `$width` bytes.
macro_rules! wiper {
    ($name:ident, $store:literal, $zero:literal, $width:literal, $($clear:literal),+) => {
        #[unsafe(naked)]
        unsafe extern "sysv64" fn $name(bytes: usize) {
            naked_asm!(
                $($clear,)+
                "mov rax, rsp",
                "mov rcx, rsp",
                "sub rcx, rdi",
                concat!($store, " [rsp - {width}], ", $zero),
                "and rsp, -{width}",
                "2:",
                "sub rsp, 4 * {width}",
                ".irp i, 3, 2, 1, 0",
                concat!($store, " [rsp + \\i * {width}], ", $zero),
                ".endr",
                "cmp rsp, rcx",
                "ja 2b",
                "mov rsp, rax",
                ".irp r, edx, esi, r8d, r9d, r10d, r11d",
                "xor \\r, \\r",
                ".endr",
                "ret",
                width = const $width,
            )
        }
    };
}

#[rustfmt::skip]
wiper!(
    with_xmm, "movups", "xmm0", 16,
    ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
    "xorps xmm\\i, xmm\\i",
    ".endr"
);

wiper!(with_ymm, "vmovups", "ymm0", 32, "vzeroall");

// With no more than AVX-512 F.
#[rustfmt::skip]
wiper!(
    with_zmm, "vmovups", "zmm16", 64,
    "vzeroupper",
    ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
    "vxorps xmm\\i, xmm\\i, xmm\\i",
    ".endr",
    ".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
    "vpxord zmm\\i, zmm\\i, zmm\\i",
    ".endr",
    ".irp i, 0, 1, 2, 3, 4, 5, 6, 7",
    "kxorw k\\i, k\\i, k\\i",
    ".endr"
);
