//! A digest with the name of its function, to be signed or hashed in place of its message.

use core::{fmt, str::FromStr};

use crate::Error;

/// A hash function that a message may have gone through before it is signed.
///
/// The name is signed with the digest. The library does not compute these hashes.
///
/// ```
/// use curtsig::HashName;
///
/// assert_eq!("sha3256".parse(), Ok(HashName::Sha3_256));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HashName {
    /// SHA-224.
    Sha224,
    /// SHA-256.
    Sha256,
    /// SHA-384.
    Sha384,
    /// SHA-512.
    Sha512,
    /// SHA-512/224.
    Sha512_224,
    /// SHA-512/256.
    Sha512_256,
    /// SHA3-224.
    Sha3_224,
    /// SHA3-256.
    Sha3_256,
    /// SHA3-384.
    Sha3_384,
    /// SHA3-512.
    Sha3_512,
    /// BLAKE2s, with 32 bytes of output.
    Blake2s,
    /// BLAKE2b, with 64 bytes of output.
    Blake2b,
    /// BLAKE3, with 32 bytes of output.
    Blake3,
}

impl HashName {
    /// Every hash function.
    ///
    /// ```
    /// assert!(curtsig::HashName::ALL.iter().any(|hash| hash.name() == "blake3"));
    /// ```
    pub const ALL: &[Self] = &[
        Self::Sha224,
        Self::Sha256,
        Self::Sha384,
        Self::Sha512,
        Self::Sha512_224,
        Self::Sha512_256,
        Self::Sha3_224,
        Self::Sha3_256,
        Self::Sha3_384,
        Self::Sha3_512,
        Self::Blake2s,
        Self::Blake2b,
        Self::Blake3,
    ];

    const fn name_and_length(self) -> (&'static str, usize) {
        match self {
            Self::Sha224 => ("sha224", 28),
            Self::Sha256 => ("sha256", 32),
            Self::Sha384 => ("sha384", 48),
            Self::Sha512 => ("sha512", 64),
            Self::Sha512_224 => ("sha512224", 28),
            Self::Sha512_256 => ("sha512256", 32),
            Self::Sha3_224 => ("sha3224", 28),
            Self::Sha3_256 => ("sha3256", 32),
            Self::Sha3_384 => ("sha3384", 48),
            Self::Sha3_512 => ("sha3512", 64),
            Self::Blake2s => ("blake2s", 32),
            Self::Blake2b => ("blake2b", 64),
            Self::Blake3 => ("blake3", 32),
        }
    }

    /// The name in the specification, which `Display` writes and `FromStr` reads.
    ///
    /// ```
    /// assert_eq!(curtsig::HashName::Sha512_256.name(), "sha512256");
    /// ```
    pub const fn name(self) -> &'static str {
        self.name_and_length().0
    }

    /// The length of a digest, in bytes.
    ///
    /// ```
    /// assert_eq!(curtsig::HashName::Sha384.digest_len(), 48);
    /// ```
    pub const fn digest_len(self) -> usize {
        self.name_and_length().1
    }
}

impl fmt::Display for HashName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for HashName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|hash| hash.name() == name).ok_or(Error::UnknownHash)
    }
}

/// The digest of a message, to be signed in its place.
///
/// A signature of it is valid neither for the raw message, nor for the digest as a raw message.
///
/// ```
/// use blake2::{Blake2s256, Digest};
/// use curtsig::{HashName, Prehash, gls254::SigningKey};
///
/// let digest = Blake2s256::digest(b"a long file");
/// let prehash = Prehash::new(HashName::Blake2s, &digest)?;
/// let key = SigningKey::generate()?;
/// key.verifying_key().verify_prehashed(&prehash, &key.sign_prehashed(&prehash)?)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prehash {
    hash: HashName,
    padded: [u8; 64],
}

impl Prehash {
    /// Takes a copy of `digest`, which `hash` gave.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidDigestLength`] if `hash` gives another length.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash};
    ///
    /// let error = Prehash::new(HashName::Sha512, &[0; 32]).unwrap_err();
    /// assert_eq!(error.to_string(), "a sha512 digest has 64 bytes, not 32");
    /// ```
    pub fn new(hash: HashName, digest: &[u8]) -> Result<Self, Error> {
        if digest.len() != hash.digest_len() {
            return Err(Error::InvalidDigestLength { hash, actual: digest.len() });
        }
        let mut padded = [0; 64];
        padded[..digest.len()].copy_from_slice(digest);
        Ok(Self { hash, padded })
    }

    pub(crate) fn hash(&self) -> HashName {
        self.hash
    }

    pub(crate) fn digest(&self) -> &[u8] {
        &self.padded[..self.hash.digest_len()]
    }
}
