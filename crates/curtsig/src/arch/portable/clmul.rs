//! Carry-less products: from integer ones, unless the build has better.

#[cfg(any(test, not(any(riscv_clmul, aarch64_simd))))]
use crate::arch::Lane;

#[cfg(any(test, not(any(riscv_clmul, aarch64_simd))))]
const EVERY_FOURTH_BIT: u64 = 0x1111_1111_1111_1111;

/// "Faster Complete Formulas for the GLS254 Binary Curve", 6.2.1: with three zeros after each bit,
/// an integer product holds the carry-less one in every fourth bit. Cost: 20 integer products.
#[cfg(any(test, not(any(riscv_clmul, arm64, target_arch = "wasm32"))))]
#[inline(never)]
pub(super) fn clmul_by_integers(a: u64, b: u64) -> Lane {
    // A column of 16 ones would carry into the next, so the low four bits of `a` go apart. They
    // are adjacent, and times a spaced word never overlap.
    let a_spaced = [0, 1, 2, 3].map(|i| u128::from(a & (EVERY_FOURTH_BIT << (4 + i))));
    let b_spaced = [0, 1, 2, 3].map(|i| u128::from(b & (EVERY_FOURTH_BIT << i)));
    let mut product = 0;
    for phase in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= a_spaced[i] * b_spaced[(4 + phase - i) % 4];
        }
        product ^= sum & ((u128::MAX / 15) << phase);
        product ^= u128::from(a & 15) * b_spaced[phase];
    }
    [product as u64, (product >> 64) as u64]
}

core::cfg_select! {
    riscv_clmul => { pub(super) use crate::arch::riscv::clmul; }
    aarch64_simd => { pub(super) use crate::arch::aarch64::words::clmul; }
    any(arm64, target_arch = "wasm32") => { pub(super) use clmul_by_halves as clmul; }
    _ => { pub(super) use clmul_by_integers as clmul; }
}

/// The same with no factor of more than 32 bits, by Karatsuba. Cost: 48 integer products.
#[cfg(any(test, all(arm64, not(aarch64_simd)), target_arch = "wasm32"))]
#[inline(never)]
pub(super) fn clmul_by_halves(a: u64, b: u64) -> Lane {
    #[inline(always)]
    fn low_halves(a: u64, b: u64) -> u64 {
        let spaced = |word: u64| [0, 1, 2, 3].map(|i| word & (EVERY_FOURTH_BIT >> 32 << i));
        let (a, b, mut product) = (spaced(a), spaced(b), 0);
        for phase in 0..4 {
            let sum = (0..4).fold(0, |sum, i| sum ^ (a[i] * b[(4 + phase - i) % 4]));
            product |= sum & (EVERY_FOURTH_BIT << phase);
        }
        product
    }
    let (low, high) = (low_halves(a, b), low_halves(a >> 32, b >> 32));
    let middle = low_halves(a ^ (a >> 32), b ^ (b >> 32)) ^ low ^ high;
    [low ^ (middle << 32), high ^ (middle >> 32)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{limb, rng};

    #[test]
    fn all_carry_less_products_agree() {
        let mut rng = rng();
        for _ in 0..1000 {
            let (a, b) = (limb(&mut rng), limb(&mut rng));
            assert_eq!([clmul_by_halves(a, b), clmul_by_integers(a, b)], [clmul(a, b); 2]);
        }
    }
}
