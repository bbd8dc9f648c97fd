//! Combs that take a whole batch through one row of a table before the next.
//!
//! A secret lookup reads a whole row. Where a CPU can do that once for all items, even the long rows
//! of the public table pay, and a scalar has a quarter fewer digits.

use super::store;
use crate::arch::{Cpu, LOOKUP_RUN, MAX_LANES, enter};
use crate::ct::{Masks, Select};
use crate::curve::BATCH;
use crate::curve::group::tables::{BaseTables, SecretTable};
use crate::curve::group::{AffinePoints, CpuOf, Curve, CurveOf, EntryOf, Points, Stored};
use crate::scalar::Residue;
use crate::scalar::digits::{Bits, Multiplier};

/// The fewest secret scalars that repay the work on each row, which is as much as for a full batch.
pub(crate) const FEWEST_SECRETS: usize = 16;

/// The multipliers of a batch. Those beyond the last item repeat it.
pub(crate) struct Multipliers([Bits<BATCH>; 2]);

/// A digit of each item. A widest vector can be read from the last.
pub(super) struct Digits(pub(super) [i16; BATCH + MAX_LANES]);

impl Multipliers {
    /// Apart from `fill`, so that the bits need not be moved.
    pub(crate) const EMPTY: Self = Self([Bits::ZERO; 2]);

    #[inline(always)]
    pub(crate) fn fill<T>(&mut self, items: &[T], of: impl Fn(&T) -> Multiplier) {
        let mut k = [[0; 4]; 2];
        for i in 0..BATCH {
            k = items.get(i).map_or(k, &of);
            self.set(i, &k);
        }
    }

    #[inline(never)]
    fn set(&mut self, item: usize, k: &Multiplier) {
        self.0.iter_mut().zip(k).for_each(|(bits, part)| bits.set(item, part));
    }

    /// The digits at one of `places` places.
    #[inline(always)]
    pub(super) fn digits(&self, part: usize, width: u32, place: usize, places: usize) -> Digits {
        let mut digits = [0; _];
        digits[..BATCH].copy_from_slice(&self.0[part].digits_at(width, place, places));
        Digits(digits)
    }
}

impl Digits {
    /// The size of each digit in a vector of items, and whether it is negative.
    #[inline(always)]
    pub(super) fn split<M: Masks>(&self, cpu: M::Cpu, vector: usize) -> (M::Numbers, M) {
        M::split_digits(cpu, &self.0[vector * M::LANES..].as_chunks().0[0])
    }
}

/// What the secret digits of a batch choose from one row of the generator's multiples.
pub(super) struct SecretRow<A: AffinePoints, const PARTS: usize> {
    place: usize,
    digits: [Digits; PARTS],
    /// Filled only where the CPU looks up many at once.
    entries: [[EntryOf<A>; BATCH]; PARTS],
}

impl<A: AffinePoints, const PARTS: usize> SecretRow<A, PARTS> {
    const AT_ONCE: bool = CpuOf::<A>::LOOKS_UP_MANY;
    pub(super) const WIDTH: u32 = Self::LAYOUT.0;
    pub(super) const PLACES: usize = Self::LAYOUT.1;
    const LAYOUT: (u32, usize) = match CurveOf::<A>::BASE {
        Some(BaseTables { public, .. }) if Self::AT_ONCE => {
            (public.layout.width, public.layout.places())
        }
        _ => (SecretTable::<32>::WIDTH, CurveOf::<A>::SCALAR.places(SecretTable::<32>::WIDTH)),
    };

    #[inline(always)]
    fn tables() -> BaseTables<EntryOf<A>> {
        CurveOf::<A>::BASE.expect("the callers have looked")
    }

    /// Apart from `read`, so that the entries need not be moved.
    #[inline(always)]
    pub(super) fn empty() -> Self {
        let digits = [const { Digits([0; _]) }; _];
        Self { place: 0, digits, entries: [[CurveOf::<A>::NEUTRAL_ENTRY; _]; _] }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, cpu: CpuOf<A>, k: &Multipliers, place: usize) {
        enter!(cpu, {
            let mut sizes = [[0; BATCH]; PARTS];
            self.place = place;
            for (part, (digits, sizes)) in self.digits.iter_mut().zip(&mut sizes).enumerate() {
                *digits = k.digits(part, Self::WIDTH, place, Self::PLACES);
                for (size, digit) in sizes.iter_mut().zip(&digits.0) {
                    *size = digit.unsigned_abs() as u8;
                }
            }
            if const { Self::AT_ONCE } {
                let (table, sizes) = (Self::tables().public, sizes.as_flattened());
                let row = &table.entries[1 + (place << (Self::WIDTH - 1))..];
                let row = row[..table.layout.row_length(place)].as_chunks().0;
                let found = self.entries.as_flattened_mut().as_chunks_mut::<LOOKUP_RUN>().0;
                for i in 0..CurveOf::<A>::NEUTRAL_ENTRY.as_ref().len() {
                    let coordinate = move |entry: &EntryOf<A>| entry.as_ref()[i];
                    let found = &mut *found;
                    cpu.lookup_many(row, coordinate, sizes.as_chunks().0, move |run, item, x| {
                        found[run][item].as_mut()[i] = x;
                    });
                }
            }
        })
    }

    /// The entries for one part of a vector of items.
    #[inline(always)]
    pub(super) fn term(&self, cpu: CpuOf<A>, part: usize, vector: usize) -> A {
        let (lanes, neutral) = (A::Sum::LANES, CurveOf::<A>::NEUTRAL_ENTRY);
        let (size, negative) = self.digits[part].split(cpu, vector);
        let found = if const { Self::AT_ONCE } {
            let entries = &self.entries[part][vector * lanes..][..lanes];
            A::from_fn(cpu, |lane| &entries[lane])
        } else {
            let coordinates = neutral.as_ref().len();
            let row = &Self::tables().rows_of_32.0[coordinates * self.place..][..coordinates];
            A::lookup(cpu, row, size)
        };
        Select::select(Masks::equals(size, 0), A::from_fn(cpu, |_| &neutral), found)
            .neg_if(negative)
    }
}

/// The fewest lanes for [`mul_base`], which has room for a sum for each vector and part.
pub(crate) const FEWEST_LANES: usize = 4;

/// k·G for each k of a batch, by the complete formulas. A multiplier has `PARTS` parts.
#[inline(always)]
pub(crate) fn mul_base<A: AffinePoints, const PARTS: usize>(
    cpu: CpuOf<A>,
    scalars: &[Residue<CurveOf<A>>],
    products: &mut [Stored],
) {
    debug_assert!(SecretRow::<A, PARTS>::PLACES.is_multiple_of(2));
    enter!(apart: cpu, {
        let lanes = A::Sum::LANES;
        let mut k = Multipliers::EMPTY;
        k.fill(scalars, Curve::split);
        let mut low = SecretRow::<A, PARTS>::empty();
        let mut high = SecretRow::<A, PARTS>::empty();
        let blank = A::from_fn(cpu, |_| &low.entries[0][0]).extend();
        let sums = &mut [[blank; PARTS]; BATCH.div_ceil(FEWEST_LANES)][..scalars.len().div_ceil(lanes)];
        for place in (0..SecretRow::<A, PARTS>::PLACES).step_by(2) {
            low.read(cpu, &k, place);
            high.read(cpu, &k, place + 1);
            for (i, sum) in sums.as_flattened_mut().iter_mut().enumerate() {
                let term = |row: &SecretRow<A, PARTS>| enter!(cpu, row.term(cpu, i % PARTS, i / PARTS));
                if place == 0 {
                    *sum = term(&low).add(&term(&high));
                } else {
                    term(&low).add_both_to(&term(&high), sum);
                }
            }
        }
        for (sums, products) in sums.iter().zip(products.chunks_mut(lanes)) {
            enter!(apart: cpu, {
                let mut sum = A::finish(&sums[0]);
                if let [_, second] = &sums[..] {
                    sum.add_assign(&A::finish(second).zeta());
                }
                store(&sum, products);
            });
        }
    })
}
