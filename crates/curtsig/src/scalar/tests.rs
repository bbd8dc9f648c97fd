//! Residues, splits and digits against big integers.

use num_bigint::{BigInt, Sign};
use rand::{RngExt, rngs::StdRng};
use std::vec::Vec;

use super::digits::{Bits, Shape, SlidingDigits};
use super::*;
use crate::curve::points::Curve;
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

fn signed(limbs: U256) -> BigInt {
    BigInt::from_signed_bytes_le(&limbs::to_bytes(limbs))
}

fn splits<C: Curve>(mu: Residue<C>) {
    let (mut rng, r) = (rng(), integer(C::R));
    for _ in 0..20_000 {
        let k = Residue::<C>::reduce_256(&awkward::<C>(&mut rng));
        let [k0, k1] = C::split(&k).map(signed);
        assert_eq!((&k0 + &k1 * integer(mu.0) - integer(k.0)) % &r, BigInt::ZERO);
        assert!(k0.bits().max(k1.bits()) <= C::SCALAR.bits.into());
    }
}

#[cfg(feature = "gls254")]
#[test]
fn gls254_scalars_match_big_integers() {
    use crate::curve::gls254;
    residues::<gls254::Gls254>();
    splits(gls254::MU);
}

#[cfg(all(curve_e, curve_s))]
#[test]
fn double_odd_scalars_match_big_integers() {
    use crate::curve::double_odd::curves::{CurveE, CurveS};
    residues::<CurveE>();
    residues::<CurveS>();
    splits::<CurveE>(Residue::from_limbs(limbs::from_halves(
        0x3304_A733_98CA_EADB_3738_2C89_33C3_F6D9,
        0xB153_382D_88E2_CF39_9C46_EF0C_23DF_370D,
    )));
}

/// Parts of every size up to the most that `bits` allows, with either sign.
fn parts(bits: u32) -> impl Iterator<Item = (BigInt, U256)> {
    let (mut rng, most) = (rng(), (BigInt::from(1) << bits) + (BigInt::from(1) << (bits - 20)));
    let edges = [BigInt::ZERO, 1.into(), most];
    let random =
        (0..500).map(move |_| integer(core::array::from_fn(|_| limb(&mut rng))) >> (256 - bits));
    random.chain(edges).flat_map(|k| [-&k, k]).map(|k| {
        let mut bytes = k.to_signed_bytes_le();
        bytes.resize(32, if k < BigInt::ZERO { 0xFF } else { 0 });
        (k, limbs::from_bytes(&bytes.try_into().unwrap()))
    })
}

#[test]
fn digits_add_up_and_fit_their_table() {
    for (bits, width) in
        [64, 127, 128, 254].into_iter().flat_map(|bits| (3..=15).map(move |w| (bits, w)))
    {
        let shape = Shape { parts: 1, bits };
        for (k, limbs) in parts(bits).step_by(3) {
            let mut digits = Vec::new();
            Bits::new([&limbs]).recode(width, shape.places(width), |_, [digit]| digits.push(digit));
            let sum = digits.iter().rev().fold(BigInt::ZERO, |sum, &digit| (sum << width) + digit);
            assert_eq!(sum, k);
            assert!(digits.iter().all(|digit| digit.abs() <= 1 << (width - 1)));
        }
    }
}

#[test]
fn sliding_digits_add_up_and_are_odd() {
    for (k, limbs) in [64, 127, 254].into_iter().flat_map(parts) {
        let digits: Vec<_> = SlidingDigits::new_vartime(&limbs, 5).collect();
        assert_eq!(
            digits.iter().map(|&(place, digit)| BigInt::from(digit) << place).sum::<BigInt>(),
            k
        );
        assert!(digits.iter().all(|(_, digit)| digit % 2 != 0 && digit.abs() < 16));
        assert!(digits.is_sorted_by(|higher, lower| higher.0 > lower.0));
    }
}
