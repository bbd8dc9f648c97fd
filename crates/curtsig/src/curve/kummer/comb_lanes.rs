//! The [comb](super::comb) in vector lanes: eight scalars, or eight parts of one.

use super::Scalar;
use super::comb::{ENTRIES, PLACES, WIDTH, Windows, mend};
use super::jacobian::{Divisor, Mumford, Scale};
use super::point::Point;
use super::tables::ODD_MULTIPLES;
use crate::arch::{Avx512, EightLimbs, LimbVector, enter};
use crate::field::gf127::ifma::{Lanes, limbs};
use crate::field::gf127::{Arithmetic, Gf127};

type V = EightLimbs;
type F = Lanes<V>;

/// For each place, coordinate and limb, that limb of all entries: two registers, in which one
/// permutation finds the entries of all lanes.
#[repr(align(64))]
struct Table([[[[u64; ENTRIES]; 3]; 4]; PLACES]);

static TABLE: Table = {
    let (mut table, mut n) = ([[[[0; ENTRIES]; 3]; 4]; PLACES], 0);
    while n < PLACES * ENTRIES * 4 {
        let (entry, coordinate) = (n / 4, n % 4);
        let [a, b, c] = &mut table[entry / ENTRIES][coordinate];
        let i = entry % ENTRIES;
        [a[i], b[i], c[i]] = limbs(ODD_MULTIPLES[entry][coordinate]);
        n += 1;
    }
    Table(table)
};

#[inline(always)]
fn select<const N: usize>(mask: V, if_true: &[F; N], mut if_false: [F; N]) -> [F; N] {
    for (chosen, &if_true) in if_false.iter_mut().zip(if_true) {
        *chosen = F::select(mask, if_true, *chosen);
    }
    if_false
}

/// The digits of the windows in the low bits of each lane.
#[derive(Clone, Copy)]
struct Digits {
    negative: V,
    index: V,
}

impl Digits {
    #[inline(always)]
    fn new(windows: V) -> Self {
        let cpu = windows.cpu();
        let negative = (windows & V::splat(cpu, ENTRIES as u64)).eq_mask(V::splat(cpu, 0));
        Self { negative, index: windows ^ negative }
    }

    /// The entries for the sizes of the digits.
    #[inline(always)]
    fn lookup(self, place: usize) -> Mumford<F> {
        let mut found = [Lanes([self.index; 3]); 4];
        for (found, rows) in found.iter_mut().zip(&TABLE.0[place]) {
            for (limb, row) in found.0.iter_mut().zip(rows) {
                *limb = V::lookup(row, self.index);
            }
        }
        found
    }

    /// p has all its bits set, so flipping the bits of an entry negates it.
    #[inline(always)]
    fn with_signs(self, mut entry: Mumford<F>) -> Mumford<F> {
        let p = entry[0].splat(-Gf127::ZERO);
        for coordinate in &mut entry[2..] {
            for (limb, bits) in coordinate.0.iter_mut().zip(p.0) {
                *limb = *limb ^ (bits & self.negative);
            }
        }
        entry
    }
}

fn add(cpu: Avx512, sum: &mut Divisor<F>, numerators: &Mumford<F>) {
    enter!(cpu, sum.add(numerators))
}

/// Sets the points to the first lanes of `sum`.
fn finish(cpu: Avx512, sum: &Divisor<F>, scalars: &[&Scalar], points: &mut [Point]) {
    let coordinates = enter!(cpu, sum.project());
    for (lane, (point, k)) in points.iter_mut().zip(scalars).enumerate() {
        *point = Point(coordinates.each_ref().map(|x| x.lane(lane)));
        mend(point, sum.scale.0[1].lane(lane).is_zero(), k);
    }
}

/// A lane for each of up to eight scalars.
#[inline(always)]
fn sum_each(cpu: Avx512, scalars: &[&Scalar]) -> Divisor<F> {
    /// The windows that one word holds.
    const RUN: usize = 10;

    let all: [_; 8] =
        core::array::from_fn(|lane| Windows::new(scalars[lane.min(scalars.len() - 1)]));
    let mut windows = V::splat(cpu, 0);
    let mut sum = Divisor::new([Lanes([windows; 3]); 4]);
    for place in 0..PLACES {
        if place % RUN == 0 {
            windows = V::from_fn(cpu, |lane| all[lane].at(place));
        }
        let digits = Digits::new(windows);
        let entry = digits.with_signs(digits.lookup(place));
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

/// Lane i adds up the places i, i + 8, …, and three more additions join the lanes.
#[inline(always)]
fn sum_one(cpu: Avx512, k: &Scalar) -> Divisor<F> {
    let (windows, lanes) = (Windows::new(k), V::from_fn(cpu, |lane| lane as u64));
    let mut sum = Divisor::new([Lanes([lanes; 3]); 4]);
    for first in (0..PLACES).step_by(8) {
        let digits = Digits::new(V::from_fn(cpu, |lane| windows.at(first + lane)));
        let mut entry = digits.lookup(first);
        for lane in 1..(PLACES - first).min(8) {
            let here = lanes.eq_mask(V::splat(cpu, lane as u64));
            entry = select(here, &digits.lookup(first + lane), entry);
        }
        let entry = digits.with_signs(entry);
        if first == 0 {
            sum.numerators = entry;
            continue;
        }
        let (before, numerators) = (sum, sum.at_our_scale(&entry));
        add(cpu, &mut sum, &numerators);
        if first + 8 > PLACES {
            let idle = V::from_fn(cpu, |lane| u64::from(first + lane >= PLACES).wrapping_neg());
            sum.numerators = select(idle, &before.numerators, sum.numerators);
            sum.scale = Scale(select(idle, &before.scale.0, sum.scale.0));
        }
    }
    for round in 0..3 {
        let (mut other, sources) = (sum, lanes ^ V::splat(cpu, 1 << round));
        for coordinate in other.numerators.iter_mut().chain(&mut other.scale.0) {
            for limb in &mut coordinate.0 {
                *limb = limb.permute(sources);
            }
        }
        let numerators = sum.share_scale(&other);
        add(cpu, &mut sum, &numerators);
    }
    sum
}

/// Sets each point to ±k·P.
pub(super) fn multiply_base(cpu: Avx512, scalars: &[&Scalar], points: &mut [Point]) {
    for (scalars, points) in scalars.chunks(8).zip(points.chunks_mut(8)) {
        // Eight scalars together cost about as much as four alone.
        if scalars.len() > 3 {
            finish(cpu, &enter!(cpu, sum_each(cpu, scalars)), scalars, points);
        } else {
            for (k, point) in scalars.chunks(1).zip(points.chunks_mut(1)) {
                finish(cpu, &enter!(cpu, sum_one(cpu, k[0])), k, point);
            }
        }
    }
}
