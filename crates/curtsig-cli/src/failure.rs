//! Why the command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use curtsig_formats::ErrorKind;

use crate::terminal::printable;

#[derive(Debug)]
pub enum Failure {
    BadSignature(String),
    Trouble(String),
    /// A complaint about the command line, in several lines that are ready to print.
    Usage(String),
}

impl Failure {
    /// Trouble with the file at `path`.
    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self::Trouble(format!("{}: {cause}", printable(path)))
    }

    /// The system's refusal to `action` the file at `path`.
    pub fn io(path: &Path, action: &str, error: io::Error) -> Self {
        Self::at(path, format_args!("cannot {action}: {error}"))
    }

    /// An error from signing or verifying the file at `path`.
    pub fn of_signing(path: &Path, error: curtsig_formats::Error) -> Self {
        match error.kind() {
            ErrorKind::BadSignature | ErrorKind::OtherKey => {
                Self::BadSignature(format!("{}: {error}", printable(path)))
            }
            ErrorKind::Comment | ErrorKind::Random => Self::Trouble(error.to_string()),
            _ => Self::at(path, error),
        }
    }

    pub fn report(self) -> ExitCode {
        let line = |message| format!("curtsig: {}\n", printable(message));
        let (status, text) = match self {
            Self::BadSignature(message) => (1, line(message)),
            Self::Trouble(message) => (2, line(message)),
            Self::Usage(text) => (2, text),
        };
        // If standard error is gone too, the status is all that is left to tell.
        let _ = io::stderr().write_all(text.as_bytes());
        ExitCode::from(status)
    }
}
