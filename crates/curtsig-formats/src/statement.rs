//! The bytes that are really signed. They bind a signature to one use, scheme and comment.

use std::io::Read;

use crate::error::Cause;
use crate::{Error, Scheme, VERSION};

const PREFIX: &[u8] = b"curtsig\0";

/// The kind byte of a statement about a file; 2 is reserved for tokens.
const FILE: u8 = 1;

/// Streams `file` through BLAKE3. The comment has passed `check_comment`.
pub(crate) fn for_file(scheme: Scheme, comment: &str, file: impl Read) -> Result<Vec<u8>, Error> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(file).map_err(|error| Error::new(Cause::Read(error)))?;

    let name = scheme.name().as_bytes();
    let name_len = u8::try_from(name.len()).expect("scheme names are short");
    let comment_len = u16::try_from(comment.len()).expect("comments are checked");
    Ok([
        PREFIX,
        &[FILE, VERSION, name_len],
        name,
        &comment_len.to_le_bytes(),
        comment.as_bytes(),
        hasher.finalize().as_bytes(),
    ]
    .concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_is_as_specified() {
        let statement = for_file("gls254".parse().unwrap(), "hi", &b"file"[..]).unwrap();
        let (head, digest) = statement.split_at(statement.len() - 32);
        assert_eq!(head, b"curtsig\0\x01\x01\x06gls254\x02\x00hi");
        assert_eq!(digest, blake3::hash(b"file").as_bytes());
    }
}
