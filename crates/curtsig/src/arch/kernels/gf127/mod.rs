//! Arithmetic modulo p = 2^127 − 1. Operands and results are integers up to p.

core::cfg_select! {
    assembly = "gf127" => {
        mod assembly;
        use super::cpu::gf127 as target;
        pub(crate) use assembly::{add, in_place, mul, mul_small, square, sub};
    }
    _ => {
        #[cfg(not(target_pointer_width = "64"))]
        pub(crate) mod in_place;
        mod plain;
        pub(crate) use plain::{add, mul, mul_small, square, sub};
    }
}

/// The low limb first. A `u128` would be kept in registers that these CPUs do not have.
pub(crate) type Element = [u32; 4];
