//! Multiplication with no doubling, from a table with a row of multiples for each place of a digit.

use super::digits::{Digits, ROOM_FOR_ALL, ROOM_FOR_ONE};
use crate::arch::{MAX_LANES, enter, prefetch};
use crate::ct::{Masks, Select};
use crate::curve::group::tables::{PublicRows, SecretTable};
use crate::curve::group::{AffinePoints, CpuOf, Curve, CurveOf, Points};
use crate::scalar::digits::Multiplier;

/// Adds up all terms, two at a time.
#[inline(always)]
fn sum<A: AffinePoints, const LONE: bool, const ROOM: usize>(
    cpu: CpuOf<A>,
    digits: &Digits<A::Sum, LONE, ROOM>,
    term: impl Fn(usize) -> A,
) -> A::Sum {
    // Where the parts take turns, each has a sum of its own, so that ζ is needed only once.
    let take_turns = digits.parts_take_turns();
    let stride = 1 + usize::from(take_turns);
    let (count, term) = (digits.terms() / stride, &term);
    let term = |part: usize, i: usize| enter!(cpu, term(stride * i + part));
    // Each stage has a frame of its own, since signing pays for the depth of the stack that it wipes.
    let start = |part| {
        enter!(cpu, {
            let first = term(part, 0);
            if count % 2 == 0 { first.add(&term(part, 1)) } else { first.extend() }
        })
    };
    let (mut sum, mut other) = (start(0), take_turns.then(|| start(1)));
    for i in (2 - count % 2..count).step_by(2) {
        if const { LONE && A::Sum::LANES > 1 } {
            // The compiler would not see that there is no other, and would keep room for it.
            term(0, i).add_both_to(&term(0, i + 1), &mut sum);
            continue;
        }
        for (part, sum) in [&mut sum].into_iter().chain(&mut other).enumerate() {
            term(part, i).add_both_to(&term(part, i + 1), sum);
        }
    }
    let mut sum = A::finish(&sum);
    if let Some(other) = &other {
        enter!(cpu, sum.add_assign(&A::finish(other).zeta()));
    }
    enter!(cpu, digits.zeta_in_lanes(&mut sum));
    sum
}

impl<E> PublicRows<'_, E> {
    /// The lanes of k times the table's point, for each item's k.
    #[inline(always)]
    pub(crate) fn mul_vartime<A, const LONE: bool>(
        &self,
        cpu: CpuOf<A>,
        scalars: &[Multiplier],
    ) -> A::Sum
    where
        A: AffinePoints<Sum: Points<Curve: Curve<Entry = E>>>,
    {
        if const { LONE } {
            self.mul_in::<A, LONE, ROOM_FOR_ONE>(cpu, scalars)
        } else {
            self.mul_in::<A, LONE, ROOM_FOR_ALL>(cpu, scalars)
        }
    }

    #[inline(always)]
    fn mul_in<A, const LONE: bool, const ROOM: usize>(
        &self,
        cpu: CpuOf<A>,
        scalars: &[Multiplier],
    ) -> A::Sum
    where
        A: AffinePoints<Sum: Points<Curve: Curve<Entry = E>>>,
    {
        enter!(cpu, {
            let mut digits = Digits::zeros(self.layout.shape.parts, self.layout.places());
            digits.fill(cpu, scalars, self.layout.width);
            let indices = &mut [0; ROOM];
            self.locate(&digits, indices);
            sum::<A, LONE, ROOM>(
                cpu,
                &digits,
                #[inline(always)]
                |term| self.term(cpu, &digits, indices, term),
            )
        })
    }

    /// The sum of the products of each table by its scalars, for a batch. One running sum takes them
    /// all: first the second parts, and after ζ the first.
    #[cfg(groups)]
    #[inline(always)]
    pub(crate) fn sum_vartime<A>(cpu: CpuOf<A>, products: &[(&Self, &[Multiplier])]) -> A::Sum
    where
        A: AffinePoints<Sum: Points<Curve: Curve<Entry = E>>>,
    {
        enter!(cpu, {
            let mut lists = [
                (Digits::<A::Sum, false>::zeros(1, 1), [0; ROOM_FOR_ALL]),
                (Digits::zeros(1, 1), [0; _]),
            ];
            for ((table, scalars), (digits, indices)) in products.iter().zip(&mut lists) {
                digits.reshape(table.layout.shape.parts, table.layout.places());
                digits.fill(cpu, scalars, table.layout.width);
                table.locate(digits, indices);
            }
            let mut sum = A::from_fn(cpu, |_| &products[0].0.entries[0]).extend();
            for part in (0..CurveOf::<A>::SCALAR.parts).rev() {
                for ((table, _), (digits, indices)) in products.iter().zip(&lists) {
                    let (parts, places) = (table.layout.shape.parts, table.layout.places());
                    assert!(places % 2 == 0, "terms come in pairs");
                    let term = |place: usize| {
                        enter!(
                            cpu,
                            table.term::<A, _, _>(cpu, digits, indices, parts * place + part)
                        )
                    };
                    for place in (0..if part < parts { places } else { 0 }).step_by(2) {
                        term(place).add_both_to(&term(place + 1), &mut sum);
                    }
                }
                if part == 1 {
                    A::zeta(&mut sum);
                }
            }
            A::finish(&sum)
        })
    }

    #[inline(always)]
    fn term<A, const LONE: bool, const ROOM: usize>(
        &self,
        cpu: CpuOf<A>,
        digits: &Digits<A::Sum, LONE, ROOM>,
        indices: &[u16; ROOM],
        term: usize,
    ) -> A
    where
        A: AffinePoints<Sum: Points<Curve: Curve<Entry = E>>>,
    {
        let lanes = A::Sum::LANES;
        let mut found = [&self.entries[0]; MAX_LANES];
        for (found, &index) in found.iter_mut().zip(&indices[term * lanes..][..lanes]) {
            *found = &self.entries[usize::from(index)];
        }
        A::from_fn(cpu, |lane| found[lane]).neg_if(digits.split(cpu, term).1)
    }

    /// Lists the entry of each digit, and asks for all at once: between signatures the table may
    /// leave the cache, and each term would then wait for memory in turn.
    #[inline(always)]
    fn locate<P: Points, const LONE: bool, const ROOM: usize>(
        &self,
        digits: &Digits<P, LONE, ROOM>,
        indices: &mut [u16; ROOM],
    ) {
        debug_assert!(self.entries.len() <= 1 << u16::BITS);
        let indices = &mut indices[..digits.terms() * P::LANES];
        for (term, indices) in indices.chunks_exact_mut(P::LANES).enumerate() {
            for (lane, index) in indices.iter_mut().enumerate() {
                let row = (digits.place(term, lane) << (self.layout.width - 1)) as u16;
                let size = digits.size_vartime(term, lane) as u16;
                *index = if size == 0 { 0 } else { row + size };
            }
        }
        for &mut index in indices {
            prefetch(self.entries.as_ptr().wrapping_add(index.into()));
        }
    }
}

impl<const N: usize> SecretTable<'_, N> {
    pub(crate) const WIDTH: u32 = N.ilog2() + 1;

    /// The lanes of k times the table's point, for each item's k.
    #[inline(always)]
    pub(crate) fn mul<A: AffinePoints, const LONE: bool>(
        self,
        cpu: CpuOf<A>,
        scalars: &[Multiplier],
    ) -> A::Sum {
        if const { LONE } {
            self.mul_in::<A, LONE, ROOM_FOR_ONE>(cpu, scalars)
        } else {
            self.mul_in::<A, LONE, ROOM_FOR_ALL>(cpu, scalars)
        }
    }

    #[inline(always)]
    fn mul_in<A: AffinePoints, const LONE: bool, const ROOM: usize>(
        self,
        cpu: CpuOf<A>,
        scalars: &[Multiplier],
    ) -> A::Sum {
        enter!(cpu, {
            let shape = CurveOf::<A>::SCALAR;
            let mut digits = Digits::zeros(shape.parts, shape.places(Self::WIDTH));
            digits.fill(cpu, scalars, Self::WIDTH);
            sum::<A, LONE, ROOM>(
                cpu,
                &digits,
                #[inline(always)]
                |term| self.term(cpu, &digits, term),
            )
        })
    }

    #[inline(always)]
    fn term<A: AffinePoints, const LONE: bool, const ROOM: usize>(
        self,
        cpu: CpuOf<A>,
        digits: &Digits<A::Sum, LONE, ROOM>,
        term: usize,
    ) -> A {
        let neutral = CurveOf::<A>::NEUTRAL_ENTRY;
        let (coordinates, parts) = (neutral.as_ref().len(), CurveOf::<A>::SCALAR.parts);
        let row = |lane| &self.0[coordinates * digits.place(term, lane)..][..coordinates];
        let (size, negative) = digits.split(cpu, term);
        let found = if const { LONE } {
            A::lookup_by_lane(cpu, parts, row, size)
        } else {
            A::lookup(cpu, row(0), size)
        };
        Select::select(Masks::equals(size, 0), A::from_fn(cpu, |_| &neutral), found)
            .neg_if(negative)
    }
}
