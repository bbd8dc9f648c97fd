//! What every scheme has.

mod agreement;
mod keys;
#[cfg(feature = "std")]
mod prepared;
mod signatures;

use super::prelude::{self, *};

macro_rules! content {
    ($($content:ty: $size:ident),*) => {$(
        impl slot::Content for $content {
            const SIZE: usize = slot::$size;
            const TAG: u32 = slot::tag(symbol!($size));
        }
    )*};
}

content!(
    scheme::SigningKey: SIGNING_KEY_SIZE,
    scheme::VerifyingKey: VERIFYING_KEY_SIZE,
    scheme::dh::SecretKey: DH_SECRET_KEY_SIZE,
    scheme::StreamVerifier: STREAM_SIZE
);
