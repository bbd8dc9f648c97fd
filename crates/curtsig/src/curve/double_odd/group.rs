//! The four groups: each curve, in each of two encodings.

use core::marker::PhantomData;

use super::affine::Affine;
use super::curves::{CurveField, Parameters};
use super::encoding::{self, Form};
use super::point::Point;
use crate::arch::dispatch_prime;
use crate::ct::Mask;
use crate::curve::arithmetic::{Arithmetic, arithmetic};
use crate::curve::extended::PrimeCurve;
use crate::curve::multiply::store;
use crate::curve::points::{Points, Stored};
use crate::curve::{BATCH, Encoding, Group};
use crate::field::gf255::{PrimeCpu, PrimeField};
use crate::scalar::Residue;
#[cfg(x86_simd)]
use crate::{curve::spread::Four, field::gf255};

/// A double-odd curve, with elements encoded by their coordinate u, or if `OLDER` by w = 1/u.
#[derive(Clone, Copy, Debug)]
pub struct Encoded<C, const OLDER: bool>(PhantomData<C>);

pub(crate) type Jq255<C> = Encoded<C, false>;
pub(crate) type Do255<C> = Encoded<C, true>;

impl<C, const OLDER: bool> Encoded<C, OLDER> {
    const FORM: Form = if OLDER { Form::W } else { Form::U };
}

/// What the two groups of a curve need beyond its arithmetic. Each function picks the backend.
#[doc(hidden)]
pub trait DoubleOdd: Arithmetic {
    /// Of the groups in jq255's and in do255's encoding.
    const NAMES: [&'static str; 2];

    fn decode(form: Form, encodings: &[Encoding], points: &mut [Stored], valid: &mut [Mask]);
    fn encode(form: Form, points: &[Stored], encodings: &mut [Encoding]);
    fn map_and_add(inputs: &[[u8; 32]]) -> Stored;
    fn to_odd(point: &Stored) -> Stored;
    fn ladder(k: &Residue<Self>, point: &Encoding) -> (Encoding, Mask);
}

impl<C: DoubleOdd, const OLDER: bool> Group for Encoded<C, OLDER> {
    type Curve = C;

    fn decode_each(encodings: &[Encoding], points: &mut [Stored], valid: &mut [Mask]) {
        C::decode(Self::FORM, encodings, points, valid);
    }

    fn encode_each(points: &[Stored], encodings: &mut [Encoding]) {
        C::encode(Self::FORM, points, encodings);
    }

    fn map_and_add(inputs: &[[u8; 32]]) -> Stored {
        C::map_and_add(inputs)
    }
}

impl<C: Parameters> PrimeCurve for C {
    type Point<F: PrimeField<Modulus = C>> = Point<F>;
    type Affine<F: PrimeField<Modulus = C>> = Affine<F>;

    const NEGATION: [i64; 4] = [1, 1, -1, 1];
    #[cfg(x86_simd)]
    const ZETA: Stored = [gf255::ONE, gf255::ONE, super::curves::ETA, gf255::minus::<C>(1)];

    #[cfg(x86_simd)]
    #[inline(always)]
    fn spread_add(a: Four<C>, b: Four<C>) -> Four<C> {
        super::spread::add(a, b)
    }

    #[cfg(x86_simd)]
    #[inline(always)]
    fn spread_double(point: Four<C>, n: u32) -> Four<C> {
        super::spread::double_n(point, n)
    }
}

#[inline(always)]
fn decode<C: Parameters, B: PrimeCpu>(
    cpu: B,
    form: Form,
    encodings: &[Encoding],
    points: &mut [Stored],
    valid: &mut [Mask],
) {
    #[inline(always)]
    fn on<F: CurveField>(
        cpu: F::Cpu,
        form: Form,
        encodings: &[Encoding],
        points: &mut [Stored],
        valid: &mut [Mask],
    ) {
        let outputs = points.chunks_mut(F::LANES).zip(valid.chunks_mut(F::LANES));
        for (encodings, (points, valid)) in encodings.chunks(F::LANES).zip(outputs) {
            let decoded = match form {
                Form::U => encoding::decode_u::<F>(cpu, encodings, valid),
                _ => encoding::decode_w::<F>(cpu, encodings, valid),
            };
            store(&decoded, points);
        }
    }
    match encodings {
        [_] => on::<B::Narrow<C>>(cpu, form, encodings, points, valid),
        _ => on::<B::Wide<C>>(cpu, form, encodings, points, valid),
    }
}

#[inline(always)]
fn encode<C: Parameters, B: PrimeCpu>(
    cpu: B,
    form: Form,
    points: &[Stored],
    encodings: &mut [Encoding],
) {
    match points {
        [_] => encoding::encode::<B::Narrow<C>, 1>(cpu, form, points, encodings),
        _ => encoding::encode::<B::Wide<C>, BATCH>(cpu, form, points, encodings),
    }
}

#[inline(always)]
fn to_odd<C: Parameters, B: PrimeCpu>(cpu: B, point: &Stored) -> Stored {
    Point::<B::Narrow<C>>::splat(cpu, point).to_odd().lane(0)
}

#[inline(always)]
fn map_and_add<C: Parameters, B: PrimeCpu>(cpu: B, inputs: &[[u8; 32]]) -> Stored {
    super::map::map_and_add::<B::Narrow<C>>(cpu, inputs)
}

#[inline(always)]
fn ladder<C: Parameters, B: PrimeCpu>(
    cpu: B,
    k: &Residue<C>,
    point: &Encoding,
) -> (Encoding, Mask) {
    super::ladder::mul_w_squared::<B::Narrow<C>>(cpu, k.limbs(), point)
}

/// A macro for the reason given at [`arithmetic!`].
macro_rules! double_odd {
    ($curve:ty, $names:expr) => {
        arithmetic!($curve, dispatch_prime);

        impl DoubleOdd for $curve {
            const NAMES: [&'static str; 2] = $names;

            fn decode(
                form: Form,
                encodings: &[Encoding],
                points: &mut [Stored],
                valid: &mut [Mask],
            ) {
                // Apart, so that a program links only the form that it uses.
                match form {
                    Form::U => dispatch_prime!(|cpu| {
                        decode::<Self, _>(cpu, Form::U, encodings, points, valid)
                    }),
                    _ => dispatch_prime!(|cpu| {
                        decode::<Self, _>(cpu, Form::W, encodings, points, valid)
                    }),
                }
            }

            fn encode(form: Form, points: &[Stored], encodings: &mut [Encoding]) {
                dispatch_prime!(|cpu| encode::<Self, _>(cpu, form, points, encodings))
            }

            fn map_and_add(inputs: &[[u8; 32]]) -> Stored {
                dispatch_prime!(|cpu| map_and_add::<Self, _>(cpu, inputs))
            }

            fn to_odd(point: &Stored) -> Stored {
                dispatch_prime!(|cpu| to_odd::<Self, _>(cpu, point))
            }

            fn ladder(k: &Residue<Self>, point: &Encoding) -> (Encoding, Mask) {
                dispatch_prime!(|cpu| ladder(cpu, k, point))
            }
        }
    };
}

#[cfg(curve_e)]
double_odd!(super::curves::CurveE, ["jq255e", "do255e"]);
#[cfg(curve_s)]
double_odd!(super::curves::CurveS, ["jq255s", "do255s"]);
