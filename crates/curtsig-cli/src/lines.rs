//! Input of any length, as blocks of whole lines.

use std::io::{self, BufRead, BufReader, Read};
use std::{iter, mem};

use curtsig_formats::token::MAX_TOKEN_LEN;
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use crate::input;

/// Enough lines for the lanes and to pay for a thread's turn, and few enough for the cache.
const READ_LEN: usize = 64 << 10;

pub enum Fault {
    Read(io::Error),
    /// The next line is longer than any token.
    LongLine,
}

/// What the lines hold, which decides whether a lone CR ends one, as LF and CRLF do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// It does: that is how many scanners end a code.
    Tokens,
    /// It does not, or a CR in a customer's name would get a line of their choice signed.
    Payloads,
}

impl Lines {
    fn other_end(self) -> u8 {
        if self == Self::Tokens { b'\r' } else { b'\n' }
    }
}

/// Whole lines; the last of the input may have no end.
pub struct Block(Vec<u8>, Lines);

impl Block {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.0[..];
        iter::from_fn(move || {
            let end = memchr2(b'\n', self.1.other_end(), rest).unwrap_or(rest.len());
            let (line, after) = rest.split_at(end);
            let found = !rest.is_empty();
            rest = after.strip_prefix(b"\r\n").or(after.get(1..)).unwrap_or_default();
            found.then(|| line.strip_suffix(b"\r").unwrap_or(line))
        })
    }
}

/// Whether a line holds only white space, and byte-order marks from joining files.
pub fn is_blank(line: &[u8]) -> bool {
    // The first byte settles it for nearly every line.
    !line.first().is_some_and(u8::is_ascii_graphic)
        && str::from_utf8(line)
            .is_ok_and(|text| text.chars().all(|c| c.is_whitespace() || c == '\u{feff}'))
}

/// A block comes as soon as a line is whole, so a program that sends one line gets its answer.
/// None follows a fault.
pub fn blocks<'a>(
    input: impl Read + Send + 'a,
    lines: Lines,
) -> impl Iterator<Item = Result<Block, Fault>> + 'a {
    let input = decoded(input);
    let mut reader = Reader { input, lines, pending: Vec::new(), after_cr: false, ended: false };
    iter::from_fn(move || reader.next_block().inspect_err(|_| reader.ended = true).transpose())
}

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
fn decoded<'a>(input: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    let mut input = BufReader::new(input);
    // The decoder waits for four bytes, which a first line need not have.
    if input.fill_buf().is_ok_and(|start| !matches!(start, [0xef | 0xfe | 0xff, ..])) {
        return Box::new(input);
    }
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
}

struct Reader<R> {
    input: R,
    lines: Lines,
    /// The start of a line.
    pending: Vec<u8>,
    /// The last block ended in CR, so an LF that follows is no line of its own.
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    fn next_block(&mut self) -> Result<Option<Block>, Fault> {
        let mut bytes = mem::take(&mut self.pending);
        while !self.ended {
            let start = bytes.len();
            bytes.resize(start + READ_LEN, 0);
            let count = input::read_once(&mut self.input, &mut bytes[start..]);
            bytes.truncate(start + count.map_err(Fault::Read)?);
            if bytes.len() == start {
                self.ended = true;
                return Ok((start > 0).then_some(Block(bytes, self.lines)));
            }
            if mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                bytes.remove(0);
            }
            let (new, other_end) = (&bytes[start..], self.lines.other_end());
            if start + memchr2(b'\n', other_end, new).unwrap_or(new.len()) > MAX_TOKEN_LEN {
                return Err(Fault::LongLine);
            }
            if let Some(last) = memrchr2(b'\n', other_end, new) {
                self.pending = bytes.split_off(start + last + 1);
                self.after_cr = self.pending.is_empty() && bytes.ends_with(b"\r");
                return Ok(Some(Block(bytes, self.lines)));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_wherever_the_input_is_cut() {
        let text = "\u{feff}a\r\n\r\n b\rc\n\né\r\nlast";
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for input in [text.as_bytes(), &utf16] {
            for cut in 0..=input.len() {
                for (kind, expected) in
                    [(Lines::Tokens, "a|| b|c||é|last"), (Lines::Payloads, "a|| b\rc||é|last")]
                {
                    let input = input[..cut].chain(&input[cut..]);
                    let blocks: Vec<_> = blocks(input, kind).flatten().collect();
                    let lines: Vec<_> = blocks.iter().flat_map(Block::lines).collect();
                    assert_eq!(lines.join(&b'|'), expected.as_bytes());
                }
            }
        }
    }

    #[test]
    fn the_limit_is_exact() {
        for (len, fits) in [(MAX_TOKEN_LEN, true), (MAX_TOKEN_LEN + 1, false)] {
            let input = format!("a\n{}\r\nb", "x".repeat(len));
            assert_eq!(blocks(input.as_bytes(), Lines::Tokens).all(|block| block.is_ok()), fits);
        }
    }
}
