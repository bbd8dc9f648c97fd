//! Key agreement with any peer.

use curtsig::generic::{Point, dh, qdsa};
use curtsig::gls254::{self, Gls254};
use curtsig::qdsa25519::{self, Curve25519};
use curtsig::{do255e, do255s};

use crate::schemes::{Group, each_group, each_variety, run_one};
use crate::{Input, accepted, assert_batch, on_two_backends};

pub fn fuzz(input: &mut Input) {
    let others = [x25519, raw_ecdh, ladders];
    run_one(
        input,
        &[&each_group!(group), &each_group!(any_length), &each_variety!(variety), &others],
    );
}

fn secret_key<S: Group>(input: &mut Input) -> dh::SecretKey<S> {
    dh::SecretKey::from_bytes(&S::secret(input)).unwrap()
}

fn group<S: Group>(input: &mut Input) {
    let [key, other] = [(); 2].map(|()| secret_key::<S>(input));
    assert_eq!(key.agree(&other.public_key()).unwrap(), other.agree(&key.public_key()).unwrap());

    let (peers, places) = input.batch(|input| dh::PublicKey::from_bytes(&input.block::<S>()));
    on_two_backends(input, || {
        let alone: Vec<_> = peers.iter().map(|peer| key.agree(peer)).collect();
        assert_batch(key.agree_batch(places.iter().map(|&item| &peers[item])), &places, &alone);
        alone
    });
}

fn any_length<S: Group>(input: &mut Input) {
    let key = secret_key::<S>(input);
    let mut peer =
        if input.one_in(4) { key.public_key().to_bytes() } else { input.block::<S>() }.to_vec();
    input.spoil::<S>(&mut peer);
    let (shared, is_good) = on_two_backends(input, || {
        let (shared, is_good) = key.agree_hiding_failure(&peer);
        (shared.to_bytes(), bool::from(is_good))
    });
    assert_eq!(is_good, Point::<S>::try_from(&peer[..]).is_ok_and(|peer| peer != Point::IDENTITY));
    let plain = accepted(dh::PublicKey::try_from(&peer[..]).and_then(|peer| key.agree(&peer)));
    assert_eq!(plain.map(|shared| shared.to_bytes()), is_good.then_some(shared));
    if let Some(crrl) = S::CRRL {
        assert_eq!((shared, is_good), (crrl.agree)(&key.to_bytes(), &peer), "against crrl");
    }
}

fn ladders(input: &mut Input) {
    macro_rules! check {
        ($module:ident::$scheme:ident) => {{
            let key = match input.one_in(4) {
                true => $module::dh::SecretKey::from_seed(&input.bytes()),
                false => secret_key(input),
            };
            let peer = dh::PublicKey::from_bytes(&input.block::<$module::$scheme>());
            assert_eq!(on_two_backends(input, || key.agree_by_ladder(&peer)), key.agree(&peer));
        }};
    }
    if input.one_in(2) { check!(do255e::Do255e) } else { check!(do255s::Do255s) }
}

/// A point of GLS254 in 64 bytes, or nearly one.
pub fn uncompressed_peer(input: &mut Input) -> [u8; 64] {
    let point = gls254::Point::from_bytes(&input.block::<Gls254>()).unwrap_or_default();
    let mut bytes = point.to_uncompressed().to_vec();
    input.spoil::<Gls254>(&mut bytes);
    bytes.resize(64, 0);
    bytes.try_into().unwrap()
}

fn raw_ecdh(input: &mut Input) {
    let (k, peer) = (Gls254::scalar(input), uncompressed_peer(input));
    let ours = on_two_backends(input, || gls254::raw_ecdh(&k, &peer).map(|raw| *raw.as_bytes()));
    let theirs = crrl::gls254::Point::for_benchmarks_only_1dt_4(&peer, &k.to_bytes());
    assert_eq!(ours.ok(), theirs, "against crrl");
}

fn variety<S: qdsa::Scheme>(input: &mut Input) {
    let secrets = [(); 2].map(|()| input.block::<S>());
    let (peers, places) = input.batch(|input| dh::PublicKey::from_bytes(&input.block::<S>()));
    on_two_backends(input, || {
        let [key, other] = secrets.map(|secret| qdsa::dh::SecretKey::<S>::from_bytes(&secret).ok());
        let key = key?;
        if let Some(other) = other {
            assert_eq!(key.agree(&other.public_key()), other.agree(&key.public_key()));
        }
        let alone: Vec<_> = peers.iter().map(|peer| key.agree(peer)).collect();
        assert_batch(key.agree_batch(places.iter().map(|&item| &peers[item])), &places, &alone);
        Some((key.public_key(), alone))
    });
}

fn x25519(input: &mut Input) {
    let [secret, peer] = [(); 2].map(|()| input.block::<Curve25519>());
    let ours = on_two_backends(input, || {
        let key = qdsa25519::dh::SecretKey::from_bytes(&secret).unwrap();
        let shared = key.agree(&dh::PublicKey::from_bytes(&peer)).ok();
        (key.public_key().to_bytes(), shared.map(|shared| *shared.as_bytes()))
    });
    let [public, shared] =
        [x25519_dalek::X25519_BASEPOINT_BYTES, peer].map(|u| x25519_dalek::x25519(secret, u));
    assert_eq!(ours, (public, (shared != [0; 32]).then_some(shared)), "against x25519-dalek");
    assert_eq!(qdsa25519::SigningKey::from_x25519(&secret).verifying_key().to_bytes(), public);
}
