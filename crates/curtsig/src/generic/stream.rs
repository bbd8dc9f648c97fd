//! Verifying a message that arrives in pieces.

use core::fmt;

use super::{AnyScheme, ProtocolOf, Signature};
use crate::Error;
use crate::arch::Token;
use crate::protocol::{Form, Keys, Protocol};

/// The verification of a message that arrives in pieces, from
/// [`verify_stream`](super::VerifyingKey::verify_stream).
///
/// Act on none of the message until [`finish`](Self::finish) has returned `Ok`.
///
/// ```
/// let key = curtsig::gls254::SigningKey::generate()?;
/// let image = [7; 1000];
/// let mut verifier = key.verifying_key().verify_stream(&key.sign(&image));
/// image.chunks(256).for_each(|page| verifier.update(page));
/// verifier.finish()?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "only `finish` gives the verdict"]
pub struct StreamVerifier<S: AnyScheme>(<ProtocolOf<S> as Protocol>::Stream);

impl<S: AnyScheme> StreamVerifier<S> {
    pub(super) fn new(key: Keys<'_, ProtocolOf<S>>, form: Form, signature: &Signature<S>) -> Self {
        Self(Protocol::stream(Token::active(), &key, form, &signature.0))
    }

    /// Takes the next piece of the message. See [the type](Self) for an example.
    pub fn update(&mut self, piece: &[u8]) {
        ProtocolOf::<S>::update(Token::active(), &mut self.0, piece);
    }

    /// Gives the verdict on all the pieces.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if the signature is not the key's, for this message.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream(&key.sign(b"hello, world"));
    /// verifier.update(b"hello");
    /// assert_eq!(verifier.finish(), Err(curtsig::Error::InvalidSignature));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn finish(self) -> Result<(), Error> {
        ProtocolOf::<S>::finish(Token::active(), self.0)
    }
}

/// Each write is a piece of the message. Only `finish` gives the verdict: `flush` does nothing.
///
/// ```
/// let (key, mut file) = (curtsig::gls254::SigningKey::generate()?, &b"hello"[..]);
/// let mut verifier = key.verifying_key().verify_stream(&key.sign(file));
/// std::io::copy(&mut file, &mut verifier)?;
/// verifier.finish()?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "std")]
impl<S: AnyScheme> std::io::Write for StreamVerifier<S> {
    fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
        self.update(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl<S: AnyScheme> fmt::Debug for StreamVerifier<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug_redacted::<S>(f, "StreamVerifier")
    }
}
