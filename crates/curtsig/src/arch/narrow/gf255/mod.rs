//! Arithmetic modulo q = 2^255 − c, for c below 2^15. Operands and results are any 256-bit integers.
//!
//! Each kernel is a Rust function that keeps its operands' addresses to itself. If one handed them
//! to assembly, the compiler would copy every operand of every formula before the call.

#[allow(dead_code, reason = "plain kernels return their results themselves")]
mod assembly;
pub(crate) mod plain;
mod registers;

core::cfg_select! {
    target_arch = "avr" => { use {super::avr::gf255 as target, assembly as by_value}; }
    armv6m => { use {super::armv6m::gf255 as target, assembly as by_value}; }
    armv7em => { use {super::armv7em as target, assembly as by_value}; }
    _ => {
        mod by_pointer;
        use {by_pointer as target, plain as by_value};
    }
}

pub(crate) use assembly::in_place;
pub(crate) use by_value::{add, mul, mul_small, square, sub};
pub(crate) use registers::Register;

/// The low word first.
pub(crate) type Element = [u64; 4];
type Limbs = [u32; 8];

pub(super) static ZERO: Element = [0; 4];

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
