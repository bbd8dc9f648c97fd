//! Multiplication of any point, by signed windows over both halves of the scalar.

use super::lanes::{Digits, HALF_BITS, Halves, Wide, align_places, scatter, share, takes_zeta};
use super::point::{NEUTRAL, Point, extend};
use crate::arch::{Vector, enter};
use crate::ct::{LaneMask, Masks, Select};

/// The bits of a half of the challenge, with its sign.
const CHALLENGE_BITS: u32 = 65;

const MAX_WIDTH: u32 = 5;

/// The fewer additions a lane has to do, the less a large table pays.
const fn width<V: Vector>(bits: u32) -> u32 {
    match (share::<V>(), bits) {
        (1, _) => MAX_WIDTH,
        (4, CHALLENGE_BITS) => 3,
        _ => 4,
    }
}

/// The lanes of k·P, for each item's k and P.
#[inline(always)]
pub(super) fn mul<V: Vector>(points: &Point<V>, scalars: &[Halves]) -> Point<Wide<V>> {
    enter!(points.cpu(), sum::<V, HALF_BITS, true>(points, scalars))
}

/// [`mul`] for public halves below 2^64 in size.
#[inline(always)]
pub(super) fn mul_challenge_vartime<V: Vector>(
    points: &Point<V>,
    scalars: &[Halves],
) -> Point<Wide<V>> {
    enter!(points.cpu(), sum::<V, CHALLENGE_BITS, false>(points, scalars))
}

#[inline(always)]
fn sum<V: Vector, const BITS: u32, const SECRET: bool>(
    points: &Point<V>,
    scalars: &[Halves],
) -> Point<Wide<V>> {
    let width = width::<V>(BITS);
    let places = BITS.div_ceil(width) as usize;
    let digits = Digits::new::<V>(scalars, width, places);

    let mut multiples = [Point::splat(points.cpu(), &extend(NEUTRAL)); (1 << (MAX_WIDTH - 1)) + 1];
    let multiples = &mut multiples[..=1 << (width - 1)];
    multiples[1] = scatter(points);
    for i in 2..multiples.len() {
        multiples[i] = match i % 2 {
            0 => multiples[i / 2].double_n(1),
            _ => multiples[i - 1].add(&multiples[1]),
        };
    }

    let top = Digits::terms::<V>(places) - 1;
    let mut sum = term::<V, SECRET>(multiples, &digits, top);
    for index in (0..top).rev() {
        if share::<V>() > 1 || takes_zeta::<V>(index) {
            sum = sum.double_n(width * share::<V>().div_ceil(2) as u32);
        }
        sum = sum.add(&term::<V, SECRET>(multiples, &digits, index));
    }
    align_places::<V>(sum, width)
}

#[inline(always)]
fn term<V: Vector, const SECRET: bool>(
    multiples: &[Point<Wide<V>>],
    digits: &Digits,
    index: usize,
) -> Point<Wide<V>> {
    let cpu = multiples[0].cpu();
    let (size, negative) = digits.split(cpu, index);
    let mut found;
    if SECRET {
        found = multiples[0].only_if(LaneMask::equals(size, 0));
        for (i, multiple) in multiples.iter().enumerate().skip(1) {
            found = found.merge(&multiple.only_if(LaneMask::equals(size, i as u64)));
        }
    } else {
        found = multiples[digits.size_vartime::<Wide<V>>(index, 0)];
        for lane in 1..<Wide<V>>::LANES {
            let multiple = multiples[digits.size_vartime::<Wide<V>>(index, lane)];
            found = Point::select(LaneMask::lanes(cpu, |other| other == lane), multiple, found);
        }
    }
    let found = found.neg_if(negative);
    if takes_zeta::<V>(index) { found.zeta() } else { found }
}
