//! The AArch64 backend and its token.

pub(super) mod timing;
mod vector;
pub(super) mod wipe;
pub(super) mod words;

use super::{Backend, BinaryCpu, BitwiseCpu, Cpu, Token};
use vector::Quad;

// Rust's feature `aes` includes PMULL.
cpufeatures::new!(pmull, "aes");

#[derive(Clone, Copy)]
pub struct Neon(());

/// The most lanes of any vector.
pub(super) const MAX_LANES: usize = 1;

/// `None` unless the CPU runs `backend`.
pub(super) fn token(backend: Backend) -> Option<Token> {
    (backend == Backend::Neon && pmull::get()).then_some(Token::Neon(Neon(())))
}

impl Cpu for Neon {
    // The target has NEON, and PMULL is in assembly, so no feature needs enabling.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl BinaryCpu for Neon {
    type One = Quad;
    type Chain = Quad;
    type Many = Quad;
}

impl BitwiseCpu for Neon {
    type One = u64;
    type Many = u64;
}
