//! What can go wrong, and the words for it.

use std::{fmt, io};

use curtsig::HashName;

use crate::record::MAGIC;
use crate::statement::MAX_LABEL_LEN;
use crate::token::{Encoding, MAX_TOKEN_LEN};
use crate::{KeyId, MAX_FILE_LEN, Scheme, VERSION};

/// Why a key, a file or a token could not be read, signed or verified.
///
/// The message names the cause, and reads well after a file name and a colon. It never holds
/// secret text or a control character.
///
/// ```
/// let error = curtsig_formats::PublicKey::parse(b"\n").unwrap_err();
/// assert_eq!(error.to_string(), "expected a key, but the file is empty");
/// ```
#[derive(Debug)]
pub struct Error(pub(crate) Cause);

/// The classes of [`Error`] that a program may want to tell apart.
///
/// ```
/// use curtsig_formats::{ErrorKind, SecretKey};
///
/// let key = SecretKey::generate("gls254".parse()?)?;
/// let signature = key.sign(&b"pay 10"[..], "")?;
/// let error = key.public_key().verify(&b"pay 99"[..], &signature).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::BadSignature);
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is damaged, is of another kind, or needs a newer release.
    Format,
    /// The text is a signature file, where a key was expected.
    SignatureFile,
    /// The key is encrypted, and needs its passphrase.
    Encrypted,
    /// The passphrase is empty, does not open the key, or needs more memory than there is.
    Passphrase,
    /// The text is a WireGuard key, which only [`Key::parse_wireguard`](crate::Key::parse_wireguard)
    /// reads.
    WireGuard,
    /// The comment, context, payload or message is not one that may be signed.
    Input,
    /// The scheme lacks this operation, or the two keys are of different schemes.
    Unsupported,
    /// The signature names another key, or another scheme.
    OtherKey,
    /// The signature does not match what it should have signed.
    BadSignature,
    /// The file to sign or verify could not be read.
    Read,
    /// The operating system gave no random bytes.
    Random,
}

#[derive(Debug)]
pub(crate) enum Cause {
    TooLarge,
    Nul,
    Empty {
        expected: &'static str,
    },
    NoRecord {
        expected: &'static str,
    },
    WrongKind {
        expected: &'static str,
        found: &'static str,
    },
    /// Says what the file is.
    ForeignKey(&'static str),
    SignatureFile,
    BareWireGuard,
    Encrypted,
    #[cfg(feature = "passphrase")]
    Passphrase(&'static str),
    /// scrypt takes 2^work KiB.
    #[cfg(feature = "passphrase")]
    Memory {
        work: u8,
    },
    NewerVersion(u16),
    /// Holds the name only if it is safe to show.
    UnknownScheme(Option<String>),
    UnknownKind,
    Truncated,
    Malformed(&'static str),
    /// Says what became of the text on its way, and what to do.
    Mishap(&'static str),
    Checksum,
    InvalidKey(Scheme),
    KeyLength(usize),
    StrayLine(usize),
    SecondRecord(usize),
    LabelTooLong(&'static str),
    Comment(&'static str),
    PayloadTooLong,
    ReservedPrefix,
    Digest(curtsig::Error),
    TokenTooLong,
    NotToken {
        expected: Encoding,
        found: Option<Encoding>,
    },
    RawLength(Scheme, usize),
    NoPrehash(Scheme, HashName),
    NoRawAgreement(Scheme),
    PeerScheme {
        ours: Scheme,
        theirs: Scheme,
    },
    OtherScheme(Scheme),
    OtherKey {
        signer: (Scheme, KeyId),
        given: Vec<(Scheme, KeyId)>,
    },
    /// Says what may have happened.
    BadSignature(&'static str),
    Read(io::Error),
    Random,
}

impl Error {
    /// The class of this error. [`ErrorKind`] has an example.
    pub fn kind(&self) -> ErrorKind {
        use Cause::*;
        match self.0 {
            SignatureFile => ErrorKind::SignatureFile,
            Encrypted => ErrorKind::Encrypted,
            #[cfg(feature = "passphrase")]
            Passphrase(_) | Memory { .. } => ErrorKind::Passphrase,
            BareWireGuard => ErrorKind::WireGuard,
            Comment(_) | LabelTooLong(_) | PayloadTooLong | ReservedPrefix | Digest(_) => {
                ErrorKind::Input
            }
            NoPrehash(..) | NoRawAgreement(_) | PeerScheme { .. } => ErrorKind::Unsupported,
            OtherKey { .. } | OtherScheme(_) => ErrorKind::OtherKey,
            BadSignature(_) => ErrorKind::BadSignature,
            Read(_) => ErrorKind::Read,
            Random => ErrorKind::Random,
            _ => ErrorKind::Format,
        }
    }

    /// Whether a passphrase needed more memory than there was, so that it may yet be the right one.
    pub fn is_out_of_memory(&self) -> bool {
        match self.0 {
            #[cfg(feature = "passphrase")]
            Cause::Memory { .. } => true,
            _ => false,
        }
    }
}

#[doc(hidden)]
impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl Cause {
    pub(crate) fn fail<T>(self) -> Result<T, Error> {
        Err(Error(self))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Cause::*;
        match &self.0 {
            TooLarge => {
                write!(f, "larger than {} KiB, so not a key or a signature", MAX_FILE_LEN / 1024)
            }
            Nul => f.write_str(
                "holds a NUL, so it is binary, or UTF-16 without a byte-order mark; save text as UTF-8",
            ),
            Empty { expected } => write!(f, "expected {expected}, but the file is empty"),
            NoRecord { expected } => {
                write!(f, "expected {expected}, but no line starts with \"{MAGIC}{VERSION}:\"")
            }
            WrongKind { expected, found } => write!(f, "expected {expected}, but this is {found}"),
            ForeignKey(what) => {
                write!(f, "this is {what}; curtsig reads only its own keys and X25519 keys")
            }
            BareWireGuard => f.write_str(
                "this looks like a WireGuard key, whose secret and public keys look alike",
            ),
            SignatureFile => f.write_str("expected a key, but this is a signature"),
            Encrypted => f.write_str("the key is encrypted, and needs its passphrase"),
            #[cfg(feature = "passphrase")]
            Passphrase(fault) => f.write_str(fault),
            #[cfg(feature = "passphrase")]
            Memory { work } => {
                let mebibytes = (1_u32 << work).div_ceil(1024);
                write!(f, "its passphrase needs {mebibytes} MiB of memory, more than there is")
            }
            NewerVersion(version) => write!(
                f,
                "written in a newer format (version {version}); upgrade curtsig to read it"
            ),
            UnknownScheme(name) => {
                f.write_str("unknown scheme")?;
                if let Some(name) = name {
                    write!(f, " \"{name}\"")?;
                }
                let known: Vec<_> = Scheme::ALL.iter().map(|scheme| scheme.name()).collect();
                write!(f, "; this release of curtsig has {}", known.join(", "))
            }
            UnknownKind => f.write_str("a newer kind of key; upgrade curtsig to read it"),
            Truncated => f.write_str("truncated: characters are missing"),
            Malformed(what) => write!(f, "damaged: {what}"),
            Mishap(mishap) => f.write_str(mishap),
            Checksum => {
                f.write_str("the checksum does not match: the key has a typo or is damaged")
            }
            InvalidKey(scheme) => write!(f, "not a valid {scheme} key"),
            KeyLength(len) => write!(f, "a bare key has 32 bytes, not {len}"),
            StrayLine(line) => {
                write!(f, "unexpected text on line {line}; remove it, start the line with \"#\", or join it to the one before if that was wrapped")
            }
            SecondRecord(line) => {
                write!(f, "a second key or signature on line {line}; a file holds only one")
            }
            LabelTooLong(what) => write!(f, "the {what} is longer than {MAX_LABEL_LEN} bytes"),
            Comment(fault) => write!(f, "the comment {fault}"),
            PayloadTooLong => {
                write!(f, "too long: its token would exceed {} MiB", MAX_TOKEN_LEN >> 20)
            }
            ReservedPrefix => f.write_str(
                "starts with \"curtsig\" and a zero byte, so its raw signature could pass for that \
                 of another file or of a token",
            ),
            Digest(error) => error.fmt(f),
            TokenTooLong => write!(f, "longer than {} MiB, so not a token", MAX_TOKEN_LEN >> 20),
            NotToken { expected, found: Some(found) } => {
                write!(f, "expected a token in {expected}, but its encoding is {found}")
            }
            NotToken { expected, found: None } => {
                write!(f, "not a {expected} token, or one that is damaged or wrapped onto several lines")
            }
            RawLength(scheme, len) => {
                write!(
                    f,
                    "a raw {scheme} signature has {} bytes, not {len}",
                    scheme.signature_len()
                )
            }
            NoPrehash(scheme, hash) => write!(f, "{scheme} has no pre-hashed mode with {hash}"),
            NoRawAgreement(scheme) => {
                write!(f, "{scheme} has no raw shared secret: hashing is part of its agreement")
            }
            PeerScheme { ours, theirs } => {
                write!(f, "a key of another scheme: {theirs}, while the secret key is {ours}")
            }
            OtherScheme(scheme) => write!(f, "signed by another key, of another scheme: {scheme}"),
            OtherKey { signer, given } => {
                f.write_str("signed by another key")?;
                if given.iter().all(|key| key.0 != signer.0) {
                    f.write_str(", of another scheme")?;
                }
                write!(f, ": the signature names {} key {}, ", signer.0, signer.1)?;
                match given[..] {
                    [(scheme, id)] => write!(f, "not {scheme} key {id}"),
                    _ => write!(f, "which is none of the {} trusted keys", given.len()),
                }
            }
            BadSignature(reason) => write!(f, "bad signature: {reason}"),
            Read(error) => write!(f, "cannot read: {error}"),
            Random => f.write_str("the operating system gave no random bytes"),
        }
    }
}

impl std::error::Error for Error {}
