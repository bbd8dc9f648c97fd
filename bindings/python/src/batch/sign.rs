//! Signing the rows of a column.

use std::fmt::{self, Display};

use curtsig_formats::RawMessage;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::column::{LIST, SERIES, helpers};
use super::{Column, Row, Rules, in_runs, private};
use crate::memory::{self, Binary};

/// The rows that cannot be signed. Their results are missing, and a warning says why.
#[derive(Clone, Default)]
pub struct Refusals {
    count: usize,
    /// A row and its cause.
    first: Option<(usize, String)>,
}

impl Refusals {
    pub fn add(&mut self, row: usize, cause: impl Display) {
        self.count += 1;
        if self.first.as_ref().is_none_or(|first| row < first.0) {
            self.first = Some((row, cause.to_string()));
        }
    }

    /// Describes the first one of the argument `name`.
    pub fn first(&self, name: &str) -> Option<impl Display> {
        let (row, cause) = self.first.as_ref()?;
        Some(fmt::from_fn(move |f| write!(f, "{name}[{row}]: {cause}")))
    }

    pub fn warn(&self, column: &Column<'_>) -> PyResult<()> {
        let Some(first) = self.first(column.rules.name) else { return Ok(()) };
        let helpers = helpers(column.argument.py())?;
        helpers.call_method1("warn_of_unsigned", (self.count, first.to_string())).map(drop)
    }
}

/// Appends the signature of each message.
type Signer<'a> = &'a (dyn Fn(&[&[u8]], &mut Vec<u8>) + Sync);

/// A signature has `width` bytes.
pub fn sign<'py>(
    messages: &Bound<'py, PyAny>,
    width: usize,
    work: Signer<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, column) =
        (messages.py(), Column::read(messages, Rules::up_to("messages", usize::MAX))?);
    memory::ensure(0)?;
    let (mut refusals, rows) = (column.refusals.clone(), column.rows()?);
    let mut signed = memory::zeros(rows.len())?;
    // The signatures that there are, end to end.
    let mut signatures = memory::reserved(rows.len().saturating_mul(width))?;
    let mut copy = Vec::new();
    let copied = |i: usize| if let Row::Shared(bytes) = rows[i] { bytes.len() } else { 0 };
    in_runs(py, rows.len(), &copied, &mut |run| {
        // A message that changed while it is signed would give away the key, or gain the prefix.
        let messages = private(&rows[run.clone()], &mut copy)?;
        let allowed = run.zip(messages).filter_map(|(i, message)| {
            RawMessage::Whole(message?).check().map_err(|cause| refusals.add(i, cause)).ok()?;
            signed[i] = 1;
            message
        });
        work(&allowed.collect::<Vec<_>>(), &mut signatures);
        Ok(())
    })?;
    drop((rows, copy));
    refusals.warn(&column)?;

    let mut next = signatures.chunks(width);
    let each = signed.iter().map(|&signed| if signed == 1 { next.next() } else { None });
    if column.kind == LIST || column.kind >= SERIES {
        return column.answer("Binary", each.map(|signature| signature.map(Binary)));
    }
    let table = PyByteArray::new_with(py, signed.len() * width, |table| {
        for (place, signature) in table.chunks_mut(width).zip(each) {
            place.copy_from_slice(signature.unwrap_or(&[0; 64][..width]));
        }
        Ok(())
    })?;
    let signed = Binary(signed).into_pyobject(py)?;
    helpers(py)?.call_method1("signatures", (column.kind, table, width, signed))
}
