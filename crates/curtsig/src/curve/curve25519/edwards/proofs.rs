//! The formulas on every point, and every pair of points, of the same curve over tiny fields: those
//! of the Edwards form, the ladders and the Check.

use std::vec::Vec;

use super::super::line::{check_on, v_squared};
use super::super::{A, Curve25519, ladder};
use super::entry::{Entry, HALF};
use super::point::Point;
use super::{CURVE_D, MAP_C, NEUTRAL, by_coordinates, to_montgomery_on};
use crate::curve::group::by_coordinates::FourLaneFormulas;
use crate::curve::group::extended::{Extended, PrimeCurve};
use crate::curve::group::{AffinePoints, Curve, Points};
use crate::field::gf255::{Element, Loose, PrimeField, Shuffle};
use crate::proofs::small_prime::Fp;
use crate::proofs::tiny_field::{self, Flags, Tiny, TinyCpu, element, meaning};
use crate::proofs::weierstrass::{self, Weierstrass};

type Affine = weierstrass::Affine<Fp>;
type One = Tiny<Curve25519>;
type Four = Tiny<Curve25519, 4>;

/// As in the real field, −1 and A + 2 are squares in these, and A − 2 is none.
const PRIMES: [u32; 2] = [13, 173];

/// g·v² = u³ + A·u² + u, in the coordinates (g·u, g²·v).
fn montgomery(g: Fp) -> Weierstrass<Fp> {
    Weierstrass { a1: Fp::ZERO, a2: g * Fp::new(A), a4: g * g }
}

/// (X : Z).
fn fraction(point: Affine, g: Fp) -> [Fp; 2] {
    point.map_or([Fp::ONE, Fp::ZERO], |[u, _]| [u, g])
}

/// (x, y, 1, x·y).
fn coordinates(point: Affine) -> [Fp; 4] {
    let c = meaning::<Curve25519>(MAP_C);
    let [x, y] =
        point.map_or([Fp::ZERO, Fp::ONE], |[u, v]| [c * u / v, (u - Fp::ONE) / (u + Fp::ONE)]);
    [x, y, Fp::ONE, x * y]
}

fn four(point: Affine, scale: usize) -> Four {
    Tiny::new(coordinates(point).map(|x| x * Fp::nonzero(scale)))
}

fn extended(point: Affine, scale: usize) -> Point<One> {
    Point::new(four(point, scale).0.map(|x| Tiny::new([x])))
}

fn stored_entry(point: Affine) -> [Element; 3] {
    let ([x, y, _, xy], two) = (coordinates(point), Fp::new(2));
    [(y + x) / two, (y - x) / two, meaning::<Curve25519>(CURVE_D) * xy].map(element)
}

fn entry(stored: [Element; 3]) -> Entry<One> {
    Entry::from_fn(TinyCpu, |_| &stored)
}

#[track_caller]
fn assert_spread_is(point: Four, expected: Affine) {
    assert!(
        Fp::proportional(point.0, coordinates(expected)),
        "{expected:?} modulo {}",
        Fp::prime()
    );
}

#[track_caller]
fn assert_is(point: Point<One>, expected: Affine) {
    assert_spread_is(Tiny::new(point.coordinates().map(|x| x.0[0])), expected);
}

fn one_point(law: &Weierstrass<Fp>, p: Affine, scale: usize) {
    let a = extended(p, scale);
    for n in 1..=4 {
        assert_is(a.double_n(n), law.mul(1 << n, p));
        assert_spread_is(
            <Curve25519 as FourLaneFormulas<Four>>::double_n(four(p, scale), n),
            law.mul(1 << n, p),
        );
    }
    assert_is(a.neg(), law.neg(p));
    assert_spread_is(four(p, scale).loose().scale(Curve25519::NEGATION).carry(), law.neg(p));
    assert_is(Entry::finish(&entry(stored_entry(p)).neg_if(Flags([true])).extend()), law.neg(p));
    let mut entries = Vec::new();
    Entry::normalize(&[a; 2], |entry| entries.push(entry));
    assert_eq!(entries, [stored_entry(p); 2]);

    assert!(Fp::proportional(a.to_line().map(|x| x.0[0]), fraction(p, Fp::ONE)));
    if let Some([u, v]) = p.filter(|_| p != law.n()) {
        assert_is(Point::from_montgomery(Tiny::new([u]), Tiny::new([v])), p);
        let back = to_montgomery_on(TinyCpu, &a.lane(0));
        assert_eq!([back.u, back.v], [u, v].map(element));
        assert_eq!(v_squared::<One>(TinyCpu, &back.u).0, [v * v]);
    }
}

fn two_points(law: &Weierstrass<Fp>, [p, q, other]: [Affine; 3], [i, j]: [usize; 2]) {
    let (a, b, sum) = (extended(p, i + j), extended(q, j), law.add(p, q));
    assert_is(a.add(&b), sum);
    assert_eq!(a.equals(&b).0[0], p == q);
    assert_spread_is(by_coordinates::add(four(p, i + j).loose(), four(q, j)), sum);
    assert_spread_is(
        by_coordinates::add(by_coordinates::double_n(four(p, i), 1), four(q, j)),
        law.add(p, sum),
    );

    let [first, second, third] = [p, q, other].map(stored_entry).map(entry);
    assert_is(Entry::finish(&first.add(&second)), sum);
    // This adds P to a running sum that has the value Q, and a denominator.
    let mut running = entry(stored_entry(law.add(q, law.neg(other)))).add(&third);
    first.add_both_to(&third, &mut running);
    assert_is(Entry::finish(&running), law.add(sum, other));

    // Both tests of a commitment, on the curve, the twist and infinity. A larger field gets a sample.
    let right = [sum, law.add(p, law.neg(q))].map(|point| fraction(point, Fp::ONE));
    let stored = |x: [Fp; 2], scale| x.map(|x| element(x * Fp::nonzero(scale)));
    let [p, q] = [(p, i), (q, j)].map(|(point, scale)| stored(fraction(point, Fp::ONE), scale));
    let stride = if Fp::prime() < 20 { 1 } else { 16 };
    let others = Fp::all().skip((i + j) % stride).step_by(stride).map(|u| [u, Fp::ONE]);
    let is_finite = |x: &[Fp; 2]| x[1] == Fp::ONE;
    for r in others.chain(right.into_iter().filter(is_finite)).chain([[Fp::ONE, Fp::ZERO]]) {
        let matches = right.map(|right| Fp::proportional(r, right));
        let passes = check_on::<One>(TinyCpu, [p, q, stored(r, i + j)].each_mut());
        assert_eq!(passes, matches.contains(&true));
        if is_finite(&r) {
            assert_eq!(a.sum_or_difference_is(&b, Tiny::new([r[0]])).map(|it| it.0[0]), matches);
        }
    }
}

/// Every scalar up to the order, times every point of the curve or of a twist.
fn ladders(g: Fp) {
    const BITS: usize = 8;
    let law = montgomery(g);
    let points = law.points(Fp::all());
    for (&point, k) in points.iter().flat_map(|p| (0..=points.len() as u64).map(move |k| (p, k))) {
        let Some(u) = point.map(|[u, _]| u / g) else { continue };
        let (scalar, is_base) = ([k, 0, 0, 0], u == Fp::new(9));
        let in_lanes =
            |point| ladder::climb::<One>(TinyCpu, &scalar, BITS, point).map(|x| x.lane(0));
        let mut in_place = [element(Fp::ZERO); 2];
        ladder::in_place::climb::<One>(TinyCpu, &mut in_place, &scalar, BITS, &element(u));
        let results = [
            in_lanes(Some(Tiny::new([u]))),
            in_lanes(Some(Tiny::new([u])).filter(|_| !is_base)),
            ladder::by_coordinates::climb::<Four>(TinyCpu, &scalar, BITS, &element(u)),
            in_place,
        ];
        for [X, Z] in results.map(|result| result.map(meaning::<Curve25519>)) {
            // The multiples of the point of order two come out as anything that encodes to zero.
            let is_right = match u {
                Fp::ZERO => X / Z == Fp::ZERO,
                _ => Fp::proportional([X, Z], fraction(law.mul(k, point), g)),
            };
            assert!(is_right, "{k} times {u:?} modulo {}", Fp::prime());
        }
    }
}

#[test]
fn all_formulas_are_complete_and_within_their_units() {
    for prime in PRIMES {
        tiny_field::stand_in_for::<Curve25519>(prime);
        let d = Fp::new(-121_665) / Fp::new(121_666);
        assert_eq!(d.root(), None);
        tiny_field::define(CURVE_D, d);
        tiny_field::define(MAP_C, (-Fp::new(A + 2)).root().unwrap());
        tiny_field::define(HALF, Fp::ONE / Fp::new(2));
        assert_is(Point::splat(TinyCpu, &NEUTRAL), None);
        assert_is(Entry::finish(&entry(Curve25519::NEUTRAL_ENTRY).extend()), None);

        let law = montgomery(Fp::ONE);
        let points = law.points(Fp::all());
        for (i, &p) in points.iter().enumerate() {
            one_point(&law, p, i);
            for (j, &q) in points.iter().enumerate() {
                two_points(&law, [p, q, points[(i + 2 * j) % points.len()]], [i, j]);
            }
        }
        ladders(Fp::ONE);
        ladders(d);
    }
    tiny_field::assert_all_carries_ran("curve/curve25519");
}
