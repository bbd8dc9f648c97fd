//! The suite of jq255, which GLS254 shares. It is appendix A of "Double-Odd Jacobi Quartic":
//! BLAKE2s, and signatures of 48 bytes, a challenge c of 16 and then the response s.

use core::{marker::PhantomData, slice};

use zeroize::{Zeroize, Zeroizing};

use super::steps::{self, commit, response};
use super::{KeyPair, Mode, Prepared, Schnorr, Signer, Suite};
use crate::arch::{Callee, Token};
use crate::ct::{Mask, Select};
use crate::curve::arithmetic::Claim;
use crate::curve::group::Stored;
use crate::curve::{Encoding, Group};
use crate::hash::{Blake2s, Prefix};
use crate::protocol::source::Source;
use crate::protocol::{Keys, verdict};
use crate::scalar::digits::Shape;
use crate::scalar::{Order, Residue};
use crate::{Error, HashName};

const CHALLENGE_BYTES: usize = 16;
type Signature = [u8; CHALLENGE_BYTES + 32];

/// The byte that is hashed before the shared element, and the one before the secret in its place.
const SUCCESS: u8 = b'S';
const FAILURE: u8 = b'F';

#[derive(Clone)]
pub struct Jq255Suite<G>(PhantomData<G>);

pub trait Jq255Group: Group {
    /// μ, if the two words of a challenge stand for c₀ + μ·c₁, and not for one integer.
    const SPLIT_CHALLENGE: Option<Residue<Self::Curve>> = None;

    /// The appendix leaves this open.
    fn from_seed(token: Token, seed: &[u8]) -> KeyPair<Self>;
}

#[derive(Clone)]
pub struct Cache<O> {
    /// d times 2^64 and the weight of each word of the challenge.
    weighted: [Residue<O>; 2],
    /// The hash after d ‖ Q, with which every nonce starts.
    nonce_prefix: Prefix,
}

impl<O: Order> Cache<O> {
    #[inline(always)]
    fn respond(&self, nonce: Residue<O>, challenge: &[u8; 32], signature: &mut Signature) {
        let response = nonce + Residue::combine_over_2_64(self.weighted, words(challenge));
        let (c, s) = signature.split_at_mut(CHALLENGE_BYTES);
        c.copy_from_slice(&challenge[..CHALLENGE_BYTES]);
        s.copy_from_slice(&response.encode());
    }
}

impl<O: Order> Zeroize for Cache<O> {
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

/// The prepared message M of A.2.1.
#[inline]
fn prepare<'a>(mode: Mode<'_>, message: &'a [u8]) -> Prepared<'a> {
    match mode.hash_id {
        None => [b"R", b"", b"", message],
        Some(id) => [b"H", id.as_bytes(), b"\0", message],
    }
}

/// The parts of `a` ‖ `b` ‖ M.
#[inline]
fn parts<'a>(a: &'a [u8], b: &'a [u8], m: Prepared<'a>) -> [&'a [u8]; 6] {
    [a, b, m[0], m[1], m[2], m[3]]
}

#[inline]
fn words(challenge: &[u8]) -> [u64; 2] {
    let word = |i: usize| u64::from_le_bytes(challenge.as_chunks().0[i]);
    [word(0), word(1)]
}

/// The commitment of each signature, and the challenge that it must lead to, if any can do.
#[inline]
fn recover<G: Jq255Group, const N: usize>(
    token: Token,
    keys: &Keys<'_, Schnorr<Jq255Suite<G>>>,
    signatures: &[&Signature],
) -> ([Encoding; N], [Option<[u64; 2]>; N]) {
    let mut claims = [Claim { c: [[0; 4]; 2], s: Residue::ZERO }; N];
    let mut challenges = [None; N];
    for (i, &signature) in signatures.iter().enumerate() {
        let ([low, high], (s, canonical)) = (words(signature), response::<G>(signature));
        let c = match G::SPLIT_CHALLENGE {
            Some(_) => [[low, 0, 0, 0], [high, 0, 0, 0]],
            None => [[low, high, 0, 0], [0; 4]],
        };
        (claims[i], challenges[i]) = (Claim { c, s }, canonical.then_some([low, high]));
    }
    (steps::recover(token, keys, &claims[..signatures.len()]), challenges)
}

impl<G: Jq255Group> Suite for Jq255Suite<G> {
    type Group = G;
    type Signature = Signature;
    type Cache = Cache<G::Curve>;
    type Stream = Stream;

    const CHALLENGE: Shape = match G::SPLIT_CHALLENGE {
        Some(_) => Shape { parts: 2, bits: 64 },
        None => Shape { parts: 1, bits: 128 },
    };

    fn hash_id(hash: HashName) -> Option<&'static str> {
        Some(hash.name())
    }

    fn prepare<'a>(mode: Mode<'_>, message: &'a [u8]) -> Prepared<'a> {
        prepare(mode, message)
    }

    fn from_seed(token: Token, seed: &[u8]) -> KeyPair<G> {
        G::from_seed(token, seed)
    }

    fn hash_pair(token: Token, stored: &[u8], digest: &mut [u8; 32]) {
        *digest = Prefix::EMPTY.hash(token, [stored]);
    }

    fn cache(token: Token, pair: &KeyPair<G>) -> Self::Cache {
        let [low, high] = const {
            let low = Residue::ONE.shl_vartime(64);
            let high = if let Some(mu) = G::SPLIT_CHALLENGE { mu } else { low };
            [low.shl_vartime(256), high.shl_vartime(64 + 256)]
        };
        token.expect(Callee::Scalars);
        let mut block = Zeroizing::new([0; 64]);
        block[..32].copy_from_slice(&pair.secret.encode());
        block[32..].copy_from_slice(&pair.public);
        Cache {
            weighted: [low.montgomery_mul(pair.secret), high.montgomery_mul(pair.secret)],
            nonce_prefix: Prefix::new(token, &block),
        }
    }

    /// A.2.2, with the nonces of A.2.4.
    #[inline]
    fn sign<const N: usize>(
        token: Token,
        Signer { pair, cache }: &Signer<Self>,
        mode: Mode<'_>,
        messages: &[&[u8]],
        signatures: &mut [Signature],
    ) {
        let (seed_length, m) =
            ((mode.seed.len() as u64).to_le_bytes(), |i| prepare(mode, messages[i]));
        let digests = &mut [[0; 32]; N][..messages.len()];
        cache.nonce_prefix.hash_each(token, digests, |i| parts(&seed_length, mode.seed, m(i)));
        let (nonces, commitments) = commit::<G, N>(token, digests);
        // The challenges overwrite the secret digests.
        Prefix::EMPTY.hash_each(token, digests, |i| parts(&commitments[i], &pair.public, m(i)));

        for ((signature, digest), &nonce) in signatures.iter_mut().zip(&*digests).zip(&*nonces) {
            cache.respond(nonce, digest, signature);
        }
    }

    fn sign_from(
        token: Token,
        Signer { pair, cache }: &Signer<Self>,
        mode: Mode<'_>,
        mut source: Source<'_>,
    ) -> Result<Signature, Error> {
        let secret = Zeroizing::new(pair.secret.encode());
        let (seed_length, m) = ((mode.seed.len() as u64).to_le_bytes(), prepare(mode, &[]));
        let nonce_prefix = [&*secret, &pair.public, &seed_length[..], mode.seed, m[0], m[1], m[2]];
        let (mut digest, mut signature) = (Zeroizing::new([0; 32]), [0; _]);
        source.hash_nonce::<Blake2s>(token, &nonce_prefix, &mut *digest)?;
        let (nonces, [commitment]) = commit::<G, 1>(token, slice::from_ref(&digest));
        let prefix = parts(&commitment, &pair.public, m);
        let challenge =
            source.hash_challenge::<Blake2s, 32>(token, &prefix, (&nonce_prefix, &digest))?;
        cache.respond(nonces[0], &challenge, &mut signature);
        Ok(signature)
    }

    /// A.2.3.
    #[inline]
    fn verify<const N: usize>(
        token: Token,
        keys: &Keys<'_, Schnorr<Self>>,
        mode: Mode<'_>,
        messages: &[&[u8]],
        signatures: &[&Signature],
        verdicts: &mut [Result<(), Error>],
    ) {
        let (commitments, challenges) = recover::<G, N>(token, keys, signatures);
        let digests = &mut [[0; 32]; N][..messages.len()];
        Prefix::EMPTY.hash_each(token, digests, |i| {
            parts(&commitments[i], &keys.of(i).encoding, prepare(mode, messages[i]))
        });
        for ((result, digest), challenge) in verdicts.iter_mut().zip(&*digests).zip(challenges) {
            *result = verdict(challenge == Some(words(digest)));
        }
    }

    /// All but the hash needs no message, and is done here.
    fn stream(token: Token, key: &Keys<'_, Schnorr<Self>>, signature: &Signature) -> Stream {
        let ([commitment], [challenge]) = recover(token, key, &[signature]);
        let mut hasher = Blake2s::new();
        for part in parts(&commitment, &key.of(0).encoding, prepare(Mode::RAW, &[])) {
            hasher.update(token, part);
        }
        Stream { hasher, challenge }
    }

    fn update(token: Token, stream: &mut Stream, piece: &[u8]) {
        stream.hasher.update(token, piece);
    }

    fn finish(token: Token, mut stream: Stream) -> Result<(), Error> {
        verdict(stream.challenge == Some(words(&stream.hasher.finish(token))))
    }

    fn encode_shared(token: Token, points: &[Stored], shared: &mut [Encoding]) {
        G::encode_each(token, points, shared);
    }

    /// A.3.
    #[inline]
    fn derive_keys<const N: usize>(
        token: Token,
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
        Prefix::EMPTY
            .hash_each(token, keys, |i| [ordered[i].as_flattened(), &outcomes[i], &shared[i]]);
    }

    /// Our key comes first, as in the author's Rust and Go programs.
    fn derive_key_for_misfit(
        token: Token,
        ours: &Encoding,
        peer: &[u8],
        secret: &[u8; 32],
    ) -> [u8; 32] {
        Prefix::EMPTY.hash(token, [ours, peer, &[FAILURE], secret])
    }

    /// A.4.
    fn hash_for_maps(token: Token, message: Prepared<'_>) -> [[u8; 32]; 2] {
        [[1], [2]].map(|tag| Prefix::EMPTY.hash(token, parts(&tag, &[], message)))
    }

    /// Our own: the next tag after those of A.4.
    fn hash_for_scalar(token: Token, message: Prepared<'_>) -> [u8; 32] {
        Prefix::EMPTY.hash(token, parts(&[3], &[], message))
    }
}
