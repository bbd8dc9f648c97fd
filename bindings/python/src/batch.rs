//! From columns to the library's batches and back, without the GIL.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pyclass::{PyClass, boolean_struct::True};
use pyo3::types::{PyByteArray, PyBytes, PyList};
use zeroize::Zeroizing;

use crate::buffer::{Bytes, append_copy};
use crate::column::{Column, Kind, LIST, Source, helpers};
use crate::errors::wrong_type;

/// The rows that are gathered at a time: enough for the library's lanes, and few for the cache.
const RUN: usize = 128;
/// How long Ctrl-C may have to wait. Taking the GIL back can cost 5 ms.
const PATIENCE: Duration = Duration::from_millis(200);

// What became of a row, as in `_columns.py`.
const BAD: u8 = 0;
const GOOD: u8 = 1;
const NULL: u8 = 2;

/// A row's key: `None` for a null, `Some(None)` for bytes that are no key.
type KeyRow<'a, K> = Option<Option<&'a K>>;

/// Gives `work` the rows up to `count`, a run at a time.
pub fn in_runs(
    py: Python<'_>,
    count: usize,
    work: &mut (dyn FnMut(Range<usize>) -> PyResult<()> + Send),
) -> PyResult<()> {
    let mut next = 0;
    while next < count {
        py.detach(|| {
            let began = Instant::now();
            while next < count && began.elapsed() < PATIENCE {
                work(next..count.min(next + RUN))?;
                next += RUN;
            }
            PyResult::Ok(())
        })?;
        py.check_signals()?;
    }
    Ok(())
}

/// Appends the signature of each message.
type Signer<'a> = &'a (dyn Fn(&[&[u8]], &mut Vec<u8>) + Sync);

/// A signature has `width` bytes.
pub fn sign<'py>(
    messages: &Bound<'py, PyAny>,
    width: usize,
    work: Signer<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, column) = (messages.py(), Column::new("messages", messages, None)?);
    let rows = column.rows()?;
    let mut signatures = Vec::with_capacity(rows.len() * width);
    let mut copy = Vec::new();
    in_runs(py, rows.len(), &mut |run| {
        // A message that changed while it is signed would give away the key.
        let present = || rows[run.clone()].iter().flatten();
        copy.clear();
        present().try_for_each(|message| append_copy(&mut copy, message))?;
        let mut rest = &copy[..];
        let copies: Vec<_> = present().filter_map(|row| rest.split_off(..row.len())).collect();
        work(&copies, &mut signatures);
        Ok(())
    })?;

    let mut next = signatures.chunks(width);
    let each = rows.iter().map(|row| row.and_then(|_| next.next()));
    if column.kind == LIST {
        return Ok(PyList::new(py, each)?.into_any());
    }
    let table = PyByteArray::new_with(py, rows.len() * width, |table| {
        for (place, signature) in table.chunks_mut(width).zip(each) {
            place.copy_from_slice(signature.unwrap_or(&[0; 64][..width]));
        }
        Ok(())
    })?;
    let states: Vec<_> = rows.iter().map(|row| if row.is_some() { GOOD } else { NULL }).collect();
    helpers(py)?.call_method1("signatures", (column.kind, table, width, PyBytes::new(py, &states)))
}

/// Appends the verdict on each key, message and signature.
type Verifier<'a, K, S> = &'a (dyn Fn(&[(&K, &[u8], S)], &mut Vec<bool>) + Sync);

/// Verifies each row under one key.
pub fn verify<'py, K: Sync, S: for<'a> TryFrom<&'a [u8]>>(
    key: &K,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
    work: Verifier<'_, K, S>,
) -> PyResult<Bound<'py, PyAny>> {
    verify_rows(&|_| Some(Some(key)), None, messages, signatures, work)
}

/// Verifies each row under its own key: all are of the class `C`, or else all are bytes.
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
    let (py, source) = (keys.py(), Source::open("keys", keys, Some(32))?);
    let kind = source.kind;
    if source.objects.iter().any(|object| object.is_instance_of::<C>()) {
        let keys = source.each(|object| match object.cast::<C>() {
            Ok(key) => Ok(inner(key.get())),
            Err(_) => Err(wrong_type("a VerifyingKey of this scheme, as in other rows", object)),
        })?;
        let shape = Some((kind, keys.len()));
        return verify_rows(&|i| keys[i].map(Some), shape, messages, signatures, work);
    }

    // Decoding can cost as much as verifying, and keys recur.
    let column = source.into_column(|object| {
        Bytes::new(object)
            .map_err(|_| wrong_type("a VerifyingKey of this scheme, or bytes", object))
    })?;
    let rows = column.rows()?;
    let (mut decoded, mut known, mut places) = (vec![None], HashMap::new(), Vec::new());
    in_runs(py, rows.len(), &mut |run| {
        let mut place = |row: &[u8]| {
            <[u8; 32]>::try_from(row).map_or(0, |bytes| {
                *known.entry(bytes).or_insert_with(|| {
                    decoded.push(K::try_from(&bytes).ok());
                    decoded.len() - 1
                })
            })
        };
        places.extend(rows[run].iter().map(|row| row.map(&mut place)));
        Ok(())
    })?;
    let key = |i: usize| places[i].map(|place| decoded[place].as_ref());
    verify_rows(&key, Some((kind, rows.len())), messages, signatures, work)
}

/// `keys` has the kind and the length of their column, if they came in one.
fn verify_rows<'py, 'k, K: 'k, S: for<'a> TryFrom<&'a [u8]>>(
    key: &(dyn Fn(usize) -> KeyRow<'k, K> + Sync),
    keys: Option<(Kind, usize)>,
    messages: &Bound<'py, PyAny>,
    signatures: &Bound<'py, PyAny>,
    work: Verifier<'_, K, S>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = messages.py();
    let messages = Column::new("messages", messages, None)?;
    let signatures = Column::new("signatures", signatures, Some(size_of::<S>()))?;
    let kind = messages.kind.max(signatures.kind).max(keys.map_or(LIST, |keys| keys.0));
    let (messages, signatures) = (messages.rows()?, signatures.rows()?);
    let count = messages.len();
    for (name, len) in [("signatures", signatures.len()), ("keys", keys.map_or(count, |k| k.1))] {
        if len != count {
            return Err(PyValueError::new_err(format!(
                "there are {count} messages, but {len} {name}"
            )));
        }
    }

    let mut states = vec![BAD; count];
    let (mut places, mut verdicts) = (Vec::new(), Vec::new());
    in_runs(py, count, &mut |run| {
        let mut items = Vec::with_capacity(run.len());
        for i in run {
            let (Some(key), Some(message), Some(signature)) = (key(i), messages[i], signatures[i])
            else {
                states[i] = NULL;
                continue;
            };
            if let (Some(key), Ok(signature)) = (key, S::try_from(signature)) {
                items.push((key, message, signature));
                places.push(i);
            }
        }
        work(&items, &mut verdicts);
        for (i, good) in places.drain(..).zip(verdicts.drain(..)) {
            states[i] = if good { GOOD } else { BAD };
        }
        Ok(())
    })?;

    if kind == LIST {
        let verdicts = states.iter().map(|&state| (state != NULL).then_some(state == GOOD));
        return Ok(PyList::new(py, verdicts)?.into_any());
    }
    helpers(py)?.call_method1("verdicts", (kind, PyBytes::new(py, &states)))
}

type Shared = Option<Zeroizing<[u8; 32]>>;

/// Appends the secret for each peer.
type Agreer<'a> = &'a (dyn Fn(&[[u8; 32]], &mut Vec<Shared>) + Sync);

/// A list of secrets, with `None` for a null or a bad peer.
pub fn agree<'py>(
    peers: &Bound<'py, PyAny>,
    read: fn(&Bound<'py, PyAny>) -> PyResult<Bytes<'py>>,
    work: Agreer<'_>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, column) = (peers.py(), Source::open("peers", peers, Some(32))?.into_column(read)?);
    let rows = column.rows()?;
    // It must not grow, which would leave secrets behind.
    let mut secrets = Vec::with_capacity(rows.len());
    in_runs(py, rows.len(), &mut |run| {
        let peers: Vec<_> = rows[run].iter().filter_map(|row| (*row)?.try_into().ok()).collect();
        work(&peers, &mut secrets);
        Ok(())
    })?;
    let mut next = secrets.iter().map(|secret| secret.as_ref().map(|bytes| &bytes[..]));
    PyList::new(
        py,
        rows.iter().map(|row| row.filter(|row| row.len() == 32).and_then(|_| next.next()?)),
    )
}
