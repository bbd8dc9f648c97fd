//! From columns to the library's batches and back, without the GIL.

mod chunk;
mod column;
mod sign;
mod verify;

use std::ops::Range;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::pyclass::{PyClass, boolean_struct::True};
use zeroize::Zeroizing;

pub use self::column::{Column, Row, Rules};
pub use self::sign::{Refusals, sign};
pub use self::verify::{verify, verify_with_keys};
use crate::buffer::append_copy;
use crate::memory::{self, Binary, ensure};
use crate::secret::Depth;

/// The rows that are gathered at a time: enough for the library's lanes, and few for the cache.
const RUN: usize = 128;
/// A run also ends with the row that brings the bytes that it copies to this.
const RUN_BYTES: usize = 1 << 20;
/// The vectors that describe a run take less than this.
const RUN_OVERHEAD: usize = RUN * 512;
/// How long Ctrl-C may have to wait. Taking the GIL back can cost 5 ms.
const PATIENCE: Duration = Duration::from_millis(200);

/// Gives `work` the rows up to `count`, a run at a time. It copies `copied(i)` bytes of row `i`.
pub fn in_runs(
    py: Python<'_>,
    count: usize,
    copied: &(dyn Fn(usize) -> usize + Sync),
    work: &mut (dyn FnMut(Range<usize>) -> PyResult<()> + Send),
) -> PyResult<()> {
    let mut next = 0;
    while next < count {
        py.detach(|| {
            let began = Instant::now();
            while next < count && began.elapsed() < PATIENCE {
                let (start, mut bytes) = (next, 0);
                while next < count.min(start + RUN) && bytes < RUN_BYTES {
                    bytes += copied(next);
                    next += 1;
                }
                ensure(RUN_OVERHEAD)?;
                work(start..next)?;
            }
            PyResult::Ok(())
        })?;
        py.check_signals()?;
    }
    Ok(())
}

/// The bytes of each row, where nobody can change them: shared ones go to `copy`.
pub fn private<'a>(rows: &[Row<'a>], copy: &'a mut Vec<u8>) -> PyResult<Vec<Option<&'a [u8]>>> {
    copy.clear();
    for row in rows {
        if let Row::Shared(bytes) = row {
            append_copy(copy, bytes)?;
        }
    }
    ensure(RUN_OVERHEAD)?;
    let mut rest = &copy[..];
    let each = rows.iter().map(|row| match row {
        Row::Shared(bytes) => rest.split_off(..bytes.len()),
        _ => row.bytes(),
    });
    Ok(each.collect())
}

type Shared = Option<Zeroizing<[u8; 32]>>;

/// Appends the secret for each peer.
type Agreer<'a> = &'a (dyn Fn(&[[u8; 32]], &mut Vec<Shared>) + Sync);

/// The secrets, with `None` for a missing or bad peer. A peer is of the class `C`, or bytes.
pub fn agree<'py, C: PyClass<Frozen = True> + Sync>(
    peers: &Bound<'py, PyAny>,
    encode: fn(&C) -> [u8; 32],
    work: Agreer<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = peers.py();
    let column = Column::read(peers, Rules::exactly("peers", 32).or_class(C::type_object(py)))?;
    let peer = |(i, row): (_, Row<'_>)| Ok(column.instance(i).map(encode).or_else(|| row.array()));
    agree_rows(&column, &memory::collect(column.rows()?.into_iter().enumerate().map(peer))?, work)
}

fn agree_rows<'py>(
    column: &Column<'py>,
    peers: &[Option<[u8; 32]>],
    work: Agreer<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    // It must not grow, which would leave secrets behind.
    let mut secrets = memory::reserved(peers.len())?;
    Depth::Deep.wipe_after(|| {
        in_runs(column.argument.py(), peers.len(), &|_| 0, &mut |run| {
            work(&peers[run].iter().flatten().copied().collect::<Vec<_>>(), &mut secrets);
            Ok(())
        })?;
        let mut next = secrets.iter().map(|secret| secret.as_ref().map(Binary));
        column.answer("Binary", peers.iter().map(|peer| peer.and_then(|_| next.next()?)))
    })
}
