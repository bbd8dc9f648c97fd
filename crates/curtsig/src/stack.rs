//! Which operations on a secret key wipe the stack when they end, and how much of it.

use crate::arch::{Token, wiping_call};

/// A place in a backend's table of depths.
#[derive(Clone, Copy)]
pub struct Depth {
    row: usize,
    column: usize,
    /// The agreement that multiplies a point as this operation does the base point without tables.
    like: Option<usize>,
}

impl Depth {
    /// Calls `work` with the active token, and wipes the stack that it used.
    #[inline(always)]
    pub(crate) fn wipe_after<R>(self, work: impl FnOnce(Token) -> R) -> R {
        self.wipe_after_call(
            ((), (), (), ()),
            #[inline(always)]
            |token, (), (), (), ()| work(token),
        )
    }

    /// The same, for a function of four arguments. That spares a small device a closure on its stack.
    #[inline(always)]
    pub(crate) fn wipe_after_call<A, B, C, D, R>(
        self,
        arguments: (A, B, C, D),
        work: impl FnOnce(Token, A, B, C, D) -> R,
    ) -> R {
        crate::arch::require_constant_time();
        wiping_call(
            #[inline(always)]
            |token| self.bytes(token),
            arguments,
            work,
        )
    }

    #[inline(always)]
    fn bytes(self, token: Token) -> usize {
        let row = &token.depths()[self.row];
        let hundreds = match self.like {
            // That runs below the frames of signing.
            Some(agreement) if !cfg!(feature = "tables") => {
                row[self.column].max(row[agreement] + 10)
            }
            _ => row[self.column],
        };
        // Code that is built for size has more frames, and larger ones. With AVX-512 they add 10 KB
        // even to an operation that is otherwise shallow.
        let hundreds =
            hundreds + if cfg!(built_for_speed) { 0 } else { (hundreds / 2 + 30).max(120) };
        usize::from(hundreds).saturating_mul(100)
    }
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

#[cfg(schemes)]
impl Stack {
    const fn row(row: usize) -> Self {
        let (agree, agree_batch) = (2, 4);
        Self {
            keys: Depth { row, column: 0, like: Some(agree) },
            sign: Depth { row, column: 1, like: Some(agree) },
            agree: Depth { row, column: agree, like: None },
            sign_batch: Depth { row, column: 3, like: Some(agree_batch) },
            agree_batch: Depth { row, column: agree_batch, like: None },
        }
    }
}

#[cfg(feature = "gls254")]
pub(crate) const GLS254: Stack = Stack::row(0);
#[cfg(any(feature = "jq255e", feature = "jq255s"))]
pub(crate) const JQ255: Stack = Stack::row(1);
#[cfg(any(feature = "do255e", feature = "do255s"))]
pub(crate) const DO255: Stack = Stack::row(2);
#[cfg(feature = "qdsa25519")]
pub(crate) const CURVE25519: Stack = Stack::row(3);
#[cfg(feature = "qdsa-kummer")]
pub(crate) const KUMMER: Stack = Stack::row(4);
