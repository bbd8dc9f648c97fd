//! The traits of the types that stand for the schemes.

use crate::SharedSecret;
use crate::protocol::schnorr::{self, Schnorr, Suite};
use crate::protocol::{ByteArray, Protocol};

/// Any of the seven schemes: those over a group, and qDSA.
///
/// Only this library can implement it.
///
/// ```
/// use curtsig::{generic::AnyScheme, gls254::Gls254};
///
/// assert_eq!(Gls254::NAME, "gls254");
/// ```
pub trait AnyScheme: Sealed + Copy + Send + Sync + 'static {
    /// The scheme's name, which is also that of its feature.
    const NAME: &'static str;

    /// The array that holds a signature.
    type SignatureBytes: ByteArray;
    /// What `from_seed` takes: `[u8]` in a group, and `[u8; 32]` in qDSA.
    type Seed: ?Sized + AsRef<[u8]>;
    /// What `agree` gives: a [`SharedSecret`] in a group, and a
    /// [`RawSharedSecret`](crate::RawSharedSecret) in qDSA.
    type Shared: Clone + core::fmt::Debug + Eq + Send + Sync + zeroize::ZeroizeOnDrop;

    // Not a supertrait, whose items would be in reach of users' generic code, and clash with theirs.
    #[doc(hidden)]
    type InternalProtocol: Protocol<Signature = Self::SignatureBytes, Seed = Self::Seed, Shared = Self::Shared>;
}

/// A group of prime order, with its rules for signatures, key agreement and hashing.
///
/// Only this library can implement it.
pub trait Scheme:
    AnyScheme<
        Seed = [u8],
        Shared = SharedSecret,
        InternalProtocol = Schnorr<<Self as Scheme>::InternalSuite>,
    >
{
    #[doc(hidden)]
    type InternalSuite: Suite<Signature = Self::SignatureBytes>;
}

pub trait Sealed {
    #[doc(hidden)]
    const INTERNAL_STACK: crate::stack::Stack;
}

pub(crate) type ProtocolOf<S> = <S as AnyScheme>::InternalProtocol;
pub(crate) type ModeOf<'a, S> = <ProtocolOf<S> as Protocol>::Mode<'a>;
pub(crate) type SuiteOf<S> = <S as Scheme>::InternalSuite;
pub(crate) type GroupOf<S> = <SuiteOf<S> as Suite>::Group;
pub(crate) type CurveOf<S> = schnorr::CurveOf<SuiteOf<S>>;
