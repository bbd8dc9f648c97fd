//! qDSA on the Gaudry-Schost Kummer surface: 64-byte signatures, key agreement and identification,
//! as in "qDSA: Small and Secure Digital Signatures with Curve-based Diffie-Hellman Key Pairs".
//!
//! Its field has only 127 bits, which makes it the faster qDSA on AVR, on RV32 and on a Cortex-M
//! without UMAAL. It has no tables for a public key: a [`PreparedKey`] works, and gains nothing.
//!
//! ```
//! use curtsig::qdsa_kummer::{Signature, SigningKey, VerifyingKey};
//!
//! let key = SigningKey::generate()?;
//! let public: [u8; 32] = key.verifying_key().to_bytes();
//! let signature: [u8; 64] = key.sign_strict(b"admit one").to_bytes();
//!
//! let signature = Signature::from_bytes(&signature);
//! VerifyingKey::from_bytes(&public)?.verify_strict(b"admit one", &signature)?;
//! # Ok::<(), curtsig::Error>(())
//! ```
//!
//! See [`generic`](generic#plain-and-strict) for the plain and the strict form.

use crate::curve::{Variety, kummer};
use crate::generic;

generic::aliases::qdsa_items!(Kummer, "qdsa-kummer", kummer::Kummer, stack = KUMMER);

/// Whether `bytes` are the one encoding of a point of the surface, be it fit for a key or not.
///
/// ```
/// use curtsig::qdsa_kummer::{VerifyingKey, is_point_vartime};
///
/// let identity = [0; 32];
/// assert!(is_point_vartime(&identity) && VerifyingKey::from_bytes(&identity).is_err());
/// assert!(!is_point_vartime(&[0xFF; 32]));
/// ```
pub fn is_point_vartime(bytes: &[u8; 32]) -> bool {
    kummer::Kummer::decompress_vartime(&mut { kummer::Kummer::BLANK }, bytes)
}
