//! The bytes of any object that has a buffer.

use std::borrow::Cow;
use std::ffi::CStr;
use std::hint::black_box;
use std::ops::Deref;
use std::slice;

use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView, PyString};
use pyo3::{ffi, intern};

use crate::errors::wrong_type;

/// From this length on, hashing takes long enough to let other threads run.
const LONG: usize = 4096;

/// Bytes that stay where they are while this lives.
pub enum Bytes<'py> {
    Immutable(Bound<'py, PyBytes>),
    /// Another thread or process may write these, even if the view says that it is read-only.
    Shared(View<'py>),
}

impl<'py> Bytes<'py> {
    pub fn new(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Immutable(bytes.clone()));
        }
        // SAFETY: the object is alive, and this thread is attached.
        let has_buffer = unsafe { ffi::PyObject_CheckBuffer(object.as_ptr()) } != 0;
        // NumPy's strings have a buffer, of UTF-32.
        if !has_buffer || object.is_instance_of::<PyString>() {
            return Err(wrong_type("a bytes-like object", object));
        }
        let view = View::new(object)?;
        if view.format().is_some_and(has_objects) {
            return Err(PyTypeError::new_err("expected a buffer of data, not of Python objects"));
        }
        if view.is_contiguous() {
            return Ok(Self::Shared(view));
        }
        let copy = PyMemoryView::from(object)?.call_method0(intern!(object.py(), "tobytes"))?;
        Ok(Self::Immutable(copy.cast_into()?))
    }

    /// A text as UTF-8, or else the bytes of a buffer.
    pub fn of_text(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        match object.cast::<PyString>() {
            Ok(text) => Ok(Self::Immutable(text.encode_utf8()?)),
            Err(_) => Self::new(object),
        }
    }

    /// Bytes that nobody can change. Signing reads a message twice, and one that changes in
    /// between gives away the key.
    pub fn private(&self) -> PyResult<Cow<'_, [u8]>> {
        if let Self::Immutable(bytes) = self {
            return Ok(Cow::Borrowed(bytes.as_bytes()));
        }
        let mut copy = Vec::new();
        append_copy(&mut copy, self)?;
        Ok(Cow::Owned(copy))
    }

    /// Does `work`, which reads these bytes; without the GIL, if they are many.
    pub fn read<T: Send>(&self, work: impl FnOnce(&[u8]) -> T + Send) -> T {
        self.read_from(self, work)
    }

    /// As [`read`](Self::read), with [`private`](Self::private) bytes.
    pub fn read_private<T: Send>(&self, work: impl FnOnce(&[u8]) -> T + Send) -> PyResult<T> {
        Ok(self.read_from(&self.private()?, work))
    }

    fn read_from<T: Send>(&self, data: &[u8], work: impl FnOnce(&[u8]) -> T + Send) -> T {
        let py = match self {
            Self::Immutable(bytes) => bytes.py(),
            Self::Shared(view) => view.py,
        };
        if data.len() < LONG { work(data) } else { py.detach(|| work(data)) }
    }
}

/// Copies bytes that may be changing. The optimiser cannot read the original in the copy's place.
pub fn append_copy(copy: &mut Vec<u8>, original: &[u8]) -> PyResult<()> {
    let fault = |_| PyMemoryError::new_err("no memory for a private copy of the message");
    copy.try_reserve(original.len()).map_err(fault)?;
    copy.extend_from_slice(original);
    black_box(copy);
    Ok(())
}

/// Whether a `struct` format has the code of an object. Field names stand between colons.
fn has_objects(format: &CStr) -> bool {
    format.to_bytes().split(|&byte| byte == b':').step_by(2).any(|codes| codes.contains(&b'O'))
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Immutable(bytes) => bytes.as_bytes(),
            Self::Shared(view) if view.buffer.len == 0 => &[],
            // SAFETY: `new` keeps only contiguous views, and their exporter keeps these bytes in
            // place. Python cannot keep other threads from writing them, so callers depend on no
            // two reads agreeing: they hash the bytes once, or copy them.
            Self::Shared(view) => unsafe {
                slice::from_raw_parts(view.buffer.buf.cast(), view.buffer.len.cast_unsigned())
            },
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Bytes<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::new(&object)
    }
}

/// An exported buffer. PyO3's own refuses those without a shape or strides, as from `ctypes`.
pub struct View<'py> {
    /// Boxed, since it may point into itself.
    buffer: Box<ffi::Py_buffer>,
    py: Python<'py>,
}

impl<'py> View<'py> {
    fn new(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (mut buffer, py) = (Box::new(ffi::Py_buffer::new()), object.py());
        // SAFETY: the object is alive, this thread is attached, and `buffer` is writable.
        match unsafe { ffi::PyObject_GetBuffer(object.as_ptr(), &mut *buffer, ffi::PyBUF_FULL_RO) }
        {
            0 => Ok(Self { buffer, py }),
            _ => Err(PyErr::fetch(py)),
        }
    }

    fn format(&self) -> Option<&CStr> {
        // SAFETY: a format is null, or a string that lives as long as the view.
        (!self.buffer.format.is_null()).then(|| unsafe { CStr::from_ptr(self.buffer.format) })
    }

    fn is_contiguous(&self) -> bool {
        // SAFETY: the exporter has filled the view in.
        unsafe { ffi::PyBuffer_IsContiguous(&*self.buffer, b'C' as _) != 0 }
    }
}

impl Drop for View<'_> {
    fn drop(&mut self) {
        // SAFETY: the view is released once, and `py` keeps it on an attached thread.
        unsafe { ffi::PyBuffer_Release(&mut *self.buffer) };
    }
}
