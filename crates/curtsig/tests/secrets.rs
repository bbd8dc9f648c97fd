//! Every secret type is wiped on drop, and shows nothing of its value.

#![allow(unsafe_code)]

use std::fmt::Debug;
use std::mem::MaybeUninit;

use curtsig::generic::{self, Scheme, qdsa};
use rand::{SeedableRng, rngs::StdRng};
use zeroize::ZeroizeOnDrop;

/// The types here have no padding.
fn words<T>(value: *const T) -> Vec<u64> {
    // SAFETY: each caller passes the place of a whole value, dropped or not.
    let word = |i| unsafe { value.cast::<[u8; 8]>().add(i).read_volatile() };
    (0..size_of::<T>() / 8).map(word).map(u64::from_ne_bytes).collect()
}

/// Checks two values that differ. `public` gives the words that a value need not wipe.
fn check<T: ZeroizeOnDrop + Debug>(mut make: impl FnMut() -> T, public: impl Fn(&T) -> Vec<u64>) {
    let (value, other, name) = (make(), make(), std::any::type_name::<T>());
    assert_eq!(format!("{value:?} {value:#x?}"), format!("{other:?} {other:#x?}"));

    let public = public(&value);
    let is_harmless = |word: &u64| *word == 0 || public.contains(word);
    let mut place = MaybeUninit::new(value);
    assert!(!words(place.as_ptr()).iter().all(is_harmless), "{name} holds no secret");
    // SAFETY: the value is there, and is not used again.
    unsafe { place.assume_init_drop() };
    assert!(words(place.as_ptr()).iter().all(is_harmless), "{name} is not wiped");
}

fn group<S: Scheme>() {
    let rng = &mut StdRng::seed_from_u64(1);
    let signing_key = || generic::SigningKey::<S>::generate_with(rng).unwrap();
    check(signing_key, |key| words(&key.verifying_key()));
    let mut key = || generic::dh::SecretKey::<S>::generate_with(rng).unwrap();
    check(&mut key, |key| words(&key.public_key()));
    check(|| key().agree(&key().public_key()).unwrap(), |_| vec![]);
}

fn variety<S: qdsa::Scheme>() {
    let rng = &mut StdRng::seed_from_u64(1);
    let signing_key = || qdsa::SigningKey::<S>::generate_with(rng).unwrap();
    check(signing_key, |key| words(&key.verifying_key().to_bytes()));
    let mut key = || qdsa::dh::SecretKey::<S>::generate_with(rng).unwrap();
    check(&mut key, |key| words(&key.public_key()));
    check(|| key().agree(&key().public_key()).unwrap(), |_| vec![]);

    let mut key = || qdsa::qid::SecretKey::<S>::generate_with(rng).unwrap();
    check(&mut key, |key| words(&key.public_key().to_bytes()));
    let key = key();
    check(|| key.commit_with(rng).unwrap().0, |_| words(&key.public_key().to_bytes()));
}

#[test]
fn secrets_of_the_groups() {
    group::<curtsig::gls254::Gls254>();
    group::<curtsig::jq255e::Jq255e>();
    group::<curtsig::do255e::Do255e>();
}

#[test]
fn secrets_of_qdsa() {
    variety::<curtsig::qdsa25519::Curve25519>();
    variety::<curtsig::qdsa_kummer::Kummer>();
}
