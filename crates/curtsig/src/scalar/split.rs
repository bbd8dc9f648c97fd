//! Writes a scalar as k₀ + μ·k₁ with halves of half its size, where μ² = −1.

use core::marker::PhantomData;

use super::digits::{Multiplier, sign_extend};
use super::limbs::{self, U256};
use super::{Order, Residue};
use crate::arch::mul_add;

/// The basis (e, −f), (f, e) of the pairs that stand for zero, where r = e² + f² and μ = e/f.
pub(crate) struct Lattice<O> {
    e: u128,
    f: u128,
    /// e/r and f/r, in units of 2^−318.
    ratios: [U256; 2],
    order: PhantomData<O>,
}

impl<O: Order> Lattice<O> {
    /// e and f must be below r / 2^126, so that their ratios fit three limbs.
    pub(crate) const fn new(e: u128, f: u128) -> Self {
        let e_ratio = limbs::shifted_division_vartime(limbs::from_halves(0, e), 318, O::R).0;
        let f_ratio = limbs::shifted_division_vartime(limbs::from_halves(0, f), 318, O::R).0;
        assert!(e_ratio[3] == 0 && f_ratio[3] == 0);
        Self { e, f, ratios: [e_ratio, f_ratio], order: PhantomData }
    }

    /// "Faster Complete Formulas for the GLS254 Binary Curve", 2.4, with products for divisions.
    /// The quotients are off by at most 1/2 + 2^−63, so each half is below (e + f) times that.
    #[inline]
    pub(crate) fn split(&self, k: Residue<O>) -> Multiplier {
        let (e, f) = (self.e, self.f);
        let d = rounded_product(k.0, self.ratios[0]);
        let c = rounded_product(k.0, self.ratios[1]);
        // The halves fit 128 bits, so the bits above need not be computed.
        let k = u128::from(k.0[0]) | u128::from(k.0[1]) << 64;
        let k0 = k.wrapping_sub(low_product(d, e)).wrapping_sub(low_product(c, f));
        let k1 = low_product(d, f).wrapping_sub(low_product(c, e));
        [sign_extend(k0 as i128), sign_extend(k1 as i128)]
    }
}

/// a·b modulo 2^128.
#[inline(always)]
fn low_product(a: u128, b: u128) -> u128 {
    let (low, high) = mul_add(a as u64, b as u64, 0, 0);
    let high = mul_add((a >> 64) as u64, b as u64, high, 0).0;
    let high = mul_add(a as u64, (b >> 64) as u64, high, 0).0;
    u128::from(low) | u128::from(high) << 64
}

/// k·ratio / 2^318, to the nearest integer.
#[inline(always)]
fn rounded_product(k: U256, ratio: U256) -> u128 {
    let mut product = [0; 8];
    for (i, word) in ratio[..3].iter().enumerate() {
        limbs::add_product(limbs::window(&mut product, i), &k, word);
    }
    let high = *limbs::window(&mut product, 3);
    // `high` is the product from bit 192 on.
    let [_, _, low, high] = limbs::shl(limbs::add(high, [0, 1 << 61, 0, 0]), 2);
    u128::from(low) | u128::from(high) << 64
}
