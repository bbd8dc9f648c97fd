//! What the proofs about lanes share, and those about [`Items`] and saturated limbs.
//!
//! These limbs have no count of units, so the ladders and the comb run over [`Words`] themselves.

use std::vec::Vec;

use num_bigint::BigUint;

use super::{Element, Gf127, Ifma, Items, Lanes, Limbs26, Loose, P};
use crate::proofs::vector::{Symbolic, Words};
use crate::proofs::word::{self, Overflow, Range, shadow_of};

/// A representation over `N` lanes of [`Words`].
pub(crate) trait Model<const N: usize>: Lanes<Cpu = Symbolic, Words = Words<N>> {}

impl<const N: usize, F: Lanes<Cpu = Symbolic, Words = Words<N>>> Model<N> for F {}

pub(crate) fn begin() {
    word::begin(127, 1, Overflow::Wraps);
}

fn carried<F: Lanes>(limb: usize) -> Range {
    [0, (1 << F::WIDTHS[limb]) + (1 << 22) - 1]
}

/// Any carried limbs.
pub(crate) fn unknown<const N: usize, F: Model<N>>() -> F {
    F::from_limbs(|limb| Words::unknown(carried::<F>(limb)))
}

pub(crate) fn limbs<F: Lanes>(x: Loose<F>) -> Vec<F::Words> {
    (0..F::WIDTHS.len()).map(|k| *x.0.limb(k)).collect()
}

#[track_caller]
pub(crate) fn assert_carried<const N: usize, F: Model<N>>(x: F) {
    for (k, limb) in limbs(x.loose()).iter().enumerate() {
        limb.0.iter().for_each(|word| word.assert_within(carried::<F>(k), "a limb is too large"));
    }
}

/// The element that the shadows of a lane stand for.
pub(crate) fn shadow<const N: usize, F: Model<N>>(x: Loose<F>, lane: usize) -> Gf127 {
    let words: Vec<_> = limbs(x).iter().map(|limb| limb.0[lane]).collect();
    Gf127::new(shadow_of(&words, |i| F::WIDTHS[i]).try_into().unwrap())
}

#[track_caller]
pub(crate) fn assert_stands_for<F: Model<1>>(x: F, expected: Gf127) {
    assert_carried(x);
    assert_eq!(shadow(x.loose(), 0).to_u128(), expected.to_u128(), "a carry is lost");
}

fn items_keep_their_bounds_and_their_carries<F: Model<1>>() {
    fn results<E: Element>([a, b, c, d]: [E; 4]) -> Vec<E> {
        let mut transformed = [a, b, c, d];
        E::hadamard(&mut transformed);
        let others = [a + b, a - b, a * b, a.square(), a.times(i32::MIN), a.times(i32::MAX)];
        transformed.into_iter().chain(others).collect()
    }

    begin();
    let inputs = [(); 4].map(|()| unknown::<1, F>());
    let expected = results(inputs.map(|x| shadow(x.loose(), 0)));
    for (result, expected) in results(inputs.map(|x| Items([x; 4]))).into_iter().zip(expected) {
        result.0.into_iter().for_each(|x| assert_stands_for(x, expected));
    }
    let x = Items([inputs[0]; 4]);
    [x.invert().0, x.root_if_square().0].concat().into_iter().for_each(assert_carried);

    // `lane` and `is_zero` subtract p at most once.
    let append = |high: u128, i: usize| (high << F::WIDTHS[i]) + carried::<F>(i)[1] as u128;
    assert!((0..F::WIDTHS.len()).rfold(0, append) < 2 * P);
}

#[test]
fn items_of_each_representation_stay_carried() {
    items_keep_their_bounds_and_their_carries::<Ifma<Words<1>>>();
    items_keep_their_bounds_and_their_carries::<Limbs26<Words<1>>>();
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
                let (squared, scaled) = (square::<false>(a), mul_small::<false>(a, u32::MAX));
                [add(a, b), sub(a, b), mul::<false>(a, b), squared, scaled]
                    .map(|x| u128::from_le_bytes(core::array::from_fn(|i| byte(&x, i))))
            }};
        }
        for results in [results!(limbs32), results!(limbs64)] {
            assert_eq!(results.map(|x| if x == P { 0 } else { x }), expected, "{a:#x}, {b:#x}");
        }
    }
}
