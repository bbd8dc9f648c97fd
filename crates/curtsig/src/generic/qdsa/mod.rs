//! The types behind the qDSA modules, with the variety as a parameter.
//!
//! [`qdsa_kummer::SigningKey`](crate::qdsa_kummer::SigningKey) is
//! [`SigningKey<Kummer>`](SigningKey), and so on. Name these only in code that serves both:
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
//!
//! # Plain and strict
//!
//! Anyone can turn a plain signature into a second good one for the same message, by negating its
//! second half. A *strict* signature is the one of the two whose second half is even, and strict
//! verification refuses the other. Prefer the strict forms. Plain verification accepts both, and
//! is needed for the signatures of the paper's own programs.

pub(crate) mod aliases;
mod batch;
pub mod dh;
#[cfg(feature = "alloc")]
mod prepared_key;
#[cfg(any(feature = "getrandom", feature = "rand_core"))]
pub mod qid;
mod signing_key;
#[cfg(feature = "signature")]
mod traits;
mod verifying_key;

pub use super::Signature;
pub use batch::{verify_all, verify_all_strict, verify_batch, verify_batch_strict};
#[cfg(feature = "alloc")]
pub use prepared_key::PreparedKey;
pub use signing_key::SigningKey;
pub use verifying_key::{StreamVerifier, VerifyingKey};

/// A Kummer variety, with its rules for qDSA, qID and key agreement.
///
/// Only this library can implement it. See [the module](self) for an example.
pub trait Scheme: super::AnyScheme<SignatureBytes = [u8; 64]> {
    // Not a supertrait, for the reason given in `generic::Scheme`.
    #[doc(hidden)]
    type InternalVariety: crate::curve::Variety;
}

type VarietyOf<S> = <S as Scheme>::InternalVariety;
