//! qID, the paper's section 2.3. The labels and bytes are ours, and are specified in `docs/qdsa.md`.

use zeroize::Zeroize;

use super::hash::hash_to_scalar;
use super::{Qdsa, Signer, decode_vartime, holds};
use crate::Error;
use crate::arch::{Callee, Token};
use crate::curve::{Encoding, Relation, Variety};
use crate::protocol::{Form, Verifier};
use crate::scalar::Residue;

fn hash<V: Variety>(token: Token, parts: &[&[u8]]) -> Residue<V> {
    let mut scalar = Residue::ZERO;
    hash_to_scalar(token, &mut scalar, parts);
    scalar
}

/// The label keeps the key apart from the signing key of the same seed, and the name from the
/// other variety's.
pub(crate) fn expand<V: Variety>(token: Token, scheme: &str, seed: &[u8; 32]) -> Signer<V> {
    let mut signer = Signer::blank(seed);
    signer.expand(token, &[b"qID key v1 ", scheme.as_bytes(), seed]);
    signer.compute_public(token);
    signer
}

/// The r of a commitment. Wiped on drop.
pub(crate) struct Nonce<V>(Residue<V>);

impl<V: Variety> Nonce<V> {
    /// The nonce key keeps r secret even if `random` can be guessed, as long as it never repeats.
    pub(crate) fn commit(token: Token, prover: &Signer<V>, random: &[u8; 32]) -> (Self, Encoding) {
        let nonce = Self(hash(token, &[&prover.nonce_key, random]));
        let mut commitment = [[0; 32]];
        V::commit(token, core::slice::from_ref(&nonce.0), &mut commitment);
        (nonce, commitment[0])
    }

    /// The caller must drop the nonce after one call.
    pub(crate) fn respond(
        &self,
        token: Token,
        prover: &Signer<V>,
        challenge: &[u8; 32],
    ) -> Result<[u8; 32], Error> {
        token.expect(Callee::Scalars);
        let mut c = decode_vartime(challenge, Form::Strict).ok_or(Error::InvalidChallenge)?;
        let mut response = self.0;
        prover.respond(Form::Plain, &mut response, &mut c);
        Ok(response.encode())
    }
}

impl<V> Drop for Nonce<V> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// It depends on the commitment, so that a prover who can guess `random` still cannot pick the
/// commitment to suit the challenge.
pub(crate) fn challenge<V: Variety>(
    token: Token,
    key: &Verifier<Qdsa<V>>,
    commitment: &Encoding,
    random: &[u8; 32],
) -> Residue<V> {
    hash(token, &[b"qID challenge v1", commitment, &key.encoding, random]).even()
}

pub(crate) fn verify<V: Variety>(
    token: Token,
    key: &Verifier<Qdsa<V>>,
    commitment: &Encoding,
    h: Residue<V>,
    response: &[u8; 32],
) -> Result<(), Error> {
    let s = decode_vartime(response, Form::Plain);
    let is_good = s.is_some_and(|s| holds(token, &key.point, Relation { commitment, s, h }));
    is_good.then_some(()).ok_or(Error::InvalidResponse)
}
