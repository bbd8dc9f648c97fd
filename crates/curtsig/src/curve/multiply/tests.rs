//! Whole batches against products by doublings.

use std::vec::Vec;

use crate::arch::Token;
use crate::curve::BATCH;
use crate::curve::arithmetic::Arithmetic;
use crate::curve::group::Stored;
use crate::scalar::{Order, Residue, limbs};
use crate::testing::{limb, rng};

/// The formulas for equality take a point of zeros to be any other.
pub(crate) fn same<C: Arithmetic>(a: &Stored, b: &Stored) -> bool {
    let token = Token::active();
    C::equal(token, a, b).declassify()
        && !C::equal(token, a, &C::add(token, a, &C::GENERATOR)).declassify()
}

/// k·P by doublings, with no comb.
pub(crate) fn times<C: Arithmetic>(k: Residue<C>, point: &Stored) -> Stored {
    let mut product = [*point];
    C::mul_each(Token::active(), &mut product, &k);
    product[0]
}

/// Small numbers of either sign, numbers of one or two digits, and numbers of awkward words.
pub(crate) fn awkward_scalars<C: Order>() -> Vec<Residue<C>> {
    let mut rng = rng();
    let small = [0, 1, 127, 128, 129, 0x8000].map(|k| Residue::from_limbs([k, 0, 0, 0]));
    let powers = [111, 119, 126, 247, 251].map(|n| Residue::ONE.shl_vartime(n));
    let mut scalars: Vec<_> = small.into_iter().chain(powers).flat_map(|k| [k, -k]).collect();
    let words = || [(); 4].map(|()| limb(&mut rng));
    let others = core::iter::repeat_with(words).map(|k| Residue::reduce_256(&limbs::to_bytes(k)));
    scalars.extend(others.take(BATCH));
    scalars
}

/// Checks k·G for each scalar at each position of a full batch, and in batches of every length from
/// `fewest`.
pub(crate) fn check_mul_base<C: Arithmetic>(
    scalars: &[Residue<C>],
    fewest: usize,
    mul_base: impl Fn(&[Residue<C>], &mut [Stored]),
) {
    let cases: Vec<_> = scalars.iter().map(|&k| (k, times(k, &C::GENERATOR))).collect();
    for (first, length) in (0..cases.len()).map(|i| (i, BATCH)).chain((fewest..BATCH).enumerate()) {
        let (scalars, expected): (Vec<_>, Vec<_>) =
            cases.iter().copied().cycle().skip(first).take(length).unzip();
        let found = &mut [[[0; 4]; 4]; BATCH][..length];
        mul_base(&scalars, found);
        for (item, (found, expected)) in found.iter().zip(&expected).enumerate() {
            assert!(same::<C>(found, expected), "item {item} of {length}, from case {first}");
        }
    }
}

#[cfg(all(curve_e, curve_s))]
#[test]
fn whole_batches_take_the_rows_of_the_prime_curves() {
    use super::rows::FEWEST_SECRETS;
    use crate::curve::double_odd::curves::{CurveE, CurveS};
    use crate::testing::tokens;

    fn check<C: Arithmetic>(token: Token) {
        let mul_base = |scalars: &[_], found: &mut [_]| C::mul_base_each(token, scalars, found);
        check_mul_base::<C>(&awkward_scalars(), FEWEST_SECRETS - 1, mul_base);
    }
    // The portable backend has no code for whole batches.
    for token in tokens("whole batches").filter(|token| !matches!(token, Token::Portable(_))) {
        check::<CurveE>(token);
        check::<CurveS>(token);
    }
}
