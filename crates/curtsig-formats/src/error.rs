//! What can go wrong, and the words for it.

use std::{fmt, io};

use crate::record::{Kind, MAGIC};
use crate::signature::MAX_COMMENT_LEN;
use crate::{KeyId, MAX_FILE_LEN, Scheme, VERSION};

/// Why a file could not be read, signed or verified.
///
/// The message names the cause, and reads well after a file name and a colon. It never holds
/// secret text or a control character.
///
/// ```
/// let error = curtsig_formats::PublicKey::parse(b"\n").unwrap_err();
/// assert_eq!(error.to_string(), "expected a public signing key, but the file is empty");
/// ```
#[derive(Debug)]
pub struct Error(Cause);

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
    /// The comment is not one that a signature file can carry.
    Comment,
    /// The signature names another key.
    OtherKey,
    /// The signature names this key, but does not match the file and the comment.
    BadSignature,
    /// The file to sign or verify could not be read.
    Read,
    /// The operating system gave no random bytes.
    Random,
}

#[derive(Debug)]
pub(crate) enum Cause {
    TooLarge,
    Empty {
        expected: Kind,
    },
    Foreign {
        expected: Kind,
    },
    WrongKind {
        expected: Kind,
        found: Kind,
    },
    NewerVersion(u16),
    /// Holds the name only if it is safe to show.
    UnknownScheme(Option<String>),
    UnknownKind,
    Truncated,
    Malformed(&'static str),
    Checksum,
    InvalidKey(Scheme),
    StrayLine(usize),
    SecondRecord(usize),
    CommentTooLong,
    Comment(&'static str),
    OtherKey {
        signer: (Scheme, KeyId),
        given: (Scheme, KeyId),
    },
    BadSignature {
        has_comment: bool,
    },
    Read(io::Error),
    Random,
}

impl Error {
    /// The class of this error. [`ErrorKind`] has an example.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::Comment(_) | Cause::CommentTooLong => ErrorKind::Comment,
            Cause::OtherKey { .. } => ErrorKind::OtherKey,
            Cause::BadSignature { .. } => ErrorKind::BadSignature,
            Cause::Read(_) => ErrorKind::Read,
            Cause::Random => ErrorKind::Random,
            _ => ErrorKind::Format,
        }
    }

    pub(crate) fn new(cause: Cause) -> Self {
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
            Empty { expected } => write!(f, "expected {expected}, but the file is empty"),
            Foreign { expected } => {
                write!(f, "expected {expected}, but no line starts with \"{MAGIC}{VERSION}:\"")
            }
            WrongKind { expected, found } => write!(f, "expected {expected}, but this is {found}"),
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
            Checksum => {
                f.write_str("the checksum does not match: the key has a typo or is damaged")
            }
            InvalidKey(scheme) => {
                write!(f, "the checksum matches, but this is not a valid {scheme} key")
            }
            StrayLine(line) => {
                write!(f, "unexpected text on line {line}; remove it, or start the line with \"#\"")
            }
            SecondRecord(line) => {
                write!(f, "a second key or signature on line {line}; a file holds only one")
            }
            CommentTooLong => write!(f, "the comment is longer than {MAX_COMMENT_LEN} bytes"),
            Comment(fault) => write!(f, "the comment {fault}"),
            OtherKey { signer, given } => {
                f.write_str("signed by another key")?;
                if signer.0 != given.0 {
                    f.write_str(", of another scheme")?;
                }
                write!(
                    f,
                    ": the signature names {} key {}, not {} key {}",
                    signer.0, signer.1, given.0, given.1
                )
            }
            BadSignature { has_comment } => {
                let comment = if *has_comment { ", the signed comment" } else { "" };
                write!(f, "bad signature: the file{comment} or the signature has changed")
            }
            Read(error) => write!(f, "cannot read: {error}"),
            Random => f.write_str("the operating system gave no random bytes"),
        }
    }
}

impl std::error::Error for Error {}
