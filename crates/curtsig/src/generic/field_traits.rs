//! The traits of the `ff` crate.

use ff::{Field, FromUniformBytes, PrimeField};
use rand_core::TryRng;
use subtle::{Choice, CtOption};

use super::CurveOf;
use super::{Scalar, Scheme};
use crate::arch::in_constant_time;
use crate::scalar::limbs::U256;
use crate::scalar::{Order, Residue};

impl<S: Scheme> Field for Scalar<S> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::draw(rng)
    }

    fn square(&self) -> Self {
        Self::square(self)
    }

    fn double(&self) -> Self {
        self + self
    }

    fn invert(&self) -> CtOption<Self> {
        Self::invert(self)
    }

    /// The non-square that this multiplies by is [`PrimeField::ROOT_OF_UNITY`].
    fn sqrt_ratio(num: &Self, div: &Self) -> (Choice, Self) {
        let (root, is_square) = in_constant_time(|| Residue::sqrt_ratio(num.0, div.0));
        (is_square.to_choice(), Self(root))
    }
}

/// The representation is that of [`Scalar::to_bytes`], little-endian.
impl<S: Scheme> PrimeField for Scalar<S> {
    type Repr = [u8; 32];

    const MODULUS: &'static str = match str::from_utf8(const { &hex_literal(CurveOf::<S>::R) }) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    };
    const NUM_BITS: u32 = 256 - CurveOf::<S>::R[3].leading_zeros();
    const CAPACITY: u32 = Self::NUM_BITS - 1;
    const TWO_INV: Self = Self(Residue::HALF);
    const MULTIPLICATIVE_GENERATOR: Self = Self(Residue::PRIMITIVE_ROOT);
    const S: u32 = Residue::<CurveOf<S>>::TWO_ADICITY;
    const ROOT_OF_UNITY: Self = Self(Residue::ROOT_OF_UNITY);
    const ROOT_OF_UNITY_INV: Self = Self(Residue::ROOT_OF_UNITY_INVERSE);
    const DELTA: Self = Self(Residue::ODD_ORDER_ROOT);

    fn from_u128(value: u128) -> Self {
        value.into()
    }

    fn from_repr(bytes: [u8; 32]) -> CtOption<Self> {
        let (residue, canonical) = Residue::decode(&bytes);
        CtOption::new(Self(residue), canonical.to_choice())
    }

    fn to_repr(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn is_odd(&self) -> Choice {
        (self.to_bytes()[0] & 1).into()
    }
}

impl<S: Scheme> FromUniformBytes<64> for Scalar<S> {
    fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        Self::reduce(bytes)
    }
}

#[cfg(feature = "group-bits")]
impl<S: Scheme> ff::PrimeFieldBits for Scalar<S> {
    type ReprBits = [u8; 32];

    fn to_le_bits(&self) -> ff::FieldBits<[u8; 32]> {
        self.to_bytes().into()
    }

    fn char_le_bits() -> ff::FieldBits<[u8; 32]> {
        crate::scalar::limbs::to_bytes(CurveOf::<S>::R).into()
    }
}

/// `0x` and 64 digits.
const fn hex_literal(value: U256) -> [u8; 66] {
    let (mut text, mut place) = ([b'0'; 66], 0);
    text[1] = b'x';
    while place < 64 {
        let digit = value[place / 16] >> (place % 16 * 4) & 15;
        text[65 - place] = b"0123456789abcdef"[digit as usize];
        place += 1;
    }
    text
}
