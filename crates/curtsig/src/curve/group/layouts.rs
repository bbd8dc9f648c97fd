//! The point types of a curve over GF(2^255 − c), from the fields and the layout of a backend.

#[cfg(groups)]
use super::Stored;
#[cfg(lanes)]
use super::by_coordinates::{ByCoordinates, FourLaneFormulas};
#[cfg(any(groups, lanes))]
use super::extended::Extended;
use super::extended::PrimeCurve;
use super::{CurveBackend, Points, gather};
#[cfg(groups)]
use crate::ct::{Mask, Masks};
use crate::field::backend::{Apart, PrimeBackend};
use crate::field::gf255::PrimeField;
#[cfg(lanes)]
use crate::field::{
    backend::InFourLanes,
    gf255::{HalfOfEight, Shuffled},
};

/// A layout of a lone point.
pub(crate) trait Layout<C> {
    type Point: Points<Curve = C>;
}

impl<C: PrimeCurve, F: PrimeField<Modulus = C>> Layout<C> for Apart<F> {
    type Point = C::Point<F>;
}

#[cfg(lanes)]
impl<C: FourLaneFormulas<F>, F: Shuffled<Modulus = C>> Layout<C> for InFourLanes<F> {
    type Point = ByCoordinates<F>;
}

/// A layout in which the lanes of a `P` can be added up.
pub(crate) trait Gathers<P: Points>: Layout<P::Curve, Point: Points<Cpu = P::Cpu>> {
    #[inline(always)]
    fn sum_of_lanes(points: &P) -> Self::Point {
        gather(points)
    }
}

impl<C: PrimeCurve, F: PrimeField<Modulus = C>, P: Points<Curve = C, Cpu = F::Cpu>> Gathers<P>
    for Apart<F>
{
}

#[cfg(lanes)]
impl<C, F, P> Gathers<P> for InFourLanes<F>
where
    C: FourLaneFormulas<F>,
    F: HalfOfEight<Modulus = C>,
    P: Extended<Field = F::Eight>,
{
    #[inline(always)]
    fn sum_of_lanes(points: &P) -> Self::Point {
        ByCoordinates::sum_of_eight(points)
    }
}

impl<C: PrimeCurve, B: PrimeBackend> CurveBackend<C> for B
where
    B::Point<C>: Gathers<C::Point<B::Many<C>>>,
{
    type One = <B::Point<C> as Layout<C>>::Point;
    type Chain = <Self as CurveBackend<C>>::One;
    type Many = C::Point<B::Many<C>>;
    type Affine = C::Affine<B::Many<C>>;

    #[cfg(groups)]
    const FEWEST_IN_LANES: usize = B::FEWEST_IN_LANES;

    #[inline(always)]
    fn gather(self, points: &C::Point<B::Many<C>>) -> Self::Chain {
        B::Point::<C>::sum_of_lanes(points)
    }

    #[cfg(groups)]
    #[inline(always)]
    fn equal(self, a: &Stored, b: &Stored) -> Mask {
        C::Point::<B::One<C>>::splat(self, a).equals(&Points::splat(self, b)).lane(0)
    }
}
