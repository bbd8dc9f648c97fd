//! Hash functions, for one message at a time and for many.

mod blake2s;
#[allow(dead_code)]
mod keccak;
#[allow(dead_code)]
mod shake;

pub(crate) use blake2s::{Blake2s, Prefix};
#[allow(unused_imports)]
pub(crate) use shake::{Shake128, Shake256};
