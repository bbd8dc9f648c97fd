//! The four groups: each curve, in each of two encodings.

use core::marker::PhantomData;

use super::curves::{self, CurveE, CurveField, CurveS};
use super::encoding::{self, Form};
use super::lanes::Entry;
use super::point::Point;
use crate::arch::{Portable, dispatch_prime};
use crate::ct::{Mask, Masks};
use crate::curve::arithmetic::{Arithmetic, arithmetic};
use crate::curve::multiply::{base::base_tables, load, store};
use crate::curve::points::{Curve, CurveCpu, Line, Stored};
use crate::curve::{BATCH, Encoding, Group};
use crate::field::gf255::PrimeCpu;
use crate::scalar::Residue;
use crate::scalar::digits::{Multiplier, Shape};

/// A double-odd curve, with elements encoded by their coordinate u.
#[derive(Clone, Copy, Debug)]
pub struct Jq255<C>(PhantomData<C>);

/// A double-odd curve, with elements encoded by their coordinate w = 1/u.
#[derive(Clone, Copy, Debug)]
pub struct Do255<C>(PhantomData<C>);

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

impl<C: DoubleOdd> Group for Jq255<C> {
    type Curve = C;

    fn decode_each(encodings: &[Encoding], points: &mut [Stored], valid: &mut [Mask]) {
        C::decode(Form::U, encodings, points, valid);
    }

    fn encode_each(points: &[Stored], encodings: &mut [Encoding]) {
        C::encode(Form::U, points, encodings);
    }

    fn map_and_add(inputs: &[[u8; 32]]) -> Stored {
        C::map_and_add(inputs)
    }
}

impl<C: DoubleOdd> Group for Do255<C> {
    type Curve = C;

    fn decode_each(encodings: &[Encoding], points: &mut [Stored], valid: &mut [Mask]) {
        C::decode(Form::W, encodings, points, valid);
    }

    fn encode_each(points: &[Stored], encodings: &mut [Encoding]) {
        C::encode(Form::W, points, encodings);
    }

    fn map_and_add(inputs: &[[u8; 32]]) -> Stored {
        C::map_and_add(inputs)
    }
}

/// A curve of this family.
pub(super) trait Family: curves::Curve + Curve<Entry = Line> {}
impl<C: curves::Curve + Curve<Entry = Line>> Family for C {}

/// The backends that have no lanes for prime fields.
pub(crate) trait OneLane: PrimeCpu {}
impl OneLane for Portable {}
#[cfg(x86_simd)]
impl OneLane for crate::arch::Adx {}

#[inline(always)]
fn decode<C: Family, B: PrimeCpu>(
    cpu: B,
    form: Form,
    encodings: &[Encoding],
    points: &mut [Stored],
    valid: &mut [Mask],
) {
    #[inline(always)]
    fn on<F: CurveField<Modulus: Family>>(
        cpu: F::Cpu,
        form: Form,
        encodings: &[Encoding],
        points: &mut [Stored],
        valid: &mut [Mask],
    ) {
        let outputs = points.chunks_mut(F::LANES).zip(valid.chunks_mut(F::LANES));
        for (encodings, (points, valid)) in encodings.chunks(F::LANES).zip(outputs) {
            let decoded = match form {
                Form::U => encoding::decode_u::<F>(cpu, encodings, valid).extend(),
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
fn encode<C: Family, B: PrimeCpu>(
    cpu: B,
    form: Form,
    points: &[Stored],
    encodings: &mut [Encoding],
) {
    #[inline(always)]
    fn on<F: CurveField<Modulus: Family>, const N: usize>(
        cpu: F::Cpu,
        form: Form,
        points: &[Stored],
        encodings: &mut [Encoding],
    ) {
        encoding::encode::<F, N>(cpu, form, encodings, |i| load(cpu, &points[i * F::LANES..]));
    }
    match points {
        [_] => on::<B::Narrow<C>, 1>(cpu, form, points, encodings),
        _ => on::<B::Wide<C>, BATCH>(cpu, form, points, encodings),
    }
}

#[inline(always)]
fn equal<C: Family, B: PrimeCpu>(cpu: B, a: &Stored, b: &Stored) -> Mask {
    Point::<B::Narrow<C>>::splat(cpu, a).equals(&Point::splat(cpu, b)).lane(0)
}

#[inline(always)]
fn to_odd<C: Family, B: PrimeCpu>(cpu: B, point: &Stored) -> Stored {
    Point::<B::Narrow<C>>::splat(cpu, point).to_odd().lane(0)
}

#[inline(always)]
fn map_and_add<C: Family, B: PrimeCpu>(cpu: B, inputs: &[[u8; 32]]) -> Stored {
    super::map::map_and_add::<B::Narrow<C>>(cpu, inputs)
}

#[inline(always)]
fn ladder<C: Family, B: PrimeCpu>(cpu: B, k: &Residue<C>, point: &Encoding) -> (Encoding, Mask) {
    super::ladder::mul_w_squared::<B::Narrow<C>>(cpu, &k.limbs(), point)
}

/// All that follows from a curve's constants. A macro for the reason given at [`arithmetic!`].
macro_rules! double_odd {
    ($curve:ident, $names:expr, $tables:ident $(, $lattice:expr)?) => {
        impl Curve for $curve {
            type Entry = Line;

            const NEUTRAL: Stored = super::point::extend(super::point::neutral::<Self>());
            const GENERATOR: Stored = super::point::extend(<Self as curves::Curve>::GENERATOR);
            const NEUTRAL_ENTRY: Line = Line([Self::NEUTRAL[0], Self::NEUTRAL[2]]);
            base_tables!($curve, super::$tables, Line);
            const KEY_TABLE_KIB: usize = 256;

            $(
                const SCALAR: Shape = Shape { parts: 2, bits: 127 };

                #[inline]
                fn split(k: &Residue<Self>) -> Multiplier {
                    $lattice.split(*k)
                }
            )?
        }

        impl<B: OneLane> CurveCpu<$curve> for B {
            type Narrow = Point<B::Narrow<$curve>>;
            type Chain = Point<B::Narrow<$curve>>;
            type Wide = Point<B::Narrow<$curve>>;
            type Affine = Entry<B::Narrow<$curve>>;

            #[inline(always)]
            fn equal(self, a: &Stored, b: &Stored) -> Mask {
                equal::<$curve, _>(self, a, b)
            }
        }

        #[cfg(x86_simd)]
        impl CurveCpu<$curve> for crate::arch::Avx512 {
            type Narrow = super::spread::Spread<$curve>;
            type Chain = super::spread::Spread<$curve>;
            type Wide = Point<<Self as PrimeCpu>::Wide<$curve>>;
            type Affine = Entry<<Self as PrimeCpu>::Wide<$curve>>;

            #[inline(always)]
            fn equal(self, a: &Stored, b: &Stored) -> Mask {
                equal::<$curve, _>(self, a, b)
            }
        }

        arithmetic!($curve, dispatch_prime);

        impl DoubleOdd for $curve {
            const NAMES: [&'static str; 2] = $names;

            fn decode(form: Form, encodings: &[Encoding], points: &mut [Stored], valid: &mut [Mask]) {
                dispatch_prime!(|cpu| decode::<Self, _>(cpu, form, encodings, points, valid))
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
double_odd!(CurveE, ["jq255e", "do255e"], tables_e, curves::LATTICE);
#[cfg(curve_s)]
double_odd!(CurveS, ["jq255s", "do255s"], tables_s);
