//! The library's schemes behind one interface of bytes, so that a file can choose among them.

mod adapter;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use curtsig::Prehash;
use curtsig::generic::AnyScheme;
use zeroize::Zeroizing;

use crate::Error;
use crate::error::Cause;
use adapter::Adapter;

pub(crate) const KEY_LEN: usize = 32;
pub(crate) type KeyBytes = [u8; KEY_LEN];
pub(crate) type SecretBytes = Zeroizing<KeyBytes>;

/// A scheme, as files and the command name it.
///
/// ```
/// use curtsig_formats::Scheme;
///
/// let scheme: Scheme = "gls254".parse()?;
/// assert_eq!((scheme.name(), scheme.signature_len()), ("gls254", 48));
/// assert!(Scheme::ALL.contains(&scheme));
/// assert!("rsa".parse::<Scheme>().is_err());
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Scheme {
    name: &'static str,
    /// What stands for the name in a token.
    pub(crate) number: u8,
    signature_len: usize,
    pub(crate) algorithm: &'static dyn Algorithm,
}

impl Scheme {
    /// Every scheme of this release, starting with the default one.
    // `docs/formats.md` fixes the numbers.
    pub const ALL: &'static [Self] = &[
        Self::new::<curtsig::jq255e::Jq255e>(2, &Adapter::GROUP),
        Self::new::<curtsig::jq255s::Jq255s>(3, &Adapter::GROUP),
        Self::new::<curtsig::gls254::Gls254>(1, &Adapter::GROUP),
        Self::new::<curtsig::do255e::Do255e>(4, &Adapter::GROUP),
        Self::new::<curtsig::do255s::Do255s>(5, &Adapter::GROUP),
        Self::X25519,
        Self::new::<curtsig::qdsa_kummer::Kummer>(7, &Adapter::QDSA),
    ];

    /// The scheme of the X25519 keys that other programs make.
    pub(crate) const X25519: Self = Self::new(6, &Adapter::X25519);

    const fn new<S: AnyScheme>(number: u8, algorithm: &'static Adapter<S>) -> Self {
        Self { name: S::NAME, number, signature_len: size_of::<S::SignatureBytes>(), algorithm }
    }

    /// The name, which `Display` prints and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The size of a bare signature, in bytes.
    pub fn signature_len(self) -> usize {
        self.signature_len
    }
}

impl Default for Scheme {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().find(|scheme| scheme.name == name);
        known.copied().ok_or_else(|| {
            // Too short to be a key, and free of control characters.
            let plain = |c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
            let showable = name.len() <= 24 && name.bytes().all(plain);
            Cause::UnknownScheme(showable.then(|| name.to_owned())).into()
        })
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Scheme {}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A scheme: decodes keys, and gives `None` for bytes that are not one.
pub(crate) trait Algorithm: Sync {
    /// A secret that is valid both for signing and for agreement.
    fn generate(&self) -> Result<SecretBytes, curtsig::Error>;
    fn signer(&'static self, secret: &KeyBytes) -> Option<Arc<dyn Signer>>;
    fn verifier(&'static self, public: &KeyBytes) -> Option<Arc<dyn Verifier>>;
    fn agreer(&'static self, secret: &KeyBytes) -> Option<Arc<dyn Agreer>>;

    fn x25519_signer(&'static self, secret: &KeyBytes) -> Option<Arc<dyn Signer>>;

    /// Whether agreement gives a point, which is not yet fit to be a key.
    fn agreement_is_raw(&self) -> bool;
}

/// Signs in raw mode, and in the strict form if the scheme has two.
pub(crate) trait Signer: Send + Sync {
    fn public(&self) -> KeyBytes;
    /// A scheme that cannot hedge ignores `seed`.
    fn sign(&self, message: &[u8], seed: &[u8]) -> Vec<u8>;
    /// The signatures, end to end.
    fn sign_batch(&self, messages: &[&[u8]]) -> Vec<u8>;

    /// `None` if the scheme cannot sign a digest of that function.
    fn sign_prehashed(&self, prehash: &Prehash) -> Option<Vec<u8>>;
}

pub(crate) trait Verifier: Send + Sync {
    /// Accepts only the strict form, if the scheme has two.
    fn verify(&self, message: &[u8], signature: &[u8]) -> bool;
    /// The verdicts of `verify`, from a table of this key's multiples.
    fn prepare(&self) -> BatchVerifier;

    /// The verdict of `verify_plain`, on a message that comes in pieces. `None` for a signature
    /// of the wrong length.
    fn stream(&self, signature: &[u8]) -> Option<Box<dyn Stream>>;

    /// Accepts all that the authors' programs write.
    fn verify_plain(&self, message: &[u8], signature: &[u8]) -> bool;

    /// `None` if the scheme cannot sign a digest of that function.
    fn verify_prehashed(&self, prehash: &Prehash, signature: &[u8]) -> Option<bool>;
}

pub(crate) trait Stream: Send + Sync {
    fn update(&mut self, piece: &[u8]);
    fn is_good(self: Box<Self>) -> bool;
}

/// Takes messages, and as many signatures of the scheme's length.
pub(crate) type BatchVerifier = Box<dyn Fn(&[&[u8]], &[&[u8]]) -> Vec<bool> + Send + Sync>;

pub(crate) trait Agreer: Send + Sync {
    fn public(&self) -> KeyBytes;
    fn derive_key(&self, peer: &KeyBytes) -> Option<SecretBytes>;
    /// `None` also unless [`Algorithm::agreement_is_raw`].
    fn agree_raw(&self, peer: &KeyBytes) -> Option<SecretBytes>;
}
