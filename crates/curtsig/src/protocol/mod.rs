//! Signatures, key agreement and hashing to the group, once for all groups: appendix A of
//! "Double-Odd Jacobi Quartic".
//!
//! A function with a parameter `N` takes 1 to `N` items, and its results beyond them mean nothing.
//! One item at a time is the same code with `N` = 1.

pub(crate) mod agreement;
pub(crate) mod batch;
pub(crate) mod message;
#[cfg(feature = "qdsa-kummer")]
pub(crate) mod qdsa;
pub(crate) mod schnorr;

use zeroize::Zeroize;

use crate::Error;
use crate::curve::{Encoding, Group};
use crate::hash::Prefix;
use crate::scalar::Residue;
use message::Message;

/// A secret d, which is not zero, and the encoding of d·G. Wiped on drop.
#[derive(Clone)]
pub(crate) struct KeyPair<G> {
    pub(crate) secret: Residue<G>,
    pub(crate) public: Encoding,
}

impl<G: Group> KeyPair<G> {
    pub(crate) fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        // What is not canonical decodes to zero.
        Self::new(Residue::decode(bytes).0).ok_or(Error::InvalidSecretKey)
    }

    /// The order is so near a power of two that the bias of reducing 256 bits is below 2^−127.
    #[cfg(any(feature = "getrandom", feature = "rand_core"))]
    pub(crate) fn generate<E>(
        mut fill: impl FnMut(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, Error> {
        let mut bytes = zeroize::Zeroizing::new([0; 32]);
        // A sound source gives zero once in 2^253 draws; a broken one must not hang the caller.
        for _ in 0..4 {
            fill(&mut *bytes).map_err(|_| Error::Randomness)?;
            if let Some(pair) = Self::new(Residue::reduce_256(&bytes)) {
                return Ok(pair);
            }
        }
        Err(Error::Randomness)
    }

    fn new(secret: Residue<G>) -> Option<Self> {
        if secret.is_zero().declassify() {
            return None;
        }
        let mut public = [[0; 32]];
        G::commit(&[secret], &mut public);
        Some(Self { secret, public: public[0] })
    }
}

impl<G> Drop for KeyPair<G> {
    fn drop(&mut self) {
        self.secret.zeroize();
    }
}

/// A.4.
pub(crate) fn hash_to_group<G: Group>(message: Message<'_>) -> G::Point {
    G::map_and_add(&[[1], [2]].map(|tag| Prefix::EMPTY.hash(message.after(&tag, &[]))))
}
