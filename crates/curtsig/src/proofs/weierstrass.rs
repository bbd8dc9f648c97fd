//! The textbook group law, by chords and tangents, against which the formulas are checked.

use core::ops::{Add, Div, Mul, Sub};
use std::vec::Vec;

/// (x, y), or `None` at infinity.
pub(crate) type Affine<F> = Option<[F; 2]>;

/// y² + a₁·xy = x³ + a₂·x² + a₄·x, in any characteristic.
pub(crate) struct Weierstrass<F> {
    pub(crate) a1: F,
    pub(crate) a2: F,
    pub(crate) a4: F,
}

impl<F> Weierstrass<F>
where
    F: Copy + Default + PartialEq,
    F: Add<Output = F> + Sub<Output = F> + Mul<Output = F> + Div<Output = F>,
{
    /// The point N = (0, 0), of order two.
    pub(crate) fn n(&self) -> Affine<F> {
        Some([F::default(); 2])
    }

    pub(crate) fn points(&self, field: impl Iterator<Item = F> + Clone) -> Vec<Affine<F>> {
        let pairs = field.clone().flat_map(|x| field.clone().map(move |y| [x, y]));
        let is_on_curve =
            |&[x, y]: &[F; 2]| y * (y + self.a1 * x) == x * (x * (x + self.a2) + self.a4);
        pairs.filter(is_on_curve).map(Some).chain([None]).collect()
    }

    pub(crate) fn neg(&self, point: Affine<F>) -> Affine<F> {
        point.map(|[x, y]| [x, F::default() - y - self.a1 * x])
    }

    pub(crate) fn add(&self, p: Affine<F>, q: Affine<F>) -> Affine<F> {
        let Some(([x1, y1], [x2, y2])) = p.zip(q) else { return p.or(q) };
        let slope = if q == self.neg(p) {
            return None;
        } else if p == q {
            let t = x1 * (x1 + self.a2);
            (x1 * x1 + t + t + self.a4 - self.a1 * y1) / (y1 + y1 + self.a1 * x1)
        } else {
            (y2 - y1) / (x2 - x1)
        };
        let x = slope * (slope + self.a1) - self.a2 - x1 - x2;
        self.neg(Some([x, y1 + slope * (x - x1)]))
    }

    pub(crate) fn mul(&self, k: u64, point: Affine<F>) -> Affine<F> {
        let half = if k > 1 { self.mul(k / 2, point) } else { None };
        self.add(self.add(half, half), point.filter(|_| k % 2 == 1))
    }

    /// P + Q + N: the law of the groups whose neutral is N.
    pub(crate) fn add_and_n(&self, p: Affine<F>, q: Affine<F>) -> Affine<F> {
        self.add(self.add(p, q), self.n())
    }

    /// The points 2P + N, which make up such a group.
    pub(crate) fn odd_points(&self, points: &[Affine<F>]) -> Vec<Affine<F>> {
        let odd: Vec<_> = points.iter().map(|&p| self.add_and_n(p, p)).collect();
        let odd: Vec<_> = points.iter().copied().filter(|p| odd.contains(p)).collect();
        assert!(odd.len() * 2 == points.len() && odd.len() % 2 == 1, "the curve is not double-odd");
        odd
    }
}
