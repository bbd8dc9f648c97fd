//! The four groups: each curve, in each of two encodings.

use core::marker::PhantomData;

use super::affine::Affine;
use super::curves::{CurveField, Parameters};
use super::encoding::{self, Coordinate};
use super::point::Point;
use crate::arch::Token;
use crate::ct::Mask;
use crate::curve::arithmetic::{Arithmetic, arithmetic};
use crate::curve::group::extended::PrimeCurve;
use crate::curve::group::{Points, Stored};
use crate::curve::multiply::store;
use crate::curve::{BATCH, Encoding, Group};
use crate::field::backend::PrimeBackend;
use crate::field::backend::{dispatch_one, dispatch_prime, dispatch_public};
use crate::field::gf255::PrimeField;
use crate::scalar::Residue;

/// A double-odd curve, with elements encoded by their coordinate u, or if `OLDER` by w = 1/u.
#[derive(Clone, Copy, Debug)]
pub struct Encoded<C, const OLDER: bool>(PhantomData<C>);

#[cfg(any(test, feature = "jq255e", feature = "jq255s"))]
pub(crate) type Jq255<C> = Encoded<C, false>;
#[cfg(any(test, feature = "do255e", feature = "do255s"))]
pub(crate) type Do255<C> = Encoded<C, true>;

impl<C, const OLDER: bool> Encoded<C, OLDER> {
    const COORDINATE: Coordinate = if OLDER { Coordinate::W } else { Coordinate::U };
}

/// What the two groups of a curve need beyond its arithmetic.
#[doc(hidden)]
pub trait DoubleOdd: Arithmetic {
    /// Of the groups in jq255's and in do255's encoding.
    const NAMES: [&'static str; 2];

    fn decode(
        token: Token,
        which: Coordinate,
        encodings: &[Encoding],
        points: &mut [Stored],
        valid: &mut [Mask],
    );
    fn encode(token: Token, which: Coordinate, points: &[Stored], encodings: &mut [Encoding]);
    fn map_and_add(token: Token, inputs: &[[u8; 32]]) -> Stored;
    fn to_odd(token: Token, point: &Stored) -> Stored;
    fn ladder(token: Token, k: &Residue<Self>, point: &Encoding) -> (Encoding, Mask);
}

impl<C: DoubleOdd, const OLDER: bool> Group for Encoded<C, OLDER> {
    type Curve = C;

    fn decode_each(
        token: Token,
        encodings: &[Encoding],
        points: &mut [Stored],
        valid: &mut [Mask],
    ) {
        C::decode(token, Self::COORDINATE, encodings, points, valid);
    }

    fn encode_each(token: Token, points: &[Stored], encodings: &mut [Encoding]) {
        C::encode(token, Self::COORDINATE, points, encodings);
    }

    fn map_and_add(token: Token, inputs: &[[u8; 32]]) -> Stored {
        C::map_and_add(token, inputs)
    }
}

impl<C: Parameters> PrimeCurve for C {
    type Point<F: PrimeField<Modulus = C>> = Point<F>;
    type Affine<F: PrimeField<Modulus = C>> = Affine<F>;

    const NEGATION: [i64; 4] = [1, 1, -1, 1];
}

/// `LONE` says that there is one item, which needs no lanes.
#[inline(always)]
fn decode<C: Parameters, B: PrimeBackend, const LONE: bool>(
    cpu: B,
    which: Coordinate,
    encodings: &[Encoding],
    points: &mut [Stored],
    valid: &mut [Mask],
) {
    #[inline(always)]
    fn on<F: CurveField>(
        cpu: F::Cpu,
        which: Coordinate,
        encodings: &[Encoding],
        points: &mut [Stored],
        valid: &mut [Mask],
    ) {
        let outputs = points.chunks_mut(F::LANES).zip(valid.chunks_mut(F::LANES));
        for (encodings, (points, valid)) in encodings.chunks(F::LANES).zip(outputs) {
            let decoded = match which {
                Coordinate::U => encoding::decode_u::<F>(cpu, encodings, valid),
                _ => encoding::decode_w::<F>(cpu, which == Coordinate::WSquared, encodings, valid),
            };
            store(&decoded, points);
        }
    }
    if const { LONE } {
        on::<B::One<C>>(cpu, which, encodings, points, valid);
    } else {
        on::<B::Many<C>>(cpu, which, encodings, points, valid);
    }
}

#[inline(always)]
fn encode<C: Parameters, B: PrimeBackend, const LONE: bool>(
    cpu: B,
    which: Coordinate,
    points: &[Stored],
    encodings: &mut [Encoding],
) {
    if const { LONE } {
        encoding::encode::<B::One<C>, 1>(cpu, which, points, encodings);
    } else {
        encoding::encode::<B::Many<C>, BATCH>(cpu, which, points, encodings);
    }
}

/// Evaluates `$body` for some items, with the constant `$lone` for whether there is only one.
macro_rules! dispatch_items {
    ($token:expr, $items:expr, |$cpu:ident, $lone:ident| $body:expr) => {
        if BATCH == 1 || $items.len() == 1 {
            const $lone: bool = true;
            dispatch_one!($token, |$cpu| $body)
        } else {
            const $lone: bool = false;
            dispatch_prime!($token, |$cpu| $body)
        }
    };
}

#[inline(always)]
fn to_odd<C: Parameters, B: PrimeBackend>(cpu: B, point: &Stored) -> Stored {
    Point::<B::One<C>>::splat(cpu, point).to_odd().lane(0)
}

#[inline(always)]
fn map_and_add<C: Parameters, B: PrimeBackend>(cpu: B, inputs: &[[u8; 32]]) -> Stored {
    super::map::map_and_add::<B::One<C>>(cpu, inputs)
}

#[inline(always)]
fn ladder<C: Parameters, B: PrimeBackend>(
    cpu: B,
    k: &Residue<C>,
    point: &Encoding,
) -> (Encoding, Mask) {
    super::ladder::mul_w_squared::<B::One<C>>(cpu, k.limbs(), point)
}

/// A macro for the reason given at [`arithmetic!`].
macro_rules! double_odd {
    ($curve:ty, $names:expr) => {
        arithmetic!($curve, dispatch_prime, dispatch_public, [OddBase, OddPoint]);

        impl DoubleOdd for $curve {
            const NAMES: [&'static str; 2] = $names;

            fn decode(
                token: Token,
                which: Coordinate,
                encodings: &[Encoding],
                points: &mut [Stored],
                valid: &mut [Mask],
            ) {
                // Apart, so that a program links only the form that it uses.
                match which {
                    Coordinate::U => dispatch_items!(token, points, |cpu, LONE| {
                        decode::<Self, _, LONE>(cpu, Coordinate::U, encodings, points, valid)
                    }),
                    _ => dispatch_items!(token, points, |cpu, LONE| {
                        let which =
                            if which == Coordinate::WSquared { which } else { Coordinate::W };
                        decode::<Self, _, LONE>(cpu, which, encodings, points, valid)
                    }),
                }
            }

            fn encode(
                token: Token,
                which: Coordinate,
                points: &[Stored],
                encodings: &mut [Encoding],
            ) {
                token.expect(crate::arch::Callee::OddEncoding);
                dispatch_items!(token, points, |cpu, LONE| {
                    encode::<Self, _, LONE>(cpu, which, points, encodings)
                })
            }

            fn map_and_add(token: Token, inputs: &[[u8; 32]]) -> Stored {
                dispatch_one!(token, |cpu| map_and_add::<Self, _>(cpu, inputs))
            }

            fn to_odd(token: Token, point: &Stored) -> Stored {
                dispatch_one!(token, |cpu| to_odd::<Self, _>(cpu, point))
            }

            fn ladder(token: Token, k: &Residue<Self>, point: &Encoding) -> (Encoding, Mask) {
                token.expect(crate::arch::Callee::OddLadder);
                dispatch_one!(token, |cpu| ladder(cpu, k, point))
            }
        }
    };
}

#[cfg(curve_e)]
double_odd!(super::curves::CurveE, ["jq255e", "do255e"]);
#[cfg(curve_s)]
double_odd!(super::curves::CurveS, ["jq255s", "do255s"]);
