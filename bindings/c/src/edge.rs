//! The caller's buffers.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::slice;

use curtsig::Error;
use zeroize::Zeroize;

use crate::status::{ERROR_INVALID_LENGTH, ERROR_NULL_POINTER, Failure, Outcome, Status, guard};

/// Checks what can be checked of an array of `count` items.
pub fn check_array<T>(start: *const T, count: usize) -> Outcome {
    if start.is_null() && count > 0 {
        Err(Failure(ERROR_NULL_POINTER))
    } else if count > isize::MAX.cast_unsigned() / size_of::<T>() {
        Err(Failure(ERROR_INVALID_LENGTH))
    } else {
        Ok(())
    }
}

/// # Safety
///
/// `data` is null, or has `len` bytes that nothing writes during `'a`.
pub unsafe fn bytes<'a>(data: *const u8, len: usize) -> Outcome<&'a [u8]> {
    check_array(data, len)?;
    // SAFETY: the pointer is not null, the length is possible, and the caller vouches for the rest.
    Ok(if len == 0 { &[] } else { unsafe { slice::from_raw_parts(data, len) } })
}

/// # Safety
///
/// As for [`bytes`].
pub unsafe fn array<'a, const N: usize>(data: *const u8, len: usize) -> Outcome<&'a [u8; N]> {
    // SAFETY: the caller's promise is the one needed.
    unsafe { bytes(data, len) }?.try_into().or(Err(Failure(ERROR_INVALID_LENGTH)))
}

/// Reads a key or a signature.
///
/// # Safety
///
/// As for [`bytes`].
pub unsafe fn decode<T>(data: *const u8, len: usize) -> Outcome<T>
where
    T: for<'a> TryFrom<&'a [u8], Error = Error>,
{
    // SAFETY: the caller's promise is the one needed.
    Ok(T::try_from(unsafe { bytes(data, len) }?)?)
}

/// Writes what `compute` gives, or else zeros. It may be a secret, so our copy is wiped.
///
/// # Safety
///
/// `place` is null or writable.
pub unsafe fn output<const N: usize>(
    place: *mut [u8; N],
    compute: impl FnOnce() -> Outcome<[u8; N]>,
) -> Status {
    guard(|| {
        check_array(place, 1)?;
        let mut result = compute();
        // SAFETY: not null, so writable; bytes need no alignment.
        unsafe { place.write(*result.as_ref().unwrap_or(&[0; N])) };
        result.as_mut().map(Zeroize::zeroize).map_err(|failure| *failure)
    })
}

/// Overwrites a secret with zeros, in a way that the compiler cannot drop:
/// `curtsig_wipe(&key, sizeof key)`. Every function then refuses that key. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn curtsig_wipe(secret: *mut c_void, len: usize) {
    let secret = secret.cast::<MaybeUninit<u8>>();
    if len > 0 && check_array(secret, len).is_ok() {
        // SAFETY: not null, so the caller lets us write that many bytes.
        unsafe { slice::from_raw_parts_mut(secret, len) }.zeroize();
    }
}
