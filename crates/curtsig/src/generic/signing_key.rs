//! The signer's side.

use core::fmt;

use zeroize::Zeroizing;

use super::GroupOf;
use super::{ByteArray, Scheme, Signature, VerifyingKey, debug_redacted};
use crate::curve::BATCH;
use crate::curve::Group;
use crate::error::exact;
use crate::protocol::KeyPair;
use crate::protocol::batch::{column, in_batches};
use crate::protocol::message::Message;
use crate::protocol::schnorr::Verifier;
use crate::protocol::source::Source;
use crate::protocol::suite::Suite;
use crate::{Error, Prehash};

/// A secret key for signing. It is wiped on drop, and `Debug` does not show it.
///
/// Signing reads the message twice, and relies on Rust's rule that a slice does not change. For a
/// mapped file, or memory that other code can write, call [`sign_from`](Self::sign_from).
///
/// ```
/// use curtsig::gls254::SigningKey;
///
/// let key = SigningKey::generate()?;
/// let signature = key.sign(b"hello");
/// key.verifying_key().verify(b"hello", &signature)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct SigningKey<S: Scheme> {
    pair: KeyPair<GroupOf<S>>,
    signer: Zeroizing<<S::InternalSuite as Suite<GroupOf<S>>>::Signer>,
}

impl<S: Scheme> SigningKey<S> {
    pub(crate) fn new(pair: KeyPair<GroupOf<S>>) -> Self {
        Self { signer: Zeroizing::new(S::InternalSuite::signer(&pair)), pair }
    }

    /// A new key, from the system's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// use curtsig::gls254::SigningKey;
    ///
    /// assert_ne!(SigningKey::generate()?.verifying_key(), SigningKey::generate()?.verifying_key());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| KeyPair::generate(getrandom::fill).map(Self::new))
    }

    /// A new key, from the caller's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails, or keeps giving zero.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::gls254::SigningKey::generate_with(&mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn generate_with<R: rand_core::TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        S::INTERNAL_STACK
            .keys
            .wipe_after(|| KeyPair::generate(|bytes| rng.try_fill_bytes(bytes)).map(Self::new))
    }

    /// Loads a key that [`to_bytes`](Self::to_bytes) gave, and computes its public key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSecretKey`] unless the bytes, little-endian, are above zero and below the
    /// group's order. Most random strings are not: make keys with `generate`.
    ///
    /// ```
    /// use curtsig::{Error, gls254::SigningKey};
    ///
    /// assert!(SigningKey::from_bytes(&[7; 32]).is_ok());
    /// assert_eq!(SigningKey::from_bytes(&[0; 32]).err(), Some(Error::InvalidSecretKey));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| KeyPair::from_bytes(bytes).map(Self::new))
    }

    /// The secret, to be stored. Wiping this copy is up to the caller.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::from_bytes(&[7; 32])?;
    /// assert_eq!(key.to_bytes(), [7; 32]);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        self.pair.secret.encode()
    }

    /// [`to_bytes`](SigningKey::to_bytes), for code that also holds keys made from X25519 secrets.
    ///
    /// # Errors
    ///
    /// [`Error::KeyFromX25519`] for such a key, since its bytes would load as another.
    pub fn try_to_bytes(&self) -> Result<[u8; 32], Error> {
        Ok(self.to_bytes())
    }

    /// The public key that verifies this key's signatures. Each call decodes it.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let to_publish: [u8; 32] = key.verifying_key().to_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        // The coordinates that a multiplication leaves depend on the secret's digits, so the key
        // does not keep them.
        let encoding = self.pair.public;
        VerifyingKey::new(Verifier { point: GroupOf::<S>::decode(&encoding).0, encoding })
    }

    /// The bytes of [`Self::verifying_key`], which take no time to get.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// assert_eq!(key.verifying_key_bytes(), key.verifying_key().to_bytes());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key_bytes(&self) -> [u8; 32] {
        self.pair.public
    }

    /// Signs a raw message. The same key and message always give the same signature.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// assert_eq!(key.sign(b"hello"), key.sign(b"hello"));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn sign(&self, message: &[u8]) -> Signature<S> {
        self.sign_one(Message::raw(message), &[])
    }

    /// Signs a raw message with a `seed` mixed into the nonce, as a hedge against fault attacks.
    ///
    /// Random bytes or a counter will do. A seed that is weak, known or repeated leaves the
    /// signature as safe as one from [`sign`](Self::sign), which uses an empty seed.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let signature = key.sign_hedged(b"hello", b"fresh bytes");
    /// assert_ne!(signature, key.sign(b"hello"));
    /// key.verifying_key().verify(b"hello", &signature)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn sign_hedged(&self, message: &[u8], seed: &[u8]) -> Signature<S> {
        self.sign_one(Message::raw(message), seed)
    }

    /// What [`sign`](Self::sign) gives for a message that is too long to hold, or may change.
    ///
    /// `read` copies the bytes at an offset to a buffer, and gives their count: 0 at the end. The
    /// offsets run in order through the message, twice. It is hashed three times.
    ///
    /// # Errors
    ///
    /// That of `read`, or [`Error::MessageChanged`] if the two readings differ.
    ///
    /// ```
    /// use std::io::{Cursor, Read, Seek};
    ///
    /// let (key, mut file) = (curtsig::gls254::SigningKey::generate()?, Cursor::new([7; 5000]));
    /// let signature = key.sign_from(|offset, buffer| {
    ///     if offset == 0 {
    ///         file.rewind()?;
    ///     }
    ///     file.read(buffer)
    /// })?;
    /// assert_eq!(signature, key.sign(&[7; 5000]));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn sign_from<E: From<Error>>(
        &self,
        read: impl FnMut(u64, &mut [u8]) -> Result<usize, E>,
    ) -> Result<Signature<S>, E> {
        self.sign_hedged_from(read, &[])
    }

    /// [`sign_hedged`](Self::sign_hedged), for a message as in [`sign_from`](Self::sign_from).
    pub fn sign_hedged_from<E: From<Error>>(
        &self,
        read: impl FnMut(u64, &mut [u8]) -> Result<usize, E>,
        seed: &[u8],
    ) -> Result<Signature<S>, E> {
        Source::lend(read, |source| self.sign_source(source, seed))
    }

    fn sign_source(&self, source: Source<'_>, seed: &[u8]) -> Result<Signature<S>, Error> {
        S::INTERNAL_STACK.sign.wipe_after(|| {
            let mut bytes = S::SignatureBytes::ZEROS;
            S::InternalSuite::sign_from(&self.pair, &self.signer, seed, source, bytes.as_mut())?;
            Ok(Signature(bytes))
        })
    }

    /// Signs the digest of a message. The same key and digest always give the same signature.
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedHash`] for BLAKE3 in do255e and do255s.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash, gls254::SigningKey};
    ///
    /// # let digest = [7; 32];
    /// let key = SigningKey::generate()?;
    /// let prehash = Prehash::new(HashName::Sha256, &digest)?;
    /// key.verifying_key().verify_prehashed(&prehash, &key.sign_prehashed(&prehash)?)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn sign_prehashed(&self, prehash: &Prehash) -> Result<Signature<S>, Error> {
        Ok(self.sign_one(Message::prehashed::<GroupOf<S>, S::InternalSuite>(prehash)?, &[]))
    }

    /// Signs the digest of a message, with a `seed` as in [`sign_hedged`](Self::sign_hedged).
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedHash`] for BLAKE3 in do255e and do255s.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash, gls254::SigningKey};
    ///
    /// # let digest = [7; 32];
    /// let key = SigningKey::generate()?;
    /// let prehash = Prehash::new(HashName::Sha256, &digest)?;
    /// let signature = key.sign_prehashed_hedged(&prehash, b"fresh bytes")?;
    /// key.verifying_key().verify_prehashed(&prehash, &signature)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn sign_prehashed_hedged(
        &self,
        prehash: &Prehash,
        seed: &[u8],
    ) -> Result<Signature<S>, Error> {
        Ok(self.sign_one(Message::prehashed::<GroupOf<S>, S::InternalSuite>(prehash)?, seed))
    }

    /// What [`sign`](Self::sign) gives for each message, in order, but faster.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let lines = "first\nsecond\nthird".lines().map(str::as_bytes);
    /// let signatures: Vec<_> = key.sign_batch(lines).collect();
    /// assert_eq!(signatures[1], key.sign(b"second"));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use = "nothing is signed until the iterator is read"]
    pub fn sign_batch<'a>(
        &self,
        messages: impl IntoIterator<Item = &'a [u8]>,
    ) -> impl Iterator<Item = Signature<S>> {
        let signatures = in_batches(
            messages,
            || S::SignatureBytes::ZEROS,
            |run, signatures| {
                S::INTERNAL_STACK.sign_batch.wipe_after(|| {
                    let messages = column(run, |message| Message::raw(message));
                    S::InternalSuite::sign::<BATCH>(
                        &self.pair,
                        &self.signer,
                        &[],
                        &messages[..run.len()],
                        signatures,
                    );
                })
            },
        );
        signatures.map(Signature)
    }

    fn sign_one(&self, message: Message<'_>, seed: &[u8]) -> Signature<S> {
        S::INTERNAL_STACK.sign.wipe_after(|| {
            let mut signature = [S::SignatureBytes::ZEROS];
            S::InternalSuite::sign::<1>(&self.pair, &self.signer, seed, &[message], &mut signature);
            Signature(signature[0])
        })
    }
}

impl<S: Scheme> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> zeroize::ZeroizeOnDrop for SigningKey<S> {}

impl<S: Scheme> fmt::Debug for SigningKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "SigningKey")
    }
}
