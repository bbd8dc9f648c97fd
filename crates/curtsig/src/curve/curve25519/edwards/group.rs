//! The curve and its points, as the multiplications see them.

use super::super::Curve25519;
use super::entry::{Entry, HALF};
use super::point::Point;
#[cfg(feature = "tables")]
use super::tables;
use super::{GENERATOR, NEUTRAL};
use crate::curve::group::extended::PrimeCurve;
use crate::curve::group::tables::base_tables;
use crate::curve::group::{Curve, Stored};
use crate::field::gf255::{Element, PrimeField, ZERO};

/// A scalar is not split, so that it stays the same integer for a key outside the subgroup of P.
impl Curve for Curve25519 {
    type Entry = [Element; 3];

    const NEUTRAL: Stored = NEUTRAL;
    const GENERATOR: Stored = GENERATOR;
    const NEUTRAL_ENTRY: Self::Entry = [HALF, HALF, ZERO];
    base_tables!(Curve25519, tables, core::convert::identity);
    const KEY_TABLE_KIB: usize = 512;
}

impl PrimeCurve for Curve25519 {
    type Point<F: PrimeField<Modulus = Self>> = Point<F>;
    type Affine<F: PrimeField<Modulus = Self>> = Entry<F>;

    const NEGATION: [i64; 4] = [-1, 1, 1, -1];
}
