//! A secret truth value in each 64-bit lane.

use core::ops::{BitAnd, BitOr, Not};

use crate::arch::{LimbVector, MAX_LANES};
use crate::ct::{Mask, Masks};

#[derive(Clone, Copy)]
pub(crate) struct LimbMask<V>(pub(super) V);

impl<V: LimbVector> LimbMask<V> {
    #[inline(always)]
    pub(super) fn choose(self, if_true: V, if_false: V) -> V {
        if_false ^ (self.0 & (if_true ^ if_false))
    }
}

impl<V: LimbVector> Masks for LimbMask<V> {
    type Cpu = V::Cpu;
    type Numbers = V;
    const LANES: usize = V::LANES;

    #[inline(always)]
    fn lanes(cpu: V::Cpu, chosen: impl Fn(usize) -> bool) -> Self {
        Self(V::from_fn(cpu, |lane| u64::from(chosen(lane)).wrapping_neg()))
    }

    #[inline(always)]
    fn split_digits(cpu: V::Cpu, digits: &[i16; MAX_LANES]) -> (V, Self) {
        let digits = V::from_digits(cpu, digits);
        let negative = Self::equals(digits >> 63, 1);
        ((digits ^ negative.0) - negative.0, negative)
    }

    #[inline(always)]
    fn equals(numbers: V, value: u64) -> Self {
        Self(numbers.eq_mask(V::splat(numbers.cpu(), value)))
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Mask {
        Mask::from_bit(self.0.lane(index) & 1 == 1)
    }
}

impl<V: LimbVector> BitAnd for LimbMask<V> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<V: LimbVector> BitOr for LimbMask<V> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<V: LimbVector> Not for LimbMask<V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ V::splat(self.0.cpu(), !0))
    }
}
