//! An element in each lane of a vector, as three limbs, for a multiplier of 52 bits.
//!
//! *Carried* limbs have 43, 42 and 42 bits, plus a carry below 2^22. That leaves room for a few
//! sums, or for one factor below 2^9, before the next product.

use core::ops::{Add, Mul, Sub};

use super::{Gf127, P};
use crate::arch::Mul52;

const WIDTHS: [u32; 3] = [43, 42, 42];
const P_LIMBS: [u64; 3] = limbs(P);

/// The limbs of an integer up to p.
#[inline(always)]
pub(crate) const fn limbs(x: u128) -> [u64; 3] {
    [x as u64 & ((1 << 43) - 1), (x >> 43) as u64 & ((1 << 42) - 1), (x >> 85) as u64]
}

/// The element that carried limbs stand for.
#[inline(always)]
pub(super) fn from_limbs([a, b, c]: [u64; 3]) -> Gf127 {
    let sum = u128::from(a) + (u128::from(b) << 43) + (u128::from(c) << 85);
    Gf127((sum & P) + (sum >> 127))
}

/// Limbs that the multiplier can take. They are carried, unless they come from a sum.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<V>(pub(crate) [V; 3]);

/// Signed limbs that await their carry: a product, or a sum of up to four. Those of one product are
/// below 2^57, and not negative.
#[derive(Clone, Copy)]
pub(crate) struct Loose<V>(pub(crate) [V; 3]);

#[inline(always)]
fn zip<V: Copy>(a: [V; 3], b: [V; 3], f: impl Fn(V, V) -> V) -> [V; 3] {
    [f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2])]
}

/// The limbs of 2^BIAS·p outweigh those of four products.
const BIAS: u32 = 19;

/// The limbs of 2^n·p.
#[inline(always)]
fn multiple_of_p<V: Mul52>(cpu: V::Cpu, n: u32) -> [V; 3] {
    let [p0, p1, p2] = P_LIMBS;
    [V::splat(cpu, p0 << n), V::splat(cpu, p1 << n), V::splat(cpu, p2 << n)]
}

/// For debug builds.
#[inline(never)]
fn all_below<V: Mul52>(vectors: &[V], bits: u32) -> bool {
    vectors.iter().all(|vector| (0..V::LANES).all(|i| vector.lane(i) >> bits == 0))
}

/// Adds up three columns of `N` products each, and the [bias](Loose::biased) if it is asked for.
///
/// The high half of a product belongs to the next column, and 2^127 is 1. Shifted into place, the
/// high halves are what the low ones are added to, so nothing needs an addition of its own.
#[inline(always)]
fn sum_columns<V: Mul52, const N: usize>(columns: [[[V; 2]; N]; 3], biased: bool) -> Loose<V> {
    debug_assert!(all_below(columns.as_flattened().as_flattened(), 52));
    let mut sums = [V::splat(columns[0][0][0].cpu(), 0); 3];
    for (k, sum) in sums.iter_mut().enumerate() {
        let shift = 52 - WIDTHS[(k + 2) % 3];
        if biased {
            *sum = V::splat(sum.cpu(), P_LIMBS[k] << (BIAS - shift));
        }
        for [a, b] in columns[(k + 2) % 3] {
            *sum = sum.add_high_product(a, b);
        }
        *sum = *sum << shift;
        for [a, b] in columns[k] {
            *sum = sum.add_low_product(a, b);
        }
    }
    Loose(sums)
}

impl<V: Mul52> Lanes<V> {
    #[inline(always)]
    pub(crate) fn from_fn(cpu: V::Cpu, element: impl Fn(usize) -> Gf127) -> Self {
        let limb = |lane, k: usize| limbs(element(lane).0)[k];
        Self([
            V::from_fn(cpu, |lane| limb(lane, 0)),
            V::from_fn(cpu, |lane| limb(lane, 1)),
            V::from_fn(cpu, |lane| limb(lane, 2)),
        ])
    }

    /// `self` must be carried.
    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> Gf127 {
        from_limbs([self.0[0].lane(index), self.0[1].lane(index), self.0[2].lane(index)])
    }

    /// All ones in the lanes that are zero. `self` must be carried, and so below 2p. A limb that
    /// exceeds its width then has low bits that are not all ones, so p has only its own limbs.
    #[inline(always)]
    pub(super) fn is_zero(self) -> V {
        let ([a, b, c], [p0, p1, p2]) = (self.0, multiple_of_p::<V>(self.0[0].cpu(), 0));
        let zero = V::splat(a.cpu(), 0);
        (a | b | c).eq_mask(zero) | ((a ^ p0) | (b ^ p1) | (c ^ p2)).eq_mask(zero)
    }

    /// `if_true` in the lanes where `mask` is all ones, and `if_false` where it is zero.
    #[inline(always)]
    pub(crate) fn select(mask: V, if_true: Self, if_false: Self) -> Self {
        Self(zip(
            if_true.0,
            if_false.0,
            #[inline(always)]
            |a, b| mask.choose(a, b),
        ))
    }

    /// Carried limbs times 2^n − 1, for n up to 9, with no carry and without the multiplier.
    #[inline(always)]
    pub(crate) fn scale_by_ones(self, n: V) -> Self {
        let [a, b, c] = self.0;
        Self([a.shl_each(n) - a, b.shl_each(n) - b, c.shl_each(n) - c])
    }

    /// Carried limbs times a factor below 2^9, with no carry.
    #[inline(always)]
    pub(crate) fn scale(self, factor: V) -> Self {
        debug_assert!(all_below(&[factor], 9));
        let (zero, [a, b, c]) = (V::splat(factor.cpu(), 0), self.0);
        Self([
            zero.add_low_product(a, factor),
            zero.add_low_product(b, factor),
            zero.add_low_product(c, factor),
        ])
    }

    /// Times a factor below 2^32.
    #[inline(always)]
    pub(super) fn times(self, factor: V) -> Loose<V> {
        let [a, b, c] = self.0;
        sum_columns([[[a, factor]], [[b, factor]], [[c, factor]]], false)
    }

    /// The product, [biased](Loose::biased) at no cost if that is asked for. The upper two limbs of
    /// `other` must be below 2^51.
    #[inline(always)]
    pub(crate) fn product(self, other: Self, biased: bool) -> Loose<V> {
        let ([a0, a1, a2], [b0, b1, b2]) = (self.0, other.0);
        let (twice_b1, twice_b2) = (b1 + b1, b2 + b2);
        let columns = [
            [[a0, b0], [a1, twice_b2], [a2, twice_b1]],
            [[a0, b1], [a1, b0], [a2, b2]],
            [[a0, b2], [a1, twice_b1], [a2, b0]],
        ];
        sum_columns(columns, biased)
    }

    /// The [product](Self::product) of two [multiples](Self::scale) of the same limbs, at the cost
    /// of a square.
    #[inline(always)]
    pub(crate) fn product_alike(self, other: Self, biased: bool) -> Loose<V> {
        let ([a0, a1, a2], [b0, b1, b2]) = (self.0, other.0);
        let (twice_a1, twice_b2) = (a1 + a1, b2 + b2);
        let columns = [
            [[a0, b0], [twice_a1, twice_b2]],
            [[twice_a1, b0], [a2, b2]],
            [[a0, twice_b2], [twice_a1, b1]],
        ];
        sum_columns(columns, biased)
    }

    #[inline(always)]
    pub(crate) fn square(self) -> Loose<V> {
        self.product_alike(self, false)
    }

    /// The square of carried limbs, with limbs below 2^47: fit for a product with no carry.
    ///
    /// The factors are shifted up until the multiplier cuts each product at the width of its limb.
    #[inline(always)]
    pub(crate) fn square_for_product(self) -> Self {
        let [a0, a1, a2] = self.0;
        let ([x0, x1, x2], [y0, y1]) = ([a0 << 6, a1 << 6, a2 << 5], [a0 << 3, a1 << 5]);
        let columns = [[[x0, y0], [x1, x2]], [[x0, y1], [x2, x2]], [[x0, x2], [x1, y1]]];
        debug_assert!(all_below(columns.as_flattened().as_flattened(), 52));
        let mut sums = [V::splat(a0.cpu(), 0); 3];
        for (k, sum) in sums.iter_mut().enumerate() {
            for [a, b] in columns[k] {
                *sum = sum.add_low_product(a, b);
            }
            *sum = *sum >> (52 - WIDTHS[k]);
            for [a, b] in columns[(k + 2) % 3] {
                *sum = sum.add_high_product(a, b);
            }
        }
        Self(sums)
    }
}

impl<V: Mul52> Loose<V> {
    /// As [`Lanes::select`].
    #[inline(always)]
    pub(crate) fn select(mask: V, if_true: Self, if_false: Self) -> Self {
        Self(Lanes::select(mask, Lanes(if_true.0), Lanes(if_false.0)).0)
    }

    /// Adds a multiple of p whose limbs outweigh those of four products.
    #[inline(always)]
    pub(crate) fn biased(self) -> Self {
        self + Self(multiple_of_p(self.0[0].cpu(), BIAS))
    }

    /// Minus `self`, biased.
    #[inline(always)]
    pub(crate) fn negated(self) -> Self {
        Self(multiple_of_p(self.0[0].cpu(), BIAS)) - self
    }

    /// Carries limbs that are not negative, all at once.
    #[inline(always)]
    pub(crate) fn carry_positive(self) -> Lanes<V> {
        debug_assert!(all_below(&self.0, 63));
        let ([a, b, c], [mask_a, mask_b, mask_c]) = (self.0, multiple_of_p(self.0[0].cpu(), 0));
        Lanes([
            (a & mask_a) + (c >> WIDTHS[2]),
            (b & mask_b) + (a >> WIDTHS[0]),
            (c & mask_c) + (b >> WIDTHS[1]),
        ])
    }
}

impl<V: Mul52> Mul for Lanes<V> {
    type Output = Loose<V>;
    #[inline(always)]
    fn mul(self, other: Self) -> Loose<V> {
        self.product(other, false)
    }
}

impl<V: Mul52> Add for Lanes<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(zip(self.0, other.0, V::add))
    }
}

/// `other` must be carried, so that 2p outweighs it.
impl<V: Mul52> Sub for Lanes<V> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let negated = zip(multiple_of_p(self.0[0].cpu(), 1), other.0, V::sub);
        Self(zip(self.0, negated, V::add))
    }
}

impl<V: Mul52> Add for Loose<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(zip(self.0, other.0, V::add))
    }
}

impl<V: Mul52> Sub for Loose<V> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(zip(self.0, other.0, V::sub))
    }
}

#[cfg(feature = "tables")]
impl<V: Mul52> super::Arithmetic for Lanes<V> {
    type Product = Loose<V>;

    #[inline(always)]
    fn splat(self, value: Gf127) -> Self {
        Self::from_fn(self.0[0].cpu(), |_| value)
    }

    #[inline(always)]
    fn widen(self) -> Loose<V> {
        Loose(self.0)
    }

    #[inline(always)]
    fn squared(self) -> Loose<V> {
        self.square()
    }

    #[inline(always)]
    fn reduce(sum: Loose<V>) -> Self {
        sum.carry_positive()
    }

    #[inline(always)]
    fn reduce_signed(sum: Loose<V>) -> Self {
        sum.biased().carry_positive()
    }
}
