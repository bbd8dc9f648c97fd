//! The seven schemes, and what crrl has for each.

use curtsig::generic::{Scalar, Scheme};
use curtsig::{do255e::Do255e, do255s::Do255s, gls254::Gls254, jq255e::Jq255e, jq255s::Jq255s};

use crate::Input;
use crate::peer_api::{Bytes, Peer};

/// [`Peer`] as a value, which a scheme may lack.
pub struct Crrl {
    pub mul_add: fn(&Bytes, &Bytes, &Bytes) -> Option<Bytes>,
    pub hash: fn(&str, &[u8]) -> Bytes,
    pub sign: fn(&Bytes, &[u8], &str, &[u8]) -> [u8; 48],
    pub verify: fn(&Bytes, &[u8], &str, &[u8]) -> bool,
    pub agree: fn(&Bytes, &[u8]) -> (Bytes, bool),
}

const fn crrl<S: Peer>() -> Option<Crrl> {
    Some(Crrl {
        mul_add: S::peer_mul_add,
        hash: S::peer_hash,
        sign: S::peer_sign,
        verify: S::peer_verify,
        agree: S::peer_agree,
    })
}

/// A scheme over a group.
pub trait Group: Scheme {
    const CRRL: Option<Crrl> = None;

    fn scalar(input: &mut Input) -> Scalar<Self> {
        Scalar::reduce(&input.block::<Self>())
    }

    /// The bytes of a secret key.
    fn secret(input: &mut Input) -> Bytes {
        let scalar = Self::scalar(input);
        if scalar == Scalar::ZERO { Scalar::ONE } else { scalar }.to_bytes()
    }
}

impl Group for Gls254 {
    const CRRL: Option<Crrl> = crrl::<Self>();
}

impl Group for Jq255e {
    const CRRL: Option<Crrl> = crrl::<Self>();
}

impl Group for Jq255s {
    const CRRL: Option<Crrl> = crrl::<Self>();
}

impl Group for Do255e {}
impl Group for Do255s {}

/// An array of `$check` for each scheme over a group.
macro_rules! each_group {
    ($check:ident) => {
        [
            $check::<curtsig::gls254::Gls254> as fn(&mut Input),
            $check::<curtsig::jq255e::Jq255e>,
            $check::<curtsig::jq255s::Jq255s>,
            $check::<curtsig::do255e::Do255e>,
            $check::<curtsig::do255s::Do255s>,
        ]
    };
}

/// The same for qDSA.
macro_rules! each_variety {
    ($check:ident) => {
        [
            $check::<curtsig::qdsa25519::Curve25519> as fn(&mut Input),
            $check::<curtsig::qdsa_kummer::Kummer>,
        ]
    };
}
pub(crate) use {each_group, each_variety};

/// Runs the check that the input chooses.
pub fn run_one(input: &mut Input, checks: &[&[fn(&mut Input)]]) {
    input.choose(&checks.concat())(input);
}
