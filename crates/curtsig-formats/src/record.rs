//! The line at the heart of every file: `curtsig-v1:SCHEME:KIND:BODY`.

use std::fmt;

use crate::error::Cause;
use crate::text::{Line, Text};
use crate::{Error, Scheme, VERSION};

/// How a record starts, in every version.
pub(crate) const MAGIC: &str = "curtsig-v";

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    SignSecret,
    SignPublic,
    AgreeSecret,
    AgreePublic,
    Signature,
}

impl Kind {
    const ALL: [Self; 5] =
        [Self::SignSecret, Self::SignPublic, Self::AgreeSecret, Self::AgreePublic, Self::Signature];

    pub fn label(self) -> &'static str {
        match self {
            Self::SignSecret => "sign-secret",
            Self::SignPublic => "sign-public",
            Self::AgreeSecret => "agree-secret",
            Self::AgreePublic => "agree-public",
            Self::Signature => "signature",
        }
    }

    /// All of a record that comes before its body.
    pub fn header(self, scheme: Scheme) -> String {
        format!("{MAGIC}{VERSION}:{scheme}:{}:", self.label())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SignSecret => "a secret signing key",
            Self::SignPublic => "a public signing key",
            Self::AgreeSecret => "a secret key for key agreement",
            Self::AgreePublic => "a public key for key agreement",
            Self::Signature => "a signature",
        })
    }
}

/// A record of this version, cut into its fields.
pub(crate) struct Record<'a> {
    line_number: usize,
    pub header: &'a str,
    pub scheme: &'a str,
    /// `None` for a label that this release does not know.
    pub kind: Option<Kind>,
    pub body: &'a str,
}

impl<'a> Record<'a> {
    /// The first record of `text`. `expected` only words the error when there is none.
    pub fn find(text: &'a Text, expected: Kind) -> Result<Self, Error> {
        match text.lines().find(|line| line.text.starts_with(MAGIC)) {
            Some(line) => Self::split(line),
            None if text.is_blank() => Cause::Empty { expected }.fail(),
            None if text.lines().any(|line| MAGIC.starts_with(line.text)) => {
                Cause::Truncated.fail()
            }
            None => Cause::Foreign { expected }.fail(),
        }
    }

    fn split(line: Line<'a>) -> Result<Self, Error> {
        let mut fields = line.text[MAGIC.len()..].splitn(4, ':');
        let mut field = || fields.next().ok_or(Error::new(Cause::Truncated));

        // A later version may change all that follows its number.
        let (version, scheme) = (field()?, field()?);
        if version != VERSION.to_string() {
            return match version.parse() {
                Ok(newer) if newer > u16::from(VERSION) => Cause::NewerVersion(newer).fail(),
                _ => Cause::Malformed("a typo in the format version").fail(),
            };
        }
        let (label, body) = (field()?, field()?);
        Ok(Self {
            line_number: line.number,
            header: &line.text[..line.text.len() - body.len()],
            scheme,
            kind: Kind::ALL.into_iter().find(|kind| kind.label() == label),
            body,
        })
    }

    /// The other lines of the text in which this record was found.
    pub fn other_lines(&self, text: &'a Text) -> impl Iterator<Item = Line<'a>> {
        text.lines().filter(|line| line.number != self.line_number)
    }
}

/// Refuses a line that has no place in its file, without showing it: it may be secret.
pub(crate) fn refuse<T>(line: Line<'_>) -> Result<T, Error> {
    if line.text.starts_with(MAGIC) {
        Cause::SecondRecord(line.number).fail()
    } else {
        Cause::StrayLine(line.number).fail()
    }
}
