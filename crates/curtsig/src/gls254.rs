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

use zeroize::Zeroizing;

use crate::arch::Token;
use crate::curve::arithmetic::Arithmetic;
use crate::curve::gls254::{self as curve, MU, decode_uncompressed, encode_uncompressed};
use crate::hash::Prefix;
use crate::protocol::schnorr::KeyPair;
use crate::protocol::schnorr::jq255::{Jq255Group, Jq255Suite};
use crate::scalar::Residue;
use crate::{Error, RawSharedSecret, generic, stack};

generic::aliases::group_items!(
    Gls254,
    "gls254",
    Jq255Suite<curve::Gls254>,
    stack = GLS254,
    signature_len = 48
);

impl Jq255Group for curve::Gls254 {
    /// 3.2.
    const SPLIT_CHALLENGE: Option<Residue<Self>> = Some(MU);

    /// As in the author's program for the Cortex-M4. A digest that reduces to zero, which nobody
    /// can find, is hashed again.
    fn from_seed(token: Token, seed: &[u8]) -> KeyPair<Self> {
        let hash =
            |bytes: &[u8]| Zeroizing::new(Prefix::EMPTY.hash(token, [b"GLS254 keygen:", bytes]));
        let mut digest = hash(seed);
        loop {
            if let Some(pair) = KeyPair::new(token, Residue::reduce_256(&digest)) {
                return pair;
            }
            digest = hash(&*digest);
        }
    }
}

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
        encode_uncompressed(Token::active(), &self.0)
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
        Self::checked(decode_uncompressed(Token::active(), bytes))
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
pub fn raw_ecdh(k: &Scalar, peer: &[u8; 64]) -> Result<RawSharedSecret<64>, Error> {
    stack::GLS254.agree.wipe_after(|token| {
        let mut shared = Zeroizing::new(Point::checked(decode_uncompressed(token, peer))?);
        curve::Gls254::mul_each(token, core::slice::from_mut(&mut shared.0), &k.0);
        Ok(RawSharedSecret::new(encode_uncompressed(token, &shared.0)))
    })
}
