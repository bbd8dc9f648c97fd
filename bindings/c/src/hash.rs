//! The numbers of the hash functions.

use core::ffi::c_int;

use curtsig::{Error, HashName, Prehash};

pub type Hash = c_int;

pub const HASH_SHA224: Hash = 1;
pub const HASH_SHA256: Hash = 2;
pub const HASH_SHA384: Hash = 3;
pub const HASH_SHA512: Hash = 4;
pub const HASH_SHA512_224: Hash = 5;
pub const HASH_SHA512_256: Hash = 6;
pub const HASH_SHA3_224: Hash = 7;
pub const HASH_SHA3_256: Hash = 8;
pub const HASH_SHA3_384: Hash = 9;
pub const HASH_SHA3_512: Hash = 10;
pub const HASH_BLAKE2S: Hash = 11;
pub const HASH_BLAKE2B: Hash = 12;
pub const HASH_BLAKE3: Hash = 13;

pub fn prehash(hash: Hash, digest: &[u8]) -> Result<Prehash, Error> {
    let name = match hash {
        HASH_SHA224 => HashName::Sha224,
        HASH_SHA256 => HashName::Sha256,
        HASH_SHA384 => HashName::Sha384,
        HASH_SHA512 => HashName::Sha512,
        HASH_SHA512_224 => HashName::Sha512_224,
        HASH_SHA512_256 => HashName::Sha512_256,
        HASH_SHA3_224 => HashName::Sha3_224,
        HASH_SHA3_256 => HashName::Sha3_256,
        HASH_SHA3_384 => HashName::Sha3_384,
        HASH_SHA3_512 => HashName::Sha3_512,
        HASH_BLAKE2S => HashName::Blake2s,
        HASH_BLAKE2B => HashName::Blake2b,
        HASH_BLAKE3 => HashName::Blake3,
        _ => return Err(Error::UnknownHash),
    };
    Prehash::new(name, digest)
}
