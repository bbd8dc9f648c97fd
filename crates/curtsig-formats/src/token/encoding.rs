//! From a token's bytes to its one spelling, and back.

use std::fmt;

// A token holds no key, so it has no need of constant time, which is several times as slow.
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

/// How a token is written.
///
/// ```
/// use curtsig_formats::token::Encoding;
///
/// assert_eq!(Encoding::default().name(), "base64");
/// assert!(Encoding::ALL.contains(&Encoding::Base45));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// URL-safe base64 without padding (RFC 4648): the shorter text.
    #[default]
    Base64,
    /// Base45 (RFC 9285): the smaller QR code. It may have spaces inside.
    Base45,
}

impl Encoding {
    /// Every encoding of this release.
    pub const ALL: &'static [Self] = &[Self::Base64, Self::Base45];

    /// The name, which `Display` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Base64 => "base64",
            Self::Base45 => "base45",
        }
    }

    pub(super) fn encode(self, bytes: &[u8]) -> String {
        match self {
            Self::Base64 => URL_SAFE_NO_PAD.encode(bytes),
            Self::Base45 => base45::encode(bytes),
        }
    }

    /// Accepts only the spelling that `encode` gives.
    pub(super) fn decode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Base64 => URL_SAFE_NO_PAD.decode(text).ok(),
            // The crate lets a last, lone byte overflow.
            Self::Base45 => base45::decode(text).ok().filter(|bytes| self.encode(bytes) == text),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
