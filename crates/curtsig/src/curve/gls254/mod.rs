//! The group of "Faster Complete Formulas for the GLS254 Binary Curve".

mod affine;
#[cfg(chords)]
mod batch;
#[cfg(chords)]
mod chord;
mod encoding;
mod in_place;
mod point;
#[cfg(all(test, proofs))]
mod proofs;
#[rustfmt::skip]
mod flash_tables;
#[cfg(feature = "tables")]
#[rustfmt::skip]
mod tables;
#[cfg(all(test, feature = "tables", feature = "alloc", chords))]
mod tests;

use super::arithmetic::{arithmetic, one};
use super::group::tables::base_tables;
use super::group::{Curve, CurveBackend, Line, Stored};
use super::{BATCH, Encoding, Group};
use crate::arch::{BinaryCpu, Callee, Token, dispatch};
use crate::ct::{Mask, Masks};
#[cfg(chords)]
use crate::field::gf254::Norms;
use crate::field::gf254::{Gf254, element};
use crate::scalar::digits::{Multiplier, Shape};
use crate::scalar::limbs::{U256, from_halves};
use crate::scalar::split::Lattice;
use crate::scalar::{Order, Residue};
use affine::Affine;
use point::{B, ONE, Point, SQRT_B, ZERO};

/// The binary curve GLS254, as the parameter of the types in [`generic`](crate::generic).
///
/// ```
/// use curtsig::{generic::AnyScheme, gls254::Gls254};
///
/// assert_eq!(Gls254::NAME, "gls254");
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Gls254 {}

impl Order for Gls254 {
    const R: U256 = from_halves(1 << 125, 0x3F1A_47DE_DC1A_1DAD_3CBD_E37C_F43A_8CF5);
    const PRIMITIVE_ROOT: Option<u64> = Some(2);
}

/// ζ multiplies by this root of −1.
pub(crate) const MU: Residue<Gls254> = Residue::from_limbs(from_halves(
    0x17E6_D0D0_0F54_BC93_9F58_BDDA_363F_E499,
    0x1EEF_ADF1_FAE1_63FC_1B84_87FC_89A1_F614,
));

/// e + f = 2^127 − 1, so a half is at most barely above 2^126 in size.
const LATTICE: Lattice<Gls254> = Lattice::new(
    0x3FFF_FFFF_FFFF_FFFF_6399_73CF_3FA5_6696,
    0x4000_0000_0000_0000_9C66_8C30_C05A_9969,
);

impl Curve for Gls254 {
    type Entry = Line;

    const NEUTRAL: Stored = [ZERO, B, ONE, ZERO];
    const GENERATOR: Stored = {
        let x = element(
            0x59AB_AD33_3C7B_7422_37D2_7313_9C3C_4DEA,
            0x7151_EAA6_438C_34C7_4681_2B8F_7721_BF72,
        );
        let s = element(
            0x1B37_3AAA_290F_C7B4_7FBC_2440_B55E_9ABC,
            0x1E75_A839_48F9_F53E_D49E_75BC_4AF1_AE3C,
        );
        [x, s, ONE, x]
    };
    const NEUTRAL_ENTRY: Line = Line([ZERO, SQRT_B]);
    const ADJACENT_WORDS: usize = 2;
    base_tables!(Gls254, tables, Line);
    const KEY_TABLE_KIB: usize = 128;

    const SCALAR: Shape = Shape { parts: 2, bits: 127 };

    #[inline]
    fn split(k: &Residue<Self>) -> Multiplier {
        LATTICE.split(*k)
    }
}

impl<C: BinaryCpu> CurveBackend<Gls254> for C {
    type One = Point<C::One>;
    type Chain = Point<C::Chain>;
    type Many = Point<C::Many>;
    type Affine = Affine<C::Many>;

    #[inline(always)]
    fn equal(self, a: &Stored, b: &Stored) -> Mask {
        one::<Gls254, C>(self, a).equals(&one::<Gls254, C>(self, b)).lane(0)
    }
}

#[cfg(not(chords))]
impl<C: BinaryCpu> super::arithmetic::WholeBatch<Gls254> for C {}

arithmetic!(Gls254, dispatch, dispatch, [BinaryBase, BinaryPoint]);

impl Group for Gls254 {
    type Curve = Self;

    fn decode_each(
        token: Token,
        encodings: &[Encoding],
        points: &mut [Stored],
        valid: &mut [Mask],
    ) {
        #[inline(always)]
        fn on<C: BinaryCpu>(cpu: C, bytes: &[Encoding], points: &mut [Stored], valid: &mut [Mask]) {
            match bytes {
                [_] => encoding::decode::<C::One, 1>(cpu, bytes, points, valid),
                _ => encoding::decode::<C::Many, BATCH>(cpu, bytes, points, valid),
            }
        }
        dispatch!(token, |cpu| on(cpu, encodings, points, valid))
    }

    fn encode_each(token: Token, points: &[Stored], encodings: &mut [Encoding]) {
        #[inline(always)]
        fn on<C: BinaryCpu>(cpu: C, points: &[Stored], encodings: &mut [Encoding]) {
            match points {
                [_] => encoding::encode::<C::One, 1>(cpu, points, encodings),
                _ => encoding::encode::<C::Many, BATCH>(cpu, points, encodings),
            }
        }
        token.expect(Callee::BinaryEncoding);
        dispatch!(token, |cpu| on(cpu, points, encodings))
    }

    fn map_and_add(token: Token, inputs: &[[u8; 32]]) -> Stored {
        dispatch!(token, |cpu| encoding::map_and_add(cpu, inputs))
    }
}

pub(crate) fn encode_uncompressed(token: Token, point: &Stored) -> [u8; 64] {
    dispatch!(token, |cpu| encoding::encode_uncompressed(one::<Gls254, _>(cpu, point)))
}

pub(crate) fn decode_uncompressed(token: Token, bytes: &[u8; 64]) -> (Stored, Mask) {
    dispatch!(token, |cpu| encoding::decode_uncompressed(cpu, bytes))
}
