//! Five doubles keep the contract of [`Loose`](super::super::Loose): no rounding loses a bit.

use core::array::from_fn;

use num_bigint::BigInt;

use super::*;
use crate::proofs::float::{Float, Sum};

const CARRIED: u64 = (1 << 50) + (1 << 20);
/// The most that any term of a sum can be.
const TERM: u64 = (1 << 50) + (1 << 46);

fn unknown(most: u64) -> Limbs<Float> {
    from_fn(|_| Float::unknown(most))
}

fn value(limbs: Limbs<Float>) -> Sum {
    let radix = Sum::constant(1, 51);
    limbs.iter().rfold(Sum::default(), |high, limb| high.times(&radix).plus(&limb.sum()))
}

#[track_caller]
fn assert_is(limbs: Limbs<Float>, most: u64, expected: Sum, c: u32) {
    let error = expected.times(&Sum::constant(-1, 0)).plus(&value(limbs));
    assert!(error.is_multiple_of(&((BigInt::from(1) << 255) - c)), "a bit is lost");
    limbs.iter().for_each(|limb| limb.assert_is_integer_up_to(most));
}

fn products_are_exact(most: u64, c: u32) {
    let (a, b, factor) = (unknown(most), unknown(most), Float::unknown(u32::MAX.into()));
    assert_is(mul(&a, b, c), CARRIED, value(a).times(&value(b)), c);
    assert_is(square(&a, c), CARRIED, value(a).times(&value(a)), c);
    assert_is(mul_small(&a, factor, c), TERM, value(a).times(&factor.sum()), c);
}

fn sum_is_exact(terms: u32, c: u32) {
    let terms = (0..terms).map(|_| unknown(TERM));
    let mut sum = unknown(0);
    let mut expected = value(sum);
    for term in terms {
        (sum, expected) = (from_fn(|i| sum[i].plus(term[i])), expected.plus(&value(term)));
    }
    assert_is(carry(sum, c), CARRIED, expected, c);
}

#[test]
fn five_doubles_keep_their_bounds_and_their_bits() {
    for c in [19, 3957, 18651] {
        products_are_exact(CARRIED, c);
        sum_is_exact(MOST_ELEMENTS, c);
        // A multiple of more units than `Loose` allows, and any limbs that are integers.
        for (most, n) in [(7 * TERM, 2), (1 << 52, 0)] {
            let x = unknown(most).map(|limb| limb.times(limb.constant((1 << n).into())));
            assert_is(carry(x, c), CARRIED, value(x), c);
        }
        // A limb of q, plus a carried one, is positive and below 2^52; the whole is below 2q.
        assert!(CARRIED + u64::from(c) < 1 << 51);
    }
}

#[test]
#[should_panic(expected = "a bit is lost")]
fn finds_factors_that_are_too_large() {
    products_are_exact(TERM, 19);
}

#[test]
#[should_panic(expected = "a bit is lost")]
fn finds_one_term_too_many() {
    sum_is_exact(MOST_ELEMENTS + 1, 19);
}
