//! The Kummer surface of Gaudry and Schost, over GF(2^127 − 1). Sections, equations and algorithms
//! are those of "qDSA: Small and Secure Digital Signatures with Curve-based Diffie-Hellman Key
//! Pairs".
//!
//! Its Jacobian and the twist of that are each (Z/2)⁴ times a group of prime order.

mod check;
#[cfg(feature = "tables")]
mod comb;
#[cfg(all(feature = "tables", lanes))]
mod comb_lanes;
mod encoding;
#[cfg(feature = "tables")]
mod jacobian;
#[cfg(lanes)]
mod ladders;
#[cfg(lanes)]
mod lanes;
mod point;
#[cfg(all(test, lanes))]
mod proofs;
#[cfg(feature = "tables")]
#[rustfmt::skip]
mod tables;
#[cfg(test)]
mod tests;

use zeroize::{Zeroize, Zeroizing};

use super::{Encoding, Relation, Variety, commit_by_ladders, hold_by_ladders_vartime};
#[cfg(lanes)]
use crate::arch::Token;
use crate::scalar::limbs::{U256, from_halves};
use crate::scalar::{Order, Residue};
use encoding::{finish_compression, is_key_vartime, pack, start_compression};
use point::{Point, Wrapped};

/// The Gaudry-Schost Kummer surface, as a parameter of the types in
/// [`generic::qdsa`](crate::generic::qdsa).
///
/// ```
/// use curtsig::{generic::qdsa::SigningKey, qdsa_kummer::Kummer};
///
/// let key = SigningKey::<Kummer>::from_seed(&[7; 32]);
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Kummer {}

type Scalar = Residue<Kummer>;

/// The length of the order.
const BITS: usize = 250;

impl Order for Kummer {
    const R: U256 = from_halves(
        0x03FF_FFFF_FFFF_FFFF_FCCB_2967_DF38_AD6B,
        0x2D3D_8036_065E_AB00_B88C_F4B4_7BF3_FA43,
    );
}

/// Encodes ±k times a point, by the ladder.
#[inline(never)]
fn encode_product(token: Token, encoding: &mut Encoding, k: &Scalar, key: &Wrapped) {
    let mut product = Point::BLANK;
    key.ladder(&mut product, k);
    Kummer::compress(token, encoding, &mut product);
    product.zeroize();
}

impl Variety for Kummer {
    type Point = Point;
    type Key = Wrapped;
    #[cfg(feature = "alloc")]
    type Table = Wrapped;

    const BASE: &Wrapped = &Wrapped::BASE;
    const BLANK: Point = Point::BLANK;

    fn ladder(_: Token, product: &mut Point, k: &Scalar, key: &Wrapped) {
        key.ladder(product, k);
    }

    fn check_vartime(_: Token, a: &mut Point, b: &mut Point, r: &mut Point) -> bool {
        check::check_vartime(a, b, r)
    }

    #[inline(never)]
    fn compress(_: Token, encoding: &mut Encoding, point: &mut Point) {
        let mut pivot = start_compression(point);
        pivot.invert_in_place();
        finish_compression(point, &mut pivot);
        pack(encoding, point);
    }

    fn decompress_vartime(point: &mut Point, bytes: &Encoding) -> bool {
        encoding::decompress_vartime(point, bytes)
    }

    fn decode_key_vartime(_: Token, bytes: &Encoding) -> Option<Wrapped> {
        let mut point = Point::BLANK;
        let is_key = Self::decompress_vartime(&mut point, bytes) && is_key_vartime(bytes, &point);
        is_key.then(|| Wrapped::new(&point))
    }

    fn secret_scalar(secret: &[u8; 32]) -> Scalar {
        Residue::reduce_256(secret)
    }

    fn agree(
        token: Token,
        secret: &[u8; 32],
        peers: &[Encoding],
        shared: &mut [Encoding],
        good: &mut [bool],
    ) {
        // With an odd scalar, a peer who adds a point of order 2 would learn that it is odd.
        let k = Zeroizing::new(Self::secret_scalar(secret).even());
        #[cfg(lanes)]
        if let Token::Avx512(cpu) = token {
            return lanes::agree(cpu, &k, peers, shared, good);
        }
        for ((peer, shared), good) in peers.iter().zip(shared).zip(good) {
            let key = &Self::decode_key_vartime(token, peer);
            *good = key.is_some();
            if let Some(key) = key {
                encode_product(token, shared, &k, key);
            }
        }
    }

    #[cfg(feature = "tables")]
    fn multiply_base(_: Token, product: &mut Point, k: &Scalar) {
        *product = comb::multiply_base(k);
    }

    /// Not by the comb, whose time would show that the caller chose one of its exceptions.
    fn agreement_key(token: Token, k: &Scalar) -> Encoding {
        #[cfg(lanes)]
        if let Token::Avx512(cpu) = token {
            return lanes::agreement_key(cpu, k);
        }
        let mut encoding = [0; 32];
        encode_product(token, &mut encoding, k, Self::BASE);
        encoding
    }

    #[inline]
    fn commit(token: Token, scalars: &[Scalar], commitments: &mut [Encoding]) {
        #[cfg(lanes)]
        if let Token::Avx512(cpu) = token {
            return lanes::commit(cpu, scalars, commitments);
        }
        commit_by_ladders(token, scalars, commitments);
    }

    #[inline]
    fn hold_vartime(
        token: Token,
        keys: &[&Wrapped],
        relations: &[Relation<'_, Self>],
        holds: &mut [bool],
    ) {
        #[cfg(lanes)]
        if let Token::Avx512(cpu) = token {
            return lanes::hold_vartime(cpu, keys, relations, holds);
        }
        hold_by_ladders_vartime(token, keys, relations, holds);
    }

    #[cfg(feature = "alloc")]
    fn prepare(_: Token, key: &Wrapped) -> Wrapped {
        *key
    }

    #[cfg(feature = "alloc")]
    fn hold_prepared_vartime(
        token: Token,
        key: &Wrapped,
        relations: &[Relation<'_, Self>],
        holds: &mut [bool],
    ) {
        Self::hold_vartime(token, &[key; super::BATCH][..relations.len()], relations, holds);
    }
}
