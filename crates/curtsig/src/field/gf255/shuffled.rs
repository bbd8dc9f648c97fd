//! What the formulas for one point in four lanes ask of a field.

use super::PrimeField;

/// A loose value whose lanes can be moved about and weighted.
pub(crate) trait Shuffle: Sized {
    /// Lane i of the result is lane `source(i)` of `self`.
    fn permute(self, source: impl Fn(usize) -> usize) -> Self;

    /// Multiplies each lane, and its units, by a constant: zero, or a power of two with either sign.
    fn scale<const N: usize>(self, factors: [i64; N]) -> Self;

    /// [`Self::permute`] by a list.
    #[inline(always)]
    fn pick<const N: usize>(self, sources: [usize; N]) -> Self {
        self.permute(|lane| sources[lane])
    }
}

/// A field whose lanes work together.
pub(crate) trait Shuffled: PrimeField<Loose: Shuffle> {
    /// [`PrimeField::mul_loose`] for a product that runs alone, as one of four lanes is taken to.
    fn mul_shallow(self, other: Self) -> Self::Loose;
    #[cfg(feature = "qdsa25519")]
    fn square_shallow(self) -> Self::Loose;
    /// The product by a public factor for each lane.
    fn mul_small_each(self, factor: impl Fn(usize) -> u32) -> Self::Loose;
}

/// Four lanes, which can be half of eight.
#[cfg(gf255_combs)]
#[cfg_attr(not(double_odd), allow(dead_code, reason = "Curve25519 only adds up lanes"))]
pub(crate) trait HalfOfEight: Shuffled {
    type Eight: Shuffled<Cpu = Self::Cpu, Modulus = Self::Modulus>;

    /// `self` in the low four lanes, and `high` in the others.
    fn join(self, high: Self) -> Self::Eight;
    fn low_half(eight: <Self::Eight as PrimeField>::Loose) -> Self::Loose;
    fn carried_low_half(eight: &Self::Eight) -> Self;
    /// Lane j of value i goes to lane i of value j.
    fn transposed(values: [Self; 4]) -> [Self; 4];
}
