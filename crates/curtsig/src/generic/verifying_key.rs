//! The verifier's side.

use core::{fmt, hash};

use super::{AnyScheme, ModeOf, ProtocolOf, Signature, StreamVerifier, debug_hex};
use crate::Error;
use crate::arch::Token;
use crate::error::exact;
use crate::protocol::{Form, Keys, Protocol, Verifier};

/// A public key for verifying, decoded and checked.
///
/// Verification handles no secret, and its time depends on the key and the signature.
///
/// ```
/// use curtsig::gls254::{SigningKey, VerifyingKey};
///
/// let key = SigningKey::generate()?;
/// let published = key.verifying_key().to_bytes();
/// VerifyingKey::from_bytes(&published)?.verify(b"hello", &key.sign(b"hello"))?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct VerifyingKey<S: AnyScheme>(pub(crate) Verifier<ProtocolOf<S>>);

impl<S: AnyScheme> VerifyingKey<S> {
    /// Decodes a key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless the bytes are the one encoding of a point that is not
    /// degenerate. Under a degenerate key, such as the neutral or one of small order, anyone could
    /// sign.
    ///
    /// ```
    /// use curtsig::{Error, qdsa_kummer::VerifyingKey};
    ///
    /// assert_eq!(VerifyingKey::from_bytes(&[0; 32]), Err(Error::InvalidPublicKey));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        ProtocolOf::<S>::decode(Token::active(), bytes).map(Self)
    }

    /// The key's one encoding.
    ///
    /// ```
    /// use curtsig::gls254::{SigningKey, VerifyingKey};
    ///
    /// let public = SigningKey::generate()?.verifying_key();
    /// assert_eq!(VerifyingKey::from_bytes(&public.to_bytes())?, public);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0.encoding
    }

    /// Checks the signature of a raw message, [plain or strict](super#plain-and-strict).
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this message.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let signature = key.sign(b"pay 10");
    /// assert!(key.verifying_key().verify(b"pay 10", &signature).is_ok());
    /// assert!(key.verifying_key().verify(b"pay 99", &signature).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        verify_one(Keys::Each(&[&self.0]), ProtocolOf::<S>::raw(Form::Plain), message, signature)
    }

    /// Checks a [strict](super#plain-and-strict) signature, which only the signer can alter.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this message, or is not strict.
    /// In qDSA, half of the signatures from [`sign`](super::SigningKey::sign) are not.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// key.verifying_key().verify_strict(b"pay 10", &key.sign_strict(b"pay 10"))?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_strict(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        verify_one(Keys::Each(&[&self.0]), ProtocolOf::<S>::raw(Form::Strict), message, signature)
    }

    /// Starts to check the signature of a raw message that arrives in pieces.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream(&key.sign(b"hello, world"));
    /// verifier.update(b"hello, ");
    /// verifier.update(b"world");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        StreamVerifier::new(Keys::Each(&[&self.0]), Form::Plain, signature)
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
        StreamVerifier::new(Keys::Each(&[&self.0]), Form::Strict, signature)
    }
}

/// Inlined, since on a small device its frame would count.
#[inline(always)]
pub(super) fn verify_one<S: AnyScheme>(
    key: Keys<'_, ProtocolOf<S>>,
    mode: ModeOf<'_, S>,
    message: &[u8],
    signature: &Signature<S>,
) -> Result<(), Error> {
    let mut verdict = [Err(Error::InvalidSignature)];
    Protocol::verify::<1>(Token::active(), &key, mode, &[message], &[&signature.0], &mut verdict);
    verdict[0]
}

impl<S: AnyScheme> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: AnyScheme> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<S: AnyScheme> Eq for VerifyingKey<S> {}

impl<S: AnyScheme> hash::Hash for VerifyingKey<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

impl<S: AnyScheme> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "VerifyingKey", &self.to_bytes())
    }
}
