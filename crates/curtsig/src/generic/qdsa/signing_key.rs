//! The signer's side.

use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::VarietyOf;
use super::{Scheme, Signature, VerifyingKey};
use crate::Error;
use crate::curve::BATCH;
use crate::error::exact;
use crate::generic::{Native, Origin, debug_redacted};
use crate::protocol::batch::in_batches;
#[cfg(any(feature = "getrandom", feature = "rand_core"))]
use crate::protocol::qdsa::random_bytes;
use crate::protocol::qdsa::{Form, Signer};
use crate::protocol::source::Source;

/// A secret key for signing. It is wiped on drop, and `Debug` does not show it.
///
/// Signing reads the message twice, and relies on Rust's rule that a slice does not change. For a
/// mapped file, or memory that other code can write, call [`sign_from`](Self::sign_from).
///
/// ```
/// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
/// let signature = key.sign_strict(b"hello");
/// key.verifying_key().verify_strict(b"hello", &signature)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct SigningKey<S: Scheme, O = Native> {
    /// The bytes that the key was made from.
    pub(crate) source: Zeroizing<[u8; 32]>,
    pub(crate) signer: Signer<VarietyOf<S>>,
    pub(crate) origin: O,
}

impl<S: Scheme, O: Origin> SigningKey<S, O> {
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
            let mut key =
                Self { signer: Signer::BLANK, source: Zeroizing::new(*seed), origin: O::NATIVE };
            key.signer.expand(&[seed]);
            key
        })
    }

    /// [`to_bytes`](SigningKey::to_bytes), for code that also holds keys made from X25519 secrets.
    ///
    /// # Errors
    ///
    /// [`Error::KeyFromX25519`] for such a key, since its bytes would load as another.
    pub fn try_to_bytes(&self) -> Result<[u8; 32], Error> {
        if self.origin.is_x25519() { Err(Error::KeyFromX25519) } else { Ok(*self.source) }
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
    /// let (key, mut file) = (curtsig::qdsa_kummer::SigningKey::generate()?, Cursor::new([7; 5000]));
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
        Source::lend(read, |source| self.sign_source(Form::Plain, source))
    }

    /// [`sign_strict`](Self::sign_strict), for a message as in [`sign_from`](Self::sign_from).
    pub fn sign_strict_from<E: From<Error>>(
        &self,
        read: impl FnMut(u64, &mut [u8]) -> Result<usize, E>,
    ) -> Result<Signature<S>, E> {
        Source::lend(read, |source| self.sign_source(Form::Strict, source))
    }

    fn sign_source(&self, form: Form, source: Source<'_>) -> Result<Signature<S>, Error> {
        S::INTERNAL_STACK.sign.wipe_after(|| self.signer.sign_from(form, source).map(Signature))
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

impl<S: Scheme> SigningKey<S> {
    /// The seed, to be stored. Wiping this copy is up to the caller.
    ///
    /// ```
    /// assert_eq!(curtsig::qdsa_kummer::SigningKey::from_seed(&[7; 32]).to_bytes(), [7; 32]);
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.source
    }
}

/// Takes the bytes as a seed.
impl<S: Scheme, O: Origin> TryFrom<&[u8]> for SigningKey<S, O> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::from_seed(exact(bytes)?))
    }
}

impl<S: Scheme, O: Origin> ZeroizeOnDrop for SigningKey<S, O> {}

impl<S: Scheme, O: Origin> fmt::Debug for SigningKey<S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "SigningKey")
    }
}
