//! Hash functions, for one message at a time and for many.

mod blake2s;

pub(crate) use blake2s::{Blake2s, Prefix};
