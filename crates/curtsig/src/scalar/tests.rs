//! Residues, splits and digits against big integers.

use num_bigint::{BigInt, Sign};
use rand::{RngExt, rngs::StdRng};
use std::vec::Vec;

use super::digits::{Bits, Shape, SlidingDigits};
use super::*;
use crate::curve::group::Curve;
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
        same(a.halve(), &x * (&r + 1) / 2);
        #[cfg(qdsa)]
        {
            let wide = &bytes.as_flattened().as_chunks().0[0];
            same(Residue::reduce_512(wide), &x + (&y << 256));
            let (mut difference, mut decoded) = (a, b);
            difference.subtract_product(&mut { a }, &b);
            same(difference, &x - &x * &y);
            assert_eq!(decoded.set_vartime(&bytes[0]), x < r);
            same(decoded, if x < r { x.clone() } else { BigInt::ZERO });
            same(a.even(), if integer(a.0).bit(0) { -&x } else { x.clone() });
            assert_eq!(a.bit(round % 256).declassify(), integer(a.0).bit(round as u64 % 256));
        }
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
    for length in [0, 1, 33, 1100] {
        let values: Vec<_> =
            (0..length).map(|_| Residue::<O>::reduce_256(&awkward::<O>(&mut rng))).collect();
        let mut inverses = values.clone();
        Residue::invert_batch(&mut inverses, |inverse| inverse);
        for (value, mut inverse) in values.into_iter().zip(inverses) {
            let is_zero = value.is_zero().declassify();
            same(if is_zero { inverse } else { inverse * value }, u8::from(!is_zero).into());
            inverse.zeroize();
            assert_eq!(inverse.0, [0; 4]);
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

#[test]
fn a_split_rounds_to_the_nearest_point_of_the_lattice() {
    const E: u128 = 0x5DEE_CE66_D123_4567_9E37_79B9_7F4A_7C15;
    const F: u128 = 0x243F_6A88_85A3_08D3_1319_8A2E_0370_7344;
    #[derive(Clone, Copy)]
    enum SumOfSquares {}
    impl Order for SumOfSquares {
        const R: U256 = limbs::from_halves(
            0x2799_4667_22A7_1815_67D4_BB7D_A91C_2B4E,
            0x8B6F_0834_8C85_F1F3_F346_BDAB_75AE_83C9,
        );
    }
    let (lattice, r, mut rng) =
        (split::Lattice::<SumOfSquares>::new(E, F), integer(SumOfSquares::R), rng());
    for _ in 0..200 {
        let k = Residue::reduce_256(&rng.random());
        let [d, c] = [E, F].map(|side| (integer(k.0) * side + &r / 2) / &r);
        assert_eq!(lattice.split(k).map(signed), [integer(k.0) - &d * E - &c * F, d * F - c * E]);
    }
}

#[test]
fn shifted_division_matches_big_integers() {
    let mut rng = rng();
    let exact = [([1, 0, 0, 0], [4, 0, 0, 0]), ([0, 0, 2, 0], [0, 0, 3, 0])];
    let random = [(); 20].map(|()| {
        let [a, b, c, d, e] = [(); 5].map(|()| limb(&mut rng));
        ([a, b, 0, 0], [c, d, e | 1, 1])
    });
    for (a, r) in exact.into_iter().chain(random) {
        let (quotient, remainder) = limbs::shifted_division_vartime(a, 200, r);
        let (a, r) = (integer(a) << 200, integer(r));
        assert_eq!([integer(quotient), integer(remainder)], [&a / &r, a % r]);
    }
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
        assert!(width * (shape.places(width) as u32 - 1) <= bits, "a place too many");
        for (k, limbs) in parts(bits).step_by(3) {
            let mut digits = Vec::new();
            Bits::new([&limbs]).recode(width, shape.places(width), |_, [digit]| digits.push(digit));
            let sum = digits.iter().rev().fold(BigInt::ZERO, |sum, &digit| (sum << width) + digit);
            assert_eq!(sum, k);
            Bits::of(&limbs).recode(width, digits.len(), |j, [digit]| assert_eq!(digit, digits[j]));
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
