//! What only qDSA has, with the variety as a parameter. The other types here are those of
//! [`generic`](super).
//!
//! ```
//! use curtsig::generic::qdsa::{Scheme, SigningKey};
//!
//! fn stamp<S: Scheme>(key: &SigningKey<S>, message: &[u8]) -> Vec<u8> {
//!     [message, key.sign_strict(message).as_ref()].concat()
//! }
//!
//! let key = curtsig::qdsa_kummer::SigningKey::generate()?;
//! assert_eq!(stamp(&key, b"hello").len(), 5 + 64);
//! # Ok::<(), curtsig::Error>(())
//! ```

#[cfg(any(feature = "getrandom", feature = "rand_core"))]
pub mod qid;

#[cfg(feature = "alloc")]
pub use super::PreparedKey;
pub use super::{Signature, SigningKey, StreamVerifier, VerifyingKey, dh};
pub use super::{verify_all, verify_all_strict, verify_batch, verify_batch_strict};
use crate::protocol::qdsa::Qdsa;

/// A Kummer variety, with its rules for qDSA, qID and key agreement.
///
/// Only this library can implement it. See [the module](self) for an example.
pub trait Scheme:
    super::AnyScheme<
        SignatureBytes = [u8; 64],
        Seed = [u8; 32],
        Shared = crate::RawSharedSecret,
        InternalProtocol = Qdsa<<Self as Scheme>::InternalVariety>,
    >
{
    #[doc(hidden)]
    type InternalVariety: crate::curve::Variety;
}
