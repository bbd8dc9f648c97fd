//! The group's part of Schnorr signatures, where the response is s = k + c·d.

use zeroize::Zeroizing;

use crate::Error;
use crate::curve::arithmetic::{Arithmetic, Claim};
use crate::curve::group::Stored;
use crate::curve::group::tables::PublicTable;
use crate::curve::{Encoding, Group};
use crate::scalar::Residue;
use crate::scalar::digits::Shape;

type Nonces<G, const N: usize> = Zeroizing<[Residue<<G as Group>::Curve>; N]>;

/// For each of 1 to `N` digests, the nonce k that it reduces to, and the encoding of k·G.
#[inline]
pub(super) fn commit<G: Group, const N: usize>(
    digests: &[[u8; 32]],
) -> (Nonces<G, N>, [Encoding; N]) {
    let count = digests.len();
    let mut nonces = Zeroizing::new([Residue::ZERO; N]);
    for (nonce, digest) in nonces.iter_mut().zip(digests) {
        *nonce = Residue::reduce_256(digest);
    }
    let (mut points, mut commitments) = ([[[0; 4]; 4]; N], [[0; 32]; N]);
    G::Curve::mul_base_each(&nonces[..count], &mut points[..count]);
    G::encode_each(&points[..count], &mut commitments[..count]);
    super::wipe(&mut points[..count]);
    (nonces, commitments)
}

/// A public key, which is not the neutral.
#[derive(Clone, Copy)]
pub struct Verifier {
    pub(crate) point: Stored,
    pub(crate) encoding: Encoding,
}

impl Verifier {
    pub(crate) fn decode<G: Group>(encoding: &Encoding) -> Result<Self, Error> {
        let (point, valid) = G::decode(encoding);
        let valid = valid.declassify() && *encoding != [0; 32];
        valid.then_some(Self { point, encoding: *encoding }).ok_or(Error::InvalidPublicKey)
    }
}

/// The key of each item.
pub enum Keys<'a, G: Group> {
    Each(&'a [&'a Verifier]),
    Prepared(&'a Verifier, PublicTable<'a, G::Curve>),
}

impl<'a, G: Group> Keys<'a, G> {
    pub(super) fn of(&self, item: usize) -> &'a Verifier {
        match *self {
            Self::Each(keys) => keys[item],
            Self::Prepared(key, _) => key,
        }
    }

    /// The encoded commitment that each of 1 to `N` claims stands for.
    #[inline]
    pub(super) fn recover<const N: usize>(
        &self,
        claims: &[Claim<G::Curve>],
        shape: Shape,
    ) -> [Encoding; N] {
        let count = claims.len();
        let (points, mut commitments) = (&mut [[[0; 4]; 4]; N][..count], [[0; 32]; N]);
        match *self {
            Self::Each(keys) => {
                let keys: [_; N] = core::array::from_fn(|i| &keys[i.min(count - 1)].point);
                G::Curve::recover_vartime(&keys[..count], claims, shape, points);
            }
            // Without a heap there are no prepared keys, but the linker could not tell.
            Self::Prepared(..) if cfg!(not(feature = "alloc")) => unreachable!(),
            Self::Prepared(_, ref table) => {
                G::Curve::recover_prepared_vartime(table, claims, points)
            }
        }
        G::encode_each(points, &mut commitments[..count]);
        commitments
    }
}

/// The response at the end of a signature, and whether it is below r.
#[inline]
pub(super) fn response<G: Group>(signature: &[u8]) -> (Residue<G::Curve>, bool) {
    let (s, canonical) = Residue::decode(&signature[signature.len() - 32..].as_chunks().0[0]);
    (s, canonical.declassify())
}

#[inline]
pub(super) fn verdict(is_good: bool) -> Result<(), Error> {
    if is_good { Ok(()) } else { Err(Error::InvalidSignature) }
}
