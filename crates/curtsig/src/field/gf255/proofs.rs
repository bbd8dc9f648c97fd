//! Saturated limbs drop the carry out of their last sum. That is an argument about whole integers,
//! which the intervals of limbs cannot make. But the sum grows with each of its terms, so the real
//! code is given the inputs that make them greatest.

use core::array::from_fn;
use std::vec::Vec;

use num_bigint::BigInt;

use super::limbs32::Limbs32;
use super::limbs64::Limbs64;
use super::*;
use crate::arch::{Portable, WordCpu};
use crate::proofs::Minus;

/// A CPU on which every product has these words, even ones that no two elements give.
#[derive(Clone, Copy)]
struct Product([u64; 8]);

impl Cpu for Product {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl WordCpu for Product {
    fn mul_words(self, _: &Element, _: &Element) -> [u64; 8] {
        self.0
    }
}

fn integer(words: &[u64]) -> BigInt {
    words.iter().rfold(BigInt::ZERO, |high, &low| (high << 64) + low)
}

#[track_caller]
fn assert_is<F: PrimeField>(found: F, expected: BigInt) {
    let error = (integer(&found.lane(0)) - &expected) % integer(&minus::<F::Modulus>(0));
    assert_eq!(error, BigInt::ZERO, "a carry is lost in {expected:#x}");
}

/// All integers whose words are each one of these.
fn corners<const N: usize>(words: &[u64]) -> impl Iterator<Item = [u64; N]> {
    let base = words.len();
    (0..base.pow(N as u32)).map(move |n| from_fn(|i| words[n / base.pow(i as u32) % base]))
}

/// Word 3 and 2c times word 7 are cut at bit 63. Either part may be the one that is greatest.
fn every_product_reduces<M: Modulus>() {
    let ones_below_the_cut = 2 * u64::from(M::C) - 1;
    for mut words in corners::<8>(&[0, u64::MAX]) {
        for third in [words[3], ones_below_the_cut, ones_below_the_cut | 1 << 63] {
            words[3] = third;
            let x = Limbs64::<_, M>::splat(Product(words), ZERO);
            assert_is(x * x, integer(&words));
            assert_is(x.mul_loose(&x).shl(7).carry(), integer(&words) << 7);
        }
    }
}

/// The greatest and the least multiples of 2^255 that 128 units of 2^288 reach, plus any rest.
fn every_sum_carries<M: Modulus>() {
    let new = |words: Element| Limbs64::<Portable, M>::splat(Portable, words);
    let unit = new([u64::MAX; 4]).mul_small_loose(u32::MAX);
    let greatest: BigInt = (integer(&[u64::MAX; 4]) * u32::MAX) << 7;
    for rest in corners::<4>(&[0, 1, u64::MAX >> 1, u64::MAX]) {
        assert_is((unit.shl(7) - new(rest)).carry(), &greatest - integer(&rest));
        assert_is((-unit.shl(7) + new(rest)).carry(), integer(&rest) - &greatest);
        for count in [0u64, 1, 2, (1 << 40) - 2] {
            let high = new([0, 0, 0, count << 23]).loose().shl(40);
            let value: BigInt = BigInt::from(count) << 255;
            assert_is((high + new(rest)).carry(), &value + integer(&rest));
            assert_is((-high - new(rest)).carry(), -value - integer(&rest));
        }
    }
}

fn extreme_operands<F: PrimeField<Cpu = Portable>>() {
    let c = u64::from(F::Modulus::C);
    let mut operands: Vec<Element> = corners(&[0, 1 << 63, u64::MAX]).collect();
    // A difference with 4q added then has 255 ones.
    operands.extend([
        [4 * c - 1, 0, 0, 1 << 63],
        ONE,
        minus::<F::Modulus>(0),
        minus::<F::Modulus>(1),
    ]);
    for (a, x) in operands.iter().map(|a| (F::splat(Portable, *a), integer(a))) {
        assert_is(a.square(), &x * &x);
        assert_is(a.mul_small_loose(u32::MAX).carry(), &x * u32::MAX);
        for (b, y) in operands.iter().map(|b| (F::splat(Portable, *b), integer(b))) {
            assert_is((a + b).carry(), &x + &y);
            assert_is((a - b).carry(), &x - &y);
            assert_is(a * b, &x * y);
        }
    }
}

#[test]
fn saturated_limbs_lose_no_carry_at_their_extremes() {
    fn prove<M: Modulus>() {
        every_product_reduces::<M>();
        every_sum_carries::<M>();
        extreme_operands::<Limbs64<Portable, M>>();
        extreme_operands::<Limbs32<M>>();
    }
    prove::<Minus<19>>();
    prove::<Minus<3957>>();
    prove::<Minus<18651>>();
}
