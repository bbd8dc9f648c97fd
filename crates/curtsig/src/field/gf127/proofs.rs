//! What the proofs about three limbs share, and those about columns and saturated limbs.
//!
//! Three limbs have no count of units, so the ladders and the comb run over [`Words`] themselves.

use core::array::from_fn;

use num_bigint::BigUint;

use super::column::ColumnOf;
use super::ifma::Lanes;
use super::{Element, Gf127, P};
use crate::proofs::vector::{Loads, Words};
use crate::proofs::word::{self, Overflow, Range, shadow_of};

const WIDTHS: [u32; 3] = [43, 42, 42];

pub(crate) fn begin() {
    word::begin(127, 1, Overflow::Wraps);
}

fn carried(limb: usize) -> Range {
    [0, (1 << WIDTHS[limb]) + (1 << 22) - 1]
}

/// Any carried limbs.
pub(crate) fn unknown<const N: usize>() -> Lanes<Words<N>> {
    Lanes(from_fn(|limb| Words::unknown(carried(limb))))
}

#[track_caller]
pub(crate) fn assert_carried<const N: usize>(x: Lanes<Words<N>>) {
    for (limb, words) in x.0.iter().enumerate() {
        words.0.iter().for_each(|word| word.assert_within(carried(limb), "a limb is too large"));
    }
}

/// The element that the shadows of a lane stand for.
pub(crate) fn shadow<const N: usize>(limbs: [Words<N>; 3], lane: usize) -> Gf127 {
    Gf127::new(shadow_of(&limbs.map(|limb| limb.0[lane]), |i| WIDTHS[i]).try_into().unwrap())
}

#[test]
fn products_of_three_limbs_keep_their_carries() {
    begin();
    let (a, b, factor) = (unknown::<1>(), unknown(), Words::unknown([0, u32::MAX.into()]));
    let [x, y] = [a, b].map(|x| shadow(x.0, 0));
    let k = shadow([factor, Words::unknown([0; 2]), Words::unknown([0; 2])], 0);
    let cases = [(a * b, x * y), (a.square(), x * x), (a.times(factor).negated(), -(x * k))];
    for (product, expected) in cases {
        let product = product.carry_positive();
        assert_carried(product);
        assert_eq!(shadow(product.0, 0).to_u128(), expected.to_u128(), "a carry is lost");
    }
    for (limb, width) in (a - b).0.iter().zip(WIDTHS) {
        limb.0[0].assert_within([0, 4 << width], "a difference is too large");
    }
    // `lane` and `is_zero` subtract p at most once.
    let greatest = (0..3).rfold(0, |high, i| (high << WIDTHS[i]) + carried(i)[1] as u128);
    assert!(greatest < 2 * P);
}

/// Shadows do not survive a store, so these are the bounds alone.
#[test]
fn columns_stay_carried() {
    begin();
    let mut x = ColumnOf::<Words<8>>::from_fn(Loads::Bounds, |_| Gf127::new(P));
    assert_carried(x.vector(0));
    (0..4).for_each(|i| x.set_vector(i, unknown()));

    let mut transformed = [x; 4];
    Element::hadamard(&mut transformed);
    let others = [x + x, x - x, x * x, x.square(), x.times(i32::MIN), x.times(i32::MAX)];
    for result in transformed.into_iter().chain(others).chain([x.invert(), x.root_if_square()]) {
        (0..4).for_each(|i| assert_carried(result.vector(i)));
    }
}

/// The sums of the saturated kernels grow with each limb, so they are greatest among these.
#[test]
fn saturated_limbs_lose_no_carry_at_their_extremes() {
    let limb =
        |n: u32, i: u32| [0, 1, u128::from(u32::MAX)][(n / 3u32.pow(i) % 3) as usize] << (32 * i);
    let corners = || (0..81).map(|n| (0..4).map(|i| limb(n, i)).sum::<u128>() & P);
    for (a, b) in corners().flat_map(|a| corners().map(move |b| (a, b))) {
        let times = |factor: u128| u128::try_from(BigUint::from(a) * factor % P).unwrap();
        let expected = [(a + b) % P, (a + (P - b)) % P, times(b), times(a), times(u32::MAX.into())];
        macro_rules! results {
            ($kernel:ident) => {{
                use super::$kernel::*;
                let (a, b) = (&store(a), &store(b));
                [add(a, b), sub(a, b), mul(a, b), square(a), mul_small(a, u32::MAX)]
                    .map(|x| u128::from_le_bytes(to_bytes(&x)))
            }};
        }
        for results in [results!(limbs32), results!(limbs64)] {
            assert_eq!(results.map(|x| if x == P { 0 } else { x }), expected, "{a:#x}, {b:#x}");
        }
    }
}
