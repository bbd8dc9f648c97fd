//! The entries of tables, and their sums.

use super::super::Field;
#[cfg(feature = "alloc")]
use super::CURVE_D;
use super::point::Point;
#[cfg(feature = "alloc")]
use crate::arch::MAX_LANES;
use crate::arch::enter;
use crate::ct::Select;
use crate::curve::group::AffinePoints;
#[cfg(feature = "alloc")]
use crate::curve::group::NORMALIZE_RUN;
use crate::curve::group::tables::Column;
#[cfg(feature = "alloc")]
use crate::field::gf255::ZERO;
use crate::field::gf255::{Element, Loose, Numbers, ONE};

pub(super) const HALF: Element = [!8, !0, !0, !0 >> 2];

/// An affine point, as an addition wants it. The halves spare a doubling of Z.
#[derive(Clone, Copy)]
pub(crate) struct Entry<F> {
    /// (y + x)/2
    sum: F,
    /// (y − x)/2
    difference: F,
    /// d·x·y
    product: F,
}

/// A point with Y + X for its Y, and Y − X for its X. That spares two carries in each addition.
#[derive(Clone, Copy)]
pub(crate) struct Running<F>(Point<F>);

impl<F: Field> Running<F> {
    /// [`Point::add_assign`] with Z₂ = 1; cost 7M.
    #[inline(always)]
    fn add_assign(&mut self, other: &Entry<F>) {
        enter!(other.sum.cpu(), {
            let Point { X: difference, Y: sum, Z, T } = &mut self.0;
            let (A, B) = (difference.mul_loose(&other.difference), sum.mul_loose(&other.sum));
            let (E, H) = ((B - A).carry(), (B + A).carry());
            let C = T.mul_loose(&other.product);
            T.assign_product(&E, &H);
            let (F, G) = ((Z.loose() - C).carry(), (C + *Z).carry());
            let (X, Y) = (E.mul_loose(&F), G.mul_loose(&H));
            Z.assign_product(&F, &G);
            (*sum, *difference) = ((Y + X).carry(), (Y - X).carry());
        })
    }
}

impl<F: Field> Select<F::Mask> for Running<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self(Point::select(mask, if_true.0, if_false.0))
    }
}

impl<F: Field> AffinePoints for Entry<F> {
    type Sum = Point<F>;
    type Running = Running<F>;
    // A lone item in lanes is bound by reading the whole table, and one lane by its scans.
    const ROWS_OF_32_ALONE: bool = false;
    const ROWS_OF_32_IN_BATCH: bool = F::LANES > 1;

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
    fn lookup_by_lane<'a, const N: usize>(
        cpu: F::Cpu,
        sharing: usize,
        row: impl Fn(usize) -> &'a [Column<N>],
        size: Numbers<F>,
    ) -> Self {
        Self {
            sum: F::lookup_by_lane(cpu, sharing, |lane| &row(lane)[0].0, size),
            difference: F::lookup_by_lane(cpu, sharing, |lane| &row(lane)[1].0, size),
            product: F::lookup_by_lane(cpu, sharing, |lane| &row(lane)[2].0, size),
        }
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn normalize(points: &[Point<F>], mut emit: impl FnMut([Element; 3])) {
        let mut inverses = [points[0].Z; NORMALIZE_RUN];
        for (inverse, point) in inverses.iter_mut().zip(points) {
            *inverse = (point.Z + point.Z).carry();
        }
        F::invert_all::<NORMALIZE_RUN>(points[0].Z.cpu(), &mut inverses[..points.len()]);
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
    fn extend(&self) -> Running<F> {
        enter!(self.sum.cpu(), {
            let Self { sum, difference, .. } = *self;
            let T = (sum - difference).carry() * (sum + difference).carry();
            let (X, Y) = ((difference + difference).carry(), (sum + sum).carry());
            Running(Point { X, Y, Z: T.constant(ONE), T })
        })
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Running<F> {
        let mut sum = self.extend();
        sum.add_assign(other);
        sum
    }

    #[inline(always)]
    fn add_both_to(&self, other: &Self, sum: &mut Running<F>) {
        sum.add_assign(self);
        sum.add_assign(other);
    }

    #[inline(always)]
    fn finish(sum: &Running<F>) -> Point<F> {
        let Point { X: difference, Y: sum, Z, T } = sum.0;
        let (X, Y) = ((sum - difference).carry(), (sum + difference).carry());
        Point { X, Y, Z: (Z + Z).carry(), T: (T + T).carry() }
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
