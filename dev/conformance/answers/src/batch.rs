//! Signing, verification and agreement through the batch calls.

use std::collections::BTreeMap;

use curtsig::generic::{Scheme, Signature, SigningKey, VerifyingKey, dh, verify_batch};

use crate::question::{Answer, NoResult, Question, agreement, bytes, decode, verdict};

/// Answers by the index of their question.
pub type Answers = BTreeMap<usize, Answer>;

/// Signing and agreement take one key for a whole batch, and few questions share a key. So each key
/// gets the items of its neighbours too, this many: enough to fill 16 lanes and leave a remainder.
pub const NEIGHBOURS: usize = 19;

/// Answers what the batch calls can take: raw mode, an empty seed, and arguments that decode.
pub fn answer<S: Scheme>(questions: &[&Question]) -> Answers {
    let mut batches =
        Batches::<S> { signing: Vec::new(), verifying: Vec::new(), agreeing: Vec::new() };
    for (index, question) in questions.iter().enumerate() {
        // An argument that fails here fails again, and is reported, when answered singly.
        let _ = batches.add(index, question);
    }
    let mut answers = Answers::new();
    batches.sign(&mut answers);
    batches.verify(&mut answers);
    batches.agree(&mut answers);
    answers
}

struct Item<Key, Input> {
    question: usize,
    key: Key,
    input: Input,
}

type Signed<S> = (Vec<u8>, Signature<S>);

struct Batches<S: Scheme> {
    signing: Vec<Item<SigningKey<S>, Vec<u8>>>,
    verifying: Vec<Item<VerifyingKey<S>, Signed<S>>>,
    agreeing: Vec<Item<dh::SecretKey<S>, dh::PublicKey<S>>>,
}

impl<S: Scheme> Batches<S> {
    fn add(&mut self, index: usize, question: &Question) -> Result<(), NoResult> {
        match question.words()[..] {
            ["sign", key, "-", "raw", message] => self.signing.push(Item {
                question: index,
                key: decode(key)?,
                input: bytes(message)?,
            }),
            ["verify", key, signature, "raw", message] => self.verifying.push(Item {
                question: index,
                key: decode(key)?,
                input: (bytes(message)?, decode(signature)?),
            }),
            ["ecdh", key, peer] => self.agreeing.push(Item {
                question: index,
                key: decode(key)?,
                input: decode(peer)?,
            }),
            _ => {}
        }
        Ok(())
    }

    fn sign(&self, answers: &mut Answers) {
        for batch in self.signing.chunks(NEIGHBOURS) {
            for (position, item) in batch.iter().enumerate() {
                let messages = batch.iter().map(|item| &item.input[..]);
                let signatures: Vec<_> = item.key.sign_batch(messages).collect();
                answers.insert(item.question, Ok(hex::encode(signatures[position].as_ref())));
            }
        }
    }

    fn verify(&self, answers: &mut Answers) {
        let items = self.verifying.iter();
        let mut verdicts =
            verify_batch(items.map(|item| (&item.key, &item.input.0[..], &item.input.1)));
        for item in &self.verifying {
            let result = verdicts.next().expect("a verdict for each item");
            answers.insert(item.question, verdict(result));
        }
    }

    fn agree(&self, answers: &mut Answers) {
        for batch in self.agreeing.chunks(NEIGHBOURS) {
            for (position, item) in batch.iter().enumerate() {
                let peers = batch.iter().map(|item| &item.input);
                let results: Vec<_> = item.key.agree_batch(peers).collect();
                let answer = match &results[position] {
                    Ok(shared) => agreement(shared.as_bytes(), true),
                    // A batch gives only the verdict on a bad peer, not the substitute key.
                    Err(_) => {
                        let (substitute, _) = item.key.agree_hiding_failure(&item.input.to_bytes());
                        agreement(substitute.as_bytes(), false)
                    }
                };
                answers.insert(item.question, Ok(answer));
            }
        }
    }
}
