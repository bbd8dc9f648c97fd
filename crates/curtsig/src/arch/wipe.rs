//! Wiping what an operation left on the stack and in registers.

use super::Token;

/// A kernel has only a few kilobytes of stack. Zeroing more than an operation used would destroy other
/// data there, so nothing is wiped.
const HAS_STACK_TO_SPARE: bool = cfg!(any(
    all(unix, target_pointer_width = "64"),
    target_os = "linux",
    target_os = "android",
    target_family = "wasm",
    windows,
));

/// [`wiping`], with the active token and the depth that `bytes` gives for it.
#[inline(always)]
pub(crate) fn wiping_call<A, B, C, D, R>(
    bytes: impl FnOnce(Token) -> usize,
    (a, b, c, d): (A, B, C, D),
    work: impl FnOnce(Token, A, B, C, D) -> R,
) -> R {
    let token = Token::active();
    wiping(
        bytes(token),
        #[inline(always)]
        move || work(token, a, b, c, d),
    )
}

/// Calls `work`, and then zeroes `bytes` of the stack that it ran on. On x86-64, AArch64 and RISC-V 64
/// it also zeroes the registers that a call may change.
#[inline(always)]
pub fn wiping<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    /// Keeps all of `work` out of the caller's frame, which cannot be wiped.
    #[inline(never)]
    fn below<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// With a guard, the result goes straight to the caller, and leaves no copy here.
    struct Guard(usize);

    impl Drop for Guard {
        #[inline(always)]
        fn drop(&mut self) {
            core::cfg_select! {
                x86_simd => super::x86::wipe::wipe(self.0),
                aarch64_simd => super::aarch64::wipe::wipe(self.0),
                target_arch = "riscv64" => super::riscv::wipe(self.0),
                _ => wipe_with_array(self.0),
            }
        }
    }

    if !HAS_STACK_TO_SPARE {
        return super::timing::with_fixed_timing(work);
    }
    let _timing = super::FixedTiming::begin();
    let _guard = Guard(bytes);
    below(work)
}

/// Each call lays its array below that of the one before, so any depth is reached.
#[cfg(not(any(x86_simd, aarch64_simd, target_arch = "riscv64")))]
#[inline(always)]
fn wipe_with_array(bytes: usize) {
    #[inline(never)]
    fn zeros<const KIB: usize>(more: usize) {
        let mut array = [[0u64; 128]; KIB];
        #[allow(clippy::unnecessary_mut_passed, reason = "a shared array would be a static")]
        zeroize::optimization_barrier(&mut array);
        if more > 0 {
            zeros::<KIB>(more - 1);
            zeroize::optimization_barrier(&array);
        }
    }

    match bytes.div_ceil(1024) {
        ..=4 => zeros::<4>(0),
        5..=8 => zeros::<8>(0),
        9..=16 => zeros::<16>(0),
        17..=24 => zeros::<24>(0),
        kib => zeros::<40>((kib - 1) / 40),
    }
}
