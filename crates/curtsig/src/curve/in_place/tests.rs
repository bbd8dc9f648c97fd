//! Each multiplication against that of the larger CPUs.

use rand::RngExt;

use super::*;
use crate::arch::Token;
use crate::curve::arithmetic::{Arithmetic, Claim};
use crate::curve::double_odd::curves::{CurveE, CurveS};
use crate::curve::gls254::Gls254;
use crate::scalar::digits::Shape;
use crate::scalar::{Residue, limbs};
use crate::testing::{limb, rng};

/// A short challenge has so many `parts`.
fn check<C: InPlaceCurve + Arithmetic>(parts: usize) {
    let mut rng = rng();
    let same = |a: &Stored, b: &Stored| {
        // The formulas for equality take a point of zeros to be any other.
        let is_point = !C::equal(
            Token::active(),
            a,
            &<C as Arithmetic>::add(Token::active(), a, &C::GENERATOR),
        )
        .declassify();
        is_point && C::equal(Token::active(), a, b).declassify()
    };
    let mut point = C::GENERATOR;
    for round in 0..200 {
        let words = [(); 4].map(|()| limb(&mut rng));
        let k = match round {
            0..4 => Residue::from_limbs([round, 0, 0, 0]) - Residue::ONE,
            _ => Residue::<C>::reduce_256(&limbs::to_bytes(words)),
        };
        let (mut found, mut expected) = (point, [point]);
        mul(&mut found, &k);
        C::mul_each(Token::active(), &mut expected, &k);
        assert!(same(&found, &expected[0]), "any point, {round}");

        let (c, shape) = match (round % 3, parts) {
            (0, _) => (C::split(&(k * k)), C::SCALAR),
            (_, 1) => ([[words[3], words[2], 0, 0], [0; 4]], Shape { parts, bits: 128 }),
            _ => ([[words[1], 0, 0, 0], [words[3], 0, 0, 0]], Shape { parts, bits: 64 }),
        };
        recover_vartime(&point, &Claim { c, s: k }, shape, &mut found);
        C::recover_vartime(Token::active(), &[&point], &[Claim { c, s: k }], shape, &mut expected);
        assert!(same(&found, &expected[0]), "a commitment, {round}");

        mul_base(&mut found, &k);
        C::mul_base_each(Token::active(), &[k], &mut expected);
        assert!(same(&found, &expected[0]), "the generator, {round}");

        point = if rng.random_ratio(1, 20) { C::NEUTRAL } else { found };
    }
}

#[test]
fn small_multiplications_give_the_same_points() {
    check::<CurveE>(1);
    check::<CurveS>(1);
    check::<Gls254>(2);
}
