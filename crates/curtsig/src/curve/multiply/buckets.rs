//! Sums of many products with public scalars: Pippenger's method, with a place in each lane.
//!
//! For one place, Σ digit·P is the sum over all sizes b of S(b) = Σ ±P, taken over the digits of
//! size at least b. So a lane adds up its points from the largest digit down, and notes each S(b)
//! on the way: buckets need neither storage nor a scatter, and lanes never conflict.

use alloc::{vec, vec::Vec};

use super::build::flush;
use super::digits::recode_each;
use super::sliding::{self, OddMultiples, Summand};
use super::{load, multipliers};
use crate::arch::{MAX_LANES, enter};
use crate::ct::{Masks, Select};
use crate::curve::group::{
    AffinePoints, Curve, CurveBackend, MaskOf, NORMALIZE_RUN, Points, Stored,
};
use crate::scalar::Residue;

/// The most points for which sliding windows do better, if a vector has one lane, or more.
const FEW: [usize; 2] = [40, 12];

#[inline(always)]
pub(crate) fn sum_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    scalars: &[Residue<C>],
    points: &[Stored],
) -> Stored {
    if points.len() <= FEW[usize::from(B::Many::LANES > 2)] {
        return few_vartime(cpu, scalars, points);
    }
    let (count, lanes) = (C::SCALAR.parts * points.len(), B::Many::LANES);
    // A bucket costs about two additions of entries.
    let cost = |&width: &u32| {
        C::SCALAR.places(width).div_ceil(lanes) as u64 * (count as u64 + (1 << width))
    };
    let width = (3..=15).min_by_key(cost).unwrap_or(8);
    let places = C::SCALAR.places(width);

    // The parts of a vector of points lie side by side, as `entries` gives them. A stride that
    // is a power of two would put all digits of a scalar in one set of the cache.
    let stride = (C::SCALAR.parts * points.len().next_multiple_of(lanes)).next_multiple_of(64) + 32;
    let mut digits = vec![0; places.next_multiple_of(lanes) * stride];
    for (vector, scalars) in scalars.chunks(lanes).enumerate() {
        let halves = multipliers(scalars, |k| C::split(&k.halve()));
        let (parts, first) = (C::SCALAR.parts, vector * C::SCALAR.parts * lanes);
        recode_each(cpu, &mut digits[first..], [lanes, stride], &halves, parts, width, places);
    }
    let entries = entries(cpu, points);

    let mut total = B::One::splat(cpu, &C::NEUTRAL);
    for (group, digits) in digits.chunks(lanes * stride).enumerate().rev() {
        let sums = follow(cpu, &entries, &Routes::new(digits, lanes, 1 << (width - 1)));
        for lane in (0..lanes.min(places - group * lanes)).rev() {
            total.double_and_add_assign(width, &Points::splat(cpu, &sums.lane(lane)));
        }
    }
    total.lane(0)
}

#[inline(always)]
fn few_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    scalars: &[Residue<C>],
    points: &[Stored],
) -> Stored {
    let mut tables = Vec::with_capacity(points.len());
    for point in points {
        tables.push(OddMultiples::new(&B::One::splat(cpu, point)));
    }
    let mut summands = Vec::with_capacity(C::SCALAR.parts * points.len());
    for (table, k) in tables.iter().zip(scalars) {
        let parts = C::split(k).into_iter().enumerate().take(C::SCALAR.parts);
        summands.extend(parts.map(|(part, k)| Summand::new_vartime(table, &k, part)));
    }
    sliding::sum_vartime(cpu, &mut summands).lane(0)
}

/// The neutral, then each vector of points and, if scalars have two parts, its image under ζ. The
/// points are doubled, and their scalars halved, which costs far less than [`Curve::FOR_TABLES`].
#[inline(always)]
fn entries<C: Curve, B: CurveBackend<C>>(cpu: B, points: &[Stored]) -> Vec<C::Entry> {
    let mut entries = Vec::with_capacity(1 + C::SCALAR.parts * (points.len() + MAX_LANES));
    entries.push(C::NEUTRAL_ENTRY);
    let mut pending = Vec::with_capacity(NORMALIZE_RUN);
    for points in points.chunks(B::Many::LANES) {
        let mut points: B::Many = load(cpu, points);
        points.double_assign(1);
        pending.push(points);
        if C::SCALAR.parts == 2 {
            pending.push(points.zeta());
        }
        flush::<C, B>(&mut pending, &mut entries, NORMALIZE_RUN);
    }
    flush::<C, B>(&mut pending, &mut entries, 1);
    entries
}

/// The order in which the lanes add up the entries of their places.
struct Routes {
    /// For each lane, its entry at each step: twice the index, plus 1 to subtract it. The neutral
    /// pads each bucket to an even length, and each lane to `length`.
    steps: Vec<u32>,
    length: usize,
    /// The steps at which buckets end, in order, each with its bucket and its lane. The first bucket
    /// is that of the largest digits.
    ends: Vec<[usize; 3]>,
}

impl Routes {
    /// A counting sort of each lane's digits. Zeros are left out.
    #[inline(never)]
    fn new(digits: &[i16], lanes: usize, largest: usize) -> Self {
        let bucket = |digit: i16| largest - usize::from(digit.unsigned_abs());
        let per_lane = digits.len() / lanes;
        let length = per_lane + largest;
        let (mut steps, mut ends) = (vec![0; length * lanes], Vec::with_capacity(largest * lanes));
        for (digits, steps) in digits.chunks(per_lane).zip(steps.chunks_mut(length)) {
            let mut free = vec![0; largest + 1];
            digits.iter().for_each(|&digit| free[bucket(digit)] += 1);
            let mut end = 0;
            for free in &mut free[..largest] {
                let count = core::mem::replace(free, end);
                end += usize::next_multiple_of(count, 2);
                ends.push([end, ends.len() % largest, ends.len() / largest]);
            }
            for (entry, &digit) in (1..).zip(digits).filter(|(_, digit)| **digit != 0) {
                let step = &mut free[bucket(digit)];
                steps[*step] = 2 * entry + u32::from(digit < 0);
                *step += 1;
            }
        }
        ends.sort_by_key(|&[end, ..]| end);
        Self { steps, length, ends }
    }
}

/// Σ digit·P, for each lane's route.
#[inline(always)]
fn follow<C: Curve, B: CurveBackend<C>>(cpu: B, entries: &[C::Entry], routes: &Routes) -> B::Many {
    let lanes = B::Many::LANES;
    let term = |step: usize| {
        enter!(cpu, {
            let (mut found, mut signs) = ([&entries[0]; MAX_LANES], [0; MAX_LANES]);
            for lane in 0..B::Many::LANES {
                let entry = routes.steps[lane * routes.length + step] as usize;
                (found[lane], signs[lane]) = (&entries[entry / 2], -((entry % 2) as i16));
            }
            let negative = MaskOf::<B::Many>::split_digits(cpu, &signs).1;
            B::Affine::from_fn(cpu, |lane| found[lane]).neg_if(negative)
        })
    };
    let mut only = [MaskOf::<B::Many>::lanes(cpu, |_| false); MAX_LANES];
    for (lane, mask) in only.iter_mut().enumerate() {
        *mask = Masks::lanes(cpu, |other| other == lane);
    }

    let (mut running, mut step) = (B::Affine::from_fn(cpu, |_| &entries[0]).extend(), 0);
    let mut noted = vec![running; routes.ends.len() / lanes];
    for &[end, bucket, lane] in &routes.ends {
        while step < end {
            term(step).add_both_to(&term(step + 1), &mut running);
            step += 2;
        }
        noted[bucket] = Select::select(only[lane], running, noted[bucket]);
    }
    let mut total = B::Many::splat(cpu, &C::NEUTRAL);
    for noted in &noted {
        total.add_assign(&B::Affine::finish(noted));
    }
    total
}
