//! Ladders in vector lanes: one, two or eight at a time.

#[cfg(test)]
mod proofs;

use core::array::from_fn;

use super::point::{EPSILON, EPSILON_HAT, MU_HAT, Point};
use super::{BITS, Scalar};
use crate::arch::{Avx512, EightLimbs, FourLimbs, Mul52, enter};
use crate::field::gf127::Element;
use crate::field::gf127::column::Column;
use crate::field::gf127::ifma::{Lanes, Loose};
use crate::scalar::limbs::from_bytes;

/// The sizes of four constants, as products of two factors that need no carry.
type Factors = [[u64; 4]; 2];

const SIZES_OF_EPSILON: Factors = [[1; 4], [114, 57, 66, 418]];
const SIZES_OF_EPSILON_HAT: Factors = [[7, 7, 7, 3], [119, 357, 231, 187]];

/// What a ladder needs to know of its surface.
struct Surface {
    identity: Point,
    /// For the first and for the second half of a step.
    constants: [Factors; 2],
    /// The ladder leaves out the bits of the scalar below this one.
    lowest_bit: usize,
}

const OURS: Surface = Surface {
    identity: Point::IDENTITY,
    constants: [SIZES_OF_EPSILON_HAT, SIZES_OF_EPSILON],
    lowest_bit: 0,
};

/// The surface that a doubling passes halfway, on which μ and μ̂ change places. A step costs less
/// there, since the constants that it needs twice are the smaller ones.
const DUAL: Surface = Surface {
    identity: Point::from_small(MU_HAT),
    constants: [SIZES_OF_EPSILON, SIZES_OF_EPSILON_HAT],
    lowest_bit: 1,
};

/// Coordinates in `R` rows. With four rows each lane has a point of its own; with one, each four
/// lanes share a point.
///
/// In both ε and ε̂ the first sign differs from the others. So the first coordinate of a product is
/// kept negated, and [`hadamard`] makes up for that at no cost. With four rows, that
/// coordinate also has the bias which keeps the sums positive.
type Rows<T, const R: usize> = [T; R];

/// The point and the coordinate that a lane of a row holds.
#[inline(always)]
const fn place<const R: usize>(row: usize, lane: usize) -> (usize, usize) {
    if R == 1 { (lane / 4, lane % 4) } else { (lane, row) }
}

/// `[f(0), …, f(R − 1)]`, inlined whatever its size.
#[inline(always)]
fn rows<T: Copy, const R: usize>(f: impl Fn(usize) -> T) -> Rows<T, R> {
    let mut rows = [f(0); R];
    if R == 4 {
        (rows[1 % R], rows[2 % R], rows[3 % R]) = (f(1), f(2), f(3));
    }
    rows
}

/// Had of (−a, b, c, d) up to signs, with positive limbs, and with its middle coordinates exchanged,
/// which saves a permutation. Given coordinates that are so exchanged, it restores their order.
#[inline(always)]
fn hadamard<V: Mul52, const R: usize>(x: Rows<Loose<V>, R>) -> Rows<Loose<V>, R> {
    if let [a, b, c, d] = x[..] {
        let (first, second) = ([a - b, a + b], [c + d, c - d]);
        let sums = [
            first[0] - second[0],
            first[1] - second[1],
            first[0] + second[0],
            first[1] + second[1],
        ];
        return rows(
            #[inline(always)]
            |row| sums[row],
        );
    }
    let Loose(mut limbs) = x[0];
    for limb in &mut limbs {
        let [neighbour, opposite] = [1, 2].map(|flip| move |lane: usize| (lane ^ flip) as u64);
        let exchanged = limb.permute(V::from_fn(limb.cpu(), neighbour));
        let pairs = limb.neg_lanes(0b1011_1011) + exchanged.neg_lanes(0b0010_0010);
        *limb = pairs.neg_lanes(0b1100_1100) + pairs.permute(V::from_fn(limb.cpu(), opposite));
    }
    [Loose(limbs).biased(); R]
}

/// A row times its factors, which are in the order that `order` gives.
#[inline(always)]
fn scale<V: Mul52, const R: usize>(
    x: Lanes<V>,
    factors: [u64; 4],
    order: [usize; 4],
    row: usize,
) -> Lanes<V> {
    if matches!(factors, [1, 1, 1, 1]) {
        return x;
    }
    let (cpu, factor) = (x.0[0].cpu(), |lane| factors[order[place::<R>(row, lane).1]]);
    if matches!(factors, [7, 7, 7, 3]) {
        return x.scale_by_ones(V::from_fn(cpu, |lane| factor(lane).count_ones().into()));
    }
    x.scale(V::from_fn(cpu, factor))
}

/// Algorithm 11 on (low, high), or on (high, low) in the lanes of `swap`. With four rows, the
/// first of `reciprocal` must be 1.
#[inline(always)]
fn step<V: Mul52, const R: usize>(
    [first, second]: [Factors; 2],
    [low, high]: [Rows<Loose<V>, R>; 2],
    swap: V,
    reciprocal: &Rows<Lanes<V>, R>,
) -> [Rows<Loose<V>, R>; 2] {
    const EXCHANGED: [usize; 4] = [0, 2, 1, 3];
    const PLAIN: [usize; 4] = [0, 1, 2, 3];

    let is_biased = |row| R == 4 && row == 0;
    let u = hadamard::<V, R>(rows(
        #[inline(always)]
        |row| Loose::select(swap, high[row], low[row]),
    ));
    let v = hadamard::<V, R>(rows(
        #[inline(always)]
        |row| Loose::select(swap, low[row], high[row]),
    ));
    let products: Rows<_, R> = rows(
        #[inline(always)]
        |row| {
            let u = u[row].carry_positive();
            let shared = scale::<V, R>(u, first[1], EXCHANGED, row);
            let small = scale::<V, R>(u, first[0], EXCHANGED, row);
            let double = small.product_alike(shared, is_biased(row));
            let small = scale::<V, R>(v[row].carry_positive(), first[0], EXCHANGED, row);
            [double, small.product(shared, is_biased(row))]
        },
    );
    let double = hadamard::<V, R>(rows(
        #[inline(always)]
        |row| products[row][0],
    ));
    let double = rows(
        #[inline(always)]
        |row| {
            let x = double[row].carry_positive();
            let shared = scale::<V, R>(x, second[1], PLAIN, row);
            scale::<V, R>(x, second[0], PLAIN, row).product_alike(shared, is_biased(row))
        },
    );
    let sum = hadamard::<V, R>(rows(
        #[inline(always)]
        |row| products[row][1],
    ));
    let sum = rows(
        #[inline(always)]
        |row| match (R, row, sum[row].carry_positive()) {
            (4, 0, x) => x.product_alike(x, true),
            (.., x) => x.square_for_product() * reciprocal[row],
        },
    );
    [double, sum]
}

/// The coordinates of as many points as the rows hold, with the first negated, projectively.
#[inline(always)]
fn load<V: Mul52, const R: usize>(cpu: V::Cpu, points: &[Point]) -> Rows<Lanes<V>, R> {
    rows(
        #[inline(always)]
        |row| {
            Lanes::from_fn(cpu, |lane| {
                let (item, i) = place::<R>(row, lane);
                let x = points[item.min(points.len() - 1)].0[i];
                if i == 0 { x } else { -x }
            })
        },
    )
}

/// Multiplies the points in `start`. Spare lanes repeat the last scalar.
#[inline(always)]
fn ladder<V: Mul52, const R: usize>(
    surface: &Surface,
    scalars: &[&Scalar],
    start: Rows<Lanes<V>, R>,
    reciprocal: Rows<Lanes<V>, R>,
) -> Rows<Lanes<V>, R> {
    let cpu = start[0].0[0].cpu();
    let identity = load::<V, R>(cpu, &[surface.identity]);
    let mut state = [rows(|row| Loose(identity[row].0)), rows(|row| Loose(start[row].0))];
    if R == 4 {
        (state[0][0], state[1][0]) = (state[0][0].biased(), state[1][0].biased());
    }

    let mut previous = V::splat(cpu, 0);
    for word in (0..4).rev() {
        let scalar = |lane| scalars[place::<R>(0, lane).0.min(scalars.len() - 1)];
        let bits = V::from_fn(cpu, |lane| from_bytes(&scalar(lane).encode())[word]);
        for index in (surface.lowest_bit.max(64 * word)..BITS.min(64 * word + 64)).rev() {
            let one = V::splat(cpu, 1);
            // Or the bit would become the mask of an instruction that reads memory.
            let bit = ((bits >> (index % 64) as u32) & one).opaque().eq_mask(one);
            state = step(surface.constants, state, bit ^ previous, &reciprocal);
            previous = bit;
        }
    }

    let [low, high] = state;
    rows(
        #[inline(always)]
        |row| Loose::select(previous, high[row], low[row]).carry_positive(),
    )
}

/// Multiplies one or two points, each in four lanes.
#[inline(always)]
fn by_coordinates<V: Mul52>(cpu: V::Cpu, scalars: &[&Scalar], points: &mut [Point]) {
    let reciprocals = [points[0].reciprocal(), points[points.len() - 1].reciprocal()];
    let [result] = ladder::<V, 1>(&OURS, scalars, load(cpu, points), load(cpu, &reciprocals));
    for (item, point) in points.iter_mut().enumerate() {
        let [a, b, c, d] = from_fn(|i| result.lane(4 * item + i));
        *point = Point([a, -b, -c, -d]);
    }
}

/// Multiplies a point for each scalar, each in a lane.
#[inline(always)]
fn by_items(surface: &Surface, scalars: &[&Scalar], points: &mut Point<Column>) {
    points.0[0] = points.0[0].times(-1);
    let [scale, w2, w3, w4] = &points.reciprocal().0;
    let scale = scale.invert();
    let wrapped = [&(*w2 * scale), &(*w3 * scale), &(*w4 * scale)];
    for (i, scalars) in scalars.chunks(8).enumerate() {
        let start = rows(
            #[inline(always)]
            |row| points.0[row].vector(i),
        );
        // The first row is not read.
        let reciprocal = rows(
            #[inline(always)]
            |row| wrapped[row.max(1) - 1].vector(i),
        );
        let result = ladder::<EightLimbs, 4>(surface, scalars, start, reciprocal);
        for (column, row) in points.0.iter_mut().zip(result) {
            column.set_vector(i, row);
        }
    }
    points.0[0] = points.0[0].times(-1);
}

/// Multiplies each point, which has no zero coordinate, by its scalar, two at a time.
pub(super) fn multiply(cpu: Avx512, scalars: &[&Scalar], points: &mut [Point]) {
    for (scalars, points) in scalars.chunks(2).zip(points.chunks_mut(2)) {
        match points.len() {
            1 => enter!(cpu, by_coordinates::<FourLimbs>(cpu, scalars, points)),
            _ => enter!(cpu, by_coordinates::<EightLimbs>(cpu, scalars, points)),
        }
    }
}

/// As [`multiply`], eight at a time.
pub(super) fn multiply_columns(cpu: Avx512, scalars: &[&Scalar], points: &mut Point<Column>) {
    enter!(cpu, by_items(&OURS, scalars, points));
}

/// As [`multiply_columns`] for even scalars: half a doubling leads to the dual surface, and the
/// other half back. Gives a column that is zero where a point, or its image, has a zero coordinate.
pub(super) fn multiply_by_even(
    cpu: Avx512,
    scalars: &[&Scalar],
    points: &mut Point<Column>,
) -> Column {
    let product = |Point([a, b, c, d]): &Point<Column>| *a * *b * *c * *d;
    let fit = product(points) * product(points.hadamard());
    points.square().times(&EPSILON_HAT);
    enter!(cpu, by_items(&DUAL, scalars, points));
    points.hadamard().square().times(&EPSILON);
    fit
}
