//! Signing keys and their public halves.

use std::fmt;
use std::io::Read;

use zeroize::Zeroizing;

use crate::error::Cause;
use crate::record::Kind;
use crate::scheme::KeyBytes;
use crate::signature::check_comment;
use crate::{Error, KeyId, Scheme, Signature, key_line, statement};

/// A secret signing key of any scheme: the contents of a `.key` file.
///
/// It is wiped on drop, and `Debug` shows only its public half.
///
/// ```
/// use curtsig_formats::SecretKey;
///
/// let key = SecretKey::generate("gls254".parse()?)?;
/// let text = key.to_text();
/// assert!(text.starts_with("curtsig-v1:gls254:sign-secret:"));
/// assert_eq!(SecretKey::parse(text.as_bytes())?.public_key(), key.public_key());
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
pub struct SecretKey {
    // Boxed, so that moving the key leaves no copy behind.
    bytes: Box<Zeroizing<KeyBytes>>,
    public: PublicKey,
}

impl SecretKey {
    /// Makes a key from the operating system's random bytes.
    pub fn generate(scheme: Scheme) -> Result<Self, Error> {
        let bytes = scheme.algorithm.generate().or(Cause::Random.fail())?;
        Self::new(scheme, bytes)
    }

    /// Reads the contents of a secret key file. Wiping `contents` is left to the caller.
    pub fn parse(contents: &[u8]) -> Result<Self, Error> {
        let (scheme, bytes) = key_line::read(contents, Kind::SignSecret)?;
        Self::new(scheme, bytes)
    }

    fn new(scheme: Scheme, bytes: Zeroizing<KeyBytes>) -> Result<Self, Error> {
        let public = scheme.algorithm.public_key(&bytes).or(Cause::InvalidKey(scheme).fail())?;
        Ok(Self { bytes: Box::new(bytes.clone()), public: PublicKey { scheme, bytes: public } })
    }

    /// The contents of this key's file: one line, with its newline.
    pub fn to_text(&self) -> Zeroizing<String> {
        key_line::write(self.public.scheme, Kind::SignSecret, &self.bytes)
    }

    /// The key that verifies this one's signatures.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// Signs all that `file` yields, in constant memory, together with a comment.
    ///
    /// The comment may be empty. It is one line of at most 1024 bytes, with no control character
    /// and no blank at either end. Signatures are hedged with fresh random bytes, so signing
    /// twice gives two that differ.
    ///
    /// ```
    /// use curtsig_formats::{ErrorKind, SecretKey};
    ///
    /// let key = SecretKey::generate("gls254".parse()?)?;
    /// let file: &[u8] = b"contents";
    /// assert_ne!(key.sign(file, "nightly")?, key.sign(file, "nightly")?);
    /// assert_eq!(key.sign(file, "two\nlines").unwrap_err().kind(), ErrorKind::Comment);
    /// # Ok::<(), curtsig_formats::Error>(())
    /// ```
    pub fn sign(&self, file: impl Read, comment: &str) -> Result<Signature, Error> {
        let scheme = self.public.scheme;
        check_comment(comment)?;
        let statement = statement::for_file(scheme, comment, file)?;
        let mut seed = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *seed).or(Cause::Random.fail())?;
        let bytes = scheme.algorithm.sign(&self.bytes, &statement, &*seed);
        Ok(Signature {
            scheme,
            key_id: self.public.id(),
            comment: comment.to_owned(),
            bytes: bytes.or(Cause::InvalidKey(scheme).fail())?,
        })
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("public", &self.public).finish_non_exhaustive()
    }
}

/// A public signing key of any scheme: the contents of a `.pub` file.
///
/// ```
/// use curtsig_formats::PublicKey;
///
/// let text = "curtsig-v1:gls254:sign-public:pQa-4Ycu0wwg2M6tdFl7TGuhLhgugzUykFpLQgo3Zji64URp\n";
/// let key = PublicKey::parse(text.as_bytes())?;
/// assert_eq!(key.scheme().name(), "gls254");
/// assert_eq!(key.id().to_string(), "6b9d1d375415904e");
/// assert_eq!(key.to_text(), text);
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicKey {
    scheme: Scheme,
    bytes: KeyBytes,
}

impl PublicKey {
    /// Reads the contents of a public key file.
    pub fn parse(contents: &[u8]) -> Result<Self, Error> {
        let (scheme, bytes) = key_line::read(contents, Kind::SignPublic)?;
        scheme.algorithm.check_public_key(&bytes).or(Cause::InvalidKey(scheme).fail())?;
        Ok(Self { scheme, bytes: *bytes })
    }

    /// The contents of this key's file: one line, with its newline.
    pub fn to_text(&self) -> String {
        key_line::write(self.scheme, Kind::SignPublic, &self.bytes).to_string()
    }

    /// The scheme of this key.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The id that this key's signatures carry.
    pub fn id(&self) -> KeyId {
        KeyId::of(self.scheme, &self.bytes)
    }

    /// Verifies all that `file` yields, in constant memory, and returns the signed comment.
    ///
    /// A signature that names another key is refused before anything is read. The comment is
    /// empty if the signer gave none.
    ///
    /// ```
    /// use curtsig_formats::{ErrorKind, SecretKey};
    ///
    /// let key = SecretKey::generate("gls254".parse()?)?;
    /// let other = SecretKey::generate("gls254".parse()?)?;
    /// let file: &[u8] = b"contents";
    /// let signature = key.sign(file, "nightly")?;
    ///
    /// assert_eq!(key.public_key().verify(file, &signature)?, "nightly");
    /// let error = other.public_key().verify(file, &signature).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::OtherKey);
    /// # Ok::<(), curtsig_formats::Error>(())
    /// ```
    pub fn verify<'a>(&self, file: impl Read, signature: &'a Signature) -> Result<&'a str, Error> {
        let signer = (signature.scheme, signature.key_id);
        let given = (self.scheme, self.id());
        if signer != given {
            return Cause::OtherKey { signer, given }.fail();
        }
        let statement = statement::for_file(self.scheme, &signature.comment, file)?;
        match self.scheme.algorithm.verify(&self.bytes, &statement, &signature.bytes) {
            Ok(()) => Ok(&signature.comment),
            Err(_) => Cause::BadSignature { has_comment: !signature.comment.is_empty() }.fail(),
        }
    }
}
