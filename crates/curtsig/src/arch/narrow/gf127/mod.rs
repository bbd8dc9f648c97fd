//! Arithmetic modulo p = 2^127 − 1. Operands and results are integers up to p.

pub(crate) mod plain;

core::cfg_select! {
    target_arch = "avr" => {
        mod assembly;
        pub(crate) use assembly::{add, in_place, mul, mul_small, square, sub};
        use super::avr::gf127 as target;
    }
    armv6m => {
        mod assembly;
        use super::armv6m::gf127 as target;
        pub(crate) use assembly::{add, in_place, mul, mul_small, square, sub};
    }
    _ => {
        pub(crate) mod in_place;
        pub(crate) use plain::{add, mul, mul_small, square, sub};
    }
}

/// The low limb first. A `u128` would be kept in registers that these CPUs do not have.
pub(crate) type Element = [u32; 4];
