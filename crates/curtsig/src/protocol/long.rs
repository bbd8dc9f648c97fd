//! The suite of do255e and do255s, as in their author's programs: SHAKE256, and signatures of 64
//! bytes, the commitment R and then the response s.

use zeroize::Zeroizing;

use super::KeyPair;
use super::message::{HashName, Message};
use super::schnorr::{Keys, Verifier, commit, response, verdict};
use super::source::Source;
use super::suite::Suite;
use crate::Error;
use crate::ct::{Mask, Select};
use crate::curve::arithmetic::Claim;
use crate::curve::group::{Curve, Stored};
use crate::curve::{Encoding, Group};
use crate::hash::Shake256;
use crate::scalar::Residue;
use crate::scalar::digits::Shape;

/// The byte that is hashed before the shared element, and the one before the secret in its place.
const SUCCESS: u8 = 0x00;
const FAILURE: u8 = 0xFF;

#[derive(Clone)]
pub enum Long {}

pub trait LongGroup: Group {
    /// Every hash starts with this, and then with its purpose.
    const LABEL: &'static [u8];

    /// The square of each element's encoding w, as a field element.
    fn encode_squares(points: &[Stored], squares: &mut [Encoding]);
    /// That square for k times `point`, by a ladder on w² alone; and whether `point` is an element
    /// other than the neutral.
    fn ladder(k: &Residue<Self::Curve>, point: &Encoding) -> (Encoding, Mask);
}

#[derive(Clone)]
pub struct Stream {
    hasher: Shake256,
    key: Verifier,
    signature: [u8; 64],
}

/// The parts of the input of a hash: its prefix, `fields`, and the prepared message.
#[inline]
fn parts<'a, G: LongGroup>(
    purpose: &'a [u8],
    [a, b, c]: [&'a [u8]; 3],
    message: Message<'a>,
) -> [&'a [u8]; 8] {
    [G::LABEL, purpose, a, b, c, message.hash_id.unwrap_or("").as_bytes(), b":", message.data]
}

#[inline]
fn challenge_parts<'a, G: LongGroup>(
    commitment: &'a [u8],
    key: &'a Encoding,
    message: Message<'a>,
) -> [&'a [u8]; 8] {
    parts::<G>(b"-sign-e:", [&commitment[..32], key, &[]], message)
}

/// Comparing encodings also tests that R is canonical.
#[inline]
fn check<G: LongGroup, const N: usize>(
    keys: &Keys<'_, G>,
    challenges: &[[u8; 32]],
    signatures: &[&[u8]],
    verdicts: &mut [Result<(), Error>],
) {
    let mut claims = [Claim { c: [[0; 4]; 2], s: Residue::ZERO }; N];
    let mut canonical = [false; N];
    for (i, (challenge, signature)) in challenges.iter().zip(signatures).enumerate() {
        claims[i].c = G::Curve::split(&Residue::reduce_256(challenge));
        (claims[i].s, canonical[i]) = response::<G>(signature);
    }
    let commitments = keys.recover::<N>(&claims[..signatures.len()], G::Curve::SCALAR);
    for (i, (result, signature)) in verdicts.iter_mut().zip(signatures).enumerate() {
        *result = verdict(canonical[i] && signature.starts_with(&commitments[i]));
    }
}

/// Whether `a` is below `b`, as little-endian integers.
#[inline]
fn is_below(mut a: Encoding, mut b: Encoding) -> Mask {
    a.reverse();
    b.reverse();
    Mask::precedes(&a, &b)
}

impl<G: LongGroup> Suite<G> for Long {
    type Signer = ();
    type Stream = Stream;

    const CHALLENGE: Shape = G::Curve::SCALAR;

    /// The function's object identifier, as text.
    fn hash_id(hash: HashName) -> Option<&'static str> {
        Some(match hash {
            HashName::Sha256 => "2.16.840.1.101.3.4.2.1",
            HashName::Sha384 => "2.16.840.1.101.3.4.2.2",
            HashName::Sha512 => "2.16.840.1.101.3.4.2.3",
            HashName::Sha224 => "2.16.840.1.101.3.4.2.4",
            HashName::Sha512_224 => "2.16.840.1.101.3.4.2.5",
            HashName::Sha512_256 => "2.16.840.1.101.3.4.2.6",
            HashName::Sha3_224 => "2.16.840.1.101.3.4.2.7",
            HashName::Sha3_256 => "2.16.840.1.101.3.4.2.8",
            HashName::Sha3_384 => "2.16.840.1.101.3.4.2.9",
            HashName::Sha3_512 => "2.16.840.1.101.3.4.2.10",
            HashName::Blake2s => "1.3.6.1.4.1.1722.12.2.2.8",
            HashName::Blake2b => "1.3.6.1.4.1.1722.12.2.1.16",
            HashName::Blake3 => return None,
        })
    }

    fn signer(_: &KeyPair<G>) {}

    #[inline]
    fn sign<const N: usize>(
        pair: &KeyPair<G>,
        (): &(),
        seed: &[u8],
        messages: &[Message<'_>],
        signatures: &mut [impl AsMut<[u8]>],
    ) {
        let secret = Zeroizing::new(pair.secret.encode());
        let seed_length = (seed.len() as u64).to_le_bytes();
        let digests = &mut [[0; 32]; N][..messages.len()];
        Shake256::hash_each(digests, |i| {
            parts::<G>(b"-sign-k:", [&*secret, &seed_length, seed], messages[i])
        });
        let (nonces, commitments) = commit::<G, N>(digests);
        // The challenges overwrite the secret digests.
        Shake256::hash_each(digests, |i| {
            challenge_parts::<G>(&commitments[i], &pair.public, messages[i])
        });

        for (i, (signature, digest)) in signatures.iter_mut().zip(&*digests).enumerate() {
            let response = nonces[i] + Residue::reduce_256(digest) * pair.secret;
            signature.as_mut().copy_from_slice([commitments[i], response.encode()].as_flattened());
        }
    }

    fn sign_from(
        pair: &KeyPair<G>,
        (): &(),
        seed: &[u8],
        mut source: Source<'_>,
        signature: &mut [u8],
    ) -> Result<(), Error> {
        let secret = Zeroizing::new(pair.secret.encode());
        let (seed_length, empty) = ((seed.len() as u64).to_le_bytes(), Message::raw(&[]));
        let nonce_prefix = parts::<G>(b"-sign-k:", [&*secret, &seed_length, seed], empty);
        let mut digest = Zeroizing::new([0; 32]);
        source.hash_nonce::<Shake256>(&nonce_prefix, &mut *digest)?;
        let (nonces, [commitment]) = commit::<G, 1>(core::slice::from_ref(&digest));
        let prefix = challenge_parts::<G>(&commitment, &pair.public, empty);
        let challenge = source.hash_challenge::<Shake256, 32>(&prefix, (&nonce_prefix, &digest))?;
        let response = nonces[0] + Residue::reduce_256(&challenge) * pair.secret;
        signature.copy_from_slice([commitment, response.encode()].as_flattened());
        Ok(())
    }

    #[inline]
    fn verify<const N: usize>(
        keys: &Keys<'_, G>,
        messages: &[Message<'_>],
        signatures: &[&[u8]],
        verdicts: &mut [Result<(), Error>],
    ) {
        let digests = &mut [[0; 32]; N][..messages.len()];
        Shake256::hash_each(digests, |i| {
            challenge_parts::<G>(signatures[i], &keys.of(i).encoding, messages[i])
        });
        check::<G, N>(keys, digests, signatures, verdicts);
    }

    /// The arithmetic must wait for the challenge, and so cannot use a prepared key's table.
    fn stream(key: &Keys<'_, G>, signature: &[u8]) -> Stream {
        let mut stream = Stream { hasher: Shake256::new(), key: *key.of(0), signature: [0; 64] };
        stream.signature.copy_from_slice(signature);
        for part in challenge_parts::<G>(signature, &stream.key.encoding, Message::raw(&[])) {
            stream.hasher.absorb(part);
        }
        stream
    }

    fn update(stream: &mut Stream, piece: &[u8]) {
        stream.hasher.absorb(piece);
    }

    fn finish(mut stream: Stream) -> Result<(), Error> {
        let (mut challenge, mut result) = ([0; 32], [verdict(false)]);
        stream.hasher.squeeze(&mut challenge);
        check::<G, 1>(&Keys::Each(&[&stream.key]), &[challenge], &[&stream.signature], &mut result);
        result[0]
    }

    fn encode_shared(points: &[Stored], shared: &mut [Encoding]) {
        G::encode_squares(points, shared);
    }

    #[inline]
    fn derive_keys<const N: usize>(
        ours: &Encoding,
        peers: &[Encoding],
        shared: &[Encoding],
        valid: &[Mask],
        keys: &mut [[u8; 32]],
    ) {
        let (mut ordered, mut outcomes) = ([[*ours; 2]; N], [[FAILURE]; N]);
        for (i, &peer) in peers.iter().enumerate() {
            ordered[i] = Select::select(is_below(peer, *ours), [peer, *ours], [*ours, peer]);
            outcomes[i] = Select::select(valid[i], [SUCCESS], [FAILURE]);
        }
        Shake256::hash_each(keys, |i| {
            [G::LABEL, b"-ecdh:", &outcomes[i], &shared[i], ordered[i].as_flattened()]
        });
    }

    /// The smaller integer comes first, and ours on a tie, as in the author's Python program.
    fn derive_key_for_misfit(ours: &Encoding, peer: &[u8], secret: &[u8; 32]) -> [u8; 32] {
        let (low, high) = peer.split_at(peer.len().min(32));
        let mut padded = [0; 32];
        padded[..low.len()].copy_from_slice(low);
        let fits = Mask::is_zero(high.iter().fold(0, |any, byte| any | byte).into());
        let peer_is_first = fits & is_below(padded, *ours);

        let (mut hasher, mut key) = (Shake256::new(), [0; 32]);
        for part in [G::LABEL, b"-ecdh:", &[FAILURE], secret] {
            hasher.absorb(part);
        }
        for (if_so, if_not) in peer.iter().chain(ours).zip(ours.iter().chain(peer)) {
            hasher.absorb(&[u8::select(peer_is_first, *if_so, *if_not)]);
        }
        hasher.squeeze(&mut key);
        key
    }

    fn hash_for_maps(message: Message<'_>) -> [[u8; 32]; 2] {
        let mut inputs = [[0; 32]; 2];
        let parts = parts::<G>(b"-hash-to-curve:", [&[]; 3], message);
        Shake256::hash_into(inputs.as_flattened_mut(), &parts);
        inputs
    }

    /// Our own, after the pattern of the others.
    fn hash_for_scalar(message: Message<'_>) -> [u8; 32] {
        Shake256::hash(&parts::<G>(b"-hash-to-scalar:", [&[]; 3], message))
    }
}

impl<G: LongGroup> KeyPair<G> {
    /// The first 32 bytes of SHAKE256(`seed`) that do not reduce to zero.
    pub(crate) fn from_seed(seed: &[u8]) -> Self {
        let (mut hasher, mut block) = (Shake256::new(), Zeroizing::new([0; 32]));
        hasher.absorb(seed);
        loop {
            hasher.squeeze(&mut *block);
            if let Some(pair) = Self::new(Residue::reduce_256(&block)) {
                return pair;
            }
        }
    }

    /// [`Self::agree`] with no table of multiples.
    pub(crate) fn agree_by_ladder(&self, peer: &Encoding) -> (Zeroizing<[[u8; 32]; 1]>, Mask) {
        let (square, valid) = G::ladder(&self.secret, peer);
        let mut shared = Zeroizing::new([square]);
        (self.derive_keys::<Long, 1>(core::slice::from_ref(peer), &mut shared, &[valid]), valid)
    }
}
