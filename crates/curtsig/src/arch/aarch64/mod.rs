//! The AArch64 backend and its token.

pub(super) mod timing;
mod vector;
pub(super) mod wipe;
pub(super) mod words;

#[cfg(feature = "force-backend")]
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{BinaryCpu, BitwiseCpu, Cpu};
use vector::Quad;

// Rust's feature `aes` includes PMULL.
cpufeatures::new!(pmull, "aes");

#[cfg(feature = "force-backend")]
static IS_TURNED_OFF: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    /// `None` if the CPU lacks PMULL.
    #[inline]
    pub(super) fn detected() -> Option<Self> {
        pmull::get().then_some(Self(()))
    }

    #[inline]
    pub(super) fn active() -> Option<Self> {
        #[cfg(feature = "force-backend")]
        if IS_TURNED_OFF.load(Relaxed) {
            return None;
        }
        Self::detected()
    }

    #[cfg(feature = "force-backend")]
    pub(super) fn allow(allowed: bool) {
        IS_TURNED_OFF.store(!allowed, Relaxed);
    }
}

impl Cpu for Neon {
    // The target has NEON, and PMULL is in assembly, so no feature needs enabling.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl BinaryCpu for Neon {
    type Narrow = Quad;
    type Chain = Quad;
    type Wide = Quad;
}

impl BitwiseCpu for Neon {
    type One = u64;
    type Many = u64;
}
