//! Secrets that leave no copy on the stack or in registers.
//!
//! The library wipes the frames below its calls. What it returns is then moved through ours and
//! PyO3's. So a secret goes to the heap before a second wipe, and only its address moves on.

use std::ops::Deref;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::memory::{Binary, Text, ensure};

/// How many bytes of stack some work may leave a secret in.
#[derive(Clone, Copy)]
pub enum Depth {
    /// Moves around a call that wipes for itself, and the arithmetic of scalars.
    Shallow = 6 << 10,
    /// The product of a point, or the results of a batch.
    Deep = 24 << 10,
    /// Reading or writing a key file.
    Files = 64 << 10,
    /// A sum of products, which takes 105 KiB with AVX2.
    Sums = 160 << 10,
}

impl Depth {
    #[inline(always)]
    pub fn wipe_after<R>(self, work: impl FnOnce() -> R) -> R {
        curtsig::wiping(self as usize, work)
    }
}

/// A value that stays in one place, where it wipes itself when dropped.
pub struct Secret<T>(Box<T>);

impl<T> Secret<T> {
    pub fn new(make: impl FnOnce() -> PyResult<T>) -> PyResult<Self> {
        ensure(0)?;
        Depth::Shallow.wipe_after(|| Ok(Self(Box::new(make()?))))
    }
}

impl<T> Deref for Secret<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// All that a secret shows of itself.
pub fn repr(object: &Bound<'_, PyAny>) -> PyResult<Text<String>> {
    ensure(0)?;
    Ok(Text(format!("<{}>", object.get_type().fully_qualified_name()?)))
}

/// A `bytes` that is the only copy of what `make` gives.
pub fn export<'py, T: AsRef<[u8]>>(
    py: Python<'py>,
    make: impl FnOnce() -> PyResult<T>,
) -> PyResult<Bound<'py, PyBytes>> {
    Depth::Shallow.wipe_after(|| Binary(make()?).into_pyobject(py))
}
