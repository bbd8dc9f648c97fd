//! Signing keys and their public halves.

use std::io::Read;
use std::sync::Arc;
use std::{fmt, slice};

use zeroize::Zeroizing;

use crate::error::Cause;
use crate::scheme::{Signer, Verifier};
use crate::{Error, Half, Key, KeyId, Purpose, Scheme, Signature, statement};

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
#[derive(Clone)]
pub struct SecretKey {
    key: Key,
    pub(crate) signer: Arc<dyn Signer>,
    public: PublicKey,
}

impl SecretKey {
    /// Makes a key from the operating system's random bytes.
    pub fn generate(scheme: Scheme) -> Result<Self, Error> {
        Key::generate(scheme, Purpose::Sign)?.try_into()
    }

    /// Reads what [`Key::parse`] reads, if that is a secret key that signs.
    pub fn parse(contents: &[u8]) -> Result<Self, Error> {
        Key::parse(contents)?.try_into()
    }

    /// The contents of this key's file: one line, with its newline.
    pub fn to_text(&self) -> Zeroizing<String> {
        self.key.to_text()
    }

    /// The key that verifies this one's signatures.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// Signs all that `file` yields, in constant memory, together with a comment.
    ///
    /// The comment may be empty. It must pass [`Signature::check_comment`]. Where the scheme
    /// allows, signatures are hedged with fresh random bytes, so no two are the same.
    ///
    /// ```
    /// use curtsig_formats::{ErrorKind, SecretKey};
    ///
    /// let key = SecretKey::generate("gls254".parse()?)?;
    /// let file: &[u8] = b"contents";
    /// assert_ne!(key.sign(file, "nightly")?, key.sign(file, "nightly")?);
    /// assert_eq!(key.sign(file, "two\nlines").unwrap_err().kind(), ErrorKind::Input);
    /// # Ok::<(), curtsig_formats::Error>(())
    /// ```
    pub fn sign(&self, file: impl Read, comment: &str) -> Result<Signature, Error> {
        Signature::check_comment(comment)?;
        self.sign_digest(&digest(file)?, comment)
    }

    /// Signs the file that has this BLAKE3 hash, for callers who compute that in their own way.
    ///
    /// ```
    /// use curtsig_formats::{Scheme, SecretKey};
    ///
    /// let key = SecretKey::generate(Scheme::default())?;
    /// let digest = blake3::hash(b"contents");
    /// let signature = key.sign_digest(digest.as_bytes(), "")?;
    /// key.public_key().verify(&b"contents"[..], &signature)?;
    /// key.public_key().verify_digest(digest.as_bytes(), &signature)?;
    /// # Ok::<(), curtsig_formats::Error>(())
    /// ```
    pub fn sign_digest(&self, blake3: &[u8; 32], comment: &str) -> Result<Signature, Error> {
        Signature::check_comment(comment)?;
        let scheme = self.key.scheme();
        let mut seed = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *seed).or(Err(Cause::Random))?;
        let bytes = self.signer.sign(&statement::for_file(scheme, comment, blake3), &*seed);
        Ok(Signature { scheme, key_id: self.key.id(), comment: comment.to_owned(), bytes })
    }
}

impl TryFrom<Key> for SecretKey {
    type Error = Error;

    fn try_from(key: Key) -> Result<Self, Error> {
        let secret = key.bytes_for(Purpose::Sign, Half::Secret)?;
        let signer = match key.purpose() {
            Purpose::X25519 => key.scheme().algorithm.x25519_signer(secret),
            _ => key.scheme().algorithm.signer(secret),
        };
        let signer = signer.ok_or(Cause::InvalidKey(key.scheme()))?;
        Ok(Self { signer, public: key.to_public().try_into()?, key })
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
#[derive(Clone)]
pub struct PublicKey {
    key: Key,
    pub(crate) verifier: Arc<dyn Verifier>,
}

impl PublicKey {
    /// Reads what [`Key::parse`] reads, if that is a public key that verifies.
    pub fn parse(contents: &[u8]) -> Result<Self, Error> {
        Key::parse(contents)?.try_into()
    }

    /// The contents of this key's file: one line, with its newline.
    pub fn to_text(&self) -> String {
        self.key.to_text().to_string()
    }

    /// The scheme of this key.
    pub fn scheme(&self) -> Scheme {
        self.key.scheme()
    }

    /// The id that this key's signatures carry.
    pub fn id(&self) -> KeyId {
        self.key.id()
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
        signature.find_signer(slice::from_ref(self))?;
        self.verify_digest(&digest(file)?, signature)
    }

    /// Verifies the file that has this BLAKE3 hash. [`SecretKey::sign_digest`] has an example.
    pub fn verify_digest<'a>(
        &self,
        blake3: &[u8; 32],
        signature: &'a Signature,
    ) -> Result<&'a str, Error> {
        signature.find_signer(slice::from_ref(self))?;
        let statement = statement::for_file(self.scheme(), &signature.comment, blake3);
        if !self.verifier.verify(&statement, &signature.bytes) {
            return signature.fault().fail();
        }
        Ok(&signature.comment)
    }
}

impl TryFrom<Key> for PublicKey {
    type Error = Error;

    fn try_from(key: Key) -> Result<Self, Error> {
        let verifier = key.scheme().algorithm.verifier(key.bytes_for(Purpose::Sign, Half::Public)?);
        Ok(Self { verifier: verifier.ok_or(Cause::InvalidKey(key.scheme()))?, key })
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.scheme() == other.scheme() && self.key.public_bytes() == other.key.public_bytes()
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({} {})", self.scheme(), self.id())
    }
}

fn digest(file: impl Read) -> Result<[u8; 32], Error> {
    Ok(blake3::Hasher::new().update_reader(file).map_err(Cause::Read)?.finalize().into())
}
