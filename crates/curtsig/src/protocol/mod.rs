//! Signatures and key agreement, once for all groups.

pub(crate) mod agreement;
pub(crate) mod batch;
pub(crate) mod long;
pub(crate) mod message;
#[cfg(qdsa)]
pub(crate) mod qdsa;
pub(crate) mod schnorr;
pub(crate) mod short;
pub(crate) mod source;
pub(crate) mod suite;

use zeroize::Zeroize;

use crate::Error;
use crate::curve::arithmetic::Arithmetic;
use crate::curve::group::Stored;
use crate::curve::{Encoding, Group};
use crate::scalar::Residue;

/// A secret d, which is not zero, and the encoding of d·G. Wiped on drop.
#[derive(Clone)]
pub struct KeyPair<G: Group> {
    pub(crate) secret: Residue<G::Curve>,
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

    fn new(secret: Residue<G::Curve>) -> Option<Self> {
        if secret.is_zero().declassify() {
            return None;
        }
        let mut point = [[[0; 4]; 4]];
        G::Curve::mul_base_each(&[secret], &mut point);
        let public = G::encode(&point[0]);
        wipe(&mut point);
        Some(Self { secret, public })
    }
}

impl<G: Group> Drop for KeyPair<G> {
    fn drop(&mut self) {
        self.secret.zeroize();
    }
}

/// The coordinates that a multiplication leaves depend on the secret's digits.
#[inline]
fn wipe(points: &mut [Stored]) {
    points.fill([[0; 4]; 4]);
    zeroize::optimization_barrier(points);
}
