//! Any bytes, of any length, into everything that decodes.

use std::fmt::Debug;

use curtsig::generic::{AnyScheme, Point, Scalar, Signature, SigningKey, VerifyingKey, dh, qdsa};
use curtsig::qdsa25519::{Curve25519, UnequivocalKey};
use curtsig::{Backend, Error, HashName, Prehash, gls254, qdsa_kummer};
use group::{GroupEncoding, ff::PrimeField};
use num_bigint::BigUint;
use serde::{Serialize, de::DeserializeOwned};

use crate::schemes::{Group, each_group, each_variety, run_one};
use crate::{Input, accepted, assert_batch, on_two_backends};

pub fn fuzz(input: &mut Input) {
    let others = [curve25519, kummer, uncompressed, names];
    run_one(input, &[&each_group!(group), &each_group!(points), &each_variety!(variety), &others]);
}

/// Mostly of `length` bytes.
fn candidate<S: AnyScheme>(input: &mut Input, length: usize) -> Vec<u8> {
    let mut bytes: Vec<_> = (0..length.div_ceil(32)).flat_map(|_| input.block::<S>()).collect();
    bytes.resize(if input.one_in(8) { input.below(100) } else { length }, 0);
    bytes
}

/// Whether `bytes` are a `T`. If so, they must be its only encoding.
fn decodes<T, B>(bytes: &[u8], to_bytes: fn(&T) -> B) -> bool
where
    T: for<'a> TryFrom<&'a [u8], Error = Error> + Debug,
    B: AsRef<[u8]>,
{
    let value = accepted(T::try_from(bytes));
    value.inspect(|value| assert_eq!(to_bytes(value).as_ref(), bytes, "{value:?}")).is_some()
}

/// As [`decodes`]. Serde must accept the same bytes, in binary and in hex, and survive any `document`.
fn deserialises<T, B>(bytes: &[u8], document: &[u8], to_bytes: fn(&T) -> B) -> bool
where
    T: for<'a> TryFrom<&'a [u8], Error = Error> + Debug + PartialEq + Serialize + DeserializeOwned,
    B: AsRef<[u8]>,
{
    let value = T::try_from(bytes).ok();
    let binary = postcard::to_allocvec(bytes).unwrap();
    let json = format!("\"{}\"", hex::encode(bytes));
    assert_eq!(postcard::from_bytes(&binary).ok(), value);
    assert_eq!(accepted(serde_json::from_str(&json.to_uppercase())), value);
    if let Some(value) = &value {
        assert_eq!(postcard::to_allocvec(value).unwrap(), binary);
        assert_eq!(serde_json::to_string(value).unwrap(), json);
    }

    let mut overwritten = json.into_bytes();
    overwritten[1..].iter_mut().zip(document).for_each(|(old, new)| *old = *new);
    for document in [document, &overwritten] {
        if let Ok(value) = serde_json::from_slice::<T>(document) {
            let digits: String = serde_json::from_slice(document).unwrap();
            assert_eq!(to_bytes(&value).as_ref(), hex::decode(digits).unwrap());
        }
        if let Ok(value) = postcard::from_bytes::<T>(document) {
            assert_eq!(to_bytes(&value).as_ref(), postcard::from_bytes::<&[u8]>(document).unwrap());
        }
    }
    decodes(bytes, to_bytes)
}

/// What takes any bytes of the right length.
fn unchecked<S: AnyScheme>(input: &mut Input, bytes: &[u8], document: &[u8]) {
    assert_eq!(deserialises(bytes, document, dh::PublicKey::<S>::to_bytes), bytes.len() == 32);
    let length = size_of::<S::SignatureBytes>();
    let bytes = candidate::<S>(input, length);
    assert_eq!(deserialises(&bytes, document, Signature::<S>::to_bytes), bytes.len() == length);
}

fn group<S: Group>(input: &mut Input) {
    let (bytes, document) = (&candidate::<S>(input, 32), &input.bytes());
    unchecked::<S>(input, bytes, document);
    let [is_point, is_key, is_scalar, is_secret, is_dh_secret] = on_two_backends(input, || {
        [
            deserialises(bytes, document, Point::<S>::to_bytes),
            deserialises(bytes, document, VerifyingKey::<S>::to_bytes),
            deserialises(bytes, document, Scalar::<S>::to_bytes),
            decodes(bytes, SigningKey::<S>::to_bytes),
            decodes(bytes, dh::SecretKey::<S>::to_bytes),
        ]
    });
    let (number, zero) = (BigUint::from_bytes_le(bytes), [0; 32]);
    let largest = BigUint::from_bytes_le(&(-Scalar::<S>::ONE).to_bytes());
    assert_eq!(is_scalar, bytes.len() == 32 && number <= largest);
    let not_zero = [is_point, is_scalar, is_scalar].map(|is| is && *bytes != zero);
    assert_eq!([is_key, is_secret, is_dh_secret], not_zero);

    let Ok(bytes) = bytes[..].try_into() else { return };
    assert_eq!(bool::from(Scalar::<S>::from_repr(bytes).is_some()), is_scalar);
    assert_eq!(bool::from(<Point<S> as GroupEncoding>::from_bytes(&bytes).is_some()), is_point);
    if let Some(crrl) = S::CRRL {
        assert_eq!((crrl.mul_add)(&bytes, &zero, &zero).is_some(), is_point, "against crrl");
    }
}

fn points<S: Group>(input: &mut Input) {
    let (encodings, places) = input.batch(Input::block::<S>);
    on_two_backends(input, || {
        let alone: Vec<_> = encodings.iter().map(Point::<S>::from_bytes).collect();
        let batch = Point::from_bytes_batch(places.iter().map(|&item| &encodings[item]));
        assert_batch(batch, &places, &alone);
        alone
    });
}

fn variety<S: qdsa::Scheme>(input: &mut Input) {
    let (bytes, document) = (&candidate::<S>(input, 32), &input.bytes());
    unchecked::<S>(input, bytes, document);
    on_two_backends(input, || {
        let is_key = deserialises(bytes, document, qdsa::VerifyingKey::<S>::to_bytes);
        assert_eq!(deserialises(bytes, document, qdsa::qid::PublicKey::<S>::to_bytes), is_key);
        assert_eq!(decodes(bytes, qdsa::SigningKey::<S>::to_bytes), bytes.len() == 32);
        assert_eq!(decodes(bytes, qdsa::qid::SecretKey::<S>::to_bytes), bytes.len() == 32);
        [is_key, decodes(bytes, qdsa::dh::SecretKey::<S>::to_bytes)]
    });
}

fn curve25519(input: &mut Input) {
    let (bytes, document) = (&candidate::<Curve25519>(input, 32), &input.bytes());
    if on_two_backends(input, || deserialises(bytes, document, UnequivocalKey::to_bytes)) {
        let key = UnequivocalKey::try_from(&bytes[..]).unwrap().verifying_key();
        assert_eq!(qdsa::VerifyingKey::from_bytes(&key.to_bytes()), Ok(key));
    }
}

fn kummer(input: &mut Input) {
    let bytes = input.block::<qdsa_kummer::Kummer>();
    let is_point = on_two_backends(input, || qdsa_kummer::is_point_vartime(&bytes));
    assert!(is_point || qdsa_kummer::VerifyingKey::from_bytes(&bytes).is_err());
}

fn uncompressed(input: &mut Input) {
    let bytes = crate::agreement::uncompressed_peer(input);
    if let Some(point) =
        accepted(on_two_backends(input, || gls254::Point::from_uncompressed(&bytes)))
    {
        assert_eq!(point.to_uncompressed(), bytes);
        assert_eq!(gls254::Point::from_bytes(&point.to_bytes()), Ok(point));
    }
}

fn names(input: &mut Input) {
    let (hash, digest) = (*input.choose(HashName::ALL), input.bytes());
    assert_eq!(accepted(Prehash::new(hash, &digest)).is_some(), digest.len() == hash.digest_len());

    let start = *input.choose(&["", hash.name(), "avx2", "portable"]);
    let name = start.to_owned() + &String::from_utf8_lossy(input.rest());
    assert!(accepted(name.parse::<HashName>()).is_none_or(|hash| hash.to_string() == name));
    assert!(accepted(name.parse::<Backend>()).is_none_or(|backend| backend.to_string() == name));
}
