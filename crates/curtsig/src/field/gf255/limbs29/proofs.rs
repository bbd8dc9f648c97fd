//! Nine signed limbs keep the contract of [`Loose`]. Each product is carried, so a unit is an element.

use num_bigint::BigInt;

use super::super::most_units;
use super::*;
use crate::proofs::Minus;
use crate::proofs::word::{self, Overflow, Range, Word, residue, shadow_of};

impl Wide for Word {}

/// These fit an `i32`.
fn carried(limb: usize) -> Range {
    if limb < 8 { [-1 << 24, (1 << 29) + (1 << 24)] } else { [-1 << 10, 1 << 24] }
}

fn value(limbs: [Word; 9]) -> BigInt {
    shadow_of(&limbs, |_| BITS as u32)
}

#[track_caller]
fn assert_is(limbs: [Word; 9], range: fn(usize) -> Range, expected: BigInt) {
    (0..9).for_each(|i| limbs[i].assert_within(range(i), "a limb is too large"));
    assert_eq!(value(limbs), residue(expected), "a carry is lost");
}

#[test]
fn nine_limbs_keep_their_bounds_and_their_carries() {
    for c in [19, 3957, 18651] {
        word::begin(255, c, Overflow::Forbidden);
        let [a, b] = [(); 2].map(|()| from_fn(|i| Word::unknown(carried(i))));
        let (x, y, factor) = (value(a), value(b), Word::unknown([0, u32::MAX.into()]));
        assert_is(mul_wide(a, b, c), carried, &x * &y);
        assert_is(square_wide(a, c), carried, &x * &x);
        assert_is(mul_small_wide(a, factor, c), carried, &x * shadow_of(&[factor], |_| 0));

        let most = |i: usize| carried(i)[1] * i128::from(most_units(c));
        let sum = from_fn(|i| Word::unknown([-most(i), most(i)]));
        assert_is(carry_at_once(sum, c), carried, value(sum));
        assert_is(unsigned(a, c), |i| [0, if i < 8 { MASK.into() } else { (1 << 24) - 1 }], x);
    }
    // Loading only cuts bits apart, so all ones give the largest limbs.
    let Limbs29(loaded, _) = Limbs29::<Minus<19>>::splat(Portable, [u64::MAX; 4]);
    (0..9).for_each(|i| Word::constant(loaded[i].into()).assert_within(carried(i), "loading"));
}
