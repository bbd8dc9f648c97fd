//! Base64 between `-----BEGIN` and `-----END` lines, read as forgivingly as our own files.

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use crate::Error;
use crate::error::Cause;
use crate::text::Text;

pub(crate) const AGE_LABEL: &str = "AGE ENCRYPTED FILE";
const BEGIN: &str = "-----BEGIN ";

/// The label of the first block, if there is one.
pub(crate) fn label(text: &Text) -> Option<&str> {
    text.lines().find_map(|line| line.text.strip_prefix(BEGIN)?.strip_suffix("-----"))
}

/// The bytes of the only block. Text may surround it, as `openssl pkey -text` has it.
pub(crate) fn decode(text: &Text, label: &str) -> Result<Zeroizing<Vec<u8>>, Error> {
    let end = format!("-----END {label}-----");
    let lines: Vec<_> = text.lines().skip_while(|line| !line.text.starts_with(BEGIN)).collect();
    let Some(last) = lines.iter().position(|line| line.text == end) else {
        return Cause::Truncated.fail();
    };
    if let Some(second) = lines[1..].iter().find(|line| line.text.starts_with(BEGIN)) {
        return Cause::SecondRecord(second.number).fail();
    }
    let body: Vec<_> = lines[1..last].iter().map(|line| line.text.as_bytes()).collect();
    let mut bytes = Zeroizing::new(body.concat());
    let decoded = Base64::decode_in_place(&mut bytes);
    let len = decoded.or(Err(Cause::Malformed("its PEM block is not base64")))?.len();
    bytes.truncate(len);
    Ok(bytes)
}

#[cfg(feature = "passphrase")]
pub(crate) fn encode(label: &str, bytes: &[u8]) -> String {
    let lines: String = bytes.chunks(48).map(|line| Base64::encode_string(line) + "\n").collect();
    format!("{BEGIN}{label}-----\n{lines}-----END {label}-----\n")
}
