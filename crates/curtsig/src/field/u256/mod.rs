//! Integers of 256 bits, in constant time: word by word, or on a microcontroller digit by digit.

#[cfg(microcontroller)]
mod by_digits;
#[cfg(not(microcontroller))]
mod by_words;

#[cfg(microcontroller)]
pub(crate) use by_digits::*;
#[cfg(not(microcontroller))]
pub(crate) use by_words::*;

/// The low word first.
pub(crate) type U256 = [u64; 4];
