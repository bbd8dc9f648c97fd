//! Multiplication with no doubling, from a table with a row of multiples for each place of a digit.

use super::lanes::{Digits, Halves, Wide, place, takes_zeta};
use super::point::{Affine, Point, StoredAffine};
use crate::arch::{Vector, enter};
use crate::field::gf254::Gf254;

/// Adds up `count` terms, at least two. Two affine points cost 5M, and adding that sum 8M: less
/// than two mixed additions of 7M, and half as deep.
#[inline(always)]
pub(super) fn sum<V: Vector>(
    cpu: V::Cpu,
    count: usize,
    term: impl Fn(usize) -> Affine<Wide<V>>,
) -> Point<Wide<V>> {
    let mut sum = match count % 2 {
        0 => pair::<V>(cpu, &term, count - 2),
        _ => enter!(cpu, term(count - 1)).extend(),
    };
    for first in 0..(count - 1) / 2 {
        sum = sum.add(&pair::<V>(cpu, &term, 2 * first));
    }
    sum
}

/// `first` must be even.
#[inline(always)]
fn pair<V: Vector>(
    cpu: V::Cpu,
    term: &impl Fn(usize) -> Affine<Wide<V>>,
    first: usize,
) -> Point<Wide<V>> {
    enter!(cpu, {
        let second = term(first + 1);
        term(first).add(&if takes_zeta::<V>(1) { second.zeta() } else { second })
    })
}

/// A multiple of a point, in a cache line of its own.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Entry(pub(super) StoredAffine);

/// A table for public scalars, whose digits are used as addresses.
///
/// Entry 0 is the neutral, and entry `ROW`·j + i is i·2^(`WIDTH`·j) times the point, for i from 1
/// to `ROW`. The last row is longer if the last digit can be.
#[derive(Clone, Copy)]
pub(super) struct PublicTable<'a> {
    pub(super) entries: &'a [Entry],
    pub(super) places: usize,
}

impl PublicTable<'_> {
    pub(super) const WIDTH: u32 = 8;
    pub(super) const ROW: usize = 1 << (Self::WIDTH - 1);

    /// The lanes of k times the table's point, for each item's k.
    #[inline(always)]
    pub(super) fn mul_vartime<V: Vector>(self, cpu: V::Cpu, scalars: &[Halves]) -> Point<Wide<V>> {
        let digits = Digits::new::<V>(scalars, Self::WIDTH, self.places);
        sum::<V>(
            cpu,
            Digits::terms::<V>(self.places),
            #[inline(always)]
            |term| self.term_vartime::<V>(cpu, &digits, term),
        )
    }

    #[inline(always)]
    fn term_vartime<V: Vector>(self, cpu: V::Cpu, digits: &Digits, term: usize) -> Affine<Wide<V>> {
        let mut entries = [&self.entries[0].0; crate::arch::MAX_LANES];
        for (lane, entry) in entries.iter_mut().enumerate().take(<Wide<V>>::LANES) {
            let size = digits.size_vartime::<Wide<V>>(term, lane);
            let row = if size == 0 { 0 } else { place::<V>(term, lane) };
            *entry = &self.entries[Self::ROW * row + size].0;
        }
        let found = Affine {
            X: Gf254::from_fn(cpu, |lane| entries[lane][0]),
            S: Gf254::from_fn(cpu, |lane| entries[lane][1]),
        };
        found.neg_if(digits.split(cpu, term).1)
    }
}
