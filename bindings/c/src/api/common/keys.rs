//! Keys for signatures.

use core::ffi::c_void;

use super::prelude::*;
use crate::random::{RandomFn, Source};

/// Makes a key from `random`, which is given `context`. If `random` is null, the system's source is
/// used; a build for firmware has none.
#[unsafe(export_name = symbol!(signing_key_generate))]
unsafe extern "C" fn signing_key_generate(
    key: *mut SigningKey,
    random: RandomFn,
    context: *mut c_void,
) -> Status {
    slot::fill(key, || {
        Ok(match random {
            Some(fill) => Signer::generate_with(&mut Source::new(fill, context))?,
            #[cfg(feature = "std")]
            None => Signer::generate()?,
            #[cfg(not(feature = "std"))]
            None => Err(curtsig::Error::Randomness)?,
        })
    })
}

/// Loads the 32 bytes of a secret key, and computes its public key. qDSA takes any bytes, as a seed.
/// The other schemes refuse most random strings: see `signing_key_from_seed`.
#[unsafe(export_name = symbol!(signing_key_from_bytes))]
unsafe extern "C" fn signing_key_from_bytes(
    key: *mut SigningKey,
    secret: *const u8,
    secret_len: usize,
) -> Status {
    slot::load(key, bytes(secret, secret_len))
}

/// Gives the secret, to be stored. A key from `signing_key_from_x25519` is CURTSIG_ERROR_KEY_ORIGIN.
#[unsafe(export_name = symbol!(signing_key_to_bytes))]
unsafe extern "C" fn signing_key_to_bytes(secret: *mut Bytes32, key: *const SigningKey) -> Status {
    output(secret, || Ok(slot::get(key)?.try_to_bytes()?))
}

/// Gives the 32 bytes of the public key, to be published.
#[unsafe(export_name = symbol!(signing_key_to_public_bytes))]
unsafe extern "C" fn signing_key_to_public_bytes(
    public_key: *mut Bytes32,
    key: *const SigningKey,
) -> Status {
    output(public_key, || Ok(slot::get(key)?.verifying_key_bytes()))
}

/// Gives the public key that verifies the signatures of `signer`.
#[unsafe(export_name = symbol!(verifying_key_from_signing_key))]
unsafe extern "C" fn verifying_key_from_signing_key(
    key: *mut VerifyingKey,
    signer: *const SigningKey,
) -> Status {
    slot::fill(key, || Ok(slot::get(signer)?.verifying_key()))
}

/// Decodes and checks the 32 bytes of a public key.
#[unsafe(export_name = symbol!(verifying_key_from_bytes))]
unsafe extern "C" fn verifying_key_from_bytes(
    key: *mut VerifyingKey,
    public_key: *const u8,
    public_key_len: usize,
) -> Status {
    slot::load(key, bytes(public_key, public_key_len))
}

/// Gives the one encoding of a public key.
#[unsafe(export_name = symbol!(verifying_key_to_bytes))]
unsafe extern "C" fn verifying_key_to_bytes(
    public_key: *mut Bytes32,
    key: *const VerifyingKey,
) -> Status {
    output(public_key, || Ok(slot::get(key)?.to_bytes()))
}
