//! The formulas on every pair of elements of tiny curves y² + xy = x³ + u·x² + b·x.
//!
//! Their two source files are compiled here once more, and find a tiny field under the name `Gf254`.

#![allow(clippy::duplicate_mod, reason = "see above")]

#[path = "../affine.rs"]
mod affine;
#[path = "../point.rs"]
mod point;
mod tiny_field;

use std::vec::Vec;

use super::Gls254;
use crate::arch::{BinaryCpu, Portable};
use crate::ct::Masks;
use crate::curve::group::{AffinePoints, Curve, Line, Points};
use crate::proofs::weierstrass::{self, Weierstrass};
use point::{A, B, ONE, OverB, SQRT_B, ZERO};
use tiny_field::{Gf254, Small, set_field};

type Affine = weierstrass::Affine<Small>;
type Point = point::Point<<Portable as BinaryCpu>::One>;
type Entry = affine::Affine<<Portable as BinaryCpu>::One>;

struct TinyCurve(Weierstrass<Small>);

impl TinyCurve {
    /// x, and s = y + x² + a·x + b.
    fn coordinates(&self, point: Affine) -> [Small; 2] {
        let [x, y] = point.expect("infinity is no element");
        [x, y + x * (x + self.0.a2) + self.0.a4]
    }

    fn at_scale(&self, point: Affine, z: Small) -> [Small; 4] {
        let [x, s] = self.coordinates(point);
        [x * z, s * z * z, z, x * z * z]
    }

    fn extended(&self, point: Affine, scale: usize) -> Point {
        Point::splat(Portable, &self.at_scale(point, Small::nonzero(scale)).map(Small::stored))
    }

    fn line(&self, point: Affine) -> Line {
        Line(self.coordinates(point).map(|x| (x / Small::load(SQRT_B)).stored()))
    }

    fn entry(&self, point: Affine) -> Entry {
        let line = self.line(point);
        Entry::from_fn(Portable, |_| &line)
    }

    #[track_caller]
    fn assert_is(&self, point: Point, expected: Affine) {
        assert_ne!(point.Z.0, Small::default(), "{expected:?}");
        assert_eq!(point.lane(0).map(Small::load), self.at_scale(expected, point.Z.0));
    }

    fn one_point(&self, p: Affine, scale: usize) {
        let (law, a) = (&self.0, self.extended(p, scale));
        for n in 1..=4 {
            self.assert_is(a.double_n(n), law.add(law.mul(1 << n, p), law.n()));
        }
        self.assert_is(a.neg(), law.neg(p));
        self.assert_is(self.entry(p).neg_if(Masks::lanes(Portable, |_| true)).extend(), law.neg(p));
        let image = p.map(|p| p.map(Small::conjugate)).map(|[x, y]| [x, y + Small::u() * x]);
        self.assert_is(a.zeta(), image);
        let mut lines = Vec::new();
        Entry::normalize(&[a], |line| lines.push(line.0));
        assert_eq!(lines, [self.line(p).0]);
    }

    fn two_points(&self, [p, q, other]: [Affine; 3], [i, j]: [usize; 2]) {
        let (law, a, b) = (&self.0, self.extended(p, i + j), self.extended(q, j));
        let sum = law.add_and_n(p, q);
        self.assert_is(a.add(&b), sum);
        assert_eq!(a.equals(&b).lane(0).declassify(), p == q);
        let with_z_one = self.extended(q, 0);
        self.assert_is(OverB::new(&a).add(&with_z_one, true), sum);
        let mut chain = a;
        chain.double_and_add_assign(1, &b);
        self.assert_is(chain, law.add_and_n(p, sum));

        let (p, q, mut running) = (self.entry(p), self.entry(q), self.extended(other, i));
        self.assert_is(p.add(&q), sum);
        p.add_both_to(&q, &mut running);
        self.assert_is(Entry::finish(&running), law.add_and_n(sum, other));
    }
}

/// The curves over GF(2^6) for every z but 1, where b would be zero, and one over GF(2^10).
#[test]
fn all_formulas_are_complete() {
    for (polynomial, z) in (1..7).map(|z| (0b100_0011, z)).chain([(0b100_0000_1001, 1)]) {
        set_field(polynomial, z);
        let [a1, a2, a4] = [ONE, A, B].map(Small::load);
        assert_ne!(a4, Small::load(ZERO));
        let curve = TinyCurve(Weierstrass { a1, a2, a4 });
        curve.assert_is(Point::splat(Portable, &Gls254::NEUTRAL), curve.0.n());
        let neutral = Entry::from_fn(Portable, |_| &Gls254::NEUTRAL_ENTRY);
        curve.assert_is(neutral.extend(), curve.0.n());

        let group = curve.0.odd_points(&curve.0.points(Small::all()));
        for (i, &p) in group.iter().enumerate() {
            curve.one_point(p, i);
            for (j, &q) in group.iter().enumerate() {
                curve.two_points([p, q, group[(i + 2 * j) % group.len()]], [i, j]);
            }
        }
    }
}
