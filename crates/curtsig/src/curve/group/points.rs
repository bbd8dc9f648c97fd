//! The point types that a curve has on a backend.

use super::tables::Column;
use super::{Curve, Stored};
use crate::arch::{Cpu, enter};
#[cfg(groups)]
use crate::ct::Mask;
use crate::ct::{Masks, Select};

/// The point types of a backend.
pub(crate) trait CurveBackend<C: Curve>: Cpu {
    /// One point, by the formulas of least latency.
    type One: Points<Curve = C, Cpu = Self>;
    /// For the doublings of a lone item: `One`, or a lane for each half of a split scalar.
    type Chain: Points<Curve = C, Cpu = Self>;
    /// As many points as the backend works on at once.
    type Many: Points<Curve = C, Cpu = Self>;
    type Affine: AffinePoints<Sum = Self::Many>;

    /// The fewest items that are done sooner in the lanes of `Many` than one by one.
    #[cfg(groups)]
    const FEWEST_IN_LANES: usize = 2;

    /// How many of so many items go in lanes. The rest are done sooner one by one.
    #[cfg(groups)]
    #[inline(always)]
    fn in_lanes(items: usize) -> usize {
        let rest = items % Self::Many::LANES;
        if rest < Self::FEWEST_IN_LANES { items - rest } else { items }
    }

    /// Whether they are the same element.
    #[cfg(groups)]
    fn equal(self, a: &Stored, b: &Stored) -> Mask;

    /// Adds up lanes until they fit a `Chain`, whose additions are faster.
    #[inline(always)]
    fn gather(self, points: &Self::Many) -> Self::Chain {
        gather(points)
    }
}

/// Adds up the lanes of `points` until they fit a `P`.
#[inline(always)]
pub(super) fn gather<W: Points, P: Points<Cpu = W::Cpu>>(points: &W) -> P {
    let cpu = points.cpu();
    enter!(cpu, {
        let mut sum = P::from_fn(
            cpu,
            #[inline(always)]
            |lane| points.lane(lane),
        );
        for part in 1..W::LANES / P::LANES {
            let first = part * P::LANES;
            sum.add_assign(&P::from_fn(
                cpu,
                #[inline(always)]
                |lane| points.lane(first + lane),
            ));
        }
        sum
    })
}

pub(crate) type MaskOf<P> = <P as Points>::Mask;
pub(crate) type Numbers<P> = <MaskOf<P> as Masks>::Numbers;

/// One point per lane, in extended coordinates. Every operation takes constant time.
pub(crate) trait Points: Select<Self::Mask> {
    type Curve: Curve;
    type Cpu: Cpu;
    type Mask: Masks<Cpu = Self::Cpu>;
    const LANES: usize = Self::Mask::LANES;
    /// The bits of a digit, when any point is multiplied: 5, or 4 where a table of 16 points is
    /// too large for the first-level cache.
    const WINDOW: u32;

    fn cpu(&self) -> Self::Cpu;
    fn splat(cpu: Self::Cpu, point: &Stored) -> Self;
    fn from_fn(cpu: Self::Cpu, point: impl Fn(usize) -> Stored) -> Self;
    fn lane(&self, index: usize) -> Stored;
    /// Lane i of the result is lane `source(i)` of `self`.
    fn move_lanes(&self, source: impl Fn(usize) -> usize) -> Self;
    /// In each lane, that lane of `table[index]`. Reads all entries.
    fn lookup(table: &[Self], index: Numbers<Self>) -> Self;

    // In place, since to copy a wide point costs a twentieth of an addition.
    fn add_assign(&mut self, other: &Self);
    /// Multiplies by 2^n, for n ≥ 1.
    fn double_assign(&mut self, n: u32);
    fn neg_if(&self, mask: Self::Mask) -> Self;
    /// The endomorphism that multiplies by μ. Used only if scalars have two parts.
    fn zeta(&self) -> Self;

    #[inline(always)]
    fn double_and_add_assign(&mut self, n: u32, other: &Self) {
        self.double_assign(n);
        self.add_assign(other);
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        let mut sum = *self;
        sum.add_assign(other);
        sum
    }

    #[inline(always)]
    fn double_n(&self, n: u32) -> Self {
        let mut product = *self;
        product.double_assign(n);
        product
    }

    #[cfg(groups)]
    #[inline(always)]
    fn neg(&self) -> Self {
        self.neg_if(Masks::lanes(self.cpu(), |_| true))
    }
}

pub(crate) type CpuOf<A> = <<A as AffinePoints>::Sum as Points>::Cpu;
pub(crate) type CurveOf<A> = <<A as AffinePoints>::Sum as Points>::Curve;
pub(crate) type EntryOf<A> = <CurveOf<A> as Curve>::Entry;

/// The most vectors that [`AffinePoints::normalize`] takes. They share an inversion.
#[cfg(feature = "alloc")]
pub(crate) const NORMALIZE_RUN: usize = 32;

/// One entry of a table per lane. Every operation takes constant time.
pub(crate) trait AffinePoints: Select<MaskOf<Self::Sum>> {
    type Sum: Points;
    /// A sum of entries, in the coordinates that suit adding more.
    type Running: Select<MaskOf<Self::Sum>>;
    /// Whether a lone item and a batch do better with 32 entries in a secret row than with 16.
    const ROWS_OF_32_ALONE: bool;
    const ROWS_OF_32_IN_BATCH: bool;

    fn from_fn<'a>(cpu: CpuOf<Self>, entry: impl Fn(usize) -> &'a EntryOf<Self>) -> Self;
    /// In each lane, entry `size` − 1 of the row, or anything if `size` is 0. Reads all entries.
    fn lookup<const N: usize>(
        cpu: CpuOf<Self>,
        row: &[Column<N>],
        size: Numbers<Self::Sum>,
    ) -> Self;
    /// The same where each `sharing` neighbouring lanes have a row of their own: `row(lane)`.
    #[inline(always)]
    fn lookup_by_lane<'a, const N: usize>(
        cpu: CpuOf<Self>,
        sharing: usize,
        row: impl Fn(usize) -> &'a [Column<N>],
        size: Numbers<Self::Sum>,
    ) -> Self {
        let mut found = Self::lookup(cpu, row(0), size);
        for group in 1..Self::Sum::LANES / sharing {
            let readers = Masks::lanes(cpu, |lane| lane / sharing == group);
            found = Self::select(readers, Self::lookup(cpu, row(group * sharing), size), found);
        }
        found
    }
    /// Gives the entry for each lane of each vector, in order.
    #[cfg(feature = "alloc")]
    fn normalize(points: &[Self::Sum], emit: impl FnMut(EntryOf<Self>));

    fn neg_if(self, mask: MaskOf<Self::Sum>) -> Self;
    fn extend(&self) -> Self::Running;
    fn add(&self, other: &Self) -> Self::Running;
    fn add_both_to(&self, other: &Self, sum: &mut Self::Running);
    fn finish(sum: &Self::Running) -> Self::Sum;

    /// Whether to finish a running sum costs so much that a verification should have only one.
    #[cfg(groups)]
    const ONE_RUNNING_SUM: bool = false;

    /// [`Points::zeta`]. Used only with `ONE_RUNNING_SUM`, if scalars have two parts.
    #[cfg(groups)]
    #[inline(always)]
    fn zeta(_: &mut Self::Running) {
        unreachable!("each part has a sum of its own")
    }
}
