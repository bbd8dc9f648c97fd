//! Arithmetic on five limbs of radix 2^51, for a multiplier of 52 bits.
//!
//! *Carried* limbs are below 2^51 + 2^29. *Loose* limbs are signed, and a unit of them is below
//! 2^55 + 2^40, or 2^59 if c is at most [`SMALL_C`].

use super::super::in_lanes::each_limb;
use super::super::{Modulus, SMALL_C};
use crate::arch::Mul52;

pub(super) type Limbs<V> = [V; 5];

const MASK: u64 = (1 << 51) - 1;

/// `[f(0), f(1), …]`, inlined whatever its size.
macro_rules! limbs {
    (|$i:ident| $limb:expr) => {
        limbs!($i, $limb, 0 1 2 3 4)
    };
    ($i:ident, $limb:expr, $($index:literal)*) => {
        [$({
            let $i: usize = $index;
            $limb
        }),*]
    };
}
pub(super) use limbs;

#[inline(always)]
fn constant<V: Mul52>(like: V, word: u64) -> V {
    V::splat(like.cpu(), word)
}

/// Whether `offset` plus any limb is below `bound`, for debug builds.
#[inline(never)]
fn all_below<V: Mul52>(limbs: &[V], offset: u64, bound: u64) -> bool {
    limbs.iter().all(|limb| (0..V::LANES).all(|i| limb.lane(i).wrapping_add(offset) < bound))
}

#[inline(always)]
fn is_carried<V: Mul52>(x: &Limbs<V>) -> bool {
    all_below(x, 0, (1 << 51) + (1 << 29))
}

/// Carries limbs that are not negative, all at once. A carry is below 2^13.
#[inline(always)]
pub(super) fn carry_positive<V: Mul52>(x: Limbs<V>, c: u64) -> Limbs<V> {
    let mask = constant(x[0], MASK);
    each_limb!(x, |i| match i {
        0 => (x[0] & mask).add_low_product(x[4] >> 51, constant(mask, c)),
        _ => (x[i] & mask) + (x[i - 1] >> 51),
    })
}

/// The limbs of 2^n·q.
#[inline(always)]
fn multiple_of_q<V: Mul52>(like: V, n: u32, c: u64) -> Limbs<V> {
    each_limb!([like; 5], |i| constant(like, (MASK + 1 - if i == 0 { c } else { 1 }) << n))
}

/// Adding 2^12·q, whose limbs are just below 2^63, makes loose limbs positive.
#[inline(always)]
pub(super) fn carry<V: Mul52>(x: Limbs<V>, c: u64) -> Limbs<V> {
    let most = if c <= SMALL_C { 15 << 59 } else { 129 << 55 };
    debug_assert!(all_below(&x, most, 2 * most));
    let bias = multiple_of_q(x[0], 12, c);
    carry_positive(each_limb!(x, |i| x[i] + bias[i]), c)
}

/// Five of a product's ten columns, from column `FIRST` on. Of aᵢ·bⱼ, the low 52 bits count once in
/// column i + j, and the high 52 twice in the next.
#[derive(Clone, Copy)]
struct Columns<V, const FIRST: usize>(Limbs<V>);

const LOW: usize = 0;
const HIGH: usize = 1;

// Which pairs (i, j) count.
const ALL: u8 = 0;
const ASCENDING: u8 = 1;
const EQUAL: u8 = 2;

impl<V: Mul52, const FIRST: usize> Columns<V, FIRST> {
    #[inline(always)]
    fn empty(like: V) -> Self {
        Self([constant(like, 0); 5])
    }

    /// Adds one half of aᵢ·bⱼ for some pairs. It goes row by row, so that neighbouring instructions do
    /// not wait for each other. The choices are constants, so that the others are never compiled.
    #[inline(always)]
    fn add<const HALF: usize, const PAIRS: u8>(mut self, a: &Limbs<V>, b: &Limbs<V>) -> Self {
        const fn pair(first: usize, half: usize, pairs: u8, n: usize) -> Option<(usize, usize)> {
            let i = if first == 0 { n / 5 } else { 4 - n / 5 };
            let j = (first + n % 5).wrapping_sub(i + half);
            let counts = [true, i < j, i == j][pairs as usize];
            if j < 5 && counts { Some((i, j)) } else { None }
        }
        macro_rules! terms {
            ($($n:literal)*) => {$(if const { pair(FIRST, HALF, PAIRS, $n).is_some() } {
                let (i, j) = const { if let Some(pair) = pair(FIRST, HALF, PAIRS, $n) { pair } else { (0, 0) } };
                let sum = &mut self.0[$n % 5];
                *sum = if const { HALF == LOW } { sum.add_low_product(a[i], b[j]) } else { sum.add_high_product(a[i], b[j]) };
            })*};
        }
        terms!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24);
        self
    }

    #[inline(always)]
    fn doubled(self) -> Self {
        Self(each_limb!(self.0, |k| self.0[k] + self.0[k]))
    }

    /// The terms of a square that count twice.
    #[inline(always)]
    fn twice_in_square(self, a: &Limbs<V>) -> Self {
        self.add::<HIGH, ASCENDING>(a, a)
            .doubled()
            .add::<LOW, ASCENDING>(a, a)
            .add::<HIGH, EQUAL>(a, a)
    }
}

/// One unit, not negative.
#[inline(always)]
pub(super) fn mul<V: Mul52, M: Modulus>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
    debug_assert!(is_carried(a) && is_carried(b));
    let (lower, upper) = (Columns::<V, 0>::empty(a[0]), Columns::<V, 5>::empty(a[0]));
    let (upper, twice) = (upper.add::<HIGH, ALL>(a, b), lower.add::<HIGH, ALL>(a, b));
    let upper = upper.doubled().add::<LOW, ALL>(a, b);
    if const { M::C as u64 <= SMALL_C } {
        return fold_small(twice.doubled().add::<LOW, ALL>(a, b).0, upper.0, M::C.into());
    }
    fold(lower.add::<LOW, ALL>(a, b).0, twice.0, upper.0, M::C.into())
}

/// [`mul`] with more instructions and less depth.
#[inline(always)]
pub(super) fn mul_shallow<V: Mul52, M: Modulus>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
    debug_assert!(is_carried(a) && is_carried(b));
    let (zero, c) = (constant(a[0], 0), M::C.into());
    let (mut once, mut twice) = ([zero; 10], [zero; 10]);
    // The upper columns go first, since they have further to go.
    for i in (0..5).rev() {
        for j in (0..5).rev() {
            once[i + j] = once[i + j].add_low_product(a[i], b[j]);
            twice[i + j + 1] = twice[i + j + 1].add_high_product(a[i], b[j]);
        }
    }
    let upper = limbs!(|k| once[k + 5] + twice[k + 5] + twice[k + 5]);
    if const { M::C as u64 <= SMALL_C } {
        return fold_small(limbs!(|k| once[k] + twice[k] + twice[k]), upper, c);
    }
    fold(limbs!(|k| once[k]), limbs!(|k| twice[k]), upper, c)
}

/// As [`mul`]. A product of different limbs stands for two, which leaves 30 multiplications of 50.
#[inline(always)]
pub(super) fn square<V: Mul52, M: Modulus>(a: &Limbs<V>) -> Limbs<V> {
    debug_assert!(is_carried(a));
    let (lower, upper) = (Columns::<V, 0>::empty(a[0]), Columns::<V, 5>::empty(a[0]));
    let (upper, twice) = (upper.twice_in_square(a), lower.twice_in_square(a));
    let upper = upper.doubled().add::<LOW, EQUAL>(a, a);
    if const { M::C as u64 <= SMALL_C } {
        return fold_small(twice.doubled().add::<LOW, EQUAL>(a, a).0, upper.0, M::C.into());
    }
    fold(lower.add::<LOW, EQUAL>(a, a).0, twice.0, upper.0, M::C.into())
}

/// [`fold`] with no carry. The largest sum is the first: 2^52 plus c times 6.6·2^52, below 2^59.
#[inline(always)]
fn fold_small<V: Mul52>(lower: Limbs<V>, upper: Limbs<V>, c: u64) -> Limbs<V> {
    limbs!(|i| lower[i] + upper[i].wrapping_mul(constant(lower[0], c)))
}

/// Adds the upper columns, times 2^255 = c, to the terms of the lower that count once and twice.
#[inline(always)]
fn fold<V: Mul52>(once: Limbs<V>, twice: Limbs<V>, upper: Limbs<V>, c: u64) -> Limbs<V> {
    let (mask, c) = (constant(once[0], MASK), constant(once[0], c));
    // The last column is only twice a high half: below 2^51 + 2^31, with no need of a carry.
    let upper = each_limb!(upper, |i| match i {
        0 => upper[0] & mask,
        4 => upper[4] + (upper[3] >> 51),
        _ => (upper[i] & mask) + (upper[(i + 4) % 5] >> 51),
    });
    debug_assert!(all_below(&upper, 0, 1 << 52));
    each_limb!(once, |i| {
        let twice = twice[i].add_high_product(upper[(i + 4) % 5], c);
        let once = once[i].add_low_product(upper[i], c);
        // In the first column, that high half is all there is. It is below 2^15, and comes down a
        // second time.
        if i == 0 { once.add_low_product(twice, c + c) } else { once + twice + twice }
    })
}

/// One unit, for a factor below 2^32.
#[inline(always)]
pub(super) fn mul_small<V: Mul52>(a: Limbs<V>, factor: V, c: u64) -> Limbs<V> {
    debug_assert!(is_carried(&a) && all_below(&[factor], 0, 1 << 32));
    let zero = constant(factor, 0);
    each_limb!(a, |i| {
        let high = zero.add_high_product(a[(i + 4) % 5], factor);
        let carried = match i {
            0 => zero.add_low_product(high, constant(zero, 2 * c)),
            _ => high + high,
        };
        carried.add_low_product(a[i], factor)
    })
}
