//! The bytes that are really signed. They bind a signature to one use, scheme and label.

use crate::{Scheme, VERSION};

pub(crate) const PREFIX: &[u8] = b"curtsig\0";
/// The limit on a file's comment and on a token's context.
pub(crate) const MAX_LABEL_LEN: usize = 1024;

const FILE: u8 = 1;
const TOKEN: u8 = 2;

pub(crate) fn for_file(scheme: Scheme, comment: &str, digest: &[u8; 32]) -> Vec<u8> {
    [&head(FILE, scheme, comment)[..], digest].concat()
}

/// The statements for many payloads, in one buffer.
pub(crate) struct ForTokens {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl ForTokens {
    pub fn new<'a>(
        scheme: Scheme,
        context: &str,
        payloads: impl IntoIterator<Item = &'a [u8]>,
    ) -> Self {
        let head = head(TOKEN, scheme, context);
        let (mut bytes, mut ends) = (Vec::new(), Vec::new());
        for payload in payloads {
            bytes.extend_from_slice(&head);
            bytes.extend_from_slice(payload);
            ends.push(bytes.len());
        }
        Self { bytes, ends }
    }

    pub fn each(&self) -> Vec<&[u8]> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.bytes[start..end]).collect()
    }
}

fn head(kind: u8, scheme: Scheme, label: &str) -> Vec<u8> {
    let name = scheme.name().as_bytes();
    let name_len = u8::try_from(name.len()).expect("scheme names are short");
    let label_len = u16::try_from(label.len()).expect("labels are checked");
    [PREFIX, &[kind, VERSION, name_len], name, &label_len.to_le_bytes(), label.as_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_are_as_specified() {
        let scheme = "gls254".parse().unwrap();
        let file = [b"curtsig\0\x01\x01\x06gls254\x02\x00hi", &[7; 32][..]].concat();
        assert_eq!(for_file(scheme, "hi", &[7; 32]), file);

        let token = b"curtsig\0\x02\x01\x06gls254\x02\x00hiabc";
        let statements = ForTokens::new(scheme, "hi", [&b""[..], b"abc"]);
        assert_eq!(statements.each(), [&token[..token.len() - 3], token]);
    }
}
