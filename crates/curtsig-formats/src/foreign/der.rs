//! X25519 keys in DER (RFC 8410): PKCS #8 if secret, SubjectPublicKeyInfo if public.

use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{Decode, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use crate::error::Cause;
use crate::scheme::KeyBytes;
use crate::{Error, Half, Key};

pub const RSA: &str = "an RSA key";
pub const DSA: &str = "a DSA key";
pub const EC: &str = "an EC key (such as P-256)";
pub const ENCRYPTED: &str = "an encrypted PKCS #8 key, which `openssl pkey` decrypts";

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

pub fn read(der: &[u8]) -> Result<Key, Error> {
    if let Ok(info) = PrivateKeyInfoRef::from_der(der) {
        check_algorithm(info.algorithm)?;
        let secret = <&OctetStringRef>::from_der(info.private_key.as_bytes());
        let key = x25519(Half::Secret, secret.ok().map(OctetStringRef::as_bytes))?;
        if info.public_key.is_some_and(|public| public.as_bytes() != Some(&key.public_bytes())) {
            return Cause::Malformed("its public half does not match its secret half").fail();
        }
        Ok(key)
    } else if let Ok(info) = SubjectPublicKeyInfoRef::from_der(der) {
        check_algorithm(info.algorithm)?;
        x25519(Half::Public, info.subject_public_key.as_bytes())
    } else if is_cut_short(der) {
        Cause::Truncated.fail()
    } else if is_encrypted(der) {
        Cause::ForeignKey(ENCRYPTED).fail()
    } else {
        match AnyRef::from_der(der).map(|any| any.value()) {
            // The older forms have no identifier, but a version and then a number or a string.
            Ok([0x02, 1, 0, 0x02, ..]) => Cause::ForeignKey("an RSA or DSA key"),
            Ok([0x02, 1, 1, 0x04, ..]) => Cause::ForeignKey(EC),
            Ok(_) => Cause::ForeignKey("DER of another kind, such as a certificate"),
            Err(_) => Cause::Malformed("the key is not DER"),
        }
        .fail()
    }
}

fn x25519(half: Half, bytes: Option<&[u8]>) -> Result<Key, Error> {
    match bytes.map(<&KeyBytes>::try_from) {
        Some(Ok(key)) => Key::from_x25519(half, key),
        _ => Cause::Malformed("the X25519 key does not have 32 bytes").fail(),
    }
}

/// Whether this has the shape of RFC 5958's EncryptedPrivateKeyInfo: an algorithm, then a string.
fn is_encrypted(der: &[u8]) -> bool {
    let fields = AnyRef::from_der(der).and_then(|any| {
        any.sequence(|fields| {
            AlgorithmIdentifierRef::decode(fields)?;
            <&OctetStringRef>::decode(fields)
        })
    });
    fields.is_ok()
}

fn check_algorithm(algorithm: AlgorithmIdentifierRef<'_>) -> Result<(), Error> {
    Cause::ForeignKey(match algorithm.oid.to_string().as_str() {
        "1.3.101.110" if algorithm.parameters.is_none() => return Ok(()),
        "1.3.101.110" => {
            return Cause::Malformed("the X25519 key has parameters, which RFC 8410 forbids")
                .fail();
        }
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
