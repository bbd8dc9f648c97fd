//! do255's key agreement with no table and no square root, for devices with little memory.
//!
//! This is the x-only ladder of the double-odd curves' site, on the dual curve, whose constants are
//! A = −2a and B = a² − 4b. There, the image of a point has x = B/w².

#![allow(non_snake_case, reason = "the site's letters")]

use super::curves::CurveField;
use super::encoding::{equation_of_x, judge, read, write};
use crate::arch::{MAX_LANES, enter};
use crate::ct::{Mask, Masks};
use crate::curve::Encoding;
use crate::field::gf255::Loose;

/// x = X/Z.
type Fraction<F> = [F; 2];

/// w² of k·P, for k below 2^255; and whether P is an element other than the neutral. If not, the
/// result is of no use. `F` should have one lane. Cost 8M + 2S a bit.
#[inline(always)]
pub(crate) fn mul_w_squared<F: CurveField>(
    cpu: F::Cpu,
    k: &[u64; 4],
    point: &Encoding,
) -> (Encoding, Mask) {
    enter!(cpu, {
        let (A, B) = (-2 * F::A, F::EQUATION.d());
        let (point, mut valid) = (core::slice::from_ref(point), [Mask::FALSE]);
        let w = read::<F>(cpu, point);
        let ww = w.mul_compact(w);
        // For w = 0 the discriminant is B, which is not a square.
        judge::<F>(point, equation_of_x(ww).1.is_square(), &mut valid);

        let mut low = [w.integer(0).carry(), w.integer(1).carry()];
        let mut high = [w.integer(B).carry(), ww];
        let B_ww = ww.times(B).carry();
        let mut swapped = 0;
        for i in (0..255).rev() {
            let bit = (k[i / 64] >> (i % 64) & 1) as i16;
            swap_if(bit ^ swapped, &mut low, &mut high);
            swapped = bit;
            high = add(&low, &high, B_ww);
            low = isogeny(&low, A, B, A * A - 4 * B);
            low = isogeny(&low, -2 * A, A * A - 4 * B, 4 * B);
        }
        swap_if(swapped, &mut low, &mut high);

        let ([X, Z], mut product) = (low, [[0; 32]]);
        write(Z.times(B).carry().mul_compact(X.invert()), &mut product);
        (product[0], valid[0])
    })
}

#[inline(always)]
fn swap_if<F: CurveField>(bit: i16, [X1, Z1]: &mut Fraction<F>, [X2, Z2]: &mut Fraction<F>) {
    let (_, mask) = F::Mask::split_digits(X1.cpu(), &[bit.wrapping_neg(); MAX_LANES]);
    F::swap_if(mask, X1, X2);
    F::swap_if(mask, Z1, Z2);
}

/// The sum of two points whose difference has x = B/w²: (B·w²·(X₁Z₂ − X₂Z₁)² : (X₁X₂ − B·Z₁Z₂)²).
#[inline(always)]
fn add<F: CurveField>(&[X1, Z1]: &Fraction<F>, &[X2, Z2]: &Fraction<F>, B_ww: F) -> Fraction<F> {
    let (XX, ZZ) = (X1.mul_compact(X2), Z1.mul_compact(Z2));
    let cross = (X1 - Z1).carry().mul_compact((X2 + Z2).carry()) - XX + ZZ;
    [cross.carry().square().mul_compact(B_ww), (ZZ.times(-F::EQUATION.d()) + XX).carry().square()]
}

/// Half a doubling: (scale·XZ : X² + a·XZ + b·Z²).
#[inline(always)]
fn isogeny<F: CurveField>(&[X, Z]: &Fraction<F>, a: i32, b: i32, scale: i32) -> Fraction<F> {
    let XZ = X.mul_compact(Z);
    let product = (X + Z).carry().mul_compact((Z.times(b) + X).carry());
    [XZ.times(scale).carry(), (XZ.times(a - 1 - b) + product).carry()]
}
