//! Verifying the rows of columns. A row is good only if all its parts are there.

use std::collections::HashMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pyclass::{PyClass, boolean_struct::True};

use super::column::{LIST, helpers};
use super::{Column, Rules, in_runs};
use crate::errors::error;
use crate::memory::{self, Binary, exhausted};

/// Appends the verdict on each key, message and signature.
type Verifier<'a, K, S> = &'a (dyn Fn(&[(&K, &[u8], S)], &mut Vec<bool>) + Sync);

/// Verifies each row under one key.
pub fn verify<'py, K: Sync, S: for<'a> TryFrom<&'a [u8]>>(
    key: &K,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
    work: Verifier<'_, K, S>,
) -> PyResult<Bound<'py, PyAny>> {
    verify_rows(&|_| Some(key), None, messages, signatures, work)
}

/// Verifies each row under its own key, which is of the class `C`, or bytes.
pub fn verify_with_keys<'py, C, K, S>(
    keys: &Bound<'py, PyAny>,
    inner: fn(&C) -> &K,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
    work: Verifier<'_, K, S>,
) -> PyResult<Bound<'py, PyAny>>
where
    C: PyClass<Frozen = True> + Sync,
    K: for<'a> TryFrom<&'a [u8]> + Send + Sync,
    S: for<'a> TryFrom<&'a [u8]>,
{
    let py = keys.py();
    let column = Column::read(keys, Rules::exactly("keys", 32).or_class(C::type_object(py)))?;
    let rows = column.rows()?;

    // Decoding can cost as much as verifying, and keys recur.
    let (mut decoded, mut known) = (Vec::new(), HashMap::new());
    let mut places = memory::reserved(rows.len())?;
    in_runs(py, rows.len(), &|_| 0, &mut |run| {
        known.try_reserve(run.len()).map_err(exhausted)?;
        decoded.try_reserve(run.len()).map_err(exhausted)?;
        let mut place = |bytes: [u8; 32]| {
            *known.entry(bytes).or_insert_with(|| {
                decoded.push(K::try_from(&bytes).ok());
                decoded.len() - 1
            })
        };
        places.extend(rows[run].iter().map(|row| row.array().map(&mut place)));
        Ok(())
    })?;
    drop((rows, known));

    let key = |(i, place): (_, Option<usize>)| {
        Ok(column.instance(i).map(inner).or_else(|| decoded[place?].as_ref()))
    };
    let keys = memory::collect(places.into_iter().enumerate().map(key))?;
    verify_rows(&|i| keys[i], Some(&column), messages, signatures, work)
}

fn verify_rows<'py, 'k, K: 'k, S: for<'a> TryFrom<&'a [u8]>>(
    key: &(dyn Fn(usize) -> Option<&'k K> + Sync),
    keys: Option<&Column<'py>>,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
    work: Verifier<'_, K, S>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = messages.py();
    let messages = Column::read(messages, Rules::up_to("messages", usize::MAX))?;
    let signatures = Column::read(signatures, Rules::exactly("signatures", size_of::<S>()))?;
    let columns = [&messages, &signatures, keys.unwrap_or(&messages)];
    let count = common_len(columns)?;

    let (messages, signatures) = (messages.rows()?, signatures.rows()?);
    let mut good = memory::zeros(count)?;
    in_runs(py, count, &|_| 0, &mut |run| {
        let item =
            |i| Some((key(i)?, messages[i].bytes()?, S::try_from(signatures[i].bytes()?).ok()?));
        let (mut places, mut items) =
            (Vec::with_capacity(run.len()), Vec::with_capacity(run.len()));
        for (i, item) in run.filter_map(|i| Some((i, item(i)?))) {
            places.push(i);
            items.push(item);
        }
        let mut verdicts = Vec::with_capacity(items.len());
        work(&items, &mut verdicts);
        for (i, verdict) in places.into_iter().zip(verdicts) {
            good[i] = verdict.into();
        }
        Ok(())
    })?;
    verdicts(columns, &good)
}

fn common_len(columns: [&Column<'_>; 3]) -> PyResult<usize> {
    let count = columns[0].len();
    let Some(other) = columns.iter().find(|column| column.len() != count) else { return Ok(count) };
    let (len, name) = (other.len(), other.rules.name);
    Err(error::<PyValueError>(format_args!("there are {count} messages, but {len} {name}")))
}

/// The booleans of the columns' greatest kind, from a 0 or a 1 for each row.
fn verdicts<'py>(columns: [&Column<'py>; 3], good: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let py = columns[0].argument.py();
    let kind = columns.iter().fold(LIST, |kind, column| kind.max(column.kind));
    if kind == LIST {
        return Ok(memory::list(py, good.iter().map(|&good| good == 1))?.into_any());
    }
    let (good, arguments) =
        (Binary(good).into_pyobject(py)?, columns.map(|column| &column.argument));
    helpers(py)?.call_method1("verdicts", (kind, good, arguments))
}
