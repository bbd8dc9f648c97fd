//! Errors as JavaScript gets them: a code that `errors.ts` knows, and a message.

use std::fmt::Display;

pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    /// For arguments that the TypeScript never sends.
    pub fn misuse() -> Self {
        Self { code: "type", message: "the WebAssembly module got a wrong argument".into() }
    }

    /// Says which argument is at fault.
    pub fn of(name: impl Display, error: impl Into<Self>) -> Self {
        let Self { code, message } = error.into();
        Self { code, message: format!("{name}: {message}") }
    }
}

impl From<curtsig::Error> for Failure {
    fn from(error: curtsig::Error) -> Self {
        use curtsig::Error::*;
        let code = match error {
            InvalidLength { .. } | InvalidDigestLength { .. } | UnknownHash => "range",
            UnsupportedHash(_) => "unsupported",
            Randomness => "randomness",
            _ => "invalid-key",
        };
        Self { code, message: error.to_string() }
    }
}

#[cfg(feature = "full")]
impl From<curtsig_formats::Error> for Failure {
    fn from(error: curtsig_formats::Error) -> Self {
        use curtsig_formats::ErrorKind::*;
        let code = match error.kind() {
            Input => "range",
            Encrypted | Passphrase => "passphrase",
            Unsupported => "unsupported",
            OtherKey | BadSignature => "invalid-signature",
            Random => "randomness",
            _ => "format",
        };
        Self { code, message: error.to_string() }
    }
}
