//! Sums of many products with secret scalars: Straus's method, with a point in each lane.

use super::digits::{Digits, MAX_DIGITS};
use super::window::Multiples;
use super::{finish, load};
use crate::arch::{MAX_LANES, enter};
use crate::curve::group::{Curve, CurveBackend, Pairs, Points, Stored};

/// Each place of a digit has a sum of its own, and the doublings come last. So one table at a time
/// is enough, which stays in the first-level cache and needs no heap.
#[inline(always)]
pub(crate) fn sum<C: Curve, B: CurveBackend<C>>(cpu: B, pairs: Pairs<'_, C>) -> Stored {
    if const { C::SCALAR.places(B::Many::WINDOW) <= MAX_DIGITS / 2 } {
        sum_in::<C, B, { MAX_DIGITS / 2 }>(cpu, pairs)
    } else {
        sum_in::<C, B, MAX_DIGITS>(cpu, pairs)
    }
}

#[inline(always)]
fn sum_in<C: Curve, B: CurveBackend<C>, const PLACES: usize>(
    cpu: B,
    pairs: Pairs<'_, C>,
) -> Stored {
    let width = B::Many::WINDOW;
    let (parts, places) = (C::SCALAR.parts, C::SCALAR.places(width));
    let mut sums = [B::Many::splat(cpu, &C::NEUTRAL); PLACES];
    let mut multiples = Multiples::empty(cpu);
    loop {
        let (mut scalars, mut points) = ([[[0; 4]; 2]; MAX_LANES], [C::NEUTRAL; MAX_LANES]);
        let mut count = 0;
        for (k, point) in (&mut *pairs).take(B::Many::LANES) {
            (scalars[count], points[count], count) = (C::split(&k), point, count + 1);
        }
        if count == 0 {
            break;
        }
        enter!(cpu, {
            let digits = Digits::<B::Many, false>::new(cpu, &scalars, parts, width, places);
            multiples.fill::<false>(&load(cpu, &points));
            for term in 0..digits.terms() {
                let sum = &mut sums[term / C::SCALAR.parts];
                sum.add_assign(&multiples.term::<false, true>(&digits, term));
            }
        });
    }
    let mut total = sums[places - 1];
    for sum in sums[..places - 1].iter().rev() {
        total.double_and_add_assign(width, sum);
    }
    finish(cpu.gather(&total))
}
