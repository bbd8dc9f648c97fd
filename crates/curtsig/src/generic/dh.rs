//! Key agreement. Its keys are types of their own, since a key should either sign or agree.
//!
//! ```
//! use curtsig::gls254::dh::SecretKey;
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! assert_eq!(alice.agree(&bob.public_key())?, bob.agree(&alice.public_key())?);
//! # Ok::<(), curtsig::Error>(())
//! ```

use core::{fmt, hash, marker::PhantomData};

use subtle::Choice;

use super::GroupOf;
use super::{AnyScheme, Scheme, debug_hex, debug_redacted};
use crate::ct::Mask;
use crate::curve::BATCH;
use crate::error::exact;
use crate::protocol::KeyPair;
use crate::protocol::batch::{column, in_batches};
use crate::{Error, SharedSecret};

/// A secret key for agreement. It is wiped on drop, and `Debug` does not show it.
///
/// ```
/// use curtsig::gls254::dh::SecretKey;
///
/// let (ours, theirs) = (SecretKey::generate()?, SecretKey::generate()?);
/// let shared = ours.agree(&theirs.public_key())?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct SecretKey<S: Scheme>(pub(crate) KeyPair<GroupOf<S>>);

impl<S: Scheme> SecretKey<S> {
    /// A new key, from the system's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// let key = curtsig::gls254::dh::SecretKey::generate()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| KeyPair::generate(getrandom::fill).map(Self))
    }

    /// A new key, from the caller's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails, or keeps giving zero.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::gls254::dh::SecretKey::generate_with(&mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn generate_with<R: rand_core::TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        S::INTERNAL_STACK
            .keys
            .wipe_after(|| KeyPair::generate(|bytes| rng.try_fill_bytes(bytes)).map(Self))
    }

    /// Loads a key that [`to_bytes`](Self::to_bytes) gave, and computes its public key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSecretKey`] unless the bytes, little-endian, are above zero and below the
    /// group's order.
    ///
    /// ```
    /// assert!(curtsig::gls254::dh::SecretKey::from_bytes(&[0xFF; 32]).is_err());
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| KeyPair::from_bytes(bytes).map(Self))
    }

    /// The secret, to be stored. Wiping this copy is up to the caller.
    ///
    /// ```
    /// let key = curtsig::gls254::dh::SecretKey::from_bytes(&[7; 32])?;
    /// assert_eq!(key.to_bytes(), [7; 32]);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.secret.encode()
    }

    /// The key to send to peers.
    ///
    /// ```
    /// let key = curtsig::gls254::dh::SecretKey::generate()?;
    /// let to_send: [u8; 32] = key.public_key().to_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn public_key(&self) -> PublicKey<S> {
        PublicKey::from_bytes(&self.0.public)
    }

    /// The key that we share with `peer`: a hash of the shared element and both public keys.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless `peer` encodes an element other than the neutral.
    ///
    /// ```
    /// use curtsig::{Error, gls254::dh::{PublicKey, SecretKey}};
    ///
    /// let neutral = PublicKey::from_bytes(&[0; 32]);
    /// assert_eq!(SecretKey::generate()?.agree(&neutral), Err(Error::InvalidPublicKey));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn agree(&self, peer: &PublicKey<S>) -> Result<SharedSecret, Error> {
        S::INTERNAL_STACK.agree.wipe_after(|| {
            let (keys, [valid]) = self.0.agree::<S::InternalSuite, 1>(&[peer.0]);
            reveal_failure(&keys[0], valid)
        })
    }

    /// Like [`agree`](Self::agree), but a bad peer gets a key too, one that nobody else can compute.
    ///
    /// The [`Choice`] is true if the peer was good. The time depends only on the peer's length, so
    /// this suits protocols in which a refusal would tell something, as about a password.
    ///
    /// ```
    /// let key = curtsig::gls254::dh::SecretKey::generate()?;
    /// let (shared, peer_was_good) = key.agree_hiding_failure(b"not a key");
    /// assert!(!bool::from(peer_was_good));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn agree_hiding_failure(&self, peer: &[u8]) -> (SharedSecret, Choice) {
        S::INTERNAL_STACK.agree.wipe_after(|| {
            let (key, valid) = self.0.agree_with_any::<S::InternalSuite>(peer);
            (SharedSecret::new(key), valid.to_choice())
        })
    }

    /// What [`agree`](Self::agree) gives for each peer, in order, but faster.
    ///
    /// ```
    /// use curtsig::gls254::dh::{PublicKey, SecretKey};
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
    ) -> impl Iterator<Item = Result<SharedSecret, Error>> {
        // A blank that holds a key overwrites the one that was there.
        in_batches(
            peers,
            || Ok(SharedSecret::new([0; 32])),
            |run, results| {
                S::INTERNAL_STACK.agree_batch.wipe_after(|| {
                    let (keys, valid) = self
                        .0
                        .agree::<S::InternalSuite, BATCH>(&column(run, |peer| peer.0)[..run.len()]);
                    for (i, result) in results.iter_mut().enumerate() {
                        *result = reveal_failure(&keys[i], valid[i]);
                    }
                })
            },
        )
    }
}

pub(crate) fn reveal_failure(key: &[u8; 32], valid: Mask) -> Result<SharedSecret, Error> {
    if valid.declassify() { Ok(SharedSecret::new(*key)) } else { Err(Error::InvalidPublicKey) }
}

impl<S: Scheme> TryFrom<&[u8]> for SecretKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> zeroize::ZeroizeOnDrop for SecretKey<S> {}

impl<S: Scheme> fmt::Debug for SecretKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "dh::SecretKey")
    }
}

/// A peer's 32 bytes. They are decoded and checked by `agree`.
///
/// ```
/// use curtsig::gls254::dh::{PublicKey, SecretKey};
///
/// # let received = SecretKey::generate()?.public_key().to_bytes().to_vec();
/// let shared = SecretKey::generate()?.agree(&PublicKey::try_from(&received[..])?)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct PublicKey<S: AnyScheme>([u8; 32], PhantomData<S>);

impl<S: AnyScheme> PublicKey<S> {
    /// Takes the bytes as they are.
    ///
    /// ```
    /// let peer = curtsig::gls254::dh::PublicKey::from_bytes(&[7; 32]);
    /// ```
    pub const fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes, PhantomData)
    }

    /// The bytes to send or store.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::dh::PublicKey::from_bytes(&[7; 32]).to_bytes(), [7; 32]);
    /// ```
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0
    }
}

impl<S: AnyScheme> TryFrom<&[u8]> for PublicKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        exact(bytes).map(Self::from_bytes)
    }
}

impl<S: AnyScheme> PartialEq for PublicKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<S: AnyScheme> Eq for PublicKey<S> {}

impl<S: AnyScheme> hash::Hash for PublicKey<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<S: AnyScheme> fmt::Debug for PublicKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "dh::PublicKey", &self.0)
    }
}
