//! One point with its four coordinates in four lanes, for work that is bound by depth.

use super::extended::{Extended, PrimeCurve, each_coordinate};
use super::{Numbers, Points, Stored};
use crate::arch::enter;
use crate::ct::{AsOne, Masks, Select};
use crate::field::gf255::{HalfOfEight, Loose, ONE, Shuffle, Shuffled};

/// A curve's group law, for a point whose coordinates are the lanes of an `F`.
pub(crate) trait FourLaneFormulas<F>: PrimeCurve {
    /// The factors by which ζ multiplies the coordinates, if scalars have two parts.
    const ZETA: Stored = [ONE; 4];

    fn add(a: F, b: F) -> F;
    fn double_n(point: F, n: u32) -> F;

    #[inline(always)]
    fn double_and_add(a: F, n: u32, b: F) -> F {
        Self::add(Self::double_n(a, n), b)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ByCoordinates<F>(F);

impl<C: FourLaneFormulas<F>, F: HalfOfEight<Modulus = C>> ByCoordinates<F> {
    /// Four additions at once, then three by coordinates.
    #[inline(always)]
    pub(super) fn sum_of_eight(points: &impl Extended<Field = F::Eight>) -> Self {
        enter!(apart: points.cpu(), {
            let upper = points.move_lanes(|lane| lane ^ 4);
            let mut sums: C::Point<F> = each_coordinate!(|i| F::carried_low_half(points.coordinates()[i]));
            sums.add_assign(&each_coordinate!(|i| F::carried_low_half(upper.coordinates()[i])));
            let [mut a, b, mut c, d] = F::transposed(sums.coordinates().map(|x| *x)).map(Self);
            a.add_assign(&b);
            c.add_assign(&d);
            a.add(&c)
        })
    }
}

impl<C: FourLaneFormulas<F>, F: Shuffled<Modulus = C>> Points for ByCoordinates<F> {
    type Curve = C;
    type Cpu = F::Cpu;
    type Mask = AsOne<F::Mask>;
    const WINDOW: u32 = 5;

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        self.0.cpu()
    }

    #[inline(always)]
    fn splat(cpu: F::Cpu, point: &Stored) -> Self {
        Self(F::from_fn(cpu, |lane| point[lane]))
    }

    #[inline(always)]
    fn from_fn(cpu: F::Cpu, point: impl Fn(usize) -> Stored) -> Self {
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
        enter!(self.cpu(), self.0 = C::add(self.0, other.0))
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        enter!(self.cpu(), self.0 = C::double_n(self.0, n))
    }

    #[inline(always)]
    fn double_and_add_assign(&mut self, n: u32, other: &Self) {
        enter!(self.cpu(), self.0 = C::double_and_add(self.0, n, other.0))
    }

    #[inline(always)]
    fn neg_if(&self, mask: AsOne<F::Mask>) -> Self {
        Self::select(mask, Self(self.0.loose().scale(C::NEGATION).carry()), *self)
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        Self(self.0.mul_compact(Self::splat(self.cpu(), &C::ZETA).0))
    }
}

impl<F: Shuffled> Select<AsOne<F::Mask>> for ByCoordinates<F> {
    #[inline(always)]
    fn select(mask: AsOne<F::Mask>, if_true: Self, if_false: Self) -> Self {
        Self(F::select(mask.0, if_true.0, if_false.0))
    }
}
