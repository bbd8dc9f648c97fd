//! Signing, every way to verify, and qID.

use curtsig::generic::{self, AnyScheme, Signature, SigningKey, VerifyingKey, qdsa, qdsa::qid};
use curtsig::qdsa25519::{self, Curve25519, UnequivocalKey};
use curtsig::{HashName, Prehash};

use crate::schemes::{Group, each_group, each_variety, run_one};
use crate::{Input, accepted, assert_batch, on_two_backends, vectors};

pub fn fuzz(input: &mut Input) {
    let groups = [each_group!(sign), each_group!(verify)];
    let varieties = [each_variety!(sign_qdsa), each_variety!(verify_qdsa), each_variety!(identify)];
    run_one(input, &[groups.as_flattened(), varieties.as_flattened(), &[verify_unequivocal]]);
}

/// A question for a verifier.
#[derive(Clone, PartialEq)]
pub struct Signed {
    pub key: Vec<u8>,
    pub signature: Vec<u8>,
    pub message: Vec<u8>,
    /// The function whose digest the message is.
    pub hash: Option<HashName>,
}

/// A vector or a new signature, with a small change or none. For a new one, also whether it is good.
/// `sign` takes a message, and gives a public key and a signature.
fn question<S: AnyScheme>(
    input: &mut Input,
    sign: impl Fn(&mut Input, &[u8]) -> ([u8; 32], Signature<S>),
) -> (Signed, Option<bool>) {
    let is_new = input.one_in(2);
    let original = if is_new {
        let message = input.bytes();
        let (key, signature) = sign(input, &message);
        Signed { key: key.into(), signature: signature.as_ref().into(), message, hash: None }
    } else {
        input.choose(&vectors::of(S::NAME).signed).clone()
    };
    let mut signed = original.clone();
    match input.below(4) {
        0 => {}
        1 => input.spoil::<S>(&mut signed.signature),
        2 => input.spoil::<S>(&mut signed.key),
        _ => input.spoil::<S>(&mut signed.message),
    }
    signed.key.resize(32, 0);
    signed.signature.resize(size_of::<S::SignatureBytes>(), 0);
    let is_good = is_new.then(|| signed == original);
    (signed, is_good)
}

impl Signed {
    fn signature<S: AnyScheme>(&self) -> Signature<S> {
        self.signature[..].try_into().unwrap()
    }

    /// The message in pieces of `size` bytes.
    fn feed(&self, size: u8, update: impl FnMut(&[u8])) {
        self.message.chunks(1 + usize::from(size)).chain([&[][..]]).for_each(update);
    }
}

fn sign<S: Group>(input: &mut Input) {
    let (secret, seed) = (S::secret(input), input.bytes());
    let ((hash, digest, prehash), (messages, places)) =
        (input.prehash(), input.batch(Input::bytes));
    let (plain, hedged, prehashed) = on_two_backends(input, || {
        let key = SigningKey::<S>::from_bytes(&secret).unwrap();
        let alone: Vec<_> = messages.iter().map(|message| key.sign(message)).collect();
        assert_batch(key.sign_batch(places.iter().map(|&item| &*messages[item])), &places, &alone);
        let hedged = key.sign_hedged(&messages[0], &seed);
        assert_eq!(key.verifying_key().verify(&messages[0], &hedged), Ok(()));
        let prehashed = accepted(key.sign_prehashed_hedged(&prehash, &seed));
        let verdict = prehashed.map(|made| key.verifying_key().verify_prehashed(&prehash, &made));
        assert!(verdict.is_none_or(|verdict| verdict.is_ok()));
        (alone[0], hedged, prehashed)
    });
    if let Some(crrl) = S::CRRL {
        let theirs = [
            (crrl.sign)(&secret, &[], "", &messages[0]),
            (crrl.sign)(&secret, &seed, "", &messages[0]),
            (crrl.sign)(&secret, &seed, hash.name(), &digest),
        ];
        let ours = [plain, hedged, prehashed.unwrap()];
        assert_eq!(ours.each_ref().map(Signature::as_ref), theirs, "against crrl");
    }
}

fn verify<S: Group>(input: &mut Input) {
    let sign = |input: &mut Input, message: &[u8]| {
        let key = SigningKey::<S>::from_bytes(&S::secret(input)).unwrap();
        (key.verifying_key().to_bytes(), key.sign(message))
    };
    let (piece, prepared) = (input.byte(), input.one_in(8));
    let (questions, places) = input.batch(|input| question(input, sign));
    let signatures: Vec<_> = questions.iter().map(|(signed, _)| signed.signature()).collect();
    let message = |item: usize| &*questions[item].0.message;

    on_two_backends(input, || {
        let mut verdicts = Vec::new();
        let keys: Vec<_> =
            questions.iter().map(|(signed, _)| VerifyingKey::try_from(&*signed.key).ok()).collect();
        for (((signed, expected), key), signature) in questions.iter().zip(&keys).zip(&signatures) {
            let prehash = signed.hash.and_then(|hash| Prehash::new(hash, &signed.message).ok());
            let is_good = key.is_some_and(|key| match &prehash {
                Some(prehash) => key.verify_prehashed(prehash, signature).is_ok(),
                None => key.verify(&signed.message, signature).is_ok(),
            });
            assert!(expected.is_none_or(|expected| is_good == expected));
            if let Some(crrl) = S::CRRL {
                let hash = prehash.and(signed.hash).map_or("", HashName::name);
                let key = signed.key[..].try_into().unwrap();
                let theirs = (crrl.verify)(key, &signed.signature, hash, &signed.message);
                assert_eq!(is_good, theirs, "against crrl");
            }
            verdicts.push(is_good);
        }

        // From here on all messages are raw, and a bad key gives way to a good one.
        let first = *keys.iter().flatten().next()?;
        let keys: Vec<_> = keys.iter().map(|key| key.unwrap_or(first)).collect();
        let verify =
            |key: &VerifyingKey<S>, item: usize| key.verify(message(item), &signatures[item]);
        let alone: Vec<_> = (0..keys.len()).map(|item| verify(&keys[item], item)).collect();
        let items = places.iter().map(|&item| (&keys[item], message(item), &signatures[item]));
        assert_batch(generic::verify_batch(items), &places, &alone);

        let mut streams = vec![keys[0].verify_stream(&signatures[0])];
        if prepared {
            let (key, items) = (keys[0].prepare(), 0..keys.len());
            let alone: Vec<_> = items.map(|item| verify(&keys[0], item)).collect();
            assert_eq!(key.verify(message(0), &signatures[0]), alone[0], "prepared against plain");
            let pairs = places.iter().map(|&item| (message(item), &signatures[item]));
            assert_batch(key.verify_batch(pairs), &places, &alone);
            streams.push(key.verify_stream(&signatures[0]));
        }
        for mut stream in streams {
            questions[0].0.feed(piece, |piece| stream.update(piece));
            assert_eq!(stream.finish(), alone[0], "stream against whole");
        }
        Some((verdicts, alone))
    });
}

fn sign_qdsa<S: qdsa::Scheme>(input: &mut Input) {
    let (seed, (messages, places)) = (input.array(), input.batch(Input::bytes));
    on_two_backends(input, || {
        let key = qdsa::SigningKey::<S>::from_seed(&seed);
        let batch = || places.iter().map(|&item| &*messages[item]);
        let plain: Vec<_> = messages.iter().map(|message| key.sign(message)).collect();
        let strict: Vec<_> = messages.iter().map(|message| key.sign_strict(message)).collect();
        assert_batch(key.sign_batch(batch()), &places, &plain);
        assert_batch(key.sign_batch_strict(batch()), &places, &strict);
        (key.verifying_key(), plain, strict)
    });
}

fn verify_qdsa<S: qdsa::Scheme>(input: &mut Input) {
    let sign = |input: &mut Input, message: &[u8]| {
        let key = qdsa::SigningKey::<S>::from_seed(&[input.byte(); 32]);
        (key.verifying_key().to_bytes(), key.sign(message))
    };
    let (piece, prepared) = (input.byte(), input.one_in(8));
    let (questions, places) = input.batch(|input| question(input, sign));
    let signatures: Vec<_> = questions.iter().map(|(signed, _)| signed.signature()).collect();
    let message = |item: usize| &*questions[item].0.message;
    // The plain verdicts and the strict ones, with the given key for each item.
    let verdicts = |keys: &[qdsa::VerifyingKey<S>]| -> (Vec<_>, Vec<_>) {
        let both = |(item, key): (usize, &qdsa::VerifyingKey<S>)| {
            let plain = key.verify(message(item), &signatures[item]);
            let strict = key.verify_strict(message(item), &signatures[item]);
            let is_even = signatures[item].as_ref()[32] % 2 == 0;
            assert_eq!(strict.is_ok(), plain.is_ok() && is_even);
            (plain, strict)
        };
        keys.iter().enumerate().map(both).unzip()
    };

    on_two_backends(input, || {
        let decode = |(signed, _): &(Signed, _)| qdsa::VerifyingKey::try_from(&*signed.key).ok();
        let decoded: Vec<_> = questions.iter().map(decode).collect();
        let first = *decoded.iter().flatten().next()?;
        let keys: Vec<_> = decoded.iter().map(|key| key.unwrap_or(first)).collect();
        let (plain, strict) = verdicts(&keys);
        for (((_, expected), key), verdict) in questions.iter().zip(&decoded).zip(&plain) {
            assert!(expected.is_none_or(|expected| expected == (key.is_some() && verdict.is_ok())));
        }
        let items = || places.iter().map(|&item| (&keys[item], message(item), &signatures[item]));
        assert_batch(qdsa::verify_batch(items()), &places, &plain);
        assert_batch(qdsa::verify_batch_strict(items()), &places, &strict);

        let (key, signature) = (keys[0], &signatures[0]);
        let streams = [key.verify_stream(signature), key.verify_stream_strict(signature)];
        let streamed = streams.map(|mut stream| {
            questions[0].0.feed(piece, |piece| stream.update(piece));
            stream.finish()
        });
        assert_eq!(streamed, [plain[0], strict[0]], "stream against whole");
        if prepared {
            let ((plain, strict), key) = (verdicts(&vec![key; keys.len()]), key.prepare());
            assert_eq!(key.verify(message(0), signature), plain[0], "prepared against plain");
            let pairs = || places.iter().map(|&item| (message(item), &signatures[item]));
            assert_batch(key.verify_batch(pairs()), &places, &plain);
            assert_batch(key.verify_batch_strict(pairs()), &places, &strict);
        }
        Some((decoded, plain))
    });
}

fn verify_unequivocal(input: &mut Input) {
    let (signed, expected) = question(input, |input, message| {
        let key = qdsa25519::SigningKey::from_x25519(&input.block::<Curve25519>());
        (key.unequivocal_key().to_bytes(), key.sign(message))
    });
    let (message, signature) = (&signed.message, &signed.signature());
    let is_good = on_two_backends(input, || {
        let key = UnequivocalKey::try_from(&*signed.key).ok();
        key.is_some_and(|key| key.verify(message, signature).is_ok())
    });
    assert!(expected.is_none_or(|expected| is_good == expected));
}

/// An exchange in which one of the key and the three messages may be changed on its way.
fn identify<S: qdsa::Scheme>(input: &mut Input) {
    let (seed, target, script) = (input.array(), input.below(5), input.bytes());
    on_two_backends(input, || {
        let (input, mut changed) = (&mut Input::new(&script), false);
        let mut send = |input: &mut Input, turn: usize, bytes: [u8; 32]| -> [u8; 32] {
            let mut sent = bytes.to_vec();
            if turn == target {
                input.spoil::<S>(&mut sent);
                sent.resize(32, 0);
                changed = sent != bytes;
            }
            sent.try_into().unwrap()
        };
        let key = qid::SecretKey::<S>::from_seed(&seed);
        let mut exchange = || {
            let public =
                qid::PublicKey::<S>::from_bytes(&send(input, 1, key.public_key().to_bytes()))?;
            let (prover, commitment) = key.commit_with(&mut Input::new(&seed))?;
            let (verifier, challenge) =
                public.challenge_with(&send(input, 2, commitment), input)?;
            let response = prover.respond(&send(input, 3, challenge))?;
            verifier.verify(&send(input, 4, response)).map(|()| response)
        };
        let outcome = exchange();
        assert_eq!(outcome.is_err(), changed);
        accepted(outcome)
    });
}
