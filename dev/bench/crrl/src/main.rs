//! Times crrl, which picks its backend when it is built.

use bench_harness::{Cases, ITEMS, Worker, each, messages, other, secrets};

/// crrl's name for a message that is not pre-hashed.
const RAW: &str = "";

/// crrl's groups have the same names in separate modules, and no trait in common.
macro_rules! add {
    ($worker:ident, $scheme:ident) => {{
        use crrl::$scheme::{Point, PrivateKey, PublicKey, Scalar};

        let (secrets, messages) = (secrets(), messages());
        let keys = each(|i| PrivateKey::decode(&secrets[i]).unwrap());
        let encoded = each(|i| keys[i].public_key.encode());
        let decode_key = |i: usize| PublicKey::decode(&encoded[i]);
        let public = each(|i| decode_key(i).unwrap());
        let sign = |i: usize| keys[i].sign(RAW, &messages[i]);
        let signatures = each(sign);
        let verify = |i: usize| public[i].verify(&signatures[i], RAW, &messages[i]);
        let agree = |i: usize| keys[i].ECDH(&encoded[other(i)]);
        let scalars = each(|i| Scalar::decode(&secrets[i]).unwrap());
        let mulgen = |i: usize| Point::mulgen(&scalars[i]);
        let points = each(mulgen);
        let mul = |i: usize| points[other(i)] * scalars[i];

        assert!((0..ITEMS).all(verify));
        assert!(!public[0].verify(&signatures[0], RAW, &messages[1]));
        assert_eq!(agree(0), (agree(other(0)).0, u32::MAX));
        assert_eq!(mul(0).encode(), mul(other(0)).encode());

        let mut cases = $worker.scheme(stringify!($scheme));
        cases.single("sign", sign);
        cases.cold("sign, cold caches", sign);
        cases.single("verify", verify);
        cases.single("agree", agree);
        cases.single("key decoding", decode_key);
        cases.single("decode", |i| Point::decode(&encoded[i]));
        cases.single("encode", |i| points[i].encode());
        cases.single("mul", mul);
        cases.single("mulgen", mulgen);
        cases.single("hash-to-group", |i| Point::hash_to_curve(RAW, &messages[i]));
    }};
}

fn curve25519(cases: &mut Cases) {
    use crrl::ed25519::{PrivateKey, PublicKey};
    use crrl::x25519::{x25519, x25519_base};

    let (secrets, messages) = (secrets(), messages());
    let keys = each(|i| PrivateKey::from_seed(&secrets[i]));
    let encoded = each(|i| keys[i].public_key.encode());
    let decode = |i: usize| PublicKey::decode(&encoded[i]);
    let public = each(|i| decode(i).unwrap());
    let sign = |i: usize| keys[i].sign_raw(&messages[i]);
    let signatures = each(sign);
    let verify = |i: usize| public[i].verify_raw(&signatures[i], &messages[i]);
    let peers = each(|i| x25519_base(&secrets[i]));
    let agree = |i: usize| x25519(&peers[other(i)], &secrets[i]);

    assert!((0..ITEMS).all(verify));
    assert!(!public[0].verify_raw(&signatures[0], &messages[1]));
    assert_eq!(agree(0), agree(other(0)));

    cases.single("sign", sign);
    cases.cold("sign, cold caches", sign);
    cases.single("verify", verify);
    cases.single("agree", agree);
    cases.single("key decoding", decode);
}

fn main() {
    let mut worker = Worker::default();
    add!(worker, gls254);
    add!(worker, jq255e);
    add!(worker, jq255s);
    curve25519(&mut worker.scheme("25519"));
    worker.serve();
}
