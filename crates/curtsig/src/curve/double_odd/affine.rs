//! The entries of tables. Algorithms and costs are as in [`super::point`].

use super::curves::CurveField;
use super::point::{Point, finish_sum};
use crate::arch::{MAX_LANES, enter};
use crate::ct::Select;
use crate::curve::multiply::Column;
use crate::curve::points::{AffinePoints, Line, NORMALIZE_RUN, Points};
use crate::field::gf255::{Loose, Numbers, ONE, ZERO};

/// One point per lane. To square u costs less than to read u² from the table as well.
#[derive(Clone, Copy)]
pub(crate) struct Affine<F> {
    e: F,
    u: F,
}

impl<F: CurveField> AffinePoints for Affine<F> {
    type Sum = Point<F>;
    // In lanes, a lone item is bound by reading the whole table.
    const LONG_ROWS_ALONE: bool = F::LANES == 1;
    const LONG_ROWS_IN_BATCH: bool = true;

    #[inline(always)]
    fn from_fn<'a>(cpu: F::Cpu, entry: impl Fn(usize) -> &'a Line) -> Self {
        Self {
            e: F::from_fn(cpu, |lane| entry(lane).0[0]),
            u: F::from_fn(cpu, |lane| entry(lane).0[1]),
        }
    }

    #[inline(always)]
    fn lookup<const N: usize>(cpu: F::Cpu, row: &[Column<N>], size: Numbers<F>) -> Self {
        Self { e: F::lookup(cpu, &row[0].0, size), u: F::lookup(cpu, &row[1].0, size) }
    }

    #[inline(always)]
    fn normalize(points: &[Point<F>], mut emit: impl FnMut(Line)) {
        let mut inverses = [points[0].Z; NORMALIZE_RUN];
        for (inverse, point) in inverses.iter_mut().zip(points) {
            *inverse = point.Z;
        }
        F::invert_all::<NORMALIZE_RUN>(points[0].cpu(), &mut inverses[..points.len()]);
        for (point, &inverse) in points.iter().zip(&inverses) {
            let mut e = [ZERO; MAX_LANES];
            point.E.mul_compact(inverse).canonical(|lane, element| e[lane] = element);
            point.U.mul_compact(inverse).canonical(|lane, u| emit(Line([e[lane], u])));
        }
    }

    #[inline(always)]
    fn neg_if(self, mask: F::Mask) -> Self {
        Self { u: self.u.neg_if(mask), ..self }
    }

    #[inline(always)]
    fn extend(&self) -> Point<F> {
        let Self { e, u } = *self;
        Point { E: e, Z: e.constant(ONE), U: u, T: u.mul_compact(u) }
    }

    /// Algorithm 3, where n₄ = n₃² and n₅ = (u₁ + u₂)² − 2n₃; cost 6M + 4S.
    #[inline(always)]
    fn add(&self, other: &Self) -> Point<F> {
        enter!(self.e.cpu(), {
            let n3 = self.u * other.u;
            let n5 = (self.u + other.u).carry().square_loose() - (n3 + n3);
            let n = [n3.integer(1), n3.square_loose(), n5];
            finish_sum([&self.e, &self.u], [&other.e, &other.u], n3, n)
        })
    }
}

impl<F: CurveField> Select<F::Mask> for Affine<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            e: F::select(mask, if_true.e, if_false.e),
            u: F::select(mask, if_true.u, if_false.u),
        }
    }
}
