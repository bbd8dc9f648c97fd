//! Inversion by way of norms, 1/x = φ(x)/(x·φ(x)). They lie in GF(2^127), so to share an inversion
//! costs a third of what it would in GF(2^254).

use core::ops::Mul;

use super::{Gf127, Gf254};
use crate::arch::{BinaryCpu, Vector, enter};
use crate::ct::{Mask, Masks};

/// Two elements of GF(2^127) per lane, in the places of an element's halves.
#[derive(Clone, Copy)]
pub(crate) struct Norms<V>(Gf254<V>);

impl<V: Vector> Norms<V> {
    #[inline(always)]
    pub(crate) fn one(cpu: V::Cpu) -> Self {
        Self(Gf254::splat(cpu, super::element(1, 1)))
    }

    /// x·φ(x) = x₀·x₁ + (x₀ + x₁)², for each of the two.
    #[inline(always)]
    pub(crate) fn of([a, b]: [Gf254<V>; 2]) -> Self {
        let x0 = Gf254::from_words(a.0.low.low_words(b.0.low), a.0.high.low_words(b.0.high));
        let x1 = Gf254::from_words(a.0.low.high_words(b.0.low), a.0.high.high_words(b.0.high));
        let [a, b] = (x0 + x1).square_halves();
        Self(x0.mul_halves(x1).reduce() + Gf254::from_halves(a, b))
    }

    /// φ(x) times its own one of these. If these are the inverses of the norms, that is 1/x.
    #[inline(always)]
    pub(crate) fn times_conjugates(self, [a, b]: [Gf254<V>; 2]) -> [Gf254<V>; 2] {
        let (low, high) = (self.0.0.low, self.0.0.high);
        [
            a.conjugate()
                .mul_halves(Gf254::from_words(low.low_words(low), high.low_words(high)))
                .reduce(),
            b.conjugate()
                .mul_halves(Gf254::from_words(low.high_words(low), high.high_words(high)))
                .reduce(),
        ]
    }

    /// `by` must multiply by an element of GF(2^127), and so act on each half alone.
    #[inline(always)]
    pub(crate) fn scale(self, by: impl FnOnce(Gf254<V>) -> Gf254<V>) -> Self {
        Self(by(self.0))
    }

    /// All inverses for one inversion, and whether they exist. One zero spoils them all.
    #[inline(always)]
    pub(crate) fn invert(self) -> (Self, Mask) {
        let cpu = self.0.cpu();
        enter!(cpu, {
            let [a, b] = self.0.halves();
            let (mut product, mut others) = (a * b, [b, a]);
            for level in 0..V::LANES.ilog2() {
                let partner = Gf127(V::from_fn(cpu, |lane| product.0.lane(lane ^ (1 << level))));
                (product, others) = (product * partner, [others[0] * partner, others[1] * partner]);
            }
            let inverse = Gf127(<V::Cpu as BinaryCpu>::One::splat(cpu, product.0.lane(0))).invert();
            let inverse = Gf127(V::splat(cpu, inverse.0.lane(0)));
            let inverses = Gf254::from_halves(others[0] * inverse, others[1] * inverse);
            (Self(inverses), !inverses.is_zero().lane(0))
        })
    }
}

impl<V: Vector> Mul for Norms<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.mul_halves(other.0).reduce())
    }
}
