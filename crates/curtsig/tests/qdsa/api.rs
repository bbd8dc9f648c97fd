use curtsig::Error;
use curtsig::generic::qdsa::{Signature, SigningKey, VerifyingKey, dh, qid};
use rand::{RngExt, TryCryptoRng, TryRng, rngs::StdRng};
use shake::{ExtendableOutput, Shake128, Shake256};

use crate::support::*;

pub fn only_the_even_of_two_signatures_is_strict<S: Facts>(rng: &mut StdRng) {
    let mut odd = 0;
    for _ in 0..12 {
        let (key, message) = (signing_key::<S>(rng), bytes(rng, 400));
        let (plain, strict) = (key.sign(&message), key.sign_strict(&message));
        let negated = with_response(&strict, |s| S::order() - s);
        assert_eq!(verdicts(&key.verifying_key(), &message, &strict), [true, true]);
        assert_eq!(verdicts(&key.verifying_key(), &message, &negated), [true, false]);
        assert!(plain == strict || plain == negated);
        odd += usize::from(plain == negated);
    }
    assert!((1..12).contains(&odd));
}

pub fn streams_give_the_verdict_of_the_whole<S: Facts>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    let message: Vec<u8> = (0..500).map(|_| rng.random()).collect();
    for size in [1, 7, 104, 168, 500] {
        let mut stream = key.verifying_key().verify_stream_strict(&key.sign_strict(&message));
        message.chunks(size).for_each(|piece| stream.update(piece));
        stream.update(&[]);
        assert_eq!(stream.clone().finish(), Ok(()));
        stream.update(&[0]);
        assert_eq!(stream.finish(), Err(Error::InvalidSignature));
    }
}

pub fn agreement_is_symmetric_and_has_the_keys_of_signing<S: Facts>(rng: &mut StdRng) {
    for _ in 0..6 {
        let (key, mut expanded) = (signing_key::<S>(rng), [0; 64]);
        Shake128::digest_xof(key.to_bytes(), &mut expanded);
        let ours = dh::SecretKey::<S>::try_from(&expanded[32..]).unwrap();
        assert_eq!(ours.public_key().to_bytes(), key.verifying_key().to_bytes());
        assert_eq!(ours.to_bytes(), expanded[32..]);
        let theirs = dh::SecretKey::<S>::generate_with(rng).unwrap();
        let shared = ours.agree(&theirs.public_key()).unwrap();
        assert_eq!(theirs.agree(&ours.public_key()).unwrap(), shared);
        assert_ne!(ours.agree(&ours.public_key()).unwrap(), shared);

        let (mut keys, mut expected) =
            ([&ours, &theirs].map(|key| key.public_key().to_bytes()), [0; 32]);
        keys.sort();
        let label = format!("curtsig-agree-v1:{}:", S::NAME);
        Shake256::digest_xof(
            [label.as_bytes(), keys.as_flattened(), shared.as_bytes()].concat(),
            &mut expected,
        );
        assert_eq!(ours.derive_key(&theirs.public_key()).unwrap().to_bytes(), expected);
        assert_eq!(theirs.derive_key(&ours.public_key()).unwrap().to_bytes(), expected);
        let degenerate = dh::PublicKey::from_bytes(&S::degenerate()[0]);
        assert_eq!(ours.derive_key(&degenerate), Err(Error::InvalidPublicKey));
    }
}

pub fn wrong_lengths_are_named_and_secrets_are_not_shown<S: Facts>(rng: &mut StdRng) {
    let (short, error) =
        (&[7; 31][..], |expected| Some(Error::InvalidLength { expected, actual: 31 }));
    assert_eq!(Signature::<S>::try_from(short).err(), error(64));
    assert_eq!(SigningKey::<S>::try_from(short).err(), error(32));
    assert_eq!(VerifyingKey::<S>::try_from(short).err(), error(32));
    assert_eq!(dh::SecretKey::<S>::try_from(short).err(), error(32));
    assert_eq!(qid::SecretKey::<S>::try_from(short).err(), error(32));
    assert_eq!(qid::PublicKey::<S>::try_from(short).err(), error(32));

    let shown = |value: &dyn std::fmt::Debug| format!("{value:?}").replace(S::NAME, "");
    let prover = qid::SecretKey::<S>::generate_with(rng).unwrap();
    assert_eq!(shown(&signing_key::<S>(rng)), "::SigningKey(..)");
    assert_eq!(shown(&dh::SecretKey::<S>::generate_with(rng).unwrap()), "::dh::SecretKey(..)");
    assert_eq!(shown(&prover), "::qid::SecretKey(..)");
    assert_eq!(shown(&prover.commit_with(rng).unwrap().0), "::qid::Prover(..)");
    let base = VerifyingKey::<S>::from_bytes(&hex(S::BASE_POINT)).unwrap();
    assert_eq!(shown(&base), format!("::VerifyingKey({})", S::BASE_POINT));
}

struct Broken;

impl TryCryptoRng for Broken {}

impl TryRng for Broken {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
        Err(std::fmt::Error)
    }
}

pub fn a_broken_random_source_is_an_error<S: Facts>(rng: &mut StdRng) {
    let prover = qid::SecretKey::<S>::generate_with(rng).unwrap();
    let errors = [
        SigningKey::<S>::generate_with(&mut Broken).err(),
        dh::SecretKey::<S>::generate_with(&mut Broken).err(),
        qid::SecretKey::<S>::generate_with(&mut Broken).err(),
        prover.commit_with(&mut Broken).err(),
        prover.public_key().challenge_with(&[0; 32], &mut Broken).err(),
    ];
    assert_eq!(errors, [Some(Error::Randomness); 5]);
}

pub fn the_optional_traits_match_the_methods<S: Facts>(rng: &mut StdRng) {
    use signature::{Keypair, SignatureEncoding, Signer, Verifier};

    let key = SigningKey::<S>::generate_with(rng).unwrap();
    let (public, signature) = (Keypair::verifying_key(&key), Signer::sign(&key, b"yes"));
    assert_eq!(SignatureEncoding::to_bytes(&signature), key.sign(b"yes").to_bytes());
    assert!(Verifier::verify(&public, b"yes", &signature).is_ok());
    assert!(Verifier::verify(&public, b"no", &signature).is_err());

    check_parts(&key);

    let json = serde_json::to_string(&(public, signature)).unwrap();
    assert_eq!(serde_json::from_str::<(_, _)>(&json).ok(), Some((public, signature)));
}

pub fn a_message_that_changes_is_not_signed<S: Facts>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    crate::support::check_sources(rng, &|message| key.sign(message), &|read| key.sign_from(read));
    crate::support::check_sources(rng, &|message| key.sign_strict(message), &|read| {
        key.sign_strict_from(read)
    });
}
