//! A signature's bytes.

use core::{fmt, hash};

use super::{AnyScheme, debug_hex};
use crate::Error;
use crate::protocol::ByteArray;

/// A signature. Any bytes of the right length make one; verification judges them.
///
/// A signer can find, in about 2^64 steps, two messages that share one 48-byte signature. That is
/// no forgery, but do not use a signature as a commitment to its message.
///
/// ```
/// use curtsig::gls254::{Signature, SigningKey};
///
/// let key = SigningKey::generate()?;
/// let sent: Vec<u8> = key.sign(b"hello").as_ref().to_vec();
/// key.verifying_key().verify(b"hello", &Signature::try_from(&sent[..])?)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)] // The C interface borrows a signature where it lies.
pub struct Signature<S: AnyScheme>(pub(crate) S::SignatureBytes);

impl<S: AnyScheme> Signature<S> {
    /// Takes the bytes as they are.
    ///
    /// ```
    /// let signature = curtsig::gls254::Signature::from_bytes(&[7; 48]);
    /// assert_eq!(signature.as_ref(), [7; 48]);
    /// ```
    pub const fn from_bytes(bytes: &S::SignatureBytes) -> Self {
        Self(*bytes)
    }

    /// The bytes to send or store.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let bytes: [u8; 48] = key.sign(b"hello").to_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub const fn to_bytes(&self) -> S::SignatureBytes {
        self.0
    }
}

impl<S: AnyScheme> TryFrom<&[u8]> for Signature<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let mut array = S::SignatureBytes::ZEROS;
        let (expected, actual) = (array.as_ref().len(), bytes.len());
        if actual != expected {
            return Err(Error::InvalidLength { expected, actual });
        }
        array.as_mut().copy_from_slice(bytes);
        Ok(Self(array))
    }
}

impl<S, const N: usize> From<Signature<S>> for [u8; N]
where
    S: AnyScheme<SignatureBytes = [u8; N]>,
{
    fn from(signature: Signature<S>) -> Self {
        signature.to_bytes()
    }
}

impl<S: AnyScheme> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<S: AnyScheme> PartialEq for Signature<S> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<S: AnyScheme> Eq for Signature<S> {}

impl<S: AnyScheme> hash::Hash for Signature<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<S: AnyScheme> fmt::Debug for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "Signature", self.as_ref())
    }
}
