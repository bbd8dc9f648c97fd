//! The groups: formulas, encodings, maps and multiplication.

#[cfg(any(feature = "jq255e", feature = "jq255s", feature = "do255e", feature = "do255s"))]
#[allow(dead_code)]
pub(crate) mod double_odd;
#[cfg(feature = "gls254")]
pub(crate) mod gls254;
#[cfg(feature = "qdsa-kummer")]
pub(crate) mod kummer;
#[cfg(feature = "qdsa-kummer")]
mod variety;

use crate::ct::{Mask, Select};
use crate::scalar::{Order, Residue};
#[cfg(feature = "qdsa-kummer")]
pub(crate) use variety::{Relation, Variety};

/// The most items that one call of a [`Group`] takes. They share each inversion.
pub(crate) const BATCH: usize = 32;

/// The canonical encoding of an element. That of the neutral is zero.
pub(crate) type Encoding = [u8; 32];

/// The numbers of a signature, which stand for the commitment s·G − c·Q.
#[derive(Clone, Copy)]
pub struct Claim<G> {
    /// c is the first word, plus [`Group::CHALLENGE_WEIGHT`] times the second.
    pub(crate) c: [u64; 2],
    pub(crate) s: Residue<G>,
}

/// A group of prime order, as the protocols see it. Each function picks the backend, and takes
/// constant time unless its name says otherwise.
///
/// A function of slices takes 1 to [`BATCH`] items. It gives each a lane, or spreads a lone one
/// over all lanes.
#[doc(hidden)]
pub trait Group: Order {
    /// An element, in a form that is the same for every backend.
    type Point: Select + Send + Sync + Unpin + core::panic::UnwindSafe + core::panic::RefUnwindSafe;
    /// The multiples of a public key that spare verification its doublings.
    #[cfg(feature = "alloc")]
    type Table: Clone + Send + Sync + Unpin + core::panic::UnwindSafe + core::panic::RefUnwindSafe;

    const NEUTRAL: Self::Point;
    const GENERATOR: Self::Point;
    const CHALLENGE_WEIGHT: Residue<Self>;

    /// The element, and whether there is one. If not, the point is of no use.
    fn decode(bytes: &Encoding) -> (Self::Point, Mask);
    fn encode(point: &Self::Point) -> Encoding;
    /// The sum of the images of one or two inputs, under the map to the group.
    fn map_and_add(inputs: &[[u8; 32]]) -> Self::Point;

    fn add(a: &Self::Point, b: &Self::Point) -> Self::Point;
    fn neg(point: &Self::Point) -> Self::Point;
    fn double_n(point: &Self::Point, n: u32) -> Self::Point;
    fn equal(a: &Self::Point, b: &Self::Point) -> Mask;
    fn mul(point: &Self::Point, k: &Residue<Self>) -> Self::Point;
    fn mul_base(k: &Residue<Self>) -> Self::Point;

    /// Encodes k·G for each k.
    fn commit(nonces: &[Residue<Self>], commitments: &mut [Encoding]);
    /// Encodes k·P for each P, and tells whether P was an element. If not, the result is of no use.
    fn mul_encoded(
        k: &Residue<Self>,
        points: &[Encoding],
        products: &mut [Encoding],
        valid: &mut [Mask],
    );
    /// Encodes the commitment that each claim stands for, under its key.
    fn recover_vartime(keys: &[&Self::Point], claims: &[Claim<Self>], commitments: &mut [Encoding]);

    #[cfg(feature = "alloc")]
    fn prepare(key: &Self::Point) -> Self::Table;
    /// The same as [`Self::recover_vartime`], under one key.
    #[cfg(feature = "alloc")]
    fn recover_prepared_vartime(
        key: &Self::Table,
        claims: &[Claim<Self>],
        commitments: &mut [Encoding],
    );
}
