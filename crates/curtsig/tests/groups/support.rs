use std::io::Write;
use std::sync::{Mutex, PoisonError};

use curtsig::Backend;
use curtsig::generic::{Scalar, Scheme, SigningKey};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Runs `test` with each backend forced in turn, on the same seeded inputs.
#[expect(clippy::explicit_write, reason = "see below")]
pub fn on_every_backend(name: &str, test: fn(&mut StdRng)) {
    static FORCED: Mutex<()> = Mutex::new(());
    for backend in Backend::ALL {
        let _alone = FORCED.lock().unwrap_or_else(PoisonError::into_inner);
        if backend.force().is_err() {
            // Unlike `eprintln!`, this is shown for a test that passes.
            writeln!(std::io::stderr(), "SKIPPED on {backend}, which this CPU lacks: {name}")
                .unwrap();
            continue;
        }
        assert_eq!(Backend::active(), *backend);
        println!("on {backend}");
        test(&mut StdRng::seed_from_u64(48));
    }
}

pub fn bytes(rng: &mut StdRng, longest: usize) -> Vec<u8> {
    (0..rng.random_range(0..=longest)).map(|_| rng.random()).collect()
}

/// Uniform, or with the runs of bits that give extreme digits, or next to zero.
pub fn scalar<S: Scheme>(rng: &mut StdRng) -> Scalar<S> {
    match rng.random_range(0..4) {
        0 => Scalar::from(rng.random_range(0..40)) - Scalar::from(20),
        1 => {
            Scalar::reduce(&[(); 32].map(|()| [0, 0x7F, 0x80, 0x88, 0xFF][rng.random_range(0..5)]))
        }
        _ => Scalar::reduce(&rng.random::<[u8; 32]>()),
    }
}

pub fn signing_key<S: Scheme>(rng: &mut StdRng) -> SigningKey<S> {
    loop {
        if let Ok(key) = SigningKey::from_bytes(&scalar::<S>(rng).to_bytes()) {
            return key;
        }
    }
}

pub fn flip_a_bit(rng: &mut StdRng, bytes: &mut [u8]) {
    bytes[rng.random_range(0..bytes.len())] ^= 1 << rng.random_range(0..8);
}
