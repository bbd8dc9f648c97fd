//! The group law in (e, u) coordinates. It is complete: no input is a special case.
//!
//! Algorithms are those of "Double-Odd Jacobi Quartic", with signs chosen to keep points odd. Costs
//! count products (M) and squarings (S).

#![allow(non_snake_case, reason = "the paper's letters")]

use super::curves::{CurveField, ETA, Equation};
use crate::arch::enter;
use crate::curve::group::extended::Extended;
use crate::curve::group::{Curve, Points};
use crate::field::gf255::Loose;

/// Extended coordinates: e = E/Z, u = U/Z and u² = T/Z. One point per lane.
#[derive(Clone, Copy)]
pub(crate) struct Point<F> {
    pub(crate) E: F,
    pub(crate) Z: F,
    pub(crate) U: F,
    pub(crate) T: F,
}

impl<F: CurveField> Extended for Point<F> {
    type Field = F;
    const WIDE_WINDOW: u32 = 4;

    #[inline(always)]
    fn new([E, Z, U, T]: [F; 4]) -> Self {
        Self { E, Z, U, T }
    }

    #[inline(always)]
    fn coordinates(&self) -> [&F; 4] {
        [&self.E, &self.Z, &self.U, &self.T]
    }

    /// Whether they are the same element, of either parity. 6.8; cost 2M.
    #[inline(always)]
    fn equals(&self, other: &Self) -> F::Mask {
        self.U.mul_compact(other.E).equals(other.U.mul_compact(self.E))
    }

    /// Algorithm 3, with E and U negated, which adds N; cost 9M + 2S.
    #[inline(always)]
    fn add_in_place(&mut self, other: &Self) {
        enter!(self.cpu(), {
            let (Self { E: E1, Z: Z1, U: U1, T: T1 }, Self { E: E2, Z: Z2, U: U2, T: T2 }) =
                (&*self, other);
            let (ZT1, ZT2) = ((*Z1 + *T1).carry(), (*Z2 + *T2).carry());
            let (n2, n4) = (Z1.mul_loose(Z2), T1.mul_loose(T2));
            let (EU1, EU2) = ((*E1 + *U1).carry(), (*E2 + *U2).carry());
            let (ZT, n3) = (ZT1.mul_loose(&ZT2), U1.product(U2));
            let n5 = (ZT - n2 - n4).carry();
            let (n7, n8) = match F::EQUATION {
                Equation::E => {
                    let n4 = n4.shl(3);
                    ((n2 - n4).carry(), (n2 + n4).carry())
                }
                Equation::S => ((n2 + n4).carry(), (n2 - n4).carry()),
            };
            let (n1, EU) = (E1.mul_loose(E2), EU1.mul_loose(&EU2));
            let n3_n5 = n3.mul_loose(&n5);
            let minus_n6 = (n1 + n3 - EU).carry();
            let factor = match F::EQUATION {
                Equation::E => n1.carry(),
                Equation::S => (n1 + (n3 + n3)).carry(),
            };
            self.Z.assign_square(&n7);
            let n8_factor = n8.mul_loose(&factor);
            self.U.assign_product(&minus_n6, &n7);
            self.E = match F::EQUATION {
                Equation::E => (-n8_factor - n3_n5.shl(4)).carry(),
                Equation::S => (n3_n5.shl(1) - n8_factor).carry(),
            };
            self.T.assign_square(&minus_n6);
        })
    }

    #[inline(always)]
    fn double_in_place(&mut self, n: u32) {
        debug_assert!(n >= 1);
        enter!(self.cpu(), {
            match F::EQUATION {
                Equation::E => self.double_n_on_e(n),
                Equation::S => self.double_n_on_s(n),
            }
        })
    }

    /// The endomorphism ζ, which multiplies by μ. Only curve e has it. Cost 1M.
    #[inline(always)]
    fn endomorphism(&self) -> Self {
        debug_assert!(matches!(F::EQUATION, Equation::E));
        Self { U: self.U.mul_compact(self.U.constant(ETA)), T: self.T.neg(), ..*self }
    }
}

impl<F: CurveField> Point<F> {
    #[inline(always)]
    pub(crate) fn neutral(cpu: F::Cpu) -> Self {
        Self::splat(cpu, &F::Modulus::NEUTRAL)
    }

    /// From the numerators and denominators of e and u. Cost 5M + 1S.
    #[inline(always)]
    pub(super) fn from_fractions([En, Ed, Un, Ud]: [F; 4]) -> Self {
        let (Ud_Ud, Un_Ed) = (Ud.mul_compact(Ud), Un.mul_compact(Ed));
        Self {
            E: En.mul_compact(Ud_Ud),
            Z: Ed.mul_compact(Ud_Ud),
            U: Un_Ed.mul_compact(Ud),
            T: Un_Ed.mul_compact(Un),
        }
    }

    /// Algorithms 6 and 7 in turn, of which only the last needs T; cost n·(2M + 4S) + 1S. Trading a
    /// product for a squaring, as algorithm 9 does, costs more in sums than it saves.
    #[inline(always)]
    fn double_n_on_e(&mut self, mut n: u32) {
        let Self { E, Z, U, T } = self;
        loop {
            let (ZZ, EE, EU) = (Z.square_loose(), E.square(), E.mul_loose(U));
            let W = (EE.loose() - ZZ.shl(1)).carry();
            let X = EE.square_loose();
            let J = EU.shl(1).carry();
            Z.assign_square(&W);
            U.assign_product(&W, &J);
            *E = (Z.loose() - X.shl(1)).carry();
            n -= 1;
            if n == 0 {
                break T.assign_square(&J);
            }
        }
    }

    /// Algorithms 5 and 8, which need only the sum of Z and T; cost n·(2M + 4S) + 1S.
    #[inline(always)]
    fn double_n_on_s(&mut self, mut n: u32) {
        let Self { E, Z, U, T } = self;
        let mut Z_plus_T = (*Z + *T).carry();
        loop {
            let (UU, EU, square) = (U.square(), E.mul_loose(U), Z_plus_T.square_loose());
            let J = EU.shl(1).carry();
            let W = (UU + UU - square).carry();
            let twice_X = UU.square_loose().shl(4);
            U.assign_product(&W, &J);
            n -= 1;
            if n == 0 {
                Z.assign_square(&W);
                T.assign_square(&J);
                break *E = (twice_X - *Z - *T).carry();
            }
            Z_plus_T = ((W + J).carry().square_loose() - (*U + *U)).carry();
            *E = (twice_X - Z_plus_T).carry();
        }
    }

    /// The odd point of the same element.
    #[inline(always)]
    pub(crate) fn to_odd(self) -> Self {
        let Self { E, Z, U, T } = self;
        // This is 2x times a square, or zero for N; and 2 is not a square.
        let is_even = !Z.mul_compact((E + Z - T.times(F::A)).carry()).is_square();
        Self { E: E.neg_if(is_even), Z, U: U.neg_if(is_even), T }
    }
}
