//! Sums in lanes, which keep count of their terms.

use core::ops::{Add, Neg, Sub};

use super::{InLanes, Limbs, Radix, each_limb};
use crate::arch::{LimbVector, enter};
use crate::field::gf255::{Loose, PrimeField, Shuffle};

/// How many terms a sum has. That depends only on the formula, so the compiler works it out, and
/// leaves just the carries that the sum needs.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    /// Carried values: those added, and those subtracted.
    pub(crate) elements: [u32; 2],
    /// The same for products that await their carry.
    pub(crate) products: [u32; 2],
}

impl Size {
    pub(crate) const ELEMENT: Self = Self { elements: [1, 0], products: [0; 2] };

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let sum = |[a, b]: [u32; 2], [c, d]: [u32; 2]| [a + c, b + d];
        Self {
            elements: sum(self.elements, other.elements),
            products: sum(self.products, other.products),
        }
    }

    /// Of any multiple by a factor from −`down` to `up`.
    #[inline(always)]
    fn times(self, up: u32, down: u32) -> Self {
        let times = |[a, b]: [u32; 2]| [(a * up).max(b * down), (b * up).max(a * down)];
        Self { elements: times(self.elements), products: times(self.products) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LooseLanes<R: Radix<N>, const N: usize> {
    pub(in super::super) limbs: Limbs<R, N>,
    pub(in super::super) size: Size,
}

impl<R: Radix<N>, const N: usize> LooseLanes<R, N> {
    /// Few sums need this, but each has to name it.
    #[inline(always)]
    fn carried_if(self, is_needed: bool) -> Self {
        #[inline(never)]
        fn carry<R: Radix<N>, const N: usize>(x: &LooseLanes<R, N>) -> InLanes<R, N> {
            enter!(x.limbs[0].cpu(), x.carry())
        }
        if const { !R::HOLDS_ANY_SUM } && is_needed { carry(&{ self }).loose() } else { self }
    }

    /// The two, carried as far as their sum, or if `subtracts` their difference, needs; and its size.
    #[inline(always)]
    fn with_room(self, other: Self, subtracts: bool) -> (Limbs<R, N>, Limbs<R, N>, Size) {
        let size = |a: Size, b: Size| a.plus(if subtracts { b.times(0, 1) } else { b });
        let a = self.carried_if(!R::holds(size(self.size, Size::ELEMENT)));
        let b = other.carried_if(!R::holds(size(a.size, other.size)));
        (a.limbs, b.limbs, size(a.size, b.size))
    }
}

impl<R: Radix<N>, const N: usize> Loose<InLanes<R, N>> for LooseLanes<R, N> {
    #[inline(always)]
    fn shl(self, n: u32) -> Self {
        let Self { limbs, size } = self.carried_if(!R::holds_multiple(self.size.times(1 << n, 0)));
        Self { limbs: each_limb!(limbs, |i| R::shl(limbs[i], n)), size: size.times(1 << n, 0) }
    }

    #[inline(always)]
    fn carry(self) -> InLanes<R, N> {
        InLanes(R::carry(self.limbs, self.size))
    }
}

impl<R: Radix<N>, const N: usize> Shuffle for LooseLanes<R, N> {
    #[inline(always)]
    fn permute(self, source: impl Fn(usize) -> usize) -> Self {
        let sources = R::Vector::from_fn(self.limbs[0].cpu(), |lane| source(lane) as u64);
        // Left to merge known permutations of eight lanes, the compiler makes more of them.
        let sources = if R::Vector::LANES == 8 { sources.opaque() } else { sources };
        Self { limbs: each_limb!(self.limbs, |i| self.limbs[i].permute(sources)), ..self }
    }

    #[inline(always)]
    fn scale<const LANES: usize>(self, factors: [i64; LANES]) -> Self {
        debug_assert!(LANES == R::Vector::LANES);
        let (mut up, mut down) = (0, 0);
        for factor in factors {
            debug_assert!(factor.unsigned_abs().count_ones() <= 1);
            (up, down) = (up.max(factor), down.max(-factor));
        }
        let (up, down) = (up as u32, down as u32);
        let Self { limbs, size } = self.carried_if(!R::holds_multiple(self.size.times(up, down)));
        Self { limbs: R::scale(limbs, factors), size: size.times(up, down) }
    }
}

impl<R: Radix<N>, const N: usize> Add for LooseLanes<R, N> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (a, b, size) = self.with_room(other, false);
        Self { limbs: each_limb!(a, |i| R::add(a[i], b[i])), size }
    }
}

impl<R: Radix<N>, const N: usize> Sub for LooseLanes<R, N> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let (a, b, size) = self.with_room(other, true);
        Self { limbs: each_limb!(a, |i| R::sub(a[i], b[i])), size }
    }
}

impl<R: Radix<N>, const N: usize> Neg for LooseLanes<R, N> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        let Self { limbs, size } = self;
        let zero = R::Vector::splat(limbs[0].cpu(), 0);
        Self { limbs: each_limb!(limbs, |i| R::sub(zero, limbs[i])), size: size.times(0, 1) }
    }
}
