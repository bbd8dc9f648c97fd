//! The suite of appendix A of "Double-Odd Jacobi Quartic": BLAKE2s, and signatures of 48 bytes, a
//! challenge c of 16 and then the response s.

use zeroize::{Zeroize, Zeroizing};

use super::KeyPair;
use super::message::{HashName, Message};
use super::schnorr::{Keys, commit, response, verdict};
use super::source::Source;
use super::suite::Suite;
use crate::Error;
use crate::ct::{Mask, Select};
use crate::curve::arithmetic::Claim;
use crate::curve::group::Stored;
use crate::curve::{Encoding, Group};
use crate::hash::{Blake2s, Prefix};
use crate::scalar::digits::Shape;
use crate::scalar::{Order, Residue};

const CHALLENGE_BYTES: usize = 16;

/// The byte that is hashed before the shared element, and the one before the secret in its place.
const SUCCESS: u8 = b'S';
const FAILURE: u8 = b'F';

#[derive(Clone)]
pub enum Short {}

pub trait ShortGroup: Group {
    /// μ, if the two words of a challenge stand for c₀ + μ·c₁, and not for one integer.
    const SPLIT_CHALLENGE: Option<Residue<Self::Curve>> = None;
}

#[derive(Clone)]
pub struct Signer<O> {
    /// d times 2^64 and the weight of each word of the challenge.
    weighted: [Residue<O>; 2],
    /// The hash after d ‖ Q, with which every nonce starts.
    nonce_prefix: Prefix,
}

impl<O: Order> Signer<O> {
    #[inline(always)]
    fn respond(&self, nonce: Residue<O>, challenge: &[u8; 32], signature: &mut [u8]) {
        let response = nonce + Residue::combine_over_2_64(self.weighted, words(challenge));
        let (c, s) = signature.split_at_mut(CHALLENGE_BYTES);
        c.copy_from_slice(&challenge[..CHALLENGE_BYTES]);
        s.copy_from_slice(&response.encode());
    }
}

impl<O: Order> Zeroize for Signer<O> {
    fn zeroize(&mut self) {
        self.weighted.zeroize();
        self.nonce_prefix.zeroize();
    }
}

#[derive(Clone)]
pub struct Stream {
    hasher: Blake2s,
    challenge: Option<[u64; 2]>,
}

/// The parts of `a` ‖ `b` ‖ M, for the prepared message M of A.2.1.
#[inline]
fn parts<'a>(a: &'a [u8], b: &'a [u8], message: Message<'a>) -> [&'a [u8]; 6] {
    match message.hash_id {
        None => [a, b, b"R", b"", b"", message.data],
        Some(id) => [a, b, b"H", id.as_bytes(), b"\0", message.data],
    }
}

#[inline]
fn words(challenge: &[u8]) -> [u64; 2] {
    let word = |i: usize| u64::from_le_bytes(challenge.as_chunks().0[i]);
    [word(0), word(1)]
}

/// The commitment of each signature, and the challenge that it must lead to, if any can do.
#[inline]
fn recover<G: ShortGroup, const N: usize>(
    keys: &Keys<'_, G>,
    signatures: &[&[u8]],
) -> ([Encoding; N], [Option<[u64; 2]>; N]) {
    let mut claims = [Claim { c: [[0; 4]; 2], s: Residue::ZERO }; N];
    let mut challenges = [None; N];
    for (i, signature) in signatures.iter().enumerate() {
        let ([low, high], (s, canonical)) = (words(signature), response::<G>(signature));
        let c = match G::SPLIT_CHALLENGE {
            Some(_) => [[low, 0, 0, 0], [high, 0, 0, 0]],
            None => [[low, high, 0, 0], [0; 4]],
        };
        (claims[i], challenges[i]) = (Claim { c, s }, canonical.then_some([low, high]));
    }
    (keys.recover(&claims[..signatures.len()], <Short as Suite<G>>::CHALLENGE), challenges)
}

impl<G: ShortGroup> Suite<G> for Short {
    type Signer = Signer<G::Curve>;
    type Stream = Stream;

    const CHALLENGE: Shape = match G::SPLIT_CHALLENGE {
        Some(_) => Shape { parts: 2, bits: 64 },
        None => Shape { parts: 1, bits: 128 },
    };

    fn hash_id(hash: HashName) -> Option<&'static str> {
        Some(hash.name())
    }

    fn signer(pair: &KeyPair<G>) -> Self::Signer {
        let weights = const {
            let low = Residue::ONE.shl_vartime(64);
            let high = if let Some(mu) = G::SPLIT_CHALLENGE { mu } else { low };
            [low.shl_vartime(256), high.shl_vartime(64 + 256)]
        };
        let mut block = Zeroizing::new([0; 64]);
        block[..32].copy_from_slice(&pair.secret.encode());
        block[32..].copy_from_slice(&pair.public);
        Signer {
            weighted: weights.map(|weight| weight.montgomery_mul(pair.secret)),
            nonce_prefix: Prefix::new(&block),
        }
    }

    /// A.2.2, with the nonces of A.2.4.
    #[inline]
    fn sign<const N: usize>(
        pair: &KeyPair<G>,
        signer: &Self::Signer,
        seed: &[u8],
        messages: &[Message<'_>],
        signatures: &mut [impl AsMut<[u8]>],
    ) {
        let seed_length = (seed.len() as u64).to_le_bytes();
        let digests = &mut [[0; 32]; N][..messages.len()];
        signer.nonce_prefix.hash_each(digests, |i| parts(&seed_length, seed, messages[i]));
        let (nonces, commitments) = commit::<G, N>(digests);
        // The challenges overwrite the secret digests.
        Prefix::EMPTY.hash_each(digests, |i| parts(&commitments[i], &pair.public, messages[i]));

        for ((signature, digest), &nonce) in signatures.iter_mut().zip(&*digests).zip(&*nonces) {
            signer.respond(nonce, digest, signature.as_mut());
        }
    }

    fn sign_from(
        pair: &KeyPair<G>,
        signer: &Self::Signer,
        seed: &[u8],
        mut source: Source<'_>,
        signature: &mut [u8],
    ) -> Result<(), Error> {
        let secret = Zeroizing::new(pair.secret.encode());
        let seed_length = (seed.len() as u64).to_le_bytes();
        let nonce_prefix = [&*secret, &pair.public, &seed_length[..], seed, b"R"];
        let mut digest = Zeroizing::new([0; 32]);
        source.hash_nonce::<Blake2s>(&nonce_prefix, &mut *digest)?;
        let (nonces, [commitment]) = commit::<G, 1>(core::slice::from_ref(&digest));
        let prefix = parts(&commitment, &pair.public, Message::raw(&[]));
        let challenge = source.hash_challenge::<Blake2s, 32>(&prefix, (&nonce_prefix, &digest))?;
        signer.respond(nonces[0], &challenge, signature);
        Ok(())
    }

    /// A.2.3.
    #[inline]
    fn verify<const N: usize>(
        keys: &Keys<'_, G>,
        messages: &[Message<'_>],
        signatures: &[&[u8]],
        verdicts: &mut [Result<(), Error>],
    ) {
        let (commitments, challenges) = recover::<G, N>(keys, signatures);
        let digests = &mut [[0; 32]; N][..messages.len()];
        Prefix::EMPTY
            .hash_each(digests, |i| parts(&commitments[i], &keys.of(i).encoding, messages[i]));
        for ((result, digest), challenge) in verdicts.iter_mut().zip(&*digests).zip(challenges) {
            *result = verdict(challenge == Some(words(digest)));
        }
    }

    /// All but the hash needs no message, and is done here.
    fn stream(key: &Keys<'_, G>, signature: &[u8]) -> Stream {
        let ([commitment], [challenge]) = recover(key, &[signature]);
        let mut hasher = Blake2s::new();
        for part in parts(&commitment, &key.of(0).encoding, Message::raw(&[])) {
            hasher.update(part);
        }
        Stream { hasher, challenge }
    }

    fn update(stream: &mut Stream, piece: &[u8]) {
        stream.hasher.update(piece);
    }

    fn finish(mut stream: Stream) -> Result<(), Error> {
        verdict(stream.challenge == Some(words(&stream.hasher.finish())))
    }

    fn encode_shared(points: &[Stored], shared: &mut [Encoding]) {
        G::encode_each(points, shared);
    }

    /// A.3.
    #[inline]
    fn derive_keys<const N: usize>(
        ours: &Encoding,
        peers: &[Encoding],
        shared: &[Encoding],
        valid: &[Mask],
        keys: &mut [[u8; 32]],
    ) {
        let (mut ordered, mut outcomes) = ([[*ours; 2]; N], [[FAILURE]; N]);
        for (i, peer) in peers.iter().enumerate() {
            ordered[i] = Select::select(Mask::precedes(ours, peer), [*ours, *peer], [*peer, *ours]);
            outcomes[i] = Select::select(valid[i], [SUCCESS], [FAILURE]);
        }
        Prefix::EMPTY.hash_each(keys, |i| [ordered[i].as_flattened(), &outcomes[i], &shared[i]]);
    }

    /// Our key comes first, as in the author's Rust and Go programs.
    fn derive_key_for_misfit(ours: &Encoding, peer: &[u8], secret: &[u8; 32]) -> [u8; 32] {
        Prefix::EMPTY.hash([ours, peer, &[FAILURE], secret])
    }

    /// A.4.
    fn hash_for_maps(message: Message<'_>) -> [[u8; 32]; 2] {
        [[1], [2]].map(|tag| Prefix::EMPTY.hash(parts(&tag, &[], message)))
    }

    /// Our own: the next tag after those of A.4.
    fn hash_for_scalar(message: Message<'_>) -> [u8; 32] {
        Prefix::EMPTY.hash(parts(&[3], &[], message))
    }
}
