//! From the bytes of a file to the lines that matter, however an editor or a shell saved them.

use encoding_rs::{CoderResult, UTF_8};
use zeroize::Zeroizing;

use crate::error::Cause;
use crate::{Error, MAX_FILE_LEN};

/// The decoded contents of a file, which may be a secret key.
pub(crate) struct Text(Zeroizing<String>);

/// A line without the blanks around it, numbered from 1.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Text {
    /// Decodes UTF-8, or what a byte-order mark names. Invalid sequences become U+FFFD, which only
    /// `#` lines may hold.
    pub fn decode(contents: &[u8]) -> Result<Self, Error> {
        if contents.len() > MAX_FILE_LEN {
            return Cause::TooLarge.fail();
        }
        // The string never moves, and so leaves no copy behind.
        let mut text = Zeroizing::new(String::with_capacity(room(contents)));
        let (result, ..) = UTF_8.new_decoder().decode_to_string(contents, &mut text, true);
        debug_assert_eq!(result, CoderResult::InputEmpty);
        if text.contains('\0') { Cause::Nul.fail() } else { Ok(Self(text)) }
    }

    #[cfg(feature = "passphrase")]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_blank(&self) -> bool {
        self.0.chars().all(is_blank)
    }

    /// The lines that are neither blank nor `#` remarks.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines_and_remarks().filter(|line| !line.text.starts_with('#'))
    }

    /// The lines that are not blank. LF, CRLF and CR each end one.
    pub fn lines_and_remarks(&self) -> impl Iterator<Item = Line<'_>> {
        self.0
            .lines()
            .flat_map(|line| line.split('\r'))
            .zip(1..)
            .map(|(line, number)| Line { number, text: line.trim_matches(is_blank) })
            .filter(|line| !line.text.is_empty())
    }
}

/// White space, or a byte-order mark: joining files leaves those at the start of any line.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// A byte gives at most three, and the decoder wants room for one more character.
fn room(contents: &[u8]) -> usize {
    3 * contents.len() + 4
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(contents: &[u8]) -> Vec<String> {
        let text = Text::decode(contents).unwrap();
        text.lines().map(|line| format!("{} {}", line.number, line.text)).collect()
    }

    #[test]
    fn every_line_ending_counts_once() {
        assert_eq!(lines(b"a\nb\r\nc\rd"), ["1 a", "2 b", "3 c", "4 d"]);
    }

    #[test]
    fn remarks_may_be_in_any_encoding() {
        assert_eq!(lines(b" # Jos\xe9\n\n\t a # b \n"), ["3 a # b"]);
    }

    #[test]
    fn decoding_never_moves_the_text() {
        for contents in [&[0xff; 99][..], b"\xff\xfe\x00\xd8\x00\xd8"] {
            assert_eq!(Text::decode(contents).unwrap().0.capacity(), room(contents));
        }
    }
}
