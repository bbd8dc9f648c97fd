//! The two curves y² = x·(x² + a·x + b), as Jacobi quartics e² = (a² − 4b)·u⁴ − 2a·u² + 1.

use crate::arch::Token;
use crate::curve::group::tables::base_tables;
use crate::curve::group::{Curve, Line, Stored};
use crate::field::gf255::{Element, Modulus, ONE, PrimeField, ZERO, minus};
use crate::scalar::Order;
#[cfg(curve_e)]
use crate::scalar::Residue;
#[cfg(curve_e)]
use crate::scalar::digits::{self, Multiplier};
use crate::scalar::limbs::{U256, from_halves};
#[cfg(curve_e)]
use crate::scalar::split::Lattice;

/// Which formulas a curve takes.
#[derive(Clone, Copy)]
pub(crate) enum Equation {
    /// (a, b) = (0, −2).
    E,
    /// (a, b) = (−1, 1/2).
    S,
}

impl Equation {
    /// a² − 4b.
    pub(super) const fn d(self) -> i32 {
        match self {
            Self::E => 8,
            Self::S => -1,
        }
    }
}

/// The neutral and the generator must be odd points.
pub(crate) trait Parameters: Modulus + Curve<Entry = Line> {
    /// The curve's constant a.
    const A: i32;
    const EQUATION: Equation = if Self::A == 0 { Equation::E } else { Equation::S };
}

/// The curve of jq255e and do255e.
#[cfg(curve_e)]
#[derive(Clone, Copy, Debug)]
pub struct CurveE;

#[cfg(curve_e)]
const _: () = {
    impl Modulus for CurveE {
        const C: u32 = 18651;
    }

    impl Order for CurveE {
        const R: U256 = from_halves(
            0x3FFF_FFFF_FFFF_FFFF_FFFF_FFFF_FFFF_FFFF,
            0x9D0C_930F_5407_8C53_1F52_C8AE_74D8_4525,
        );
        const PRIMITIVE_ROOT: Option<u64> = Some(2);
    }

    impl Parameters for CurveE {
        const A: i32 = 0;
    }

    impl Curve for CurveE {
        type Entry = Line;

        const NEUTRAL: Stored = [minus::<Self>(1), ONE, ZERO, ZERO];
        const GENERATOR: Stored = [[3, 0, 0, 0], ONE, ONE, ONE];
        const NEUTRAL_ENTRY: Line = Line([ZERO; 2]);
        base_tables!(CurveE, super::tables_e, Line);
        const KEY_TABLE_KIB: usize = 256;
        const FOR_TABLES: fn(Token, &Stored) -> Stored = <Self as super::group::DoubleOdd>::to_odd;

        const SCALAR: digits::Shape = digits::Shape { parts: 2, bits: 127 };

        /// A half is below 2^126.25 in size.
        #[inline]
        fn split(k: &Residue<Self>) -> Multiplier {
            const LATTICE: Lattice<CurveE> = Lattice::new(
                0x1A50_9F7A_53C2_C6E6_2ACC_F9DE_C93F_6111,
                0x7D44_0C6A_FFBB_3A93_0B7A_3130_5466_F77E,
            );
            LATTICE.split(*k)
        }
    }
};

/// The curve of jq255s and do255s.
#[cfg(curve_s)]
#[derive(Clone, Copy, Debug)]
pub struct CurveS;

#[cfg(curve_s)]
const _: () = {
    impl Modulus for CurveS {
        const C: u32 = 3957;
    }

    impl Order for CurveS {
        const R: U256 = from_halves(
            0x4000_0000_0000_0000_0000_0000_0000_0000,
            0x2ACF_567A_912B_7F03_DCF2_AC65_3961_52C7,
        );
        const PRIMITIVE_ROOT: Option<u64> = Some(7);
    }

    impl Parameters for CurveS {
        const A: i32 = -1;
    }

    impl Curve for CurveS {
        type Entry = Line;

        const NEUTRAL: Stored = [minus::<Self>(1), ONE, ZERO, ZERO];
        const GENERATOR: Stored = [
            [
                0x1042_20CD_A278_9410,
                0x6D73_86B2_348C_C437,
                0x55E4_52A6_4612_D10E,
                0x0F52_0B1B_A747_ADAC,
            ],
            ONE,
            [3, 0, 0, 0],
            [9, 0, 0, 0],
        ];
        const NEUTRAL_ENTRY: Line = Line([ZERO; 2]);
        base_tables!(CurveS, super::tables_s, Line);
        const KEY_TABLE_KIB: usize = 256;
        const FOR_TABLES: fn(Token, &Stored) -> Stored = <Self as super::group::DoubleOdd>::to_odd;
    }
};

/// The even √−1 in the field of curve e.
pub(super) const ETA: Element =
    [0xD99E_0F1B_AA93_8AEE, 0xA60D_864F_B30E_6336, 0xE414_983F_E536_88E3, 0x10ED_2DB3_3C69_B85F];

/// The field of a curve, on some backend.
pub(crate) trait CurveField: PrimeField<Modulus: Parameters> {
    const A: i32 = <Self::Modulus as Parameters>::A;
    const EQUATION: Equation = <Self::Modulus as Parameters>::EQUATION;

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

impl<F: PrimeField<Modulus: Parameters>> CurveField for F {}
