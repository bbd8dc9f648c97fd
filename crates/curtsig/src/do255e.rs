//! do255e: the group of jq255e with an older encoding, 64-byte signatures and SHAKE256.
//!
//! It gives the same bytes as its author's programs, for those who have such keys and signatures.
//! Points and scalars convert to and from those of jq255e with `From`.
//!
//! ```
//! use curtsig::do255e::{Signature, SigningKey};
//!
//! let key = SigningKey::generate()?;
//! let signature: [u8; 64] = key.sign(b"admit one").to_bytes();
//! key.verifying_key().verify(b"admit one", &Signature::from_bytes(&signature))?;
//! # Ok::<(), curtsig::Error>(())
//! ```

use crate::curve::double_odd::{curves::CurveE, group::Do255};
use crate::generic;
use crate::protocol::schnorr::do255::Do255Suite;

generic::aliases::group_items!(
    Do255e,
    "do255e",
    Do255Suite<Do255<CurveE>>,
    stack = DO255,
    signature_len = 64
);
