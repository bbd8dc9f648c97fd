//! Multiplication of points by scalars, for every curve and backend.
//!
//! A *batch* has an item in each lane. A *lone* item has all lanes to itself: each adds up a share
//! of the item's digits, and [`gather`](super::group::CurveBackend::gather) and [`finish`] then add up the lanes.
//! A parameter `LONE` says which.

#[cfg(combs)]
pub(crate) mod base;
#[cfg(all(feature = "alloc", groups))]
pub(crate) mod buckets;
#[cfg(all(feature = "alloc", combs))]
pub(crate) mod build;
#[cfg(chords)]
pub(crate) mod chords;
#[cfg(combs)]
mod comb;
#[cfg(combs)]
mod digits;
#[cfg(groups)]
pub(crate) mod many;
#[cfg(combs)]
pub(crate) mod rows;
#[cfg(combs)]
mod sliding;
#[cfg(all(test, combs))]
pub(crate) mod tests;
#[cfg(combs)]
pub(crate) mod window;

#[cfg(combs)]
use super::group::{Points, Stored};
#[cfg(combs)]
use crate::arch::{MAX_LANES, enter};
#[cfg(combs)]
use crate::scalar::digits::{Multiplier, Shape};

/// The sum of the lanes, in every lane.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn sum_lanes<P: Points>(mut points: P) -> P {
    for level in 0..P::LANES.ilog2() {
        points.add_assign(&points.move_lanes(|lane| lane ^ (1 << level)));
    }
    points
}

/// The point that the lanes of a lone item add up to.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn finish<P: Points>(lanes: P) -> Stored {
    enter!(lanes.cpu(), sum_lanes(lanes).lane(0))
}

/// The lanes of k·P, for a public k and a lone point.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn mul_lone_vartime<P: Points>(
    cpu: P::Cpu,
    point: &Stored,
    k: &Multiplier,
    shape: Shape,
) -> P {
    let point = P::splat(cpu, point);
    // Lanes that go in step cannot skip each other's zeros.
    if const { P::LANES == 1 } {
        sliding::mul_vartime(&point, k, shape)
    } else {
        window::mul::<P, true, false>(&point, core::slice::from_ref(k), shape)
    }
}

/// The lanes of one vector of items. Those beyond the last item repeat it.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn load<P: Points>(cpu: P::Cpu, points: &[impl core::borrow::Borrow<Stored>]) -> P {
    enter!(cpu, P::from_fn(cpu, |lane| *points[lane.min(points.len() - 1)].borrow()))
}

#[cfg(combs)]
#[inline(always)]
pub(crate) fn store<P: Points>(lanes: &P, points: &mut [Stored]) {
    enter!(lanes.cpu(), {
        for (lane, point) in points.iter_mut().enumerate().take(P::LANES) {
            *point = lanes.lane(lane);
        }
    })
}

/// The multipliers of one vector of items. Lanes beyond the last get zero.
#[cfg(combs)]
#[inline(always)]
pub(crate) fn multipliers<T>(
    items: &[T],
    of: impl Fn(&T) -> Multiplier,
) -> [Multiplier; MAX_LANES] {
    let mut multipliers = [[[0; 4]; 2]; MAX_LANES];
    for (multiplier, item) in multipliers.iter_mut().zip(items) {
        *multiplier = of(item);
    }
    multipliers
}
