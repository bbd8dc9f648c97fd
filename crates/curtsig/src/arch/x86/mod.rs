//! The x86-64 backends and their tokens.

pub(super) mod adx;
mod bitwise;
mod detect;
pub(super) mod ifma;
mod vectors;
pub(super) mod wipe;

use core::arch::{asm, x86_64::__m512i};
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{Backend, BinaryCpu, Cpu, Token};
use detect::Level;
use vectors::{Xmm, Ymm, Zmm};

/// The token of an x86 backend.
///
/// # Safety
///
/// A value of the type may exist only if the CPU and the system allow `LEVEL`.
pub(crate) unsafe trait X86: BinaryCpu {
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
        pub(crate) struct $name(());

        // SAFETY: only `token_at` makes one, from a level that was detected.
        unsafe impl X86 for $name {
            const LEVEL: Level = Level::$name;
        }

        impl BinaryCpu for $name {
            type Narrow = Xmm<Self>;
            type Chain = $chain<Self>;
            type Wide = $wide<Self>;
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
            #[inline(never)]
            fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
                self.run(work)
            }
        }
    };
}

token!(Avx2, Xmm, Ymm, "avx2,bmi1,bmi2,pclmulqdq");
token!(Avx2Vpclmul, Ymm, Ymm, "avx2,bmi1,bmi2,vpclmulqdq");
token!(Avx512, Ymm, Zmm, "avx512f,avx512bw,avx512dq,avx512vl,avx512ifma,bmi1,bmi2,vpclmulqdq,gfni");

/// A [`Level`] that is found on first use. It is never above what the CPU allows.
struct CachedLevel(AtomicU8);

static DETECTED: CachedLevel = CachedLevel(AtomicU8::new(0));
static ACTIVE: CachedLevel = CachedLevel(AtomicU8::new(0));

impl CachedLevel {
    #[inline]
    fn get_or(&self, find: fn() -> Level) -> Level {
        match self.0.load(Relaxed) {
            1 => Level::Baseline,
            2 => Level::Avx2,
            3 => Level::Avx2Vpclmul,
            4 => Level::Avx512,
            _ => self.fill(find),
        }
    }

    #[cold]
    fn fill(&self, find: fn() -> Level) -> Level {
        // A level that was forced in the meantime stays.
        let _ = self.0.compare_exchange(0, find() as u8, Relaxed, Relaxed);
        self.get_or(find)
    }
}

#[inline]
fn detected() -> Level {
    DETECTED.get_or(detect::this_cpu)
}

/// The level of `backend`, if the CPU allows it.
fn level_of(backend: Backend) -> Option<Level> {
    let level = match backend {
        Backend::Avx512 => Level::Avx512,
        Backend::Avx2Vpclmul => Level::Avx2Vpclmul,
        Backend::Avx2 => Level::Avx2,
        Backend::Portable => Level::Baseline,
        Backend::Neon => return None,
    };
    (level <= detected()).then_some(level)
}

/// `allowed` must not be above the detected level.
#[inline]
fn token_at(allowed: Level) -> Option<Token> {
    match allowed {
        Level::Avx512 => Some(Token::Avx512(Avx512(()))),
        Level::Avx2Vpclmul => Some(Token::Avx2Vpclmul(Avx2Vpclmul(()))),
        Level::Avx2 => Some(Token::Avx2(Avx2(()))),
        Level::Baseline => None,
    }
}

pub(super) fn token(backend: Backend) -> Option<Token> {
    token_at(level_of(backend)?)
}

#[inline]
pub(super) fn active_token() -> Option<Token> {
    token_at(ACTIVE.get_or(detected))
}

#[cfg(feature = "force-backend")]
pub(super) fn limit_to(backend: Backend) {
    if let Some(level) = level_of(backend) {
        ACTIVE.0.store(level as u8, Relaxed);
    }
}
