//! The two curves y² = x·(x² + a·x + b), as Jacobi quartics e² = (a² − 4b)·u⁴ − 2a·u² + 1.

use super::point::StoredAffine;
use crate::field::gf255::{Element, Modulus, ONE, PrimeField};
use crate::scalar::limbs::{U256, from_halves};
use crate::scalar::{Order, split::Lattice};

/// Which formulas a curve takes.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// (a, b) = (0, −2).
    E,
    /// (a, b) = (−1, 1/2).
    S,
}

impl Shape {
    pub(super) const fn a(self) -> i32 {
        match self {
            Self::E => 0,
            Self::S => -1,
        }
    }

    /// a² − 4b.
    pub(super) const fn d(self) -> i32 {
        match self {
            Self::E => 8,
            Self::S => -1,
        }
    }
}

pub(crate) trait Curve: Modulus {
    const SHAPE: Shape;
    /// An odd point.
    const GENERATOR: StoredAffine;
}

/// The curve of jq255e and do255e.
#[derive(Clone, Copy, Debug)]
pub struct CurveE;

/// The curve of jq255s and do255s.
#[derive(Clone, Copy, Debug)]
pub struct CurveS;

impl Modulus for CurveE {
    const C: u32 = 18651;
}

impl Modulus for CurveS {
    const C: u32 = 3957;
}

impl Order for CurveE {
    const R: U256 = from_halves(
        0x3FFF_FFFF_FFFF_FFFF_FFFF_FFFF_FFFF_FFFF,
        0x9D0C_930F_5407_8C53_1F52_C8AE_74D8_4525,
    );
    const PRIMITIVE_ROOT: Option<u64> = Some(2);
}

impl Order for CurveS {
    const R: U256 = from_halves(
        0x4000_0000_0000_0000_0000_0000_0000_0000,
        0x2ACF_567A_912B_7F03_DCF2_AC65_3961_52C7,
    );
    const PRIMITIVE_ROOT: Option<u64> = Some(7);
}

/// A half is below 2^126.25 in size.
pub(super) const LATTICE: Lattice<CurveE> = Lattice::new(
    0x1A50_9F7A_53C2_C6E6_2ACC_F9DE_C93F_6111,
    0x7D44_0C6A_FFBB_3A93_0B7A_3130_5466_F77E,
);

impl Curve for CurveE {
    const SHAPE: Shape = Shape::E;
    const GENERATOR: StoredAffine = [[3, 0, 0, 0], ONE, ONE];
}

impl Curve for CurveS {
    const SHAPE: Shape = Shape::S;
    const GENERATOR: StoredAffine = [
        [
            0x1042_20CD_A278_9410,
            0x6D73_86B2_348C_C437,
            0x55E4_52A6_4612_D10E,
            0x0F52_0B1B_A747_ADAC,
        ],
        [3, 0, 0, 0],
        [9, 0, 0, 0],
    ];
}

/// The even √−1 in the field of curve e.
pub(super) const ETA: Element =
    [0xD99E_0F1B_AA93_8AEE, 0xA60D_864F_B30E_6336, 0xE414_983F_E536_88E3, 0x10ED_2DB3_3C69_B85F];

/// The field of a curve, on some backend.
pub(crate) trait CurveField: PrimeField<Modulus: Curve> {
    const SHAPE: Shape = <Self::Modulus as Curve>::SHAPE;

    /// The product by a small constant, as one unit.
    #[inline(always)]
    fn times(self, factor: i32) -> Self::Loose {
        let product = match factor.unsigned_abs() {
            1 => self.loose(),
            size => self.mul_small_loose(size),
        };
        if factor < 0 { -product } else { product }
    }

    /// A small constant, as one unit.
    #[inline(always)]
    fn integer(self, value: i32) -> Self::Loose {
        let size = self.constant([value.unsigned_abs().into(), 0, 0, 0]).loose();
        if value < 0 { -size } else { size }
    }
}

impl<F: PrimeField<Modulus: Curve>> CurveField for F {}
