//! Schnorr signatures of 48 bytes: a challenge c of 16, and the response s = k + c·d. A.2.

use zeroize::{Zeroize, Zeroizing};

use super::KeyPair;
use super::message::Message;
use crate::Error;
use crate::curve::{Claim, Encoding, Group};
use crate::hash::{Blake2s, Prefix};
use crate::scalar::Residue;

const CHALLENGE: usize = 16;

/// A key pair, and what every signature would otherwise compute again. Wiped on drop.
#[derive(Clone)]
pub(crate) struct Signer<G> {
    pub(crate) pair: KeyPair<G>,
    /// d times 2^64 and the weight of each word of the challenge.
    weighted: [Residue<G>; 2],
    /// The hash after d ‖ Q, with which every nonce starts.
    nonce_prefix: Prefix,
}

impl<G: Group> Signer<G> {
    pub(crate) fn new(pair: KeyPair<G>) -> Self {
        let weights = const { [Residue::ONE.shl_vartime(64), G::CHALLENGE_WEIGHT.shl_vartime(64)] };
        let mut block = Zeroizing::new([0; 64]);
        block[..32].copy_from_slice(&pair.secret.encode());
        block[32..].copy_from_slice(&pair.public);
        Self {
            weighted: weights.map(|weight| weight * pair.secret),
            nonce_prefix: Prefix::new(&block),
            pair,
        }
    }

    /// A.2.2, with the nonces of A.2.4. Writes one signature for each message.
    #[inline]
    pub(crate) fn sign<const N: usize>(
        &self,
        seed: &[u8],
        messages: &[Message<'_>],
        signatures: &mut [impl AsMut<[u8]>],
    ) {
        let count = messages.len();
        let seed_length = (seed.len() as u64).to_le_bytes();
        let mut digests = [[0; 32]; N];
        self.nonce_prefix
            .hash_each(&mut digests[..count], |i| messages[i].after(&seed_length, seed));
        let mut nonces = Zeroizing::new([Residue::<G>::ZERO; N]);
        for (nonce, digest) in nonces.iter_mut().zip(&digests[..count]) {
            *nonce = Residue::reduce_256(digest);
        }

        let mut commitments = [[0; 32]; N];
        G::commit(&nonces[..count], &mut commitments[..count]);
        // The challenges overwrite the secret digests.
        Prefix::EMPTY.hash_each(&mut digests[..count], |i| {
            messages[i].after(&commitments[i], &self.pair.public)
        });

        for ((signature, digest), &nonce) in
            signatures.iter_mut().zip(&digests[..count]).zip(&*nonces)
        {
            let response = nonce + Residue::combine_over_2_64(self.weighted, words(digest));
            let (c, s) = signature.as_mut().split_at_mut(CHALLENGE);
            c.copy_from_slice(&digest[..CHALLENGE]);
            s.copy_from_slice(&response.encode());
        }
    }
}

impl<G> Drop for Signer<G> {
    fn drop(&mut self) {
        self.weighted.zeroize();
        self.nonce_prefix.zeroize();
    }
}

#[inline]
fn words(challenge: &[u8]) -> [u64; 2] {
    [0, 1].map(|i| u64::from_le_bytes(challenge.as_chunks().0[i]))
}

/// A public key, which is not the neutral.
#[derive(Clone, Copy)]
pub(crate) struct Verifier<G: Group> {
    pub(crate) point: G::Point,
    pub(crate) encoding: Encoding,
}

impl<G: Group> Verifier<G> {
    pub(crate) fn decode(encoding: &Encoding) -> Result<Self, Error> {
        let (point, valid) = G::decode(encoding);
        let valid = valid.declassify() && *encoding != [0; 32];
        valid.then_some(Self { point, encoding: *encoding }).ok_or(Error::InvalidPublicKey)
    }
}

/// The key of each item.
pub(crate) enum Keys<'a, G: Group> {
    Each(&'a [&'a Verifier<G>]),
    #[cfg(feature = "alloc")]
    Prepared(&'a Encoding, &'a G::Table),
}

impl<'a, G: Group> Keys<'a, G> {
    fn encoding(&self, item: usize) -> &'a Encoding {
        match *self {
            Self::Each(keys) => &keys[item].encoding,
            #[cfg(feature = "alloc")]
            Self::Prepared(encoding, _) => encoding,
        }
    }

    /// The commitment of each signature, and the challenge that it must lead to, if any can do.
    #[inline]
    fn recover<const N: usize>(
        &self,
        signatures: &[&[u8]],
    ) -> ([Encoding; N], [Option<[u64; 2]>; N]) {
        let count = signatures.len();
        let mut claims = [Claim { c: [0; 2], s: Residue::ZERO }; N];
        let mut challenges = [None; N];
        for (i, signature) in signatures.iter().enumerate() {
            let (s, canonical) = Residue::decode(&signature[CHALLENGE..].as_chunks().0[0]);
            claims[i] = Claim { c: words(signature), s };
            challenges[i] = canonical.declassify().then_some(claims[i].c);
        }
        let mut commitments = [[0; 32]; N];
        let (claims, found) = (&claims[..count], &mut commitments[..count]);
        match *self {
            Self::Each(keys) => {
                let points: [_; N] = core::array::from_fn(|i| &keys[i.min(count - 1)].point);
                G::recover_vartime(&points[..count], claims, found);
            }
            #[cfg(feature = "alloc")]
            Self::Prepared(_, table) => G::recover_prepared_vartime(table, claims, found),
        }
        (commitments, challenges)
    }

    /// A.2.3. Writes one verdict for each message.
    #[inline]
    pub(crate) fn verify<const N: usize>(
        &self,
        messages: &[Message<'_>],
        signatures: &[&[u8]],
        verdicts: &mut [Result<(), Error>],
    ) {
        let (commitments, challenges) = self.recover::<N>(signatures);
        let digests = &mut [[0; 32]; N][..messages.len()];
        Prefix::EMPTY.hash_each(digests, |i| messages[i].after(&commitments[i], self.encoding(i)));
        for ((verdict, digest), challenge) in verdicts.iter_mut().zip(&*digests).zip(challenges) {
            *verdict = judge(challenge, digest);
        }
    }

    #[inline]
    pub(crate) fn verify_one(&self, message: Message<'_>, signature: &[u8]) -> Result<(), Error> {
        let mut verdict = [Err(Error::InvalidSignature)];
        self.verify::<1>(&[message], &[signature], &mut verdict);
        verdict[0]
    }

    /// Does all of a verification that needs no message, in raw mode.
    pub(crate) fn stream(&self, signature: &[u8]) -> Stream {
        let ([commitment], [challenge]) = self.recover(&[signature]);
        let mut hasher = Blake2s::new();
        for part in Message::raw(&[]).after(&commitment, self.encoding(0)) {
            hasher.update(part);
        }
        Stream { hasher, challenge }
    }
}

#[inline]
fn judge(challenge: Option<[u64; 2]>, digest: &[u8; 32]) -> Result<(), Error> {
    if challenge == Some(words(digest)) { Ok(()) } else { Err(Error::InvalidSignature) }
}

/// A verification that awaits the rest of its message.
#[derive(Clone)]
pub(crate) struct Stream {
    hasher: Blake2s,
    challenge: Option<[u64; 2]>,
}

impl Stream {
    pub(crate) fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        judge(self.challenge, &self.hasher.finish())
    }
}
