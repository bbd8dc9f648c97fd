//! The protocols' operations in vector lanes, for 1 to [`BATCH`] items.
//!
//! Most items of a batch [keep a lane each](Items) from their bytes to their result. The last few,
//! and those whose public bytes take a rare branch, are done apart.

use core::array::from_fn;
use core::ops::Range;

use zeroize::Zeroize;

use super::check::{C, all_forms, check_vartime};
use super::encoding::{
    decompress_vartime, finish_compression, is_key_vartime, k2_k3, k4, lift, pack,
    start_compression, top_bits, unpack_vartime,
};
use super::ladders::{multiply, multiply_by_even, multiply_items};
use super::point::{Point, Wrapped};
use super::{Kummer, Operations, Scalar};
use crate::arch::{MAX_LANES, Token};
use crate::ct::Mask;
use crate::curve::{BATCH, Encoding, Relation};
use crate::field::backend::{InLanes, PrimeBackend};
use crate::field::gf127::{Element, Gf127, Items, Lanes, Secret127};

/// How many of `count` items get a lane each. Up to half a vector is done sooner apart.
fn with_a_lane<F: Lanes>(count: usize) -> usize {
    if count % F::LANES > F::LANES / 2 { count } else { count - count % F::LANES }
}

fn is_zero_vartime<F: Lanes>(items: &Items<F>, index: usize) -> bool {
    items.item(index).is_zero().declassify()
}

/// The points, and then the last again and again.
#[inline(never)]
fn gather<F: Lanes>(cpu: F::Cpu, points: &[Point]) -> Point<Items<F>> {
    Point(from_fn(|k| Items::from_fn(cpu, |i| points[i.min(points.len() - 1)].0[k])))
}

fn item<F: Lanes>(points: &Point<Items<F>>, index: usize) -> Point {
    Point(points.0.each_ref().map(|x| x.item(index)))
}

/// The part of each of 1 to [`BATCH`] items, and then that of the first again and again.
fn parts<'a, T, Part: Copy>(items: &'a [T], part: impl Fn(&'a T) -> Part) -> [Part; BATCH] {
    let mut parts = [part(&items[0]); BATCH];
    parts.iter_mut().zip(items).for_each(|(slot, item)| *slot = part(item));
    parts
}

/// Compresses the points with one inversion, and wipes them.
fn compress(points: &mut [Point], encodings: &mut dyn Iterator<Item = &mut Encoding>) {
    let pivots = &mut [Secret127::ZERO; BATCH][..points.len()];
    for (point, pivot) in points.iter_mut().zip(&mut *pivots) {
        let mut secret = point.cast();
        *pivot = start_compression(&mut secret);
        *point = secret.cast();
    }
    Secret127::invert_each::<BATCH>(pivots);
    for ((point, inverse), encoding) in points.iter_mut().zip(pivots).zip(encodings) {
        let mut secret = point.cast();
        finish_compression(&mut secret, inverse);
        *point = secret.cast();
        pack(encoding, point);
        point.zeroize();
        inverse.zeroize();
    }
}

/// The usual branch of algorithm 5, in which none of τ, k₂ and the discriminant is zero. Tells which
/// of the encodings have such a point. No point of order 1 or 2 with no zero coordinate is one.
fn decompress_usual_vartime<F: Lanes>(
    cpu: F::Cpu,
    encodings: &[&Encoding],
) -> (Point<Items<F>>, [bool; BATCH]) {
    let (mut l, mut usual, count) = ([Point::BLANK; BATCH], [false; BATCH], encodings.len());
    for (i, bytes) in encodings.iter().enumerate() {
        usual[i] = unpack_vartime(&mut l[i], bytes) && top_bits(bytes)[0] == 1;
    }
    let mut l = gather::<F>(cpu, &l[..count]);
    let [k2, k3] = k2_k3(&l);
    let discriminant = k3.square() - k2 * k4(&l);
    let root = discriminant.root_if_square();
    let root = Items::from_fn(cpu, |i| {
        let (root, [_, sigma]) = (root.item(i), top_bits(encodings[i.min(count - 1)]));
        Gf127::choose(Mask::from_bit(root.sign() == sigma), root, -root)
    });
    let (error, fit) = (root.square() - discriminant, k2 * root);
    for (i, usual) in usual[..count].iter_mut().enumerate() {
        *usual &= is_zero_vartime(&error, i) && !is_zero_vartime(&fit, i);
    }
    l.0[3] = k3 + root;
    lift(&mut l, &k2);
    (l, usual)
}

/// Sets each point to ±k·P, in constant time unless `is_public`.
#[cfg_attr(not(feature = "tables"), expect(unused_variables, reason = "a ladder gains nothing"))]
fn multiply_base<Four: Lanes, Many: Lanes<Cpu = Four::Cpu>>(
    cpu: Many::Cpu,
    scalars: &[&Scalar],
    is_public: bool,
    points: &mut [Point],
) {
    core::cfg_select! {
        feature = "tables" => { super::comb_lanes::multiply_base::<Many>(cpu, scalars, is_public, points) }
        _ => {
            let wide = with_a_lane::<Many>(points.len());
            points.fill(Wrapped::BASE.unwrap());
            for run in runs::<Many>(wide) {
                let (scalars, points) = (&scalars[run.clone()], &mut points[run]);
                let mut products = gather::<Many>(cpu, points);
                multiply_items(scalars, &mut products);
                points.iter_mut().enumerate().for_each(|(i, point)| *point = item(&products, i));
                products.zeroize();
            }
            multiply::<Four, Many>(cpu, &scalars[wide..], &mut points[wide..]);
        }
    }
}

/// Whether a relation holds, given ±s·P and ±h·Q.
fn holds_vartime(relation: &Relation<'_, Kummer>, mut of_base: Point, mut of_key: Point) -> bool {
    let mut r = Point::BLANK;
    decompress_vartime(&mut r, relation.commitment)
        && check_vartime(&mut of_base, &mut of_key, &mut r)
}

/// Tells whether each of up to [`Items::COUNT`] relations holds, given ±s·P.
#[inline(never)]
fn hold_in_lanes_vartime<F: Lanes>(
    cpu: F::Cpu,
    keys: &[&Wrapped],
    relations: &[Relation<'_, Kummer>],
    of_base: &[Point],
    holds: &mut [bool],
) {
    let count = relations.len();
    let mut of_keys = gather::<F>(cpu, &parts(keys, |key| key.reciprocal())).reciprocal();
    multiply_items(&parts(relations, |it| &it.h)[..count], &mut of_keys);
    let commitments = parts(relations, |it| it.commitment);
    let (mut r, usual) = decompress_usual_vartime(cpu, &commitments[..count]);
    // The first of the forms that is not zero.
    let mut error = r.0[0].constant(0);
    let c = Items::from_fn(cpu, |_| C);
    all_forms(&mut gather(cpu, of_base), &mut { of_keys }, &mut r, &c, |&value| {
        error = Items::choose(error.is_nonzero(), error, value);
        true
    });
    for (i, holds) in holds.iter_mut().enumerate() {
        *holds = match usual[i] {
            true => is_zero_vartime(&error, i),
            false => holds_vartime(&relations[i], of_base[i], item(&of_keys, i)),
        };
    }
}

/// Agrees with the usual ones of up to [`Items::COUNT`] peers, and tells which those are.
#[inline(never)]
fn agree_in_lanes<F: Lanes>(
    cpu: F::Cpu,
    k: &Scalar,
    peers: &[Encoding],
    shared: &mut [Encoding],
    good: &mut [bool],
) {
    let count = peers.len();
    let (mut points, usual) = decompress_usual_vartime::<F>(cpu, &parts(peers, |it| it)[..count]);
    let fit = multiply_by_even(&[k; BATCH][..count], &mut points);
    let mut inverses = start_compression(&mut points).invert();
    finish_compression(&mut points, &mut inverses);
    for i in (0..count).filter(|&i| usual[i] && !is_zero_vartime(&fit, i)) {
        pack(&mut shared[i], &item(&points, i));
        good[i] = true;
    }
    inverses.zeroize();
    points.zeroize();
}

/// The ranges of the first `wide` items that fill one [`Items`] each.
fn runs<F: Lanes>(wide: usize) -> impl Iterator<Item = Range<usize>> {
    let step = Items::<F>::COUNT;
    (0..wide).step_by(step).map(move |start| start..wide.min(start + step))
}

/// None of these is inlined: the vector code that they call would then share one large frame.
impl<C, Four, Many> Operations<InLanes<Four, Many>> for C
where
    C: PrimeBackend<Gf127 = InLanes<Four, Many>>,
    Four: Lanes<Cpu = C>,
    Many: Lanes<Cpu = C>,
{
    #[inline(never)]
    fn agree(
        self,
        _: Token,
        k: &Scalar,
        peers: &[Encoding],
        shared: &mut [Encoding],
        good: &mut [bool],
    ) {
        good.fill(false);
        for run in runs::<Many>(with_a_lane::<Many>(peers.len())) {
            let (shared, good) = (&mut shared[run.clone()], &mut good[run.clone()]);
            agree_in_lanes::<Many>(self, k, &peers[run], shared, good);
        }
        let (mut points, mut is_apart, mut count) = ([Point::BLANK; BATCH], [false; BATCH], 0);
        for (i, peer) in peers.iter().enumerate() {
            let point = &mut points[count];
            if !good[i] && decompress_vartime(point, peer) && is_key_vartime(peer, point) {
                (is_apart[i], good[i]) = (true, true);
                count += 1;
            }
        }
        if count > 0 {
            multiply::<Four, Many>(self, &[k; BATCH][..count], &mut points[..count]);
            let results = shared.iter_mut().zip(is_apart).filter_map(|(x, it)| it.then_some(x));
            compress(&mut points[..count], &mut { results });
        }
    }

    #[inline(never)]
    fn agreement_key(self, k: &Scalar) -> Encoding {
        let (mut point, mut encoding) = ([Wrapped::BASE.unwrap()], [[0; 32]]);
        multiply::<Four, Many>(self, &[k], &mut point);
        compress(&mut point, &mut encoding.iter_mut());
        encoding[0]
    }

    #[inline(never)]
    fn commit(self, scalars: &[Scalar], commitments: &mut [Encoding]) {
        let count = scalars.len();
        let points = &mut [Point::BLANK; BATCH][..count];
        let scalars = parts(scalars, |it| it);
        multiply_base::<Four, Many>(self, &scalars[..count], false, points);
        compress(points, &mut commitments.iter_mut());
    }

    #[inline(never)]
    fn hold_vartime(
        self,
        keys: &[&Wrapped],
        relations: &[Relation<'_, Kummer>],
        holds: &mut [bool],
    ) {
        if let ([key], [relation], 8..) = (keys, relations, Many::LANES) {
            // A second ladder beside the first is almost free.
            let mut pair = [Wrapped::BASE.unwrap(), key.unwrap()];
            multiply::<Four, Many>(self, &[&relation.s, &relation.h], &mut pair);
            holds[0] = holds_vartime(relation, pair[0], pair[1]);
            return;
        }

        let (count, wide) = (relations.len(), with_a_lane::<Many>(relations.len()));
        let of_base = &mut [Point::BLANK; BATCH][..count];
        let s = parts(relations, |it| &it.s);
        multiply_base::<Four, Many>(self, &s[..count], true, of_base);
        for run in runs::<Many>(wide) {
            let (keys, relations) = (&keys[run.clone()], &relations[run.clone()]);
            let (of_base, holds) = (&of_base[run.clone()], &mut holds[run]);
            hold_in_lanes_vartime::<Many>(self, keys, relations, of_base, holds);
        }
        let of_keys = &mut [Point::BLANK; MAX_LANES / 2][..count - wide];
        of_keys.iter_mut().zip(&keys[wide..]).for_each(|(point, key)| *point = key.unwrap());
        let h = parts(relations, |it| &it.h);
        multiply::<Four, Many>(self, &h[wide..count], of_keys);
        for i in wide..count {
            holds[i] = holds_vartime(&relations[i], of_base[i], of_keys[i - wide]);
        }
    }
}
