//! qDSA, once for both varieties: algorithm 1 of "qDSA: Small and Secure Digital Signatures with
//! Curve-based Diffie-Hellman Key Pairs", with the bytes of its authors' programs.
//!
//! A signature is R ‖ s, where R = ±r·P, h = Hs(R ‖ Q ‖ M) and s = r − even(h)·d.

#[cfg(any(feature = "getrandom", feature = "rand_core"))]
pub(crate) mod qid;

use core::slice;

use zeroize::{Zeroize, Zeroizing};

use super::source::Source;
use crate::Error;
use crate::arch::MAX_LANES;
use crate::ct::declassify;
use crate::curve::{Encoding, Relation, Variety};
use crate::hash::Shake128;
use crate::scalar::Residue;

pub(crate) type SignatureBytes = [u8; 64];

/// Anyone can turn a good s into −s, unless only the even one of the two counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Plain,
    Strict,
}

/// Sets `scalar` to Hs(`parts`): 64 bytes of SHAKE128, modulo the order. It is a function of its own
/// so that the sponge has left the stack when a ladder starts.
#[inline(never)]
pub(crate) fn hash_to_scalar<V: Variety>(scalar: &mut Residue<V>, parts: &[&[u8]]) {
    let mut sponge = Shake128::new();
    parts.iter().for_each(|part| sponge.absorb(part));
    squeeze_scalar(scalar, &mut sponge);
}

/// The rest of the sponge's state serves as scratch space.
#[inline(always)]
fn squeeze_scalar<V: Variety>(scalar: &mut Residue<V>, sponge: &mut Shake128) {
    if let [digest, scratch, ..] = sponge.finish().as_chunks_mut::<8>().0
        && let [low, high] = digest.as_chunks().0
    {
        scalar.set_reduced([low, high], scratch);
    }
}

/// Sets the scalar of item i to Hs(`parts(i)`), for 1 to `N` items.
#[inline(always)]
fn hash_to_scalars<'a, V: Variety, const N: usize, const PARTS: usize>(
    scalars: impl ExactSizeIterator<Item = &'a mut Residue<V>>,
    parts: impl Fn(usize) -> [&'a [u8]; PARTS],
) {
    #[inline(never)]
    fn in_lanes<'a, V: Variety, const N: usize, const PARTS: usize>(
        scalars: impl ExactSizeIterator<Item = &'a mut Residue<V>>,
        parts: impl Fn(usize) -> [&'a [u8]; PARTS],
    ) {
        let digests = &mut [[0; 64]; N][..scalars.len()];
        Shake128::hash_each(digests, parts);
        for (scalar, digest) in scalars.zip(digests) {
            *scalar = Residue::reduce_512(digest);
            *digest = [0; 64];
            zeroize::optimization_barrier(digest);
        }
    }
    if const { N > 1 && MAX_LANES > 1 } {
        in_lanes::<V, N, PARTS>(scalars, parts);
    } else {
        scalars.enumerate().for_each(|(i, scalar)| hash_to_scalar(scalar, &parts(i)));
    }
}

/// 32 bytes from a random source.
#[cfg(any(feature = "getrandom", feature = "rand_core"))]
pub(crate) fn random_bytes<E>(
    fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
) -> Result<Zeroizing<[u8; 32]>, Error> {
    let mut bytes = Zeroizing::new([0; 32]);
    fill(&mut *bytes).map_err(|_| Error::Randomness)?;
    Ok(bytes)
}

/// The paper's d′ and d″, and the encoding of ±d′·P. Wiped on drop.
#[derive(Clone)]
pub(crate) struct Signer<V> {
    pub(crate) secret: Residue<V>,
    nonce_key: [u8; 32],
    pub(crate) public: Encoding,
}

impl<V: Variety> Signer<V> {
    /// A place for [`Self::set`] or [`Self::expand`], which spare small devices copies of a key.
    pub(crate) const BLANK: Self =
        Self { secret: Residue::ZERO, nonce_key: [0; 32], public: [0; 32] };

    /// `nonce_key` must be secret, and serve no other `secret`.
    #[inline(always)]
    pub(crate) fn set(&mut self, secret: &[u8; 32], nonce_key: &[u8; 32]) {
        (self.secret, self.nonce_key) = (V::secret_scalar(secret), *nonce_key);
        V::commit(slice::from_ref(&self.secret), slice::from_mut(&mut self.public));
    }

    /// From the hash of a seed and any labels: d″ is its first half.
    #[inline(always)]
    pub(crate) fn expand(&mut self, parts: &[&[u8]]) {
        let mut halves = Zeroizing::new([[0; 32]; 2]);
        Shake128::hash_into(halves.as_flattened_mut(), parts);
        self.set(&halves[1], &halves[0]);
    }

    pub(crate) fn verifier(&self) -> Verifier<V> {
        let encoding = declassify(self.public);
        // It takes some 2^125 tries to find a secret whose public key is degenerate.
        let key = V::decode_key_vartime(&encoding).unwrap_or(*V::BASE);
        Verifier { key, encoding }
    }

    /// Replaces r by s = r − even(c)·d′, and wipes `c`. Kept apart like [`hash_to_scalar`].
    #[inline(never)]
    fn respond(&self, form: Form, r: &mut Residue<V>, c: &mut Residue<V>) {
        c.make_even();
        r.subtract_product(c, &self.secret);
        c.zeroize();
        if form == Form::Strict {
            r.make_even();
        }
    }

    /// Writes one signature for each of 1 to `N` messages.
    #[inline(always)]
    pub(crate) fn sign<const N: usize>(
        &self,
        form: Form,
        messages: &[&[u8]],
        signatures: &mut [SignatureBytes],
    ) {
        let count = messages.len();
        // Each nonce becomes its response, which is public.
        let scalars = &mut [Residue::ZERO; N][..count];
        hash_to_scalars::<V, N, 2>(scalars.iter_mut(), |i| [&self.nonce_key, messages[i]]);
        // The commitments wait side by side, at the start of the output.
        let halves = signatures.as_flattened_mut().as_chunks_mut::<32>().0;
        V::commit(scalars, &mut halves[..count]);
        let hashes = &mut [Residue::ZERO; N][..count];
        hash_to_scalars::<V, N, 3>(hashes.iter_mut(), |i| [&halves[i], &self.public, messages[i]]);

        for i in (0..count).rev() {
            self.respond(form, &mut scalars[i], &mut hashes[i]);
            halves[2 * i + 1] = scalars[i].encode();
            if i > 0 {
                halves[2 * i] = halves[i];
            }
        }
    }

    /// What [`Self::sign`] writes for a message, unless that changes.
    pub(crate) fn sign_from(
        &self,
        form: Form,
        mut source: Source<'_>,
    ) -> Result<SignatureBytes, Error> {
        let (nonce_prefix, mut digest) = ([&self.nonce_key[..]], Zeroizing::new([0; 64]));
        source.hash_nonce::<Shake128>(&nonce_prefix, &mut *digest)?;
        let (mut r, mut signature) = (Zeroizing::new(Residue::reduce_512(&digest)), [0; 64]);
        let halves = signature.as_chunks_mut().0;
        V::commit(slice::from_ref(&r), &mut halves[..1]);
        let prefix = [&halves[0][..], &self.public];
        let h = source.hash_challenge::<Shake128, 64>(&prefix, (&nonce_prefix, &digest))?;
        self.respond(form, &mut r, &mut Residue::reduce_512(&h));
        halves[1] = r.encode();
        Ok(signature)
    }
}

impl<V> Drop for Signer<V> {
    fn drop(&mut self) {
        self.secret.zeroize();
        self.nonce_key.zeroize();
    }
}

/// A public key, which is not degenerate.
#[derive(Clone, Copy)]
pub(crate) struct Verifier<V: Variety> {
    pub(crate) key: V::Key,
    pub(crate) encoding: Encoding,
}

impl<V: Variety> Verifier<V> {
    pub(crate) fn decode(encoding: &Encoding) -> Result<Self, Error> {
        let key = V::decode_key_vartime(encoding).ok_or(Error::InvalidPublicKey)?;
        Ok(Self { key, encoding: *encoding })
    }

    fn holds(&self, commitment: &Encoding, s: Residue<V>, h: Residue<V>) -> bool {
        let mut holds = [false];
        V::hold_vartime(&[&self.key], &[Relation { commitment, s, h }], &mut holds);
        holds[0]
    }
}

/// R.
#[inline]
pub(crate) fn commitment(signature: &SignatureBytes) -> &Encoding {
    &signature.as_chunks().0[0]
}

/// s, if it is below the order and `form` allows it.
#[inline]
pub(crate) fn response<V: Variety>(signature: &SignatureBytes, form: Form) -> Option<Residue<V>> {
    decode_vartime(&signature.as_chunks().0[1], form)
}

#[inline]
fn decode_vartime<V: Variety>(bytes: &[u8; 32], form: Form) -> Option<Residue<V>> {
    let mut scalar = Residue::ZERO;
    read_vartime(&mut scalar, bytes, form).then_some(scalar)
}

#[inline(always)]
fn read_vartime<V: Variety>(scalar: &mut Residue<V>, bytes: &[u8; 32], form: Form) -> bool {
    scalar.set_vartime(bytes) && (form == Form::Plain || bytes[0] & 1 == 0)
}

#[inline]
pub(crate) fn verdict(good: bool) -> Result<(), Error> {
    if good { Ok(()) } else { Err(Error::InvalidSignature) }
}

/// The key of each item.
pub(crate) enum Keys<'a, V: Variety> {
    Each(&'a [&'a Verifier<V>]),
    #[cfg(feature = "alloc")]
    Prepared(&'a Encoding, &'a V::Table),
}

impl<V: Variety> Keys<'_, V> {
    fn encoding(&self, item: usize) -> &Encoding {
        match *self {
            Self::Each(keys) => &keys[item].encoding,
            #[cfg(feature = "alloc")]
            Self::Prepared(encoding, _) => encoding,
        }
    }

    /// Writes one verdict for each of 1 to `N` messages. Like the authors' programs it takes h as
    /// it is: even(h) would give other verdicts under a key outside the subgroup of P.
    #[cfg_attr(microcontroller, inline(always))]
    #[cfg_attr(not(microcontroller), inline)]
    pub(crate) fn verify<const N: usize>(
        &self,
        form: Form,
        messages: &[&[u8]],
        signatures: &[&SignatureBytes],
        verdicts: &mut [Result<(), Error>],
    ) {
        let count = messages.len();
        let padded = |i: usize| i.min(count - 1);
        let (s, h) = (Residue::ZERO, Residue::ZERO);
        let mut relations = [Relation { commitment: commitment(signatures[0]), s, h }; N];
        let mut well_formed = [false; N];
        for (i, relation) in relations[..count].iter_mut().enumerate() {
            relation.commitment = commitment(signatures[i]);
            well_formed[i] = read_vartime(&mut relation.s, &signatures[i].as_chunks().0[1], form);
        }
        hash_to_scalars::<V, N, 3>(relations[..count].iter_mut().map(|it| &mut it.h), |i| {
            [commitment(signatures[i]), self.encoding(i), messages[i]]
        });

        let (relations, holds) = (&relations[..count], &mut [false; N][..count]);
        match *self {
            Self::Each(keys) => {
                let keys: [_; N] = core::array::from_fn(|i| &keys[padded(i)].key);
                V::hold_vartime(&keys[..count], relations, holds);
            }
            #[cfg(feature = "alloc")]
            Self::Prepared(_, table) => V::hold_prepared_vartime(table, relations, holds),
        }
        for (i, result) in verdicts.iter_mut().enumerate() {
            *result = verdict(well_formed[i] && holds[i]);
        }
    }

    #[inline(always)]
    pub(crate) fn verify_one(
        &self,
        form: Form,
        message: &[u8],
        signature: &SignatureBytes,
    ) -> Result<(), Error> {
        let mut verdict = [Err(Error::InvalidSignature)];
        self.verify::<1>(form, &[message], &[signature], &mut verdict);
        verdict[0]
    }
}

/// A verification that awaits the rest of its message.
#[derive(Clone)]
pub(crate) struct Stream<V: Variety> {
    verifier: Verifier<V>,
    commitment: Encoding,
    s: Option<Residue<V>>,
    sponge: Shake128,
}

impl<V: Variety> Stream<V> {
    pub(crate) fn new(verifier: &Verifier<V>, form: Form, signature: &SignatureBytes) -> Self {
        let (commitment, s) = (*commitment(signature), response(signature, form));
        let mut stream = Self { verifier: *verifier, commitment, s, sponge: Shake128::new() };
        stream.update(&commitment);
        stream.update(&verifier.encoding);
        stream
    }

    pub(crate) fn update(&mut self, piece: &[u8]) {
        self.sponge.absorb(piece);
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        let mut h = Residue::ZERO;
        squeeze_scalar(&mut h, &mut self.sponge);
        verdict(self.s.is_some_and(|s| self.verifier.holds(&self.commitment, s, h)))
    }
}
