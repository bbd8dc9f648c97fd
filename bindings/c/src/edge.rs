//! The caller's buffers.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::slice;

use curtsig::Error;
use curtsig::generic::{AnyScheme, Signature};
use zeroize::Zeroize;

use crate::status::{
    ERROR_INVALID_LENGTH, ERROR_NULL_POINTER, Failure, OK, Outcome, Status, guard,
};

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

/// Borrows a signature where it lies.
///
/// # Safety
///
/// As for [`bytes`].
pub unsafe fn signature<'a, S: AnyScheme>(
    data: *const u8,
    len: usize,
) -> Outcome<&'a Signature<S>> {
    const { assert!(align_of::<Signature<S>>() == 1) };
    // SAFETY: the caller's promise is the one needed.
    if unsafe { bytes(data, len) }?.len() != size_of::<Signature<S>>() {
        return Err(Failure(ERROR_INVALID_LENGTH));
    }
    // SAFETY: a signature is a transparent array of that many bytes, which may have any values.
    Ok(unsafe { &*data.cast() })
}

/// Lets `write` fill the output, which is zeros if that fails. It is not to keep a copy of a secret.
///
/// # Safety
///
/// `place` is null or writable, and overlaps no input.
#[inline(always)]
unsafe fn output_with<const N: usize>(
    place: *mut [u8; N],
    write: impl FnOnce(&mut MaybeUninit<[u8; N]>) -> Outcome,
) -> Status {
    if place.is_null() {
        return ERROR_NULL_POINTER;
    }
    // SAFETY: not null, so writable and ours alone; bytes need no alignment.
    let place = unsafe { &mut *place.cast() };
    let status = guard(|| write(place));
    if status != OK {
        place.write([0; N]);
    }
    status
}

/// Writes what `compute` gives, or else zeros. It may be a secret, so our copy is wiped.
///
/// # Safety
///
/// As for [`output_with`].
#[inline(always)]
pub unsafe fn output<const N: usize>(
    place: *mut [u8; N],
    compute: impl FnOnce() -> Outcome<[u8; N]>,
) -> Status {
    // SAFETY: the caller's promise is the one needed.
    unsafe {
        output_with(place, |place| {
            let result = &mut compute();
            let bytes = result.as_mut().map_err(|failure| *failure)?;
            place.write(*bytes);
            bytes.zeroize();
            Ok(())
        })
    }
}

/// As [`output`], for what is public. It takes no stack for a copy.
///
/// # Safety
///
/// As for [`output_with`].
#[inline(always)]
pub unsafe fn publish<const N: usize, T>(
    place: *mut [u8; N],
    inputs: Outcome<T>,
    compute: impl FnOnce(T) -> [u8; N],
) -> Status {
    /// As a parameter, `place` is known to overlap nothing, and so can take the result directly.
    #[inline]
    fn write<T, R>(place: &mut MaybeUninit<R>, inputs: T, compute: impl FnOnce(T) -> R) {
        *place = MaybeUninit::new(compute(inputs));
    }
    // SAFETY: the caller's promise is the one needed.
    unsafe { output_with(place, |place| inputs.map(|inputs| write(place, inputs, compute))) }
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
