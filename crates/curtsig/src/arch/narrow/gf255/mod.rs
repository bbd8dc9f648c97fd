//! Arithmetic modulo q = 2^255 − c, for c below 2^15. Operands and results are any 256-bit integers.
//!
//! Each kernel is a Rust function that keeps its operands' addresses to itself. If one handed them
//! to assembly, the compiler would copy every operand of every formula before the call.

pub(crate) mod plain;

core::cfg_select! {
    target_arch = "avr" => {
        mod assembly;
        pub(crate) use assembly::{add, in_place, mul, mul_small, square, sub};
        use super::avr::gf255 as target;
    }
    armv6m => {
        mod assembly;
        use super::armv6m::gf255 as target;
        pub(crate) use assembly::{in_place, mul, mul_small, square};
        // Copies for the assembly would take longer than these.
        pub(crate) use plain::{add, sub};
    }
    _ => {
        pub(crate) mod in_place;
        pub(crate) use plain::{add, mul, mul_small, square, sub};
    }
}

/// The low word first.
pub(crate) type Element = [u64; 4];
type Limbs = [u32; 8];

#[inline(always)]
fn to_limbs(element: &Element) -> Limbs {
    // SAFETY: the sizes are equal, and any bits are a value of either type.
    unsafe { core::mem::transmute(low_half_first(*element)) }
}

#[inline(always)]
fn from_limbs(limbs: Limbs) -> Element {
    // SAFETY: as above.
    low_half_first(unsafe { core::mem::transmute::<Limbs, Element>(limbs) })
}

#[inline(always)]
fn low_half_first(words: Element) -> Element {
    if cfg!(target_endian = "big") { words.map(|word| word.rotate_left(32)) } else { words }
}
