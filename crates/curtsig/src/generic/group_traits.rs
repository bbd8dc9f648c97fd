//! The traits of the `group` crate.

use group::cofactor::{CofactorCurve, CofactorGroup};
use group::prime::{PrimeCurve, PrimeGroup};
use group::{Curve, CurveAffine, Group, GroupEncoding};
use rand_core::TryRng;
use subtle::{Choice, ConstantTimeEq, CtOption};

use super::GroupOf;
use super::{Point, Scalar, Scheme};
use crate::arch::Token;
use crate::ct::Select;
use crate::curve::Group as _;

impl<S: Scheme> Group for Point<S> {
    type Scalar = Scalar<S>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::draw(rng)
    }

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        self.ct_eq(&Self::IDENTITY)
    }

    fn double(&self) -> Self {
        Self::double(self)
    }

    fn mul_by_generator(k: &Scalar<S>) -> Self {
        Self::mul_base(k)
    }
}

impl<S: Scheme> GroupEncoding for Point<S> {
    type Repr = [u8; 32];

    fn from_bytes(bytes: &[u8; 32]) -> CtOption<Self> {
        let (point, valid) = GroupOf::<S>::decode(Token::active(), bytes);
        // `CtOption` runs its closures on what it holds even if that is none.
        CtOption::new(Self::new(Select::select(valid, point, Self::IDENTITY.0)), valid.to_choice())
    }

    /// Checks all the same: that is part of decoding, and costs nothing more.
    fn from_bytes_unchecked(bytes: &[u8; 32]) -> CtOption<Self> {
        GroupEncoding::from_bytes(bytes)
    }

    fn to_bytes(&self) -> [u8; 32] {
        Self::to_bytes(self)
    }
}

impl<S: Scheme> PrimeGroup for Point<S> {}

/// The cofactor is 1.
impl<S: Scheme> CofactorGroup for Point<S> {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, 1.into())
    }

    fn is_torsion_free(&self) -> Choice {
        1.into()
    }
}

/// For code that asks for a curve. Coordinates are hidden, so a point is its own affine form.
impl<S: Scheme> Curve for Point<S> {
    type Affine = Self;

    fn to_affine(&self) -> Self {
        *self
    }
}

impl<S: Scheme> CurveAffine for Point<S> {
    type Curve = Self;
    type Scalar = Scalar<S>;

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        Group::is_identity(self)
    }

    fn to_curve(&self) -> Self {
        *self
    }
}

impl<S: Scheme> PrimeCurve for Point<S> {}

impl<S: Scheme> CofactorCurve for Point<S> {}

#[cfg(feature = "alloc")]
impl<S: Scheme> group::WnafGroup for Point<S> {
    /// The width with the fewest additions: 2^(w − 1) for the table, and 256/(w + 1) a scalar.
    fn recommended_wnaf_for_num_scalars(scalars: usize) -> usize {
        let scalars = u64::from(u32::try_from(scalars).unwrap_or(u32::MAX));
        let additions = |&w: &usize| (1 << (w - 1)) + scalars * 256 / (w as u64 + 1);
        (2..=12).min_by_key(additions).unwrap_or(2)
    }
}
