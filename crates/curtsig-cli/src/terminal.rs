//! Text on its way to a person.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};

use zeroize::Zeroizing;

use crate::failure::Failure;

/// What comes just before the secret, in curtsig's keys and in age's.
const SECRET_MARKS: [&str; 2] = ["-secret:", "AGE-SECRET-KEY-"];
/// Fewer characters than this after a mark are a path, or a word.
const SHORTEST_SECRET: usize = 16;
/// The characters of a WireGuard key before its `=`.
const WIREGUARD_LEN: usize = 43;
pub const HIDDEN: &str = "[hidden]";

/// Writes to standard output. A reader that has left gives [`Failure::ClosedPipe`].
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush());
    written.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format_args!("cannot write to standard output: {error}")),
    })
}

/// Prints a remark about work that is whole whether or not anyone reads it.
pub fn tell(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    match print(text) {
        Err(Failure::ClosedPipe) => Ok(()),
        printed => printed,
    }
}

/// Writes bytes as they are, unless a terminal would get them.
pub fn print_binary(bytes: &[u8]) -> Result<(), Failure> {
    if io::stdout().is_terminal() { print_hex(bytes) } else { print(bytes) }
}

pub fn print_hex(bytes: &[u8]) -> Result<(), Failure> {
    let mut line = Zeroizing::new(vec![b'\n'; 2 * bytes.len() + 1]);
    base16ct::lower::encode(bytes, &mut line).expect("two digits a byte");
    print(&line)
}

/// Writes to standard error. If that is gone, the status is all that is left to tell.
pub fn warn(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Makes outside text fit to show, on one line. Doing it twice changes nothing more.
///
/// Whatever could steer a terminal is escaped, and a secret key, such as one pasted where a
/// path belongs, is hidden.
pub fn printable(text: impl AsRef<OsStr>) -> String {
    hide_secrets(&escaped(text.as_ref().as_encoded_bytes()))
}

/// Escapes whatever could steer a terminal, and bytes that are not Unicode.
pub fn escaped(bytes: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if steers_terminal(c) {
                shown.extend(c.escape_default());
            } else {
                shown.push(c);
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Escapes backslashes too, so that no two payloads look the same.
pub fn escaped_exactly(bytes: &[u8]) -> String {
    bytes.split(|&byte| byte == b'\\').map(escaped).collect::<Vec<_>>().join(r"\\")
}

/// Control characters, line separators, and the marks that reorder text.
pub fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn hide_secrets(text: &str) -> String {
    if let Some(start) = text.find("-----BEGIN ").filter(|_| text.contains("PRIVATE KEY")) {
        return hide_secrets(&text[..start]) + HIDDEN;
    }
    let text = SECRET_MARKS.into_iter().fold(text.to_owned(), |text, mark| hide_after(&text, mark));
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
    let mut shown = String::new();
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once('=') {
        let run = before.len() - before.trim_end_matches(is_base64).len();
        // In a long path, such as one that ends in `/os=linux`, a value follows.
        if run >= WIREGUARD_LEN && !after.starts_with(char::is_alphanumeric) {
            shown.extend([&before[..before.len() - WIREGUARD_LEN], HIDDEN]);
        } else {
            shown.extend([before, "="]);
        }
        rest = after;
    }
    shown + rest
}

fn hide_after(text: &str, mark: &str) -> String {
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let mut shown = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(mark) {
        shown.extend([before, mark]);
        rest = after.trim_start_matches(is_base64);
        if after.len() - rest.len() >= SHORTEST_SECRET {
            shown.push_str(HIDDEN);
        } else {
            rest = after;
        }
    }
    shown + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_is_made_harmless_once() {
        for (text, shown) in [
            ("r\u{e9}sum\u{e9} C:\\a 'b'", "r\u{e9}sum\u{e9} C:\\a 'b'"),
            ("a\nb\x1b[2J\u{9b}", r"a\nb\u{1b}[2J\u{9b}"),
            ("a\u{202e}gpj.exe", r"a\u{202e}gpj.exe"),
            ("x:sign-secret:Ab-_9Ab-_9Ab-_9Ab-_9: gone", "x:sign-secret:[hidden]: gone"),
            ("AGE-SECRET-KEY-1QQQQQQQQQQQQQQQQQQQQ", "AGE-SECRET-KEY-[hidden]"),
            ("a=hSDwCYkwp1R0i33ctD73Wg2/Og0mOBr066SpjqqbTmo= b", "a=[hidden] b"),
            ("a -----BEGIN PRIVATE KEY-----\nMC4C", "a [hidden]"),
            ("wg-secret:PATH", "wg-secret:PATH"),
            ("top-secret: good", "top-secret: good"),
        ] {
            assert_eq!(printable(text), shown);
            assert_eq!(printable(shown), shown);
        }
        let path = "/srv/releases/artifacts/production/stable/nightly/os=linux";
        assert_eq!(printable(path), path);
    }
}
