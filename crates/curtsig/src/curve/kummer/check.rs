//! The biquadratic forms, which tell a sum or difference without computing it: section 5.

use super::point::{EPSILON, EPSILON_HAT, MU_HAT, Point};
use crate::arch::outline;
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

/// One of the forms off the diagonal: equation (20).
struct Pair {
    /// i and j, and then k and l, the two that are left.
    indices: [u8; 4],
    /// Of the product of two differences, and of that of the other two coordinates.
    weights: [i16; 2],
    /// Of their sum.
    factors: [i16; 3],
}

impl Pair {
    const fn new(indices: [u8; 4]) -> Self {
        const fn m(i: u8, j: u8) -> i16 {
            (MU_HAT[i as usize] * MU_HAT[j as usize]) as i16
        }
        let [i, j, k, l] = indices;
        let weights = [m(k, l), m(i, j) - m(k, l)];
        Self { indices, weights, factors: [2 * m(i, j), m(i, k) - m(j, l), m(i, l) - m(j, k)] }
    }

    outline!(
        /// The coordinate i, j, k or l.
        #[inline]
        fn of<'a, F>(&self, point: &'a Point<F>, letter: u8) -> &'a F {
            &point.0[usize::from(self.indices[usize::from(letter % 4)] % 4)]
        }

        /// Sets the first coordinate of `spare` to 2Bᵢⱼ/C.
        #[inline]
        fn form<F: Element>(&self, spare: &mut Point<F>, p: &Point<F>, q: &Point<F>) {
            for (n, product) in (0..).zip(&mut spare.0) {
                let point = if n < 2 { p } else { q };
                product.set_product(self.of(point, 2 * n), self.of(point, 2 * n + 1));
            }
            let [p_ij, p_kl, q_ij, q_kl] = &mut spare.0;
            let form = p_ij.minus(p_kl).mul_by(q_ij.minus(q_kl));
            scale(form, &self.weights[..1]).plus(scale(p_kl.mul_by(q_kl), &self.weights[1..]));
            scale(form, &self.factors);
        }

        /// With 2Bᵢⱼ there, it gives Bⱼⱼ·rᵢ² − 2Bᵢⱼ·rᵢ·rⱼ + Bᵢᵢ·rⱼ².
        #[inline]
        fn at<'a, F: Element>(&self, spare: &'a mut Point<F>, b: &Point<F>, r: &Point<F>) -> &'a F {
            let ([twice_b_ij, value, last, _], r_i, r_j) =
                (&mut spare.0, self.of(r, 0), self.of(r, 1));
            value.set_product(self.of(b, 1), r_i).minus(twice_b_ij.mul_by(r_j)).mul_by(r_i);
            value.plus(last.set_product(self.of(b, 0), r_j).mul_by(r_j))
        }
    );
}

outline!(
    #[inline]
    fn scale<'a, F: Element>(x: &'a mut F, factors: &[i16]) -> &'a mut F {
        factors.iter().fold(x, |x, &factor| x.scale(factor.into()))
    }
);

const PAIRS: [Pair; 6] = [
    Pair::new([0, 1, 2, 3]),
    Pair::new([2, 3, 0, 1]),
    Pair::new([0, 2, 1, 3]),
    Pair::new([1, 3, 0, 2]),
    Pair::new([0, 3, 1, 2]),
    Pair::new([1, 2, 0, 3]),
];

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
    r.hadamard();
    PAIRS.iter().all(|pair| {
        pair.form(&mut spare, p, q);
        spare.0[0].mul_by(c);
        accept(pair.at(&mut spare, &b, r))
    })
}
