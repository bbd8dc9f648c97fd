//! An argument of a batch: its rows, and results of its kind.

use pyo3::exceptions::{PyException, PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pyclass::{PyClass, boolean_struct::True};
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyList, PyTuple, PyType};

use super::Refusals;
use super::chunk::Chunk;
use crate::buffer::{Buffer, Bytes};
use crate::errors::{error, wrong_type};
use crate::memory::{self, ensure};

/// A value of `_columns.Kind`. The greatest among the arguments is that of the result.
pub type Kind = u8;

pub const LIST: Kind = 0;
/// The first kind of Series. Their results are made from lists.
pub const SERIES: Kind = 4;

/// The module `_columns`. Whoever calls it makes small objects, so it checks for their memory.
pub fn helpers(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    ensure(0)?;
    Ok(MODULE.get_or_try_init(py, || py.import("curtsig._columns").map(Bound::unbind))?.bind(py))
}

/// What the rows of an argument are.
pub struct Rules<'py> {
    pub name: &'static str,
    /// The length of a good row, if they have one.
    width: Option<usize>,
    /// A longer row is never copied.
    longest: usize,
    takes_text: bool,
    /// Its instances are rows too.
    class: Option<Bound<'py, PyType>>,
}

impl<'py> Rules<'py> {
    pub fn up_to(name: &'static str, longest: usize) -> Self {
        Self { name, width: None, longest, takes_text: false, class: None }
    }

    pub fn exactly(name: &'static str, width: usize) -> Self {
        Self { width: Some(width), ..Self::up_to(name, width) }
    }

    pub fn or_text(self) -> Self {
        Self { takes_text: true, ..self }
    }

    pub fn or_class(self, class: Bound<'py, PyType>) -> Self {
        Self { class: Some(class), ..self }
    }

    /// With `is_lent`, the object may change as soon as the next one is asked for.
    fn cell(&self, object: &Bound<'py, PyAny>, is_lent: bool) -> PyResult<Cell<'py>> {
        // NumPy's floats have a buffer.
        if object.is_none() || object.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan()) {
            return Ok(Cell::Missing);
        }
        let buffer = match &self.class {
            Some(class) if object.get_type().is_subclass(class)? => {
                return Ok(Cell::Instance(object.clone()));
            }
            Some(class) if !Buffer::is_exported_by(object) => {
                ensure(0)?;
                let name = class.fully_qualified_name()?;
                return Err(wrong_type(format_args!("a {name} or bytes"), object));
            }
            _ if self.takes_text => Buffer::of_text(object)?,
            _ => Buffer::new(object)?,
        };
        if buffer.len() > self.longest {
            return Ok(Cell::TooLong);
        }
        if is_lent { buffer.snapshot() } else { buffer.bytes() }.map(Cell::Bytes)
    }
}

/// What an object among the rows turned out to be.
enum Cell<'py> {
    Missing,
    TooLong,
    Bytes(Bytes<'py>),
    Instance(Bound<'py, PyAny>),
}

/// A row, for work without the GIL.
#[derive(Clone, Copy)]
pub enum Row<'a> {
    /// A null, or an object that has no bytes.
    Missing,
    TooLong,
    Immutable(&'a [u8]),
    /// Another thread or process may write these.
    Shared(&'a [u8]),
}

impl<'a> Row<'a> {
    pub fn bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Immutable(bytes) | Self::Shared(bytes) => Some(bytes),
            Self::Missing | Self::TooLong => None,
        }
    }

    pub fn array<const N: usize>(self) -> Option<[u8; N]> {
        self.bytes()?.try_into().ok()
    }
}

/// Keeps the memory of its rows alive, whatever becomes of the argument. It has cells or chunks.
pub struct Column<'py> {
    pub argument: Bound<'py, PyAny>,
    pub rules: Rules<'py>,
    pub kind: Kind,
    /// The objects of a wrong type.
    pub refusals: Refusals,
    cells: Vec<Cell<'py>>,
    chunks: Vec<Chunk<'py>>,
}

impl<'py> Column<'py> {
    pub fn read(argument: &Bound<'py, PyAny>, rules: Rules<'py>) -> PyResult<Self> {
        let (cells, chunks, refusals) = Default::default();
        let mut column =
            Self { argument: argument.clone(), rules, kind: LIST, refusals, cells, chunks };
        if holds_its_objects(argument) {
            column.read_objects(argument)?;
            return Ok(column);
        }
        let Rules { name, width, takes_text, .. } = column.rules;
        let (kind, objects, chunks): (_, Bound<'_, PyAny>, Bound<'_, PyList>) =
            helpers(argument.py())?
                .call_method1("read", (name, argument, width, takes_text))?
                .extract()?;
        column.kind = kind;
        column.chunks =
            memory::collect(chunks.iter().map(|chunk| ensure(0).and_then(|()| chunk.extract())))?;
        column.read_objects(&objects)?;
        Ok(column)
    }

    /// An object of a wrong type spoils only its row. If no row has a right one, the caller has
    /// mistaken the argument, and is told so.
    fn read_objects(&mut self, objects: &Bound<'py, PyAny>) -> PyResult<()> {
        let (py, is_lent) = (objects.py(), !holds_its_objects(objects));
        if !is_lent {
            self.cells = memory::reserved(objects.len()?)?;
        }
        for (i, object) in objects.try_iter()?.enumerate() {
            let object = object?;
            let cell = self.rules.cell(&object, is_lent).or_else(|error| {
                if error.is_instance_of::<PyMemoryError>(py)
                    || !error.is_instance_of::<PyException>(py)
                {
                    return Err(error);
                }
                if !helpers(py)?.call_method1("is_missing", (&object,))?.is_truthy()? {
                    self.refusals.add(i, error.value(py));
                }
                Ok(Cell::Missing)
            })?;
            memory::push(&mut self.cells, cell)?;
            if i % 4096 == 4095 {
                py.check_signals()?;
            }
        }
        match self.refusals.first(self.rules.name) {
            Some(cause) if self.cells.iter().all(|cell| matches!(cell, Cell::Missing)) => {
                Err(error::<PyTypeError>(cause))
            }
            _ => Ok(()),
        }
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().fold(self.cells.len(), |len, chunk| len.saturating_add(chunk.length))
    }

    pub fn rows(&self) -> PyResult<Vec<Row<'_>>> {
        let Rules { name, width, longest, .. } = self.rules;
        let mut rows = memory::reserved(self.len())?;
        rows.extend(self.cells.iter().map(|cell| match cell {
            Cell::Missing | Cell::Instance(_) => Row::Missing,
            Cell::TooLong => Row::TooLong,
            Cell::Bytes(bytes @ Bytes::Shared(_)) => Row::Shared(bytes),
            Cell::Bytes(bytes) => Row::Immutable(bytes),
        }));
        for chunk in &self.chunks {
            let within_bounds = chunk.each(width.unwrap_or(0), |row| {
                rows.push(match row {
                    None => Row::Missing,
                    Some(bytes) if bytes.len() > longest => Row::TooLong,
                    Some(bytes) => Row::Shared(bytes),
                });
            });
            within_bounds.ok_or_else(|| {
                error::<PyValueError>(format_args!("{name}: a row is out of bounds"))
            })?;
        }
        Ok(rows)
    }

    /// Row `i`, if it is an instance of the class of the rules.
    pub fn instance<C: PyClass<Frozen = True> + Sync>(&self, i: usize) -> Option<&C> {
        let Cell::Instance(object) = self.cells.get(i)? else { return None };
        Some(object.cast::<C>().ok()?.get())
    }

    /// A list of `values`; a Series, if the argument is one. Polars calls their type `dtype`.
    pub fn answer(
        &self,
        dtype: &str,
        values: impl IntoIterator<Item = impl IntoPyObject<'py>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = self.argument.py();
        let values = memory::list(py, values)?.into_any();
        if self.kind < SERIES {
            return Ok(values);
        }
        helpers(py)?.call_method1("series", (self.kind, values, dtype, (&self.argument,)))
    }
}

/// Any other iterable may give one buffer again and again, and refill it in between.
fn holds_its_objects(objects: &Bound<'_, PyAny>) -> bool {
    objects.is_exact_instance_of::<PyList>() || objects.is_exact_instance_of::<PyTuple>()
}
