//! One point with its four coordinates in four lanes, for work that is bound by depth.
//!
//! The formulas are those of [`super::point`], in two levels of four products. Comments list the
//! lanes.

use super::super::Curve25519;
use super::lanes::scan;
use super::point::Point;
use crate::arch::{Avx512, EightLimbs, FourLimbs, enter};
use crate::ct::{AsOne, Select};
use crate::curve::points::{Numbers, Points, Stored};
use crate::field::gf255::{Ifma, IfmaLoose, Loose, PrimeField};

type Four = Ifma<FourLimbs, Curve25519>;
type LooseFour = IfmaLoose<FourLimbs, Curve25519>;
type SpreadMask = AsOne<<Four as PrimeField>::Mask>;

/// (X, Y, Z, T).
#[derive(Clone, Copy)]
pub(crate) struct Spread(Four);

/// The sum of the lanes: four additions at once, then three that are spread.
#[inline(always)]
pub(super) fn gather(points: &Point<Ifma<EightLimbs, Curve25519>>) -> Spread {
    #[inline(always)]
    fn low_half(Point { X, Y, Z, T }: &Point<Ifma<EightLimbs, Curve25519>>) -> Point<Four> {
        Point { X: X.low_half(), Y: Y.low_half(), Z: Z.low_half(), T: T.low_half() }
    }
    enter!(points.cpu(), {
        let mut sums = low_half(points);
        sums.add_assign(&low_half(&points.move_lanes(|lane| lane ^ 4)));
        let [mut a, b, mut c, d] = Four::transposed([sums.X, sums.Y, sums.Z, sums.T]).map(Spread);
        a.add_assign(&b);
        c.add_assign(&d);
        a.add(&c)
    })
}

/// (Y − X, Y + X, Z, T).
#[inline(always)]
fn operand(point: LooseFour) -> Four {
    (point.pick([1, 0, 3, 2]).scale([1, 1, 0, 0]) + point.scale([-1, 1, 1, 1])).carry()
}

/// (X, Y, Z, T) from (E, H, F, G).
#[inline(always)]
fn complete(sums: LooseFour) -> LooseFour {
    let sums = sums.carry();
    sums.permute(|lane| [0, 1, 2, 0][lane]).mul_loose(sums.permute(|lane| [2, 3, 3, 1][lane]))
}

#[inline(always)]
fn add(point: LooseFour, other: Four) -> Four {
    // All four products are scaled by the denominator of d.
    let scaled = other.mul_small_each(|lane| [121_666, 121_666, 2 * 121_666, 2 * 121_665][lane]);
    let other = operand(scaled);
    // (A, B, D, −C)
    let n = operand(point).mul_loose(other);
    complete(n.pick([1, 0, 3, 2]) + n.scale([-1, 1, 1, -1])).carry()
}

#[inline(always)]
fn double_n(point: Four, n: u32) -> LooseFour {
    let mut point = point.loose();
    for _ in 0..n {
        // (X, Y, Z, X + Y)
        let sums = point.pick([0, 1, 2, 0]) + point.pick([1; 4]).scale([0, 0, 0, 1]);
        // (A, B, Z², (X + Y)²)
        let n = sums.carry().square_loose();
        let both = n.pick([0; 4]) + n.pick([1; 4]).scale([1, 1, -1, -1]);
        point = complete(both + n.pick([3, 3, 2, 2]).scale([-1, 0, 2, 0]));
    }
    point
}

impl Points for Spread {
    type Curve = Curve25519;
    type Cpu = Avx512;
    type Mask = SpreadMask;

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
        scan(table, index)
    }

    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        enter!(self.cpu(), self.0 = add(self.0.loose(), other.0))
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        enter!(self.cpu(), self.0 = double_n(self.0, n).carry())
    }

    #[inline(always)]
    fn double_and_add_assign(&mut self, n: u32, other: &Self) {
        enter!(self.cpu(), self.0 = add(double_n(self.0, n), other.0))
    }

    #[inline(always)]
    fn neg_if(&self, mask: SpreadMask) -> Self {
        Self::select(mask, Self(self.0.loose().scale([-1, 1, 1, -1]).carry()), *self)
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        unreachable!("a scalar has one part")
    }
}

impl Select<SpreadMask> for Spread {
    #[inline(always)]
    fn select(mask: SpreadMask, if_true: Self, if_false: Self) -> Self {
        Self(Four::select(mask.0, if_true.0, if_false.0))
    }
}
