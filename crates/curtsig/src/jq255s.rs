//! jq255s: 48-byte signatures and key agreement, as specified in "Double-Odd Jacobi Quartic" and
//! by C2SP.
//!
//! Unlike jq255e, its curve has no endomorphism: nothing special about it is known, and key
//! agreement takes longer. [`SigningKey::sign`] is the mode that C2SP calls `jq255s-raw`.
//!
//! ```
//! use curtsig::jq255s::{Signature, SigningKey};
//!
//! let key = SigningKey::generate()?;
//! let signature: [u8; 48] = key.sign(b"admit one").to_bytes();
//! key.verifying_key().verify(b"admit one", &Signature::from_bytes(&signature))?;
//! # Ok::<(), curtsig::Error>(())
//! ```

use crate::curve::double_odd::{curves::CurveS, group::Jq255};
use crate::generic;

/// This scheme, as the parameter of the types in [`generic`].
///
/// ```
/// use curtsig::{generic::AnyScheme, jq255s::Jq255s};
///
/// assert_eq!(Jq255s::NAME, "jq255s");
/// ```
pub type Jq255s = Jq255<CurveS>;

generic::aliases::scheme_items!(Jq255s);
