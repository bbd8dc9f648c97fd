//! What a curve gives to the multiplications, which are written once for all curves.

use core::panic::{RefUnwindSafe, UnwindSafe};

use super::multiply::{BaseTables, Column};
use crate::arch::{Cpu, enter};
use crate::ct::{Mask, Masks, Select};
use crate::scalar::digits::{Multiplier, Shape};
use crate::scalar::{Order, Residue};

/// An element of the curve's field, in memory.
pub(crate) type Element = [u64; 4];
/// A point in memory: its four extended coordinates, in a form that is the same for every backend.
pub(crate) type Stored = [Element; 4];

/// Two coordinates, in a cache line of their own.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub(crate) [Element; 2]);

impl AsRef<[Element]> for Line {
    fn as_ref(&self) -> &[Element] {
        &self.0
    }
}

/// What a type needs, so that public types which hold one have these traits for every scheme.
pub trait Plain: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

/// The constants of a curve whose formulas are complete.
#[doc(hidden)]
pub trait Curve: Order + Plain {
    /// An affine point in a table.
    type Entry: AsRef<[Element]> + Copy + Plain;

    const NEUTRAL: Stored;
    const GENERATOR: Stored;
    const NEUTRAL_ENTRY: Self::Entry;
    /// The words of a coordinate that stay together in a [`Column`].
    const ADJACENT_WORDS: usize = 1;
    /// `None` without the feature `tables`.
    const BASE: Option<BaseTables<Self>>;
    /// The most that a prepared key may take.
    const KEY_TABLE_KIB: usize;
    /// The same element, as a point whose multiples can be entries. Any double can.
    const FOR_TABLES: fn(&Stored) -> Stored = |point| *point;

    /// Of what [`Self::split`] gives. Unless a curve says otherwise, that is the integer itself, and
    /// the order is barely above a power of two.
    const SCALAR: Shape = Shape { parts: 1, bits: 255 - Self::R[3].leading_zeros() };

    #[inline]
    fn split(k: &Residue<Self>) -> Multiplier {
        [*k.limbs(), [0; 4]]
    }
}

/// The point types of a backend.
pub(crate) trait CurveCpu<C: Curve>: Cpu {
    /// One point, by the formulas of least latency.
    type Narrow: Points<Curve = C, Cpu = Self>;
    /// For the doublings of a lone item: `Narrow`, or a lane for each half of a split scalar.
    type Chain: Points<Curve = C, Cpu = Self>;
    /// As many points as the backend works on at once.
    type Wide: Points<Curve = C, Cpu = Self>;
    type Affine: AffinePoints<Sum = Self::Wide>;

    /// Whether they are the same element.
    fn equal(self, a: &Stored, b: &Stored) -> Mask;

    /// Adds up lanes until they fit a `Chain`, whose additions are faster.
    #[inline(always)]
    fn gather(self, wide: &Self::Wide) -> Self::Chain {
        enter!(self, {
            let mut sum = Self::Chain::from_fn(
                self,
                #[inline(always)]
                |lane| wide.lane(lane),
            );
            for part in 1..Self::Wide::LANES / Self::Chain::LANES {
                let first = part * Self::Chain::LANES;
                sum.add_assign(&Points::from_fn(
                    self,
                    #[inline(always)]
                    |lane| wide.lane(first + lane),
                ));
            }
            sum
        })
    }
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

    #[inline(always)]
    fn neg(&self) -> Self {
        self.neg_if(Masks::lanes(self.cpu(), |_| true))
    }
}

pub(crate) type CpuOf<A> = <<A as AffinePoints>::Sum as Points>::Cpu;
pub(crate) type CurveOf<A> = <<A as AffinePoints>::Sum as Points>::Curve;
pub(crate) type EntryOf<A> = <CurveOf<A> as Curve>::Entry;

/// The most vectors that [`AffinePoints::normalize`] takes. They share an inversion.
pub(crate) const NORMALIZE_RUN: usize = 32;

/// One entry of a table per lane. Every operation takes constant time.
pub(crate) trait AffinePoints: Select<MaskOf<Self::Sum>> {
    type Sum: Points;
    /// A sum of entries, in the coordinates that suit adding more.
    type Running: Select<MaskOf<Self::Sum>>;
    /// Whether a lone item and a batch do better with 32 entries in a secret row than with 16.
    const LONG_ROWS_ALONE: bool;
    const LONG_ROWS_IN_BATCH: bool;

    fn from_fn<'a>(cpu: CpuOf<Self>, entry: impl Fn(usize) -> &'a EntryOf<Self>) -> Self;
    /// In each lane, entry `size` − 1 of the row, or anything if `size` is 0. Reads all entries.
    fn lookup<const N: usize>(
        cpu: CpuOf<Self>,
        row: &[Column<N>],
        size: Numbers<Self::Sum>,
    ) -> Self;
    /// Gives the entry for each lane of each vector, in order.
    fn normalize(points: &[Self::Sum], emit: impl FnMut(EntryOf<Self>));

    fn neg_if(self, mask: MaskOf<Self::Sum>) -> Self;
    fn extend(&self) -> Self::Running;
    fn add(&self, other: &Self) -> Self::Running;
    fn add_both_to(&self, other: &Self, sum: &mut Self::Running);
    fn finish(sum: &Self::Running) -> Self::Sum;
}
