//! From C's arrays to the library's batches and back, with no heap.

use core::iter::Flatten;
use core::{array, slice};

use curtsig::Error;

use crate::edge::{IS_SMALL, bytes, check_array};
use crate::message::{self, Copies, Message};
use crate::status::{ERROR_INTERNAL, Failure, Outcome, Results};

/// Enough items to fill the library's lanes and to share its inversions.
const RUN: usize = if IS_SMALL { 1 } else { 32 };

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slice {
    data: *const u8,
    len: usize,
}

/// The items of a run that could be read.
pub type Items<'a, I> = Flatten<slice::Iter<'a, Outcome<I>>>;

/// Item `i` of an array.
///
/// # Safety
///
/// `array` is null, or has that item.
pub unsafe fn at<T: Copy>(array: *const T, i: usize) -> Outcome<T> {
    check_array(array, i + 1)?;
    // SAFETY: not null, so it has the item.
    Ok(unsafe { array.add(i).read_unaligned() })
}

/// The bytes of slice `i`.
///
/// # Safety
///
/// As for [`at`], and for [`bytes`] with that slice.
unsafe fn bytes_at<'a>(array: *const Slice, i: usize) -> Outcome<&'a [u8]> {
    // SAFETY: the caller's promises are the ones needed.
    unsafe { at(array, i).and_then(|Slice { data, len }| bytes(data, len)) }
}

/// An array for results, all zeros until an item succeeds. A null one takes and drops them.
struct Column<T>(*mut T);

impl<T> Column<T> {
    /// # Safety
    ///
    /// `start` is null, or has `count` writable items. `T` needs no alignment, and may be zeros.
    unsafe fn cleared(start: *mut T, count: usize) -> Outcome<Self> {
        if !start.is_null() {
            check_array(start, count)?;
            // SAFETY: not null, so it has that many items.
            unsafe { start.write_bytes(0, count) };
        }
        Ok(Self(start))
    }

    /// # Safety
    ///
    /// `i` is below the count.
    unsafe fn set(&self, i: usize, value: T) {
        if !self.0.is_null() {
            // SAFETY: not null, so it has that item.
            unsafe { self.0.add(i).write(value) };
        }
    }
}

/// Stores the result of each item that has one, and fails if any has none.
fn run<I, R>(
    count: usize,
    item: impl Fn(usize) -> Outcome<I>,
    work: impl Fn(Items<'_, I>, Results<'_, R>),
    store: impl Fn(usize, &R),
) -> Outcome {
    let mut outcome = Ok(());
    for start in (0..count).step_by(RUN) {
        let len = RUN.min(count - start);
        let read = |i| if i < len { item(start + i) } else { Err(Failure::of(ERROR_INTERNAL)) };
        let items = &array::from_fn::<_, RUN, _>(read)[..len];
        if let Some(&Err(failure)) = items.iter().find(|item| item.is_err()) {
            outcome = outcome.and(Err(failure));
        }
        let mut places = (0..len).filter(|&i| items[i].is_ok());
        work(items.iter().flatten(), &mut |result| match (places.next(), &result) {
            (Some(i), Ok(result)) => store(start + i, result),
            (_, Err(error)) => outcome = outcome.and(Err((*error).into())),
            (None, _) => outcome = Err(Failure::of(ERROR_INTERNAL)),
        });
    }
    outcome
}

/// `short` and `long` are as for [`message::sign_each`].
///
/// # Safety
///
/// Each array is null or has `count` items, and so has each slice its bytes.
pub unsafe fn sign<K, const N: usize>(
    signatures: *mut [u8; N],
    key: Outcome<K>,
    messages: *const Slice,
    count: usize,
    short: impl Fn(&K, Copies<'_>, Results<'_, [u8; N]>),
    long: impl Fn(&K, Message) -> Result<[u8; N], Error>,
) -> Outcome {
    check_array(signatures, count)?;
    // SAFETY: `run` gives only indices below `count`.
    unsafe {
        let (signatures, key) = (Column::cleared(signatures, count)?, key?);
        run(
            count,
            |i| at(messages, i).and_then(|Slice { data, len }| Message::new(data, len)),
            |items, results| {
                message::sign_each(
                    items.copied(),
                    results,
                    |copies, results| short(&key, copies, results),
                    |message| long(&key, message),
                );
            },
            |i, signature| signatures.set(i, *signature),
        )
    }
}

/// # Safety
///
/// As for [`sign`].
pub unsafe fn verify<K, S: for<'a> TryFrom<&'a [u8], Error = Error>>(
    valid: *mut bool,
    key: impl Fn(usize) -> Outcome<K>,
    messages: *const Slice,
    signatures: *const Slice,
    count: usize,
    work: impl Fn(Items<'_, (K, &[u8], S)>, Results<'_, ()>),
) -> Outcome {
    // SAFETY: `run` gives only indices below `count`.
    unsafe {
        let valid = Column::cleared(valid, count)?;
        check_array(messages, count).and(check_array(signatures, count))?;
        let item = |i| Ok((key(i)?, bytes_at(messages, i)?, bytes_at(signatures, i)?.try_into()?));
        run(count, item, work, |i, ()| valid.set(i, true))
    }
}

/// # Safety
///
/// As for [`sign`].
pub unsafe fn agree<K, P: for<'a> TryFrom<&'a [u8], Error = Error>>(
    shared: *mut [u8; 32],
    valid: *mut bool,
    key: Outcome<K>,
    peers: *const Slice,
    count: usize,
    work: impl Fn(&K, Items<'_, P>, Results<'_, zeroize::Zeroizing<[u8; 32]>>),
) -> Outcome {
    // SAFETY: `run` gives only indices below `count`.
    unsafe {
        let valid = Column::cleared(valid, count)?;
        check_array(shared, count)?;
        let (shared, key) = (Column::cleared(shared, count)?, key?);
        run(
            count,
            |i| Ok(bytes_at(peers, i)?.try_into()?),
            |items, results| work(&key, items, results),
            |i, secret| {
                shared.set(i, **secret);
                valid.set(i, true);
            },
        )
    }
}
