//! The caller's buffers.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::{ptr, slice};

use curtsig::Error;
use curtsig::generic::{AnyScheme, Signature, dh};
use zeroize::Zeroize;

use crate::slot::{self, Content, Slot};
use crate::status::{
    ERROR_INVALID_LENGTH, ERROR_NULL_POINTER, Failure, OK, Outcome, Status, guard,
};

/// Whether this is a microcontroller, where every byte of stack counts.
pub const IS_SMALL: bool =
    cfg!(any(target_os = "none", target_os = "espidf", target_os = "nuttx")) && usize::BITS < 64;

/// The stack that this crate's frames take above the library's, with a margin. If it becomes too
/// small, `cargo xtask timing --check stack` fails. A microcontroller measures the first frame, and
/// every operation with a key goes deeper than this.
pub const FRAMES: usize = if IS_SMALL { 96 } else { 4 << 10 };

/// As [`guard`], for a body that moves a secret. The library wipes the stack and the registers when
/// its own work ends, which is before that move.
#[inline(always)]
pub fn guard_secret(body: impl FnOnce() -> Outcome) -> Status {
    guard(|| curtsig::wiping(FRAMES, body))
}

/// As [`guard_secret`], with the frames of a batch.
#[inline(always)]
pub fn guard_secrets(body: impl FnOnce() -> Outcome) -> Status {
    guard(|| curtsig::wiping(3 * FRAMES, body))
}

#[inline(always)]
pub fn check_not_null<T>(pointer: *const T) -> Outcome {
    if pointer.is_null() { Err(Failure::of(ERROR_NULL_POINTER)) } else { Ok(()) }
}

/// Checks what can be checked of an array of `count` items.
#[cfg_attr(target_arch = "avr", inline(never))]
pub fn check_array<T>(start: *const T, count: usize) -> Outcome {
    if start.is_null() && count > 0 {
        Err(Failure::of(ERROR_NULL_POINTER))
    } else if count > isize::MAX.cast_unsigned() / size_of::<T>() {
        Err(Failure::of(ERROR_INVALID_LENGTH))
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
    unsafe { bytes(data, len) }?.try_into().or(Err(Failure::of(ERROR_INVALID_LENGTH)))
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
        return Err(Failure::of(ERROR_INVALID_LENGTH));
    }
    // SAFETY: a signature is a transparent array of that many bytes, which may have any values.
    Ok(unsafe { &*data.cast() })
}

/// Writes what `agree` gives for a peer, or else zeros. To spare a small device's stack, both the peer
/// and the secret are borrowed where they lie.
///
/// # Safety
///
/// `place` is null or writable, and the rest is as for [`bytes`].
#[inline(always)]
pub unsafe fn output_shared<S: AnyScheme, T>(
    place: *mut [u8; 32],
    key: *const Slot<dh::SecretKey<S>>,
    (peer, len): (*const u8, usize),
    agree: impl FnOnce(&dh::SecretKey<S>, &dh::PublicKey<S>) -> Result<T, Error>,
    as_bytes: impl FnOnce(&T) -> &[u8; 32],
) -> Status
where
    dh::SecretKey<S>: Content,
{
    if place.is_null() {
        return ERROR_NULL_POINTER;
    }
    // SAFETY: a public key is a transparent array of 32 bytes, which may have any values. `place` is
    // written only once that has been read.
    unsafe {
        let status = guard(|| {
            let (key, peer) = (&*slot::get(key)?, ptr::from_ref(array::<32>(peer, len)?));
            curtsig::wiping(FRAMES, move || {
                let shared = agree(key, &*peer.cast());
                place.write(*as_bytes(shared.as_ref().map_err(|&error| error)?));
                Ok(())
            })
        });
        if status != OK {
            place.write([0; 32]);
        }
        status
    }
}

/// Writes what `compute` gives, or else zeros. It may be a secret, so our copy is wiped.
///
/// # Safety
///
/// `place` is null or writable.
#[inline(always)]
pub unsafe fn output<const N: usize>(
    place: *mut [u8; N],
    compute: impl FnOnce() -> Outcome<[u8; N]>,
) -> Status {
    /// Apart, or the copy may become a `memmove`, which is 700 bytes of an AVR's flash.
    #[inline(never)]
    unsafe fn deliver<const N: usize>(
        place: *mut [u8; N],
        result: &mut Outcome<[u8; N]>,
    ) -> Outcome {
        // SAFETY: it is writable, and bytes need no alignment.
        unsafe {
            place.write([0; N]);
            let bytes = result.as_mut().map_err(|failure| *failure)?;
            place.copy_from_nonoverlapping(bytes, 1);
            bytes.zeroize();
        }
        Ok(())
    }
    guard_secret(|| {
        check_not_null(place)?;
        // SAFETY: not null, so writable.
        unsafe { deliver(place, &mut compute()) }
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
