use curtsig::Error;
use curtsig::generic::qdsa::{SigningKey, dh, qid::SecretKey};
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use shake::{ExtendableOutput, Shake128};

use crate::support::*;

pub fn only_the_holder_of_the_key_passes<S: Facts>(rng: &mut StdRng) {
    let [key, other] = [(); 2].map(|()| SecretKey::<S>::generate_with(rng).unwrap());
    for fault in 0..10 {
        let (prover, mut commitment) =
            if fault == 1 { &other } else { &key }.commit_with(rng).unwrap();
        if fault == 2 {
            flip_a_bit(rng, &mut commitment);
        }
        let (verifier, challenge) = key.public_key().challenge_with(&commitment, rng).unwrap();
        let mut response = prover.respond(&challenge).unwrap();
        match fault {
            3 => flip_a_bit(rng, &mut response),
            4 => response = encode(&(BigUint::from_bytes_le(&response) + S::order())),
            _ => {}
        }
        let expected = if (1..=4).contains(&fault) { Err(Error::InvalidResponse) } else { Ok(()) };
        assert_eq!(verifier.verify(&response), expected);
        let (replayed_to, _) = key.public_key().challenge_with(&commitment, rng).unwrap();
        assert_eq!(replayed_to.verify(&response), Err(Error::InvalidResponse));
    }
}

pub fn odd_and_large_challenges_are_refused<S: Facts>(rng: &mut StdRng) {
    let key = SecretKey::<S>::generate_with(rng).unwrap();
    let mut respond = |c: BigUint| key.commit_with(rng).unwrap().0.respond(&encode(&c)).err();
    for c in [1u8.into(), S::order() - 2u8, S::order(), S::order() + 1u8, S::order() * 2u8] {
        assert_eq!(respond(c), Some(Error::InvalidChallenge));
    }
    assert_eq!([respond(0u8.into()), respond(S::order() - 1u8)], [None, None]);
}

fn hash(parts: &[&[u8]]) -> [u8; 64] {
    let mut digest = [0; 64];
    Shake128::digest_xof(parts.concat(), &mut digest);
    digest
}

pub fn the_bytes_are_those_of_the_manual<S: Facts>(rng: &mut StdRng) {
    let (seed, n) = (rng.random(), S::order());
    let key = SecretKey::<S>::from_seed(&seed);
    let public = key.public_key().to_bytes();
    let expanded = hash(&[b"qID key v1 ", S::NAME.as_bytes(), &seed]);
    let as_peer = dh::SecretKey::<S>::try_from(&expanded[32..]).unwrap().public_key();
    assert_eq!(public, as_peer.to_bytes());
    assert_ne!(public, SigningKey::<S>::from_seed(&seed).verifying_key().to_bytes());

    let source = || StdRng::seed_from_u64(7);
    let mut random = [0; 32];
    source().fill(&mut random);
    let (prover, commitment) = key.commit_with(&mut source()).unwrap();
    let r = BigUint::from_bytes_le(&hash(&[&expanded[..32], &random])) % &n;
    assert_eq!(prover.respond(&[0; 32]), Ok(encode(&r)));

    let (_, challenge) = key.public_key().challenge_with(&commitment, &mut source()).unwrap();
    let c =
        BigUint::from_bytes_le(&hash(&[b"qID challenge v1", &commitment, &public, &random])) % &n;
    assert_eq!(challenge, encode(&if c.bit(0) { n - c } else { c }));
}
