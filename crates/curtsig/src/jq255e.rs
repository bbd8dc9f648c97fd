//! jq255e: 48-byte signatures and key agreement, as specified in "Double-Odd Jacobi Quartic" and
//! by C2SP.
//!
//! It runs well on every CPU, and is the scheme to take unless you have a reason for another.
//! [`SigningKey::sign`] is the mode that C2SP calls `jq255e-raw`; its plain `jq255e` is
//! [`SigningKey::sign_prehashed`] of a BLAKE2s digest.
//!
//! ```
//! use curtsig::jq255e::{Signature, SigningKey};
//!
//! let key = SigningKey::generate()?;
//! let signature: [u8; 48] = key.sign(b"admit one").to_bytes();
//! key.verifying_key().verify(b"admit one", &Signature::from_bytes(&signature))?;
//! # Ok::<(), curtsig::Error>(())
//! ```

use crate::curve::double_odd::{curves::CurveE, group::Jq255};
use crate::generic;

/// This scheme, as the parameter of the types in [`generic`].
///
/// ```
/// use curtsig::{generic::AnyScheme, jq255e::Jq255e};
///
/// assert_eq!(Jq255e::NAME, "jq255e");
/// ```
pub type Jq255e = Jq255<CurveE>;

generic::aliases::scheme_items!(Jq255e);
