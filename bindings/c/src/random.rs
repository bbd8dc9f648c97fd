//! The caller's source of random bytes.

use core::ffi::{c_int, c_void};

use curtsig::Error;
use rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};

type Fill = unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int;

pub type RandomFn = Option<Fill>;

pub struct Source {
    fill: Fill,
    context: *mut c_void,
}

impl Source {
    /// # Safety
    ///
    /// `fill` may be called with `context` and any writable buffer.
    pub unsafe fn new(fill: Fill, context: *mut c_void) -> Self {
        Self { fill, context }
    }
}

impl TryRng for Source {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        // SAFETY: as promised to `new`.
        match unsafe { (self.fill)(self.context, bytes.as_mut_ptr(), bytes.len()) } {
            0 => Ok(()),
            _ => Err(Error::Randomness),
        }
    }
}

impl TryCryptoRng for Source {}
