//! Asking the CPU for times that do not depend on values. Only AArch64 lets a program do so, and
//! on a few CPUs there is no hope of them.

#[cfg(aarch64_simd)]
pub(crate) use super::aarch64::timing::FixedTiming;

#[cfg(not(aarch64_simd))]
pub(crate) struct FixedTiming;

#[cfg(not(aarch64_simd))]
impl FixedTiming {
    #[inline(always)]
    pub(crate) fn begin() -> Self {
        Self
    }
}

/// For work on secrets that is not under `dispatch!`, `dispatch_prime!` or `wiping`, which all ask.
#[inline(always)]
pub(crate) fn with_fixed_timing<R>(work: impl FnOnce() -> R) -> R {
    let _timing = FixedTiming::begin();
    // In a function of its own, no part of the work can move past the switch.
    if cfg!(aarch64_simd) { super::Cpu::run(super::Portable, work) } else { work() }
}

/// The same, for arithmetic that is promised to take a constant time.
#[inline(always)]
pub(crate) fn in_constant_time<R>(work: impl FnOnce() -> R) -> R {
    require_constant_time();
    with_fixed_timing(work)
}

/// On a CPU where the built code would leak, a program that can reach this does not link. An error of
/// the compiler would also stop those that only verify, since the library has functions for both.
#[inline(always)]
pub(crate) fn require_constant_time() {
    #[cfg(only_verifies)]
    {
        // SAFETY: nothing defines it, so it is never called.
        unsafe extern "C" {
            safe fn curtsig_can_only_verify_on_this_cpu_since_its_timing_would_leak_secret_keys();
        }
        curtsig_can_only_verify_on_this_cpu_since_its_timing_would_leak_secret_keys();
    }
}
