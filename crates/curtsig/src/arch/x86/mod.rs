//! The x86-64 backends and their tokens.

#[cfg(prime_fields)]
pub(super) mod adx;
#[cfg(shake)]
mod bitwise;
mod detect;
#[cfg(gf255_combs)]
pub(super) mod fma;
#[cfg(prime_fields)]
pub(super) mod limbs256;
#[cfg(prime_fields)]
pub(super) mod limbs512;
#[cfg(combs)]
mod lookup;
#[cfg(feature = "gls254")]
mod vectors;
pub(super) mod wipe;

use core::arch::{asm, x86_64::__m512i};
use core::mem::MaybeUninit;

#[cfg(feature = "gls254")]
use super::BinaryCpu;
use super::{Backend, Cpu, Token};
use detect::Level;
#[cfg(feature = "gls254")]
use vectors::{Xmm, Ymm, Zmm};

/// The token of an x86 backend.
///
/// # Safety
///
/// A value of the type may exist only if the CPU and the system allow `LEVEL`.
pub(crate) unsafe trait X86: Cpu {
    const LEVEL: Level;
}

/// Aligns the caller's stack frame to a cache line. The compiler does not do so for spills alone,
/// and each spilled 512-bit register would then straddle two lines.
#[inline(always)]
fn align_frame() {
    let anchor = MaybeUninit::<__m512i>::uninit();
    // SAFETY: the assembly is a comment.
    unsafe {
        asm!("/* {} */", in(reg) anchor.as_ptr(), options(readonly, nostack, preserves_flags));
    }
}

macro_rules! token {
    ($name:ident, $chain:ident, $wide:ident, $features:literal) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        // SAFETY: only `token` makes one, from a level that was detected.
        unsafe impl X86 for $name {
            const LEVEL: Level = Level::$name;
        }

        #[cfg(feature = "gls254")]
        impl BinaryCpu for $name {
            type One = Xmm<Self>;
            type Chain = $chain<Self>;
            type Many = $wide<Self>;
        }

        impl Cpu for $name {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                #[inline(never)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    if $name::LEVEL == Level::Avx512 {
                        align_frame();
                    }
                    work()
                }
                // SAFETY: `self` proves the level, for which `detect` checks these features.
                unsafe { with_features(work) }
            }

            /// Code with features cannot be inlined into this, which has none.
            #[cfg(combs)]
            #[inline(never)]
            fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
                self.run(work)
            }

            // AVX-512 permutes whole words, which is faster still.
            #[cfg(combs)]
            lookup::lookups!(!matches!(Level::$name, Level::Avx512));
        }
    };
}

token!(Avx2, Xmm, Ymm, "avx2,bmi1,bmi2,pclmulqdq");
token!(Avx2Vpclmul, Ymm, Ymm, "avx2,bmi1,bmi2,vpclmulqdq");
token!(Avx512, Ymm, Zmm, "avx512f,avx512bw,avx512dq,avx512vl,avx512ifma,bmi1,bmi2,vpclmulqdq,gfni");

/// The most lanes of any vector.
#[cfg(schemes)]
pub(super) const MAX_LANES: usize = 8;

/// `None` unless the CPU runs `backend`.
pub(super) fn token(backend: Backend) -> Option<Token> {
    let (level, token) = match backend {
        Backend::Avx512 => (Level::Avx512, Token::Avx512(Avx512(()))),
        Backend::Avx2Vpclmul => (Level::Avx2Vpclmul, Token::Avx2Vpclmul(Avx2Vpclmul(()))),
        Backend::Avx2 => (Level::Avx2, Token::Avx2(Avx2(()))),
        _ => return None,
    };
    (level <= detect::level()).then_some(token)
}
