//! Tokens: a payload and its signature in one short string.
//!
//! ```
//! use curtsig_formats::token::{Encoding, Signer, Verifier};
//! use curtsig_formats::SecretKey;
//!
//! let key = SecretKey::generate("gls254".parse()?)?;
//! let token = Signer::new(&key, "tickets", Encoding::Base64)?.sign(b"seat 14")?;
//! assert_eq!(token.len(), 76);
//!
//! let trusted = [key.public_key().clone()];
//! assert_eq!(Verifier::new(&trusted, "tickets", Encoding::Base64)?.verify(&token)?, b"seat 14");
//! assert!(Verifier::new(&trusted, "licences", Encoding::Base64)?.verify(&token).is_err());
//! # Ok::<(), curtsig_formats::Error>(())
//! ```
//!
//! Anyone can read the payload. A token does not expire and can be copied: put a date or a serial
//! number in the payload, and check it.

mod encoding;
mod signer;
mod verifier;

pub use encoding::Encoding;
pub use signer::Signer;
pub use verifier::Verifier;

use crate::error::Cause;
use crate::statement::MAX_LABEL_LEN;
use crate::text::is_blank;
use crate::{Error, Scheme, VERSION};

/// The length in bytes of the longest token: 1 MiB.
///
/// ```
/// use curtsig_formats::token::{Encoding, MAX_TOKEN_LEN, Token};
///
/// let error = Token::parse("A".repeat(MAX_TOKEN_LEN + 1), Encoding::Base64).unwrap_err();
/// assert!(error.to_string().contains("1 MiB"));
/// ```
pub const MAX_TOKEN_LEN: usize = 1 << 20;

/// The scheme's number, then the version. In this order no base45 token starts with a space.
const HEADER_LEN: usize = 2;
/// Above this, a version byte is taken for damage.
const LAST_VERSION: u8 = 15;

/// A token that is decoded, but not verified.
///
/// ```
/// use curtsig_formats::token::{Encoding, Signer, Token};
/// use curtsig_formats::SecretKey;
///
/// let key = SecretKey::generate("gls254".parse()?)?;
/// let text = Signer::new(&key, "", Encoding::Base45)?.sign(b"seat 14")?;
/// let token = Token::parse(text, Encoding::Base45)?;
/// assert_eq!((token.scheme().name(), token.unverified_payload()), ("gls254", &b"seat 14"[..]));
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Token {
    scheme: Scheme,
    bytes: Vec<u8>,
}

impl Token {
    /// Decodes a token, which may have blanks around it.
    pub fn parse(text: impl AsRef<[u8]>, encoding: Encoding) -> Result<Self, Error> {
        let text = text.as_ref();
        if text.len() > MAX_TOKEN_LEN {
            return Cause::TokenTooLong.fail();
        }
        let text = str::from_utf8(text).unwrap_or_default().trim_matches(is_blank);
        Self::decode(text, encoding).unwrap_or_else(|| {
            let fits = |&other: &Encoding| matches!(Self::decode(text, other), Some(Ok(_)));
            let found = Encoding::ALL.iter().copied().find(fits);
            Cause::NotToken { expected: encoding, found }.fail()
        })
    }

    /// `None` for text that does not even start as a token.
    fn decode(text: &str, encoding: Encoding) -> Option<Result<Self, Error>> {
        let bytes = encoding.decode(text)?;
        let &[number, version] = bytes.first_chunk::<HEADER_LEN>()?;
        let scheme = Scheme::ALL.iter().find(|scheme| scheme.number == number);
        Some(match (version, scheme) {
            (VERSION, None) => Cause::UnknownScheme(None).fail(),
            (VERSION, Some(scheme)) if bytes.len() < HEADER_LEN + scheme.signature_len() => {
                Cause::Truncated.fail()
            }
            (VERSION, Some(&scheme)) => Ok(Self { scheme, bytes }),
            (VERSION..=LAST_VERSION, Some(_)) => Cause::NewerVersion(version.into()).fail(),
            _ => return None,
        })
    }

    /// The scheme of this token's signature.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The payload, which may be forged.
    pub fn unverified_payload(&self) -> &[u8] {
        &self.bytes[HEADER_LEN..self.payload_end()]
    }

    fn signature(&self) -> &[u8] {
        &self.bytes[self.payload_end()..]
    }

    fn payload_end(&self) -> usize {
        self.bytes.len() - self.scheme.signature_len()
    }

    fn into_payload(mut self) -> Vec<u8> {
        self.bytes.truncate(self.payload_end());
        self.bytes.drain(..HEADER_LEN);
        self.bytes
    }
}

fn checked_context(context: &str) -> Result<String, Error> {
    if context.len() > MAX_LABEL_LEN {
        return Cause::LabelTooLong("context").fail();
    }
    Ok(context.to_owned())
}
