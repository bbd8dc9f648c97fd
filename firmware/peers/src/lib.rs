//! Ed25519 from other crates, with the arguments of curtsig's C functions. Only `firmware/driver`
//! calls these, always with buffers of the right sizes and with room for the keys.

#![no_std]

use core::ffi::c_int;
use core::mem::MaybeUninit;
use core::slice;

#[cfg(feature = "ed25519-dalek")]
mod peer {
    use ed25519_dalek::{Signature, Signer, Verifier};
    pub use ed25519_dalek::{SigningKey, VerifyingKey};

    pub fn signing_key(seed: &[u8; 32]) -> SigningKey {
        SigningKey::from_bytes(seed)
    }

    pub fn public_bytes(key: &SigningKey) -> [u8; 32] {
        key.verifying_key().to_bytes()
    }

    pub fn sign(key: &SigningKey, message: &[u8]) -> [u8; 64] {
        key.sign(message).to_bytes()
    }

    pub fn verifying_key(bytes: &[u8; 32]) -> Option<VerifyingKey> {
        VerifyingKey::from_bytes(bytes).ok()
    }

    pub fn verify(key: &VerifyingKey, message: &[u8], signature: &[u8; 64]) -> bool {
        key.verify(message, &Signature::from_bytes(signature)).is_ok()
    }
}

#[cfg(not(feature = "ed25519-dalek"))]
mod peer {
    pub use salty::{Keypair as SigningKey, PublicKey as VerifyingKey};

    pub fn signing_key(seed: &[u8; 32]) -> SigningKey {
        seed.into()
    }

    pub fn public_bytes(key: &SigningKey) -> [u8; 32] {
        key.public.to_bytes()
    }

    pub fn sign(key: &SigningKey, message: &[u8]) -> [u8; 64] {
        key.sign(message).to_bytes()
    }

    pub fn verifying_key(bytes: &[u8; 32]) -> Option<VerifyingKey> {
        bytes.try_into().ok()
    }

    pub fn verify(key: &VerifyingKey, message: &[u8], signature: &[u8; 64]) -> bool {
        key.verify(message, &signature.into()).is_ok()
    }
}

use peer::{SigningKey, VerifyingKey};

const _: () = assert!(size_of::<SigningKey>() <= 1024 && size_of::<VerifyingKey>() <= 1024);

#[unsafe(no_mangle)]
extern "C" fn peer_signing_key_from_bytes(
    key: &mut MaybeUninit<SigningKey>,
    seed: &[u8; 32],
) -> c_int {
    key.write(peer::signing_key(seed));
    0
}

#[unsafe(no_mangle)]
extern "C" fn peer_signing_key_to_public_bytes(bytes: &mut [u8; 32], key: &SigningKey) -> c_int {
    *bytes = peer::public_bytes(key);
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn peer_sign(
    signature: &mut [u8; 64],
    key: &SigningKey,
    message: *const u8,
    message_len: usize,
) -> c_int {
    // SAFETY: the driver passes a buffer and its length.
    *signature = peer::sign(key, unsafe { slice::from_raw_parts(message, message_len) });
    0
}

#[unsafe(no_mangle)]
extern "C" fn peer_verifying_key_from_bytes(
    key: &mut MaybeUninit<VerifyingKey>,
    bytes: &[u8; 32],
) -> c_int {
    peer::verifying_key(bytes).map(|decoded| key.write(decoded)).is_none().into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn peer_verify(
    key: &VerifyingKey,
    message: *const u8,
    message_len: usize,
    signature: &[u8; 64],
) -> c_int {
    // SAFETY: the driver passes a buffer and its length.
    let message = unsafe { slice::from_raw_parts(message, message_len) };
    (!peer::verify(key, message, signature)).into()
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
