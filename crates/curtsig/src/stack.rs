//! How much stack each operation on a secret key wipes when it ends.
//!
//! The figures are what x86-64 uses at opt-level 3, and a margin. If one becomes too small,
//! `cargo xtask timing --check stack` fails and names the depth that is needed.

use crate::arch::{Backend, wiping};

/// Hundreds of bytes: with AVX-512, with AVX2, and in portable code.
#[derive(Clone, Copy)]
pub struct Depth(u16, u16, u16);

impl Depth {
    /// Calls `work`, and wipes the stack that it used.
    #[inline(always)]
    pub(crate) fn wipe_after<R>(self, work: impl FnOnce() -> R) -> R {
        let hundreds = match Backend::active() {
            Backend::Avx512 => self.0,
            Backend::Avx2Vpclmul | Backend::Avx2 => self.1,
            _ => self.2,
        };
        // Code that is built for size has more frames, and larger ones.
        let hundreds = if cfg!(built_for_speed) { hundreds } else { hundreds * 3 / 2 + 30 };
        wiping(usize::from(hundreds).saturating_mul(100), work)
    }

    /// No less than `other` and a frame above it.
    const fn at_least(self, other: Self) -> Self {
        const fn deeper(own: u16, other: u16) -> u16 {
            if own > other + 10 { own } else { other + 10 }
        }
        Self(deeper(self.0, other.0), deeper(self.1, other.1), deeper(self.2, other.2))
    }
}

/// Wipes as a lone signature does, so that the benchmark can show what that costs.
#[cfg(feature = "force-backend")]
#[doc(hidden)]
pub fn wipe_as_after_signing<S: crate::generic::AnyScheme>() {
    S::INTERNAL_STACK.sign.wipe_after(|| ());
}

/// The depths of one scheme.
pub struct Stack {
    /// Making or loading a key.
    pub(crate) keys: Depth,
    pub(crate) sign: Depth,
    pub(crate) agree: Depth,
    pub(crate) sign_batch: Depth,
    pub(crate) agree_batch: Depth,
}

impl Stack {
    /// Without tables, the base point is multiplied as a peer is, below the frames of signing.
    const fn for_this_build(self) -> Self {
        if cfg!(feature = "tables") {
            return self;
        }
        Self {
            keys: self.keys.at_least(self.agree),
            sign: self.sign.at_least(self.agree),
            sign_batch: self.sign_batch.at_least(self.agree_batch),
            ..self
        }
    }
}

pub(crate) const GLS254: Stack = Stack {
    keys: Depth(70, 66, 52),
    sign: Depth(48, 66, 52),
    agree: Depth(110, 110, 76),
    sign_batch: Depth(310, 230, 180),
    agree_batch: Depth(330, 245, 205),
}
.for_this_build();

pub(crate) const JQ255: Stack = Stack {
    keys: Depth(170, 56, 56),
    sign: Depth(118, 54, 54),
    agree: Depth(104, 96, 96),
    sign_batch: Depth(380, 210, 170),
    agree_batch: Depth(590, 225, 225),
}
.for_this_build();

pub(crate) const DO255: Stack = Stack {
    keys: Depth(170, 58, 58),
    sign: Depth(122, 58, 58),
    agree: Depth(104, 96, 96),
    sign_batch: Depth(380, 210, 170),
    agree_batch: Depth(600, 230, 230),
}
.for_this_build();

#[cfg(feature = "qdsa25519")]
pub(crate) const CURVE25519: Stack = Stack {
    keys: Depth(145, 48, 58),
    sign: Depth(102, 46, 56),
    agree: Depth(24, 24, 24),
    sign_batch: Depth(210, 130, 130),
    agree_batch: Depth(110, 86, 86),
}
.for_this_build();

#[cfg(feature = "qdsa-kummer")]
pub(crate) const KUMMER: Stack = Stack {
    keys: Depth(170, 24, 24),
    sign: Depth(160, 24, 24),
    agree: Depth(114, 24, 24),
    sign_batch: Depth(180, 130, 90),
    agree_batch: Depth(430, 46, 46),
}
.for_this_build();
