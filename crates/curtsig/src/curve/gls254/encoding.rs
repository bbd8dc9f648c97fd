//! Between points and bytes: the canonical encoding w = √(s/x), the uncompressed one, and the map.
//!
//! Sections are those of "Faster Complete Formulas for the GLS254 Binary Curve". Functions with a
//! parameter `N` take up to `N` vectors of items, and do one inversion for all.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::point::{A, Affine, NEUTRAL, Point, SQRT_B, StoredPoint, ZERO, extend, mul_sqrt_b};
use crate::arch::{BinaryCpu, Vector, enter};
use crate::ct::{Mask, Masks, Select};
use crate::curve::Encoding;
use crate::field::gf254::{self, Element, Gf254, element};

const SQRT_B_INVERSE: Element = element(0x401F_EFF8_03FD_FF00_3FA0_0FF7_F401_FEFE, 0);
/// 1/z = z^126 + z^62.
const Z_INVERSE: Element = element(1 << 126 | 1 << 62, 0);

/// Encodes the points that `vector(i)` gives for each vector of items. A.5.
#[inline(always)]
pub(super) fn encode<V: Vector, const N: usize>(
    cpu: V::Cpu,
    encodings: &mut [Encoding],
    mut vector: impl FnMut(usize) -> Point<V>,
) {
    let count = encodings.len().div_ceil(V::LANES);
    let (mut S, mut T) = ([Gf254::splat(cpu, ZERO); N], [Gf254::splat(cpu, ZERO); N]);
    for i in 0..count {
        Point { S: S[i], T: T[i], .. } = vector(i);
    }
    encode_fractions::<V, N>(cpu, &S, &mut T[..count], encodings);
}

/// √(S/T). Only the neutral has T = 0, and as 1/0 is taken to be 0, it needs no case of its own.
#[inline(always)]
fn encode_fractions<V: Vector, const N: usize>(
    cpu: V::Cpu,
    S: &[Gf254<V>],
    T: &mut [Gf254<V>],
    encodings: &mut [Encoding],
) {
    enter!(cpu, {
        Gf254::invert_all::<N>(cpu, T);
        for ((&S, &T_inverse), encodings) in S.iter().zip(&*T).zip(encodings.chunks_mut(V::LANES)) {
            let w = (S * T_inverse).sqrt();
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
    valid: &mut [Mask],
) -> [Affine<V>; N] {
    enter!(cpu, {
        let zero = Gf254::<V>::splat(cpu, ZERO);
        let (mut w, mut d_inverse) = ([zero; N], [zero; N]);
        let count = encodings.len().div_ceil(V::LANES);
        for (i, encodings) in encodings.chunks(V::LANES).enumerate() {
            w[i] = Gf254::from_fn(cpu, |lane| encodings.get(lane).map_or(ZERO, gf254::from_bytes));
            d_inverse[i] = w[i].square() + w[i] + zero.constant(A);
        }
        Gf254::invert_all::<N>(cpu, &mut d_inverse[..count]);

        let mut points = [Affine { X: zero, S: zero }; N];
        for (i, (valid, encodings)) in
            valid.chunks_mut(V::LANES).zip(encodings.chunks(V::LANES)).enumerate()
        {
            let e = mul_sqrt_b(d_inverse[i]).square();
            let (is_neutral, has_no_point) = (w[i].is_zero(), e.has_trace_one());
            points[i] = Affine::select(is_neutral, Affine::splat(cpu, &NEUTRAL), lift(w[i], e));
            for (lane, (valid, encoding)) in valid.iter_mut().zip(encodings).enumerate() {
                *valid = gf254::is_canonical(encoding)
                    & (is_neutral.lane(lane) | !has_no_point.lane(lane));
            }
        }
        points
    })
}

/// The point with this w, given e = b/d² of trace 0, where d = w² + w + a. 3.1, steps 5 to 7.
#[inline(always)]
fn lift<V: Vector>(w: Gf254<V>, e: Gf254<V>) -> Affine<V> {
    enter!(w.cpu(), {
        let ww = w.square();
        let scaled_d = (ww + w + w.constant(A)) * w.constant(SQRT_B_INVERSE);
        let X = scaled_d * e.qsolve();
        // The other root adds d, whose trace is 1, to x = √b·X.
        let X = X + scaled_d.only_if(mul_sqrt_b(X).has_trace_one());
        Affine { X, S: X * ww }
    })
}

/// The sum of the images of one or two inputs. 3.1.
#[inline(always)]
pub(super) fn map_and_add<C: BinaryCpu>(cpu: C, inputs: &[[u8; 32]]) -> StoredPoint {
    let zz = Gf254::<C::Narrow>::splat(cpu, element(4, 0));
    let (mut c, mut inverses) = ([zz; 2], [zz; 2]);
    for (i, mut bits) in inputs.iter().copied().enumerate() {
        // Tr(c) = 1 and Tr(c/z) = 0.
        (bits[15], bits[16], bits[31]) = (bits[15] & 0x7F, bits[16] & !3 | 1, bits[31] & 0x7F);
        c[i] = Gf254::splat(cpu, gf254::from_bytes(&bits));
        inverses[i] = c[i] * (c[i] + zz);
    }
    Gf254::invert_all::<2>(cpu, &mut inverses[..inputs.len()]);

    let mut sum = Point::splat(cpu, &extend(NEUTRAL));
    for (i, input) in inputs.iter().enumerate() {
        let (m1, m2) = (c[i], c[i] + zz);
        let m3 = m1 + (m1 * m1.constant(Z_INVERSE)).square();
        let scale = inverses[i] + inverses[i].mul_z_pow(54);
        let (e1, e2) = (scale * m2, scale * m1);
        // e1 + e2 + e3 = 0, so one of them has trace 0.
        let (not_1, not_2) = (e1.has_trace_one(), e2.has_trace_one());
        let m = Gf254::select(not_1, Gf254::select(not_2, m3, m2), m1);
        let e = Gf254::select(not_1, e2 + e1.only_if(not_2), e1);

        let image = lift(m.sqrt().qsolve().with_bit_0(input[16]), e).extend();
        sum = if i == 0 { image } else { sum.add(&image) };
    }
    sum.lane(0)
}

/// X, then S, in scaled affine coordinates. 3.3.
#[inline(always)]
pub(super) fn encode_uncompressed<V: Vector>(point: Point<V>) -> [u8; 64] {
    let Affine { X, S } = point.to_affine(point.Z.invert());
    let mut bytes = [0; 64];
    bytes.copy_from_slice([X.encode(0), S.encode(0)].as_flattened());
    bytes
}

/// The point, and whether it is an element: s² + x·s = (x² + a·x + b)² and Tr(x) = 0.
#[inline(always)]
pub(super) fn decode_uncompressed<C: BinaryCpu>(cpu: C, bytes: &[u8; 64]) -> (StoredPoint, Mask) {
    let halves = bytes.as_chunks().0;
    let stored = [gf254::from_bytes(&halves[0]), gf254::from_bytes(&halves[1])];
    let Affine { X, S } = Affine::<C::Narrow>::splat(cpu, &stored);
    // Both sides are divided by b.
    let right = (mul_sqrt_b(X.square()) + X.mul_u() + X.constant(SQRT_B)).square();
    let on_curve = (S * (S + X) + right).is_zero().lane(0);
    let in_group = !mul_sqrt_b(X).has_trace_one().lane(0);
    let canonical = gf254::is_canonical(&halves[0]) & gf254::is_canonical(&halves[1]);
    (extend(stored), canonical & on_curve & in_group)
}
