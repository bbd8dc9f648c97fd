//! Checking tokens.

use std::fmt;
use std::sync::OnceLock;

use super::{Encoding, Token, checked_context};
use crate::error::Cause;
use crate::mishap::{CASE, lost_case};
use crate::scheme::BatchVerifier;
use crate::statement::ForTokens;
use crate::{Error, PublicKey};

/// Fewer tokens than this are verified one by one, which spares a lone one the key's table.
const SMALLEST_BATCH: usize = 8;

/// Checks the tokens of some trusted keys and one context. Threads can share it.
///
/// ```
/// use curtsig_formats::token::{Encoding, Signer, Verifier};
/// use curtsig_formats::{Scheme, SecretKey};
///
/// let key = SecretKey::generate(Scheme::default())?;
/// let token = Signer::new(&key, "", Encoding::Base64)?.sign(b"seat 14")?;
///
/// let verifier = Verifier::new(&[key.public_key().clone()], "", Encoding::Base64)?;
/// let verdicts = verifier.verify_batch(&[token.as_bytes(), b"forged"]);
/// assert!(matches!(&verdicts[..], [Ok(payload), Err(_)] if payload == b"seat 14"));
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
pub struct Verifier {
    keys: Vec<(PublicKey, OnceLock<BatchVerifier>)>,
    context: String,
    encoding: Encoding,
}

impl Verifier {
    /// How many tables, of up to 400 KiB, a verifier has at a time. The first keys keep theirs. Any
    /// later key has one only while it checks a batch.
    pub const MOST_TABLES: usize = 16;

    /// A token does not name its key, so the keys are tried in turn: put the busiest first.
    pub fn new(keys: &[PublicKey], context: &str, encoding: Encoding) -> Result<Self, Error> {
        let keys = keys.iter().map(|key| (key.clone(), OnceLock::new())).collect();
        Ok(Self { keys, context: checked_context(context)?, encoding })
    }

    /// The payload of a good token, which may have blanks around it. The [module](super) has an
    /// example.
    pub fn verify(&self, token: impl AsRef<[u8]>) -> Result<Vec<u8>, Error> {
        self.verify_batch(&[token.as_ref()]).remove(0)
    }

    /// Gives for each token what [`verify`](Self::verify) gives, in less time.
    pub fn verify_batch(&self, tokens: &[&[u8]]) -> Vec<Result<Vec<u8>, Error>> {
        let tokens: Vec<_> = tokens.iter().map(|text| Token::parse(text, self.encoding)).collect();
        let mut good = vec![false; tokens.len()];
        for (place, (key, kept)) in self.keys.iter().enumerate() {
            let passing = OnceLock::new();
            let prepared = if place + 1 < Self::MOST_TABLES { kept } else { &passing };
            let (verdicts, open): (Vec<&mut bool>, Vec<&Token>) = (good.iter_mut().zip(&tokens))
                .filter_map(|(good, token)| Some((good, token.as_ref().ok()?)))
                .filter(|(good, token)| !**good && token.scheme == key.scheme())
                .unzip();
            for (good, verdict) in verdicts.into_iter().zip(self.check(key, prepared, &open)) {
                *good = verdict;
            }
        }
        let conclude = |(token, good): (Result<Token, Error>, bool)| match token? {
            token if good => Ok(token.into_payload()),
            token => self.fault(&token).fail(),
        };
        tokens.into_iter().zip(good).map(conclude).collect()
    }

    fn check(
        &self,
        key: &PublicKey,
        prepared: &OnceLock<BatchVerifier>,
        tokens: &[&Token],
    ) -> Vec<bool> {
        let payloads = tokens.iter().map(|token| token.unverified_payload());
        let statements = ForTokens::new(key.scheme(), &self.context, payloads);
        let signatures: Vec<_> = tokens.iter().map(|token| token.signature()).collect();
        if tokens.len() < SMALLEST_BATCH {
            let pairs = statements.each().into_iter().zip(signatures);
            pairs.map(|(statement, signature)| key.verifier.verify(statement, signature)).collect()
        } else {
            prepared.get_or_init(|| key.verifier.prepare())(&statements.each(), &signatures)
        }
    }

    fn fault(&self, token: &Token) -> Cause {
        if self.encoding == Encoding::Base64 && lost_case(&self.encoding.encode(&token.bytes)) {
            Cause::BadSignature(CASE)
        } else if self.keys.iter().any(|(key, _)| key.scheme() == token.scheme) {
            Cause::BadSignature("the token has changed, or is of another key or context")
        } else {
            Cause::OtherScheme(token.scheme)
        }
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("context", &self.context).finish_non_exhaustive()
    }
}
