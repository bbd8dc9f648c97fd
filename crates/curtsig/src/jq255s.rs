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
use crate::protocol::schnorr::jq255::Jq255Suite;

generic::aliases::group_items!(
    Jq255s,
    "jq255s",
    Jq255Suite<Jq255<CurveS>>,
    stack = JQ255,
    signature_len = 48
);
