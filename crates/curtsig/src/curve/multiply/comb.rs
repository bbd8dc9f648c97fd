//! Multiplication with no doubling, from a table with a row of multiples for each place of a digit.

use super::digits::{Digits, ROOM_FOR_ALL, ROOM_FOR_ONE};
use crate::arch::{MAX_LANES, enter, prefetch};
use crate::ct::{Masks, Select};
use crate::curve::points::{AffinePoints, CpuOf, Curve, CurveOf, Element, Points};
use crate::scalar::digits::{Multiplier, Shape};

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

/// The rows of a [`PublicTable`].
#[derive(Clone, Copy)]
pub(crate) struct PublicLayout {
    pub(crate) shape: Shape,
    pub(crate) width: u32,
}

impl PublicLayout {
    /// Digits of a byte, or of fewer bits if that is what fits the curve's limit.
    pub(crate) const fn for_key<C: Curve>(shape: Shape) -> Self {
        let mut layout = Self { shape, width: 8 };
        while layout.entries() as u64 * size_of::<C::Entry>() as u64
            >= (C::KEY_TABLE_KIB as u64) << 10
        {
            layout.width -= 1;
        }
        layout
    }

    pub(crate) const fn places(self) -> usize {
        self.shape.bits.div_ceil(self.width) as usize
    }

    /// The last row may be twice as long as the others, which spares a digit for the sign.
    pub(crate) const fn row_length(self, place: usize) -> usize {
        let is_last = place + 1 == self.places();
        1 << if is_last { self.shape.bits - self.width * place as u32 } else { self.width - 1 }
    }

    pub(crate) const fn entries(self) -> usize {
        1 + ((self.places() - 1) << (self.width - 1)) + self.row_length(self.places() - 1)
    }
}

/// A table for public scalars, whose digits are used as addresses. It lists the neutral, then for
/// each place j the multiples i·2^(width·j) of a point, from i = 1.
pub struct PublicTable<'a, C: Curve> {
    pub(crate) layout: PublicLayout,
    pub(crate) entries: &'a [C::Entry],
}

impl<C: Curve> PublicTable<'_, C> {
    /// The lanes of k times the table's point, for each item's k.
    #[inline(always)]
    pub(crate) fn mul_vartime<A, const LONE: bool>(
        &self,
        cpu: CpuOf<A>,
        scalars: &[Multiplier],
    ) -> A::Sum
    where
        A: AffinePoints<Sum: Points<Curve = C>>,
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
        A: AffinePoints<Sum: Points<Curve = C>>,
    {
        enter!(cpu, {
            let mut digits = Digits::zeros(self.layout.shape.parts, self.layout.places());
            digits.fill(scalars, self.layout.width);
            let (lanes, indices) = (A::Sum::LANES, &mut [0; ROOM]);
            self.locate(&digits, indices);
            sum::<A, LONE, ROOM>(
                cpu,
                &digits,
                #[inline(always)]
                |term| {
                    let mut found = [&self.entries[0]; MAX_LANES];
                    for (found, &index) in found.iter_mut().zip(&indices[term * lanes..][..lanes]) {
                        *found = &self.entries[usize::from(index)];
                    }
                    A::from_fn(cpu, |lane| found[lane]).neg_if(digits.split(cpu, term).1)
                },
            )
        })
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

/// One coordinate of `N` entries, word by word, so that a vector holds one word of many entries.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column<const N: usize>(pub(crate) [[u64; N]; 4]);

impl<const N: usize> Column<N> {
    pub(crate) const EMPTY: Self = Self([[0; N]; 4]);

    pub(crate) const fn set<C: Curve>(&mut self, entry: usize, element: &Element) {
        let (words, run) = (self.0.as_flattened_mut(), C::ADJACENT_WORDS);
        let mut i = 0;
        while i < 4 {
            words[(i / run * N + entry) * run + i % run] = element[i];
            i += 1;
        }
    }
}

/// The columns of a [`SecretTable`], from its entries. For the compiler to run.
pub(crate) const fn columns<C: Curve, const K: usize, const N: usize, const COLUMNS: usize>(
    entries: &[[Element; K]],
) -> [Column<N>; COLUMNS] {
    assert!(entries.len() * K == COLUMNS * N);
    let (mut columns, mut i) = ([Column::EMPTY; COLUMNS], 0);
    while i < entries.len() * K {
        let (entry, coordinate) = (i / K, i % K);
        columns[entry / N * K + coordinate].set::<C>(entry % N, &entries[entry][coordinate]);
        i += 1;
    }
    columns
}

/// A table for secret scalars, whose rows are read whole. Row j has i·2^(width·j) times a point,
/// for i from 1 to `N`, in a column for each coordinate.
#[derive(Clone, Copy)]
pub(crate) struct SecretTable<'a, const N: usize>(pub(crate) &'a [Column<N>]);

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
            digits.fill(scalars, Self::WIDTH);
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
        let mut found = A::lookup(cpu, row(0), size);
        for other_row in 1..Digits::<A::Sum, LONE>::SHARE / parts {
            let readers = Masks::lanes(cpu, |lane| lane / parts == other_row);
            found = A::select(readers, A::lookup(cpu, row(other_row * parts), size), found);
        }
        Select::select(Masks::equals(size, 0), A::from_fn(cpu, |_| &neutral), found)
            .neg_if(negative)
    }
}
