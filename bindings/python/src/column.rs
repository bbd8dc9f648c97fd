//! The rows of a list, a NumPy array or an Arrow column, read in place.
//!
//! `_columns.py` knows NumPy and Arrow, and describes their memory. Nothing here trusts it: each
//! row is cut from a buffer with its bounds checked.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

use crate::buffer::Bytes;
use crate::errors::in_row;

/// `None` is a null.
pub type Row<'a> = Option<&'a [u8]>;

/// A value of `_columns.Kind`. The greatest among the arguments is that of the result.
pub type Kind = u8;

pub const LIST: Kind = 0;

/// The module `_columns`.
pub fn helpers(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(MODULE.get_or_try_init(py, || py.import("curtsig._columns").map(Bound::unbind))?.bind(py))
}

/// An argument of a batch, before its objects are looked at.
pub struct Source<'py> {
    pub name: &'static str,
    pub kind: Kind,
    pub objects: Vec<Bound<'py, PyAny>>,
    chunks: Vec<Chunk<'py>>,
}

impl<'py> Source<'py> {
    /// `width` is the length of a good row, if they have one.
    pub fn open(
        name: &'static str,
        column: &Bound<'py, PyAny>,
        width: Option<usize>,
    ) -> PyResult<Self> {
        let (kind, objects, chunks) = if let Ok(list) = column.cast_exact::<PyList>() {
            (LIST, list.iter().collect(), Vec::new())
        } else if let Ok(tuple) = column.cast_exact::<PyTuple>() {
            (LIST, tuple.iter().collect(), Vec::new())
        } else {
            helpers(column.py())?.call_method1("read", (name, column, width))?.extract()?
        };
        Ok(Self { name, kind, objects, chunks })
    }

    /// What `read` gives for each object but `None`.
    pub fn each<'a, T>(
        &'a self,
        read: impl Fn(&'a Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Vec<Option<T>>> {
        let mut rows = Vec::with_capacity(self.objects.len());
        for (i, object) in self.objects.iter().enumerate() {
            let row = (!object.is_none()).then(|| read(object)).transpose();
            rows.push(row.map_err(|error| in_row(object.py(), self.name, i, error))?);
        }
        Ok(rows)
    }

    pub fn into_column(
        self,
        read: impl Fn(&Bound<'py, PyAny>) -> PyResult<Bytes<'py>>,
    ) -> PyResult<Column<'py>> {
        Ok(Column {
            objects: self.each(read)?,
            name: self.name,
            kind: self.kind,
            chunks: self.chunks,
        })
    }
}

/// Keeps the memory of its rows alive, whatever becomes of the argument.
pub struct Column<'py> {
    name: &'static str,
    pub kind: Kind,
    objects: Vec<Option<Bytes<'py>>>,
    chunks: Vec<Chunk<'py>>,
}

impl<'py> Column<'py> {
    pub fn new(
        name: &'static str,
        column: &Bound<'py, PyAny>,
        width: Option<usize>,
    ) -> PyResult<Self> {
        Source::open(name, column, width)?.into_column(Bytes::new)
    }

    pub fn rows(&self) -> PyResult<Vec<Row<'_>>> {
        let mut rows: Vec<_> = self.objects.iter().map(Option::as_deref).collect();
        for chunk in &self.chunks {
            let damaged =
                || PyValueError::new_err(format!("{}: a row is out of bounds", self.name));
            chunk.append_rows(&mut rows).ok_or_else(damaged)?;
        }
        Ok(rows)
    }
}

/// A `_columns.Chunk`.
#[derive(FromPyObject)]
struct Chunk<'py> {
    layout: String,
    width: usize,
    offset: usize,
    length: usize,
    validity: Option<Bytes<'py>>,
    buffers: Vec<Bytes<'py>>,
}

/// Finds a row from the `width` bytes at its place in the first buffer, and those after them.
type Layout = for<'a> fn(usize, &'a [u8], &[&'a [u8]]) -> Row<'a>;

impl Chunk<'_> {
    fn append_rows<'a>(&'a self, rows: &mut Vec<Row<'a>>) -> Option<()> {
        let layout: Layout = match self.layout.as_str() {
            "fixed" => fixed,
            "padded" => padded,
            "offsets" => between_offsets,
            "views" => viewed,
            _ => return None,
        };
        let buffers: Vec<&[u8]> = self.buffers.iter().map(|buffer| &**buffer).collect();
        let ((entries, data), validity) = (buffers.split_first()?, self.validity.as_deref());
        rows.try_reserve(self.length).ok()?;
        for i in self.offset..self.offset.checked_add(self.length)? {
            rows.push(match validity {
                Some(bits) if bits.get(i / 8)? >> (i % 8) & 1 == 0 => None,
                _ => Some(layout(self.width, entries.get(i.checked_mul(self.width)?..)?, data)?),
            });
        }
        Some(())
    }
}

fn fixed<'a>(width: usize, entry: &'a [u8], _: &[&'a [u8]]) -> Row<'a> {
    entry.get(..width)
}

/// NumPy's byte strings end before their trailing zeros.
fn padded<'a>(width: usize, entry: &'a [u8], _: &[&'a [u8]]) -> Row<'a> {
    let row = entry.get(..width)?;
    Some(&row[..row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)])
}

/// Arrow's variable-size binary layout.
fn between_offsets<'a>(width: usize, entry: &'a [u8], data: &[&'a [u8]]) -> Row<'a> {
    data.first()?.get(integer(entry, 0, width)?..integer(entry, 1, width)?)
}

/// Arrow's binary view layout: a length, then the row itself, or its prefix, buffer and offset.
fn viewed<'a>(_: usize, entry: &'a [u8], data: &[&'a [u8]]) -> Row<'a> {
    match integer(entry, 0, 4)? {
        len @ ..=12 => entry.get(4..4 + len),
        len => data.get(integer(entry, 2, 4)?)?.get(integer(entry, 3, 4)?..)?.get(..len),
    }
}

/// Item `i` of an array of signed integers with 4 or 8 bytes, unless it is negative.
fn integer(array: &[u8], i: usize, width: usize) -> Option<usize> {
    let bytes = array.get(i * width..)?;
    match width {
        4 => i32::from_ne_bytes(*bytes.first_chunk()?).try_into().ok(),
        _ => i64::from_ne_bytes(*bytes.first_chunk()?).try_into().ok(),
    }
}
