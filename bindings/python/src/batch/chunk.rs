//! The rows of a NumPy array or an Arrow column, read in place.
//!
//! `_columns.py` describes their memory. Nothing here trusts it: each row is cut from a buffer with
//! its bounds checked.

use pyo3::prelude::*;

use crate::buffer::Bytes;

/// A `_columns.Chunk`.
#[derive(FromPyObject)]
pub struct Chunk<'py> {
    layout: String,
    width: usize,
    offset: usize,
    pub length: usize,
    validity: Option<Bytes<'py>>,
    buffers: Vec<Bytes<'py>>,
    picks: Option<Bytes<'py>>,
}

/// Finds a row from the `width` bytes at its place in the first buffer, and those after them.
type Layout = for<'a> fn(usize, &'a [u8], &'a [Bytes<'_>]) -> Option<&'a [u8]>;

impl Chunk<'_> {
    /// Gives `take` each row, or `None` for a null. Fails for a row that is out of bounds. Padding
    /// is not cut from the first `least` bytes of a row.
    pub fn each<'a>(&'a self, least: usize, mut take: impl FnMut(Option<&'a [u8]>)) -> Option<()> {
        let layout: Layout = match self.layout.as_str() {
            "fixed" | "padded" => |width, entry, _| entry.get(..width),
            "offsets" => between_offsets,
            "views" => viewed,
            _ => return None,
        };
        let is_padded = self.layout == "padded";
        let (entries, data) = self.buffers.split_first()?;
        let (entries, validity) = (&**entries, self.validity.as_deref());
        let row = |i: usize| {
            let i = i.checked_add(self.offset)?;
            if let Some(bits) = validity
                && bits.get(i / 8)? >> (i % 8) & 1 == 0
            {
                return Some(None);
            }
            let row = layout(self.width, entries.get(i.checked_mul(self.width)?..)?, data)?;
            Some(Some(if is_padded { without_padding(row, least) } else { row }))
        };
        for i in 0..self.length {
            let place = self.picks.as_deref().map_or(Some(i), |picks| integer(picks, i, 8));
            take(place.map_or(Some(None), row)?);
        }
        Some(())
    }
}

/// NumPy's byte strings end before their trailing zeros.
fn without_padding(row: &[u8], least: usize) -> &[u8] {
    let len = row.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    row.get(..len.max(least)).unwrap_or(row)
}

/// Arrow's variable-size binary layout.
fn between_offsets<'a>(width: usize, entry: &'a [u8], data: &'a [Bytes<'_>]) -> Option<&'a [u8]> {
    data.first()?.get(integer(entry, 0, width)?..integer(entry, 1, width)?)
}

/// Arrow's binary view layout: a length, then the row itself, or its prefix, buffer and offset.
fn viewed<'a>(_: usize, entry: &'a [u8], data: &'a [Bytes<'_>]) -> Option<&'a [u8]> {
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
