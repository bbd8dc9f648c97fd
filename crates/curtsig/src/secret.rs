//! What key agreement gives.

use core::fmt;

use subtle::{Choice, ConstantTimeEq};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::ct::Mask;

/// A key that two parties share, ready for a cipher or a key derivation.
///
/// It is wiped on drop, compared in constant time, and `Debug` does not show it.
///
/// ```
/// use curtsig::gls254::dh::SecretKey;
///
/// let shared = SecretKey::generate()?.agree(&SecretKey::generate()?.public_key())?;
/// assert_eq!(format!("{shared:?}"), "SharedSecret(..)");
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct SharedSecret(RawSharedSecret<32>);

impl SharedSecret {
    pub(crate) fn new(key: [u8; 32]) -> Self {
        Self(RawSharedSecret::new(key))
    }

    /// The key.
    ///
    /// ```
    /// # use curtsig::gls254::dh::SecretKey;
    /// # let shared = SecretKey::generate()?.agree(&SecretKey::generate()?.public_key())?;
    /// let cipher_key: &[u8; 32] = shared.as_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }

    /// A copy of the key. Wiping it is up to the caller.
    ///
    /// ```
    /// # use curtsig::gls254::dh::SecretKey;
    /// # let shared = SecretKey::generate()?.agree(&SecretKey::generate()?.public_key())?;
    /// assert_eq!(&shared.to_bytes(), shared.as_bytes());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.as_bytes()
    }
}

impl ConstantTimeEq for SharedSecret {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedSecret(..)")
    }
}

/// The coordinates of a shared point. **This is not a key**: its bits are far from uniform. Hash
/// it, together with both public keys.
///
/// It is wiped on drop, compared in constant time, and `Debug` does not show it.
///
/// ```
/// use curtsig::gls254::{Point, Scalar, raw_ecdh};
///
/// let raw = raw_ecdh(&Scalar::from(5), &Point::GENERATOR.to_uncompressed())?;
/// assert_eq!(format!("{raw:?}"), "RawSharedSecret(..)");
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct RawSharedSecret<const N: usize = 32>(Zeroizing<[u8; N]>);

impl<const N: usize> RawSharedSecret<N> {
    pub(crate) fn new(bytes: [u8; N]) -> Self {
        Self(Zeroizing::new(bytes))
    }

    #[cfg(qdsa)]
    pub(crate) fn as_mut_bytes(&mut self) -> &mut [u8; N] {
        &mut self.0
    }

    /// The bytes to hash.
    ///
    /// ```
    /// use blake2::{Blake2s256, Digest};
    /// use curtsig::gls254::{Point, Scalar, raw_ecdh};
    ///
    /// # let (secret, theirs) = (Scalar::from(5), Point::GENERATOR.to_uncompressed());
    /// let ours = Point::mul_base(&secret).to_uncompressed();
    /// let raw = raw_ecdh(&secret, &theirs)?;
    /// let key = Blake2s256::digest([ours.min(theirs), ours.max(theirs), *raw.as_bytes()].concat());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn as_bytes(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> ConstantTimeEq for RawSharedSecret<N> {
    fn ct_eq(&self, other: &Self) -> Choice {
        Mask::equal(&self.0, &other.0).to_choice()
    }
}

impl<const N: usize> PartialEq for RawSharedSecret<N> {
    fn eq(&self, other: &Self) -> bool {
        Mask::equal(&self.0, &other.0).declassify()
    }
}

impl<const N: usize> Eq for RawSharedSecret<N> {}

impl<const N: usize> ZeroizeOnDrop for RawSharedSecret<N> {}

impl<const N: usize> fmt::Debug for RawSharedSecret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RawSharedSecret(..)")
    }
}
