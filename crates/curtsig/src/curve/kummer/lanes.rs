//! The protocols' operations with AVX-512, for 1 to [`BATCH`] items.

use zeroize::Zeroize;

use super::check::check_vartime;
use super::encoding::{Decompression, finish_compression, is_key_vartime, start_compression};
use super::ladders::multiply;
use super::point::{Point, Wrapped};
use super::{Kummer, Scalar};
use crate::arch::{Avx512, EightLimbs, enter};
use crate::curve::{BATCH, Encoding, Relation};
use crate::field::gf127::Gf127;
use crate::field::gf127::ifma::Lanes;

/// `f` of each index below `count`, and then of the last again and again.
#[inline(always)]
fn column<T, const N: usize>(count: usize, f: impl Fn(usize) -> T) -> [T; N] {
    core::array::from_fn(|i| f(i.min(count - 1)))
}

/// Compresses the points with one inversion, and wipes them.
fn compress(points: &mut [Point], encodings: &mut [Encoding]) {
    let pivots = &mut [Gf127::ZERO; BATCH][..points.len()];
    for (point, pivot) in points.iter_mut().zip(&mut *pivots) {
        *pivot = start_compression(point);
    }
    Gf127::invert_each::<BATCH>(pivots);
    for ((point, inverse), encoding) in points.iter_mut().zip(pivots).zip(encodings) {
        *encoding = finish_compression(point, *inverse);
        inverse.zeroize();
    }
}

/// Gives `found` the index and the point of each of `count` encodings that has one.
fn decompress_vartime<'a>(
    cpu: Avx512,
    count: usize,
    encoding: impl Fn(usize) -> &'a Encoding,
    mut found: impl FnMut(usize, Point),
) {
    for first in (0..count).step_by(8) {
        let started: [_; 8] = core::array::from_fn(|lane| {
            (first + lane < count).then(|| Decompression::new_vartime(encoding(first + lane)))?
        });
        let mut roots =
            started.each_ref().map(|item| item.map_or(Gf127::ZERO, |item| item.discriminant));
        if count - first == 1 {
            roots[0] = roots[0].root_if_square();
        } else {
            take_roots(cpu, &mut roots);
        }
        for (lane, (started, root)) in started.iter().zip(roots).enumerate() {
            if let Some(point) = started.as_ref().and_then(|item| item.finish_vartime(root)) {
                found(first + lane, point);
            }
        }
    }
}

fn take_roots(cpu: Avx512, values: &mut [Gf127; 8]) {
    enter!(cpu, {
        let roots = Lanes::<EightLimbs>::from_fn(cpu, |lane| values[lane]).root_if_square();
        *values = core::array::from_fn(|lane| roots.lane(lane));
    })
}

/// Sets each point to ±k·P.
fn multiply_base(cpu: Avx512, scalars: &[&Scalar], points: &mut [Point]) {
    core::cfg_select! {
        feature = "tables" => { super::comb_lanes::multiply_base(cpu, scalars, points) }
        _ => {
            points.fill(Wrapped::BASE.unwrap());
            multiply(cpu, scalars, points);
        }
    }
}

pub(super) fn commit(cpu: Avx512, scalars: &[Scalar], commitments: &mut [Encoding]) {
    let count = scalars.len();
    let points = &mut [Point::IDENTITY; BATCH][..count];
    multiply_base(cpu, &column::<_, BATCH>(count, |i| &scalars[i])[..count], points);
    compress(points, commitments);
}

pub(super) fn hold_vartime(
    cpu: Avx512,
    keys: &[&Wrapped],
    relations: &[Relation<'_, Kummer>],
    holds: &mut [bool],
) {
    let count = relations.len();
    let mut points = [[Point::IDENTITY; BATCH]; 2];
    let [of_base, of_keys] = points.each_mut().map(|points| &mut points[..count]);
    if let ([key], [Relation { s, h, .. }]) = (keys, relations) {
        // A second ladder beside the first is almost free.
        let mut pair = [Wrapped::BASE.unwrap(), key.unwrap()];
        multiply(cpu, &[s, h], &mut pair);
        [of_base[0], of_keys[0]] = pair;
    } else {
        multiply_base(cpu, &column::<_, BATCH>(count, |i| &relations[i].s)[..count], of_base);
        of_keys.iter_mut().zip(keys).for_each(|(point, key)| *point = key.unwrap());
        multiply(cpu, &column::<_, BATCH>(count, |i| &relations[i].h)[..count], of_keys);
    }
    holds.fill(false);
    let check = |i: usize, r| holds[i] = check_vartime(&of_base[i], &of_keys[i], &r);
    decompress_vartime(cpu, count, |i| relations[i].commitment, check);
}

pub(super) fn agree(
    cpu: Avx512,
    k: &Scalar,
    peers: &[Encoding],
    shared: &mut [Encoding],
    good: &mut [bool],
) {
    // The lanes of bad peers keep the identity, which has no zero coordinate.
    let points = &mut [Point::IDENTITY; BATCH][..peers.len()];
    good.fill(false);
    let take = |i: usize, point| {
        if is_key_vartime(&peers[i], &point) {
            (points[i], good[i]) = (point, true);
        }
    };
    decompress_vartime(cpu, peers.len(), |i| &peers[i], take);
    multiply(cpu, &[k; BATCH][..peers.len()], points);
    compress(points, shared);
}
