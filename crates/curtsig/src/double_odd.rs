//! What jq255e, jq255s, do255e and do255s have beyond the other schemes.

use crate::ct::Mask;
use crate::curve::Encoding;
use crate::curve::double_odd::encoding::Coordinate;
use crate::curve::double_odd::group::{Do255, DoubleOdd, Jq255};
use crate::curve::group::Stored;
use crate::generic::{AnyScheme, Point, Scalar, Scheme, SigningKey, dh, sealed::Sealed};
use crate::protocol::KeyPair;
use crate::protocol::long::{Long, LongGroup};
use crate::protocol::short::{Short, ShortGroup};
use crate::scalar::Residue;
use crate::stack::{self, Stack};
use crate::{Error, SharedSecret};

impl<C> Sealed for Jq255<C> {
    const INTERNAL_STACK: Stack = stack::JQ255;
}

impl<C: DoubleOdd> AnyScheme for Jq255<C> {
    const NAME: &'static str = C::NAMES[0];
    type SignatureBytes = [u8; 48];
}

impl<C: DoubleOdd> Scheme for Jq255<C> {
    type InternalGroup = Self;
    type InternalSuite = Short;
}

impl<C: DoubleOdd> ShortGroup for Jq255<C> {}

impl<C> Sealed for Do255<C> {
    const INTERNAL_STACK: Stack = stack::DO255;
}

impl<C: DoubleOdd> AnyScheme for Do255<C> {
    const NAME: &'static str = C::NAMES[1];
    type SignatureBytes = [u8; 64];
}

impl<C: DoubleOdd> Scheme for Do255<C> {
    type InternalGroup = Self;
    type InternalSuite = Long;
}

impl<C: DoubleOdd> LongGroup for Do255<C> {
    const LABEL: &'static [u8] = Self::NAME.as_bytes();

    fn encode_squares(points: &[Stored], squares: &mut [Encoding]) {
        C::encode(Coordinate::WSquared, points, squares);
    }

    fn ladder(k: &Residue<C>, point: &Encoding) -> (Encoding, Mask) {
        C::ladder(k, point)
    }
}

/// The same element, in the group with the other encoding.
///
/// ```
/// use curtsig::{do255e, jq255e};
///
/// let point = jq255e::Point::hash(b"one element");
/// assert_ne!(do255e::Point::from(point).to_bytes(), point.to_bytes());
/// assert_eq!(jq255e::Point::from(do255e::Point::from(point)), point);
/// ```
impl<C: DoubleOdd> From<Point<Jq255<C>>> for Point<Do255<C>> {
    fn from(point: Point<Jq255<C>>) -> Self {
        Self::new(C::to_odd(&point.0))
    }
}

impl<C: DoubleOdd> From<Point<Do255<C>>> for Point<Jq255<C>> {
    fn from(point: Point<Do255<C>>) -> Self {
        Self::new(point.0)
    }
}

impl<C: DoubleOdd> From<Scalar<Jq255<C>>> for Scalar<Do255<C>> {
    fn from(scalar: Scalar<Jq255<C>>) -> Self {
        Self::new(scalar.0)
    }
}

impl<C: DoubleOdd> From<Scalar<Do255<C>>> for Scalar<Jq255<C>> {
    fn from(scalar: Scalar<Do255<C>>) -> Self {
        Self::new(scalar.0)
    }
}

/// Only in do255e and do255s.
impl<C: DoubleOdd> SigningKey<Do255<C>> {
    /// The key that the author's programs derive from `seed`, which must be secret and hold at
    /// least 128 bits of entropy.
    ///
    /// ```
    /// use curtsig::do255e::SigningKey;
    ///
    /// # let seed = [7; 32];
    /// assert_eq!(SigningKey::from_seed(&seed).to_bytes(), SigningKey::from_seed(&seed).to_bytes());
    /// ```
    pub fn from_seed(seed: &[u8]) -> Self {
        stack::DO255.keys.wipe_after(|| Self::new(KeyPair::from_seed(seed)))
    }
}

/// Only in do255e and do255s.
impl<C: DoubleOdd> dh::SecretKey<Do255<C>> {
    /// As [`SigningKey::from_seed`]. One seed gives the same secret in both, so use it for one.
    ///
    /// ```
    /// # let seed = [7; 32];
    /// let key = curtsig::do255e::dh::SecretKey::from_seed(&seed);
    /// ```
    pub fn from_seed(seed: &[u8]) -> Self {
        stack::DO255.keys.wipe_after(|| Self(KeyPair::from_seed(seed)))
    }

    /// What [`agree`](Self::agree) gives, by a ladder that keeps no table on the stack. It takes
    /// up to about three times as long.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless `peer` encodes an element other than the neutral.
    ///
    /// ```
    /// use curtsig::do255s::dh::SecretKey;
    ///
    /// let (device, server) = (SecretKey::generate()?, SecretKey::generate()?);
    /// assert_eq!(device.agree_by_ladder(&server.public_key())?, server.agree(&device.public_key())?);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn agree_by_ladder(&self, peer: &dh::PublicKey<Do255<C>>) -> Result<SharedSecret, Error> {
        stack::DO255.agree.wipe_after(|| {
            let (keys, valid) = self.0.agree_by_ladder(&peer.to_bytes());
            dh::reveal_failure(&keys[0], valid)
        })
    }
}
