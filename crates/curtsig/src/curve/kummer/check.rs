//! The biquadratic forms, which tell a sum or difference without computing it: section 5.

use super::point::{EPSILON, EPSILON_HAT, MU_HAT, Point};
use crate::field::gf127::{Element, Gf127};

/// For the signed constants, this is minus the value that is printed in 5.4.
pub(super) const C: Gf127 = Gf127::new(0x3F0A_F110_5CDF_5D22_B908_1C27_3222_57BC);

/// Replaces p by B₁₁ to B₄₄, and overwrites q: equations (16) to (19).
///
/// Their dot products with permuted vectors are convolutions, which Had turns into products by
/// coordinates; and Had(κ) is 44ε. Cost: 4M + 8S + 16C, where algorithm 13 has 16M + 8S + 28C.
#[inline(always)]
fn diagonal<F: Element>(p: &mut Point<F>, q: &mut Point<F>) {
    q.square().times(&EPSILON_HAT).hadamard();
    p.square().times(&EPSILON_HAT).hadamard().mul(q).times(&EPSILON).hadamard();
    p.times(&const { [11 * MU_HAT[0], 11 * MU_HAT[1], 11 * MU_HAT[2], 11 * MU_HAT[3]] });
}

/// The indices i and j of one of the other forms, and then k and l, the two that are left.
const PAIRS: [[u8; 4]; 6] =
    [[0, 1, 2, 3], [2, 3, 0, 1], [0, 2, 1, 3], [1, 3, 0, 2], [0, 3, 1, 2], [1, 2, 0, 3]];

/// Algorithm 3: whether ±r is ±(p + q) or ±(p − q). It overwrites all three.
#[inline(never)]
pub(super) fn check_vartime(p: &mut Point, q: &mut Point, r: &mut Point) -> bool {
    all_forms(p, q, r, &C, |value| value.is_zero().declassify())
}

/// Gives `accept` the six values that must be zero, until it refuses one. `c` is [`C`].
#[inline(always)]
pub(super) fn all_forms<F: Element>(
    p: &mut Point<F>,
    q: &mut Point<F>,
    r: &mut Point<F>,
    c: &F,
    mut accept: impl FnMut(&F) -> bool,
) -> bool {
    let (mut b, mut spare) = (*p.hadamard(), *q.hadamard());
    diagonal(&mut b, &mut spare);
    let (p, q, r, b) = (&p.0, &q.0, &r.hadamard().0, &b.0);
    PAIRS.iter().all(|indices| {
        let [i, j, k, l] = indices.map(|index| usize::from(index % 4));
        let factors = [(p, i, j), (p, k, l), (q, i, j), (q, k, l)];
        for (product, (x, i, j)) in spare.0.iter_mut().zip(factors) {
            *product = x[i];
            product.mul_by(&x[j]);
        }
        // Equation (20). Each factor fits 16 bits.
        let [p_ij, p_kl, q_ij, q_kl] = &mut spare.0;
        let m = |i: usize, j: usize| MU_HAT[i] as i16 * MU_HAT[j] as i16;
        let form = p_ij.minus(p_kl).mul_by(q_ij.minus(q_kl)).scale(m(k, l).into());
        form.plus(p_kl.mul_by(q_kl).scale((m(i, j) - m(k, l)).into()));
        let twice_b_ij = form.mul_by(c);
        for factor in [2 * m(i, j), m(i, k) - m(j, l), m(i, l) - m(j, k)] {
            twice_b_ij.scale(factor.into());
        }
        // (Bⱼⱼ·rᵢ − 2Bᵢⱼ·rⱼ)·rᵢ + Bᵢᵢ·rⱼ²
        let (value, last) = (q_ij, q_kl);
        (*value, *last) = (r[i], r[j]);
        value.mul_by(&b[j]).minus(twice_b_ij.mul_by(&r[j])).mul_by(&r[i]);
        accept(value.plus(last.square_in_place().mul_by(&b[i])))
    })
}
