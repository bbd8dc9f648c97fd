//! Keys as the scalars and elements that they are.

use super::{Origin, Point, Scalar, Scheme, SigningKey, VerifyingKey, dh};
use crate::Error;
use crate::protocol::schnorr::{KeyPair, Signer};

/// Only in the schemes over a group.
impl<S: Scheme, O: Origin> SigningKey<S, O> {
    /// The key whose secret is `d`, and whose public key is d·G.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSecretKey`] if `d` is zero.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar, SigningKey, VerifyingKey};
    ///
    /// let (key, tweak) = (SigningKey::generate()?, Scalar::hash(b"child 1"));
    /// let child = SigningKey::from_scalar(&(key.to_scalar() + tweak))?;
    /// let public = key.verifying_key().to_point() + Point::mul_base(&tweak);
    /// VerifyingKey::from_point(&public)?.verify(b"hello", &child.sign(b"hello"))?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn from_scalar(d: &Scalar<S>) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|token| {
            let pair = KeyPair::new(token, d.0).ok_or(Error::InvalidSecretKey)?;
            Ok(Self::new(Signer::new(token, pair)))
        })
    }

    /// The secret. Wiping this copy is up to the caller.
    pub fn to_scalar(&self) -> Scalar<S> {
        Scalar::new(self.signer.pair.secret)
    }
}

/// Only in the schemes over a group.
impl<S: Scheme> VerifyingKey<S> {
    /// The key that is this element.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] for the neutral.
    pub fn from_point(point: &Point<S>) -> Result<Self, Error> {
        // A point's coordinates may tell the secret that it came from, and the time of a
        // verification may tell the coordinates. Those of a decoded point tell nothing.
        Self::from_bytes(&point.to_bytes())
    }

    /// The element that this key is.
    pub fn to_point(&self) -> Point<S> {
        Point::new(self.0.point)
    }
}

/// Only in the schemes over a group.
impl<S: Scheme> dh::SecretKey<S> {
    /// As [`SigningKey::from_scalar`].
    pub fn from_scalar(d: &Scalar<S>) -> Result<Self, Error> {
        S::INTERNAL_STACK
            .keys
            .wipe_after(|token| KeyPair::new(token, d.0).map(Self).ok_or(Error::InvalidSecretKey))
    }

    /// The secret. Wiping this copy is up to the caller.
    pub fn to_scalar(&self) -> Scalar<S> {
        Scalar::new(self.0.secret)
    }
}

/// Only in the schemes over a group.
impl<S: Scheme> dh::PublicKey<S> {
    /// The encoding of `point`. Like any other bytes, it is checked by `agree`.
    pub fn from_point(point: &Point<S>) -> Self {
        Self::from_bytes(&point.to_bytes())
    }

    /// The element that these bytes encode.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] if there is none, or it is the neutral.
    pub fn to_point(&self) -> Result<Point<S>, Error> {
        Ok(VerifyingKey::<S>::from_bytes(&self.to_bytes())?.to_point())
    }
}
