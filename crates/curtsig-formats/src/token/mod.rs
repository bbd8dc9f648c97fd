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
use crate::{Error, Scheme, VERSION, mishap};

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
        // The lossy form goes byte by byte.
        let text = str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Into::into);
        let text = text.trim_matches(is_blank);
        let cause = match Self::decode(text, encoding) {
            Some(Ok(token)) => return Ok(token),
            Some(Err(cause)) => cause,
            None if text.contains('\0') => return Cause::Nul.fail(),
            None => {
                let found = Encoding::ALL.iter().copied().find(|&other| Self::fits(text, other));
                Cause::NotToken { expected: encoding, found }
            }
        };
        match cause {
            Cause::NotToken { found: Some(_), .. } => cause.fail(),
            _ => Self::mishap(text, encoding).map_or(cause, Cause::Mishap).fail(),
        }
    }

    fn fits(text: &str, encoding: Encoding) -> bool {
        matches!(Self::decode(text, encoding), Some(Ok(_)))
    }

    /// What became of a token on its way, if its text shows that.
    fn mishap(text: &str, encoding: Encoding) -> Option<&'static str> {
        let is_base64 = encoding == Encoding::Base64;
        let is_break = |c: char| c.is_whitespace() && (is_base64 || c != ' ');
        let is_hex = || text.bytes().all(|c| c.is_ascii_hexdigit());
        let changed_case = match encoding {
            Encoding::Base64 => mishap::lost_case(text) && !text.contains([' ', ':']) && !is_hex(),
            Encoding::Base45 => Self::fits(&text.to_ascii_uppercase(), encoding),
        };
        if is_base64 && text.ends_with('=') && Self::fits(text.trim_end_matches('='), encoding) {
            Some(mishap::PADDED)
        } else if Self::fits(&text.replace(is_break, ""), encoding) {
            Some(mishap::WRAPPED)
        } else if changed_case {
            Some(mishap::CASE)
        } else {
            mishap::around(text)
        }
    }

    /// `None` for text that does not even start as a token.
    fn decode(text: &str, encoding: Encoding) -> Option<Result<Self, Cause>> {
        let bytes = encoding.decode(text)?;
        let &[number, version] = bytes.first_chunk::<HEADER_LEN>()?;
        let scheme = Scheme::ALL.iter().find(|scheme| scheme.number == number);
        Some(match (version, scheme) {
            (VERSION, None) => Err(Cause::UnknownScheme(None)),
            (VERSION, Some(scheme)) if bytes.len() < HEADER_LEN + scheme.signature_len() => {
                Err(Cause::Truncated)
            }
            (VERSION, Some(&scheme)) => Ok(Self { scheme, bytes }),
            (VERSION..=LAST_VERSION, Some(_)) => Err(Cause::NewerVersion(version.into())),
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
