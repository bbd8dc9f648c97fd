//! Times Ed25519 and X25519 in the library that the argument names.

use bench_harness::{Cases, ITEMS, MANY_POINTS, Worker, each, messages, other, secrets};

fn main() -> Result<(), &'static str> {
    let mut worker = Worker::default();
    let mut cases = worker.scheme("25519");
    match std::env::args().nth(1).as_deref() {
        Some("graviola") => graviola(&mut cases),
        Some("ed25519-dalek") => {
            dalek(&mut cases);
            ristretto(&mut cases);
        }
        _ => return Err("expected graviola or ed25519-dalek"),
    }
    worker.serve();
    Ok(())
}

fn graviola(cases: &mut Cases) {
    use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};
    use graviola::signing::eddsa::{Ed25519SigningKey, Ed25519VerifyingKey};

    let (secrets, messages) = (secrets(), messages());
    let keys = each(|i| Ed25519SigningKey::from_bytes(&secrets[i]).unwrap());
    let encoded = each(|i| keys[i].public_key().as_bytes());
    let decode = |i: usize| Ed25519VerifyingKey::from_bytes(&encoded[i]);
    let public = each(|i| decode(i).unwrap());
    let sign = |i: usize| keys[i].sign(&messages[i]);
    let signatures = each(sign);
    let verify = |i: usize| public[i].verify(&signatures[i], &messages[i]);
    let ours = each(|i| StaticPrivateKey::from_array(&secrets[i]));
    let peers = each(|i| ours[i].public_key().as_bytes());
    let agree = |i: usize| ours[i].diffie_hellman(&PublicKey::from_array(&peers[other(i)]));

    assert!((0..ITEMS).all(|i| verify(i).is_ok()));
    assert!(public[0].verify(&signatures[0], &messages[1]).is_err());
    assert_eq!(agree(0).unwrap().0, agree(other(0)).unwrap().0);

    cases.single("sign", sign);
    cases.cold("sign, cold caches", sign);
    cases.single("verify", verify);
    cases.single("agree", agree);
    cases.single("key decoding", decode);
}

fn dalek(cases: &mut Cases) {
    use ed25519_dalek::{Signer, SigningKey, Verifier, VerifyingKey, verify_batch};

    let (secrets, messages) = (secrets(), messages());
    let keys = each(|i| SigningKey::from_bytes(&secrets[i]));
    let encoded = each(|i| keys[i].verifying_key().to_bytes());
    let decode = |i: usize| VerifyingKey::from_bytes(&encoded[i]);
    let public = each(|i| decode(i).unwrap());
    let sign = |i: usize| keys[i].sign(&messages[i]);
    let signatures = each(sign);
    let verify = |i: usize| public[i].verify(&messages[i], &signatures[i]);
    let slices = each(|i| &messages[i][..]);
    let batch = || verify_batch(slices, signatures, public);

    assert!((0..ITEMS).all(|i| verify(i).is_ok()));
    assert!(public[0].verify(&messages[1], &signatures[0]).is_err());
    assert!(batch().is_ok());

    cases.single("sign", sign);
    cases.cold("sign, cold caches", sign);
    cases.single("verify", verify);
    cases.batch("batch verify", batch);
    cases.single("key decoding", decode);
}

/// Built for a CPU with IFMA, curve25519-dalek uses that backend.
fn ristretto(cases: &mut Cases) {
    use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
    use curve25519_dalek::{RistrettoPoint, Scalar};

    let messages = messages();
    let random =
        |i: usize| Scalar::from_bytes_mod_order(messages[i % ITEMS]) * Scalar::from(i as u64 + 1);
    let scalars = &*(0..MANY_POINTS).map(random).collect::<Vec<_>>().leak();
    let points = &*scalars.iter().rev().map(RistrettoPoint::mul_base).collect::<Vec<_>>().leak();
    let secret = move || RistrettoPoint::multiscalar_mul(scalars, points);
    let public = move || RistrettoPoint::vartime_multiscalar_mul(scalars, points);
    assert_eq!(secret(), public());
    cases.whole("multiscalar", secret);
    cases.whole("multiscalar, vartime", public);
}
