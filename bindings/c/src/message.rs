//! Signing the caller's memory, which may change meanwhile.
//!
//! A signature hashes its message twice, and a change in between would give away the key. So no
//! reference to a message is ever made. A short one is signed from a copy. A long one goes to the
//! library in pieces, which checks that both readings were the same.

use core::mem::{self, MaybeUninit};
use core::slice;

use curtsig::Error;
use zeroize::optimization_barrier;

use crate::edge::{FRAMES, IS_SMALL, check_array};
use crate::slot::Held;
use crate::status::{ERROR_NULL_POINTER, OK, Outcome, Results, Status, guard};

/// The longest message that is copied. A microcontroller has room for a digest.
const SHORT: usize = if IS_SMALL { 32 } else { 4096 };

/// For the copies of one run of a batch.
const ROOM: usize = if IS_SMALL { SHORT } else { 2 * SHORT };

#[derive(Clone, Copy)]
pub struct Message {
    start: *const u8,
    len: usize,
}

impl Message {
    /// # Safety
    ///
    /// `start` is null, or has `len` readable bytes while the result is in use.
    pub unsafe fn new(start: *const u8, len: usize) -> Outcome<Self> {
        check_array(start, len).map(|()| Self { start, len })
    }

    /// Copies what fits, from `offset` on. The reads are volatile, so that the compiler cannot use the
    /// original in place of the copy.
    #[inline(always)]
    fn copy_to(self, offset: usize, buffer: &mut [MaybeUninit<u8>]) -> &[u8] {
        #[repr(C, packed)]
        struct Word(usize);

        let count = self.len.saturating_sub(offset).min(buffer.len());
        let (from, to) = (self.start.wrapping_add(offset), buffer.as_mut_ptr().cast::<u8>());
        let words = if IS_SMALL { 0 } else { count / size_of::<Word>() };
        // SAFETY: both have `count` bytes, all of which get written. A `Word` needs no alignment.
        unsafe {
            for i in 0..words {
                to.cast::<Word>().add(i).write(from.cast::<Word>().add(i).read_volatile());
            }
            for i in words * size_of::<Word>()..count {
                to.add(i).write(from.add(i).read_volatile());
            }
            slice::from_raw_parts(to, count)
        }
    }

    /// The same from the start, in a call of its own. Inlined, it may leave bytes of the message in
    /// registers that later calls save on the stack, after the wipe.
    #[inline(never)]
    fn copy_apart(self, buffer: &mut [MaybeUninit<u8>]) -> &[u8] {
        self.copy_to(0, buffer)
    }

    /// What the library's `sign_from` takes.
    pub fn reader(self) -> impl Fn(u64, &mut [u8]) -> Result<usize, Error> {
        move |offset, buffer| {
            // SAFETY: `copy_to` writes only bytes that have values.
            let buffer = unsafe { &mut *(&raw mut *buffer as *mut [MaybeUninit<u8>]) };
            // It is no more than the bytes that were read.
            Ok(self.copy_to(offset as usize, buffer).len())
        }
    }
}

/// A message may be secret too.
#[inline(always)]
fn erase(copy: &mut [MaybeUninit<u8>]) {
    copy.fill(MaybeUninit::new(0));
    optimization_barrier(copy);
}

/// Writes a signature, or else zeros. `short` signs a copy, and `long` the message's [`reader`].
///
/// # Safety
///
/// `place` is null or writable.
///
/// [`reader`]: Message::reader
#[inline(always)]
pub unsafe fn sign<K, const N: usize>(
    place: *mut [u8; N],
    key: Outcome<Held<'_, K>>,
    message: Outcome<Message>,
    short: impl FnOnce(&K, &[u8], &mut [u8; N]),
    long: impl FnOnce(&K, Message) -> Result<[u8; N], Error>,
) -> Status {
    if place.is_null() {
        return ERROR_NULL_POINTER;
    }
    // SAFETY: `place` is writable, and is borrowed only once the message has been read.
    unsafe {
        let status = guard(|| {
            let (key, message) = (&*key?, message?);
            if message.len > SHORT {
                // This also keeps the frame off the stack of a short message.
                return curtsig::wiping(FRAMES, move || {
                    Ok(long(key, message).map(|signature| place.write(signature))?)
                });
            }
            let mut room = [MaybeUninit::uninit(); SHORT];
            if IS_SMALL {
                let copy = message.copy_to(0, &mut room);
                // qDSA reads part of its output back, but a second signature is too much stack.
                short(key, copy, (*place.cast::<MaybeUninit<_>>()).write([0; N]));
            } else {
                let mut signature = [0; N];
                short(key, message.copy_apart(&mut room), &mut signature);
                place.write(signature);
            }
            // Remembering the length would take a small device more stack.
            erase(&mut room[..if IS_SMALL { SHORT } else { message.len }]);
            Ok(())
        });
        if status != OK {
            place.write([0; N]);
        }
        status
    }
}

/// Copies of messages, for as long as they fit the room that is left.
pub struct Copies<'a> {
    next: &'a mut dyn FnMut(usize) -> Option<Message>,
    free: &'a mut [MaybeUninit<u8>],
}

impl<'a> Iterator for Copies<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let message = (self.next)(self.free.len())?;
        let room;
        (room, self.free) = mem::take(&mut self.free).split_at_mut_checked(message.len)?;
        Some(message.copy_to(0, room))
    }
}

/// Has `short` sign each run of messages whose copies fit together, and `long` each that is left.
pub fn sign_each<const N: usize>(
    messages: impl Iterator<Item = Message>,
    results: Results<'_, [u8; N]>,
    short: impl Fn(Copies<'_>, Results<'_, [u8; N]>),
    long: impl Fn(Message) -> Result<[u8; N], Error>,
) {
    let (mut messages, mut room) = (messages.peekable(), [MaybeUninit::uninit(); ROOM]);
    while messages.peek().is_some() {
        if let Some(message) = messages.next_if(|message| message.len > ROOM) {
            results(long(message));
            continue;
        }
        let mut used = 0;
        let next = &mut |free| {
            messages.next_if(|message| message.len <= free).inspect(|message| used += message.len)
        };
        short(Copies { next, free: &mut room }, results);
        erase(&mut room[..used.min(ROOM)]);
    }
}
