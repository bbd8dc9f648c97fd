//! `ff` publishes no tests, so each of its constants and contracts is checked against big integers.

use curtsig::generic::{Scalar, Scheme};
use ff::{Field, FromUniformBytes, PrimeField, PrimeFieldBits};
use num_bigint::BigUint;
use rand::{RngExt, rngs::StdRng};

fn integer(value: impl PrimeField) -> BigUint {
    BigUint::from_bytes_le(value.to_repr().as_ref())
}

fn order<S: Scheme>() -> BigUint {
    integer(-Scalar::<S>::ONE) + 1u8
}

fn samples<S: Scheme>(rng: &mut StdRng) -> Vec<Scalar<S>> {
    let special = [Scalar::TWO_INV, Scalar::ROOT_OF_UNITY, Scalar::ROOT_OF_UNITY_INV];
    (-4..=4).map(Scalar::from).chain(special).chain((0..20).map(|_| Field::random(rng))).collect()
}

pub fn constants_match_their_definitions<S: Scheme>(_: &mut StdRng) {
    let r = order::<S>();
    let s = (&r - 1u8).trailing_zeros().unwrap();
    let g = integer(Scalar::<S>::MULTIPLICATIVE_GENERATOR);
    assert_eq!(Scalar::<S>::MODULUS, format!("0x{r:064x}"));
    assert_eq!(u64::from(Scalar::<S>::NUM_BITS), r.bits());
    assert_eq!(u64::from(Scalar::<S>::CAPACITY), r.bits() - 1);
    assert_eq!(u64::from(Scalar::<S>::S), s);
    assert_eq!(integer(Scalar::<S>::TWO_INV) * 2u8, &r + 1u8);
    assert_eq!(integer(Scalar::<S>::ROOT_OF_UNITY), g.modpow(&(&r >> s), &r));
    assert_eq!(Scalar::<S>::ROOT_OF_UNITY * Scalar::ROOT_OF_UNITY_INV, Scalar::ONE);
    assert_eq!(integer(Scalar::<S>::DELTA), g.modpow(&(BigUint::from(1u8) << s), &r));
    // `dev/curves.gp` knows the large factors of r − 1.
    for factor in (2..1000u32).filter(|factor| (&r - 1u8) % factor == BigUint::ZERO) {
        assert_ne!(g.modpow(&(&r / factor), &r), 1u8.into());
    }
}

pub fn arithmetic_matches_big_integers<S: Scheme>(rng: &mut StdRng) {
    let r = order::<S>();
    for a in samples::<S>(rng) {
        let (x, exponent) = (integer(a), rng.random::<u64>());
        assert_eq!(integer(Field::square(&a)), x.pow(2) % &r);
        assert_eq!(integer(a.cube()), x.pow(3) % &r);
        assert_eq!(integer(a.double()), &x * 2u8 % &r);
        assert_eq!(a.halve().double(), a);
        assert_eq!(integer(a.pow([exponent])), x.modpow(&exponent.into(), &r));
        assert_eq!(Field::invert(&a).into_option().map(integer), x.modinv(&r));
        assert_eq!(bool::from(a.is_zero()), x == BigUint::ZERO);
        assert_eq!(bool::from(a.is_odd()), x.bit(0));
    }
    for wide in [[0; 64], [0xFF; 64], rng.random()] {
        let reduced: Scalar<S> = FromUniformBytes::from_uniform_bytes(&wide);
        assert_eq!(integer(reduced), BigUint::from_bytes_le(&wide) % &r);
    }
    assert_eq!(integer(Scalar::<S>::from_u128(u128::MAX)), u128::MAX.into());
}

pub fn representations_are_canonical<S: Scheme>(rng: &mut StdRng) {
    let r = order::<S>();
    for a in samples::<S>(rng) {
        let x = integer(a);
        assert_eq!(a.to_repr(), a.to_bytes());
        assert_eq!(Scalar::from_repr(a.to_repr()).into_option(), Some(a));
        assert_eq!(Scalar::from_str_vartime(&x.to_string()), Some(a));
        assert!(a.to_le_bits().into_iter().eq((0..256).map(|i| x.bit(i))));
        let alias = (x + &r).to_bytes_le().try_into().unwrap();
        assert_eq!(Scalar::<S>::from_repr(alias).into_option(), None);
    }
    assert!(Scalar::<S>::char_le_bits().into_iter().eq((0..256).map(|i| r.bit(i))));
}

pub fn square_roots_keep_their_contract<S: Scheme>(rng: &mut StdRng) {
    let (r, samples) = (order::<S>(), samples::<S>(rng));
    let is_square = |a: Scalar<S>| integer(a).modpow(&(&r >> 1), &r) <= 1u8.into();
    for &u in &samples {
        assert_eq!(u.sqrt().into_option().map(|root| root * root), is_square(u).then_some(u));
        for &v in &samples {
            let (found, root) = Scalar::sqrt_ratio(&u, &v);
            if u == Scalar::ZERO || v == Scalar::ZERO {
                assert_eq!((found.into(), root), (u == Scalar::ZERO, Scalar::ZERO));
            } else {
                assert_eq!(bool::from(found), is_square(u * v));
                let scale = if found.into() { Scalar::ONE } else { Scalar::ROOT_OF_UNITY };
                assert_eq!(root * root * v, scale * u);
            }
        }
    }
}
