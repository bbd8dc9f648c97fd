//! Hash functions, for one message at a time and for many.

mod blake2s;
mod keccak;
mod shake;

pub(crate) use blake2s::{Blake2s, Prefix};
pub(crate) use shake::{Shake128, Shake256};
