//! Signing a message that is read twice, and may change in between.
//!
//! One nonce under two challenges gives away the key. So the second reading goes into the nonce's
//! hash again, beside the challenge's, and nothing is signed unless the nonce comes out the same.

#[cfg(schemes)]
use zeroize::Zeroizing;

use crate::Error;
#[cfg(schemes)]
use crate::arch::Token;
#[cfg(schemes)]
use crate::ct::Mask;
#[cfg(schemes)]
use crate::curve::BATCH;
#[cfg(schemes)]
use crate::hash::Hasher;

/// The bytes that are read at a time: few where there is no stack for batches either.
#[cfg(schemes)]
const PIECE: usize = 16 * BATCH;

/// Fills a buffer from an offset, and gives the count: 0 at the end, and `None` for a failure.
///
/// The buffer is ours, so that both hashes see the same bytes, and so that no frame of the caller's
/// lies between those that hold secrets and puts them beyond the wipe.
pub struct Source<'a>(pub &'a mut dyn FnMut(u64, &mut [u8]) -> Option<usize>);

impl Source<'_> {
    /// Lends `read` to `work`. An error of `read` takes the place of that of `work`.
    pub(crate) fn lend<T, E: From<Error>>(
        mut read: impl FnMut(u64, &mut [u8]) -> Result<usize, E>,
        work: impl FnOnce(Source<'_>) -> Result<T, Error>,
    ) -> Result<T, E> {
        let mut failure = None;
        let result = work(Source(&mut |offset, buffer| {
            read(offset, buffer).map_err(|error| failure = Some(error)).ok()
        }));
        result.map_err(|error| failure.unwrap_or_else(|| error.into()))
    }

    /// Sets each digest to the hash of its prefix and the message, in one reading. It is a function
    /// of its own so that the hashes have left the stack when a multiplication starts.
    #[cfg(schemes)]
    #[inline(never)]
    fn hash<H: Hasher, const N: usize>(
        &mut self,
        token: Token,
        jobs: [(&[&[u8]], &mut [u8]); N],
    ) -> Result<(), Error> {
        let mut hashers: [H; N] = core::array::from_fn(|_| H::start());
        for (hasher, (prefix, _)) in hashers.iter_mut().zip(&jobs) {
            prefix.iter().for_each(|part| hasher.take(token, part));
        }
        let (mut buffer, mut offset) = ([0; PIECE], 0);
        loop {
            let count = self.0(offset, &mut buffer).ok_or(Error::MessageChanged)?.min(PIECE);
            if count == 0 {
                break;
            }
            hashers.iter_mut().for_each(|hasher| hasher.take(token, &buffer[..count]));
            offset += count as u64;
        }
        for (hasher, (_, digest)) in hashers.iter_mut().zip(jobs) {
            hasher.finish_into(token, digest);
        }
        Ok(())
    }

    /// The first reading: sets `nonce` to H(`prefix` ‖ M).
    #[cfg(schemes)]
    pub(super) fn hash_nonce<H: Hasher>(
        &mut self,
        token: Token,
        prefix: &[&[u8]],
        nonce: &mut [u8],
    ) -> Result<(), Error> {
        self.hash::<H, 1>(token, [(prefix, nonce)])
    }

    /// The second reading: H(`prefix` ‖ M), if M is what gave `nonce` under `nonce_prefix`.
    #[cfg(schemes)]
    pub(super) fn hash_challenge<H: Hasher, const LENGTH: usize>(
        &mut self,
        token: Token,
        prefix: &[&[u8]],
        (nonce_prefix, nonce): (&[&[u8]], &[u8; LENGTH]),
    ) -> Result<[u8; LENGTH], Error> {
        let (mut challenge, mut again) = ([0; LENGTH], Zeroizing::new([0; LENGTH]));
        self.hash::<H, 2>(token, [(prefix, &mut challenge), (nonce_prefix, &mut *again)])?;
        Mask::equal(nonce, &again).declassify().then_some(challenge).ok_or(Error::MessageChanged)
    }
}
