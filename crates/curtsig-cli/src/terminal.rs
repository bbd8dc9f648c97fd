//! Text on its way to a person.

use std::ffi::OsStr;
use std::io::{self, Write};

use crate::failure::Failure;

/// What comes just before the secret in every kind of secret key.
const SECRET_MARK: &str = "-secret:";

/// Writes to standard output. A reader that has left is no trouble, and changes no verdict.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Trouble(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Makes outside text fit to show, on one line. Doing it twice changes nothing more.
///
/// Whatever could steer a terminal is escaped, and a secret key, such as one pasted where a
/// path belongs, is hidden.
pub fn printable(text: impl AsRef<OsStr>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().as_encoded_bytes().utf8_chunks() {
        for c in chunk.valid().chars() {
            if steers_terminal(c) {
                shown.extend(c.escape_default());
            } else {
                shown.push(c);
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    hide_secrets(&shown)
}

/// Control characters, line separators, and the marks that reorder text.
fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn hide_secrets(text: &str) -> String {
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let mut shown = String::new();
    let mut rest = text;
    while let Some((before, secret)) = rest.split_once(SECRET_MARK) {
        shown.extend([before, SECRET_MARK]);
        rest = secret.trim_start_matches(is_base64);
        if rest.len() < secret.len() {
            shown.push_str("[hidden]");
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
            ("x:sign-secret:Ab-_9: gone", "x:sign-secret:[hidden]: gone"),
            ("a-secret:A b-secret:B", "a-secret:[hidden] b-secret:[hidden]"),
            ("top-secret: good", "top-secret: good"),
        ] {
            assert_eq!(printable(text), shown);
            assert_eq!(printable(shown), shown);
        }
    }
}
