//! Keys from seeds, keys as scalars and points, and hashes under a domain.

use blake2::{Blake2s256, Digest};
use curtsig::Error;
use curtsig::generic::{Point, Scalar, Scheme, SigningKey, VerifyingKey, dh};
use rand::rngs::StdRng;
use shake::{ExtendableOutput, Shake256};

/// The secret of a seed and the hash to a scalar, computed from `docs/toolkit.md` with Python's
/// `hashlib` and integers.
fn frozen<S: Scheme>() -> [&'static str; 2] {
    match S::NAME {
        "gls254" => [
            "e677c114290f0e7d10b44cc060b8fd7847bc5833cc2b68957823f8b3f4c85b0c",
            "3f5f562314960ae5db6494c34057e61fd12099d47e3048505ead46be643ec305",
        ],
        "jq255e" => [
            "d34e63db44e712277d71b47ee3edd282d5af14a57617f4be4d533f1c2e11b202",
            "836a6772737443309f8f34cc2a957802d42099d47e3048505ead46be643ec325",
        ],
        "jq255s" => [
            "d34e63db44e712277d71b47ee3edd282d5af14a57617f4be4d533f1c2e11b202",
            "9d41cc244fc963f78cb7c814e94a3059d22099d47e3048505ead46be643ec325",
        ],
        "do255e" => [
            "d34e63db44e712277d71b47ee3edd282d5af14a57617f4be4d533f1c2e11b202",
            "5dcc0d5f4af178d0feadf7f00c67de38ff74b5a8c0f6d69bcf49ac40b30f5b32",
        ],
        "do255s" => [
            "d34e63db44e712277d71b47ee3edd282d5af14a57617f4be4d533f1c2e11b202",
            "90613b527259f30849509848e4819b5203cbddbdf3e97e300a49a6bf7c3a5807",
        ],
        other => unreachable!("{other}"),
    }
}

fn hex(bytes: [u8; 32]) -> String {
    bytes.map(|byte| format!("{byte:02x}")).concat()
}

pub fn seeds_give_the_documented_keys<S: Scheme>(_: &mut StdRng) {
    let (seed, [secret, _]) = (b"an example seed", frozen::<S>());
    let key = SigningKey::<S>::from_seed(seed);
    assert_eq!(hex(key.to_bytes()), secret);
    assert_eq!(hex(dh::SecretKey::<S>::from_seed(seed).to_bytes()), secret);
    assert_eq!(SigningKey::<S>::from_bytes(&key.to_bytes()).unwrap().sign(b"m"), key.sign(b"m"));
}

pub fn hashes_in_a_domain_are_as_documented<S: Scheme>(_: &mut StdRng) {
    let (domain, message, [_, scalar]) = (b"example.org", b"hello", frozen::<S>());
    assert_eq!(hex(Scalar::<S>::hash_in_domain(domain, message).to_bytes()), scalar);

    let (prepared, mut inputs) = (b"D\x0b\0\0\0\0\0\0\0example.orghello", [0; 64]);
    if S::NAME.starts_with("do255") {
        Shake256::digest_xof(
            [S::NAME.as_bytes(), b"-hash-to-curve:", prepared].concat(),
            &mut inputs,
        );
    } else {
        let half = |tag| Blake2s256::new_with_prefix([tag]).chain_update(prepared).finalize();
        inputs.copy_from_slice(&[half(1), half(2)].concat());
    }
    assert_eq!(Point::<S>::hash_in_domain(domain, message), Point::from_uniform_bytes(&inputs));
    assert_ne!(Point::<S>::hash_in_domain(b"", message), Point::hash(message));
}

pub fn keys_convert_to_scalars_and_points<S: Scheme>(rng: &mut StdRng) {
    let d = Scalar::<S>::random(rng);
    let (point, key) = (Point::mul_base(&d), SigningKey::<S>::from_scalar(&d).unwrap());
    assert_eq!((key.to_scalar(), key.to_bytes()), (d, d.to_bytes()));
    assert_eq!(key.verifying_key().to_point(), point);
    assert_eq!(VerifyingKey::from_point(&point).unwrap().verify(b"m", &key.sign(b"m")), Ok(()));
    let key = dh::SecretKey::from_scalar(&d).unwrap();
    assert_eq!((key.to_scalar(), key.public_key().to_point()), (d, Ok(point)));
    assert_eq!(dh::PublicKey::from_point(&point), key.public_key());

    let (zero, neutral) = (Scalar::<S>::ZERO, Point::<S>::IDENTITY);
    assert_eq!(SigningKey::<S>::from_scalar(&zero).err(), Some(Error::InvalidSecretKey));
    assert_eq!(dh::SecretKey::from_scalar(&zero).err(), Some(Error::InvalidSecretKey));
    assert_eq!(VerifyingKey::from_point(&neutral), Err(Error::InvalidPublicKey));
    assert_eq!(dh::PublicKey::from_point(&neutral).to_point(), Err(Error::InvalidPublicKey));
}
