//! Residues, splits and digits against big integers.

use num_bigint::{BigInt, Sign};
use rand::{RngExt, rngs::StdRng};
use std::vec::Vec;

use super::{digits::recode, split::Lattice, *};
use crate::testing::{limb, rng};

fn integer(limbs: U256) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, &limbs::to_bytes(limbs))
}

/// 256 bits: awkward limbs, or a small step from a multiple of r or of r/2.
fn awkward<O: Order>(rng: &mut StdRng) -> [u8; 32] {
    if rng.random() {
        return limbs::to_bytes(core::array::from_fn(|_| limb(rng)));
    }
    let near: BigInt = integer(O::R) * rng.random_range(0..16) / 2 + rng.random_range(-2..=2);
    let mut bytes = near.to_bytes_le().1;
    bytes.resize(32, 0);
    bytes.try_into().unwrap()
}

fn residues<O: Order>() {
    let (mut rng, r) = (rng(), integer(O::R));
    let same = |found: Residue<O>, expected: BigInt| {
        assert_eq!(integer(found.0), (expected % &r + &r) % &r)
    };
    for round in 0..5000 {
        let bytes = [awkward::<O>(&mut rng), awkward::<O>(&mut rng), awkward::<O>(&mut rng)];
        let [x, y, _] = bytes.map(|bytes| integer(limbs::from_bytes(&bytes)));
        let [a, b, _] = bytes.map(|bytes| Residue::<O>::reduce_256(&bytes));
        same(a, x.clone());
        same(a + b, &x + &y);
        same(a - b, &x - &y);
        same(-a, -&x);
        same(a * b, &x * &y);
        let words = [limb(&mut rng), limb(&mut rng)];
        same(
            Residue::combine_over_2_64([a, b], words).shl_vartime(64),
            &x * words[0] + &y * words[1],
        );
        let long = &bytes.as_flattened()[..round % 97];
        same(Residue::reduce(long), BigInt::from_bytes_le(Sign::Plus, long));

        let (decoded, canonical) = Residue::<O>::decode(&bytes[0]);
        assert_eq!(canonical.declassify(), x < r);
        assert_eq!(decoded.encode(), if x < r { bytes[0] } else { [0; 32] });
        assert_eq!(a.is_zero().declassify(), &x % &r == BigInt::ZERO);
        if round < 200 {
            same(a.invert(), x.modinv(&r).unwrap_or_default());
        }
    }
}

fn splits<O: Order>(lattice: &Lattice<O>, mu: Residue<O>, bound: u128) {
    let (mut rng, r) = (rng(), integer(O::R));
    for _ in 0..20_000 {
        let k = Residue::<O>::reduce_256(&awkward::<O>(&mut rng));
        let [k0, k1] = lattice.split(k);
        assert_eq!((k0 + k1 * integer(mu.0) - integer(k.0)) % &r, BigInt::ZERO);
        assert!(k0.unsigned_abs().max(k1.unsigned_abs()) <= bound);
    }
}

#[cfg(feature = "gls254")]
#[test]
fn gls254_scalars_match_big_integers() {
    use crate::curve::{Group, gls254};
    residues::<gls254::Gls254>();
    splits(&gls254::LATTICE, gls254::Gls254::CHALLENGE_WEIGHT, (1 << 126) + (1 << 64));
}

#[test]
fn digits_add_up_and_fit_their_table() {
    let mut rng = rng();
    let half: i128 = (1 << 126) / 5 * 7;
    let challenge = i128::from(u64::MAX);
    let uses = [(half, 4, 32, 8), (half, 5, 26, 16), (half, 6, 22, 32), (half, 8, 16, 128)];
    let challenge_uses = [
        (challenge, 3, 22, 4),
        (challenge, 4, 17, 8),
        (challenge, 5, 13, 16),
        (challenge, 8, 8, 256),
    ];
    for (limit, width, count, last_row) in uses.into_iter().chain(challenge_uses) {
        let random = (0..1000).map(|_| rng.random_range(-limit..=limit));
        for k in random.chain([-limit, -1, 0, 1, limit]) {
            let mut digits = Vec::new();
            recode(k, width, count, |_, digit| digits.push(digit));
            let sum = digits.iter().rev().fold(BigInt::ZERO, |sum, &digit| (sum << width) + digit);
            assert_eq!(sum, k.into());
            assert!(digits.pop().unwrap().abs() <= last_row);
            assert!(digits.iter().all(|digit| digit.abs() <= 1 << (width - 1)));
        }
    }
}
