//! One point with its four coordinates in four lanes, for work that is bound by depth.

use super::extended::{Extended, PrimeCurve, each_coordinate};
use super::points::{Numbers, Points, Stored};
use crate::arch::{Avx512, EightLimbs, FourLimbs, enter};
use crate::ct::{AsOne, Masks, Select};
use crate::field::gf255::{Ifma, Loose, PrimeField, Shuffle};

pub(crate) type Four<C> = Ifma<FourLimbs, C>;
type AllFour<C> = AsOne<<Four<C> as PrimeField>::Mask>;

#[derive(Clone, Copy)]
pub(crate) struct Spread<C>(Four<C>);

impl<C: PrimeCurve> Spread<C> {
    /// Four additions at once, then three that are spread.
    #[inline(always)]
    pub(super) fn sum_of_lanes(points: &C::Point<Ifma<EightLimbs, C>>) -> Self {
        enter!(apart: points.cpu(), {
            let upper = points.move_lanes(|lane| lane ^ 4);
            let mut sums: C::Point<Four<C>> =
                each_coordinate!(|i| points.coordinates()[i].low_half());
            sums.add_assign(&each_coordinate!(|i| upper.coordinates()[i].low_half()));
            let [mut a, b, mut c, d] = Four::transposed(sums.coordinates().map(|x| *x)).map(Self);
            a.add_assign(&b);
            c.add_assign(&d);
            a.add(&c)
        })
    }
}

impl<C: PrimeCurve> Points for Spread<C> {
    type Curve = C;
    type Cpu = Avx512;
    type Mask = AllFour<C>;
    const WINDOW: u32 = 5;

    #[inline(always)]
    fn cpu(&self) -> Avx512 {
        self.0.cpu()
    }

    #[inline(always)]
    fn splat(cpu: Avx512, point: &Stored) -> Self {
        Self(Four::from_fn(cpu, |lane| point[lane]))
    }

    #[inline(always)]
    fn from_fn(cpu: Avx512, point: impl Fn(usize) -> Stored) -> Self {
        Self::splat(cpu, &point(0))
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> Stored {
        [self.0.lane(0), self.0.lane(1), self.0.lane(2), self.0.lane(3)]
    }

    #[inline(always)]
    fn move_lanes(&self, _: impl Fn(usize) -> usize) -> Self {
        *self
    }

    #[inline(always)]
    fn lookup(table: &[Self], index: Numbers<Self>) -> Self {
        let mut found = table[0];
        for (i, &entry) in table.iter().enumerate().skip(1) {
            found = Self::select(Masks::equals(index, i as u64), entry, found);
        }
        found
    }

    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        enter!(self.cpu(), self.0 = C::spread_add(self.0, other.0))
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        enter!(self.cpu(), self.0 = C::spread_double(self.0, n))
    }

    #[inline(always)]
    fn double_and_add_assign(&mut self, n: u32, other: &Self) {
        enter!(self.cpu(), self.0 = C::spread_double_and_add(self.0, n, &other.0))
    }

    #[inline(always)]
    fn neg_if(&self, mask: AllFour<C>) -> Self {
        Self::select(mask, Self(self.0.loose().scale(C::NEGATION).carry()), *self)
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        Self(self.0.mul_compact(Self::splat(self.cpu(), &C::ZETA).0))
    }
}

impl<C: PrimeCurve> Select<AllFour<C>> for Spread<C> {
    #[inline(always)]
    fn select(mask: AllFour<C>, if_true: Self, if_false: Self) -> Self {
        Self(Four::select(mask.0, if_true.0, if_false.0))
    }
}
