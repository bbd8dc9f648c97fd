//! A FROST ciphersuite (RFC 9591) over any of curtsig's groups, from the public API alone.
//!
//! It exists to be tested. It is no standard, and its signatures are not those of the scheme.

use std::{fmt, marker::PhantomData};

use blake2::{Blake2b512, Digest};
use curtsig::generic::{Point, Scalar, Scheme};
use frost_core::{Ciphersuite, Field, FieldError, Group, GroupError};
use rand_core::{CryptoRng, RngCore};

/// The field, the group and the ciphersuite of the scheme `S`, with BLAKE2b.
#[derive(Clone, Copy)]
pub struct Suite<S>(PhantomData<S>);

impl<S> PartialEq for Suite<S> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<S: Scheme> fmt::Debug for Suite<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(S::NAME)
    }
}

impl<S: Scheme> Field for Suite<S> {
    type Scalar = Scalar<S>;
    type Serialization = [u8; 32];

    fn zero() -> Scalar<S> {
        Scalar::ZERO
    }

    fn one() -> Scalar<S> {
        Scalar::ONE
    }

    fn invert(scalar: &Scalar<S>) -> Result<Scalar<S>, FieldError> {
        scalar.invert().into_option().ok_or(FieldError::InvalidZeroScalar)
    }

    fn random<R: RngCore + CryptoRng>(rng: &mut R) -> Scalar<S> {
        let mut bytes = [0; 64];
        rng.fill_bytes(&mut bytes);
        Scalar::reduce(&bytes)
    }

    fn serialize(scalar: &Scalar<S>) -> [u8; 32] {
        scalar.to_bytes()
    }

    fn little_endian_serialize(scalar: &Scalar<S>) -> [u8; 32] {
        scalar.to_bytes()
    }

    fn deserialize(bytes: &[u8; 32]) -> Result<Scalar<S>, FieldError> {
        Scalar::from_bytes(bytes).map_err(|_| FieldError::MalformedScalar)
    }
}

impl<S: Scheme> Group for Suite<S> {
    type Field = Self;
    type Element = Point<S>;
    type Serialization = [u8; 32];

    fn cofactor() -> Scalar<S> {
        Scalar::ONE
    }

    fn identity() -> Point<S> {
        Point::IDENTITY
    }

    fn generator() -> Point<S> {
        Point::GENERATOR
    }

    fn serialize(point: &Point<S>) -> Result<[u8; 32], GroupError> {
        Ok(unless_identity(*point)?.to_bytes())
    }

    fn deserialize(bytes: &[u8; 32]) -> Result<Point<S>, GroupError> {
        unless_identity(Point::from_bytes(bytes).map_err(|_| GroupError::MalformedElement)?)
    }
}

/// FROST neither sends nor accepts the neutral element.
fn unless_identity<S: Scheme>(point: Point<S>) -> Result<Point<S>, GroupError> {
    if point == Point::IDENTITY { Err(GroupError::InvalidIdentityElement) } else { Ok(point) }
}

impl<S: Scheme> Suite<S> {
    fn hash(purpose: &str, message: &[u8]) -> [u8; 64] {
        let context = format!("FROST-{}-BLAKE2b-v1{purpose}", S::NAME);
        Blake2b512::new().chain_update(context).chain_update(message).finalize().into()
    }
}

impl<S: Scheme> Ciphersuite for Suite<S> {
    const ID: &'static str = S::NAME;

    type Group = Self;
    type HashOutput = [u8; 64];
    type SignatureSerialization = [u8; 64];

    fn H1(message: &[u8]) -> Scalar<S> {
        Scalar::reduce(&Self::hash("rho", message))
    }

    fn H2(message: &[u8]) -> Scalar<S> {
        Scalar::reduce(&Self::hash("chal", message))
    }

    fn H3(message: &[u8]) -> Scalar<S> {
        Scalar::reduce(&Self::hash("nonce", message))
    }

    fn H4(message: &[u8]) -> [u8; 64] {
        Self::hash("msg", message)
    }

    fn H5(message: &[u8]) -> [u8; 64] {
        Self::hash("com", message)
    }

    fn HDKG(message: &[u8]) -> Option<Scalar<S>> {
        Some(Scalar::reduce(&Self::hash("dkg", message)))
    }

    fn HID(message: &[u8]) -> Option<Scalar<S>> {
        Some(Scalar::reduce(&Self::hash("id", message)))
    }
}
