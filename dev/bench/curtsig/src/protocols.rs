//! Signatures and agreement. In qDSA they are the plain form, and the shared point.

use std::cell::LazyCell;

use bench_harness::{Cases, ITEMS, drain, each, messages, other, secrets};
use curtsig::generic::{AnyScheme, SigningKey, VerifyingKey, dh, verify_batch};

pub fn add<S: AnyScheme>(cases: &mut Cases) {
    signatures::<S>(cases);
    one_busy_key::<S>(cases);
    agreement::<S>(cases);
}

fn signatures<S: AnyScheme>(cases: &mut Cases) {
    let (secrets, messages) = (secrets(), messages());
    let keys = each(|i| SigningKey::<S>::try_from(&secrets[i][..]).unwrap());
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

fn one_busy_key<S: AnyScheme>(cases: &mut Cases) {
    let messages = messages();
    let key = &*Box::leak(Box::new(SigningKey::<S>::try_from(&secrets()[0][..]).unwrap()));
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

fn agreement<S: AnyScheme>(cases: &mut Cases) {
    let secrets = secrets();
    let keys = each(|i| dh::SecretKey::<S>::try_from(&secrets[i][..]).unwrap());
    // A public key is only bytes: `agree` decodes it.
    let peers = each(|i| keys[i].public_key());
    let agree = |i: usize| keys[i].agree(&peers[other(i)]);
    let batch = || keys[0].agree_batch(peers.iter());

    assert_eq!(agree(0).unwrap(), agree(other(0)).unwrap());
    assert_eq!(batch().count(), ITEMS);
    for (key, shared) in keys.iter().zip(batch()) {
        assert_eq!(shared.unwrap(), key.agree(&peers[0]).unwrap());
    }

    cases.single("agree", agree);
    cases.batch("batch agree", move || drain(batch()));
}
