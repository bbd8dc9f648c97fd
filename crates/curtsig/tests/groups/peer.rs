//! The same bytes and verdicts as crrl, the author's library.

use curtsig::generic::{Point, Signature, dh};
use curtsig::{HashName, Prehash, gls254};
use rand::{RngExt, rngs::StdRng};

use crate::peer_api::{Bytes, Peer};
use crate::support::{bytes, flip_a_bit, scalar, signing_key};

/// Each hash function in turn, with a digest.
fn prehash(rng: &mut StdRng, round: usize) -> (&'static str, Vec<u8>, Prehash) {
    let hash = HashName::ALL[round % HashName::ALL.len()];
    let digest: Vec<u8> = (0..hash.digest_len()).map(|_| rng.random()).collect();
    let prehash = Prehash::new(hash, &digest).unwrap();
    (hash.name(), digest, prehash)
}

pub fn the_group_matches_crrl<S: Peer>(rng: &mut StdRng) {
    let mut decoded = 0;
    for round in 0..300 {
        let mut encoding: Bytes = rng.random();
        if round % 8 != 0 {
            (encoding[15], encoding[31]) = (encoding[15] & 0x7F, encoding[31] & 0x7F);
        }
        let (k, base_k) = (scalar::<S>(rng), scalar::<S>(rng));
        let ours =
            Point::<S>::from_bytes(&encoding).map(|point| point * k + Point::mul_base(&base_k));
        let theirs = S::peer_mul_add(&encoding, &k.to_bytes(), &base_k.to_bytes());
        assert_eq!(ours.ok().map(|sum| sum.to_bytes()), theirs);
        decoded += usize::from(theirs.is_some());

        let message = bytes(rng, 200);
        assert_eq!(Point::<S>::hash(&message).to_bytes(), S::peer_hash("", &message));
        let (name, digest, prehash) = prehash(rng, round);
        assert_eq!(
            Point::<S>::hash_prehashed(&prehash).unwrap().to_bytes(),
            S::peer_hash(name, &digest)
        );
    }
    assert!((100..200).contains(&decoded), "about half of all strings are elements");
}

pub fn signatures_match_crrl<S: Peer>(rng: &mut StdRng) {
    for round in 0..200 {
        let key = signing_key::<S>(rng);
        let (secret, public) = (key.to_bytes(), key.verifying_key());
        let (message, seed) = (bytes(rng, 200), bytes(rng, 70));
        assert_eq!(key.sign(&message).as_ref(), S::peer_sign(&secret, &[], "", &message));
        let hedged = key.sign_hedged(&message, &seed);
        assert_eq!(hedged.as_ref(), S::peer_sign(&secret, &seed, "", &message));

        let (name, digest, prehash) = prehash(rng, round);
        assert_eq!(
            key.sign_prehashed(&prehash).unwrap().as_ref(),
            S::peer_sign(&secret, &[], name, &digest)
        );
        let prehashed = key.sign_prehashed_hedged(&prehash, &seed).unwrap();
        assert_eq!(prehashed.as_ref(), S::peer_sign(&secret, &seed, name, &digest));
        assert_eq!(public.verify_prehashed(&prehash, &prehashed), Ok(()));

        let mut altered = hedged.as_ref().to_vec();
        flip_a_bit(rng, &mut altered);
        for (signature, valid) in
            [(hedged, true), (Signature::try_from(&altered[..]).unwrap(), false)]
        {
            assert_eq!(S::peer_verify(&public.to_bytes(), signature.as_ref(), "", &message), valid);
            assert_eq!(public.verify(&message, &signature).is_ok(), valid);
            #[cfg(feature = "alloc")]
            if round % 8 == 0 {
                let prepared = public.prepare();
                assert_eq!(prepared.verify(&message, &signature).is_ok(), valid);
                assert_eq!(prepared.verify_prehashed(&prehash, &prehashed), Ok(()));
            }
        }
    }
}

pub fn agreement_matches_crrl<S: Peer>(rng: &mut StdRng) {
    for round in 0..200 {
        let key = dh::SecretKey::<S>::from_bytes(&signing_key::<S>(rng).to_bytes()).unwrap();
        let mut peer = signing_key::<S>(rng).verifying_key().to_bytes().to_vec();
        match round % 8 {
            0 => peer = bytes(rng, 70),
            1 => peer.fill(0),
            2 | 3 => flip_a_bit(rng, &mut peer),
            4 => peer = key.public_key().to_bytes().to_vec(),
            _ => (),
        }
        let (expected, valid) = S::peer_agree(&key.to_bytes(), &peer);
        let (hidden, was_good) = key.agree_hiding_failure(&peer);
        assert_eq!((hidden.to_bytes(), was_good.into()), (expected, valid));
        let plain = dh::PublicKey::try_from(&peer[..]).and_then(|peer| key.agree(&peer));
        assert_eq!(plain.ok().map(|shared| shared.to_bytes()), valid.then_some(expected));
    }
}

pub fn raw_ecdh_matches_crrl(rng: &mut StdRng) {
    for round in 0..100 {
        let k: gls254::Scalar = scalar(rng);
        let mut peer = gls254::Point::mul_base(&scalar(rng)).to_uncompressed();
        if round % 4 == 0 {
            flip_a_bit(rng, &mut peer);
        }
        let ours = gls254::raw_ecdh(&k, &peer).ok().map(|raw| *raw.as_bytes());
        assert_eq!(ours.is_some(), round % 4 != 0);
        assert_eq!(ours, crrl::gls254::Point::for_benchmarks_only_1dt_4(&peer, &k.to_bytes()));
    }
}
