//! The protocols' operations with AVX-512, for 1 to [`BATCH`] items.
//!
//! Most items of a batch stay in [columns](Column) from their bytes to their result. The last few,
//! and those whose public bytes take a rare branch, are done apart.

use core::array::from_fn;

use zeroize::Zeroize;

use super::check::{C, all_forms, check_vartime};
use super::encoding::{
    decompress_vartime, finish_compression, is_key_vartime, k2_k3, k4, lift, pack,
    start_compression, top_bits, unpack_vartime,
};
use super::ladders::{multiply, multiply_by_even, multiply_columns};
use super::point::{Point, Wrapped};
use super::{Kummer, Scalar};
use crate::arch::Avx512;
use crate::ct::Mask;
use crate::curve::{BATCH, Encoding, Relation};
use crate::field::gf127::column::Column;
use crate::field::gf127::{Element, Gf127};

/// How many of `count` items go in columns. Eight ladders cost less than three pairs.
fn in_columns(count: usize) -> usize {
    if count % 8 > 4 { count } else { count - count % 8 }
}

fn is_zero_vartime(column: &Column, index: usize) -> bool {
    column.item(index).is_zero().declassify()
}

fn to_columns(cpu: Avx512, points: &[Point; BATCH]) -> Point<Column> {
    Point(from_fn(|k| Column::from_fn(cpu, |i| points[i].0[k])))
}

/// `f` of each index below `count`, and then of the last again and again.
#[inline(always)]
fn column<T, const N: usize>(count: usize, f: impl Fn(usize) -> T) -> [T; N] {
    from_fn(|i| f(i.min(count - 1)))
}

/// Compresses the points with one inversion, and wipes them.
fn compress<'a>(points: &mut [Point], encodings: impl IntoIterator<Item = &'a mut Encoding>) {
    let pivots = &mut [Gf127::ZERO; BATCH][..points.len()];
    for (point, pivot) in points.iter_mut().zip(&mut *pivots) {
        *pivot = start_compression(point);
    }
    Gf127::invert_each::<BATCH>(pivots);
    for ((point, inverse), encoding) in points.iter_mut().zip(pivots).zip(encodings) {
        finish_compression(point, inverse);
        pack(encoding, point);
        point.zeroize();
        inverse.zeroize();
    }
}

/// The usual branch of algorithm 5, in which none of τ, k₂ and the discriminant is zero. Tells which
/// of the encodings have such a point. No point of order 1 or 2 with no zero coordinate is one.
fn decompress_usual_vartime(
    cpu: Avx512,
    encodings: [&Encoding; BATCH],
) -> (Point<Column>, [bool; BATCH]) {
    let mut parts = [Point::BLANK; BATCH];
    let has_tau: [_; BATCH] =
        from_fn(|i| unpack_vartime(&mut parts[i], encodings[i]) && top_bits(encodings[i])[0] == 1);
    let mut l = to_columns(cpu, &parts);
    let [k2, k3] = k2_k3(&l);
    let discriminant = k3.square() - k2 * k4(&l);
    let root = discriminant.root_if_square();
    let root = Column::from_fn(cpu, |i| {
        let root = root.item(i);
        Gf127::choose(Mask::from_bit(root.sign() == top_bits(encodings[i])[1]), root, -root)
    });
    let (error, fit) = (root.square() - discriminant, k2 * root);
    let usual = from_fn(|i| has_tau[i] && is_zero_vartime(&error, i) && !is_zero_vartime(&fit, i));
    l.0[3] = k3 + root;
    lift(&mut l, &k2);
    (l, usual)
}

/// Sets each point to ±k·P.
fn multiply_base(cpu: Avx512, scalars: &[&Scalar], points: &mut [Point]) {
    core::cfg_select! {
        feature = "tables" => { super::comb_lanes::multiply_base(cpu, scalars, points) }
        _ => {
            let wide = in_columns(points.len());
            points.fill(Wrapped::BASE.unwrap());
            if wide > 0 {
                let mut columns = to_columns(cpu, &[points[0]; BATCH]);
                multiply_columns(cpu, &scalars[..wide], &mut columns);
                for (i, point) in points[..wide].iter_mut().enumerate() {
                    *point = Point(columns.0.each_ref().map(|x| x.item(i)));
                }
                columns.zeroize();
            }
            multiply(cpu, &scalars[wide..], &mut points[wide..]);
        }
    }
}

pub(super) fn commit(cpu: Avx512, scalars: &[Scalar], commitments: &mut [Encoding]) {
    let count = scalars.len();
    let points = &mut [Point::IDENTITY; BATCH][..count];
    multiply_base(cpu, &column::<_, BATCH>(count, |i| &scalars[i])[..count], points);
    compress(points, commitments);
}

pub(super) fn agreement_key(cpu: Avx512, k: &Scalar) -> Encoding {
    let (mut point, mut encoding) = ([Wrapped::BASE.unwrap()], [[0; 32]]);
    multiply(cpu, &[k], &mut point);
    compress(&mut point, &mut encoding);
    encoding[0]
}

pub(super) fn hold_vartime(
    cpu: Avx512,
    keys: &[&Wrapped],
    relations: &[Relation<'_, Kummer>],
    holds: &mut [bool],
) {
    let check = |i: usize, of_base: &Point, of_key: &Point| {
        let mut r = Point::BLANK;
        decompress_vartime(&mut r, relations[i].commitment)
            && check_vartime(&mut { *of_base }, &mut { *of_key }, &mut r)
    };
    if let ([key], [Relation { s, h, .. }]) = (keys, relations) {
        // A second ladder beside the first is almost free.
        let mut pair = [Wrapped::BASE.unwrap(), key.unwrap()];
        multiply(cpu, &[s, h], &mut pair);
        holds[0] = check(0, &pair[0], &pair[1]);
        return;
    }

    let (count, wide) = (relations.len(), in_columns(relations.len()));
    let mut of_base = [Point::IDENTITY; BATCH];
    multiply_base(
        cpu,
        &column::<_, BATCH>(count, |i| &relations[i].s)[..count],
        &mut of_base[..count],
    );
    let h: [_; BATCH] = column(count, |i| &relations[i].h);
    if wide > 0 {
        let mut of_keys = to_columns(cpu, &column(wide, |i| keys[i].reciprocal())).reciprocal();
        multiply_columns(cpu, &h[..wide], &mut of_keys);
        let (mut r, usual) =
            decompress_usual_vartime(cpu, column(wide, |i| relations[i].commitment));
        // The first of the forms that is not zero.
        let mut error = r.0[0].constant(0);
        let c = Column::from_fn(cpu, |_| C);
        all_forms(&mut to_columns(cpu, &of_base), &mut { of_keys }, &mut r, &c, |&value| {
            error = Column::choose(error.is_nonzero(), error, value);
            true
        });
        for (i, holds) in holds[..wide].iter_mut().enumerate() {
            *holds = match usual[i] {
                true => is_zero_vartime(&error, i),
                false => check(i, &of_base[i], &Point(of_keys.0.each_ref().map(|x| x.item(i)))),
            };
        }
    }
    let mut of_keys: [_; 4] = from_fn(|i| keys[(wide + i).min(count - 1)].unwrap());
    multiply(cpu, &h[wide..count], &mut of_keys[..count - wide]);
    for i in wide..count {
        holds[i] = check(i, &of_base[i], &of_keys[i - wide]);
    }
}

/// Agrees with the usual peers, and tells which those are.
#[inline(never)]
fn agree_in_columns(
    cpu: Avx512,
    k: &Scalar,
    peers: &[Encoding],
    shared: &mut [Encoding],
    good: &mut [bool],
) {
    let (mut points, usual) = decompress_usual_vartime(cpu, column(peers.len(), |i| &peers[i]));
    let fit = multiply_by_even(cpu, &[k; BATCH][..peers.len()], &mut points);
    let mut inverses = start_compression(&mut points).invert();
    finish_compression(&mut points, &mut inverses);
    for i in (0..peers.len()).filter(|&i| usual[i] && !is_zero_vartime(&fit, i)) {
        pack(&mut shared[i], &Point(points.0.each_ref().map(|x| x.item(i))));
        good[i] = true;
    }
    inverses.zeroize();
    points.zeroize();
}

/// `k` must be even.
pub(super) fn agree(
    cpu: Avx512,
    k: &Scalar,
    peers: &[Encoding],
    shared: &mut [Encoding],
    good: &mut [bool],
) {
    good.fill(false);
    if let wide @ 1.. = in_columns(peers.len()) {
        agree_in_columns(cpu, k, &peers[..wide], shared, good);
    }
    let (mut points, mut is_apart, mut count) = ([Point::IDENTITY; BATCH], [false; BATCH], 0);
    for (i, peer) in peers.iter().enumerate() {
        let point = &mut points[count];
        if !good[i] && decompress_vartime(point, peer) && is_key_vartime(peer, point) {
            (is_apart[i], good[i]) = (true, true);
            count += 1;
        }
    }
    if count > 0 {
        multiply(cpu, &[k; BATCH][..count], &mut points[..count]);
        let results = shared.iter_mut().zip(is_apart).filter_map(|(x, apart)| apart.then_some(x));
        compress(&mut points[..count], results);
    }
}
