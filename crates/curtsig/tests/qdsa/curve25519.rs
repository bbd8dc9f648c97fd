//! The suite on Curve25519, and what only that curve has.

use curtsig::Error;
use curtsig::qdsa25519::{Curve25519, SigningKey, UnequivocalKey, VerifyingKey, dh};
use num_bigint::BigUint;
use rand::RngExt;

use crate::support::*;

impl Facts for Curve25519 {
    const ORDER: &str = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";
    const BASE_POINT: &str = "0900000000000000000000000000000000000000000000000000000000000000";

    fn degenerate() -> Vec<[u8; 32]> {
        vec![
            [0; 32],
            encode(&1u8.into()),
            encode(&(modulus() - 1u8)),
            hex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
            hex("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"),
        ]
    }
}

suite!(Curve25519);

fn modulus() -> BigUint {
    (BigUint::from(1u8) << 255) - 19u8
}

fn with_last_bit_flipped(mut bytes: [u8; 32]) -> [u8; 32] {
    bytes[31] ^= 0x80;
    bytes
}

/// RFC 7748, section 5.2.
fn iterate(times: usize) -> [u8; 32] {
    let (mut k, mut u) = (hex(Curve25519::BASE_POINT), hex(Curve25519::BASE_POINT));
    for _ in 0..times {
        let shared = dh::SecretKey::from_bytes(&k).unwrap().agree(&dh::PublicKey::from_bytes(&u));
        (k, u) = (*shared.unwrap().as_bytes(), k);
    }
    k
}

#[test]
fn x25519_iterated_a_thousand_times() {
    on_every_backend("x25519_iterated_a_thousand_times", |_| {
        let once = "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079";
        let often = "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51";
        assert_eq!([iterate(1), iterate(1000)], [hex(once), hex(often)]);
    });
}

#[test]
#[ignore = "takes minutes"]
fn x25519_iterated_a_million_times() {
    on_every_backend("x25519_iterated_a_million_times", |_| {
        let expected = "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424";
        assert_eq!(iterate(1_000_000), hex(expected));
    });
}

#[test]
fn x25519_matches_dalek() {
    on_every_backend("x25519_matches_dalek", |rng| {
        let near_p = (0..22u8).map(|i| encode(&(modulus() - 3u8 + i)));
        let small = (2..12u8).map(|u| encode(&u.into()));
        let limb_edges = [51, 64, 102, 128, 153, 192, 204, 254]
            .map(|bits| encode(&((BigUint::from(1u8) << bits) - 1u8)));
        let edges = near_p.chain(small).chain(limb_edges).chain(Curve25519::degenerate());
        let edges: Vec<_> = edges.flat_map(|u| [u, with_last_bit_flipped(u)]).collect();
        let multiples_of_n = [4u8, 5, 7].map(|i| encode(&(Curve25519::order() * i)));
        let random: [[u8; 32]; 4] = rng.random();
        for secret in [[0; 32], [0xFF; 32]].into_iter().chain(multiples_of_n).chain(random) {
            let key = dh::SecretKey::from_bytes(&secret).unwrap();
            let public = x25519_dalek::x25519(secret, hex(Curve25519::BASE_POINT));
            assert_eq!(key.public_key().to_bytes(), public);
            let random: [[u8; 32]; 30] = rng.random();
            let peers: Vec<_> =
                edges.iter().chain(&random).map(dh::PublicKey::from_bytes).collect();
            for (peer, in_batch) in peers.iter().zip(key.agree_batch(&peers)) {
                let expected = Some(x25519_dalek::x25519(secret, peer.to_bytes()));
                let expected = expected.filter(|shared| shared != &[0; 32]);
                assert_eq!(key.agree(peer), in_batch);
                assert_eq!(in_batch.ok().map(|shared| *shared.as_bytes()), expected, "{peer:?}");
            }
        }
    });
}

#[test]
fn an_x25519_secret_signs_for_its_public_key_whether_clamped_or_not() {
    on_every_backend("an_x25519_secret_signs", |rng| {
        let secret: [u8; 32] = rng.random();
        let public = x25519_dalek::x25519(secret, hex(Curve25519::BASE_POINT));
        let key = SigningKey::from_x25519(&secret);
        let signature = key.sign_strict(b"hello");
        let public = VerifyingKey::from_bytes(&public).unwrap();
        assert_eq!(verdicts(&public, b"hello", &signature), [true; 2]);
        assert_eq!(key.to_x25519(), Some(secret));
        assert_eq!(key.try_to_bytes(), Err(Error::KeyFromX25519));
        let seeded = curtsig::qdsa25519::AnySigningKey::from_seed(&secret);
        assert_eq!((seeded.to_x25519(), seeded.try_to_bytes()), (None, Ok(secret)));
        assert_eq!(seeded.sign(b"hello"), SigningKey::from_seed(&secret).sign(b"hello"));

        let mut same = with_last_bit_flipped(secret);
        same[0] ^= 7;
        assert_eq!(SigningKey::from_x25519(&same).sign_strict(b"hello"), signature);
    });
}

#[test]
fn keys_on_the_twist_and_unreduced_keys_are_refused() {
    on_every_backend("keys_on_the_twist_and_unreduced_keys_are_refused", |rng| {
        let p = modulus();
        let random = (0..40).map(|_| BigUint::from_bytes_le(&rng.random::<[u8; 32]>()) >> 1);
        let near_p = (0..19u8).map(|i| &p + i);
        for u in (2..20u8).map(BigUint::from).chain(near_p).chain(random) {
            let v_squared = &u * (&u * (&u + 486_662u32) + 1u8);
            let is_key = u < p && v_squared.modpow(&(&p >> 1), &p) == 1u8.into();
            let (bytes, signed) = (encode(&u), with_last_bit_flipped(encode(&u)));
            assert_eq!(VerifyingKey::from_bytes(&bytes).is_ok(), is_key, "{u}");
            assert_eq!(VerifyingKey::from_bytes(&signed), Err(Error::InvalidPublicKey));
            for bytes in [bytes, signed] {
                assert_eq!(UnequivocalKey::from_bytes(&bytes).is_ok(), is_key, "{u}");
            }
        }
        for bytes in Curve25519::degenerate() {
            for bytes in [bytes, with_last_bit_flipped(bytes)] {
                assert_eq!(UnequivocalKey::from_bytes(&bytes), Err(Error::InvalidPublicKey));
            }
        }
    });
}

#[test]
fn an_unequivocal_key_takes_one_of_two_signatures_and_its_opposite_the_other() {
    on_every_backend("an_unequivocal_key_takes_one_of_two_signatures", |rng| {
        for _ in 0..12 {
            let (key, message) = (signing_key::<Curve25519>(rng), bytes(rng, 300));
            let public = key.unequivocal_key();
            assert_eq!(public.verifying_key(), key.verifying_key());
            let opposite = with_last_bit_flipped(public.to_bytes());
            let opposite = UnequivocalKey::from_bytes(&opposite).unwrap();
            assert_ne!(public, opposite);

            let signature = key.sign(&message);
            let negated = with_response(&signature, |s| Curve25519::order() - s);
            let unreduced = with_response(&signature, |s| Curve25519::order() + s);
            let constants = [0, 0xFF].map(|byte| join(&[byte; 32], &[byte; 32]));
            let all = [signature, negated, unreduced, constants[0], constants[1]];
            let under = |key: UnequivocalKey| all.map(|one| key.verify(&message, &one).is_ok());
            assert_eq!(under(public), [true, false, false, false, false]);
            assert_eq!(under(opposite), [false, true, false, false, false]);
            assert!(verdicts(&opposite.verifying_key(), &message, &signature)[0]);

            let json = serde_json::to_string(&public).unwrap();
            assert_eq!(serde_json::from_str::<UnequivocalKey>(&json).unwrap(), public);
            assert!(signature::Verifier::verify(&public, &message, &signature).is_ok());
            assert!(signature::Verifier::verify(&public, b"another", &signature).is_err());
        }
    });
}
