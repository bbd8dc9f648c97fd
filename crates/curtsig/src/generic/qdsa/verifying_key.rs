//! The verifier's side.

use core::{fmt, hash};

use super::VarietyOf;
use super::{Scheme, Signature};
use crate::Error;
use crate::error::exact;
use crate::generic::{debug_hex, debug_redacted};
use crate::protocol::qdsa::{Form, Keys, Stream, Verifier};

/// A public key for verifying, decoded and checked.
///
/// Verification handles no secret, and its time depends on the key and the signature.
///
/// ```
/// use curtsig::qdsa_kummer::{SigningKey, VerifyingKey};
///
/// let key = SigningKey::generate()?;
/// let published = key.verifying_key().to_bytes();
/// VerifyingKey::from_bytes(&published)?.verify(b"hello", &key.sign(b"hello"))?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct VerifyingKey<S: Scheme>(pub(crate) Verifier<VarietyOf<S>>);

impl<S: Scheme> VerifyingKey<S> {
    /// Decodes a key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless the bytes are the one encoding of a point that is not
    /// degenerate. Under a degenerate key, such as one of small order, anyone could sign.
    ///
    /// ```
    /// use curtsig::{Error, qdsa_kummer::VerifyingKey};
    ///
    /// assert_eq!(VerifyingKey::from_bytes(&[0; 32]), Err(Error::InvalidPublicKey));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Verifier::decode(bytes).map(Self)
    }

    /// The key's one encoding.
    ///
    /// ```
    /// use curtsig::qdsa_kummer::{SigningKey, VerifyingKey};
    ///
    /// let public = SigningKey::generate()?.verifying_key();
    /// assert_eq!(VerifyingKey::from_bytes(&public.to_bytes())?, public);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0.encoding
    }

    /// Checks a signature, [plain or strict](super#plain-and-strict).
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this message.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let signature = key.sign(b"pay 10");
    /// assert!(key.verifying_key().verify(b"pay 10", &signature).is_ok());
    /// assert!(key.verifying_key().verify(b"pay 99", &signature).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        Keys::Each(&[&self.0]).verify_one(Form::Plain, message, &signature.0)
    }

    /// Checks a [strict](super#plain-and-strict) signature, which only the signer can alter.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this message, or is not strict.
    /// Half of the signatures from [`sign`](super::SigningKey::sign) are not.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// key.verifying_key().verify_strict(b"pay 10", &key.sign_strict(b"pay 10"))?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_strict(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        Keys::Each(&[&self.0]).verify_one(Form::Strict, message, &signature.0)
    }

    /// Starts [`verify`](Self::verify) for a message that arrives in pieces.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream(&key.sign(b"hello, world"));
    /// verifier.update(b"hello, ");
    /// verifier.update(b"world");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        StreamVerifier(Stream::new(&self.0, Form::Plain, &signature.0))
    }

    /// Starts [`verify_strict`](Self::verify_strict) for a message that arrives in pieces.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream_strict(&key.sign_strict(b"hello, world"));
    /// verifier.update(b"hello, ");
    /// verifier.update(b"world");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream_strict(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        StreamVerifier(Stream::new(&self.0, Form::Strict, &signature.0))
    }
}

impl<S: Scheme> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<S: Scheme> Eq for VerifyingKey<S> {}

impl<S: Scheme> hash::Hash for VerifyingKey<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

impl<S: Scheme> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "VerifyingKey", &self.to_bytes())
    }
}

/// The verification of a message that arrives in pieces, from [`VerifyingKey::verify_stream`].
///
/// Act on none of the message until [`finish`](Self::finish) has returned `Ok`.
///
/// ```
/// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
/// let image = [7; 1000];
/// let mut verifier = key.verifying_key().verify_stream(&key.sign(&image));
/// image.chunks(256).for_each(|page| verifier.update(page));
/// verifier.finish()?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "only `finish` gives the verdict"]
pub struct StreamVerifier<S: Scheme>(Stream<VarietyOf<S>>);

impl<S: Scheme> StreamVerifier<S> {
    /// Takes the next piece of the message. See [the type](Self) for an example.
    pub fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    /// Gives the verdict on all the pieces.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if the signature is not the key's, for this message.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream(&key.sign(b"hello, world"));
    /// verifier.update(b"hello");
    /// assert_eq!(verifier.finish(), Err(curtsig::Error::InvalidSignature));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn finish(self) -> Result<(), Error> {
        self.0.finish()
    }
}

impl<S: Scheme> fmt::Debug for StreamVerifier<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "StreamVerifier")
    }
}
