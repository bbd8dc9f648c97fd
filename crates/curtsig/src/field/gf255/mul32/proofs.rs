//! Nine limbs keep the contract of [`Loose`], for every size that a sum can have.

use core::array::from_fn;

use num_bigint::BigInt;

use super::super::in_lanes::LooseLanes;
use super::super::{Loose, PrimeField, minus, most_units};
use super::*;
use crate::arch::LimbVector;
use crate::proofs::Minus;
use crate::proofs::vector::{Symbolic, Words};
use crate::proofs::word::{self, Overflow, residue, shadow_of};

type V = Words<1>;

fn carried(limb: usize) -> i128 {
    (if limb < 8 { (1 << 29) + (1 << 21) } else { (1 << 23) + (1 << 7) }) - 1
}

fn product(limb: usize) -> i128 {
    (if limb < 8 { (1 << 61) + (1 << 56) } else { 1 << 38 }) - 1
}

fn value(limbs: Limbs<V>) -> BigInt {
    shadow_of(&limbs.map(|limb| limb.0[0]), |_| BITS)
}

#[track_caller]
fn assert_within(limbs: Limbs<V>, most: fn(usize) -> i128) {
    (0..9).for_each(|i| limbs[i].0[0].assert_within([0, most(i)], "a limb is too large"));
}

#[track_caller]
fn assert_is(limbs: Limbs<V>, most: fn(usize) -> i128, expected: BigInt) {
    assert_within(limbs, most);
    assert_eq!(value(limbs), residue(expected), "a carry is lost");
}

fn assert_carries<M: Modulus>(size: Size) {
    let most = |i: usize, sign: usize| {
        carried(i) * i128::from(size.elements[sign]) + product(i) * i128::from(size.products[sign])
    };
    let limbs = from_fn(|i| V::unknown([-most(i, 1), most(i, 0)]));
    assert_is(LooseLanes::<Radix29<V, M>, 9> { limbs, size }.carry().0, carried, value(limbs));
}

fn keeps_the_contract<M: Modulus>() {
    word::begin(255, M::C, Overflow::Wraps);
    let [a, b] =
        [(); 2].map(|()| InLanes::<Radix29<V, M>, 9>(from_fn(|i| V::unknown([0, carried(i)]))));
    let (x, y, factor) = (value(a.0), value(b.0), V::unknown([0, u32::MAX.into()]));

    assert_is(a.mul_loose(&b).limbs, product, &x * &y);
    assert_is(a.square_loose().limbs, product, &x * &x);
    let multiple = Radix29::<V, M>::mul_small_loose(&a.0, factor);
    assert_is(multiple, product, &x * shadow_of(&factor.0, |_| 0));
    assert_is((a * b).0, carried, &x * &y);
    assert_is(a.square().0, carried, &x * &x);

    // Each limb grows with the count of elements. A sum over lanes may count a term with both signs.
    let most = most_units(M::C) as u32;
    for added in 0..=MOST_PRODUCTS {
        for subtracted in 0..=MOST_PRODUCTS - added {
            for elements in [[0, 0], [0, 1], [most, 0], [most, most]] {
                assert_carries::<M>(Size { elements, products: [added, subtracted] });
            }
        }
    }

    assert_within(Mul32Lanes::<V, M>::splat(Symbolic, [u64::MAX; 4]).0, carried);
    assert_within(a.constant([u64::MAX; 4]).0, carried);
    let (entries, size) = (minus::<M>(1).map(|word| [word; 16]), V::splat(Symbolic, 1));
    assert_within(Mul32Lanes::<V, M>::lookup(Symbolic, &entries, size).0, carried);

    // `reduced` subtracts q at most once, and `lane` needs 256 bits.
    let greatest: BigInt = (0..9).map(|i| BigInt::from(carried(i)) << (29 * i)).sum();
    assert!(greatest < ((BigInt::from(1) << 255) - M::C) * 2);
}

#[test]
fn nine_limbs_keep_their_bounds_and_their_carries() {
    keeps_the_contract::<Minus<19>>();
    keeps_the_contract::<Minus<3957>>();
    keeps_the_contract::<Minus<18651>>();
}

#[test]
#[should_panic(expected = "overflow")]
fn finds_one_product_too_many() {
    word::begin(255, 19, Overflow::Wraps);
    assert_carries::<Minus<19>>(Size { elements: [0; 2], products: [MOST_PRODUCTS, 1] });
}
