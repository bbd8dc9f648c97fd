//! Hash functions, for one message at a time and for many.

mod blake2s;
mod keccak;
mod shake;

pub(crate) use blake2s::{Blake2s, Prefix};
pub(crate) use shake::{Shake128, Shake256};

use crate::arch::Token;

/// A hash function that takes its input in pieces.
pub(crate) trait Hasher {
    fn start() -> Self;
    fn take(&mut self, token: Token, piece: &[u8]);
    fn finish_into(&mut self, token: Token, digest: &mut [u8]);
}
