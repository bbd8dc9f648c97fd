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
#[cfg(all(test, proofs))]
mod proofs;
#[cfg(feature = "tables")]
#[rustfmt::skip]
mod tables;
#[cfg(test)]
mod tests;

use zeroize::{Zeroize, Zeroizing};

use super::{Encoding, Relation, Variety, commit_by_ladders, hold_by_ladders_vartime};
#[cfg(feature = "alloc")]
use super::{TableSize, column};
use crate::arch::{Callee, Token};
use crate::field::backend::{Apart, PrimeBackend};
use crate::field::gf127::Gf127;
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

/// The paper's four operations are the same on every backend.
const ANY_TOKEN: Token = Token::PORTABLE;

/// Encodes ±k times a point, by the ladder.
#[inline(never)]
fn encode_product(encoding: &mut Encoding, k: &Scalar, key: &Wrapped) {
    let mut product = Point::BLANK;
    key.ladder(&mut product, k);
    Kummer::compress(ANY_TOKEN, encoding, &mut product);
    product.zeroize();
}

/// Encodes ±k·P. The ladder takes the even one of k and −k, so that a glitch which adds a point of
/// order 2 to the `base` does not show whether k is odd.
#[inline(always)]
fn commit_by_ladder(commitment: &mut Encoding, k: &Scalar, base: &Wrapped) {
    let mut even = Zeroizing::new(*k);
    even.make_even();
    encode_product(commitment, &even, base);
}

/// The functions of [`Variety`] that depend on the layout of a backend's points.
trait Operations<Layout>: PrimeBackend<Gf127 = Layout> {
    /// `k` must be even.
    fn agree(
        self,
        token: Token,
        k: &Scalar,
        peers: &[Encoding],
        shared: &mut [Encoding],
        good: &mut [bool],
    );
    fn agreement_key(self, k: &Scalar) -> Encoding;
    fn commit(self, scalars: &[Scalar], commitments: &mut [Encoding]);
    fn hold_vartime(
        self,
        keys: &[&Wrapped],
        relations: &[Relation<'_, Kummer>],
        holds: &mut [bool],
    );
}

/// As in the paper, one item after the other.
impl<C: PrimeBackend<Gf127 = Apart<Gf127>>> Operations<Apart<Gf127>> for C {
    #[inline(always)]
    fn agree(
        self,
        token: Token,
        k: &Scalar,
        peers: &[Encoding],
        shared: &mut [Encoding],
        good: &mut [bool],
    ) {
        for ((peer, shared), good) in peers.iter().zip(shared).zip(good) {
            let key = &Kummer::decode_key_vartime(ANY_TOKEN, peer);
            *good = key.is_some();
            if let Some(key) = key {
                token.expect(Callee::Kummer);
                encode_product(shared, k, key);
            }
        }
    }

    #[inline(always)]
    fn agreement_key(self, k: &Scalar) -> Encoding {
        let mut encoding = [0; 32];
        commit_by_ladder(&mut encoding, k, Kummer::BASE);
        encoding
    }

    #[inline(always)]
    fn commit(self, scalars: &[Scalar], commitments: &mut [Encoding]) {
        if cfg!(feature = "tables") {
            return commit_by_ladders(ANY_TOKEN, scalars, commitments);
        }
        for (k, commitment) in scalars.iter().zip(commitments) {
            commit_by_ladder(commitment, k, Kummer::BASE);
        }
    }

    #[inline(always)]
    fn hold_vartime(
        self,
        keys: &[&Wrapped],
        relations: &[Relation<'_, Kummer>],
        holds: &mut [bool],
    ) {
        hold_by_ladders_vartime(ANY_TOKEN, keys, relations, holds);
    }
}

core::cfg_select! {
    lanes => { use crate::field::backend::dispatch_prime as on_backend; }
    _ => {
        /// As `dispatch_prime!`, whose function would take a frame of a small device's stack.
        macro_rules! on_backend {
            ($token:expr, |$cpu:ident| $body:expr) => {{
                let (_, $cpu) = ($token, crate::arch::Portable);
                $body
            }};
        }
    }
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
        token.expect(Callee::Scalars);
        on_backend!(token, |cpu| cpu.agree(token, &k, peers, shared, good));
    }

    #[cfg(feature = "tables")]
    fn multiply_base(_: Token, product: &mut Point, k: &Scalar) {
        *product = comb::multiply_base(k);
    }

    /// Not by the comb, whose time would show that the caller chose one of its exceptions.
    fn agreement_key(token: Token, k: &Scalar) -> Encoding {
        token.expect(Callee::Kummer);
        on_backend!(token, |cpu| cpu.agreement_key(k))
    }

    #[inline]
    fn commit(token: Token, scalars: &[Scalar], commitments: &mut [Encoding]) {
        token.expect(if cfg!(feature = "tables") { Callee::KummerComb } else { Callee::Kummer });
        on_backend!(token, |cpu| cpu.commit(scalars, commitments));
    }

    #[inline]
    fn hold_vartime(
        token: Token,
        keys: &[&Wrapped],
        relations: &[Relation<'_, Self>],
        holds: &mut [bool],
    ) {
        on_backend!(token, |cpu| cpu.hold_vartime(keys, relations, holds));
    }

    #[cfg(feature = "alloc")]
    fn prepare(_: Token, key: &Wrapped, _: TableSize) -> Wrapped {
        *key
    }

    #[cfg(feature = "alloc")]
    fn hold_prepared_vartime(
        token: Token,
        keys: &[&Wrapped],
        relations: &[Relation<'_, Self>],
        holds: &mut [bool],
    ) {
        Self::hold_vartime(token, &column(keys, |&key| key)[..relations.len()], relations, holds);
    }
}
