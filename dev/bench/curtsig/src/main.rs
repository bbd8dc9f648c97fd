//! Times curtsig on the backend that the argument names. Without one, lists this CPU's backends.

use std::cell::LazyCell;

use bench_harness::{Cases, ITEMS, MANY_POINTS, Worker, drain, each, messages, other, secrets};
use curtsig::generic::{Point, Scalar, Scheme, SigningKey, VerifyingKey, dh, verify_batch};
use curtsig::{Backend, gls254::Gls254};

fn main() -> Result<(), curtsig::Error> {
    let Some(backend) = std::env::args().nth(1) else {
        Backend::available().for_each(|backend| println!("{backend}"));
        return Ok(());
    };
    backend.parse::<Backend>()?.force()?;
    let mut worker = Worker::default();
    add::<Gls254>(&mut worker);
    worker.serve();
    Ok(())
}

fn add<S: Scheme + 'static>(worker: &mut Worker) {
    let mut cases = worker.scheme(S::NAME);
    signatures::<S>(&mut cases);
    one_busy_key::<S>(&mut cases);
    agreement::<S>(&mut cases);
    group::<S>(&mut cases);
}

fn signatures<S: Scheme + 'static>(cases: &mut Cases) {
    let (secrets, messages) = (secrets(), messages());
    let keys = each(|i| SigningKey::<S>::from_bytes(&secrets[i]).unwrap());
    let encoded = each(|i| keys[i].verifying_key().to_bytes());
    let decode = |i: usize| VerifyingKey::<S>::from_bytes(&encoded[i]);
    let public = each(|i| decode(i).unwrap());
    let sign = |i: usize| keys[i].sign(&messages[i]);
    let signatures = each(sign);
    let verify = |i: usize| public[i].verify(&messages[i], &signatures[i]);
    let batch = || verify_batch((0..ITEMS).map(|i| (&public[i], &messages[i][..], &signatures[i])));

    assert!((0..ITEMS).all(|i| verify(i).is_ok()));
    assert!(public[0].verify(&messages[1], &signatures[0]).is_err());
    assert_eq!(batch().filter(Result::is_ok).count(), ITEMS);

    cases.single("sign", sign);
    cases.cold("sign, cold caches", sign);
    cases.single("verify", verify);
    cases.batch("batch verify", move || drain(batch()));
    cases.single("key decoding", decode);
    cases.single("prepare", |i| public[i].prepare());

    // Slow to set up, so left until a filter lets it through.
    let prepared = LazyCell::new(|| {
        let prepared = each(|i| public[i].prepare());
        assert!((0..ITEMS).all(|i| prepared[i].verify(&messages[i], &signatures[i]).is_ok()));
        prepared
    });
    cases.single("prepared verify, 256 keys", move |i| {
        prepared[i].verify(&messages[i], &signatures[i])
    });
}

fn one_busy_key<S: Scheme + 'static>(cases: &mut Cases) {
    let messages = messages();
    let key = &*Box::leak(Box::new(SigningKey::<S>::from_bytes(&secrets()[0]).unwrap()));
    let sign_batch = || key.sign_batch(messages.iter().map(|message| &message[..]));
    let signatures = &*sign_batch().collect::<Vec<_>>().leak();

    // Boxed, so that the count includes the bytes held inline.
    let mut boxed = None;
    let heap =
        allocation_counter::measure(|| boxed = Some(Box::new(key.verifying_key().prepare())));
    let prepared = &*Box::leak(boxed.unwrap());
    let verify = |i: usize| prepared.verify(&messages[i], &signatures[i]);
    let batch = || prepared.verify_batch((0..ITEMS).map(|i| (&messages[i][..], &signatures[i])));

    assert!((0..ITEMS).all(|i| verify(i).is_ok()));
    assert!(prepared.verify(&messages[1], &signatures[0]).is_err());
    assert_eq!(batch().filter(Result::is_ok).count(), ITEMS);

    cases.batch("batch sign", move || drain(sign_batch()));
    cases.single("prepared verify", verify);
    cases.batch("batch prepared verify", move || drain(batch()));
    cases.size("prepared key size", heap.bytes_current.try_into().unwrap());
}

fn agreement<S: Scheme + 'static>(cases: &mut Cases) {
    let secrets = secrets();
    let keys = each(|i| dh::SecretKey::<S>::from_bytes(&secrets[i]).unwrap());
    // A public key is only bytes: `agree` decodes it.
    let peers = each(|i| keys[i].public_key());
    let agree = |i: usize| keys[i].agree(&peers[other(i)]);
    let batch = || keys[0].agree_batch(peers.iter());

    assert_eq!(agree(0).unwrap().as_bytes(), agree(other(0)).unwrap().as_bytes());
    assert_eq!(batch().count(), ITEMS);
    for (key, shared) in keys.iter().zip(batch()) {
        assert_eq!(shared.unwrap().as_bytes(), key.agree(&peers[0]).unwrap().as_bytes());
    }

    cases.single("agree", agree);
    cases.batch("batch agree", move || drain(batch()));
}

fn group<S: Scheme + 'static>(cases: &mut Cases) {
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
