//! Times in Rust what `run.py` times in Python. For each line `SCHEME OPERATION` that it reads, it
//! prints the nanoseconds an item of one pass.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

/// As in `run.py`.
const ITEMS: usize = 256;

type Cases = HashMap<String, Box<dyn Fn()>>;

/// What `make` gives for each item. It is never freed, so that all cases can share it.
fn each<T>(make: impl Fn(usize) -> T) -> &'static [T] {
    (0..ITEMS).map(make).collect::<Vec<_>>().leak()
}

fn drain<T>(results: impl Iterator<Item = T>) {
    results.for_each(|result| drop(black_box(result)));
}

/// The groups and qDSA have the same methods, but no common trait.
macro_rules! add {
    ($cases:ident: $($scheme:ident),*) => {$({
        use curtsig::$scheme::{SigningKey, dh, verify_batch};

        let messages = each(|i| [i as u8; 32]);
        let keys = each(|_| SigningKey::generate().unwrap());
        let public = each(|i| keys[i].verifying_key());
        let signatures = each(|i| keys[i].sign(&messages[i]));
        let by_first = each(|i| keys[0].sign(&messages[i]));
        let prepared = &*Box::leak(Box::new(public[0].prepare()));
        let secrets = each(|_| dh::SecretKey::generate().unwrap());
        let peers = each(|i| secrets[i].public_key());
        let (all, message) = (|| 0..ITEMS, move |i: usize| &messages[i][..]);

        let mut add = |name, pass| $cases.insert(format!("{} {name}", stringify!($scheme)), pass);
        add("sign", Box::new(move || drain(all().map(|i| keys[i].sign(message(i))))));
        add("verify", Box::new(move || {
            drain(all().map(|i| public[i].verify(message(i), &signatures[i])))
        }));
        add("agree", Box::new(move || drain(all().map(|i| secrets[0].agree(&peers[i])))));
        add("sign_batch", Box::new(move || drain(keys[0].sign_batch(all().map(message)))));
        add("verify_batch", Box::new(move || {
            drain(verify_batch(all().map(|i| (&public[i], message(i), &signatures[i]))))
        }));
        add("prepared_batch", Box::new(move || {
            drain(prepared.verify_batch(all().map(message).zip(by_first)))
        }));
        add("agree_batch", Box::new(move || drain(secrets[0].agree_batch(peers))));
    })*};
}

fn main() {
    let mut cases = Cases::new();
    add!(cases: gls254, jq255e, jq255s, do255e, do255s, qdsa25519, qdsa_kummer);
    for line in std::io::stdin().lines() {
        let pass = &cases[&line.unwrap()];
        // The first pass warms the caches.
        pass();
        let began = Instant::now();
        pass();
        println!("{}", began.elapsed().as_nanos() as f64 / ITEMS as f64);
    }
}
