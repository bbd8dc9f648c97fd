//! qDSA signatures, plain and strict.

use super::prelude::*;

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(verify_batch, module)?)
}

#[pymethods]
impl SigningKey {
    /// Signs any buffer. The same key and message always give the same signature.
    ///
    /// Raises ValueError for a message that starts with b"curtsig\0": its signature could pass for
    /// that of a token or a file.
    ///
    /// Anyone can turn a plain signature into a second good one for the same message. A strict one
    /// has no such twin under strict verification, and passes the plain one too.
    #[pyo3(signature = (message, *, strict = false))]
    fn sign(&self, message: Bytes<'_>, strict: bool) -> PyResult<Binary<scheme::Signature>> {
        let sign = if strict { Signer::sign_strict } else { Signer::sign };
        message.sign(|message| sign(&self.0, message))
    }

    /// What `sign` gives for each row of a list, an array or a column, but faster. A row that is
    /// missing has no signature. Nor has one that `sign` refuses, which gives a RuntimeWarning.
    #[pyo3(signature = (messages, *, strict = false))]
    fn sign_batch<'py>(
        &self,
        messages: &Bound<'py, PyAny>,
        strict: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        batch::sign(messages, SIGNATURE_SIZE, &|messages, signatures| {
            let append = |signature: scheme::Signature| signatures.extend(signature.as_ref());
            if strict {
                self.0.sign_batch_strict(messages.iter().copied()).for_each(append);
            } else {
                self.0.sign_batch(messages.iter().copied()).for_each(append);
            }
        })
    }
}

#[pymethods]
impl VerifyingKey {
    /// Raises InvalidSignature unless the signature is of this key and this message. With `strict`,
    /// half of the plain signatures are refused.
    #[pyo3(signature = (message, signature, *, strict = false))]
    fn verify(&self, message: Bytes<'_>, signature: Buffer<'_>, strict: bool) -> PyResult<()> {
        let signature = decode_signature(signature)?;
        let verdict = message.read(|message| match strict {
            true => with_key!(self, |key| key.verify_strict(message, &signature)),
            false => with_key!(self, |key| key.verify(message, &signature)),
        });
        verdict.map_err(raise)
    }

    /// A verdict for each row of two lists, arrays or columns. It does not raise for a row that is
    /// bad or missing, which is False: check each verdict.
    #[pyo3(signature = (messages, signatures, *, strict = false))]
    fn verify_batch<'py>(
        &self,
        messages: &Bound<'py, PyAny>,
        signatures: &Bound<'py, PyAny>,
        strict: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        batch::verify(&self.key, messages, signatures, &|items, verdicts| {
            let Some(key) = &self.prepared else { return verify_items(items, strict, verdicts) };
            let pairs = items.iter().map(|item| (item.1, &item.2));
            if strict {
                verdicts.extend(key.verify_batch_strict(pairs).map(|verdict| verdict.is_ok()));
            } else {
                verdicts.extend(key.verify_batch(pairs).map(|verdict| verdict.is_ok()));
            }
        })
    }
}

/// As `VerifyingKey.verify_batch`, with a key for each row: a VerifyingKey, or its bytes.
#[pyfunction]
#[pyo3(signature = (keys, messages, signatures, *, strict = false))]
fn verify_batch<'py>(
    keys: &Bound<'py, PyAny>,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
    strict: bool,
) -> PyResult<Bound<'py, PyAny>> {
    batch::verify_with_keys(
        keys,
        |key: &VerifyingKey| &key.key,
        messages,
        signatures,
        &|items, verdicts| {
            verify_items(items, strict, verdicts);
        },
    )
}

fn verify_items(
    items: &[(&scheme::VerifyingKey, &[u8], scheme::Signature)],
    strict: bool,
    verdicts: &mut Vec<bool>,
) {
    let items = items.iter().map(|item| (item.0, item.1, &item.2));
    if strict {
        verdicts.extend(scheme::verify_batch_strict(items).map(|verdict| verdict.is_ok()));
    } else {
        verdicts.extend(scheme::verify_batch(items).map(|verdict| verdict.is_ok()));
    }
}
