//! Questions about qDSA and key agreement on a Kummer variety.

use curtsig::generic::qdsa::{self, Scheme, Signature, SigningKey, VerifyingKey, dh};
use curtsig::qdsa25519::{self, Curve25519, UnequivocalKey};

use crate::Mode;
use crate::batch::NEIGHBOURS;
use crate::question::{Answer, NoResult, Question, bytes, decode, verdict};

pub fn answer_curve25519(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    use qdsa25519::SigningKey;

    answer_all::<Curve25519>(questions, mode, |question| match question.words()[..] {
        ["pubkey-unequivocal", seed] => {
            Ok(hex::encode(decode::<SigningKey>(seed)?.unequivocal_key().to_bytes()))
        }
        ["sign-unequivocal", seed, message] => {
            Ok(hex::encode(decode::<SigningKey>(seed)?.sign(&bytes(message)?)))
        }
        ["verify-unequivocal", key, signature, message] => {
            verdict(decode::<UnequivocalKey>(key)?.verify(&bytes(message)?, &decode(signature)?))
        }
        ["sign-x25519", secret, message] => {
            Ok(hex::encode(SigningKey::from_x25519(&decode(secret)?).sign(&bytes(message)?)))
        }
        _ => Err(question.unknown()),
    })
}

#[cfg(feature = "all-schemes")]
pub fn answer_kummer(questions: &[&Question], mode: Mode) -> Vec<Answer> {
    use curtsig::qdsa_kummer;

    answer_all::<qdsa_kummer::Kummer>(questions, mode, |question| match question.words()[..] {
        ["decode", point] if qdsa_kummer::is_point_vartime(&decode(point)?) => Ok("ok".to_owned()),
        ["decode", _] => Err(NoResult::Rejected),
        _ => Err(question.unknown()),
    })
}

/// `own` answers the operations that this scheme alone has.
fn answer_all<S: Scheme>(
    questions: &[&Question],
    mode: Mode,
    own: fn(&Question) -> Answer,
) -> Vec<Answer> {
    let batches = questions.chunks(if mode == Mode::Batch { NEIGHBOURS } else { 1 });
    let answers = batches.flat_map(|neighbours| {
        (0..neighbours.len()).map(move |index| answer::<S>(&Batch { neighbours, index }, mode, own))
    });
    answers.collect()
}

/// A question among its neighbours, whose items fill the rest of a batch call.
struct Batch<'a> {
    neighbours: &'a [&'a Question],
    index: usize,
}

impl Batch<'_> {
    /// The items that `read` finds in the words of the questions, and the place of ours.
    fn items<T>(
        &self,
        read: impl Fn(&[&str]) -> Result<T, NoResult>,
    ) -> Result<(Vec<T>, usize), NoResult> {
        let ours = self.neighbours[self.index].words();
        let alike = |questions: &[&Question]| -> Vec<T> {
            let words = questions.iter().map(|question| question.words());
            words.filter(|words| words.len() == ours.len()).flat_map(|words| read(&words)).collect()
        };
        let mut items = alike(&self.neighbours[..self.index]);
        let place = items.len();
        items.push(read(&ours)?);
        items.extend(alike(&self.neighbours[self.index + 1..]));
        Ok((items, place))
    }
}

fn answer<S: Scheme>(batch: &Batch, mode: Mode, own: fn(&Question) -> Answer) -> Answer {
    let question = batch.neighbours[batch.index];
    let strict = question.op.ends_with("-strict");
    match question.words()[..] {
        ["pubkey", seed] => {
            Ok(hex::encode(decode::<SigningKey<S>>(seed)?.verifying_key().to_bytes()))
        }
        ["sign" | "sign-strict", seed, _] => sign::<S>(&decode(seed)?, batch, mode, strict),
        ["verify" | "verify-strict", _, _, _] => verify::<S>(batch, mode, strict),
        ["dh-pubkey", key] => {
            Ok(hex::encode(decode::<dh::SecretKey<S>>(key)?.public_key().to_bytes()))
        }
        ["dh", key, _] => agree::<S>(&decode(key)?, batch, mode),
        _ => own(question),
    }
}

fn sign<S: Scheme>(key: &SigningKey<S>, batch: &Batch, mode: Mode, strict: bool) -> Answer {
    let (messages, ours) = batch.items(|words| bytes(words[2]))?;
    let all = messages.iter().map(Vec::as_slice);
    let signature = match (mode, strict) {
        (Mode::Batch, false) => key.sign_batch(all).nth(ours),
        (Mode::Batch, true) => key.sign_batch_strict(all).nth(ours),
        (_, false) => Some(key.sign(&messages[ours])),
        (_, true) => Some(key.sign_strict(&messages[ours])),
    };
    Ok(hex::encode(signature.expect("a signature for each message")))
}

fn verify<S: Scheme>(batch: &Batch, mode: Mode, strict: bool) -> Answer {
    let (items, ours) = batch.items(|words| {
        let key: VerifyingKey<S> = decode(words[1])?;
        Ok((key, bytes(words[3])?, decode::<Signature<S>>(words[2])?))
    })?;
    let all = items.iter().map(|(key, message, signature)| (key, &message[..], signature));
    let (key, message, signature) = &items[ours];
    let result = match (mode, strict) {
        (Mode::Single, false) => Some(key.verify(message, signature)),
        (Mode::Single, true) => Some(key.verify_strict(message, signature)),
        (Mode::Prepared, false) => Some(key.prepare().verify(message, signature)),
        (Mode::Prepared, true) => Some(key.prepare().verify_strict(message, signature)),
        (Mode::Batch, false) => qdsa::verify_batch(all).nth(ours),
        (Mode::Batch, true) => qdsa::verify_batch_strict(all).nth(ours),
    };
    verdict(result.expect("a verdict for each item"))
}

fn agree<S: Scheme>(key: &dh::SecretKey<S>, batch: &Batch, mode: Mode) -> Answer {
    let (peers, ours) = batch.items(|words| decode::<dh::PublicKey<S>>(words[2]))?;
    let shared = match mode {
        Mode::Batch => key.agree_batch(&peers).nth(ours).expect("a result for each peer"),
        _ => key.agree(&peers[ours]),
    };
    Ok(hex::encode(shared?.as_bytes()))
}
