//! The parts of the API that no peer has.

use curtsig::generic::{Point, Scalar, Scheme, Signature, SigningKey, VerifyingKey, dh};
use curtsig::{Error, HashName, Prehash};
use rand::rngs::StdRng;
use subtle::ConditionallySelectable;
use zeroize::Zeroize;

use crate::support::{bytes, scalar, signing_key};

#[expect(clippy::op_ref, clippy::eq_op, reason = "the operators are under test")]
pub fn operators_obey_the_laws_of_a_group<S: Scheme>(rng: &mut StdRng) {
    for _ in 0..40 {
        let (a, b) = (scalar::<S>(rng), scalar::<S>(rng));
        let (p, q) = (Point::<S>::hash(&bytes(rng, 20)), Point::mul_base(&b));
        assert_eq!(p * (a + b), a * p + &p * &b);
        assert_eq!(p * (a - b), &p * a - p * &b);
        assert_eq!(q * a, Point::mul_base(&(a * b)));
        assert_eq!(-&a * p, -&(p * a));
        assert_eq!((p + p, p - p, p + Point::IDENTITY), (p.double(), Point::IDENTITY, p));
        assert_eq!((p.double_n(0), p.double_n(3)), (p, p * Scalar::from(8)));
        assert_eq!(Point::<S>::IDENTITY.double() * a, Point::default());
        for (x, y) in [(p, -p), (p, Point::IDENTITY), (Point::IDENTITY, p)] {
            assert_ne!(x, y);
        }
        assert_ne!(a, a + Scalar::ONE);

        let (mut point, mut k) = (p, a);
        point += q;
        point *= &a;
        point -= &p;
        k *= b;
        k += &a;
        k -= b;
        assert_eq!((point, k), ((p + q) * a - p, a * b + a - b));
        for (bit, chosen) in [(0, (p, a)), (1, (q, b))] {
            let point = Point::conditional_select(&p, &q, bit.into());
            assert_eq!((point, Scalar::conditional_select(&a, &b, bit.into())), chosen);
        }
        point.zeroize();
        k.zeroize();
        assert_eq!((point, k), (Point::IDENTITY, Scalar::ZERO));
    }
}

pub fn streams_give_the_verdict_of_the_whole<S: Scheme>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    let whole: Vec<u8> = (0..=255).collect();
    for length in [0, 1, 62, 63, 64, 127, 128, 256] {
        let (message, signature) = (&whole[..length], key.sign(&whole[..length]));
        let starts = [
            key.verifying_key().verify_stream(&signature),
            #[cfg(feature = "alloc")]
            key.verifying_key().prepare().verify_stream(&signature),
        ];
        for (start, piece) in
            starts.iter().flat_map(|start| [1, 7, 63, 64, 300].map(|piece| (start, piece)))
        {
            let mut verifier = start.clone();
            message.chunks(piece).for_each(|piece| verifier.update(piece));
            verifier.update(&[]);
            assert_eq!(verifier.clone().finish(), Ok(()));
            verifier.update(&[0]);
            assert_eq!(verifier.finish(), Err(Error::InvalidSignature));
        }
    }
}

pub fn modes_do_not_accept_each_others_signatures<S: Scheme>(rng: &mut StdRng) {
    let (key, digest) = (signing_key::<S>(rng), [7; 32]);
    let prehashes =
        [HashName::Sha256, HashName::Blake2s].map(|hash| Prehash::new(hash, &digest).unwrap());
    let [first, second] = prehashes.map(|prehash| key.sign_prehashed(&prehash).unwrap());
    let signatures = [key.sign(&digest), first, second];
    let public = key.verifying_key();
    for (mode, signature) in signatures.iter().enumerate() {
        let [first, second] =
            prehashes.map(|prehash| public.verify_prehashed(&prehash, signature).is_ok());
        assert_eq!(
            [public.verify(&digest, signature).is_ok(), first, second],
            [0, 1, 2].map(|own| own == mode)
        );
    }
}

pub fn wrong_lengths_and_values_are_named<S: Scheme>(_: &mut StdRng) {
    for actual in [0, 31, 33] {
        let bytes = &[1; 33][..actual];
        let errors = [
            SigningKey::<S>::try_from(bytes).err(),
            VerifyingKey::<S>::try_from(bytes).err(),
            dh::SecretKey::<S>::try_from(bytes).err(),
            dh::PublicKey::<S>::try_from(bytes).err(),
            Point::<S>::try_from(bytes).err(),
            Scalar::<S>::try_from(bytes).err(),
        ];
        assert_eq!(errors, [Some(Error::InvalidLength { expected: 32, actual }); 6]);
        let expected = size_of::<S::SignatureBytes>();
        assert_eq!(Signature::<S>::try_from(bytes), Err(Error::InvalidLength { expected, actual }));
    }
    for &hash in HashName::ALL {
        assert_eq!(hash.name().parse(), Ok(hash));
        if hash.name().starts_with("sha") {
            assert!(hash.name().ends_with(&(8 * hash.digest_len()).to_string()), "{hash}");
        }
        for actual in [0, hash.digest_len() - 1, hash.digest_len() + 1] {
            assert_eq!(
                Prehash::new(hash, &vec![0; actual]),
                Err(Error::InvalidDigestLength { hash, actual })
            );
        }
    }
    assert_eq!("raw".parse::<HashName>(), Err(Error::UnknownHash));

    let mut order = (-Scalar::<S>::ONE).to_bytes();
    assert!(SigningKey::<S>::from_bytes(&order).is_ok());
    order[0] += 1;
    assert_eq!(Scalar::<S>::from_bytes(&order), Err(Error::InvalidScalar));
    for secret in [[0; 32], order, [0xFF; 32]] {
        assert_eq!(SigningKey::<S>::from_bytes(&secret).err(), Some(Error::InvalidSecretKey));
        assert_eq!(dh::SecretKey::<S>::from_bytes(&secret).err(), Some(Error::InvalidSecretKey));
    }
}

pub fn hashes_to_scalars_are_as_documented<S: Scheme>(rng: &mut StdRng) {
    use blake2::{Blake2s256, Digest};
    use shake::{ExtendableOutput, Shake256};

    let (message, mut digest) = (bytes(rng, 200), [0; 32]);
    if S::NAME.starts_with("do255") {
        Shake256::digest_xof(
            [S::NAME.as_bytes(), b"-hash-to-scalar::", &message].concat(),
            &mut digest,
        );
    } else {
        digest = Blake2s256::digest([b"\x03R", &message[..]].concat()).into();
    }
    assert_eq!(Scalar::<S>::hash(&message), Scalar::reduce(&digest));
}

pub fn secrets_are_not_shown<S: Scheme>(rng: &mut StdRng) {
    let key = dh::SecretKey::<S>::generate_with(rng).unwrap();
    let shared = key.agree(&key.public_key()).unwrap();
    let shown = format!("{:?} {key:?} {:#?} {shared:?}", signing_key::<S>(rng), scalar::<S>(rng));
    let name = S::NAME;
    assert_eq!(
        shown,
        format!(
            "{name}::SigningKey(..) {name}::dh::SecretKey(..) {name}::Scalar(..) SharedSecret(..)"
        )
    );
}

/// Gives zeros, or fails, and counts the draws.
struct Broken(Result<(), std::fmt::Error>, usize);

impl rand_core::TryRng for Broken {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        self.0.map(|()| 0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        self.0.map(|()| 0)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.1 += 1;
        self.0.map(|()| bytes.fill(0))
    }
}

impl rand_core::TryCryptoRng for Broken {}

pub fn a_broken_random_source_is_an_error<S: Scheme>(_: &mut StdRng) {
    for (outcome, draws) in [(Ok(()), 4), (Err(std::fmt::Error), 1)] {
        let mut source = Broken(outcome, 0);
        assert_eq!(SigningKey::<S>::generate_with(&mut source).err(), Some(Error::Randomness));
        assert_eq!(source.1, draws);
        assert_eq!(dh::SecretKey::<S>::generate_with(&mut source).err(), Some(Error::Randomness));
    }
}

pub fn the_signature_traits_match_the_methods<S: Scheme>(rng: &mut StdRng)
where
    Signature<S>: signature::SignatureEncoding,
{
    use signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
    use signature::{
        Keypair, RandomizedMultipartSigner, RandomizedSigner, SignatureEncoding, Signer, Verifier,
    };

    let key = signing_key::<S>(rng);
    let (public, plain) = (Keypair::verifying_key(&key), Signer::sign(&key, b"message"));
    assert_eq!((public, plain), (key.verifying_key(), key.sign(b"message")));
    assert_eq!(SignatureEncoding::to_bytes(&plain).as_ref(), plain.as_ref());
    let hedged = key.sign_with_rng(rng, b"message");
    assert_ne!(hedged, plain);
    assert!(key.try_sign_with_rng(&mut Broken(Err(std::fmt::Error), 0), b"message").is_err());
    let verifiers: &[&dyn Verifier<Signature<S>>] = &[
        &public,
        #[cfg(feature = "alloc")]
        &public.prepare(),
    ];
    for verifier in verifiers {
        assert!(verifier.verify(b"message", &hedged).is_ok());
        assert!(verifier.verify(b"massage", &hedged).is_err());
    }

    crate::support::check_parts(&key);
    let hedged = key.multipart_sign_with_rng(rng, &[b"mes", b"sage"]);
    assert!(hedged != plain && public.verify(b"message", &hedged).is_ok());

    let (digest, prehashed) = ([7; 32], key.sign_prehash(&[7; 32]).unwrap());
    assert_eq!(
        Ok(prehashed),
        key.sign_prehashed(&Prehash::new(HashName::Blake2s, &digest).unwrap())
    );
    let hedged = key.sign_prehash_with_rng(rng, &digest).unwrap();
    assert!(hedged != prehashed && public.verify_prehash(&digest, &hedged).is_ok());
    assert!(
        public.verify_prehash(&[8; 32], &hedged).is_err() && key.sign_prehash(&[7; 64]).is_err()
    );
}

pub fn what_qdsa_needs_apart_is_no_different<S: Scheme>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    for message in (0..8).map(|byte| [byte]) {
        assert_eq!(key.sign_strict(&message), key.sign(&message));
        assert_eq!(key.verifying_key().verify_strict(&message, &key.sign(&message)), Ok(()));
    }
    let [ours, theirs] = [(); 2].map(|()| dh::SecretKey::<S>::generate_with(rng).unwrap());
    assert_eq!(
        ours.derive_key(&theirs.public_key()).unwrap(),
        theirs.agree(&ours.public_key()).unwrap()
    );
}

pub fn a_message_that_changes_is_not_signed<S: Scheme>(rng: &mut StdRng) {
    let key = signing_key::<S>(rng);
    crate::support::check_sources(rng, &|message| key.sign(message), &|read| key.sign_from(read));
    crate::support::check_sources(rng, &|message| key.sign_hedged(message, b"seed"), &|read| {
        key.sign_hedged_from(read, b"seed")
    });
}
