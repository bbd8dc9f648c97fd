//! The [comb](super::comb) in vector lanes: a scalar in each, or a part of one scalar in each.

use super::Scalar;
use super::comb::{ENTRIES, PLACES, WIDTH, Windows, mend};
use super::jacobian::{Divisor, Mumford};
use super::point::Point;
use super::tables::ODD_MULTIPLES;
use crate::arch::{LimbVector, MAX_LANES, enter};
use crate::field::gf127::{Gf127, Lanes, Query, Table};

static TABLE: Table = Table::new(&ODD_MULTIPLES);

/// The digits of the windows in the low bits of each lane, times the unit of its place.
#[inline(always)]
fn lookup<F: Lanes>(query: Query, windows: F::Words) -> Mumford<F> {
    let cpu = windows.cpu();
    let top = windows & F::Words::splat(cpu, ENTRIES as u64);
    let negative = top.eq_mask(F::Words::splat(cpu, 0));
    let [q, r, s, t] = F::lookup(&TABLE, query, windows ^ negative);
    [q, r, s.negate_entry(negative), t.negate_entry(negative)]
}

fn add<F: Lanes>(cpu: F::Cpu, sum: &mut Divisor<F>, numerators: &Mumford<F>) {
    enter!(cpu, sum.add(numerators))
}

/// Sets the points to the first lanes of `sum`.
fn finish<F: Lanes>(cpu: F::Cpu, sum: &Divisor<F>, scalars: &[&Scalar], points: &mut [Point]) {
    let coordinates = enter!(cpu, sum.project());
    for (lane, (point, k)) in points.iter_mut().zip(scalars).enumerate() {
        *point = Point(coordinates.each_ref().map(|x| x.lane(lane)));
        mend(point, sum.scale.0[1].lane(lane).is_zero(), k);
    }
}

/// A lane for each scalar.
#[inline(always)]
fn sum_each<F: Lanes>(cpu: F::Cpu, scalars: &[&Scalar], is_public: bool) -> Divisor<F> {
    /// The windows that one word holds.
    const RUN: usize = 10;

    let all: [_; MAX_LANES] =
        core::array::from_fn(|lane| Windows::new(scalars[lane.min(scalars.len() - 1)]));
    let mut windows = F::Words::splat(cpu, 0);
    let mut sum = Divisor::new([F::from_fn(cpu, |_| Gf127::ZERO); 4]);
    for place in 0..PLACES {
        if place % RUN == 0 {
            windows = F::Words::from_fn(cpu, |lane| all[lane].at(place));
        }
        let entry = lookup(Query { place, is_ascending: false, is_public }, windows);
        if place == 0 {
            sum.numerators = entry;
        } else {
            let numerators = sum.at_our_scale(&entry);
            add(cpu, &mut sum, &numerators);
        }
        windows = windows >> WIDTH as u32;
    }
    sum
}

/// With n lanes, lane i adds up the places i, i + n, …, and log₂ n more additions join the lanes.
#[inline(always)]
fn sum_one<F: Lanes>(cpu: F::Cpu, k: &Scalar, is_public: bool) -> Divisor<F> {
    let windows = Windows::new(k);
    let mut sum = Divisor::new([F::from_fn(cpu, |_| Gf127::ZERO); 4]);
    for first in (0..PLACES).step_by(F::LANES) {
        let query = Query { place: first, is_ascending: true, is_public };
        let entry = lookup(query, F::Words::from_fn(cpu, |lane| windows.at(first + lane)));
        if first == 0 {
            sum.numerators = entry;
            continue;
        }
        let before = (first + F::LANES > PLACES).then_some(sum);
        let numerators = sum.at_our_scale(&entry);
        add(cpu, &mut sum, &numerators);
        if let Some(mut before) = before {
            let is_idle = |lane| u64::from(first + lane >= PLACES).wrapping_neg();
            let idle = F::Words::from_fn(cpu, is_idle);
            for (x, before) in sum.elements().into_iter().zip(before.elements()) {
                *x = F::select(idle, *before, *x);
            }
        }
    }
    for round in 0..F::LANES.ilog2() {
        let (mut other, sources) = (sum, F::Words::from_fn(cpu, |lane| lane as u64 ^ 1 << round));
        for x in other.elements() {
            *x = x.permute(sources);
        }
        let numerators = sum.share_scale(&other);
        add(cpu, &mut sum, &numerators);
    }
    sum
}

/// Sets each point to ±k·P, in constant time unless `is_public`.
pub(super) fn multiply_base<F: Lanes>(
    cpu: F::Cpu,
    scalars: &[&Scalar],
    is_public: bool,
    points: &mut [Point],
) {
    for (scalars, points) in scalars.chunks(F::LANES).zip(points.chunks_mut(F::LANES)) {
        // With four lanes or with eight, a scalar in each costs about as much as four alone.
        if scalars.len() > 3 {
            finish(cpu, &enter!(cpu, sum_each::<F>(cpu, scalars, is_public)), scalars, points);
        } else {
            for (k, point) in scalars.chunks(1).zip(points.chunks_mut(1)) {
                finish(cpu, &enter!(cpu, sum_one::<F>(cpu, k[0], is_public)), k, point);
            }
        }
    }
}
