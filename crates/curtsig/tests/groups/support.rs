use std::fmt::Debug;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use curtsig::generic::{AnyScheme, Scalar, Scheme, SigningKey};
use curtsig::{Backend, Error};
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

pub type Read<'a> = &'a mut dyn FnMut(u64, &mut [u8]) -> Result<usize, Error>;

/// Checks that `sign_from` gives what `sign` does, or an error if the two readings differ.
pub fn check_sources<T: PartialEq + Debug>(
    rng: &mut StdRng,
    sign: &dyn Fn(&[u8]) -> T,
    sign_from: &dyn Fn(Read<'_>) -> Result<T, Error>,
) {
    let read_in_turn = |readings: [&[u8]; 2], most: usize| {
        let (mut readings, mut message) = (readings.into_iter(), &[][..]);
        sign_from(&mut |offset, buffer| {
            if offset == 0 {
                message = readings.next().unwrap();
            }
            let rest = &message[offset as usize..];
            let count = rest.len().min(buffer.len()).min(most);
            buffer[..count].copy_from_slice(&rest[..count]);
            Ok(count)
        })
    };
    for length in [0, 1, 32, 511, 512, 513, 3000] {
        let message: Vec<u8> = (0..length).map(|_| rng.random()).collect();
        let longer = [&message[..], &[0]].concat();
        let mut altered = longer.clone();
        flip_a_bit(rng, &mut altered);
        for most in [7, usize::MAX] {
            assert_eq!(read_in_turn([&message; 2].map(Vec::as_slice), most), Ok(sign(&message)));
            for [first, second] in [[&message, &longer], [&longer, &message], [&longer, &altered]] {
                assert_eq!(read_in_turn([first, second], most), Err(Error::MessageChanged));
            }
        }
    }
    for good_reads in 0..2 {
        let mut results = (0..good_reads).map(|_| 0);
        let failing = &mut |_, _: &mut [u8]| results.next().ok_or(Error::Randomness);
        assert_eq!(sign_from(failing), Err(Error::Randomness));
    }
}

/// Checks that a message in parts is that message, for the traits of `signature` and of `std::io`.
pub fn check_parts<S: AnyScheme>(key: &SigningKey<S>) {
    use signature::{MultipartSigner, MultipartVerifier};

    let parts = [&b""[..], b"one", b"", b"", &[7; 1200], b"two", b""];
    let (whole, public) = (parts.concat(), key.verifying_key());
    let signature = key.sign(&whole);
    assert_eq!([key.multipart_sign(&parts), key.multipart_sign(&[])], [signature, key.sign(b"")]);
    assert!(public.multipart_verify(&parts, &signature).is_ok());
    assert!(public.multipart_verify(&parts[2..], &signature).is_err());
    #[cfg(feature = "std")]
    for (mut file, is_good) in [(&whole[..], true), (&whole[1..], false)] {
        let mut stream = public.verify_stream(&signature);
        std::io::copy(&mut file, &mut stream).unwrap();
        assert_eq!(stream.finish().is_ok(), is_good);
    }
}
