//! Diffie-Hellman on a Kummer variety. The result is a point, to be hashed before use.
//!
//! ```
//! use curtsig::qdsa_kummer::dh::SecretKey;
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! assert_eq!(alice.agree(&bob.public_key())?, bob.agree(&alice.public_key())?);
//! # Ok::<(), curtsig::Error>(())
//! ```

use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::Scheme;
use super::VarietyOf;
use crate::curve::Variety;
use crate::curve::{BATCH, Encoding};
use crate::error::exact;
use crate::generic::debug_redacted;
pub use crate::generic::dh::PublicKey;
use crate::protocol::batch::{column, in_batches};
#[cfg(any(feature = "getrandom", feature = "rand_core"))]
use crate::protocol::qdsa::random_bytes;
use crate::{Error, RawSharedSecret};

/// A secret key for agreement. It is wiped on drop, and `Debug` does not show it.
///
/// ```
/// use curtsig::qdsa_kummer::dh::SecretKey;
///
/// let (ours, theirs) = (SecretKey::generate()?, SecretKey::generate()?);
/// let to_hash = ours.agree(&theirs.public_key())?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct SecretKey<S: Scheme> {
    secret: Zeroizing<[u8; 32]>,
    public: PublicKey<S>,
}

impl<S: Scheme> SecretKey<S> {
    /// A new key, from the system's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails, or gives bytes that are no key.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::dh::SecretKey::generate()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| {
            Self::from_bytes(&*random_bytes(getrandom::fill)?).map_err(|_| Error::Randomness)
        })
    }

    /// A new key, from the caller's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails, or gives bytes that are no key.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::qdsa_kummer::dh::SecretKey::generate_with(&mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn generate_with<R: rand_core::TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| {
            Self::from_bytes(&*random_bytes(|bytes| rng.try_fill_bytes(bytes))?)
                .map_err(|_| Error::Randomness)
        })
    }

    /// The key of 32 secret, random bytes. This computes its public key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSecretKey`] on the Kummer surface, if the bytes are a multiple of the
    /// group's order. X25519 takes all bytes.
    ///
    /// ```
    /// use curtsig::qdsa_kummer::dh::SecretKey;
    ///
    /// assert!(SecretKey::from_bytes(&[0xFF; 32]).is_ok());
    /// assert!(SecretKey::from_bytes(&[0; 32]).is_err());
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| {
            let scalar = Zeroizing::new(VarietyOf::<S>::secret_scalar(bytes));
            if scalar.is_zero().declassify() {
                return Err(Error::InvalidSecretKey);
            }
            let public = PublicKey::from_bytes(&VarietyOf::<S>::agreement_key(&scalar));
            Ok(Self { secret: Zeroizing::new(*bytes), public })
        })
    }

    /// The bytes that the key was made from, to be stored. Wiping this copy is up to the caller.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::dh::SecretKey::from_bytes(&[7; 32])?;
    /// assert_eq!(key.to_bytes(), [7; 32]);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.secret
    }

    /// The key to send to peers.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::dh::SecretKey::generate()?;
    /// let to_send: [u8; 32] = key.public_key().to_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn public_key(&self) -> PublicKey<S> {
        self.public
    }

    /// The point that we share with `peer`. Hash it, together with both public keys.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] if `peer` has small order, or, on the Kummer surface, is
    /// anything else that [`VerifyingKey`](super::VerifyingKey::from_bytes) refuses.
    ///
    /// ```
    /// use curtsig::{Error, qdsa_kummer::dh::{PublicKey, SecretKey}};
    ///
    /// let small = PublicKey::from_bytes(&[0; 32]);
    /// assert_eq!(SecretKey::generate()?.agree(&small), Err(Error::InvalidPublicKey));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn agree(&self, peer: &PublicKey<S>) -> Result<RawSharedSecret<32>, Error> {
        S::INTERNAL_STACK.agree.wipe_after(|| {
            let (mut shared, mut good) = (RawSharedSecret::new([0; 32]), [false]);
            let place = core::slice::from_mut(shared.as_mut_bytes());
            VarietyOf::<S>::agree(&self.secret, &[peer.to_bytes()], place, &mut good);
            if good[0] { Ok(shared) } else { Err(Error::InvalidPublicKey) }
        })
    }

    /// What [`agree`](Self::agree) gives for each peer, in order, but faster.
    ///
    /// ```
    /// use curtsig::qdsa_kummer::dh::{PublicKey, SecretKey};
    ///
    /// let server = SecretKey::generate()?;
    /// let peers = [SecretKey::generate()?.public_key(), PublicKey::from_bytes(&[0; 32])];
    /// assert!(server.agree_batch(&peers).map(|shared| shared.is_ok()).eq([true, false]));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use = "nothing is computed until the iterator is read"]
    pub fn agree_batch<'a>(
        &self,
        peers: impl IntoIterator<Item = &'a PublicKey<S>>,
    ) -> impl Iterator<Item = Result<RawSharedSecret<32>, Error>> {
        // A blank that holds a secret overwrites the one that was there.
        in_batches(
            peers,
            || Ok(RawSharedSecret::new([0; 32])),
            |run, results| {
                S::INTERNAL_STACK.agree_batch.wipe_after(|| {
                    self.agree_each(&column(run, |peer| peer.to_bytes())[..run.len()], results)
                })
            },
        )
    }

    #[inline]
    fn agree_each(&self, peers: &[Encoding], results: &mut [Result<RawSharedSecret<32>, Error>]) {
        let (mut shared, mut good) = (Zeroizing::new([[0; 32]; BATCH]), [false; BATCH]);
        VarietyOf::<S>::agree(
            &self.secret,
            peers,
            &mut shared[..peers.len()],
            &mut good[..peers.len()],
        );
        for (i, result) in results.iter_mut().enumerate() {
            *result =
                good[i].then(|| RawSharedSecret::new(shared[i])).ok_or(Error::InvalidPublicKey);
        }
    }
}

impl<S: Scheme> TryFrom<&[u8]> for SecretKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> ZeroizeOnDrop for SecretKey<S> {}

impl<S: Scheme> fmt::Debug for SecretKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "dh::SecretKey")
    }
}
