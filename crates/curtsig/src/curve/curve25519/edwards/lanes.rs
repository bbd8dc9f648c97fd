//! The curve and its points, as the multiplications see them.

use super::super::{Curve25519, Field, Many, One};
use super::point::{Entry, Point};
use super::{CURVE_D, GENERATOR, NEUTRAL, tables};
use crate::arch::{MAX_LANES, Portable, enter};
use crate::ct::{Mask, Masks, Select};
use crate::curve::multiply::{Column, base::base_tables};
use crate::curve::points::{AffinePoints, Curve, CurveCpu, NORMALIZE_RUN, Points, Stored};
use crate::field::gf255::{Element, Loose, Numbers, ONE, PrimeCpu, PrimeField, ZERO};

const HALF: Element = [!8, !0, !0, !0 >> 2];

/// A scalar is not split, so that it stays the same integer for a key outside the subgroup of P.
impl Curve for Curve25519 {
    type Entry = [Element; 3];

    const NEUTRAL: Stored = NEUTRAL;
    const GENERATOR: Stored = GENERATOR;
    const NEUTRAL_ENTRY: Self::Entry = [HALF, HALF, ZERO];
    base_tables!(Curve25519, tables, core::convert::identity);
    const KEY_TABLE_KIB: usize = 512;
}

/// A backend's fastest form of one point.
pub(crate) trait LoneCpu: PrimeCpu {
    type Lone: Points<Curve = Curve25519, Cpu = Self>;
}

impl LoneCpu for Portable {
    type Lone = Point<One<Self>>;
}

#[cfg(x86_simd)]
impl LoneCpu for crate::arch::Adx {
    type Lone = Point<One<Self>>;
}

#[cfg(x86_simd)]
impl LoneCpu for crate::arch::Avx512 {
    type Lone = super::spread::Spread;
}

impl<B: LoneCpu> CurveCpu<Curve25519> for B {
    type Narrow = B::Lone;
    type Chain = B::Lone;
    type Wide = Point<Many<B>>;
    type Affine = Entry<Many<B>>;

    #[inline(always)]
    fn equal(self, a: &Stored, b: &Stored) -> Mask {
        let (a, b) = (Point::<One<B>>::splat(self, a), Point::<One<B>>::splat(self, b));
        let same_x = a.X.mul_compact(b.Z).equals(b.X.mul_compact(a.Z));
        Masks::lane(same_x & a.Y.mul_compact(b.Z).equals(b.Y.mul_compact(a.Z)), 0)
    }
}

impl<F: Field> Points for Point<F> {
    type Curve = Curve25519;
    type Cpu = F::Cpu;
    type Mask = F::Mask;

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        self.X.cpu()
    }

    #[inline(always)]
    fn splat(cpu: F::Cpu, point: &Stored) -> Self {
        Self::splat(cpu, point)
    }

    #[inline(always)]
    fn from_fn(cpu: F::Cpu, point: impl Fn(usize) -> Stored) -> Self {
        Self::from_fn(cpu, point)
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Stored {
        Self::lane(self, index)
    }

    #[inline(always)]
    fn move_lanes(&self, source: impl Fn(usize) -> usize) -> Self {
        Self {
            X: self.X.permute(&source),
            Y: self.Y.permute(&source),
            Z: self.Z.permute(&source),
            T: self.T.permute(&source),
        }
    }

    #[inline(always)]
    fn lookup(table: &[Self], index: Numbers<F>) -> Self {
        scan(table, index)
    }

    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        *self = Self::add(self, other);
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        *self = Self::double_n(self, n);
    }

    #[inline(always)]
    fn neg_if(&self, mask: F::Mask) -> Self {
        Self::neg_if(self, mask)
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        unreachable!("a scalar has one part")
    }
}

#[inline(always)]
pub(super) fn scan<P: Points>(table: &[P], index: crate::curve::points::Numbers<P>) -> P {
    let mut found = table[0];
    for (i, &entry) in table.iter().enumerate().skip(1) {
        found = P::select(Masks::equals(index, i as u64), entry, found);
    }
    found
}

impl<F: Field> AffinePoints for Entry<F> {
    type Sum = Point<F>;
    type Running = Point<F>;
    // A lone item in lanes is bound by reading the whole table, and one lane by its scans.
    const LONG_ROWS_ALONE: bool = false;
    const LONG_ROWS_IN_BATCH: bool = F::LANES > 1;

    #[inline(always)]
    fn from_fn<'a>(cpu: F::Cpu, entry: impl Fn(usize) -> &'a [Element; 3]) -> Self {
        Self {
            sum: F::from_fn(cpu, |lane| entry(lane)[0]),
            difference: F::from_fn(cpu, |lane| entry(lane)[1]),
            product: F::from_fn(cpu, |lane| entry(lane)[2]),
        }
    }

    #[inline(always)]
    fn lookup<const N: usize>(cpu: F::Cpu, row: &[Column<N>], size: Numbers<F>) -> Self {
        Self {
            sum: F::lookup(cpu, &row[0].0, size),
            difference: F::lookup(cpu, &row[1].0, size),
            product: F::lookup(cpu, &row[2].0, size),
        }
    }

    #[inline(always)]
    fn normalize(points: &[Point<F>], mut emit: impl FnMut([Element; 3])) {
        let mut inverses = [points[0].Z; NORMALIZE_RUN];
        for (inverse, point) in inverses.iter_mut().zip(points) {
            *inverse = (point.Z + point.Z).carry();
        }
        F::invert_all::<NORMALIZE_RUN>(points[0].cpu(), &mut inverses[..points.len()]);
        for (&Point { X, Y, T, .. }, &inverse) in points.iter().zip(&inverses) {
            let mut entries = [[ZERO; 3]; MAX_LANES];
            let numerators = [Y + X, Y - X, T.mul_compact(T.constant(CURVE_D)).loose().shl(1)];
            for (i, numerator) in numerators.into_iter().enumerate() {
                numerator.carry().mul_compact(inverse).canonical(|lane, x| entries[lane][i] = x);
            }
            entries.into_iter().take(F::LANES).for_each(&mut emit);
        }
    }

    #[inline(always)]
    fn neg_if(mut self, mask: F::Mask) -> Self {
        F::swap_if(mask, &mut self.sum, &mut self.difference);
        Self { product: self.product.neg_if(mask), ..self }
    }

    /// Cost 1M.
    #[inline(always)]
    fn extend(&self) -> Point<F> {
        enter!(self.sum.cpu(), {
            let X = (self.sum - self.difference).carry();
            let Y = (self.sum + self.difference).carry();
            Point { X, Y, Z: X.constant(ONE), T: X * Y }
        })
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Point<F> {
        self.extend().add_entry(other)
    }

    #[inline(always)]
    fn add_both_to(&self, other: &Self, sum: &mut Point<F>) {
        *sum = sum.add_entry(self).add_entry(other);
    }

    #[inline(always)]
    fn finish(sum: &Point<F>) -> Point<F> {
        *sum
    }
}

impl<F: Field> Select<F::Mask> for Entry<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            sum: F::select(mask, if_true.sum, if_false.sum),
            difference: F::select(mask, if_true.difference, if_false.difference),
            product: F::select(mask, if_true.product, if_false.product),
        }
    }
}
