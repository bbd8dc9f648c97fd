//! What a microcontroller is short of. Outside `arch` and `field`, nothing else tells it from a
//! larger CPU.

/// Whether less code counts more than less time.
pub(crate) const SCARCE_FLASH: bool = cfg!(microcontroller);

/// Whether an operation must do with a few kilobytes of stack, or less.
pub(crate) const SCARCE_STACK: bool = cfg!(microcontroller);

/// Whether a shift of a 64-bit word is a long sequence, so that it pays to go byte by byte.
pub(crate) const SLOW_WORDS: bool = cfg!(microcontroller);

/// Defines functions that are inlined as their attribute says, but never where flash and stack are
/// scarce. There each then has one copy, and its variables leave the stack when it returns.
///
/// With round brackets, `rustfmt` formats what is inside.
macro_rules! outline {
    ($($(#[doc = $doc:literal])* #[inline $($how:tt)?] $function:item)*) => {$(
        $(#[doc = $doc])*
        #[cfg_attr(microcontroller, inline(never))]
        #[cfg_attr(not(microcontroller), inline $($how)?)]
        $function
    )*};
}
pub(crate) use outline;
