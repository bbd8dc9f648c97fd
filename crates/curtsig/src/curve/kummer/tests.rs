use rand::{RngExt, rngs::StdRng};
use std::vec::Vec;

use super::*;
use crate::field::gf127::{Gf127, P};
use crate::testing::{limb, rng};

fn encoding(l1: u128, l2: u128, tau: u128, sigma: u128) -> Encoding {
    *[l1 | tau << 127, l2 | sigma << 127].map(u128::to_le_bytes).as_flattened().as_array().unwrap()
}

/// The number of signs with which (l₁, l₂, τ) decompresses. Each must come back, from any scale.
fn round_trips(l1: u128, l2: u128, tau: u128) -> usize {
    let comes_back = |&sigma: &u128| {
        let bytes = encoding(l1, l2, tau, sigma);
        let Some(mut point) = Kummer::decompress_vartime(&bytes) else { return false };
        assert_eq!(Kummer::compress(point.times(&[-77; 4])), bytes);
        // On the surface, a point is the sum of itself and the identity.
        assert!(Kummer::check_vartime(&point, &Point::IDENTITY, &point));
        true
    };
    [0, 1].into_iter().filter(comes_back).count()
}

/// The roots of ax² + bx + c.
fn roots([a, b, c]: [i64; 3]) -> Vec<u128> {
    let [a, b, c] = [a, b, c].map(|n| Gf127::new(i128::from(n).rem_euclid(P as i128) as u128));
    let discriminant = b.square() - (a * c).times(4);
    let root = discriminant.root_if_square();
    let real =
        [root, -root].into_iter().filter(|root| (root.square() - discriminant).to_u128() == 0);
    real.map(|root| ((root - b) * (a + a).invert()).to_u128()).collect()
}

#[test]
fn compression_round_trips_with_every_pivot() {
    let counts = |l2, tau| (2..40).map(|l1| round_trips(l1, l2, tau)).collect::<Vec<_>>();
    for counts in [counts(5, 1), counts(1, 0)] {
        assert!(counts.contains(&0) && counts.contains(&2) && !counts.contains(&1));
    }
    // The corners of the tetrahedron. At the first three the discriminant is zero.
    for (l1, l2, tau) in [(0, 0, 1), (0, 1, 0), (1, 0, 0), (0, 0, 0)] {
        assert_eq!(round_trips(l1, l2, tau), 1);
    }
    assert_eq!(Kummer::compress(&Point::IDENTITY), [0; 32]);
}

#[test]
fn compression_round_trips_where_the_quadratic_is_linear() {
    let [q0, q1, q2, q3, q4, q5] = [3575, 9625, 4625, 12259, 11275, 7475];
    let mut found = [0; 2];
    for (l2, tau) in (0..20).map(|l2| (l2, 1)).chain([(1, 0)]) {
        // k₂, as a polynomial in l₁.
        let constant = q3 * q3 * l2 * l2 + tau * (q4 * q4 + 2 * q3 * q1 * l2);
        for l1 in roots([q5 * q5, -2 * q3 * (q2 * l2 + tau * q0), constant]) {
            found[0] += round_trips(l1, l2 as u128, tau as u128);
            found[1] += 1;
        }
    }
    assert!(found[1] > 10 && found[0] == found[1], "{found:?}");
}

#[test]
fn other_spellings_of_a_point_are_refused() {
    for (l1, l2, tau) in [(P, 0, 1), (0, P, 1), (P, 1, 0), (1, P, 0), (2, 0, 0), (0, 2, 0)] {
        assert_eq!(round_trips(l1, l2, tau), 0);
    }
}

/// With runs of equal bits, which give extreme digits.
fn scalar(rng: &mut StdRng) -> Scalar {
    Residue::reduce_256(&crate::scalar::limbs::to_bytes([(); 4].map(|()| limb(rng))))
}

#[test]
fn check_tells_sums_and_differences_from_other_points() {
    let rng = &mut rng();
    for _ in 0..20 {
        let [a, b] = [(); 2].map(|()| Residue::reduce_256(&rng.random()));
        let [p, q, others @ ..] =
            [a, b, a + b, a - b, a + a, a + b + Scalar::ONE].map(|k| Wrapped::BASE.ladder(&k));
        assert_eq!(others.map(|r| Kummer::check_vartime(&p, &q, &r)), [true, true, false, false]);
    }
}

#[test]
fn every_route_to_a_multiple_of_the_base_gives_that_of_the_ladder() {
    let rng = &mut rng();
    // For the last two, the comb's sum is the identity, and its last addition a doubling.
    let top_digit = Scalar::from_limbs([31, 0, 0, 0]).shl_vartime(245);
    let mut scalars: Vec<_> = (0..70).map(|_| scalar(rng)).collect();
    scalars.extend([Scalar::ZERO, top_digit + top_digit]);
    let expected: Vec<_> =
        scalars.iter().map(|k| Kummer::compress(&Wrapped::BASE.ladder(k))).collect();
    let mut found = std::vec![[0; 32]; scalars.len()];
    commit_by_ladders(&scalars, &mut found);
    assert_eq!(found, expected);
    for size in [1, 2, 8, 27] {
        found.fill([1; 32]);
        scalars
            .chunks(size)
            .zip(found.chunks_mut(size))
            .for_each(|(k, out)| Kummer::commit(k, out));
        assert_eq!(found, expected);
    }
}

#[cfg(x86_simd)]
#[test]
fn ladders_in_lanes_match_the_plain_one() {
    let rng = &mut rng();
    for token in crate::testing::tokens("Kummer ladders") {
        let Token::Avx512(cpu) = token else { continue };
        for count in 1..=13 {
            // A ladder does not need its point to be on the surface, so awkward limbs will do.
            let mut element =
                || Gf127::new((u128::from(limb(rng)) << 64 | u128::from(limb(rng))) % (P - 1) + 1);
            let keys: Vec<_> = (0..count).map(|_| Wrapped([(); 3].map(|()| element()))).collect();
            let scalars: Vec<_> = (0..count).map(|_| scalar(rng)).collect();
            let mut points: Vec<_> = keys.iter().map(Wrapped::unwrap).collect();
            ladders::multiply(cpu, &scalars.iter().collect::<Vec<_>>(), &mut points);
            for ((key, k), point) in keys.iter().zip(&scalars).zip(&points) {
                assert_eq!(Kummer::compress(point), Kummer::compress(&key.ladder(k)));
            }
        }
    }
}
