//! How much stack each backend's operations on a secret key use, and so must wipe.
//!
//! The figures are what x86-64 uses at opt-levels 2 and 3, and a margin. If one becomes too small,
//! `cargo xtask timing --check stack` fails and names the depth that is needed.

/// In hundreds of bytes. The rows are GLS254, jq255, do255, Curve25519 and the Kummer surface. The
/// columns are making or loading a key, signing, agreeing, and those two in a batch.
pub(crate) type Depths = [[u16; 5]; 5];

#[cfg(x86_simd)]
pub(super) const AVX512: Depths = [
    [70, 48, 110, 310, 330],
    [130, 128, 80, 380, 530],
    [130, 130, 80, 380, 535],
    [145, 118, 24, 210, 110],
    [150, 150, 75, 185, 490],
];

/// No less than [`PORTABLE`] for the prime fields, which a Haswell takes from there.
#[cfg(x86_simd)]
pub(super) const AVX2: Depths = [
    [66, 66, 110, 400, 245],
    [135, 132, 96, 575, 490],
    [135, 132, 96, 575, 495],
    [135, 132, 40, 540, 200],
    [185, 185, 114, 225, 430],
];

/// AArch64 without DIT. These figures are its own.
#[cfg(all(aarch64_simd, prime_fields))]
pub(super) const NEON_LANES: Depths = [
    PORTABLE[0],
    [82, 82, 70, 290, 355],
    [82, 82, 70, 295, 355],
    [100, 100, 26, 182, 165],
    [168, 168, 52, 216, 335],
];

pub(super) const PORTABLE: Depths = [
    [52, 52, 76, 400, 205],
    [56, 54, 96, 170, 225],
    [58, 58, 96, 170, 230],
    [58, 56, 24, 130, 86],
    [24, 24, 24, 90, 46],
];
