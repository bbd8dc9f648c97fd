//! One point with its four coordinates in four lanes, for work that is bound by depth.
//!
//! The formulas are those of [`super::point`], arranged in levels of independent products.
//! Comments list the lanes.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::curves::{ETA, Parameters, Shape};
use super::point::Point;
use crate::arch::{Avx512, EightLimbs, FourLimbs, enter};
use crate::ct::{AsOne, Masks, Select};
use crate::curve::points::{Numbers, Points, Stored};
use crate::field::gf255::{Ifma, IfmaLoose, Loose, ONE, PrimeField, minus};

type Four<C> = Ifma<FourLimbs, C>;
type AllFour<C> = AsOne<<Four<C> as PrimeField>::Mask>;

/// (E, Z, U, T).
#[derive(Clone, Copy)]
pub(crate) struct Spread<C>(Four<C>);

impl<C: Parameters> Spread<C> {
    /// The sum of the lanes: four additions at once, then three that are spread.
    #[inline(always)]
    pub(super) fn gather(points: &Point<Ifma<EightLimbs, C>>) -> Self {
        enter!(points.cpu(), {
            let mut sums = Self::low_half(points);
            sums.add_assign(&Self::low_half(&points.move_lanes(|lane| lane ^ 4)));
            let [mut a, b, mut c, d] = Four::transposed([sums.E, sums.Z, sums.U, sums.T]).map(Self);
            a.add_assign(&b);
            c.add_assign(&d);
            a.add(&c)
        })
    }

    #[inline(always)]
    fn low_half(Point { E, Z, U, T }: &Point<Ifma<EightLimbs, C>>) -> Point<Four<C>> {
        Point { E: E.low_half(), Z: Z.low_half(), U: U.low_half(), T: T.low_half() }
    }
}

impl<C: Parameters> Points for Spread<C> {
    type Curve = C;
    type Cpu = Avx512;
    type Mask = AllFour<C>;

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
    fn neg_if(&self, mask: AllFour<C>) -> Self {
        Self::select(mask, Self(self.0.loose().scale([1, 1, -1, 1]).carry()), *self)
    }

    /// A level of eight products, and one of five.
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        enter!(self.cpu(), {
            let (a, d) = (i64::from(C::SHAPE.a()), i64::from(C::SHAPE.d()));
            // (n₁, n₂, n₃, n₄, E₁U₂, Z₁T₂, U₁E₂, T₁Z₂)
            let n = self.0.join(self.0).mul_shallow(other.0.join(other.0.permute(|lane| lane ^ 2)));
            // (n₂ + d·n₄, n₇, n₆, n₁ − 2a·n₃, n₃, n₅)
            let sums = n.pick([1, 1, 4, 0, 2, 5, 0, 0])
                + n.pick([3, 3, 6, 2, 0, 7, 0, 0]).scale([d, -d, 1, -2 * a, 0, 1, 0, 0]);
            let sums = sums.carry();
            let left = sums.permute(|lane| [0, 1, 2, 2, 4, 4, 4, 4][lane]);
            // (the first term of E, Z, U, T, n₃n₅)
            let products = left.mul_shallow(sums.permute(|lane| [3, 1, 1, 2, 5, 5, 5, 5][lane]));
            let second_term = products.pick([4; 8]).low_half().scale([2 * d.abs(), 0, 0, 0]);
            let first_term = products.low_half().scale([-1, 1, -1, 1]);
            self.0 =
                if d > 0 { first_term - second_term } else { first_term + second_term }.carry();
        })
    }

    /// Each doubling is two levels of four products.
    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        enter!(self.cpu(), {
            let mut point = self.0;
            for _ in 0..n {
                point = match C::SHAPE {
                    Shape::E => double_on_e(point),
                    Shape::S => double_on_s(point),
                };
            }
            self.0 = point;
        })
    }

    /// The endomorphism ζ of curve e. One level.
    #[inline(always)]
    fn zeta(&self) -> Self {
        debug_assert!(matches!(C::SHAPE, Shape::E));
        Self(self.0.mul_compact(Self::splat(self.cpu(), &[ONE, ONE, ETA, minus::<C>(1)]).0))
    }
}

impl<C: Parameters> Select<AllFour<C>> for Spread<C> {
    #[inline(always)]
    fn select(mask: AllFour<C>, if_true: Self, if_false: Self) -> Self {
        Self(Four::select(mask.0, if_true.0, if_false.0))
    }
}

/// (x₀², x₁², x₂x₀, x₃²).
#[inline(always)]
fn products<C: Parameters>(x: Four<C>) -> IfmaLoose<FourLimbs, C> {
    x.mul_loose(x.permute(|lane| [0, 1, 0, 3][lane]))
}

#[inline(always)]
fn double_on_e<C: Parameters>(point: Four<C>) -> Four<C> {
    // (E², Z², EU, T²)
    let n = products(point);
    // (W, E², J, J)
    let halfway = (n.scale([1, 0, 2, 0]) + n.pick([1, 0, 3, 2]).scale([-2, 1, 0, 2])).carry();
    // (W², X, WJ, J²)
    let n = products(halfway);
    (n.scale([1, 0, 1, 1]) + n.pick([1, 0, 3, 2]).scale([-2, 1, 0, 0])).carry()
}

#[inline(always)]
fn double_on_s<C: Parameters>(point: Four<C>) -> Four<C> {
    // (EU, Z², U², T²)
    let n = point.mul_loose(point.permute(|lane| [2, 1, 2, 3][lane]));
    // (W, U², J, J)
    let halfway = n.pick([1, 2, 0, 0]).scale([-1, 1, 2, 2]) - n.pick([3; 4]).scale([1, 0, 0, 0]);
    // (W², X/8, WJ, J²)
    let n = products(halfway.carry());
    let z_plus_t = (n + n.pick([3; 4])).scale([1, 0, 0, 0]);
    (n.pick([1, 0, 2, 3]).scale([16, 1, 1, 1]) - z_plus_t).carry()
}
