use std::fmt::Debug;

use curtsig::Error;
use curtsig::generic::{Point, Scalar, Scheme, Signature, VerifyingKey, dh};
use rand::rngs::StdRng;
use serde::Serialize;
use serde::de::{DeserializeOwned, value};

const COUNTING: &str = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f\
                        202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f";

fn unhex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|i| u8::from_str_radix(&hex[i..i + 2], 16).unwrap()).collect()
}

/// Postcard writes a string of bytes after its length.
fn postcard_form(bytes: &[u8]) -> Vec<u8> {
    [&[bytes.len() as u8], bytes].concat()
}

fn has_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, hex: &str) {
    let (text, binary) = (format!("\"{hex}\""), postcard_form(&unhex(hex)));
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
    assert_eq!(serde_json::from_reader::<_, T>(text.to_uppercase().as_bytes()).unwrap(), value);
    assert_eq!(postcard::to_slice(&value, &mut [0; 65]).unwrap(), binary);
    assert_eq!(postcard::from_bytes::<T>(&binary).unwrap(), value);
}

pub fn forms_are_frozen<S: Scheme>(generator: &str) {
    let bytes = Point::<S>::GENERATOR.to_bytes();
    has_form(Point::<S>::GENERATOR, generator);
    has_form(Point::<S>::IDENTITY, &"00".repeat(32));
    has_form(VerifyingKey::<S>::from_bytes(&bytes).unwrap(), generator);
    has_form(dh::PublicKey::<S>::from_bytes(&bytes), generator);
    has_form(Scalar::<S>::from(0xABCDEF), &format!("efcdab{}", "00".repeat(29)));
    let signature = &COUNTING[..2 * size_of::<S::SignatureBytes>()];
    has_form(Signature::<S>::try_from(&unhex(signature)[..]).unwrap(), signature);
}

fn text_error<T: DeserializeOwned + Debug>(hex: &str) -> String {
    serde_json::from_value::<T>(hex.into()).unwrap_err().to_string()
}

/// Postcard drops the words of an error, so they come from serde's own reader of bytes.
fn binary_error<T: DeserializeOwned + Debug>(bytes: &[u8]) -> String {
    assert!(postcard::from_bytes::<T>(&postcard_form(bytes)).is_err());
    T::deserialize(value::BytesDeserializer::<value::Error>::new(bytes)).unwrap_err().to_string()
}

fn refuses<S: Scheme, T: DeserializeOwned + Debug>(name: &str, length: usize, bad: &[(u8, Error)]) {
    let says = |message: String, cause: &str| {
        assert_eq!(message, format!("invalid {} {name}: {cause}", S::NAME));
    };
    let digits = 2 * length;
    for wrong in [0, digits - 2, digits - 1, digits + 1, digits + 2, 1000] {
        let cause = format!("expected {digits} hex digits, got {wrong}");
        says(text_error::<T>(&"0".repeat(wrong)), &cause);
    }
    for wrong in [0, length - 1, length + 1] {
        says(binary_error::<T>(&vec![0; wrong]), &format!("expected {length} bytes, got {wrong}"));
    }
    for start in ["0x", " 0", "é"] {
        let hex = format!("{start}{}", "0".repeat(digits - 2));
        says(text_error::<T>(&hex), "a character is not a hex digit");
    }
    for (byte, error) in bad {
        says(text_error::<T>(&format!("{byte:02x}").repeat(length)), &error.to_string());
        says(binary_error::<T>(&vec![*byte; length]), &error.to_string());
    }
    let wrong_type = serde_json::from_str::<T>("[7]").unwrap_err().to_string();
    assert!(wrong_type.contains(&format!("expected a {} {name}, as {length} bytes", S::NAME)));
}

pub fn bad_input_is_refused_with_its_cause<S: Scheme>(_: &mut StdRng) {
    refuses::<S, Point<S>>("point", 32, &[(0xFF, Error::InvalidPoint)]);
    refuses::<S, Scalar<S>>("scalar", 32, &[(0xFF, Error::InvalidScalar)]);
    let bad_keys = [(0, Error::InvalidPublicKey), (0xFF, Error::InvalidPublicKey)];
    refuses::<S, VerifyingKey<S>>("verifying key", 32, &bad_keys);
    refuses::<S, dh::PublicKey<S>>("agreement key", 32, &[]);
    refuses::<S, Signature<S>>("signature", size_of::<S::SignatureBytes>(), &[]);
}
