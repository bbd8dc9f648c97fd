//! Making tokens.

use super::{Encoding, MAX_TOKEN_LEN, checked_context};
use crate::error::Cause;
use crate::statement::ForTokens;
use crate::{Error, SecretKey, VERSION};

/// Makes the tokens of one key and context. The same payload always gives the same token.
///
/// ```
/// use curtsig_formats::token::{Encoding, Signer};
/// use curtsig_formats::{Scheme, SecretKey};
///
/// let signer = Signer::new(&SecretKey::generate(Scheme::default())?, "", Encoding::Base64)?;
/// let mut tokens = signer.sign_batch(&[b"seat 1", b"seat 2"]);
/// assert_eq!(tokens.remove(1)?, signer.sign(b"seat 2")?);
/// # Ok::<(), curtsig_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Signer {
    key: SecretKey,
    context: String,
    encoding: Encoding,
}

impl Signer {
    /// The context names an application, in up to 1024 bytes. It is signed but not sent: the
    /// verifier must give the same.
    pub fn new(key: &SecretKey, context: &str, encoding: Encoding) -> Result<Self, Error> {
        Ok(Self { key: key.clone(), context: checked_context(context)?, encoding })
    }

    /// Makes a token of any bytes, unless it would exceed [`MAX_TOKEN_LEN`].
    pub fn sign(&self, payload: &[u8]) -> Result<String, Error> {
        let statements = self.statements(&[payload]);
        self.token(payload, &self.key.signer.sign(statements.each()[0], &[]))
    }

    /// Gives for each payload what [`sign`](Self::sign) gives, in less time.
    pub fn sign_batch(&self, payloads: &[&[u8]]) -> Vec<Result<String, Error>> {
        let signatures = self.key.signer.sign_batch(&self.statements(payloads).each());
        let signatures = signatures.chunks(self.key.public_key().scheme().signature_len());
        payloads.iter().zip(signatures).map(|(payload, bytes)| self.token(payload, bytes)).collect()
    }

    fn statements(&self, payloads: &[&[u8]]) -> ForTokens {
        ForTokens::new(self.key.public_key().scheme(), &self.context, payloads.iter().copied())
    }

    fn token(&self, payload: &[u8], signature: &[u8]) -> Result<String, Error> {
        let header = [self.key.public_key().scheme().number, VERSION];
        let token = self.encoding.encode(&[&header, payload, signature].concat());
        if token.len() > MAX_TOKEN_LEN { Cause::PayloadTooLong.fail() } else { Ok(token) }
    }
}
