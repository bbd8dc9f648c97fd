use curtsig::generic::qdsa::{Scheme, Signature, SigningKey, VerifyingKey};
use num_bigint::BigUint;
use rand::{RngExt, rngs::StdRng};

#[path = "../groups/support.rs"]
#[expect(dead_code)]
mod groups;
pub use groups::{bytes, check_parts, check_sources, flip_a_bit, on_every_backend};

/// What the tests know about a variety.
pub trait Facts: Scheme {
    /// In hex, as a number.
    const ORDER: &str;
    /// In hex, as bytes.
    const BASE_POINT: &str;

    /// Canonical encodings that are neither keys nor good peers.
    fn degenerate() -> Vec<[u8; 32]>;

    fn order() -> BigUint {
        BigUint::parse_bytes(Self::ORDER.as_bytes(), 16).unwrap()
    }
}

pub fn hex(digits: &str) -> [u8; 32] {
    std::array::from_fn(|i| u8::from_str_radix(&digits[2 * i..][..2], 16).unwrap())
}

pub fn encode(number: &BigUint) -> [u8; 32] {
    let mut bytes = number.to_bytes_le();
    bytes.resize(32, 0);
    bytes.try_into().unwrap()
}

pub fn signing_key<S: Scheme>(rng: &mut StdRng) -> SigningKey<S> {
    SigningKey::from_seed(&rng.random())
}

pub fn join<S: Scheme>(commitment: &[u8], response: &[u8]) -> Signature<S> {
    Signature::try_from(&[commitment, response].concat()[..]).unwrap()
}

/// `signature`, with `change` applied to its s.
pub fn with_response<S: Scheme>(
    signature: &Signature<S>,
    change: impl Fn(BigUint) -> BigUint,
) -> Signature<S> {
    let (commitment, s) = signature.as_ref().split_at(32);
    join(commitment, &encode(&change(BigUint::from_bytes_le(s))))
}

/// The plain and the strict verdict, which every way to verify must share.
pub fn verdicts<S: Scheme>(
    key: &VerifyingKey<S>,
    message: &[u8],
    signature: &Signature<S>,
) -> [bool; 2] {
    use curtsig::generic::qdsa::{verify_all, verify_all_strict};

    let single = [key.verify(message, signature), key.verify_strict(message, signature)];
    let items = [(key, message, signature); 5];
    assert_eq!([verify_all(items), verify_all_strict(items)], single);
    let streams = [key.verify_stream(signature), key.verify_stream_strict(signature)];
    let streamed = streams.map(|mut stream| {
        stream.update(message);
        stream.finish()
    });
    assert_eq!(streamed, single);
    single.map(|verdict| verdict.is_ok())
}
