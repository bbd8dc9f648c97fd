use curtsig::Error;
use curtsig::generic::qdsa::{Signature, VerifyingKey, dh, qid};
use rand::{RngExt, rngs::StdRng};

use crate::support::*;

pub fn no_bit_can_change<S: Facts>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    let (public, signature) = (key.verifying_key(), key.sign(b"message"));
    for bit in (0..512).filter(|bit| bit % 13 == 0 || bit % 128 == 127) {
        let mut changed = signature.to_bytes();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(public.verify(b"message", &Signature::from_bytes(&changed)).ok(), None);
        let mut changed = public.to_bytes();
        changed[bit / 8 % 32] ^= 1 << (bit % 8);
        let other = VerifyingKey::from_bytes(&changed);
        assert_eq!(other.and_then(|other| other.verify(b"message", &signature)).ok(), None);
    }
}

pub fn an_unreduced_response_is_refused<S: Facts>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    for multiple in [1u8, 2, 14] {
        let signature = with_response(&key.sign_strict(b""), |s| s + S::order() * multiple);
        assert_eq!(verdicts(&key.verifying_key(), b"", &signature), [false; 2]);
    }
}

pub fn constant_bytes_never_verify<S: Facts>(rng: &mut StdRng) {
    let public = signing_key::<S>(rng).verifying_key();
    for commitment in [[0xFF; 32], public.to_bytes()].into_iter().chain(S::degenerate()) {
        for response in [[0; 32], [0xFF; 32], [2; 32]] {
            assert_eq!(verdicts(&public, b"", &join(&commitment, &response)), [false; 2]);
        }
    }
}

pub fn degenerate_keys_are_refused<S: Facts>(rng: &mut StdRng) {
    let secret = dh::SecretKey::<S>::generate_with(rng).unwrap();
    let refused = Some(Error::InvalidPublicKey);
    assert!(S::degenerate().contains(&[0; 32]));
    for bytes in S::degenerate() {
        assert_eq!(VerifyingKey::<S>::from_bytes(&bytes).err(), refused);
        assert_eq!(qid::PublicKey::<S>::from_bytes(&bytes).err(), refused);
        assert_eq!(secret.agree(&dh::PublicKey::from_bytes(&bytes)).err(), refused);
    }
    assert_eq!(VerifyingKey::<S>::from_bytes(&[0xFF; 32]).err(), refused);
}

/// Random bytes that decode are mostly outside the subgroup, and on the surface half of them are
/// on the twist. The signatures are those that pass under a key of small order.
pub fn nothing_verifies_under_a_stranger<S: Facts>(rng: &mut StdRng) {
    let mut one = [0; 32];
    one[0] = 1;
    let strangers = std::iter::repeat_with(|| VerifyingKey::<S>::from_bytes(&rng.random()));
    for key in strangers.flatten().take(12) {
        for signature in [join(&hex(S::BASE_POINT), &one), join(&key.to_bytes(), &[0; 32])] {
            assert_eq!(verdicts(&key, b"", &signature), [false; 2]);
        }
    }
}
