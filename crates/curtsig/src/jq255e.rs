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
use crate::protocol::schnorr::jq255::Jq255Suite;

generic::aliases::group_items!(
    Jq255e,
    "jq255e",
    Jq255Suite<Jq255<CurveE>>,
    stack = JQ255,
    signature_len = 48
);
