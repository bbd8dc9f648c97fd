//! The kernels of both prime fields, and Keccak, for an AVR with a multiplier.
//!
//! No branch or address depends on data, and every instruction takes a fixed time.

/// Defines a routine in assembly, whose address is written `{name}.start`. Its text is a file, after
/// `macros.s`, and then some lines, which may name the routines in brackets.
///
/// A naked function would be simpler, but link-time optimisation assembles those for the smallest
/// AVR. So a function that is never called carries the text.
macro_rules! routine {
    ($name:ident: $file:literal $(, $line:literal)* $([$($callee:ident),*])?) => {
        #[inline(never)]
        #[allow(named_asm_labels, reason = "never inlined, so defined once")]
        pub(super) fn $name() {
            // SAFETY: no instruction is in this function's own section.
            unsafe {
                core::arch::asm!(
                    include_str!("macros.s"),
                    "begin_routine {own}.start",
                    include_str!($file),
                    $($line,)*
                    "end_routine {own}.start",
                    own = sym $name,
                    $($($callee = sym $callee,)*)?
                );
            }
        }
    };
}

/// Calls a routine that keeps C's conventions.
macro_rules! call {
    ($routine:ident($($register:tt = $value:expr),*)) => {
        core::arch::asm!("call {}.start", sym $routine, $(in($register) $value,)* clobber_abi("C"))
    };
}

pub(super) mod gf127;
pub(super) mod gf255;

routine!(product_128: "product.s");
routine!(square_128: "square.s");
routine!(permutation: "keccak.s");

#[inline(always)]
pub(crate) fn keccak(state: &mut [u64; 25]) {
    // SAFETY: it touches only the state and its own stack.
    unsafe { call!(permutation("r25r24" = state.as_mut_ptr())) }
}
