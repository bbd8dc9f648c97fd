//! Times curtsig on the backend that the argument names. Without one, lists this CPU's backends.

mod protocols;

use bench_harness::{Cases, ITEMS, MANY_POINTS, Worker, each, messages, other, secrets};
use curtsig::generic::{AnyScheme, Point, Scalar, Scheme};
use curtsig::{Backend, gls254::Gls254, qdsa_kummer::Kummer};

fn main() -> Result<(), curtsig::Error> {
    let Some(backend) = std::env::args().nth(1) else {
        Backend::available().for_each(|backend| println!("{backend}"));
        return Ok(());
    };
    backend.parse::<Backend>()?.force()?;
    let mut worker = Worker::default();
    add::<Gls254>(&mut worker);
    add_qdsa::<curtsig::qdsa25519::Curve25519>(&mut worker);
    add_qdsa::<Kummer>(&mut worker);
    add::<curtsig::jq255e::Jq255e>(&mut worker);
    add::<curtsig::jq255s::Jq255s>(&mut worker);
    add::<curtsig::do255e::Do255e>(&mut worker);
    add::<curtsig::do255s::Do255s>(&mut worker);
    worker.serve();
    Ok(())
}

fn add_qdsa<S: AnyScheme>(worker: &mut Worker) {
    protocols::add::<S>(&mut worker.scheme(S::NAME));
}

fn add<S: Scheme>(worker: &mut Worker) {
    let mut cases = worker.scheme(S::NAME);
    protocols::add::<S>(&mut cases);
    group::<S>(&mut cases);
}

fn group<S: Scheme>(cases: &mut Cases) {
    let (secrets, messages) = (secrets(), messages());
    let scalars = each(|i| Scalar::<S>::from_bytes(&secrets[i]).unwrap());
    let mulgen = |i: usize| Point::mul_base(&scalars[i]);
    let points = each(mulgen);
    let mul = |i: usize| points[other(i)] * scalars[i];
    let encode = |i: usize| points[i].to_bytes();
    let encoded = each(encode);
    let decode = |i: usize| Point::<S>::from_bytes(&encoded[i]);

    assert_eq!(mul(0).to_bytes(), mul(other(0)).to_bytes());
    assert!((0..ITEMS).all(|i| decode(i).unwrap().to_bytes() == encoded[i]));

    cases.single("decode", decode);
    cases.single("encode", encode);
    cases.single("mul", mul);
    cases.single("mulgen", mulgen);
    cases.single("hash-to-group", |i| Point::<S>::hash(&messages[i]));

    let pairs = &*(0..MANY_POINTS)
        .map(|i| (Scalar::<S>::hash(&i.to_le_bytes()), Point::hash(&i.to_le_bytes())))
        .collect::<Vec<_>>()
        .leak();
    let secret = || Point::multiscalar_mul(pairs.iter().map(|(k, point)| (k, point)));
    let public = || Point::multiscalar_mul_vartime(pairs.iter().map(|(k, point)| (k, point)));
    assert_eq!(secret(), public());
    cases.whole("multiscalar", secret);
    cases.whole("multiscalar, vartime", public);
}
