//! Multiplication of the generator without `tables`: as for any other point.

use super::lanes::{Halves, Wide};
use super::point::Point;
use super::{Gls254, window};
use crate::arch::Vector;
use crate::curve::Group;

pub(super) use mul as mul_vartime;

#[inline(always)]
pub(super) fn mul<V: Vector>(cpu: V::Cpu, scalars: &[Halves]) -> Point<Wide<V>> {
    window::mul::<V>(&Point::splat(cpu, &Gls254::GENERATOR), scalars)
}
