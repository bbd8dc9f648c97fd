//! The table of a prepared key.

use alloc::{boxed::Box, vec::Vec};

use super::comb::{Entry, PublicTable};
use super::point::{NEUTRAL, Point, StoredPoint};
use crate::arch::{BinaryCpu, Vector};
use crate::ct::{LaneMask, Masks, Select};
use crate::field::gf254::Gf254;

/// A half of the challenge has 64 bits and no sign, so its last digit goes up to 256, not 128.
const PLACES: usize = 64 / PublicTable::WIDTH as usize;
const ENTRIES: usize = 1 + (PLACES + 1) * PublicTable::ROW;

/// The vectors that share an inversion.
const RUN: usize = 32;

#[derive(Clone)]
pub struct KeyTable(Box<[Entry]>);

impl KeyTable {
    #[inline(always)]
    pub(super) fn new<C: BinaryCpu>(cpu: C, key: &StoredPoint) -> Self {
        let mut entries = Vec::with_capacity(ENTRIES);
        entries.push(Entry(NEUTRAL));
        let mut unit = Point::<C::Wide>::splat(cpu, key);
        for place in 1..=PLACES {
            let count = if place < PLACES { PublicTable::ROW } else { 2 * PublicTable::ROW };
            push_multiples(&mut entries, &unit, count);
            unit = unit.double_n(PublicTable::WIDTH);
        }
        Self(entries.into_boxed_slice())
    }

    #[inline(always)]
    pub(super) fn view(&self) -> PublicTable<'_> {
        PublicTable { entries: &self.0, places: PLACES }
    }
}

/// Appends 1 to `count` times the point that is in every lane of `unit`.
#[inline(always)]
fn push_multiples<W: Vector>(entries: &mut Vec<Entry>, unit: &Point<W>, count: usize) {
    let cpu = unit.cpu();
    let (mut next, mut stride) = (*unit, *unit);
    for lane in 1..W::LANES {
        stride = stride.add(unit);
        next = Point::select(LaneMask::lanes(cpu, |other| other == lane), stride, next);
    }
    debug_assert!(count.is_multiple_of(RUN * W::LANES));
    for _ in 0..count / (RUN * W::LANES) {
        let (mut points, mut inverses) = ([next; RUN], [next.Z; RUN]);
        for (point, inverse) in points.iter_mut().zip(&mut inverses) {
            (*point, *inverse) = (next, next.Z);
            next = next.add(&stride);
        }
        Gf254::invert_all::<RUN>(cpu, &mut inverses);
        for (point, inverse) in points.iter().zip(inverses) {
            let affine = point.to_affine(inverse);
            for lane in 0..W::LANES {
                entries.push(Entry([affine.X.lane(lane), affine.S.lane(lane)]));
            }
        }
    }
}
