//! Asking the CPU for times that do not depend on values. Only AArch64 lets a program do so.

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
