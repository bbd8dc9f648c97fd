//! Three limbs of 43, 42 and 42 bits, for lanes that multiply 52 bits by 52.
//!
//! Carried limbs have room for a few sums, or for one factor below 2^9, before the next product.
//! The limbs of a product are below 2^57.

use core::ops::Mul;

use super::P;
use super::lanes::{Lanes, Loose, Origin, limb_of, sum_and_difference};
#[cfg(feature = "tables")]
use super::table::{ENTRIES, Entries, PLACES, Query, Table};
use crate::arch::Mul52;

const WIDTHS: [u32; 3] = [43, 42, 42];

/// The limbs of 2^BIAS·p outweigh those of four products.
const BIAS: u32 = 19;

#[derive(Clone, Copy)]
pub(crate) struct Ifma<V>([V; 3]);

/// For debug builds.
#[inline(never)]
fn all_below<V: Mul52>(vectors: &[V], bits: u32) -> bool {
    vectors.iter().all(|vector| (0..V::LANES).all(|i| vector.lane(i) >> bits == 0))
}

/// Adds up three columns of `N` products each, and the bias if it is asked for.
///
/// The high half of a product belongs to the next column, and 2^127 is 1. Shifted into place, the
/// high halves are what the low ones are added to, so nothing needs an addition of its own.
#[inline(always)]
fn sum_columns<V: Mul52, const N: usize>(
    columns: [[[V; 2]; N]; 3],
    biased: bool,
) -> Loose<Ifma<V>> {
    debug_assert!(all_below(columns.as_flattened().as_flattened(), 52));
    let mut sums = [V::splat(columns[0][0][0].cpu(), 0); 3];
    for (k, sum) in sums.iter_mut().enumerate() {
        let shift = 52 - WIDTHS[(k + 2) % 3];
        if biased {
            *sum = V::splat(sum.cpu(), limb_of(P, &WIDTHS, k) << (BIAS - shift));
        }
        for [a, b] in columns[(k + 2) % 3] {
            *sum = sum.add_high_product(a, b);
        }
        *sum = *sum << shift;
        for [a, b] in columns[k] {
            *sum = sum.add_low_product(a, b);
        }
    }
    Loose(Ifma(sums))
}

/// The n for which a constant is 2^n − 1 times a factor below 2^9. Those of ε are below 2^9
/// themselves, and those of ε̂ are 7·119, 7·357, 7·231 and 3·187.
#[inline(always)]
const fn ones_in(c: u64) -> u64 {
    match (c >> 9, c % 7) {
        (0, _) => 1,
        (_, 0) => 3,
        _ => 2,
    }
}

impl<V: Mul52> Ifma<V> {
    /// Times the factor 2^n − 1 of each lane's constant, with no carry and without the multiplier.
    #[inline(always)]
    fn scale_by_ones(self, c: impl Fn(usize) -> u64) -> Self {
        if ones_in(c(0)) == 1 {
            return self;
        }
        let (n, [a, b, c]) = (V::from_fn(self.cpu(), |lane| ones_in(c(lane))), self.0);
        Self([a.shl_each(n) - a, b.shl_each(n) - b, c.shl_each(n) - c])
    }

    /// Times the other factor, with no carry.
    #[inline(always)]
    fn scale_by_rest(self, c: impl Fn(usize) -> u64) -> Self {
        let factor = V::from_fn(self.cpu(), |lane| c(lane) / ((1 << ones_in(c(lane))) - 1));
        let (zero, [a, b, c]) = (V::splat(self.cpu(), 0), self.0);
        Self([
            zero.add_low_product(a, factor),
            zero.add_low_product(b, factor),
            zero.add_low_product(c, factor),
        ])
    }

    /// The upper two limbs of `other` must be below 2^51.
    #[inline(always)]
    fn product(self, other: Self, biased: bool) -> Loose<Self> {
        let ([a0, a1, a2], [b0, b1, b2]) = (self.0, other.0);
        let (twice_b1, twice_b2) = (b1 + b1, b2 + b2);
        let columns = [
            [[a0, b0], [a1, twice_b2], [a2, twice_b1]],
            [[a0, b1], [a1, b0], [a2, b2]],
            [[a0, b2], [a1, twice_b1], [a2, b0]],
        ];
        sum_columns(columns, biased)
    }

    /// The product of two multiples of the same limbs, at the cost of a square.
    #[inline(always)]
    fn product_alike(self, other: Self, biased: bool) -> Loose<Self> {
        let ([a0, a1, a2], [b0, b1, b2]) = (self.0, other.0);
        let (twice_a1, twice_b2) = (a1 + a1, b2 + b2);
        let columns = [
            [[a0, b0], [twice_a1, twice_b2]],
            [[twice_a1, b0], [a2, b2]],
            [[a0, twice_b2], [twice_a1, b1]],
        ];
        sum_columns(columns, biased)
    }

    /// The square of carried limbs, with limbs below 2^47: fit for a product with no carry.
    ///
    /// The factors are shifted up until the multiplier cuts each product at the width of its limb.
    #[inline(always)]
    fn square_for_product(self) -> Self {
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

impl<V: Mul52> Lanes for Ifma<V> {
    type Cpu = V::Cpu;
    type Words = V;
    const WIDTHS: &'static [u32] = &WIDTHS;
    const HOLDS_ROWS: bool = true;
    const HAS_FREE_BIAS: bool = true;

    #[inline(always)]
    fn from_limbs(limb: impl Fn(usize) -> V) -> Self {
        Self([limb(0), limb(1), limb(2)])
    }

    #[inline(always)]
    fn limb(&self, k: usize) -> &V {
        &self.0[k]
    }

    #[inline(always)]
    fn limb_mut(&mut self, k: usize) -> &mut V {
        &mut self.0[k]
    }

    #[inline(always)]
    fn bias(_: Origin) -> u32 {
        BIAS
    }

    #[inline(always)]
    fn carry(loose: Loose<Self>, _: Origin) -> Self {
        debug_assert!(all_below(&loose.0.0, 63));
        loose.carry_once()
    }

    #[inline(always)]
    fn square(self, biased: bool) -> Loose<Self> {
        self.product_alike(self, biased)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Loose<Self> {
        let ([a, b, c], factor) = (self.0, V::splat(self.cpu(), factor.into()));
        sum_columns([[[a, factor]], [[b, factor]], [[c, factor]]], false)
    }

    #[inline(always)]
    fn square_times(self, other: Self) -> Loose<Self> {
        self.square_for_product() * other
    }

    #[inline(always)]
    fn scaled_square(self, c: impl Fn(usize) -> u64, biased: bool) -> Loose<Self> {
        let shared = self.scale_by_rest(&c);
        self.scale_by_ones(&c).product_alike(shared, biased)
    }

    #[inline(always)]
    fn scaled_products(
        [a, b]: [Self; 2],
        swap: V,
        c: impl Fn(usize) -> u64,
        biased: bool,
    ) -> [Loose<Self>; 2] {
        let (u, v) = (Self::select(swap, b, a), Self::select(swap, a, b));
        let shared = u.scale_by_rest(&c);
        [
            u.scale_by_ones(&c).product_alike(shared, biased),
            v.scale_by_ones(&c).product(shared, biased),
        ]
    }

    #[cfg(feature = "tables")]
    #[inline(always)]
    fn lookup(table: &Table, Query { place, is_ascending, .. }: Query, index: V) -> [Self; 4] {
        let mut found = table.by_limbs.lookup(place, index);
        if is_ascending {
            let lanes = V::from_fn(index.cpu(), |lane| lane as u64);
            for lane in 1..(PLACES - place).min(V::LANES) {
                let here = lanes.eq_mask(V::splat(index.cpu(), lane as u64));
                let entry = table.by_limbs.lookup(place + lane, index);
                for (found, &x) in found.iter_mut().zip(&entry) {
                    *found = Self::select(here, x, *found);
                }
            }
        }
        found
    }
}

impl<V: Mul52> Mul for Ifma<V> {
    type Output = Loose<Self>;
    #[inline(always)]
    fn mul(self, other: Self) -> Loose<Self> {
        self.product(other, false)
    }
}

sum_and_difference!(Ifma<Mul52>);

/// For each place, element and limb, that limb of all entries: two registers, in which one
/// permutation finds the entries of all lanes.
#[cfg(feature = "tables")]
#[repr(align(64))]
pub(super) struct TableByLimbs([[[[u64; ENTRIES]; 3]; 4]; PLACES]);

#[cfg(feature = "tables")]
impl TableByLimbs {
    pub(super) const fn new(entries: &Entries) -> Self {
        let (mut table, mut n) = ([[[[0; ENTRIES]; 3]; 4]; PLACES], 0);
        while n < PLACES * ENTRIES * 4 {
            let (entry, element) = (n / 4, n % 4);
            let ([a, b, c], i) = (&mut table[entry / ENTRIES][element], entry % ENTRIES);
            let x = entries[entry][element];
            [a[i], b[i], c[i]] =
                [limb_of(x, &WIDTHS, 0), limb_of(x, &WIDTHS, 1), limb_of(x, &WIDTHS, 2)];
            n += 1;
        }
        Self(table)
    }

    #[inline(always)]
    fn lookup<V: Mul52>(&self, place: usize, index: V) -> [Ifma<V>; 4] {
        let mut found = [Ifma([index; 3]); 4];
        for (found, rows) in found.iter_mut().zip(&self.0[place]) {
            for (limb, row) in found.0.iter_mut().zip(rows) {
                *limb = V::lookup(row, index);
            }
        }
        found
    }
}
