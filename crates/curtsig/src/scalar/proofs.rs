//! Montgomery's steps drop the carry out of a fifth limb. Their bound is one on whole integers: it is
//! checked for each order, and the real code is given the inputs that come nearest to it.

use num_bigint::BigUint;

use super::*;

fn integer(words: &[u64]) -> BigUint {
    words.iter().rfold(BigUint::ZERO, |high, &low| (high << 64) + low)
}

/// If the sum is below (`terms` + 1)·r before a step, it fits five limbs, and is so again after it.
fn step_keeps_its_bound<O: Order>(terms: u32) -> bool {
    let r = integer(&O::R);
    let bound = &r * (terms + 1);
    let greatest = &bound - 1u32 + ((&r - 1u32) * terms + &r) * u64::MAX;
    greatest.bits() <= 320 && greatest >> 64 < bound
}

/// The sum grows with the values, with the factors, and with the multiple of r. Among a thousand
/// values next to r, that multiple comes within about a thousandth of its own bound.
fn extremes_are_right<O: Order, const TERMS: usize, const WORDS: usize>() -> bool {
    let (r, factor) = (integer(&O::R), [u64::MAX; WORDS]);
    (1..=1000u64).all(|n| {
        let below_r = [n.wrapping_mul(0x9E37_79B9_7F4A_7C15), 0, 0, 0];
        let value = Residue::<O>::from_limbs(limbs::sub(O::R, below_r).0);
        let found = integer(&Residue::<O>::montgomery_sum([(&value.0, &factor); TERMS]).0);
        let expected = integer(&value.0) * integer(&factor) * TERMS % &r;
        found < r && (found << (64 * WORDS)) % &r == expected
    })
}

fn verdicts<O: Order>() -> [bool; 4] {
    let (product, combination) = (extremes_are_right::<O, 1, 4>(), extremes_are_right::<O, 2, 1>());
    [step_keeps_its_bound::<O>(1), step_keeps_its_bound::<O>(2), product, combination]
}

#[test]
fn montgomery_steps_have_room() {
    #[cfg(feature = "gls254")]
    assert_eq!(verdicts::<crate::curve::gls254::Gls254>(), [true; 4]);
    #[cfg(curve_e)]
    assert_eq!(verdicts::<crate::curve::double_odd::curves::CurveE>(), [true; 4]);
    #[cfg(curve_s)]
    assert_eq!(verdicts::<crate::curve::double_odd::curves::CurveS>(), [true; 4]);
    #[cfg(feature = "qdsa25519")]
    assert_eq!(verdicts::<crate::curve::curve25519::Curve25519>(), [true; 4]);
    #[cfg(feature = "qdsa-kummer")]
    assert_eq!(verdicts::<crate::curve::kummer::Kummer>(), [true; 4]);
}

#[test]
fn finds_an_order_that_is_too_large() {
    #[derive(Clone, Copy)]
    struct JustOverAThird;

    impl Order for JustOverAThird {
        const R: U256 = [1, 0, 0, 0x5600 << 48];
    }
    assert_eq!(verdicts::<JustOverAThird>(), [true, false, true, false]);
}
