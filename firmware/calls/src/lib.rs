//! The library's uses of a secret as a Rust program makes them, with those that C does not have.
//! The checks of stack and timing run each function that this exports.

#![no_std]

use core::ffi::c_int;
use core::hint::black_box;

use curtsig::Error;

core::cfg_select! {
    feature = "gls254" => { use curtsig::gls254 as scheme; }
    feature = "jq255e" => { use curtsig::jq255e as scheme; }
    feature = "jq255s" => { use curtsig::jq255s as scheme; }
    feature = "do255e" => { use curtsig::do255e as scheme; }
    feature = "do255s" => { use curtsig::do255s as scheme; }
    feature = "qdsa25519" => { use curtsig::qdsa25519 as scheme; }
    _ => { use curtsig::qdsa_kummer as scheme; }
}

use scheme::SigningKey;
use scheme::dh::{PublicKey, SecretKey};

type Bytes = [u8; 32];

const MESSAGE: &[u8] = b"a message that is longer than one that is signed from a copy";

/// Exports functions of a secret and a good peer. The last operation of each `keyed_` one must wipe
/// the stack that it used.
macro_rules! export {
    ($($(#[$only:meta])? fn $name:ident($secret:pat, $peer:pat) $body:block)*) => {$(
        $(#[$only])?
        #[unsafe(export_name = concat!("calls_", stringify!($name)))]
        extern "C" fn $name($secret: &Bytes, $peer: &Bytes) -> c_int {
            crate::run(|| Ok($body))
        }
    )*};
}

fn run<T>(body: impl FnOnce() -> Result<T, Error>) -> c_int {
    black_box(&body()).is_err().into()
}

export! {
    fn keyed_load(secret, _) {
        SigningKey::from_bytes(secret)?
    }

    fn keyed_load_for_agreement(secret, _) {
        SecretKey::from_bytes(secret)?
    }

    fn keyed_sign(secret, _) {
        SigningKey::from_bytes(secret)?.sign(MESSAGE)
    }

    fn keyed_sign_from(secret, _) {
        SigningKey::from_bytes(secret)?.sign_from(|offset, buffer| {
            let piece = MESSAGE.get(offset as usize..).unwrap_or_default();
            Ok::<_, Error>(buffer.iter_mut().zip(piece).map(|(to, from)| *to = *from).count())
        })?
    }

    fn keyed_store_and_load(secret, _) {
        SigningKey::from_pair_bytes(&SigningKey::from_bytes(secret)?.to_pair_bytes())?
    }

    fn keyed_agree(secret, peer) {
        SecretKey::from_bytes(secret)?.agree(&PublicKey::from_bytes(peer))?
    }
}

core::cfg_select! {
    any(feature = "qdsa25519", feature = "qdsa-kummer") => { mod qdsa; }
    _ => { mod groups; }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
