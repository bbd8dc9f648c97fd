//! Keys from a seed, as the programs of do255's author derive them.

use super::prelude::*;

/// The seed must be secret, and hold at least 128 bits of entropy.
#[unsafe(export_name = symbol!(signing_key_from_seed))]
unsafe extern "C" fn signing_key_from_seed(
    key: *mut SigningKey,
    seed: *const u8,
    seed_len: usize,
) -> Status {
    slot::fill(key, || bytes(seed, seed_len).map(Signer::from_seed))
}

/// As `signing_key_from_seed`. One seed gives the same secret in both, so use it for one.
#[unsafe(export_name = symbol!(dh_secret_key_from_seed))]
unsafe extern "C" fn dh_secret_key_from_seed(
    key: *mut DhSecretKey,
    seed: *const u8,
    seed_len: usize,
) -> Status {
    slot::fill(key, || bytes(seed, seed_len).map(scheme::dh::SecretKey::from_seed))
}
