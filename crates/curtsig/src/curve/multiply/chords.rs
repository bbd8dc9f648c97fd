//! Combs for a whole batch, by affine additions that share their inversions.
//!
//! A *chain* adds up the entries for adjacent digits of one part of a multiplier, the highest first.
//! All chains of a batch take a step together. A step follows the chord, and so fails for two points
//! with the same x. That happens only if the first two digits of a chain are both zero:
//!
//! - The entry for a zero digit is the point of order two, which is affine like any other.
//! - After any other two digits, the chain's sum is a nonzero multiple of the last place's unit, and
//!   the next entry is at most half that unit. Both are far below the order, so they are neither the
//!   same element nor opposite ones, and their sum is not at infinity.
//!
//! Secret multipliers are shifted to where that cannot happen. For public ones it is rare, and the
//! batch is then left to the complete formulas. Those also add up the chains of an item.

use core::ops::Mul;

use super::rows::{Digits, Multipliers, SecretRow};
use super::store;
use crate::arch::enter;
use crate::ct::Mask;
use crate::curve::BATCH;
use crate::curve::group::tables::PublicTable;
use crate::curve::group::{AffinePoints, CpuOf, Curve, CurveOf, Points, Stored};
use crate::scalar::Residue;
use crate::scalar::digits::Multiplier;
use crate::scalar::limbs::from_halves;

/// The chord rule, for a curve whose multipliers have two parts. It adds two vectors at a time, one
/// for each part. [`AffinePoints::add`] must take any two sums of equally many entries.
pub(crate) trait Chords: AffinePoints {
    /// What two additions need inverted, in each lane. Zero where the points have the same x.
    type Denominators: Copy + Mul<Output = Self::Denominators>;

    fn one(cpu: CpuOf<Self>) -> Self::Denominators;
    fn denominators(sums: &[Self; 2], terms: &[Self; 2]) -> Self::Denominators;
    /// The inverses, up to a factor that `add_both` expects, and whether every lane has them.
    fn invert(product: Self::Denominators) -> (Self::Denominators, Mask);
    fn add_both(sums: &mut [Self; 2], terms: &[Self; 2], inverses: Self::Denominators);
    /// As [`Points::zeta`].
    fn zeta(&self) -> Self;
}

/// Adds each term to its sum, with one inversion for all (Montgomery's trick), and tells whether
/// every chord exists. If one does not, all sums are lost. `room` is as long as they.
#[inline(always)]
pub(crate) fn add_all<A: Chords>(
    cpu: CpuOf<A>,
    sums: &mut [[A; 2]],
    terms: &[[A; 2]],
    room: &mut [[A::Denominators; 2]],
) -> Mask {
    enter!(apart: cpu, {
        let mut product = A::one(cpu);
        for ((sums, terms), [own, before]) in sums.iter().zip(terms).zip(&mut *room) {
            (*own, *before) = (A::denominators(sums, terms), product);
            product = product * *own;
        }
        let (mut inverse, exist) = A::invert(product);
        for [own, before] in room.iter_mut().rev() {
            (*own, inverse) = (inverse * *before, inverse * *own);
        }
        for ((sums, terms), [inverses, _]) in sums.iter_mut().zip(terms).zip(room) {
            A::add_both(sums, terms, *inverses);
        }
        exist
    })
}

/// Runs `chains` chains of `length` steps for each part of each item, and adds up those of an item.
/// `fetch` gives the terms of a step: for each chain, those of all vectors. Stops, and gives false,
/// unless `goes_on` with the answer of [`add_all`]. `ROOM` vectors hold the chains of one part.
#[inline(always)]
fn sum<A: Chords, const ROOM: usize>(
    cpu: CpuOf<A>,
    (chains, length): (usize, usize),
    mut fetch: impl FnMut(usize, &mut [[A; 2]]),
    goes_on: impl Fn(Mask) -> bool,
    points: &mut [Stored],
) -> bool {
    let (vectors, neutral) = (points.len().div_ceil(A::Sum::LANES), CurveOf::<A>::NEUTRAL_ENTRY);
    let blank = [A::from_fn(cpu, |_| &neutral); 2];
    let sums = &mut [blank; ROOM][..chains * vectors];
    let terms = &mut [blank; ROOM][..chains * vectors];
    let room = &mut [[A::one(cpu); 2]; ROOM][..chains * vectors];
    for step in 0..length {
        enter!(cpu, fetch(step, if step == 0 { sums } else { terms }));
        if step > 0 && !goes_on(add_all(cpu, sums, terms, room)) {
            return false;
        }
    }
    for (vector, points) in points.chunks_mut(A::Sum::LANES).enumerate() {
        let mut total = sums[vector][0].add(&sums[vector][1].zeta());
        for [first, second] in sums[vector..].iter().step_by(vectors).skip(1) {
            first.add_both_to(&second.zeta(), &mut total);
        }
        store(&A::finish(&total), points);
    }
    true
}

/// Splits k into parts whose two highest digits are not both zero, by moving them from around zero
/// to just above it. [`Curve::split`] must leave them about a bit shorter than it promises.
#[inline(always)]
fn splitter<A: Chords>(mu: Residue<CurveOf<A>>) -> impl Fn(&Residue<CurveOf<A>>) -> Multiplier {
    let second_unit = SecretRow::<A, 2>::WIDTH * (SecretRow::<A, 2>::PLACES as u32 - 2);
    let shift: u128 = 1 << (CurveOf::<A>::SCALAR.bits - 1) | 1 << second_unit;
    let of_both = Residue::from_limbs(from_halves(0, shift)) * (Residue::ONE + mu);
    move |&k| {
        Curve::split(&(k - of_both)).map(|[low, high, ..]| {
            from_halves(0, (u128::from(high) << 64 | u128::from(low)).wrapping_add(shift))
        })
    }
}

/// k·G for each k of a batch, with a chain for each part. `ROOM` vectors must hold the items.
#[inline(always)]
pub(crate) fn mul_base<A: Chords, const ROOM: usize>(
    cpu: CpuOf<A>,
    mu: Residue<CurveOf<A>>,
    scalars: &[Residue<CurveOf<A>>],
    products: &mut [Stored],
) {
    enter!(apart: cpu, {
        let (mut k, places) = (Multipliers::EMPTY, SecretRow::<A, 2>::PLACES);
        k.fill(scalars, splitter::<A>(mu));
        let mut row = SecretRow::<A, 2>::empty();
        sum::<A, ROOM>(
            cpu,
            (1, places),
            #[inline(always)]
            |step, terms| {
                row.read(cpu, &k, places - 1 - step);
                for (i, term) in terms.as_flattened_mut().iter_mut().enumerate() {
                    *term = row.term(cpu, i % 2, i / 2);
                }
            },
            |_| true,
            products,
        );
    })
}

/// The digits in a public chain. Short chains are many, and so share each inversion widely.
const LENGTH: usize = 8;

/// For each item, the sum of its multiples of the tables' points. False if some chord does not
/// exist. A table has whole chains of rows, and `ROOM` vectors must hold those of all items.
#[inline(always)]
pub(crate) fn sum_vartime<A: Chords, const ROOM: usize>(
    cpu: CpuOf<A>,
    products: &[(&PublicTable<'_, CurveOf<A>>, &Multipliers)],
    points: &mut [Stored],
) -> bool {
    assert!(products.iter().all(|(table, _)| table.layout.places() % LENGTH == 0));
    let chains = products.iter().map(|(table, _)| table.layout.places() / LENGTH).sum();
    let vectors = points.len().div_ceil(A::Sum::LANES);
    sum::<A, ROOM>(
        cpu,
        (chains, LENGTH),
        #[inline(always)]
        |step, terms| {
            let mut terms = terms.chunks_mut(vectors);
            for &(table, k) in products {
                let (width, places) = (table.layout.width, table.layout.places());
                for (place, terms) in (LENGTH - 1 - step..places).step_by(LENGTH).zip(&mut terms) {
                    for part in 0..2 {
                        let digits = k.digits(part, width, place, places);
                        gather_vartime(cpu, table, place, &digits, part, terms);
                    }
                }
            }
        },
        Mask::declassify,
        points,
    )
}

/// Sets one part of the terms to the entries for its digits at `place`.
#[inline(always)]
fn gather_vartime<A: Chords>(
    cpu: CpuOf<A>,
    table: &PublicTable<'_, CurveOf<A>>,
    place: usize,
    digits: &Digits,
    part: usize,
    terms: &mut [[A; 2]],
) {
    let (row, mut indices) = ((place << (table.layout.width - 1)) as u16, [0; BATCH]);
    for (index, digit) in indices.iter_mut().zip(digits.0) {
        *index = if digit == 0 { 0 } else { row + digit.unsigned_abs() };
    }
    for (vector, (terms, indices)) in
        terms.iter_mut().zip(indices.chunks_exact(A::Sum::LANES)).enumerate()
    {
        let entries = A::from_fn(cpu, |lane| &table.entries[usize::from(indices[lane])]);
        terms[part] = entries.neg_if(digits.split(cpu, vector).1);
    }
}
