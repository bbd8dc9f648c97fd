//! X25519 keys in DER (RFC 8410): PKCS #8 if secret, SubjectPublicKeyInfo if public.

use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{Decode, Tag, Tagged};
use pkcs8::{ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use crate::error::Cause;
use crate::scheme::{KeyBytes, SecretBytes};
use crate::{Error, Half};

pub const RSA: &str = "an RSA key";
pub const DSA: &str = "a DSA key";
pub const EC: &str = "an EC key (such as P-256)";

/// How the two files start that OpenSSL writes, and their lengths.
const X25519_FILES: [(&[u8], usize); 2] = [(b"\x30\x2e\x02\x01", 48), (b"\x30\x2a\x30\x05", 44)];

/// Whether this is one whole sequence with a number or an identifier in it. Text that starts with
/// `0` can be a sequence by chance, but lacks those tags, which are control characters.
pub fn is_der(contents: &[u8]) -> bool {
    AnyRef::from_der(contents).is_ok_and(|any| any.tag() == Tag::Sequence)
        && contents.iter().any(|tag| matches!(tag, 0x02 | 0x06))
}

pub fn is_cut_short(contents: &[u8]) -> bool {
    X25519_FILES.iter().any(|&(start, len)| contents.starts_with(start) && contents.len() < len)
}

pub fn read(der: &[u8]) -> Result<(Half, SecretBytes), Error> {
    let (half, key) = if let Ok(info) = PrivateKeyInfoRef::from_der(der) {
        check_algorithm(info.algorithm.oid)?;
        let key = <&OctetStringRef>::from_der(info.private_key.as_bytes());
        (Half::Secret, key.ok().map(OctetStringRef::as_bytes))
    } else if let Ok(info) = SubjectPublicKeyInfoRef::from_der(der) {
        check_algorithm(info.algorithm.oid)?;
        (Half::Public, info.subject_public_key.as_bytes())
    } else if is_cut_short(der) {
        return Cause::Truncated.fail();
    } else {
        return match AnyRef::from_der(der).map(|any| any.value()) {
            // The older forms have no identifier, but a version and then a number or a string.
            Ok([0x02, 1, 0, 0x02, ..]) => Cause::ForeignKey("an RSA or DSA key"),
            Ok([0x02, 1, 1, 0x04, ..]) => Cause::ForeignKey(EC),
            Ok(_) => Cause::ForeignKey("DER of another kind, such as a certificate"),
            Err(_) => Cause::Malformed("the key is not DER"),
        }
        .fail();
    };
    match key.map(<&KeyBytes>::try_from) {
        Some(Ok(key)) => Ok((half, SecretBytes::new(*key))),
        _ => Cause::Malformed("the X25519 key does not have 32 bytes").fail(),
    }
}

fn check_algorithm(oid: ObjectIdentifier) -> Result<(), Error> {
    Cause::ForeignKey(match oid.to_string().as_str() {
        "1.3.101.110" => return Ok(()),
        "1.3.101.111" => "an X448 key",
        "1.3.101.112" => "an Ed25519 key",
        "1.3.101.113" => "an Ed448 key",
        "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => RSA,
        "1.2.840.10040.4.1" => DSA,
        "1.2.840.10045.2.1" => EC,
        "1.2.840.113549.1.3.1" | "1.2.840.10046.2.1" => "a finite-field Diffie-Hellman key",
        _ => "a key of an unknown algorithm",
    })
    .fail()
}
