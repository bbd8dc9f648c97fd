//! Arithmetic on five limbs of radix 2^51, for a multiplier of 52 bits.
//!
//! *Carried* limbs are below 2^51 + 2^29. *Loose* limbs are signed, and a unit of them is below
//! 2^55 + 2^40.

use crate::arch::LimbVector;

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
fn constant<V: LimbVector>(like: V, word: u64) -> V {
    V::splat(like.cpu(), word)
}

/// Whether `offset` plus any limb is below `bound`, for debug builds.
#[inline(always)]
fn all_below<V: LimbVector>(limbs: &[V], offset: u64, bound: u64) -> bool {
    #[inline(never)]
    fn check<V: LimbVector>(limbs: &[V], offset: u64, bound: u64) -> bool {
        limbs.iter().all(|limb| (0..V::LANES).all(|i| limb.lane(i).wrapping_add(offset) < bound))
    }
    check(limbs, offset, bound)
}

#[inline(always)]
fn is_carried<V: LimbVector>(x: &Limbs<V>) -> bool {
    all_below(x, 0, (1 << 51) + (1 << 29))
}

/// Carries limbs that are not negative, all at once. A carry is below 2^13.
#[inline(always)]
pub(super) fn carry_positive<V: LimbVector>(x: Limbs<V>, c: u64) -> Limbs<V> {
    let mask = constant(x[0], MASK);
    limbs!(|i| match i {
        0 => (x[0] & mask).add_low_product(x[4] >> 51, constant(mask, c)),
        _ => (x[i] & mask) + (x[(i + 4) % 5] >> 51),
    })
}

/// The limbs of 2^n·q.
#[inline(always)]
fn multiple_of_q<V: LimbVector>(like: V, n: u32, c: u64) -> Limbs<V> {
    limbs!(|i| constant(like, (MASK + 1 - if i == 0 { c } else { 1 }) << n))
}

/// Adding 2^12·q, whose limbs are just below 2^63, makes loose limbs positive.
#[inline(always)]
pub(super) fn carry<V: LimbVector>(x: Limbs<V>, c: u64) -> Limbs<V> {
    debug_assert!(all_below(&x, 129 << 55, 258 << 55));
    let bias = multiple_of_q(x[0], 12, c);
    carry_positive(limbs!(|i| x[i] + bias[i]), c)
}

/// One unit, not negative. Of a·b, the low 52 bits count once in their column, and the high 52
/// twice in the next.
#[inline(always)]
pub(super) fn mul<V: LimbVector>(a: Limbs<V>, b: Limbs<V>, c: u64) -> Limbs<V> {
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
    fold(once, twice, c)
}

/// As [`mul`], with 30 multiplications for 50.
#[inline(always)]
pub(super) fn square<V: LimbVector>(a: Limbs<V>, c: u64) -> Limbs<V> {
    debug_assert!(is_carried(&a));
    let zero = constant(a[0], 0);
    let (mut once, mut twice, mut four_times) = ([zero; 10], [zero; 10], [zero; 10]);
    for i in (0..5).rev() {
        once[2 * i] = zero.add_low_product(a[i], a[i]);
        twice[2 * i + 1] = twice[2 * i + 1].add_high_product(a[i], a[i]);
        for j in (0..5).rev() {
            if j < i {
                twice[i + j] = twice[i + j].add_low_product(a[i], a[j]);
                four_times[i + j + 1] = four_times[i + j + 1].add_high_product(a[i], a[j]);
            }
        }
    }
    for (twice, four_times) in twice.iter_mut().zip(four_times) {
        *twice = *twice + four_times + four_times;
    }
    fold(once, twice, c)
}

/// Brings the upper five columns down, times 2^255 = c.
#[inline(always)]
fn fold<V: LimbVector>(once: [V; 10], twice: [V; 10], c: u64) -> Limbs<V> {
    let (zero, mask) = (constant(once[0], 0), constant(once[0], MASK));
    let upper = limbs!(|i| once[i + 5] + twice[i + 5] + twice[i + 5]);
    // The last column is only twice a high half: below 2^51 + 2^31, with no need of a carry.
    let upper = limbs!(|i| match i {
        0 => upper[0] & mask,
        4 => upper[4] + (upper[3] >> 51),
        _ => (upper[i] & mask) + (upper[(i + 4) % 5] >> 51),
    });
    debug_assert!(all_below(&upper, 0, 1 << 52));
    let (c, twice_c) = (constant(zero, c), constant(zero, 2 * c));
    limbs!(|i| {
        let overflow = upper[(i + 4) % 5];
        let once = once[i].add_low_product(upper[i], c);
        if i == 0 {
            // This high half is below 2^15, and comes down a second time.
            once.add_low_product(zero.add_high_product(overflow, c), twice_c)
        } else {
            let twice = twice[i].add_high_product(overflow, c);
            once + twice + twice
        }
    })
}

/// One unit, for a factor below 2^32.
#[inline(always)]
pub(super) fn mul_small<V: LimbVector>(a: Limbs<V>, factor: V, c: u64) -> Limbs<V> {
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

/// The limbs of the integer below q. A carried value is below 2q.
#[inline(always)]
pub(super) fn canonical<V: LimbVector>(mut x: Limbs<V>, c: u64) -> Limbs<V> {
    debug_assert!(is_carried(&x));
    let (c, mask) = (constant(x[0], c), constant(x[0], MASK));
    let mut reaches_q = c;
    for limb in x {
        reaches_q = (limb + reaches_q) >> 51;
    }
    let mut carry = constant(c, 0).add_low_product(reaches_q, c);
    for limb in &mut x {
        let sum = *limb + carry;
        (*limb, carry) = (sum & mask, sum >> 51);
    }
    x
}

/// The limbs of four 64-bit words. They are carried if the integer is below 2^255.
#[inline(always)]
pub(super) fn from_words<V: LimbVector>([w0, w1, w2, w3]: [V; 4]) -> Limbs<V> {
    let mask = constant(w0, MASK);
    let middle = [w0 >> 51 | w1 << 13, w1 >> 38 | w2 << 26, w2 >> 25 | w3 << 39];
    [w0 & mask, middle[0] & mask, middle[1] & mask, middle[2] & mask, w3 >> 12]
}

/// The words of limbs that are below 2^51.
#[inline(always)]
pub(super) fn to_words<V: LimbVector>([x0, x1, x2, x3, x4]: Limbs<V>) -> [V; 4] {
    [x0 | x1 << 51, x1 >> 13 | x2 << 38, x2 >> 26 | x3 << 25, x3 >> 39 | x4 << 12]
}
