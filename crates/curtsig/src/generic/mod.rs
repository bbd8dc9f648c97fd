//! The types behind the scheme modules, with the scheme as a parameter.
//!
//! [`gls254::SigningKey`](crate::gls254::SigningKey) is [`SigningKey<Gls254>`](SigningKey), and so
//! on. Name these only in code that serves several schemes:
//!
//! ```
//! use curtsig::generic::{Scheme, SigningKey};
//!
//! fn stamp<S: Scheme>(key: &SigningKey<S>, message: &[u8]) -> Vec<u8> {
//!     [message, key.sign(message).as_ref()].concat()
//! }
//!
//! let key = curtsig::gls254::SigningKey::generate()?;
//! assert_eq!(stamp(&key, b"hello").len(), 5 + 48);
//! # Ok::<(), curtsig::Error>(())
//! ```

pub(crate) mod aliases;
pub mod dh;
#[cfg(feature = "group")]
mod field_traits;
#[cfg(feature = "group")]
mod group_traits;
mod many_points;
mod operators;
mod origin;
mod point;
#[cfg(feature = "alloc")]
mod prepared_key;
#[cfg(feature = "alloc")]
mod prepared_point;
#[cfg(qdsa)]
pub mod qdsa;
#[cfg(feature = "rand_core")]
mod random;
mod scalar;
#[cfg(feature = "serde")]
mod serde_traits;
mod signature;
mod signing_key;
#[cfg(feature = "signature")]
mod traits;
mod verifying_key;

use core::fmt;

pub use self::signature::Signature;
pub use origin::{Native, NativeOrX25519, Origin};
pub use point::Point;
#[cfg(feature = "alloc")]
pub use prepared_key::PreparedKey;
#[cfg(feature = "alloc")]
pub use prepared_point::PreparedPoint;
pub use scalar::Scalar;
pub use signing_key::SigningKey;
pub use verifying_key::{StreamVerifier, VerifyingKey, verify_all, verify_batch};

/// A group of prime order, with its rules for signatures, key agreement and hashing.
///
/// Only this library can implement it. See [the module](self) for an example.
pub trait Scheme: AnyScheme {
    // Not supertraits, whose items would be in reach of users' generic code, and clash with theirs.
    #[doc(hidden)]
    type InternalGroup: crate::curve::Group;
    #[doc(hidden)]
    type InternalSuite: crate::protocol::suite::Suite<Self::InternalGroup>;
}

pub(crate) type GroupOf<S> = <S as Scheme>::InternalGroup;
pub(crate) type CurveOf<S> = <GroupOf<S> as crate::curve::Group>::Curve;

/// What the schemes over a group have in common with qDSA.
///
/// Only this library can implement it.
///
/// ```
/// use curtsig::{generic::AnyScheme, gls254::Gls254};
///
/// assert_eq!(Gls254::NAME, "gls254");
/// ```
pub trait AnyScheme: sealed::Sealed + Copy + Send + Sync + 'static {
    /// The scheme's name, which is also that of its feature.
    const NAME: &'static str;

    /// The array that holds a signature.
    type SignatureBytes: ByteArray;
}

use sealed::ByteArray;

pub(crate) mod sealed {
    use core::{fmt::Debug, hash::Hash};

    pub trait Sealed {
        #[doc(hidden)]
        const INTERNAL_STACK: crate::stack::Stack;
    }

    pub trait ByteArray:
        Copy + Debug + Eq + Hash + AsRef<[u8]> + AsMut<[u8]> + Send + Sync + 'static
    {
        #[doc(hidden)]
        const ZEROS: Self;
    }

    impl<const N: usize> ByteArray for [u8; N] {
        const ZEROS: Self = [0; N];
    }
}

/// Writes `scheme::Type(hex)`, for values that are not secret.
pub(crate) fn debug_hex<S: AnyScheme>(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    bytes: &[u8],
) -> fmt::Result {
    write!(f, "{}::{name}(", S::NAME)?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}

/// Writes `scheme::Type(..)`.
fn debug_redacted<S: AnyScheme>(f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
    write!(f, "{}::{name}(..)", S::NAME)
}
