//! What public values of 32 bytes have in common. Each has `from_bytes` as a class method.

use pyo3::prelude::*;

use crate::memory::{Binary, Text, ensure};

pub type Reduced<'py> = (Bound<'py, PyAny>, (Binary<[u8; 32]>,));

/// Stored pickles name the class and `from_bytes`, so neither may move.
pub fn reduce<'py>(object: &Bound<'py, PyAny>, bytes: Binary<[u8; 32]>) -> PyResult<Reduced<'py>> {
    ensure(0)?;
    Ok((object.get_type().getattr("from_bytes")?, (bytes,)))
}

pub fn repr(object: &Bound<'_, PyAny>, bytes: Binary<[u8; 32]>) -> PyResult<Text<String>> {
    ensure(0)?;
    let digits = bytes.into_pyobject(object.py())?.call_method0("hex")?;
    Ok(Text(format!("<{} {digits}>", object.get_type().fully_qualified_name()?)))
}

/// Python's own hash, which is salted against flooding.
pub fn hash(py: Python<'_>, bytes: Binary<[u8; 32]>) -> PyResult<isize> {
    bytes.into_pyobject(py)?.hash()
}
