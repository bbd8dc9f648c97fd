//! The text of questions and answers.

use anyhow::bail;

/// A line `SCHEME OP ARG...`.
pub struct Question {
    /// File and line, for messages.
    pub place: String,
    pub scheme: String,
    pub op: String,
    args: Vec<String>,
}

impl Question {
    pub fn new(place: String, line: &str) -> anyhow::Result<Self> {
        let mut words = line.split_whitespace().map(str::to_owned);
        let (Some(scheme), Some(op)) = (words.next(), words.next()) else {
            bail!("{place}: expected SCHEME OP ARG...");
        };
        let args = words.collect();
        Ok(Self { place, scheme, op, args })
    }

    /// The operation and its arguments, to match against.
    pub fn words(&self) -> Vec<&str> {
        let args = self.args.iter().map(String::as_str);
        [self.op.as_str()].into_iter().chain(args).collect()
    }

    pub fn unknown(&self) -> NoResult {
        let (op, count) = (&self.op, self.args.len());
        NoResult::Malformed(format!("no operation {op} with {count} arguments"))
    }
}

pub type Answer = Result<String, NoResult>;

pub enum NoResult {
    /// The library refused, or an argument has a length that its types cannot hold.
    Rejected,
    /// The line is not a question, so that `reject` would hide a mistake.
    Malformed(String),
}

impl From<curtsig::Error> for NoResult {
    fn from(_: curtsig::Error) -> Self {
        Self::Rejected
    }
}

pub fn bytes(word: &str) -> Result<Vec<u8>, NoResult> {
    let digits = if word == "-" { "" } else { word };
    hex::decode(digits).map_err(|cause| NoResult::Malformed(format!("bad hex `{word}`: {cause}")))
}

/// Reads a key, point, scalar, signature or array of bytes.
pub fn decode<T: for<'a> TryFrom<&'a [u8]>>(word: &str) -> Result<T, NoResult> {
    T::try_from(&bytes(word)?).map_err(|_| NoResult::Rejected)
}

pub fn verdict(result: Result<(), curtsig::Error>) -> Answer {
    result?;
    Ok("ok".to_owned())
}

pub fn agreement(key: &[u8], valid: bool) -> String {
    format!("{} {}", hex::encode(key), if valid { "ok" } else { "fail" })
}
