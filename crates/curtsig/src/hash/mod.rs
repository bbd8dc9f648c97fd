//! Hash functions, for one message at a time and for many.

mod blake2s;
#[allow(dead_code)]
mod keccak;
#[allow(dead_code)]
mod shake;

pub(crate) use blake2s::{Blake2s, Prefix};
#[allow(unused_imports)]
pub(crate) use shake::{Shake128, Shake256};

/// Moves the next bytes of `parts` to `room`, and tells how many there were.
#[inline]
fn take(parts: &mut [&[u8]], room: &mut [u8]) -> usize {
    let mut filled = 0;
    for part in parts.iter_mut().filter(|part| !part.is_empty()) {
        let (taken, rest) = part.split_at(part.len().min(room.len() - filled));
        room[filled..][..taken.len()].copy_from_slice(taken);
        (filled, *part) = (filled + taken.len(), rest);
    }
    filled
}
