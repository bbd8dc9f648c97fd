//! Each layout of the ladder keeps its bounds, and its step is the paper's for all inputs.

use std::vec::Vec;

use super::*;
use crate::field::gf127::proofs::{Model, assert_carried, begin, limbs, shadow, unknown};
use crate::field::gf127::{Ifma, Limbs26};
use crate::proofs::vector::{Symbolic, Words};
use crate::proofs::word::{Range, Word, hull};

type State<F, const R: usize> = [Rows<Loose<F>, R>; 2];

fn ranges<const N: usize, F: Model<N>>(x: Loose<F>) -> Vec<[Range; N]> {
    limbs(x).into_iter().map(|limb| limb.0.map(Word::range)).collect()
}

/// Any limbs whose words are each in the range of that word of `a` or of `b`.
fn widened<const N: usize, F: Model<N>>(a: Loose<F>, b: Loose<F>) -> Loose<F> {
    let (a, b) = (ranges(a), ranges(b));
    F::from_limbs(|k| Words::new(from_fn(|i| Word::unknown(hull(a[k][i], b[k][i]))))).loose()
}

/// What the shadows of an item's coordinates stand for.
fn shadows<const N: usize, const R: usize, F: Model<N>>(
    rows: Rows<Loose<F>, R>,
    item: usize,
) -> [Gf127; 4] {
    from_fn(|i| if R == 1 { shadow(rows[0], 4 * item + i) } else { shadow(rows[i], item) })
}

/// The point of which the shadows are a transform.
fn point<const N: usize, const R: usize, F: Model<N>>(
    rows: Rows<Loose<F>, R>,
    item: usize,
) -> Point {
    let [a, c, b, d] = shadows(rows, item);
    *Point([a, b, c, if R == 1 { -d } else { d }]).hadamard()
}

fn normalised(Point(x): Point) -> [u128; 4] {
    x.map(|coordinate| (coordinate * x[0].invert()).to_u128())
}

fn plain_step(is_dual: bool, [mut low, mut high]: [Point; 2], reciprocal: Point) -> [Point; 2] {
    if is_dual {
        high.hadamard().mul(low.hadamard()).times(&EPSILON).hadamard().square().mul(&reciprocal);
        low.square().times(&EPSILON).hadamard().square().times(&EPSILON_HAT);
    } else {
        let [_, wrapped @ ..] = normalised(reciprocal).map(Gf127::new);
        low.double_and_add_to(&mut high, &wrapped);
    }
    [low, high]
}

fn prove<const N: usize, const R: usize, F: Model<N>>(surface: &Surface) {
    begin();
    let [start, mut reciprocal] = [(); 2].map(|()| [(); R].map(|()| unknown::<N, F>()));
    if R == 4 {
        reciprocal[0] = F::from_fn(Symbolic, |_| Gf127::ONE);
    }
    let next = |mut state: State<F, R>, swap| {
        step(&surface.constants, &mut state, Words::unknown(swap), &reciprocal);
        state
    };
    let all_ranges = |state: State<F, R>| state.map(|rows| rows.map(ranges));

    // A fixed point, from any two carried points and whatever the bits are.
    let mut state = [start.map(F::loose); 2];
    let is_closed = (0..10).any(|_| {
        let (before, after) = (state, next(state, [-1, 0]));
        state = from_fn(|i| from_fn(|row| widened(before[i][row], after[i][row])));
        all_ranges(state) == all_ranges(before)
    });
    assert!(is_closed, "the limbs keep growing");
    for (rows, origin) in state.into_iter().zip([Scalings, Products]) {
        rows.into_iter().for_each(|row| assert_carried(row.carry(origin)));
    }

    for swap in [0, 1] {
        let after = next(state, [-swap; 2]);
        for item in 0..N * R / 4 {
            let points = |state: State<F, R>| state.map(|rows| point(rows, item));
            let mut before = points(state);
            before.rotate_left(swap as usize);
            let [a, b, c, d] = shadows(reciprocal.map(F::loose), item);
            let expected = plain_step(surface.lowest_bit == 1, before, Point([-a, b, c, d]));
            assert_eq!(points(after).map(normalised), expected.map(normalised), "a carry is lost");
        }
    }

    // The ladder's own way in and out, around its first two steps.
    let short = Surface { lowest_bit: BITS - 2, ..*surface };
    for k in [Scalar::ZERO, -Scalar::ONE] {
        let mut points = start;
        ladder(&short, &bits_of(&[&k], 1), &mut points, &reciprocal);
        points.into_iter().for_each(assert_carried);
    }
}

#[test]
fn one_and_two_points_by_coordinates() {
    prove::<4, 1, Ifma<_>>(&OURS);
    prove::<8, 1, Ifma<_>>(&OURS);
    prove::<4, 1, Limbs26<_>>(&OURS);
}

/// No lane meets another, so one stands for all.
#[test]
fn a_point_in_each_lane() {
    for surface in [OURS, DUAL] {
        prove::<1, 4, Ifma<_>>(&surface);
        prove::<1, 4, Limbs26<_>>(&surface);
    }
}
