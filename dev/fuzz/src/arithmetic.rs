//! Scalars against big integers, and points against crrl and the laws of a group.

use curtsig::generic::{Point, Scalar};
use group::ff::Field;
use num_bigint::BigUint;

use crate::input::encode;
use crate::schemes::{Group, each_group, run_one};
use crate::{Input, assert_batch, on_two_backends};

pub fn fuzz(input: &mut Input) {
    let checks =
        [each_group!(scalars), each_group!(products), each_group!(sums), each_group!(maps)];
    run_one(input, &[checks.as_flattened()]);
}

fn scalars<S: Group>(input: &mut Input) {
    let r = &(BigUint::from_bytes_le(&(-Scalar::<S>::ONE).to_bytes()) + 1u8);
    let bytes = [input.block::<S>().to_vec(), [&input.block::<S>()[..], &input.bytes()].concat()];
    let [a, b] = bytes.each_ref().map(|bytes| Scalar::<S>::reduce(bytes));
    let [x, y] = &bytes.map(|bytes| BigUint::from_bytes_le(&bytes) % r);
    let results = [
        (a + b, x + y),
        (a - b, x + r - y),
        (a * b, x * y),
        (b.square(), y * y),
        (a.halve(), x * (r + 1u8) / 2u8),
        (a.invert().unwrap_or(Scalar::ZERO), x.modinv(r).unwrap_or_default()),
    ];
    for (case, (found, expected)) in results.into_iter().enumerate() {
        assert_eq!(found.to_bytes(), encode(&(expected % r)), "case {case}");
    }
    let is_square = x.modpow(&(r >> 1), r) <= 1u8.into();
    assert_eq!(a.sqrt().into_option().map(|root| root.square()), is_square.then_some(a));

    let (items, places) = input.batch(S::scalar);
    let alone: Vec<_> = items.iter().map(|k| k.invert().unwrap_or(Scalar::ZERO)).collect();
    let mut batch: Vec<_> = places.iter().map(|&item| items[item]).collect();
    let none_is_zero = bool::from(Scalar::invert_batch(&mut batch));
    assert_eq!(none_is_zero, !batch.contains(&Scalar::ZERO));
    assert_batch(batch.into_iter(), &places, &alone);
}

/// One with an awkward encoding, or the image of an awkward field element.
fn point<S: Group>(input: &mut Input) -> Point<S> {
    let bytes = input.block::<S>();
    Point::from_bytes(&bytes).unwrap_or_else(|_| Point::map_from_bytes(&bytes))
}

fn products<S: Group>(input: &mut Input) {
    let (p, j, k) = (point::<S>(input), S::scalar(input), S::scalar(input));
    let (doublings, prepared) = (input.byte(), input.one_in(8));
    let sum = on_two_backends(input, || {
        let (product, base) = (p * j, Point::mul_base(&k));
        assert_eq!(base, Point::GENERATOR * k);
        assert_eq!((product + base) - product, base);
        let power = Scalar::reduce(&encode(&(BigUint::from(1u8) << doublings)));
        assert_eq!(p.double_n(doublings.into()), p * power);
        assert_eq!([p + p, p + -p], [p.double(), Point::IDENTITY]);
        assert!(!prepared || p.prepare().mul(&j) == product);
        (product + base).to_bytes()
    });
    if let Some(crrl) = S::CRRL {
        let theirs = (crrl.mul_add)(&p.to_bytes(), &j.to_bytes(), &k.to_bytes());
        assert_eq!(Some(sum), theirs, "against crrl");
    }
}

fn sums<S: Group>(input: &mut Input) {
    let (terms, places) = input.batch(|input| (S::scalar(input), point::<S>(input)));
    on_two_backends(input, || {
        let products: Vec<_> = terms.iter().map(|(k, point)| k * point).collect();
        let sum: Point<S> = places.iter().map(|&item| products[item]).sum();
        let pairs = || places.iter().map(|&item| terms[item]);
        let sums = [Point::multiscalar_mul(pairs()), Point::multiscalar_mul_vartime(pairs())];
        assert_eq!(sums, [sum; 2], "batch against single");

        let alone: Vec<_> = products.iter().map(Point::to_bytes).collect();
        let batch = Point::to_bytes_batch(places.iter().map(|&item| &products[item]));
        assert_batch(batch, &places, &alone);
        (sum.to_bytes(), alone)
    });
}

fn maps<S: Group>(input: &mut Input) {
    let halves = [(); 2].map(|()| input.block::<S>());
    let (message, (hash, digest, prehash)) = (input.bytes(), input.prehash());
    let [_, raw, prehashed] = on_two_backends(input, || {
        let sum = Point::<S>::from_uniform_bytes(halves.as_flattened().try_into().unwrap());
        assert_eq!(sum, halves.iter().map(Point::map_from_bytes).sum());
        assert_eq!(Point::from_bytes(&sum.to_bytes()), Ok(sum));
        let points = [Ok(sum), Ok(Point::hash(&message)), Point::hash_prehashed(&prehash)];
        points.map(|point| point.map(|point| point.to_bytes()))
    });
    if let Some(crrl) = S::CRRL {
        let theirs = [(crrl.hash)("", &message), (crrl.hash)(hash.name(), &digest)];
        assert_eq!([raw, prehashed], theirs.map(Ok), "against crrl");
    }
}
