//! The traits of the `serde` crate: a value's bytes, as hex where the format is for people.
//!
//! Secret keys have none, so that no derived implementation writes one out by accident. A scalar
//! may be secret: its hex is made and read in constant time, wiped, and never shown in an error.

use core::{fmt, marker::PhantomData};

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::{self, Serialize, Serializer};
use zeroize::Zeroizing;

use super::{AnyScheme, Point, Scalar, Scheme, Signature, VerifyingKey, dh};
use crate::Error;

/// The length of the longest signature.
const MAX_BYTES: usize = 64;

fn serialize_bytes<W: Serializer>(bytes: &[u8], serializer: W) -> Result<W::Ok, W::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_bytes(bytes);
    }
    let mut buffer = Zeroizing::new([0; 2 * MAX_BYTES]);
    let hex = base16ct::lower::encode_str(bytes, &mut *buffer).map_err(ser::Error::custom)?;
    serializer.serialize_str(hex)
}

/// Reads a `T` from `length` bytes, or from their hex in either case.
struct Expected<T> {
    scheme: &'static str,
    name: &'static str,
    length: usize,
    value: PhantomData<T>,
}

impl<T> Expected<T> {
    fn refuse<E: de::Error>(&self, cause: impl fmt::Display) -> E {
        E::custom(format_args!("invalid {} {}: {cause}", self.scheme, self.name))
    }
}

impl<T: for<'a> TryFrom<&'a [u8], Error = Error>> Visitor<'_> for Expected<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} {}, as {} bytes or their hex", self.scheme, self.name, self.length)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        T::try_from(bytes).map_err(|error| self.refuse(error))
    }

    fn visit_str<E: de::Error>(self, hex: &str) -> Result<T, E> {
        let (expected, actual) = (2 * self.length, hex.len());
        if actual != expected {
            return Err(self.refuse(format_args!("expected {expected} hex digits, got {actual}")));
        }
        match base16ct::mixed::decode(hex, &mut *Zeroizing::new([0; MAX_BYTES])) {
            Ok(bytes) => self.visit_bytes(bytes),
            Err(_) => Err(self.refuse("a character is not a hex digit")),
        }
    }
}

macro_rules! as_bytes {
    ([$($generics:tt)*] $scheme:ty, $type:ty, $name:literal, $bytes:ty) => {
        /// Lower-case hex in human-readable formats, and a string of bytes in the others.
        impl<$($generics)*> Serialize for $type {
            fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                let mut bytes = self.to_bytes();
                let result = serialize_bytes(bytes.as_ref(), serializer);
                zeroize::Zeroize::zeroize(AsMut::<[u8]>::as_mut(&mut bytes));
                result
            }
        }

        /// Accepts exactly what [`from_bytes`](Self::from_bytes) does.
        impl<'de, $($generics)*> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                const { assert!(size_of::<$bytes>() <= MAX_BYTES) };
                let length = size_of::<$bytes>();
                let expected =
                    Expected { scheme: <$scheme>::NAME, name: $name, length, value: PhantomData };
                if deserializer.is_human_readable() {
                    deserializer.deserialize_str(expected)
                } else {
                    deserializer.deserialize_bytes(expected)
                }
            }
        }
    };
    ($scheme:path, $type:ty, $name:literal, $bytes:ty) => {
        as_bytes!([S: $scheme] S, $type, $name, $bytes);
    };
}

as_bytes!(Scheme, Point<S>, "point", [u8; 32]);
as_bytes!(Scheme, Scalar<S>, "scalar", [u8; 32]);
as_bytes!(AnyScheme, VerifyingKey<S>, "verifying key", [u8; 32]);
#[cfg(all(qdsa, any(feature = "getrandom", feature = "rand_core")))]
as_bytes!(super::qdsa::Scheme, super::qdsa::qid::PublicKey<S>, "qID key", [u8; 32]);
as_bytes!(AnyScheme, dh::PublicKey<S>, "agreement key", [u8; 32]);
as_bytes!(AnyScheme, Signature<S>, "signature", S::SignatureBytes);
#[cfg(feature = "qdsa25519")]
as_bytes!([] crate::qdsa25519::Curve25519, crate::qdsa25519::UnequivocalKey, "unequivocal key", [u8; 32]);
