//! Public keys with a sign.

use core::{fmt, hash};

use super::{Curve25519, Signature, VerifyingKey};
use crate::Error;
use crate::arch::Token;
use crate::curve::curve25519::unequivocal::{self, Affine, unsigned};
use crate::curve::{Encoding, Relation};
use crate::error::exact;
use crate::generic::{self, Origin, SigningKey, debug_hex};
use crate::protocol::qdsa::{commitment, hash::hash_to_scalar, response};
use crate::protocol::{Form, Verifier, verdict};
use crate::scalar::Residue;

/// A public key that also tells the sign of its point, in its last bit. It accepts the signature
/// that [`sign`](SigningKey::sign) gives, and none of the three others that a [`VerifyingKey`]
/// takes for the same first half. So it refuses half of those from
/// [`sign_strict`](SigningKey::sign_strict).
///
/// **Authenticate and compare all 32 bytes.** Whoever can flip the last bit of the key can also
/// alter a signature to suit.
///
/// ```
/// use curtsig::qdsa25519::{SigningKey, UnequivocalKey};
///
/// let key = SigningKey::generate()?;
/// let published: [u8; 32] = key.unequivocal_key().to_bytes();
/// UnequivocalKey::from_bytes(&published)?.verify(b"hello", &key.sign(b"hello"))?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct UnequivocalKey {
    point: Affine,
    encoding: Encoding,
}

impl<O: Origin> SigningKey<Curve25519, O> {
    /// The public key with its sign. Each call computes it.
    ///
    /// ```
    /// let key = curtsig::qdsa25519::SigningKey::generate()?;
    /// key.unequivocal_key().verify(b"hello", &key.sign(b"hello"))?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn unequivocal_key(&self) -> UnequivocalKey {
        crate::stack::CURVE25519.keys.wipe_after(|token| {
            let (point, encoding) = unequivocal::public_key(token, &self.signer.secret);
            UnequivocalKey { point, encoding }
        })
    }
}

impl UnequivocalKey {
    /// Decodes a key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless the first 255 bits are a [`VerifyingKey`].
    ///
    /// ```
    /// use curtsig::{Error, qdsa25519::UnequivocalKey};
    ///
    /// assert_eq!(UnequivocalKey::from_bytes(&[0; 32]), Err(Error::InvalidPublicKey));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        let point =
            unequivocal::decode_vartime(Token::active(), bytes).ok_or(Error::InvalidPublicKey)?;
        Ok(Self { point, encoding: *bytes })
    }

    /// The key's one encoding.
    ///
    /// ```
    /// use curtsig::qdsa25519::{SigningKey, UnequivocalKey};
    ///
    /// let public = SigningKey::generate()?.unequivocal_key();
    /// assert_eq!(UnequivocalKey::from_bytes(&public.to_bytes())?, public);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.encoding
    }

    /// The key without its sign, which accepts all that this one does.
    ///
    /// ```
    /// let key = curtsig::qdsa25519::SigningKey::generate()?;
    /// assert_eq!(key.unequivocal_key().verifying_key(), key.verifying_key());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key(&self) -> VerifyingKey {
        let verifier = Verifier { point: self.point.into(), encoding: unsigned(&self.encoding) };
        generic::VerifyingKey(verifier)
    }

    /// Checks a signature from [`sign`](SigningKey::sign).
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this message.
    ///
    /// ```
    /// let key = curtsig::qdsa25519::SigningKey::generate()?;
    /// let signature = key.sign(b"pay 10");
    /// assert!(key.unequivocal_key().verify(b"pay 10", &signature).is_ok());
    /// assert!(key.unequivocal_key().verify(b"pay 99", &signature).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        let s = response(&signature.0, Form::Plain).ok_or(Error::InvalidSignature)?;
        // The signer hashes the key without its sign.
        let (commitment, key) = (commitment(&signature.0), unsigned(&self.encoding));
        let (token, mut h) = (Token::active(), Residue::ZERO);
        hash_to_scalar(token, &mut h, &[commitment, &key, message]);
        verdict(unequivocal::holds_vartime(token, &self.point, &Relation { commitment, s, h }))
    }
}

#[cfg(feature = "signature")]
impl signature::Verifier<Signature> for UnequivocalKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), signature::Error> {
        Ok(Self::verify(self, message, signature)?)
    }
}

impl TryFrom<&[u8]> for UnequivocalKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl PartialEq for UnequivocalKey {
    fn eq(&self, other: &Self) -> bool {
        self.encoding == other.encoding
    }
}

impl Eq for UnequivocalKey {}

impl hash::Hash for UnequivocalKey {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.encoding.hash(state);
    }
}

impl fmt::Debug for UnequivocalKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<Curve25519>(f, "UnequivocalKey", &self.encoding)
    }
}

#[cfg(feature = "serde")]
crate::generic::serde_traits::as_bytes!([] Curve25519, UnequivocalKey, "unequivocal key", [u8; 32]);
