//! A hidden line from the console, key by key, which leaves its modes alone.

use std::io;

use console::{Key, Term};
use zeroize::Zeroizing;

use super::LONGEST;

/// The line without its end, or more than [`LONGEST`] bytes of it.
pub fn read_line(question: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    let console = [Term::stderr(), Term::stdout()].into_iter().find(Term::is_term);
    let console = console.ok_or(io::ErrorKind::NotConnected)?;
    console.write_str(question)?;
    // It never grows, and so leaves no copy behind.
    let mut line = Zeroizing::new(String::with_capacity(LONGEST + 4));
    loop {
        match console.read_key()? {
            Key::Enter => break,
            Key::CtrlC => return Err(io::ErrorKind::Interrupted.into()),
            _ if line.len() > LONGEST => {}
            Key::Char(c) => line.push(c),
            Key::Tab => line.push('\t'),
            Key::Backspace => _ = line.pop(),
            Key::Shift | Key::Alt | Key::Unknown => {}
            // As a Unix terminal sends it, to be refused.
            _ => line.push('\x1b'),
        }
    }
    console.write_line("")?;
    Ok(Zeroizing::new(line.as_bytes().to_vec()))
}
