//! Questions about the prime-order groups and their protocols.

use curtsig::generic::{Point, Scalar, Scheme, Signature, SigningKey, VerifyingKey, dh};
use curtsig::{Error, Prehash, do255e, do255s, gls254, jq255e, jq255s};

use crate::question::{Answer, NoResult, Question, agreement, bytes, decode, verdict};
use crate::{Mode, batch};

pub fn answer_gls254(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    answer_all::<gls254::Gls254>(questions, mode, |question| match question.words()[..] {
        ["raw-ecdh", k, point] => {
            let product = gls254::raw_ecdh(&decode(k)?, &decode(point)?)?;
            Ok(hex::encode(product.as_bytes()))
        }
        _ => Err(question.unknown()),
    })
}

pub fn answer_jq255e(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    answer_all::<jq255e::Jq255e>(questions, mode, |question| Err(question.unknown()))
}

pub fn answer_jq255s(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    answer_all::<jq255s::Jq255s>(questions, mode, |question| Err(question.unknown()))
}

pub fn answer_do255e(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    answer_all::<do255e::Do255e>(questions, mode, |question| {
        keygen(question, do255e::SigningKey::from_seed)
    })
}

pub fn answer_do255s(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    answer_all::<do255s::Do255s>(questions, mode, |question| {
        keygen(question, do255s::SigningKey::from_seed)
    })
}

fn keygen<S: Scheme>(question: &Question, from_seed: fn(&[u8]) -> SigningKey<S>) -> Answer {
    match question.words()[..] {
        ["keygen", seed] => Ok(hex::encode(from_seed(&bytes(seed)?).to_bytes())),
        _ => Err(question.unknown()),
    }
}

/// `own` answers the operations that this scheme alone has.
fn answer_all<S: Scheme>(
    questions: &[&Question],
    mode: Mode,
    own: fn(&Question) -> Answer,
) -> Vec<Answer> {
    let mut batched = batch::Answers::new();
    if mode == Mode::Batch {
        batched = batch::answer::<S>(questions);
    }
    (questions.iter().enumerate())
        .map(|(index, question)| {
            (batched.remove(&index)).unwrap_or_else(|| answer::<S>(question, mode, own))
        })
        .collect()
}

fn answer<S: Scheme>(question: &Question, mode: Mode, own: fn(&Question) -> Answer) -> Answer {
    let point = decode::<Point<S>>;
    let scalar = decode::<Scalar<S>>;
    let encode = |point: Point<S>| hex::encode(point.to_bytes());
    Ok(match question.words()[..] {
        ["decode", p] => point(p).map(|_| "ok".to_owned())?,
        ["add", p, q] => encode(point(p)? + point(q)?),
        ["neg", p] => encode(-point(p)?),
        ["xdouble", p, n] => {
            let malformed = |_| NoResult::Malformed(format!("bad count `{n}`"));
            encode(point(p)?.double_n(n.parse().map_err(malformed)?))
        }
        ["mul", p, k] => encode(point(p)? * scalar(k)?),
        ["mulgen", k] => encode(Point::mul_base(&scalar(k)?)),
        ["reduce", data] => hex::encode(Scalar::<S>::reduce(&bytes(data)?).to_bytes()),
        ["map", data] => encode(Point::map_from_bytes(&decode(data)?)),
        ["hash", name, data] => encode(match message(name, data)? {
            Message::Raw(message) => Point::hash(&message),
            Message::Hashed(digest) => Point::hash_prehashed(&digest)?,
        }),
        ["pubkey", key] => hex::encode(decode::<SigningKey<S>>(key)?.verifying_key().to_bytes()),
        ["sign", key, seed, name, data] => {
            hex::encode(sign::<S>(&decode(key)?, &bytes(seed)?, &message(name, data)?)?)
        }
        ["verify", key, signature, name, data] => {
            verify::<S>(&decode(key)?, &decode(signature)?, &message(name, data)?, mode)?
        }
        ["ecdh", key, peer] => agree::<S>(&decode(key)?, &bytes(peer)?),
        _ => own(question)?,
    })
}

enum Message {
    Raw(Vec<u8>),
    Hashed(Prehash),
}

fn message(hash_name: &str, data: &str) -> Result<Message, NoResult> {
    let data = bytes(data)?;
    Ok(match hash_name {
        "raw" => Message::Raw(data),
        name => Message::Hashed(Prehash::new(name.parse()?, &data)?),
    })
}

fn sign<S: Scheme>(
    key: &SigningKey<S>,
    seed: &[u8],
    message: &Message,
) -> Result<Signature<S>, Error> {
    match (message, seed) {
        (Message::Raw(message), []) => Ok(key.sign(message)),
        (Message::Raw(message), seed) => Ok(key.sign_hedged(message, seed)),
        (Message::Hashed(digest), []) => key.sign_prehashed(digest),
        (Message::Hashed(digest), seed) => key.sign_prehashed_hedged(digest, seed),
    }
}

fn verify<S: Scheme>(
    key: &VerifyingKey<S>,
    signature: &Signature<S>,
    message: &Message,
    mode: Mode,
) -> Answer {
    verdict(match (message, mode) {
        (Message::Raw(message), Mode::Prepared) => key.prepare().verify(message, signature),
        (Message::Raw(message), _) => key.verify(message, signature),
        (Message::Hashed(digest), Mode::Prepared) => {
            key.prepare().verify_prehashed(digest, signature)
        }
        (Message::Hashed(digest), _) => key.verify_prehashed(digest, signature),
    })
}

fn agree<S: Scheme>(key: &dh::SecretKey<S>, peer: &[u8]) -> String {
    let (hidden, valid) = key.agree_hiding_failure(peer);
    let plain = dh::PublicKey::try_from(peer).and_then(|peer| key.agree(&peer));
    // One answer speaks for both forms, so they must not differ.
    if plain.ok().map(|shared| *shared.as_bytes()) != bool::from(valid).then(|| *hidden.as_bytes())
    {
        return "agree and agree_hiding_failure differ".to_owned();
    }
    agreement(hidden.as_bytes(), valid.into())
}
