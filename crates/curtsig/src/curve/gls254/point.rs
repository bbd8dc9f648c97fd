//! The group law in (x, s) coordinates. It is complete: no input is a special case.
//!
//! Sections are those of "Faster Complete Formulas for the GLS254 Binary Curve". Costs count
//! products (M), squarings (S), and products by b or √b (m).

#![allow(non_snake_case, reason = "the paper's letters")]

use super::{Gf254, Gls254};
use crate::arch::{BinaryCpu, Vector, enter};
use crate::ct::{LaneMask, Masks, Select};
use crate::curve::group::{Points, Stored};
use crate::field::gf254::{Element, element};

pub(super) const ZERO: Element = element(0, 0);
pub(super) const ONE: Element = element(1, 0);
/// The curve's constants are a = u and b = (1 + z^27)².
pub(super) const A: Element = element(0, 1);
pub(super) const B: Element = element(1 | 1 << 54, 0);
pub(super) const SQRT_B: Element = element(1 | 1 << 27, 0);

#[inline(always)]
pub(super) fn mul_b<V: Vector>(x: Gf254<V>) -> Gf254<V> {
    x.mul_1_plus_z_pow::<54>()
}

#[inline(always)]
pub(super) fn mul_sqrt_b<V: Vector>(x: Gf254<V>) -> Gf254<V> {
    x.mul_1_plus_z_pow::<27>()
}

/// Extended coordinates: x = X/Z, s = S/Z² and T = X·Z. One point per lane.
///
/// The paper divides x and s by √b. It is enough that an addition's two operands are divided by b
/// between them, and a doubling divides by b of itself: so "double, then add" needs no constant.
#[derive(Clone, Copy)]
pub(crate) struct Point<V> {
    pub(super) X: Gf254<V>,
    pub(super) S: Gf254<V>,
    pub(super) Z: Gf254<V>,
    pub(super) T: Gf254<V>,
}

/// The extended coordinates of x/b and s/b.
pub(super) struct OverB<V>(Point<V>);

impl<V: Vector> OverB<V> {
    /// Cost 3m.
    #[inline(always)]
    pub(super) fn new(point: &Point<V>) -> Self {
        Self(Point { X: point.X, S: mul_b(point.S), Z: mul_b(point.Z), T: mul_b(point.T) })
    }

    /// Cost 3m.
    #[inline(always)]
    pub(super) fn times_b(self) -> Point<V> {
        let Point { X, S, Z, T } = self.0;
        Point { X: mul_b(X), S: mul_b(S), Z, T: mul_b(T) }
    }

    /// 2^n times `point`, for n ≥ 1, by way of a short Weierstraß curve.
    /// A.3; cost n·(2M + 4S + 2m) + 2S.
    #[inline(always)]
    pub(super) fn doubling(point: &Point<V>, n: u32) -> Self {
        debug_assert!(n >= 1);
        let Point { mut X, S, mut Z, mut T } = *point;
        // W is Y + (a + 1)·T, which both conversions and the loop have at hand.
        let mut W = S + X.square() + T;
        let mut D = (X + mul_sqrt_b(Z)).square();
        // No step needs the one just before it, so the CPU always has work at hand.
        for to_come in (0..n).rev() {
            [X, Z] = Gf254::square_both(D, T);
            let W_plus_aT = W + T.mul_u();
            let Y_times_Y_plus_E = (W_plus_aT + T) * (W_plus_aT + D);
            let root_of_D = if to_come > 0 { X + mul_sqrt_b(Z) } else { X };
            let constant_term = Z.mul_u() + mul_b(Z);
            T = X * Z;
            [D, W] = Gf254::square_both(root_of_D, Y_times_Y_plus_E + constant_term);
        }
        Self(Point { X: Z, S: W + D, Z: X, T })
    }

    /// A.1; cost 8M + 2S, or 1M less if `two` is affine: its Z is 1. P and Q are S1S2 + E and
    /// D + E, each reduced once.
    #[inline(always)]
    pub(super) fn add(&self, two: &Point<V>, is_affine: bool) -> Point<V> {
        let one = &self.0;
        let (X1X2, Z1Z2) = (one.X * two.X, if is_affine { one.Z } else { one.Z * two.Z });
        let E = one.T.mul_wide(two.T).mul_uu();
        let P = (one.S.mul_wide(two.S) + E).reduce();
        let [F, G] = Gf254::square_both(X1X2, Z1Z2);
        let Q = ((one.S + one.T).mul_wide(two.S + two.T) + E).reduce();
        let (X, Z) = (P + Q, F + G);
        Point { X, S: (G.mul_wide(P) + F.mul_wide(Q)).reduce(), Z, T: X * Z }
    }
}

impl<V: Vector> Points for Point<V> {
    type Curve = Gls254;
    type Cpu = V::Cpu;
    type Mask = LaneMask<V>;
    const WINDOW: u32 = 5;

    #[inline(always)]
    fn cpu(&self) -> V::Cpu {
        self.X.cpu()
    }

    #[inline(always)]
    fn splat(cpu: V::Cpu, [X, S, Z, T]: &Stored) -> Self {
        let X = Gf254::splat(cpu, *X);
        Self { X, S: X.constant(*S), Z: X.constant(*Z), T: X.constant(*T) }
    }

    #[inline(always)]
    fn from_fn(cpu: V::Cpu, point: impl Fn(usize) -> Stored) -> Self {
        Self {
            X: Gf254::from_fn(cpu, |lane| point(lane)[0]),
            S: Gf254::from_fn(cpu, |lane| point(lane)[1]),
            Z: Gf254::from_fn(cpu, |lane| point(lane)[2]),
            T: Gf254::from_fn(cpu, |lane| point(lane)[3]),
        }
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Stored {
        [self.X.lane(index), self.S.lane(index), self.Z.lane(index), self.T.lane(index)]
    }

    #[inline(always)]
    fn move_lanes(&self, source: impl Fn(usize) -> usize) -> Self {
        Self {
            X: Gf254::from_fn(self.cpu(), |lane| self.X.lane(source(lane))),
            S: Gf254::from_fn(self.cpu(), |lane| self.S.lane(source(lane))),
            Z: Gf254::from_fn(self.cpu(), |lane| self.Z.lane(source(lane))),
            T: Gf254::from_fn(self.cpu(), |lane| self.T.lane(source(lane))),
        }
    }

    #[inline(always)]
    fn lookup(table: &[Self], index: V) -> Self {
        let cpu = index.cpu();
        if const { V::LANES == 1 && <V::Cpu as BinaryCpu>::Many::LANES == 2 } {
            return Self::splat(cpu, &scan::<V, <V::Cpu as BinaryCpu>::Many>(table, index));
        }
        let mut found = Self::splat(cpu, &[ZERO; 4]);
        for (i, entry) in table.iter().enumerate() {
            let hit = LaneMask::equals(index, i as u64);
            found.X = found.X.take_if(hit, entry.X);
            found.S = found.S.take_if(hit, entry.S);
            found.Z = found.Z.take_if(hit, entry.Z);
            found.T = found.T.take_if(hit, entry.T);
        }
        found
    }

    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        enter!(self.cpu(), *self = OverB::new(other).add(self, false))
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        enter!(self.cpu(), *self = OverB::doubling(self, n).times_b())
    }

    #[inline(always)]
    fn double_and_add_assign(&mut self, n: u32, other: &Self) {
        enter!(self.cpu(), *self = OverB::doubling(self, n).add(other, false))
    }

    #[inline(always)]
    fn neg_if(&self, mask: LaneMask<V>) -> Self {
        Self { S: self.S + self.T.only_if(mask), ..*self }
    }

    /// 2.4; additions only.
    #[inline(always)]
    fn zeta(&self) -> Self {
        Self {
            X: self.X.conjugate(),
            // (u + 1)·φ(T) = φ(u·T).
            S: (self.S + self.T.mul_u()).conjugate(),
            Z: self.Z.conjugate(),
            T: self.T.conjugate(),
        }
    }
}

impl<V: Vector> Point<V> {
    /// A.4; cost 2M. That test compares s/x, and takes the neutral's 1/0 as a value like any other.
    #[inline(always)]
    pub(super) fn equals(&self, other: &Self) -> LaneMask<V> {
        (self.S.mul_wide(other.T) + other.S.mul_wide(self.T)).reduce().is_zero()
    }
}

/// A lookup for one lane, with a whole coordinate in each vector of two lanes.
#[inline(always)]
fn scan<V: Vector, W: Vector<Cpu = V::Cpu>>(table: &[Point<V>], index: V) -> Stored {
    let cpu = index.cpu();
    let (index, mut found) = (W::splat(cpu, index.lane(0)), [W::splat(cpu, [0; 2]); 4]);
    for (i, entry) in table.iter().enumerate() {
        let hit = LaneMask::equals(index, i as u64);
        for (found, coordinate) in found.iter_mut().zip(entry.lane(0)) {
            *found = *found ^ hit.keep(W::load(cpu, coordinate.as_chunks().0));
        }
    }
    core::array::from_fn(|i| core::array::from_fn(|word| found[i].lane(word / 2)[word % 2]))
}

impl<V: Vector> Select<LaneMask<V>> for Point<V> {
    #[inline(always)]
    fn select(mask: LaneMask<V>, if_true: Self, if_false: Self) -> Self {
        Self {
            X: Gf254::select(mask, if_true.X, if_false.X),
            S: Gf254::select(mask, if_true.S, if_false.S),
            Z: Gf254::select(mask, if_true.Z, if_false.Z),
            T: Gf254::select(mask, if_true.T, if_false.T),
        }
    }
}
