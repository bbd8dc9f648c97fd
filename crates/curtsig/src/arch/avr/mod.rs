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

#[cfg(assembly = "gf127")]
pub(super) mod gf127;
#[cfg(assembly = "gf255")]
pub(super) mod gf255;

routine!(rows: "rows.s");
#[cfg(any(assembly = "gf127", assembly = "gf255"))]
routine!(product_128: "product.s" [rows]);
#[cfg(any(assembly = "gf127", assembly = "gf255"))]
routine!(square_128: "square.s");
#[cfg(shake)]
routine!(permutation: "keccak.s");
routine!(product_by_word: "integers.s", "add_product {rows}.start" [rows]);
#[cfg(qdsa)]
routine!(exchange: "integers.s", "exchange_if");

#[cfg(shake)]
#[inline(always)]
pub(crate) fn keccak(state: &mut [u64; 25]) {
    // SAFETY: it touches only the state and its own stack.
    unsafe { call!(permutation("r25r24" = state.as_mut_ptr())) }
}

/// As [`super::kernels::digits::add_product`].
#[inline(always)]
pub(crate) fn add_product(sum: &mut [u64], a: &[u64], word: &u64) {
    assert!(sum.len() == a.len() + 1 && (1..256).contains(&a.len()));
    let (sum, words, a) = (sum.as_mut_ptr(), a.len() as u8, a.as_ptr());
    // SAFETY: it touches as many words as were counted.
    unsafe { call!(product_by_word("r25r24" = sum, "r23r22" = a, "r21r20" = word, "r18" = words)) }
}

/// As [`super::kernels::digits::exchange_if`].
#[cfg(qdsa)]
#[inline(always)]
pub(super) fn exchange_if(mask: usize, a: &mut [u32], b: &mut [u32]) {
    assert!(a.len() == b.len() && (1..64).contains(&a.len()));
    let (size, a, b) = (size_of_val(a) as u8, a.as_mut_ptr(), b.as_mut_ptr());
    // SAFETY: it touches as many bytes as were counted.
    unsafe { call!(exchange("r25r24" = a, "r23r22" = b, "r20" = mask as u8, "r18" = size)) }
}
