//! The point types, as the multiplications see them.

use super::curves::CurveField;
use super::point::{Affine, Point};
use crate::ct::{Masks, Select};
use crate::curve::multiply::Column;
use crate::curve::points::{AffinePoints, Curve, Line, NORMALIZE_RUN, Points, Stored};
use crate::field::gf255::{Numbers, ZERO};

impl<F: CurveField<Modulus: Curve<Entry = Line>>> Points for Point<F> {
    type Curve = F::Modulus;
    type Cpu = F::Cpu;
    type Mask = F::Mask;

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        Self::cpu(self)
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
        self.permute(source)
    }

    #[inline(always)]
    fn lookup(table: &[Self], index: Numbers<F>) -> Self {
        let mut found = Self::splat(table[0].cpu(), &[ZERO; 4]);
        for (i, entry) in table.iter().enumerate() {
            found = found.merge(&entry.only_if(Masks::equals(index, i as u64)));
        }
        found
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self::add(self, other)
    }

    #[inline(always)]
    fn double_n(&self, n: u32) -> Self {
        Self::double_n(self, n)
    }

    #[inline(always)]
    fn neg_if(&self, mask: F::Mask) -> Self {
        Self::neg_if(self, mask)
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        Self::zeta(self)
    }
}

/// An entry of a table. To square u costs less than to read t as well.
#[derive(Clone, Copy)]
pub(crate) struct Entry<F> {
    e: F,
    u: F,
}

impl<F: CurveField> Entry<F> {
    #[inline(always)]
    fn complete(self) -> Affine<F> {
        Affine { e: self.e, u: self.u, t: self.u.square() }
    }
}

impl<F: CurveField<Modulus: Curve<Entry = Line>>> AffinePoints for Entry<F> {
    type Sum = Point<F>;
    // A lone item reads the whole table, which is more than the first-level cache holds.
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
            let mut e = [ZERO; crate::arch::MAX_LANES];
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
        crate::arch::enter!(self.e.cpu(), self.complete().extend())
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Point<F> {
        crate::arch::enter!(self.e.cpu(), self.complete().add(&other.complete()))
    }
}

impl<F: CurveField> Select<F::Mask> for Entry<F> {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            e: F::select(mask, if_true.e, if_false.e),
            u: F::select(mask, if_true.u, if_false.u),
        }
    }
}

#[cfg(x86_simd)]
mod spread {
    use super::super::curves;
    use super::super::spread::{Spread, SpreadMask};
    use super::*;
    use crate::arch::{Avx512, MAX_LANES};
    use crate::ct::Mask;

    /// One truth value, in all four lanes.
    #[derive(Clone, Copy)]
    pub(crate) struct AllFour<C: curves::Curve>(SpreadMask<C>);

    impl<C: curves::Curve> Masks for AllFour<C> {
        type Cpu = Avx512;
        type Numbers = <SpreadMask<C> as Masks>::Numbers;
        const LANES: usize = 1;

        #[inline(always)]
        fn lanes(cpu: Avx512, chosen: impl Fn(usize) -> bool) -> Self {
            Self(Masks::lanes(cpu, |_| chosen(0)))
        }

        #[inline(always)]
        fn split_digits(cpu: Avx512, digits: &[i16; MAX_LANES]) -> (Self::Numbers, Self) {
            let (size, negative) = SpreadMask::<C>::split_digits(cpu, &[digits[0]; MAX_LANES]);
            (size, Self(negative))
        }

        #[inline(always)]
        fn equals(numbers: Self::Numbers, value: u64) -> Self {
            Self(Masks::equals(numbers, value))
        }

        #[inline(always)]
        fn lane(self, _: usize) -> Mask {
            self.0.lane(0)
        }
    }

    impl<C: curves::Curve> Select<AllFour<C>> for Spread<C> {
        #[inline(always)]
        fn select(mask: AllFour<C>, if_true: Self, if_false: Self) -> Self {
            Self::select(mask.0, if_true, if_false)
        }
    }

    impl<C: curves::Curve + Curve> Points for Spread<C> {
        type Curve = C;
        type Cpu = Avx512;
        type Mask = AllFour<C>;

        #[inline(always)]
        fn cpu(&self) -> Avx512 {
            Self::cpu(self)
        }

        #[inline(always)]
        fn splat(cpu: Avx512, point: &Stored) -> Self {
            Self::new(cpu, point)
        }

        #[inline(always)]
        fn from_fn(cpu: Avx512, point: impl Fn(usize) -> Stored) -> Self {
            Self::new(cpu, &point(0))
        }

        #[inline(always)]
        fn lane(&self, _: usize) -> Stored {
            self.stored()
        }

        #[inline(always)]
        fn move_lanes(&self, _: impl Fn(usize) -> usize) -> Self {
            *self
        }

        #[inline(always)]
        fn lookup(table: &[Self], index: <AllFour<C> as Masks>::Numbers) -> Self {
            let mut found = table[0];
            for (i, &entry) in table.iter().enumerate().skip(1) {
                found = Self::select(AllFour::<C>::equals(index, i as u64), entry, found);
            }
            found
        }

        #[inline(always)]
        fn add(&self, other: &Self) -> Self {
            Self::add(self, other)
        }

        #[inline(always)]
        fn double_n(&self, n: u32) -> Self {
            Self::double_n(self, n)
        }

        #[inline(always)]
        fn neg_if(&self, mask: AllFour<C>) -> Self {
            Self::neg_if(self, mask.0)
        }

        #[inline(always)]
        fn zeta(&self) -> Self {
            Self::zeta(self)
        }
    }
}
