//! The ladder's step and the Check on a whole surface: that of the same theta constants over GF(29),
//! the least field in which they give one.

#[cfg(feature = "tables")]
mod comb;
mod genus_2;

use core::array::from_fn;
use std::vec::Vec;

use super::check::{C, all_forms};
use super::point::{MU, MU_HAT, Point};
use crate::field::InPlace;
use crate::field::gf127::{self, Element, Gf127};
use crate::proofs::small_prime::{Fp, set_prime};
use genus_2::{Divisor, Jacobian};

/// [`C`] as a fraction.
const C_FRACTION: [i32; 2] = [142_443, 612_950];

impl InPlace<gf127::Gf127> for Fp {
    fn plus(&mut self, other: &Self) -> &mut Self {
        *self = *self + *other;
        self
    }

    fn minus(&mut self, other: &Self) -> &mut Self {
        *self = *self - *other;
        self
    }

    fn mul_by(&mut self, other: &Self) -> &mut Self {
        *self = *self * *other;
        self
    }

    fn square_in_place(&mut self) -> &mut Self {
        *self = self.square();
        self
    }

    fn scale(&mut self, factor: i32) -> &mut Self {
        *self = self.times(factor);
        self
    }
}

impl Element for Fp {
    type Mask = bool;

    fn constant(self, value: i32) -> Self {
        Self::new(value)
    }

    fn square(self) -> Self {
        self * self
    }

    fn times(self, factor: i32) -> Self {
        self * Self::new(factor)
    }

    fn is_nonzero(self) -> bool {
        self != Self::ZERO
    }

    fn choose(mask: bool, if_true: Self, if_false: Self) -> Self {
        if mask { if_true } else { if_false }
    }
}

/// The roots 0, 1, λ, μ and ν of the curve or of its twist: Gaudry, "Fast genus 2 arithmetic based
/// on Theta functions".
fn rosenhain(twist: bool) -> [Fp; 5] {
    set_prime(29);
    let ([a, b, c, d], dual) = (MU.map(Fp::new), MU_HAT.map(Fp::new));
    let root = (dual[2] * dual[3] / (dual[0] * dual[1])).root().unwrap();
    let root = if twist { -root } else { root };
    let e = (Fp::ONE + root) / (Fp::ONE - root);
    [Fp::ZERO, Fp::ONE, a * c / (b * d), c * e / d, a * e / b]
}

/// The point of the surface below a divisor: a linear map of its general Kummer coordinates.
fn project(roots: [Fp; 5], f: [Fp; 10], [u, v]: Divisor) -> [Fp; 4] {
    let ([u0, u1, ..], s) = (u.0, v.0[1]);
    let general = match u.degree() {
        Some(2) => {
            let cubic = u1 * (u1 * (u1 - f[4]) + f[3] - u0);
            [Fp::ONE, u1, u0, f[2] - f[4] * u0 - s * s - cubic]
        }
        Some(1) => [Fp::ZERO, Fp::ONE, u0, u0 * (u0 - f[4])],
        _ => [Fp::ZERO, Fp::ZERO, Fp::ZERO, Fp::ONE],
    };
    let [_, one, l, m, n] = roots;
    let pairs = [(m, l + n), (l * n, one + m), (n, l + m), (l * m, one + n)];
    from_fn(|i| {
        let (a, b) = pairs[i];
        Fp::new(MU[i]) * (a * b * general[0] + a * general[1] - b * general[2] + general[3])
    })
}

struct Surface {
    group: Jacobian,
    points: Vec<[Fp; 4]>,
    /// One of each element and its negative.
    up_to_sign: Vec<usize>,
}

impl Surface {
    fn new(twist: bool) -> Self {
        let roots = rosenhain(twist);
        let group = Jacobian::new(roots);
        let scaled = |(i, &x)| project(roots, group.f.0, x).map(|x| x * Fp::nonzero(i));
        let points: Vec<_> = group.divisors.iter().enumerate().map(scaled).collect();
        let up_to_sign = (0..points.len()).filter(|&i| i <= group.negatives[i]).collect();
        Self { group, points, up_to_sign }
    }

    fn sum_and_difference(&self, p: usize, q: usize) -> [[Fp; 4]; 2] {
        [q, self.group.negatives[q]].map(|q| self.points[self.group.sums[p][q]])
    }
}

#[test]
fn a_step_is_right_unless_the_difference_has_a_zero() {
    for surface in [false, true].map(Surface::new) {
        let mut exceptions = 0;
        for (&p, q) in
            surface.up_to_sign.iter().flat_map(|p| (0..surface.points.len()).map(move |q| (p, q)))
        {
            let [sum, difference] = surface.sum_and_difference(p, q);
            let (mut low, mut high) = (Point(surface.points[p]), Point(surface.points[q]));
            low.double_and_add_to(&mut high, &from_fn(|i| difference[0] / difference[i + 1]));
            assert!(Fp::proportional(low.0, surface.sum_and_difference(p, p)[0]));
            if !Fp::proportional(high.0, sum) {
                assert!(difference.contains(&Fp::ZERO), "{sum:?} is wrong");
                exceptions += 1;
            }
        }
        assert!(exceptions > 0, "keys with a zero need not be refused");
    }
}

/// For each pair, tries its sum, its difference, and every `stride`-th point of the surface.
///
/// Each form says that two coordinates of Had(R) are in the ratio of the sum's, or of the
/// difference's. A zero coordinate is in any ratio with another zero, so it lets a few more R pass.
fn check_is_exact(stride: usize) {
    let [numerator, denominator] = C_FRACTION;
    assert_eq!(C.times(denominator).to_u128(), Gf127::from_small(numerator).to_u128());
    let halves = [false, true].map(Surface::new);
    let all: Vec<_> =
        halves.iter().flat_map(|it| it.up_to_sign.iter().map(|&i| it.points[i])).collect();
    let (c, surface) = (Fp::new(numerator) / Fp::new(denominator), &halves[0]);
    let mut exceptions = 0;
    for (i, &p) in surface.up_to_sign.iter().enumerate() {
        for (j, &q) in surface.up_to_sign.iter().enumerate() {
            let right = surface.sum_and_difference(p, q);
            let [p, q] = [p, q].map(|i| Point(surface.points[i]));
            for &r in right.iter().chain(all.iter().skip((i + 7 * j) % stride).step_by(stride)) {
                let [p, q, r_copy] = &mut [p, q, Point(r)];
                let passes = all_forms(p, q, r_copy, &c, |&value| value == Fp::ZERO);
                let is_right = right.iter().any(|&right| Fp::proportional(r, right));
                if passes != is_right {
                    let has_zero = Point(r).hadamard().0.contains(&Fp::ZERO);
                    assert!(passes && has_zero, "{r:?} against {right:?}");
                    exceptions += 1;
                }
            }
        }
    }
    assert!(exceptions > 0, "the exception is no longer needed");
}

#[test]
fn the_check_is_exact_but_for_zeros_on_all_pairs() {
    check_is_exact(211);
}

#[test]
#[ignore = "takes minutes"]
fn the_check_is_exact_but_for_zeros_on_all_triples() {
    check_is_exact(1);
}
