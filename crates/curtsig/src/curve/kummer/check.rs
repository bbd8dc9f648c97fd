//! The biquadratic forms, which tell a sum or difference without computing it: section 5.

use super::point::{EPSILON, EPSILON_HAT, MU_HAT, Point};
use crate::field::gf127::{Element, Gf127};

/// For the signed constants, this is minus the value that is printed in 5.4.
pub(super) const C: Gf127 = Gf127::new(0x3F0A_F110_5CDF_5D22_B908_1C27_3222_57BC);

/// B₁₁ to B₄₄: equations (16) to (19).
///
/// Their dot products with permuted vectors are convolutions, which Had turns into products by
/// coordinates; and Had(κ) is 44ε. Cost: 4M + 8S + 16C, where algorithm 13 has 16M + 8S + 28C.
fn diagonal<F: Element>(mut p: Point<F>, mut q: Point<F>) -> Point<F> {
    q.square().times(&EPSILON_HAT).hadamard();
    p.square().times(&EPSILON_HAT).hadamard().mul(&q).times(&EPSILON).hadamard();
    *p.times(&const { [11 * MU_HAT[0], 11 * MU_HAT[1], 11 * MU_HAT[2], 11 * MU_HAT[3]] })
}

/// Algorithm 3: whether ±r is ±(p + q) or ±(p − q).
#[inline(never)]
pub(super) fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
    all_forms(p, q, r, C, |value| value.is_zero().declassify())
}

/// Gives `accept` the six values that must be zero, until it refuses one. `c` is [`C`].
#[inline(always)]
pub(super) fn all_forms<F: Element>(
    p: &Point<F>,
    q: &Point<F>,
    r: &Point<F>,
    c: F,
    mut accept: impl FnMut(F) -> bool,
) -> bool {
    let (mut p, mut q, mut r) = (*p, *q, *r);
    let b = diagonal(*p.hadamard(), *q.hadamard()).0;
    let (p, q, r, m) = (&p.0, &q.0, &r.hadamard().0, &MU_HAT);
    [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]].into_iter().all(|[i, j, k, l]: [usize; 4]| {
        // The forms for (i, j) and for (k, l) share these.
        let (p_ij, p_kl, q_ij, q_kl) = (p[i] * p[j], p[k] * p[l], q[i] * q[j], q[k] * q[l]);
        let differences = (p_ij - p_kl) * (q_ij - q_kl);
        let sides = [([i, j, k, l], p_kl * q_kl), ([k, l, i, j], p_ij * q_ij)];
        sides.into_iter().all(|([i, j, k, l], others)| {
            // Equation (20).
            let (m_ij, m_kl) = (m[i] * m[j], m[k] * m[l]);
            let c_ij = (m[i] * m[k] - m[j] * m[l]) * (m[i] * m[l] - m[j] * m[k]);
            let form = differences.times(m_kl * 2 * m_ij) + others.times((m_ij - m_kl) * 2 * m_ij);
            let twice_b_ij = form.times(c_ij) * c;
            accept((b[j] * r[i] - twice_b_ij * r[j]) * r[i] + b[i] * r[j].square())
        })
    })
}
