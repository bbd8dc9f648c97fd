//! Five limbs keep the contract of [`Loose`]: whatever makes an element leaves it carried, carried
//! limbs suit every product, and a product is one unit.

use core::array::from_fn;

use num_bigint::BigInt;

use super::super::{Loose, Numbers, SMALL_C, Shuffled, minus, most_units};
use super::*;
use crate::proofs::Minus;
use crate::proofs::vector::{Symbolic, Words};
use crate::proofs::word::{self, Overflow, Range, Word, residue, shadow_of};

type V = Words<1>;

const CARRIED: Range = [0, (1 << 51) + (1 << 29) - 1];

fn words(limbs: Limbs<V>) -> [Word; 5] {
    limbs.map(|limb| limb.0[0])
}

fn value(limbs: Limbs<V>) -> BigInt {
    shadow_of(&words(limbs), |_| 51)
}

fn unknown(range: Range) -> Limbs<V> {
    from_fn(|_| V::unknown(range))
}

#[track_caller]
fn assert_within(limbs: Limbs<V>, range: Range) {
    words(limbs).iter().for_each(|limb| limb.assert_within(range, "a limb is too large"));
}

#[track_caller]
fn assert_is(limbs: Limbs<V>, range: Range, expected: BigInt) {
    assert_within(limbs, range);
    assert_eq!(value(limbs), residue(expected), "a carry is lost");
}

fn keeps_the_contract<M: Modulus>() {
    word::begin(255, M::C, Overflow::Wraps);
    let unit: i128 = if u64::from(M::C) <= SMALL_C { 1 << 59 } else { (1 << 55) + (1 << 40) } - 1;
    let [a, b] = [(); 2].map(|()| InLanes::<Radix51<V, M>, 5>(unknown(CARRIED)));
    let (x, y, factor) = (value(a.0), value(b.0), V::unknown([0, u32::MAX.into()]));

    assert_is(a.mul_loose(&b).limbs, [0, unit], &x * &y);
    assert_is(a.mul_shallow(b).limbs, [0, unit], &x * &y);
    assert_is(a.square_loose().limbs, [0, unit], &x * &x);
    let product = limbs::mul_small(a.0, factor, M::C.into());
    assert_is(product, [0, unit], &x * shadow_of(&factor.0, |_| 0));
    assert_is((a * b).0, CARRIED, &x * &y);
    assert_is(a.square().0, CARRIED, &x * &x);

    // This also covers the product of four lanes, which is carried with no bias.
    let product = unknown([0, unit]);
    assert_is(limbs::carry_positive(product, M::C.into()), CARRIED, value(product));
    let most = unit * i128::from(most_units(M::C));
    let sum = LooseLanes::<Radix51<V, M>, 5> { limbs: unknown([-most, most]), size: Size::ELEMENT };
    assert_is(sum.carry().0, CARRIED, value(sum.limbs));

    assert_within(Ifma::<V, M>::splat(Symbolic, [u64::MAX; 4]).0, CARRIED);
    assert_within(a.constant([u64::MAX; 4]).0, CARRIED);
    let size: Numbers<Ifma<V, M>> = V::splat(Symbolic, 1);
    let entries = minus::<M>(1).map(|word| [word; 16]);
    assert_within(Ifma::<V, M>::lookup(Symbolic, &entries, size).0, CARRIED);

    // `canonical` subtracts q at most once, and `lane` needs 256 bits.
    let greatest: BigInt = (0..5).map(|i| BigInt::from(CARRIED[1]) << (51 * i)).sum();
    assert!(greatest < ((BigInt::from(1) << 255) - M::C) * 2);
    assert_within(a.reduced(), [0, (1 << 51) - 1]);
}

#[test]
fn five_limbs_keep_their_bounds_and_their_carries() {
    keeps_the_contract::<Minus<19>>();
    keeps_the_contract::<Minus<3957>>();
    keeps_the_contract::<Minus<18651>>();
}
