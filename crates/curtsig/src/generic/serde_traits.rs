//! The traits of the `serde` crate: a value's bytes, as hex where the format is for people.
//!
//! Secret keys have none, so that no derived implementation writes one out by accident. A scalar
//! may be secret: its hex is made and read in constant time, wiped, and never shown in an error.

use core::{fmt, marker::PhantomData};

use serde::de::{self, Deserializer, Visitor};
use serde::ser::{self, Serializer};
use zeroize::Zeroizing;

use super::{AnyScheme, Point, Scalar, Scheme, Signature, VerifyingKey, dh};
use crate::Error;

/// The length of the longest signature.
const MAX_BYTES: usize = 64;

/// Wipes `bytes` afterwards.
pub(crate) fn serialize_bytes<W: Serializer>(
    mut bytes: impl AsMut<[u8]>,
    serializer: W,
) -> Result<W::Ok, W::Error> {
    let result = write(bytes.as_mut(), serializer);
    zeroize::Zeroize::zeroize(bytes.as_mut());
    result
}

fn write<W: Serializer>(bytes: &[u8], serializer: W) -> Result<W::Ok, W::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_bytes(bytes);
    }
    let mut buffer = Zeroizing::new([0; 2 * MAX_BYTES]);
    let hex = base16ct::lower::encode_str(bytes, &mut *buffer).map_err(ser::Error::custom)?;
    serializer.serialize_str(hex)
}

/// Reads a `T` whose bytes are the array `B`.
pub(crate) fn deserialize<'de, T, B, D>(
    scheme: &'static str,
    name: &'static str,
    deserializer: D,
) -> Result<T, D::Error>
where
    T: for<'a> TryFrom<&'a [u8], Error = Error>,
    D: Deserializer<'de>,
{
    const { assert!(size_of::<B>() <= MAX_BYTES) };
    let expected = Expected { scheme, name, length: size_of::<B>(), value: PhantomData };
    if deserializer.is_human_readable() {
        deserializer.deserialize_str(expected)
    } else {
        deserializer.deserialize_bytes(expected)
    }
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
        impl<$($generics)*> serde::Serialize for $type {
            fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                $crate::generic::serde_traits::serialize_bytes(self.to_bytes(), serializer)
            }
        }

        /// Accepts exactly what [`from_bytes`](Self::from_bytes) does.
        impl<'de, $($generics)*> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let scheme = <$scheme as $crate::generic::AnyScheme>::NAME;
                $crate::generic::serde_traits::deserialize::<_, $bytes, _>(scheme, $name, deserializer)
            }
        }
    };
    ($scheme:path, $type:ty, $name:literal, $bytes:ty) => {
        as_bytes!([S: $scheme] S, $type, $name, $bytes);
    };
}
#[cfg(feature = "qdsa25519")]
pub(crate) use as_bytes;

as_bytes!(Scheme, Point<S>, "point", [u8; 32]);
as_bytes!(Scheme, Scalar<S>, "scalar", [u8; 32]);
as_bytes!(AnyScheme, VerifyingKey<S>, "verifying key", [u8; 32]);
#[cfg(all(qdsa, any(feature = "getrandom", feature = "rand_core")))]
as_bytes!(super::qdsa::Scheme, super::qdsa::qid::PublicKey<S>, "qID key", [u8; 32]);
as_bytes!(AnyScheme, dh::PublicKey<S>, "agreement key", [u8; 32]);
as_bytes!(AnyScheme, Signature<S>, "signature", S::SignatureBytes);
