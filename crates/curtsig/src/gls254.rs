//! GLS254: 48-byte signatures and key agreement on a binary curve, as specified in "Faster Complete
//! Formulas for the GLS254 Binary Curve".
//!
//! It is very fast on CPUs with a carry-less multiplier, and slower than Ed25519 on others.
//!
//! ```
//! use curtsig::gls254::{Signature, SigningKey, VerifyingKey};
//!
//! let key = SigningKey::generate()?;
//! let public: [u8; 32] = key.verifying_key().to_bytes();
//! let signature: [u8; 48] = key.sign(b"admit one").to_bytes();
//!
//! VerifyingKey::from_bytes(&public)?.verify(b"admit one", &Signature::from_bytes(&signature))?;
//! # Ok::<(), curtsig::Error>(())
//! ```

pub use crate::curve::gls254::Gls254;

use crate::curve::gls254::{MU, decode_uncompressed, encode_uncompressed};
use crate::protocol::short::{Short, ShortGroup};
use crate::scalar::Residue;
use crate::stack::{self, Stack};
use crate::{Error, generic};

impl generic::Scheme for Gls254 {
    type InternalGroup = Self;
    type InternalSuite = Short;
}

impl crate::generic::sealed::Sealed for Gls254 {
    const INTERNAL_STACK: Stack = stack::GLS254;
}

impl generic::AnyScheme for Gls254 {
    const NAME: &'static str = "gls254";
    type SignatureBytes = [u8; 48];
}

/// 3.2.
impl ShortGroup for Gls254 {
    const SPLIT_CHALLENGE: Option<Residue<Self>> = Some(MU);
}

generic::aliases::scheme_items!(Gls254);

impl Point {
    /// The 64 bytes of [`raw_ecdh`]: the scaled affine coordinates X and S.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// let bytes = Point::GENERATOR.to_uncompressed();
    /// assert_eq!(Point::from_uncompressed(&bytes)?, Point::GENERATOR);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn to_uncompressed(&self) -> [u8; 64] {
        encode_uncompressed(&self.0)
    }

    /// Decodes the 64 bytes of [`raw_ecdh`].
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPoint`] unless [`to_uncompressed`](Self::to_uncompressed) can give them.
    ///
    /// ```
    /// assert!(curtsig::gls254::Point::from_uncompressed(&[0; 64]).is_err());
    /// ```
    pub fn from_uncompressed(bytes: &[u8; 64]) -> Result<Self, Error> {
        Self::checked(decode_uncompressed(bytes))
    }
}

/// The paper's raw ECDH: k times an uncompressed point, uncompressed and not hashed.
///
/// It exists for comparison with published benchmarks; protocols should use [`dh`]. It accepts
/// the neutral and k = 0, and then gives a result that everyone knows.
///
/// # Errors
///
/// [`Error::InvalidPoint`] if `peer` is not an element of the group.
///
/// ```
/// use curtsig::gls254::{Point, Scalar, raw_ecdh};
///
/// let (a, b) = (Scalar::reduce(&[0xA1; 32]), Scalar::reduce(&[0xB0; 32]));
/// let public = |k| Point::mul_base(k).to_uncompressed();
/// assert_eq!(raw_ecdh(&a, &public(&b))?, raw_ecdh(&b, &public(&a))?);
/// # Ok::<(), curtsig::Error>(())
/// ```
pub fn raw_ecdh(k: &Scalar, peer: &[u8; 64]) -> Result<crate::RawSharedSecret<64>, Error> {
    stack::GLS254.agree.wipe_after(|| {
        let shared = zeroize::Zeroizing::new(Point::from_uncompressed(peer)? * k);
        Ok(crate::RawSharedSecret::new(shared.to_uncompressed()))
    })
}
