//! Each layout of the ladder keeps its bounds, and its step is the paper's for all inputs.

use super::*;
use crate::field::gf127::Gf127;
use crate::field::gf127::proofs::{assert_carried, begin, shadow, unknown};
use crate::proofs::vector::{Loads, Words};
use crate::proofs::word::{Range, Word, hull};

type State<const N: usize, const R: usize> = [Rows<Loose<Words<N>>, R>; 2];

fn ranges<const N: usize, const R: usize>(x: &State<N, R>) -> [[[[Range; N]; 3]; R]; 2] {
    x.map(|rows| rows.map(|row| row.0.map(|limb| limb.0.map(Word::range))))
}

/// Any state whose words are each in the range of that word of `a` or of `b`.
fn widened<const N: usize, const R: usize>(a: &State<N, R>, b: &State<N, R>) -> State<N, R> {
    let (a, b) = (ranges(a), ranges(b));
    let word = |i: usize, row: usize, limb: usize, lane: usize| {
        Word::unknown(hull(a[i][row][limb][lane], b[i][row][limb][lane]))
    };
    from_fn(|i| {
        from_fn(|row| Loose(from_fn(|k| Words::new(from_fn(|lane| word(i, row, k, lane))))))
    })
}

/// The point that the shadows of an item stand for.
fn point<const N: usize, const R: usize>(rows: [[Words<N>; 3]; R], item: usize) -> Point {
    let at = |i: usize| if R == 1 { shadow(rows[0], 4 * item + i) } else { shadow(rows[i], item) };
    Point([-at(0), at(1), at(2), at(3)])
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

fn prove<const N: usize, const R: usize>(surface: &Surface) {
    begin();
    let (start, mut reciprocal) = ([(); R].map(|()| unknown::<N>()), [(); R].map(|()| unknown()));
    if R == 4 {
        reciprocal[0] = Lanes::from_fn(Loads::Constants, |_| Gf127::ONE);
    }
    let next = |state, swap| step(surface.constants, state, Words::unknown(swap), &reciprocal);

    // A fixed point, from any two carried points and whatever the bits are.
    let first = |row: usize| Loose(start[row].0);
    let mut state =
        [from_fn(|row| if R == 4 && row == 0 { first(0).biased() } else { first(row) }); 2];
    let is_closed = (0..10).any(|_| {
        let before = ranges(&state);
        state = widened(&state, &next(state, [-1, 0]));
        ranges(&state) == before
    });
    assert!(is_closed, "the limbs keep growing");
    state.as_flattened().iter().for_each(|row| assert_carried(row.carry_positive()));

    for swap in [0, 1] {
        let after = next(state, [-swap; 2]);
        for item in 0..N * R / 4 {
            let points = |state: State<N, R>| state.map(|rows| point(rows.map(|row| row.0), item));
            let mut before = points(state);
            before.rotate_left(swap as usize);
            let reciprocal = point(reciprocal.map(|row| row.0), item);
            let expected = plain_step(surface.lowest_bit == 1, before, reciprocal);
            assert_eq!(points(after).map(normalised), expected.map(normalised), "a carry is lost");
        }
    }

    // The ladder's own way in and out, around its first two steps.
    let short = Surface { lowest_bit: BITS - 2, ..*surface };
    for k in [Scalar::ZERO, -Scalar::ONE] {
        ladder(&short, &[&k], start, reciprocal).into_iter().for_each(assert_carried);
    }
}

#[test]
fn one_and_two_points_by_coordinates() {
    prove::<4, 1>(&OURS);
    prove::<8, 1>(&OURS);
}

/// No lane meets another, so one stands for all.
#[test]
fn a_point_in_each_lane() {
    prove::<1, 4>(&OURS);
    prove::<1, 4>(&DUAL);
}
