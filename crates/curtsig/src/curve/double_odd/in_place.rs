//! The formulas of [`super::point`] for a microcontroller, with each value in a named place. Written
//! as expressions, they would spend a fifth of their time on copies. They give the same coordinates.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::curves::{ETA, Equation, Parameters};
use crate::arch::narrow::gf255::Register;
use crate::curve::group::Stored;
use crate::curve::in_place::{Entry, InPlaceCurve};

/// The rows of [`InPlaceCurve`].
pub(crate) trait FlashTables: Parameters {
    const ROWS: (&[[Entry; 16]], &[[Entry; 8]]);
}

#[cfg(curve_e)]
impl FlashTables for super::curves::CurveE {
    const ROWS: (&[[Entry; 16]], &[[Entry; 8]]) =
        (&super::flash_tables_e::SECRET, &super::flash_tables_e::PUBLIC);
}

#[cfg(curve_s)]
impl FlashTables for super::curves::CurveS {
    const ROWS: (&[[Entry; 16]], &[[Entry; 8]]) =
        (&super::flash_tables_s::SECRET, &super::flash_tables_s::PUBLIC);
}

#[inline(always)]
fn registers<C: Parameters>([E, Z, U, T]: &mut Stored) -> [Register<'_>; 4] {
    [Register::new(E, C::C), Register::new(Z, C::C), Register::new(U, C::C), Register::new(T, C::C)]
}

impl<C: FlashTables> InPlaceCurve for C {
    const AFFINE: [usize; 2] = [0, 2];
    const SECRET_ROWS: &[[Entry; 16]] = C::ROWS.0;
    const PUBLIC_ROWS: &[[Entry; 8]] = C::ROWS.1;

    /// Cost 1S.
    #[inline(always)]
    fn extend(term: &mut Stored) {
        let [_, _, U, T] = registers::<C>(term);
        T.square(U);
    }

    /// Cost 9M + 2S, or 8M + 2S if the term is affine.
    #[inline(never)]
    fn add(sum: &mut Stored, term: &mut Stored, is_affine: bool) {
        // To copy any element takes less time than to clear one.
        let (a, d, mut spare) = (C::EQUATION.a(), C::EQUATION.d(), sum[0]);
        let ([E1, Z1, U1, T1], [E2, Z2, U2, T2]) = (registers::<C>(sum), registers::<C>(term));
        let spare = Register::new(&mut spare, C::C);

        let (n4, n5) = (spare, Z2);
        n4.mul(T1, T2);
        if is_affine {
            n5.mul(Z1, T2);
            n5.add(n5, T1);
        } else {
            T1.add(Z1, T1);
            T2.add(Z2, T2);
            Z1.mul(Z1, Z2);
            n5.mul(T1, T2);
            n5.sub(n5, Z1);
            n5.sub(n5, n4);
        }
        let (n2, n7, minus_n8) = (Z1, T1, T2);
        n7.add_multiple(n2, -d, n4);
        minus_n8.add_multiple(n7, -2, n2);

        let (n1, n3) = (Z1, spare);
        n1.mul(E1, E2);
        n3.mul(U1, U2);
        E1.add(E1, U1);
        E2.add(E2, U2);
        E2.mul(E1, E2);
        let minus_n6 = U2;
        minus_n6.add(n1, n3);
        minus_n6.sub(minus_n6, E2);

        if a != 0 {
            n1.add_multiple(n1, -2 * a, n3);
        }
        E1.mul(minus_n8, n1);
        n5.mul(n3, n5);
        E1.add_multiple(E1, -2 * d, n5);
        Z1.square(n7);
        U1.mul(minus_n6, n7);
        T1.square(minus_n6);
    }

    /// Cost n·(2M + 4S) + 1S.
    #[inline(never)]
    fn double(point: &mut Stored, n: u32) {
        let [X, W] = &mut [point[0], point[1]];
        let spare = [Register::new(X, C::C), Register::new(W, C::C)];
        match C::EQUATION {
            Equation::E => double_on_e(registers::<C>(point), spare, n),
            Equation::S => double_on_s(registers::<C>(point), spare, n),
        }
    }

    #[inline(always)]
    fn neg(point: &mut Stored) {
        let [_, _, U, _] = registers::<C>(point);
        U.neg_multiple(1, U);
    }

    /// Cost 1M.
    #[inline(always)]
    fn zeta(point: &mut Stored) {
        let [_, _, U, T] = registers::<C>(point);
        U.mul(U, &ETA);
        T.neg_multiple(1, T);
    }
}

/// Only U depends on J = 2·E·U, so the factors 2 can wait.
#[inline(always)]
fn double_on_e([E, Z, U, T]: [Register<'_>; 4], [X, W]: [Register<'_>; 2], n: u32) {
    let mut owed = 1;
    for to_come in (0..n).rev() {
        let J = U;
        J.mul(E, U);
        X.square(E);
        Z.square(Z);
        W.add_multiple(X, -2, Z);
        X.square(X);
        Z.square(W);
        E.add_multiple(Z, -2, X);
        owed *= 2;
        if to_come % 8 == 0 {
            J.multiple(core::mem::replace(&mut owed, 1), J);
        }
        if to_come == 0 {
            T.square(J);
        }
        U.mul(W, J);
    }
}

/// Only a multiple can be subtracted in one step, so between doublings E and U are both negated.
#[inline(always)]
fn double_on_s([E, Z, U, T]: [Register<'_>; 4], [X, minus_W]: [Register<'_>; 2], n: u32) {
    let (Z_plus_T, J) = (Z, T);
    Z_plus_T.add(Z, T);
    for to_come in (0..n).rev() {
        J.mul(E, U);
        X.square(U);
        minus_W.square(Z_plus_T);
        minus_W.add_multiple(minus_W, -2, X);
        X.square(X);
        if to_come > 0 {
            J.add(J, J);
            U.mul(minus_W, J);
            Z_plus_T.add(minus_W, J);
            Z_plus_T.square(Z_plus_T);
            Z_plus_T.add_multiple(Z_plus_T, -2, U);
            E.add_multiple(Z_plus_T, -16, X);
        }
    }
    let minus_J = J;
    minus_J.neg_multiple(2, J);
    U.mul(minus_W, minus_J);
    Z.square(minus_W);
    T.square(minus_J);
    E.multiple(16, X);
    E.sub(E, Z);
    E.sub(E, T);
}

#[cfg(all(test, curve_e, curve_s))]
mod tests {
    use rand::RngExt;

    use super::super::curves::{CurveE, CurveS};
    use super::super::point::Point;
    use super::*;
    use crate::arch::Portable;
    use crate::curve::group::Points;
    use crate::curve::group::extended::Extended;
    use crate::field::backend::PrimeBackend;
    use crate::field::gf255::{ONE, PrimeField};
    use crate::testing::rng;

    type Shared<C> = Point<<Portable as PrimeBackend>::One<C>>;

    /// Polynomials of low degree that agree at random integers, on the curve or not, are the same.
    /// So what is proved of the shared formulas holds for these.
    fn check<C: FlashTables>() {
        let mut rng = rng();
        let shared = |point: &Stored| Shared::<C>::splat(Portable, point);
        let assert_same = |found: Stored, expected: Shared<C>| {
            for (found, expected) in
                shared(&found).coordinates().into_iter().zip(expected.coordinates())
            {
                assert!(crate::ct::Masks::lane(found.equals(*expected), 0).declassify());
            }
        };
        for n in 1..=20 {
            let (a, mut b): (Stored, Stored) = rng.random();
            for is_affine in [false, true] {
                b[1] = if is_affine { ONE } else { b[1] };
                let mut sum = a;
                C::add(&mut sum, &mut { b }, is_affine);
                assert_same(sum, shared(&a).add(&shared(&b)));
            }
            let mut multiple = a;
            C::double(&mut multiple, n);
            assert_same(multiple, shared(&a).double_n(n));
        }
    }

    #[test]
    fn the_formulas_in_place_are_the_shared_ones() {
        check::<CurveE>();
        check::<CurveS>();
    }
}
