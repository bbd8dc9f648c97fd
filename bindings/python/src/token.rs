//! The tokens of the `curtsig` command.

use curtsig_formats::token::{Encoding, Signer, Verifier};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::batch::in_runs;
use crate::buffer::Bytes;
use crate::column::{Column, Source};
use crate::errors::{InvalidSignature, in_row, raise_for_formats as raise, refuse_pickle};
use crate::key_file::Key;

fn encoding_named(name: &str) -> PyResult<Encoding> {
    let known = Encoding::ALL.iter().copied().find(|encoding| encoding.name() == name);
    known.ok_or_else(|| PyValueError::new_err("the encoding is \"base64\" or \"base45\""))
}

/// Makes tokens: a payload and its signature in one short string. Anyone can read the payload.
///
/// The context names an application. It is signed but not sent, so the verifier must give the same.
#[pyclass(frozen, module = "curtsig")]
pub struct TokenSigner(Signer);

// The crate signs a statement into which it has copied the payload, so any buffer will do.
#[pymethods]
impl TokenSigner {
    #[new]
    #[pyo3(signature = (key, *, context = "", encoding = "base64"))]
    fn new(key: &Key, context: &str, encoding: &str) -> PyResult<Self> {
        Signer::new(&key.convert()?, context, encoding_named(encoding)?).map(Self).map_err(raise)
    }

    /// The token of a payload. The same payload always gives the same token.
    fn sign(&self, payload: Bytes<'_>) -> PyResult<String> {
        payload.read(|payload| self.0.sign(payload)).map_err(raise)
    }

    /// A list of what `sign` gives for each payload, but faster.
    fn sign_batch(&self, payloads: &Bound<'_, PyAny>) -> PyResult<Vec<Option<String>>> {
        let (py, column) = (payloads.py(), Column::new("payloads", payloads, None)?);
        let (rows, mut tokens) = (column.rows()?, Vec::new());
        in_runs(py, rows.len(), &mut |run| {
            let present: Vec<_> = rows[run].iter().flatten().copied().collect();
            tokens.extend(self.0.sign_batch(&present));
            Ok(())
        })?;
        let mut tokens = tokens.into_iter();
        let each = rows.iter().map(|row| row.and_then(|_| tokens.next()).transpose()).enumerate();
        each.map(|(i, token)| token.map_err(|error| in_row(py, "payloads", i, raise(error))))
            .collect()
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle()
    }
}

/// Checks the tokens of one context, under a public Key or any of several: the busiest first.
#[pyclass(frozen, module = "curtsig")]
pub struct TokenVerifier {
    verifier: Verifier,
    // For `pickle`.
    keys: Vec<Py<Key>>,
    context: String,
    encoding: Encoding,
}

#[pymethods]
impl TokenVerifier {
    #[new]
    #[pyo3(signature = (keys, *, context = String::new(), encoding = "base64"))]
    #[pyo3(text_signature = "(keys, *, context='', encoding='base64')")]
    fn new(keys: &Bound<'_, PyAny>, context: String, encoding: &str) -> PyResult<Self> {
        let keys: Vec<Py<Key>> = match keys.cast::<Key>() {
            Ok(key) => vec![key.clone().unbind()],
            Err(_) => Source::open("keys", keys, None)?
                .objects
                .into_iter()
                .map(|key| Ok(key.cast_into()?.unbind()))
                .collect::<PyResult<_>>()?,
        };
        if keys.is_empty() {
            return Err(PyValueError::new_err("there is no key to trust"));
        }
        let public: Vec<_> = keys.iter().map(|key| key.get().convert()).collect::<PyResult<_>>()?;
        let encoding = encoding_named(encoding)?;
        let verifier = Verifier::new(&public, &context, encoding).map_err(raise)?;
        Ok(Self { verifier, keys, context, encoding })
    }

    /// The payload of a good token. Raises InvalidSignature, with the cause, for anything else.
    fn verify(&self, #[pyo3(from_py_with = Bytes::of_text)] token: Bytes<'_>) -> PyResult<Vec<u8>> {
        let payload = token.read_private(|token| self.verifier.verify(token))?;
        payload.map_err(|error| InvalidSignature::new_err(error.to_string()))
    }

    /// A list of the payload of each token, but faster, and with None for a bad one. A good
    /// payload may be empty, so test with `is None`.
    fn verify_batch(&self, tokens: &Bound<'_, PyAny>) -> PyResult<Vec<Option<Vec<u8>>>> {
        let column = Source::open("tokens", tokens, None)?.into_column(Bytes::of_text)?;
        let (rows, mut payloads) = (column.rows()?, Vec::new());
        in_runs(tokens.py(), rows.len(), &mut |run| {
            // Parsing reads a token several times. A null becomes the empty text, which is refused.
            let copies: Vec<_> =
                rows[run].iter().map(|row| row.unwrap_or_default().to_vec()).collect();
            let copies: Vec<_> = copies.iter().map(Vec::as_slice).collect();
            payloads.extend(self.verifier.verify_batch(&copies).into_iter().map(Result::ok));
            Ok(())
        })?;
        Ok(payloads)
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let options = PyDict::new(py);
        options.set_item("context", &self.context)?;
        options.set_item("encoding", self.encoding.name())?;
        Ok((PyTuple::new(py, [&self.keys])?, options))
    }
}
