//! Between points and bytes: the canonical encoding w = √(s/x), the uncompressed one, and the map.
//!
//! Sections are those of "Faster Complete Formulas for the GLS254 Binary Curve". Functions with a
//! parameter `N` take up to `N` vectors of items, and do one inversion for all.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::Gls254;
use super::affine::Affine;
use super::point::{A, B, ONE, Point, SQRT_B, ZERO, mul_b, mul_sqrt_b};
use crate::arch::{BinaryCpu, Vector, enter};
use crate::ct::{Mask, Masks, Select};
use crate::curve::Encoding;
use crate::curve::group::{AffinePoints, Curve, Line, Points, Stored};
use crate::field::gf254::{self, Element, Gf254, element};

/// 1/z = z^126 + z^62.
const Z_INVERSE: Element = element(1 << 126 | 1 << 62, 0);

/// √(S/T). Only the neutral has T = 0, and as 1/0 is taken to be 0, it needs no case of its own.
/// A.5.
#[inline(always)]
pub(super) fn encode<V: Vector, const N: usize>(
    cpu: V::Cpu,
    points: &[Stored],
    encodings: &mut [Encoding],
) {
    enter!(cpu, {
        let mut T = [Gf254::<V>::splat(cpu, ZERO); N];
        for (T, points) in T.iter_mut().zip(points.chunks(V::LANES)) {
            *T = Gf254::from_fn(cpu, |lane| points[lane.min(points.len() - 1)][3]);
        }
        Gf254::invert_all::<N>(cpu, &mut T[..points.len().div_ceil(V::LANES)]);
        let vectors = points.chunks(V::LANES).zip(encodings.chunks_mut(V::LANES));
        for (T_inverse, (points, encodings)) in T.iter().zip(vectors) {
            let S = Gf254::from_fn(cpu, |lane| points[lane.min(points.len() - 1)][1]);
            let w = (S * *T_inverse).sqrt();
            for (lane, encoding) in encodings.iter_mut().enumerate() {
                *encoding = w.encode(lane);
            }
        }
    })
}

/// Decodes each item, and tells whether it is an element. A.5.
#[inline(always)]
pub(super) fn decode<V: Vector, const N: usize>(
    cpu: V::Cpu,
    encodings: &[Encoding],
    points: &mut [Stored],
    valid: &mut [Mask],
) {
    enter!(cpu, {
        let zero = Gf254::<V>::splat(cpu, ZERO);
        let (mut w, mut d_inverse) = ([zero; N], [zero; N]);
        for (i, encodings) in encodings.chunks(V::LANES).enumerate() {
            w[i] = Gf254::from_fn(cpu, |lane| encodings.get(lane).map_or(ZERO, gf254::from_bytes));
            d_inverse[i] = w[i].square() + w[i] + zero.constant(A);
        }
        Gf254::invert_all::<N>(cpu, &mut d_inverse[..encodings.len().div_ceil(V::LANES)]);

        for (i, encodings) in encodings.chunks(V::LANES).enumerate() {
            let e = mul_b(d_inverse[i].square());
            let (is_neutral, has_no_point) = (w[i].is_zero(), e.has_trace_one());
            let Point { X, S, Z, .. } = lift(w[i], e);
            let X = Gf254::select(is_neutral, zero, X);
            let found = Point { X, S: S + zero.constant(B).only_if(is_neutral), Z, T: X };
            for (lane, encoding) in encodings.iter().enumerate() {
                points[i * V::LANES + lane] = found.lane(lane);
                valid[i * V::LANES + lane] = gf254::is_canonical(encoding)
                    & (is_neutral.lane(lane) | !has_no_point.lane(lane));
            }
        }
    })
}

/// The point with this w, given e = b/d² of trace 0, where d = w² + w + a. 3.1, steps 5 to 7.
#[inline(always)]
fn lift<V: Vector>(w: Gf254<V>, e: Gf254<V>) -> Point<V> {
    enter!(w.cpu(), {
        let ww = w.square();
        let d = ww + w + w.constant(A);
        let x = d * e.qsolve();
        // The other root adds d, whose trace is 1.
        let x = x + d.only_if(x.has_trace_one());
        Point { X: x, S: x * ww, Z: w.constant(ONE), T: x }
    })
}

/// The sum of the images of one or two inputs. 3.1.
#[inline(always)]
pub(super) fn map_and_add<C: BinaryCpu>(cpu: C, inputs: &[[u8; 32]]) -> Stored {
    let zz = Gf254::<C::One>::splat(cpu, element(4, 0));
    let (mut c, mut inverses) = ([zz; 2], [zz; 2]);
    for (i, mut bits) in inputs.iter().copied().enumerate() {
        // Tr(c) = 1 and Tr(c/z) = 0.
        (bits[15], bits[16], bits[31]) = (bits[15] & 0x7F, bits[16] & !3 | 1, bits[31] & 0x7F);
        c[i] = Gf254::splat(cpu, gf254::from_bytes(&bits));
        inverses[i] = c[i] * (c[i] + zz);
    }
    Gf254::invert_all::<2>(cpu, &mut inverses[..inputs.len()]);

    let mut sum = Point::splat(cpu, &Gls254::NEUTRAL);
    for (i, input) in inputs.iter().enumerate() {
        let (m1, m2) = (c[i], c[i] + zz);
        let m3 = m1 + (m1 * m1.constant(Z_INVERSE)).square();
        let scale = mul_b(inverses[i]);
        let (e1, e2) = (scale * m2, scale * m1);
        // e1 + e2 + e3 = 0, so one of them has trace 0.
        let (not_1, not_2) = (e1.has_trace_one(), e2.has_trace_one());
        let m = Gf254::select(not_1, Gf254::select(not_2, m3, m2), m1);
        let e = Gf254::select(not_1, e2 + e1.only_if(not_2), e1);

        let image = lift(m.sqrt().qsolve().with_bit_0(input[16]), e);
        sum = if i == 0 { image } else { sum.add(&image) };
    }
    sum.lane(0)
}

/// X, then S, in scaled affine coordinates. 3.3.
#[inline(always)]
pub(super) fn encode_uncompressed<V: Vector>(point: Point<V>) -> [u8; 64] {
    let Affine { X, S } = Affine::new(&point, mul_sqrt_b(point.Z).invert());
    let mut bytes = [0; 64];
    bytes.copy_from_slice([X.encode(0), S.encode(0)].as_flattened());
    bytes
}

/// The point, and whether it is an element: s² + x·s = (x² + a·x + b)² and Tr(x) = 0.
#[inline(always)]
pub(super) fn decode_uncompressed<C: BinaryCpu>(cpu: C, bytes: &[u8; 64]) -> (Stored, Mask) {
    let halves = bytes.as_chunks().0;
    let entry = Line([gf254::from_bytes(&halves[0]), gf254::from_bytes(&halves[1])]);
    let point @ Affine { X, S } = Affine::<C::One>::from_fn(cpu, |_| &entry);
    // Both sides are divided by b.
    let right = (mul_sqrt_b(X.square()) + X.mul_u() + X.constant(SQRT_B)).square();
    let on_curve = (S * (S + X) + right).is_zero().lane(0);
    let in_group = !mul_sqrt_b(X).has_trace_one().lane(0);
    let canonical = gf254::is_canonical(&halves[0]) & gf254::is_canonical(&halves[1]);
    (point.extend().lane(0), canonical & on_curve & in_group)
}
