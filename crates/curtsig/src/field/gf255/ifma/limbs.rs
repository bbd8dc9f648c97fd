//! Arithmetic on five limbs of radix 2^51, for a multiplier of 52 bits.
//!
//! *Carried* limbs are below 2^51 + 2^29. *Loose* limbs are signed, and a unit of them is below
//! 2^55 + 2^40, or 2^59 if c is at most [`SMALL_C`].

use super::super::SMALL_C;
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
    limbs!(|i| match i {
        0 => (x[0] & mask).add_low_product(x[4] >> 51, constant(mask, c)),
        _ => (x[i] & mask) + (x[(i + 4) % 5] >> 51),
    })
}

/// The limbs of 2^n·q.
#[inline(always)]
fn multiple_of_q<V: Mul52>(like: V, n: u32, c: u64) -> Limbs<V> {
    limbs!(|i| constant(like, (MASK + 1 - if i == 0 { c } else { 1 }) << n))
}

/// Adding 2^12·q, whose limbs are just below 2^63, makes loose limbs positive.
#[inline(always)]
pub(super) fn carry<V: Mul52>(x: Limbs<V>, c: u64) -> Limbs<V> {
    let most = if c <= SMALL_C { 15 << 59 } else { 129 << 55 };
    debug_assert!(all_below(&x, most, 2 * most));
    let bias = multiple_of_q(x[0], 12, c);
    carry_positive(limbs!(|i| x[i] + bias[i]), c)
}

/// Five of a product's ten columns. Of aᵢ·bⱼ, the low 52 bits count once in column i + j, and the
/// high 52 twice in the next.
#[derive(Clone, Copy)]
struct Columns<V> {
    first: usize,
    sums: Limbs<V>,
}

const LOW: usize = 0;
const HIGH: usize = 1;

impl<V: Mul52> Columns<V> {
    /// The lower five and the upper five.
    #[inline(always)]
    fn empty(like: V) -> [Self; 2] {
        let sums = [constant(like, 0); 5];
        [Self { first: 0, sums }, Self { first: 5, sums }]
    }

    /// Adds one half of aᵢ·bⱼ for the chosen (i, j). It goes row by row, so that neighbouring
    /// instructions do not wait for each other.
    #[inline(always)]
    fn add(
        mut self,
        half: usize,
        [a, b]: [Limbs<V>; 2],
        chosen: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let _: [(); 5] = limbs!(|row| {
            let i = if self.first == 0 { row } else { 4 - row };
            self.sums = limbs!(|k| match (self.first + k).wrapping_sub(i + half) {
                j if j >= 5 || !chosen(i, j) => self.sums[k],
                j if half == LOW => self.sums[k].add_low_product(a[i], b[j]),
                j => self.sums[k].add_high_product(a[i], b[j]),
            });
        });
        self
    }

    #[inline(always)]
    fn doubled(self) -> Self {
        Self { sums: limbs!(|k| self.sums[k] + self.sums[k]), ..self }
    }
}

/// One unit, not negative.
#[inline(always)]
pub(super) fn mul<V: Mul52>(a: Limbs<V>, b: Limbs<V>, c: u64) -> Limbs<V> {
    debug_assert!(is_carried(&a) && is_carried(&b));
    let ([lower, upper], all) = (Columns::empty(a[0]), |_, _| true);
    let (upper, twice) = (upper.add(HIGH, [a, b], all), lower.add(HIGH, [a, b], all));
    if c <= SMALL_C {
        let upper = upper.doubled().add(LOW, [a, b], all);
        return fold_small(twice.doubled().add(LOW, [a, b], all).sums, upper.sums, c);
    }
    let (upper, once) = (upper.doubled().add(LOW, [a, b], all), lower.add(LOW, [a, b], all));
    fold(once.sums, twice.sums, upper.sums, c)
}

/// [`mul`] with more instructions and less depth.
#[inline(always)]
pub(super) fn mul_shallow<V: Mul52>(a: Limbs<V>, b: Limbs<V>, c: u64) -> Limbs<V> {
    debug_assert!(is_carried(&a) && is_carried(&b));
    let zero = constant(a[0], 0);
    let (mut once, mut twice) = ([zero; 10], [zero; 10]);
    // The upper columns go first, since they have further to go.
    for i in (0..5).rev() {
        for j in (0..5).rev() {
            once[i + j] = once[i + j].add_low_product(a[i], b[j]);
            twice[i + j + 1] = twice[i + j + 1].add_high_product(a[i], b[j]);
        }
    }
    let upper = limbs!(|k| once[k + 5] + twice[k + 5] + twice[k + 5]);
    if c <= SMALL_C {
        return fold_small(limbs!(|k| once[k] + twice[k] + twice[k]), upper, c);
    }
    fold(limbs!(|k| once[k]), limbs!(|k| twice[k]), upper, c)
}

/// As [`mul`]. A product of different limbs stands for two, which leaves 30 multiplications of 50.
#[inline(always)]
pub(super) fn square<V: Mul52>(a: Limbs<V>, c: u64) -> Limbs<V> {
    #[inline(always)]
    fn counting_twice<V: Mul52>(empty: Columns<V>, a: Limbs<V>) -> Columns<V> {
        let sums = empty.add(HIGH, [a, a], |i, j| i < j).doubled();
        sums.add(LOW, [a, a], |i, j| i < j).add(HIGH, [a, a], |i, j| i == j)
    }
    debug_assert!(is_carried(&a));
    let ([lower, upper], same) = (Columns::empty(a[0]), |i, j| i == j);
    let (upper, twice) = (counting_twice(upper, a), counting_twice(lower, a));
    if c <= SMALL_C {
        let upper = upper.doubled().add(LOW, [a, a], same);
        return fold_small(twice.doubled().add(LOW, [a, a], same).sums, upper.sums, c);
    }
    let (upper, once) = (upper.doubled().add(LOW, [a, a], same), lower.add(LOW, [a, a], same));
    fold(once.sums, twice.sums, upper.sums, c)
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
    let upper = limbs!(|i| match i {
        0 => upper[0] & mask,
        4 => upper[4] + (upper[3] >> 51),
        _ => (upper[i] & mask) + (upper[(i + 4) % 5] >> 51),
    });
    debug_assert!(all_below(&upper, 0, 1 << 52));
    limbs!(|i| {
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
    limbs!(|i| {
        let high = zero.add_high_product(a[(i + 4) % 5], factor);
        let carried = match i {
            0 => zero.add_low_product(high, constant(zero, 2 * c)),
            _ => high + high,
        };
        carried.add_low_product(a[i], factor)
    })
}
