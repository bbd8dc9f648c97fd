//! Ladders in vector lanes: one, two or eight at a time.

use super::point::{Point, Wrapped};
use super::{BITS, Scalar};
use crate::arch::{Avx512, EightLimbs, FourLimbs, LimbVector, enter};
use crate::curve::BATCH;
use crate::field::gf127::Gf127;
use crate::field::gf127::ifma::{Lanes, Loose};
use crate::scalar::limbs::from_bytes;

/// The sizes of ε̂, as products of factors that need no carry, in the order that
/// [`hadamard`] leaves.
const EPSILON_HAT: [[u64; 4]; 2] = [[7, 7, 7, 3], [119, 231, 357, 187]];
/// The sizes of ε.
const EPSILON: [u64; 4] = [114, 57, 66, 418];

/// Coordinates in `R` rows. With four rows each lane has a point of its own; with one, each four
/// lanes share a point.
///
/// In both ε and ε̂ the first sign differs from the others. So the first coordinate of a product is
/// kept negated, and [`hadamard`] makes up for that at no cost.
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

/// Had of (−a, b, c, d), carried, and with its middle coordinates exchanged, which saves a
/// permutation. Given coordinates that are so exchanged, it restores their order.
#[inline(always)]
fn hadamard<V: LimbVector, const R: usize>(x: Rows<Loose<V>, R>) -> Rows<Lanes<V>, R> {
    if let [a, b, c, d] = x[..] {
        let minus_a = Loose([V::splat(a.0[0].cpu(), 0); 3]).biased() - a;
        let (first, second) = ([minus_a + b, minus_a - b], [c + d, c - d]);
        let sums = [
            first[0] + second[0],
            first[1] + second[1],
            first[0] - second[0],
            first[1] - second[1],
        ];
        return rows(
            #[inline(always)]
            |row| sums[row].carry_positive(),
        );
    }
    let Loose(mut limbs) = x[0];
    for limb in &mut limbs {
        let [neighbour, opposite] = [1, 2].map(|flip| move |lane: usize| (lane ^ flip) as u64);
        let exchanged = limb.permute(V::from_fn(limb.cpu(), neighbour));
        let pairs = limb.neg_lanes(0b1011_1011) + exchanged.neg_lanes(0b0010_0010);
        *limb = pairs.neg_lanes(0b1100_1100) + pairs.permute(V::from_fn(limb.cpu(), opposite));
    }
    [Loose(limbs).biased().carry_positive(); R]
}

/// Algorithm 11 on (low, high), or on (high, low) in the lanes of `swap`. With four rows, the
/// first of `reciprocal` must be 1.
#[inline(always)]
fn step<V: LimbVector, const R: usize>(
    [low, high]: [Rows<Loose<V>, R>; 2],
    swap: V,
    reciprocal: &Rows<Lanes<V>, R>,
) -> [Rows<Loose<V>, R>; 2] {
    #[inline(always)]
    fn factor<V: LimbVector, const R: usize>(like: V, factors: [u64; 4], row: usize) -> V {
        V::from_fn(like.cpu(), |lane| factors[place::<R>(row, lane).1])
    }
    let (low, high) = (hadamard(low), hadamard(high));
    let products: Rows<_, R> = rows(
        #[inline(always)]
        |row| {
            let u = Lanes::select(swap, high[row], low[row]);
            let v = Lanes::select(swap, low[row], high[row]);
            let small = factor::<V, R>(swap, EPSILON_HAT[0], row);
            let shared = u.scale(factor::<V, R>(swap, EPSILON_HAT[1], row));
            [u.scale(small).mul_alike(shared), v.scale(small) * shared]
        },
    );
    let double = hadamard::<V, R>(rows(
        #[inline(always)]
        |row| products[row][0],
    ));
    let double = rows(
        #[inline(always)]
        |row| double[row].mul_alike(double[row].scale(factor::<V, R>(swap, EPSILON, row))),
    );
    let sum = hadamard::<V, R>(rows(
        #[inline(always)]
        |row| products[row][1],
    ));
    let sum = rows(
        #[inline(always)]
        |row| match (R, row) {
            (4, 0) => sum[row].square(),
            _ => reciprocal[row] * sum[row].square_for_product(),
        },
    );
    [double, sum]
}

/// Multiplies as many points as the rows hold, or fewer.
#[inline(always)]
fn ladder<V: LimbVector, const R: usize>(
    cpu: V::Cpu,
    scalars: &[&Scalar],
    reciprocals: &[Point],
    points: &mut [Point],
) {
    // Spare lanes repeat the last point.
    let last = points.len() - 1;
    let load = |points: &[Point], row, lane| {
        let (item, i) = place::<R>(row, lane);
        let x = points[item.min(points.len() - 1)].0[i];
        if i == 0 { x } else { -x }
    };
    let [identity, start, reciprocal] = [&[Point::IDENTITY], &*points, reciprocals].map(
        #[inline(always)]
        |points| {
            rows::<_, R>(
                #[inline(always)]
                |row| Lanes::<V>::from_fn(cpu, |lane| load(points, row, lane)),
            )
        },
    );
    let mut state = [rows(|row| Loose(identity[row].0)), rows(|row| Loose(start[row].0))];

    let mut previous = V::splat(cpu, 0);
    for word in (0..4).rev() {
        let scalar = |lane| scalars[place::<R>(0, lane).0.min(last)];
        let bits = V::from_fn(cpu, |lane| from_bytes(&scalar(lane).encode())[word]);
        for index in (0..(BITS - 64 * word).min(64) as u32).rev() {
            let one = V::splat(cpu, 1);
            let bit = ((bits >> index) & one).eq_mask(one);
            state = step(state, bit ^ previous, &reciprocal);
            previous = bit;
        }
    }

    let [low, high] = state;
    for row in 0..R {
        let result = Lanes::select(previous, high[row].carry_positive(), low[row].carry_positive());
        for lane in 0..V::LANES {
            let (item, i) = place::<R>(row, lane);
            if let Some(point) = points.get_mut(item) {
                point.0[i] = if i == 0 { result.lane(lane) } else { -result.lane(lane) };
            }
        }
    }
}

/// Multiplies each of 1 to [`BATCH`] points, which have no zero coordinate, by its scalar.
pub(super) fn multiply(cpu: Avx512, scalars: &[&Scalar], points: &mut [Point]) {
    /// Eight ladders cost less than three pairs.
    const FEWEST_FOR_EIGHT: usize = 5;

    let reciprocals = &mut [Point::IDENTITY; BATCH][..points.len()];
    reciprocals.iter_mut().zip(&*points).for_each(|(w, point)| *w = point.reciprocal());
    if points.len() >= FEWEST_FOR_EIGHT {
        let mut scales: [_; BATCH] =
            core::array::from_fn(|i| reciprocals.get(i).map_or(Gf127::ONE, |w| w.0[0]));
        Gf127::invert_each::<BATCH>(&mut scales[..points.len()]);
        for (w, scale) in reciprocals.iter_mut().zip(scales) {
            *w = Wrapped::new(w, scale).reciprocal();
        }
    }

    let mut done = 0;
    while done < points.len() {
        let left = points.len() - done;
        let end = done + left.min(if left >= FEWEST_FOR_EIGHT { 8 } else { 2 });
        let (k, w, points) = (&scalars[done..end], &reciprocals[done..end], &mut points[done..end]);
        match points.len() {
            1 => enter!(cpu, ladder::<FourLimbs, 1>(cpu, k, w, points)),
            2 => enter!(cpu, ladder::<EightLimbs, 1>(cpu, k, w, points)),
            _ => enter!(cpu, ladder::<EightLimbs, 4>(cpu, k, w, points)),
        }
        done = end;
    }
}
