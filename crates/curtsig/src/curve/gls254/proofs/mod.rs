//! The formulas on every pair of elements of tiny curves y² + xy = x³ + u·x² + b·x.
//!
//! Their source files are compiled here once more, and find a tiny field under the name `Gf254`.

#![allow(clippy::duplicate_mod, reason = "see above")]

#[path = "../affine.rs"]
mod affine;
#[path = "../chord.rs"]
mod chord;
#[path = "../point.rs"]
mod point;
mod tiny_field;

use std::vec::Vec;

use super::Gls254;
use crate::arch::{BinaryCpu, Portable};
use crate::ct::Masks;
use crate::curve::group::{AffinePoints, Curve, Line, Points};
use crate::curve::multiply::chords::{Chords, add_all};
use crate::proofs::weierstrass::{self, Weierstrass};
use point::{A, B, ONE, OverB, SQRT_B, ZERO};
use tiny_field::{Gf254, Norms, Small, set_field};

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
        self.assert_is(a.zeta(), Self::zeta(p));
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

    /// On any two affine points, odd or even. `others` have a chord, and share the inversion.
    fn chord(&self, [p, q]: [Affine; 2], others: [Affine; 2], place: usize) {
        let mut pairs = [others; 4];
        pairs[place] = [p, q];
        let [mut sums, terms] = [0, 1].map(|i| pairs.map(|pair| self.entry(pair[i])));
        let room = &mut [[Entry::one(Portable); 2]; 2];
        let exist = add_all(Portable, sums.as_chunks_mut().0, terms.as_chunks().0, room);
        assert_eq!(exist.declassify(), p != q && p != self.0.neg(q));
        if exist.declassify() {
            for (sum, [p, q]) in sums.iter().zip(pairs) {
                self.assert_is(sum.extend(), self.0.add(p, q));
            }
        }
    }

    /// The chords, and what ends two chains: ζ, and the complete formula on points of one parity.
    fn chains(&self, odd: &[Affine]) {
        let law = &self.0;
        let points: Vec<_> = law.points(Small::all()).into_iter().filter(Option::is_some).collect();
        let others = [law.n(), *points.iter().find(|&&p| p != law.n()).unwrap()];
        let even: Vec<_> =
            odd.iter().map(|&p| law.add(p, law.n())).filter(Option::is_some).collect();
        // The largest curve has a million pairs, of which a sample will do.
        let stride = if points.len() > 100 { 41 } else { 1 };
        for (i, &p) in points.iter().enumerate() {
            self.assert_is(self.entry(p).zeta().extend(), Self::zeta(p));
            for (j, &q) in points.iter().enumerate().skip(i % stride).step_by(stride) {
                self.chord([p, q], others, (i + j) % 4);
            }
        }
        for (i, &p) in even.iter().enumerate() {
            for &q in even.iter().skip(i % stride).step_by(stride) {
                self.assert_is(self.entry(p).add(&self.entry(q)), law.add_and_n(p, q));
            }
        }
    }

    fn zeta(point: Affine) -> Affine {
        point.map(|p| p.map(Small::conjugate)).map(|[x, y]| [x, y + Small::u() * x])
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
        curve.chains(&group);
        for (i, &p) in group.iter().enumerate() {
            curve.one_point(p, i);
            for (j, &q) in group.iter().enumerate() {
                curve.two_points([p, q, group[(i + 2 * j) % group.len()]], [i, j]);
            }
        }
    }
}
