//! What public values of 32 bytes have in common. Each has `from_bytes` as a class method.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

pub type Reduced<'py> = (Bound<'py, PyAny>, ([u8; 32],));

/// Stored pickles name the class and `from_bytes`, so neither may move.
pub fn reduce<'py>(object: &Bound<'py, PyAny>, bytes: [u8; 32]) -> PyResult<Reduced<'py>> {
    Ok((object.get_type().getattr("from_bytes")?, (bytes,)))
}

pub fn repr(object: &Bound<'_, PyAny>, bytes: &[u8; 32]) -> PyResult<String> {
    let digits = PyBytes::new(object.py(), bytes).call_method0("hex")?;
    Ok(format!("<{} {digits}>", object.get_type().fully_qualified_name()?))
}

/// Python's own hash, which is salted against flooding.
pub fn hash(py: Python<'_>, bytes: &[u8; 32]) -> PyResult<isize> {
    PyBytes::new(py, bytes).hash()
}
