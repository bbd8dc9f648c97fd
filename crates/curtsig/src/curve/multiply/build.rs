//! Tables that are built at run time, on the heap.

use alloc::boxed::Box;
#[cfg(groups)]
use alloc::vec;
use alloc::vec::Vec;

use super::window::Progression;
use crate::arch::enter;
#[cfg(groups)]
use crate::curve::group::tables::{Column, SecretTable};
use crate::curve::group::tables::{PublicLayout, PublicRows, PublicTable};
use crate::curve::group::{AffinePoints, Curve, CurveBackend, NORMALIZE_RUN, Points, Stored};

/// The multiples of a point, for public scalars.
#[derive(Clone)]
pub struct KeyTable<C: Curve> {
    layout: PublicLayout,
    entries: Box<[C::Entry]>,
}

impl<C: Curve> KeyTable<C> {
    #[inline(always)]
    pub(crate) fn new<B: CurveBackend<C>>(cpu: B, point: &Stored, layout: PublicLayout) -> Self {
        let mut entries = Vec::with_capacity(layout.entries() + B::Many::LANES);
        entries.push(C::NEUTRAL_ENTRY);
        let mut rows = (0..layout.places()).map(|place| layout.row_length(place));
        push_rows(cpu, &mut entries, point, layout.width, &mut rows);
        Self { layout, entries: entries.into_boxed_slice() }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> PublicTable<'_, C> {
        PublicRows { layout: self.layout, entries: &self.entries }
    }
}

#[cfg(groups)]
const ROW: usize = 16;

/// The multiples of a point, for secret scalars.
#[cfg(groups)]
#[derive(Clone)]
pub struct FixedTable(Box<[Column<ROW>]>);

#[cfg(groups)]
impl FixedTable {
    #[inline(always)]
    pub(crate) fn new<C: Curve, B: CurveBackend<C>>(cpu: B, point: &Stored) -> Self {
        let width = SecretTable::<ROW>::WIDTH;
        let (places, coordinates) = (C::SCALAR.places(width), C::NEUTRAL_ENTRY.as_ref().len());
        let mut entries = Vec::with_capacity(places * ROW);
        push_rows(cpu, &mut entries, point, width, &mut core::iter::repeat_n(ROW, places));
        let mut columns = vec![Column::EMPTY; places * coordinates];
        for (row, entries) in columns.chunks_mut(coordinates).zip(entries.chunks(ROW)) {
            for (i, entry) in entries.iter().enumerate() {
                row.iter_mut().zip(entry.as_ref()).for_each(|(column, x)| column.set::<C>(i, x));
            }
        }
        Self(columns.into_boxed_slice())
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> SecretTable<'_, ROW> {
        SecretTable(&self.0)
    }
}

/// Appends rows of the given lengths: row j has 1, 2, 3 and so on times 2^(width·j)·`point`.
/// That has been through [`Curve::FOR_TABLES`].
#[inline(always)]
fn push_rows<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    entries: &mut Vec<C::Entry>,
    point: &Stored,
    width: u32,
    lengths: &mut dyn Iterator<Item = usize>,
) {
    enter!(cpu, {
        let (mut unit, mut total) = (B::One::splat(cpu, point), entries.len());
        let mut pending = Vec::with_capacity(NORMALIZE_RUN);
        for length in lengths {
            let mut multiples = Progression::new(&B::Many::splat(cpu, &unit.lane(0)));
            // Only the last row can be too short to fill its vectors.
            for _ in 0..length.div_ceil(B::Many::LANES) {
                pending.push(*multiples.next());
                flush::<C, B>(&mut pending, entries, NORMALIZE_RUN);
            }
            (unit, total) = (unit.double_n(width), total + length);
        }
        flush::<C, B>(&mut pending, entries, 1);
        entries.truncate(total);
    })
}

/// Moves the points to `entries`, if there are at least `least` vectors of them.
#[inline(always)]
pub(super) fn flush<C: Curve, B: CurveBackend<C>>(
    pending: &mut Vec<B::Many>,
    entries: &mut Vec<C::Entry>,
    least: usize,
) {
    if pending.len() >= least {
        enter!(pending[0].cpu(), B::Affine::normalize(pending, |entry| entries.push(entry)));
        pending.clear();
    }
}
