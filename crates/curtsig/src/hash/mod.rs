//! Hash functions, for one message at a time and for many.

#[cfg(blake2s)]
mod blake2s;
#[cfg(shake)]
mod keccak;
#[cfg(shake)]
mod shake;

#[cfg(blake2s)]
pub(crate) use blake2s::{Blake2s, Prefix};
#[cfg(all(shake, qdsa))]
pub(crate) use shake::Shake128;
#[cfg(shake)]
pub(crate) use shake::Shake256;

#[cfg(schemes)]
use crate::arch::Token;

/// A hash function that takes its input in pieces.
#[cfg(schemes)]
pub(crate) trait Hasher {
    fn start() -> Self;
    fn take(&mut self, token: Token, piece: &[u8]);
    fn finish_into(&mut self, token: Token, digest: &mut [u8]);
}
