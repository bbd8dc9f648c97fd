//! Text of any length, as blocks of whole lines.

use std::io::{self, Read};
use std::{iter, mem};

use curtsig_formats::token::MAX_TOKEN_LEN;
use encoding_rs::{Decoder, UTF_8};
use memchr::{memchr2, memrchr2};

use crate::input;

/// Joining files leaves byte-order marks at the start of any line.
const MARK: char = '\u{feff}';
/// Enough lines for the lanes and to pay for a thread's turn, and few enough for the cache.
const READ_LEN: usize = 64 << 10;

pub enum Fault {
    Read(io::Error),
    /// The next line is longer than any token.
    LongLine,
    /// What the next line would sign is not what a person sees in it.
    Unclear(&'static str),
}

/// What the lines hold, which decides whether a lone CR ends one, as LF and CRLF do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// It does: that is how many scanners end a code.
    Tokens,
    /// It is refused. Editors show it as a line end, but if it were one, a CR in a customer's name
    /// would get a line of their choice signed.
    Payloads,
}

impl Lines {
    fn other_end(self) -> u8 {
        if self == Self::Tokens { b'\r' } else { b'\n' }
    }
}

/// Whole lines; the last of the input may have no end.
pub struct Block(String, Lines);

impl Block {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.placed_lines().map(|(_, line)| line.as_bytes())
    }

    /// Each line without its marks and its end, after its offset in the block.
    fn placed_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut rest = self.0.as_str();
        iter::from_fn(move || {
            let offset = self.len() - rest.len();
            let text = Some(rest.trim_start_matches(MARK)).filter(|text| !text.is_empty())?;
            let end = memchr2(b'\n', self.1.other_end(), text.as_bytes()).unwrap_or(text.len());
            let (line, after) = text.split_at(end);
            rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
            Some((offset, line.strip_suffix('\r').unwrap_or(line)))
        })
    }

    /// Cuts the block before the first payload that must not be signed, and tells why.
    fn cut_at_fault(&mut self) -> Option<Fault> {
        if self.1 == Lines::Tokens {
            return None;
        }
        let fault = |(offset, line): (usize, &str)| Some((offset, line.chars().find_map(unclear)?));
        let (offset, cause) = self.placed_lines().find_map(fault)?;
        self.0.truncate(offset);
        Some(Fault::Unclear(cause))
    }
}

fn unclear(c: char) -> Option<&'static str> {
    Some(match c {
        '\r' => "holds a lone CR, which may or may not end a line; save the file with LF or CRLF",
        '\0' => {
            "holds a NUL, so it is binary, or UTF-16 without a byte-order mark; save text as UTF-8"
        }
        MARK => "holds a byte-order mark, as when files are joined with no line end between them",
        '\x1a' => "holds a Ctrl-Z, as `copy` adds when it joins files without /b",
        char::REPLACEMENT_CHARACTER => {
            "is not valid Unicode, or has lost a character (U+FFFD); save the file as UTF-8"
        }
        _ => return None,
    })
}

/// Whether a line holds only white space, and byte-order marks from joining files.
pub fn is_blank(line: &[u8]) -> bool {
    // The first byte settles it for nearly every line.
    !line.first().is_some_and(u8::is_ascii_graphic)
        && str::from_utf8(line)
            .is_ok_and(|text| text.chars().all(|c| c.is_whitespace() || c == MARK))
}

/// A block comes as soon as a line is whole, so a program that sends one line gets its answer.
/// None follows a fault.
pub fn blocks(input: impl Read, lines: Lines) -> impl Iterator<Item = Result<Block, Fault>> {
    let mut reader = Reader {
        input,
        bytes: vec![0; READ_LEN],
        decoder: UTF_8.new_decoder(),
        lines,
        pending: String::new(),
        after_cr: false,
        ended: false,
    };
    let next = move || {
        let mut block = reader.next_block().transpose()?;
        let fault = block.as_mut().ok().and_then(Block::cut_at_fault);
        reader.ended |= block.is_err() || fault.is_some();
        Some(iter::once(block).chain(fault.map(Err)))
    };
    iter::from_fn(next).flatten()
}

struct Reader<R> {
    input: R,
    bytes: Vec<u8>,
    /// Reads UTF-8, or what a byte-order mark names. Invalid sequences become U+FFFD.
    decoder: Decoder,
    lines: Lines,
    /// The start of a line.
    pending: String,
    /// The last block ended in CR, so an LF that follows is no line of its own.
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    fn next_block(&mut self) -> Result<Option<Block>, Fault> {
        let mut text = mem::take(&mut self.pending);
        while !self.ended {
            let start = text.len();
            self.read_onto(&mut text).map_err(Fault::Read)?;
            if !text.is_empty() && mem::take(&mut self.after_cr) && text.starts_with('\n') {
                text.remove(0);
            }
            let (new, other_end) = (&text.as_bytes()[start..], self.lines.other_end());
            if start + memchr2(b'\n', other_end, new).unwrap_or(new.len()) > MAX_TOKEN_LEN {
                return Err(Block(text, self.lines).cut_at_fault().unwrap_or(Fault::LongLine));
            }
            if self.ended {
                return Ok(Some(Block(text, self.lines)));
            }
            if let Some(last) = memrchr2(b'\n', other_end, new) {
                self.pending = text.split_off(start + last + 1);
                self.after_cr = self.pending.is_empty() && text.ends_with('\r');
                return Ok(Some(Block(text, self.lines)));
            }
        }
        Ok(None)
    }

    fn read_onto(&mut self, text: &mut String) -> io::Result<()> {
        let count = input::read_once(&mut self.input, &mut self.bytes)?;
        self.ended = count == 0;
        // With room for the worst case, the decoder takes every byte.
        text.reserve(self.decoder.max_utf8_buffer_length(count).expect("a short read"));
        let _ = self.decoder.decode_to_string(&self.bytes[..count], text, self.ended);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_wherever_the_input_is_cut() {
        let text = "\u{feff}a\r\n\r\n\u{feff} b\n\né\r\nc\rlast";
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for input in [text.as_bytes(), &utf16] {
            for cut in 0..=input.len() {
                for (kind, expected) in
                    [(Lines::Tokens, "a|| b||é|c|last"), (Lines::Payloads, "a|| b||é")]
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
