//! The library's schemes behind one interface of bytes, so that a file can choose among them.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use curtsig::generic::{self, SigningKey, VerifyingKey};
use zeroize::Zeroizing;

use crate::Error;
use crate::error::Cause;

pub(crate) const KEY_LEN: usize = 32;
pub(crate) type KeyBytes = [u8; KEY_LEN];

/// A signature scheme, as files and the command name it.
///
/// ```
/// use curtsig_formats::Scheme;
///
/// let scheme: Scheme = "gls254".parse()?;
/// assert_eq!(scheme.name(), "gls254");
/// assert!(Scheme::ALL.contains(&scheme));
/// assert!("rsa".parse::<Scheme>().is_err());
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Scheme {
    pub(crate) algorithm: &'static dyn Algorithm,
    pub(crate) signature_len: usize,
}

impl Scheme {
    /// Every scheme of this release.
    pub const ALL: &'static [Self] = &[Self::schnorr::<curtsig::gls254::Gls254>()];

    /// The name, which `Display` prints and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.algorithm.name()
    }

    const fn schnorr<S: generic::Scheme + 'static>() -> Self {
        Self {
            algorithm: &Schnorr::<S>(PhantomData),
            signature_len: size_of::<S::SignatureBytes>(),
        }
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().find(|scheme| scheme.name() == name);
        known.copied().ok_or_else(|| {
            // Too short to be a key, and free of control characters.
            let plain = |c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
            let showable = name.len() <= 24 && name.bytes().all(plain);
            Error::new(Cause::UnknownScheme(showable.then(|| name.to_owned())))
        })
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Scheme {}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What the formats need from a family of schemes.
pub(crate) trait Algorithm: Sync + std::panic::RefUnwindSafe {
    fn name(&self) -> &'static str;
    fn generate(&self) -> Result<Zeroizing<KeyBytes>, curtsig::Error>;
    fn public_key(&self, secret: &KeyBytes) -> Result<KeyBytes, curtsig::Error>;
    fn check_public_key(&self, public: &KeyBytes) -> Result<(), curtsig::Error>;
    /// Signs in raw mode. A scheme that cannot hedge ignores `seed`.
    fn sign(
        &self,
        secret: &KeyBytes,
        message: &[u8],
        seed: &[u8],
    ) -> Result<Vec<u8>, curtsig::Error>;
    fn verify(
        &self,
        public: &KeyBytes,
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), curtsig::Error>;
}

struct Schnorr<S>(PhantomData<fn() -> S>);

impl<S: generic::Scheme> Algorithm for Schnorr<S> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn generate(&self) -> Result<Zeroizing<KeyBytes>, curtsig::Error> {
        Ok(Zeroizing::new(SigningKey::<S>::generate()?.to_bytes()))
    }

    fn public_key(&self, secret: &KeyBytes) -> Result<KeyBytes, curtsig::Error> {
        Ok(SigningKey::<S>::from_bytes(secret)?.verifying_key().to_bytes())
    }

    fn check_public_key(&self, public: &KeyBytes) -> Result<(), curtsig::Error> {
        VerifyingKey::<S>::from_bytes(public).map(drop)
    }

    fn sign(
        &self,
        secret: &KeyBytes,
        message: &[u8],
        seed: &[u8],
    ) -> Result<Vec<u8>, curtsig::Error> {
        let signature = SigningKey::<S>::from_bytes(secret)?.sign_hedged(message, seed);
        Ok(signature.as_ref().to_vec())
    }

    fn verify(
        &self,
        public: &KeyBytes,
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), curtsig::Error> {
        let signature = generic::Signature::<S>::try_from(signature)?;
        VerifyingKey::<S>::from_bytes(public)?.verify(message, &signature)
    }
}
