//! The kernels of the Cortex-M, by what its multiplier can do.
//!
//! All leave r9 alone, and use nothing below the stack pointer. No branch or address depends on an
//! element.

core::cfg_select! {
    multiplier = "mul16" => {
        mod mul16;
        pub(super) use mul16::*;
    }
    multiplier = "umaal" => {
        mod umaal;
        pub(super) use umaal::*;
    }
}
