//! [`Floats`] with AVX2 and FMA, under a token for public data.

use core::arch::{asm, x86_64::*};

use super::adx::{Adx, HasAdx};
use super::limbs256::Avx2Limbs;
use crate::arch::{Cpu, Floats, LimbVector};

/// The token of [`Adx`], and of the default MXCSR: rounding is to the nearest, and nothing traps.
/// It lasts only for a call of [`Fma::with`], and nothing that holds one may outlive that.
#[derive(Clone, Copy)]
pub(crate) struct Fma(Adx);

/// The sticky flags of exceptions, which change nothing.
const FLAGS: u32 = 0x3F;
const DEFAULT_MXCSR: u32 = 0x1F80;

/// Restores the caller's MXCSR, flags and all.
struct Restore(u32);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        if read_mxcsr() != self.0 {
            write_mxcsr(self.0);
        }
    }
}

#[inline(always)]
fn read_mxcsr() -> u32 {
    let mut value = 0;
    // SAFETY: it writes four bytes, to `value`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
    value
}

#[inline(always)]
fn write_mxcsr(value: u32) {
    // SAFETY: the value is the default, which Rust expects, or is given back to the caller who set it.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const value, options(nostack)) };
}

impl Fma {
    /// Calls `work` with the default MXCSR, which a caller in C may have changed.
    #[inline(always)]
    pub(crate) fn with<R>(cpu: Adx, work: impl FnOnce(Self) -> R) -> R {
        let callers = Restore(read_mxcsr());
        if callers.0 & !FLAGS != DEFAULT_MXCSR {
            write_mxcsr(DEFAULT_MXCSR);
        }
        // In a function of its own, no part of the work can move past the switch.
        Self(cpu).run_apart(
            #[inline(always)]
            || work(Self(cpu)),
        )
    }
}

impl Cpu for Fma {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,adx,fma")]
        #[inline(never)]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token of `Adx` proves them all.
        unsafe { with_features(work) }
    }

    #[cfg(combs)]
    #[inline(never)]
    fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }
}

// SAFETY: it holds that token.
unsafe impl HasAdx for Fma {}

/// Methods that are one intrinsic on doubles.
macro_rules! methods {
    ($($method:ident($($operand:ident),+) = $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, $($operand: Self),+) -> Self {
            // SAFETY: the token proves AVX2 and FMA, and the intrinsics touch no memory.
            let raw = unsafe {
                _mm256_castpd_si256($intrinsic(_mm256_castsi256_pd(self.0), $(_mm256_castsi256_pd($operand.0)),+))
            };
            Self(raw, self.1)
        }
    )*};
}

impl Floats for Avx2Limbs<Fma> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::splat(self.1, value.to_bits())
    }

    methods! {
        plus(other) = _mm256_add_pd, minus(other) = _mm256_sub_pd, times(other) = _mm256_mul_pd,
        mul_add(factor, addend) = _mm256_fmadd_pd
    }
}

/// Each rounding mode, with every exception masked or none, and with denormals flushed or not.
#[cfg(test)]
pub(crate) fn with_each_floating_point_mode(mut work: impl FnMut()) {
    for rounding in 0..4 {
        for others in [DEFAULT_MXCSR, 0, DEFAULT_MXCSR | 0x8040, DEFAULT_MXCSR | FLAGS] {
            let (callers, set) = (Restore(read_mxcsr()), rounding << 13 | others);
            write_mxcsr(set);
            work();
            let found = read_mxcsr();
            drop(callers);
            assert_eq!(found, set, "the caller's MXCSR is not restored");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arch::Token;

    #[test]
    fn the_token_rounds_to_the_nearest_whatever_the_caller_set() {
        let Some(cpu) = Adx::beside(Token::active()) else {
            return crate::testing::skipped("FMA", "MXCSR");
        };
        with_each_floating_point_mode(|| {
            let rounded = Fma::with(cpu, |cpu| {
                let quarters =
                    Avx2Limbs::from_fn(cpu, |i| [0.25, 0.75, -0.25, -0.75f64][i].to_bits());
                let rounder = quarters.constant(6_755_399_441_055_744.0);
                let rounded = quarters.opaque().plus(rounder).minus(rounder);
                [0, 1, 2, 3].map(|i| rounded.lane(i))
            });
            assert_eq!(rounded, [0.0, 1.0, 0.0, -1.0f64].map(f64::to_bits));
        });
    }
}
