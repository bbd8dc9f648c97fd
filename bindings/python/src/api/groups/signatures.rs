//! Schnorr signatures.

use super::prehash;
use super::prelude::*;

#[pymethods]
impl SigningKey {
    /// Signs any buffer. The same key, message and seed always give the same signature.
    ///
    /// Raises ValueError for a message that starts with b"curtsig\0": its signature could pass for
    /// that of a token or a file.
    ///
    /// A seed is a hedge against fault attacks. Random bytes or a counter will do, and one that is
    /// weak, known or repeated is no worse than none.
    #[pyo3(signature = (message, *, seed = None))]
    fn sign(
        &self,
        message: Bytes<'_>,
        seed: Option<Bytes<'_>>,
    ) -> PyResult<Binary<scheme::Signature>> {
        let seed = seed.as_deref().unwrap_or_default();
        message.sign(|message| self.0.sign_hedged(message, seed))
    }

    /// Signs the digest of a message, and the name of its hash function, such as "sha256".
    #[pyo3(signature = (hash_name, digest, *, seed = None))]
    fn sign_prehashed(
        &self,
        hash_name: &str,
        digest: Buffer<'_>,
        seed: Option<Bytes<'_>>,
    ) -> PyResult<Binary<scheme::Signature>> {
        let (digest, seed) = (prehash(hash_name, digest)?, seed.as_deref().unwrap_or_default());
        self.0.sign_prehashed_hedged(&digest, seed).map(Binary).map_err(raise)
    }

    /// What `sign` gives for each row of a list, an array or a column, but faster. A row that is
    /// missing has no signature. Nor has one that `sign` refuses, which gives a RuntimeWarning.
    fn sign_batch<'py>(&self, messages: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        batch::sign(messages, SIGNATURE_SIZE, &|messages, signatures| {
            for signature in self.0.sign_batch(messages.iter().copied()) {
                signatures.extend_from_slice(signature.as_ref());
            }
        })
    }
}

#[pymethods]
impl VerifyingKey {
    /// Raises InvalidSignature unless the signature is of this key and this message.
    fn verify(&self, message: Bytes<'_>, signature: Buffer<'_>) -> PyResult<()> {
        let signature = decode_signature(signature)?;
        message
            .read(|message| with_key!(self, |key| key.verify(message, &signature)))
            .map_err(raise)
    }

    /// As `verify`, for what `sign_prehashed` gave.
    fn verify_prehashed(
        &self,
        hash_name: &str,
        digest: Buffer<'_>,
        signature: Buffer<'_>,
    ) -> PyResult<()> {
        let (digest, signature) = (prehash(hash_name, digest)?, decode_signature(signature)?);
        with_key!(self, |key| key.verify_prehashed(&digest, &signature)).map_err(raise)
    }

    /// A verdict for each row of two lists, arrays or columns. It does not raise for a row that is
    /// bad or missing, which is False: check each verdict.
    fn verify_batch<'py>(
        &self,
        messages: &Bound<'py, PyAny>,
        signatures: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        batch::verify(&self.key, messages, signatures, &|items, verdicts| {
            let Some(key) = &self.prepared else { return verify_items(items, verdicts) };
            let each = key.verify_batch(items.iter().map(|item| (item.1, &item.2)));
            verdicts.extend(each.map(|verdict| verdict.is_ok()));
        })
    }
}

/// As `VerifyingKey.verify_batch`, with a key for each row: a VerifyingKey, or its bytes.
#[pyfunction]
pub fn verify_batch<'py>(
    keys: &Bound<'py, PyAny>,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    batch::verify_with_keys(
        keys,
        |key: &VerifyingKey| &key.key,
        messages,
        signatures,
        &verify_items,
    )
}

fn verify_items(
    items: &[(&scheme::VerifyingKey, &[u8], scheme::Signature)],
    verdicts: &mut Vec<bool>,
) {
    let each = scheme::verify_batch(items.iter().map(|item| (item.0, item.1, &item.2)));
    verdicts.extend(each.map(|verdict| verdict.is_ok()));
}
