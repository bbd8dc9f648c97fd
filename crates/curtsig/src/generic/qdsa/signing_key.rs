//! The signer's side.

use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::VarietyOf;
use super::{Scheme, Signature, VerifyingKey};
use crate::Error;
use crate::curve::BATCH;
use crate::error::exact;
use crate::generic::debug_redacted;
use crate::protocol::batch::in_batches;
#[cfg(any(feature = "getrandom", feature = "rand_core"))]
use crate::protocol::qdsa::random_bytes;
use crate::protocol::qdsa::{Form, Signer};

/// A secret key for signing. It is wiped on drop, and `Debug` does not show it.
///
/// Signing reads the message twice, and a message that changes in between gives away the key.
/// Never sign a mapped file, or memory that other code can write: sign a copy, or a digest.
///
/// ```
/// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
/// let signature = key.sign_strict(b"hello");
/// key.verifying_key().verify_strict(b"hello", &signature)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct SigningKey<S: Scheme> {
    /// The bytes that the key was made from.
    pub(crate) source: Zeroizing<[u8; 32]>,
    pub(crate) signer: Signer<VarietyOf<S>>,
}

impl<S: Scheme> SigningKey<S> {
    /// A new key, from the system's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        S::INTERNAL_STACK
            .keys
            .wipe_after(|| random_bytes(getrandom::fill).map(|seed| Self::from_seed(&seed)))
    }

    /// A new key, from the caller's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::qdsa_kummer::SigningKey::generate_with(&mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn generate_with<R: rand_core::TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|| {
            random_bytes(|bytes| rng.try_fill_bytes(bytes)).map(|seed| Self::from_seed(&seed))
        })
    }

    /// The key of any 32 secret, random bytes. This computes its public key.
    ///
    /// ```
    /// use curtsig::qdsa_kummer::SigningKey;
    ///
    /// let key = SigningKey::generate()?;
    /// assert_eq!(SigningKey::from_seed(&key.to_bytes()).verifying_key(), key.verifying_key());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        S::INTERNAL_STACK.keys.wipe_after(|| {
            let mut key = Self { signer: Signer::BLANK, source: Zeroizing::new(*seed) };
            key.signer.expand(&[seed]);
            key
        })
    }

    /// The secret that the key was made from, to be stored. Wiping this copy is up to the caller.
    ///
    /// Load it with the constructor that took it: a generated key with
    /// [`from_seed`](Self::from_seed). Any other constructor makes another key of it.
    ///
    /// ```
    /// assert_eq!(curtsig::qdsa_kummer::SigningKey::from_seed(&[7; 32]).to_bytes(), [7; 32]);
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.source
    }

    /// The public key that verifies this key's signatures. Each call decodes it.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let to_publish: [u8; 32] = key.verifying_key().to_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        VerifyingKey(self.signer.verifier())
    }

    /// The bytes of [`Self::verifying_key`], which take no time to get.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// assert_eq!(key.verifying_key_bytes(), key.verifying_key().to_bytes());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key_bytes(&self) -> [u8; 32] {
        self.signer.public
    }

    /// Signs a message as the paper's programs do. The same key and message always give the same
    /// signature.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// assert_eq!(key.sign(b"hello"), key.sign(b"hello"));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn sign(&self, message: &[u8]) -> Signature<S> {
        self.sign_one(Form::Plain, message)
    }

    /// Signs a message in the [strict](super#plain-and-strict) form, which both `verify` and
    /// `verify_strict` accept.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let signature = key.sign_strict(b"hello");
    /// key.verifying_key().verify_strict(b"hello", &signature)?;
    /// key.verifying_key().verify(b"hello", &signature)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn sign_strict(&self, message: &[u8]) -> Signature<S> {
        self.sign_one(Form::Strict, message)
    }

    /// [`Self::sign`] into the caller's buffer, which spares a small device 64 bytes of stack.
    ///
    /// ```
    /// let (key, mut signature) = (curtsig::qdsa_kummer::SigningKey::generate()?, [0; 64]);
    /// key.sign_into(b"hello", &mut signature);
    /// assert_eq!(signature, key.sign(b"hello").to_bytes());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn sign_into(&self, message: &[u8], signature: &mut [u8; 64]) {
        self.write_one(Form::Plain, message, signature);
    }

    /// [`Self::sign_strict`] into the caller's buffer.
    ///
    /// ```
    /// let (key, mut signature) = (curtsig::qdsa_kummer::SigningKey::generate()?, [0; 64]);
    /// key.sign_strict_into(b"hello", &mut signature);
    /// assert_eq!(signature, key.sign_strict(b"hello").to_bytes());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn sign_strict_into(&self, message: &[u8], signature: &mut [u8; 64]) {
        self.write_one(Form::Strict, message, signature);
    }

    /// What [`sign`](Self::sign) gives for each message, in order, but faster.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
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
        self.sign_each(Form::Plain, messages)
    }

    /// What [`sign_strict`](Self::sign_strict) gives for each message, in order, but faster.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let lines = "first\nsecond\nthird".lines().map(str::as_bytes);
    /// let signatures: Vec<_> = key.sign_batch_strict(lines).collect();
    /// assert_eq!(signatures[1], key.sign_strict(b"second"));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use = "nothing is signed until the iterator is read"]
    pub fn sign_batch_strict<'a>(
        &self,
        messages: impl IntoIterator<Item = &'a [u8]>,
    ) -> impl Iterator<Item = Signature<S>> {
        self.sign_each(Form::Strict, messages)
    }

    #[inline(always)]
    fn sign_one(&self, form: Form, message: &[u8]) -> Signature<S> {
        let mut signature = [0; 64];
        self.write_one(form, message, &mut signature);
        Signature(signature)
    }

    fn write_one(&self, form: Form, message: &[u8], signature: &mut [u8; 64]) {
        let signatures = core::slice::from_mut(signature);
        S::INTERNAL_STACK.sign.wipe_after(|| self.signer.sign::<1>(form, &[message], signatures));
    }

    fn sign_each<'a>(
        &self,
        form: Form,
        messages: impl IntoIterator<Item = &'a [u8]>,
    ) -> impl Iterator<Item = Signature<S>> {
        let sign = move |run: &[&[u8]], out: &mut [_]| {
            S::INTERNAL_STACK.sign_batch.wipe_after(|| self.signer.sign::<BATCH>(form, run, out))
        };
        in_batches(messages, || [0; 64], sign).map(Signature)
    }
}

/// Takes the bytes as a seed.
impl<S: Scheme> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::from_seed(exact(bytes)?))
    }
}

impl<S: Scheme> ZeroizeOnDrop for SigningKey<S> {}

impl<S: Scheme> fmt::Debug for SigningKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "SigningKey")
    }
}
