//! The library's errors as Python's exceptions.

use curtsig::Error;
use curtsig_formats::ErrorKind;
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    curtsig,
    InvalidSignature,
    PyValueError,
    "A signature or a token is refused, be it for its length or its form."
);

pub fn raise(error: Error) -> PyErr {
    match error {
        Error::InvalidSignature => InvalidSignature::new_err(error.to_string()),
        Error::Randomness => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

pub fn raise_for_formats(error: curtsig_formats::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Random => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Reads `what`, such as "a point".
pub fn decode<'a, T: TryFrom<&'a [u8], Error = Error>>(what: &str, data: &'a [u8]) -> PyResult<T> {
    T::try_from(data).map_err(|error| match error {
        Error::InvalidLength { expected, actual } => {
            PyValueError::new_err(wrong_length(what, expected, actual))
        }
        _ => raise(error),
    })
}

pub fn exact<const N: usize>(what: &str, data: &[u8]) -> PyResult<[u8; N]> {
    data.try_into().map_err(|_| PyValueError::new_err(wrong_length(what, N, data.len())))
}

/// Whoever sends a signature chooses its length, so one `except` has to cover that too.
pub fn decode_signature<'a, T: TryFrom<&'a [u8]>>(data: &'a [u8]) -> PyResult<T> {
    let cause = || wrong_length("a signature", size_of::<T>(), data.len());
    T::try_from(data).map_err(|_| InvalidSignature::new_err(cause()))
}

pub fn wrong_length(what: &str, expected: usize, actual: usize) -> String {
    format!("{what} has {expected} bytes, not {actual}")
}

pub fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().fully_qualified_name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}

/// Says which row of the argument `name` caused `error`.
pub fn in_row(py: Python<'_>, name: &str, row: usize, error: PyErr) -> PyErr {
    let message = format!("{name}[{row}]: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else {
        error
    }
}

pub fn refuse_pickle() -> PyResult<()> {
    Err(PyTypeError::new_err("a secret cannot be pickled or copied; export it explicitly"))
}
