//! The bytes of any object that has a buffer.

use std::borrow::Cow;
use std::ffi::CStr;
use std::fmt::{self, Display};
use std::hint::black_box;
use std::ops::Deref;
use std::slice;

use curtsig_formats::RawMessage;
use pyo3::exceptions::{PyTypeError, PyUnicodeEncodeError, PyValueError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::errors::{error, raise_for_formats, wrong_type};
use crate::memory::{Binary, ensure, exhausted};

/// From this length on, hashing takes long enough to let other threads run.
const LONG: usize = 4096;

/// An argument whose length can be judged before anything is copied.
pub enum Buffer<'py> {
    Bytes(Bound<'py, PyBytes>),
    Text(Bound<'py, PyString>),
    View(View<'py>),
}

impl<'py> Buffer<'py> {
    pub fn new(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Bytes(bytes.clone()));
        }
        if !Self::is_exported_by(object) {
            return Err(wrong_type("a bytes-like object", object));
        }
        let view = View::new(object)?;
        if view.format().is_some_and(has_objects) {
            return Err(error::<PyTypeError>("expected a buffer of data, not of Python objects"));
        }
        Ok(Self::View(view))
    }

    pub fn is_exported_by(object: &Bound<'py, PyAny>) -> bool {
        // SAFETY: the object is alive, and this thread is attached.
        let has_buffer = unsafe { ffi::PyObject_CheckBuffer(object.as_ptr()) } != 0;
        // NumPy's strings have a buffer, of UTF-32.
        has_buffer && !object.is_instance_of::<PyString>()
    }

    /// A text as UTF-8, or else the bytes of a buffer.
    pub fn of_text(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        match object.cast::<PyString>() {
            Ok(text) => Ok(Self::Text(text.clone())),
            Err(_) => Self::new(object),
        }
    }

    /// The number of bytes; or of characters, which are no more.
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.as_bytes().len(),
            // SAFETY: this is a live `str`, so the call does not fail.
            Self::Text(text) => unsafe { ffi::PyUnicode_GetLength(text.as_ptr()) }.cast_unsigned(),
            Self::View(view) => view.len(),
        }
    }

    /// The bytes, in place unless they are scattered.
    pub fn bytes(self) -> PyResult<Bytes<'py>> {
        match self {
            Self::View(view) if view.is_contiguous() => Ok(Bytes::Shared(view)),
            _ => self.snapshot(),
        }
    }

    /// The bytes as they are now, whatever becomes of the object.
    pub fn snapshot(self) -> PyResult<Bytes<'py>> {
        match self {
            Self::Bytes(bytes) => Ok(Bytes::Immutable(bytes)),
            Self::View(view) => view.copy().map(Bytes::Immutable),
            Self::Text(text) => match text.to_str() {
                Ok(_) => Ok(Bytes::Text(text)),
                // A lone surrogate becomes bytes that are not UTF-8, for the parser to refuse. The
                // exception would hold the whole text, which may be a secret.
                Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(text.py()) => {
                    ensure(0)?;
                    let bytes = text.call_method1("encode", ("utf-8", "surrogatepass"))?;
                    Ok(Bytes::Immutable(bytes.cast_into()?))
                }
                Err(error) => Err(error),
            },
        }
    }

    /// The bytes of `what`, such as "a digest", unless they are more than `limit`.
    pub fn at_most(self, what: &str, limit: usize) -> PyResult<Bytes<'py>> {
        if self.len() > limit {
            return Err(error::<PyValueError>(too_long(what, limit)));
        }
        self.bytes()
    }
}

pub fn too_long(what: &str, limit: usize) -> impl Display {
    fmt::from_fn(move |f| write!(f, "too long: {what} has at most {limit} bytes"))
}

impl<'py> FromPyObject<'_, 'py> for Buffer<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::new(&object)
    }
}

/// Bytes that stay where they are while this lives.
pub enum Bytes<'py> {
    Immutable(Bound<'py, PyBytes>),
    /// A text whose UTF-8 Python has at hand.
    Text(Bound<'py, PyString>),
    /// Another thread or process may write these, even if the view says that it is read-only.
    Shared(View<'py>),
}

impl Bytes<'_> {
    /// Bytes that nobody can change. Signing reads a message twice, and one that changes in
    /// between gives away the key.
    pub fn private(&self) -> PyResult<Cow<'_, [u8]>> {
        let Self::Shared(_) = self else { return Ok(Cow::Borrowed(self)) };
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

    /// What `sign` gives for these bytes, unless they start as the statement of a token or a file.
    pub fn sign<T: Send>(&self, sign: impl FnOnce(&[u8]) -> T + Send) -> PyResult<Binary<T>> {
        self.read_private(|message| RawMessage::Whole(message).check().map(|()| sign(message)))?
            .map(Binary)
            .map_err(raise_for_formats)
    }

    fn read_from<T: Send>(&self, data: &[u8], work: impl FnOnce(&[u8]) -> T + Send) -> T {
        let py = match self {
            Self::Immutable(bytes) => bytes.py(),
            Self::Text(text) => text.py(),
            Self::Shared(view) => view.py,
        };
        if data.len() < LONG { work(data) } else { py.detach(|| work(data)) }
    }
}

/// Copies bytes that may be changing. The optimiser cannot read the original in the copy's place.
pub fn append_copy(copy: &mut Vec<u8>, original: &[u8]) -> PyResult<()> {
    copy.try_reserve(original.len()).map_err(exhausted)?;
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
            Self::Text(text) => text.to_str().expect("encoded before").as_bytes(),
            Self::Shared(view) if view.len() == 0 => &[],
            // SAFETY: `bytes` keeps only contiguous views, and their exporter keeps these bytes in
            // place. Python cannot keep other threads from writing them, so callers depend on no
            // two reads agreeing: they hash the bytes once, or copy them.
            Self::Shared(view) => unsafe {
                slice::from_raw_parts(view.buffer.buf.cast(), view.len())
            },
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Bytes<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Buffer::new(&object)?.bytes()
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
        ensure(0)?;
        let (mut buffer, py) = (Box::new(ffi::Py_buffer::new()), object.py());
        // SAFETY: the object is alive, this thread is attached, and `buffer` is writable.
        match unsafe { ffi::PyObject_GetBuffer(object.as_ptr(), &mut *buffer, ffi::PyBUF_FULL_RO) }
        {
            0 => Ok(Self { buffer, py }),
            _ => Err(PyErr::fetch(py)),
        }
    }

    fn len(&self) -> usize {
        self.buffer.len.cast_unsigned()
    }

    fn copy(&self) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(self.py, self.len(), |copy| {
            let (to, len) = (copy.as_mut_ptr().cast(), self.buffer.len);
            // SAFETY: the exporter has filled the view in, and `copy` has its length.
            match unsafe { ffi::PyBuffer_ToContiguous(to, &*self.buffer, len, b'C' as _) } {
                0 => Ok(()),
                _ => Err(PyErr::fetch(self.py)),
            }
        })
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
