//! The tokens of the `curtsig` command.

use std::ops::Range;

use curtsig_formats::token::{Encoding, MAX_TOKEN_LEN, Signer, Verifier};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::batch::{Column, Row, Rules, in_runs, private};
use crate::buffer::{Buffer, too_long};
use crate::errors::{
    InvalidSignature, error, raise_for_formats as raise, refuse_pickle, wrong_type,
};
use crate::key_file::Key;
use crate::memory::{self, Binary, TABLE, Text, ensure};
use crate::secret::Depth;

/// A trusted key takes less memory than this, without its table.
const PER_KEY: usize = 1024;

fn encoding_named(name: &str) -> PyResult<Encoding> {
    let known = Encoding::ALL.iter().copied().find(|encoding| encoding.name() == name);
    known.ok_or_else(|| error::<PyValueError>("the encoding is \"base64\" or \"base45\""))
}

/// More than the crate takes for a token or a payload of `len` bytes: its statement with the
/// context, its bytes and its text, each in a vector that may have doubled.
fn memory_for(len: usize) -> usize {
    10 * len + 4096
}

fn len(row: Row<'_>) -> usize {
    row.bytes().map_or(0, <[u8]>::len)
}

fn memory_for_run(rows: &[Row<'_>], run: &Range<usize>) -> usize {
    rows[run.clone()].iter().map(|&row| memory_for(len(row))).sum()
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
        let encoding = encoding_named(encoding)?;
        Depth::Deep
            .wipe_after(|| Signer::new(&key.convert()?, context, encoding).map(Self).map_err(raise))
    }

    /// The token of a payload. The same payload always gives the same token.
    fn sign(&self, payload: Buffer<'_>) -> PyResult<Text<String>> {
        let payload = payload.at_most("a token", MAX_TOKEN_LEN)?;
        ensure(memory_for(payload.len()))?;
        payload.read(|payload| self.0.sign(payload)).map(Text).map_err(raise)
    }

    /// What `sign` gives for each payload, but faster: a list, or a Series for a Series. A payload
    /// that is missing gives None. So does one that `sign` refuses, with a RuntimeWarning.
    fn sign_batch<'py>(&self, payloads: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let column = Column::read(payloads, Rules::up_to("payloads", MAX_TOKEN_LEN))?;
        ensure(0)?;
        let (mut refusals, rows) = (column.refusals.clone(), column.rows()?);
        let mut tokens = memory::reserved(rows.len())?;
        in_runs(payloads.py(), rows.len(), &|i| len(rows[i]), &mut |run| {
            ensure(memory_for_run(&rows, &run))?;
            let present: Vec<_> = rows[run.clone()].iter().filter_map(|row| row.bytes()).collect();
            let mut signed = self.0.sign_batch(&present).into_iter();
            for i in run {
                if let Row::TooLong = rows[i] {
                    refusals.add(i, too_long("a token", MAX_TOKEN_LEN));
                }
                let token = rows[i].bytes().and_then(|_| signed.next());
                tokens.push(token.and_then(|token| token.map_err(|e| refusals.add(i, e)).ok()));
            }
            Ok(())
        })?;
        refusals.warn(&column)?;
        column.answer("String", tokens.into_iter().map(|token| token.map(Text)))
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
    #[pyo3(signature = (keys, *, context = "", encoding = "base64"))]
    fn new(keys: &Bound<'_, PyAny>, context: &str, encoding: &str) -> PyResult<Self> {
        let key = |key: &Bound<'_, PyAny>| match key.cast::<Key>() {
            Ok(key) => Ok(key.clone().unbind()),
            Err(_) => Err(wrong_type("a curtsig.Key", key)),
        };
        let keys = match keys.try_iter() {
            Ok(each) => memory::collect(each.map(|object| key(&object?)))?,
            Err(_) => memory::collect([key(keys)].into_iter())?,
        };
        if keys.is_empty() {
            return Err(error::<PyValueError>("there is no key to trust"));
        }
        let encoding = encoding_named(encoding)?;
        let public = memory::collect(keys.iter().map(|key| key.get().convert()))?;
        ensure(keys.len().saturating_mul(PER_KEY))?;
        let verifier = Verifier::new(&public, context, encoding).map_err(raise)?;
        Ok(Self { verifier, keys, context: context.to_owned(), encoding })
    }

    /// The payload of a good token. Raises InvalidSignature, with the cause, for anything else.
    fn verify(
        &self,
        #[pyo3(from_py_with = Buffer::of_text)] token: Buffer<'_>,
    ) -> PyResult<Binary<Vec<u8>>> {
        if token.len() > MAX_TOKEN_LEN {
            return Err(error::<InvalidSignature>(too_long("a token", MAX_TOKEN_LEN)));
        }
        let token = token.snapshot()?;
        ensure(memory_for(token.len()))?;
        token
            .read(|token| self.verifier.verify(token))
            .map(Binary)
            .map_err(error::<InvalidSignature>)
    }

    /// The payload of each token, but faster, and with None for a bad one: a list, or a Series for
    /// a Series. A good payload may be empty, so test with `is None`.
    fn verify_batch<'py>(&self, tokens: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let column = Column::read(tokens, Rules::up_to("tokens", MAX_TOKEN_LEN).or_text())?;
        let rows = column.rows()?;
        let (mut payloads, mut copy) = (memory::reserved(rows.len())?, Vec::new());
        let tables = self.keys.len().min(Verifier::MOST_TABLES) * TABLE;
        in_runs(tokens.py(), rows.len(), &|i| len(rows[i]), &mut |run| {
            // Parsing reads a token several times. A null becomes the empty text, which is refused.
            let tokens = private(&rows[run.clone()], &mut copy)?;
            let tokens: Vec<_> = tokens.into_iter().map(Option::unwrap_or_default).collect();
            ensure(memory_for_run(&rows, &run) + tables)?;
            payloads.extend(self.verifier.verify_batch(&tokens).into_iter().map(Result::ok));
            Ok(())
        })?;
        column.answer("Binary", payloads.into_iter().map(|payload| payload.map(Binary)))
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Bound<'py, PyList>,), Bound<'py, PyDict>)> {
        let keys = memory::list(py, &self.keys)?;
        ensure(0)?;
        let options = PyDict::new(py);
        options.set_item("context", &self.context)?;
        options.set_item("encoding", self.encoding.name())?;
        Ok(((keys,), options))
    }
}
