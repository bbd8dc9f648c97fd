//! The line at the heart of every file: `curtsig-v1:SCHEME:KIND:BODY`.

use crate::error::Cause;
use crate::text::{Line, Text};
use crate::{Error, Half, Purpose, Scheme, VERSION};

/// How a record starts, in every version.
pub(crate) const MAGIC: &str = "curtsig-v";

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Key(Purpose, Half),
    Signature,
}

/// Each kind, its label in a record, and its description in a message.
const KINDS: [(Kind, &str, &str); 7] = [
    (Kind::Key(Purpose::Sign, Half::Secret), "sign-secret", "a secret signing key"),
    (Kind::Key(Purpose::Sign, Half::Public), "sign-public", "a public signing key"),
    (Kind::Key(Purpose::Agree, Half::Secret), "agree-secret", "a secret key for key agreement"),
    (Kind::Key(Purpose::Agree, Half::Public), "agree-public", "a public key for key agreement"),
    (Kind::Key(Purpose::X25519, Half::Secret), "x25519-secret", "a secret X25519 key"),
    (Kind::Key(Purpose::X25519, Half::Public), "x25519-public", "a public X25519 key"),
    (Kind::Signature, "signature", "a signature"),
];

impl Kind {
    fn row(self) -> (Self, &'static str, &'static str) {
        KINDS.into_iter().find(|row| row.0 == self).expect("every kind has a row")
    }

    pub fn label(self) -> &'static str {
        self.row().1
    }

    pub fn description(self) -> &'static str {
        self.row().2
    }

    /// All of a record that comes before its body.
    pub fn header(self, scheme: Scheme) -> String {
        format!("{MAGIC}{VERSION}:{scheme}:{}:", self.label())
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
    pub fn find(text: &'a Text, expected: &'static str) -> Result<Self, Error> {
        match text.lines().find(|line| line.text.starts_with(MAGIC)) {
            Some(line) => Self::split(line),
            None if text.is_blank() => Cause::Empty { expected }.fail(),
            None if text.lines().any(|line| MAGIC.starts_with(line.text)) => {
                Cause::Truncated.fail()
            }
            None => Cause::NoRecord { expected }.fail(),
        }
    }

    fn split(line: Line<'a>) -> Result<Self, Error> {
        let mut fields = line.text[MAGIC.len()..].splitn(4, ':');
        let mut field = || fields.next().ok_or(Cause::Truncated);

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
            kind: KINDS.into_iter().find(|row| row.1 == label).map(|row| row.0),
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
