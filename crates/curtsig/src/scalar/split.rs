//! Writes a scalar as k₀ + μ·k₁ with halves of half its size, where μ² = −1.

use core::marker::PhantomData;

use super::digits::Multiplier;
use super::limbs::{self, U256};
use super::{Order, Residue};

/// The basis (e, −f), (f, e) of the pairs that stand for zero, where r = e² + f² and μ = e/f.
pub(crate) struct Lattice<O> {
    /// What d and c each add to the two halves, modulo 2^128: the negated basis.
    steps: [[U256; 2]; 2],
    /// e/r and f/r, in units of 2^−318.
    ratios: [[u64; 3]; 2],
    order: PhantomData<O>,
}

impl<O: Order> Lattice<O> {
    /// e and f must be below r / 2^126, so that their ratios fit three limbs.
    pub(crate) const fn new(e: u128, f: u128) -> Self {
        const fn ratio(numerator: u128, r: U256) -> [u64; 3] {
            let [a, b, c, d] =
                limbs::shifted_division_vartime(limbs::from_halves(0, numerator), 318, r).0;
            assert!(d == 0);
            [a, b, c]
        }
        let ratios = [ratio(e, O::R), ratio(f, O::R)];
        let minus_e = limbs::from_halves(0, e.wrapping_neg());
        let [f, minus_f] = [limbs::from_halves(0, f), limbs::from_halves(0, f.wrapping_neg())];
        Self { steps: [[minus_e, f], [minus_f, minus_e]], ratios, order: PhantomData }
    }

    /// "Faster Complete Formulas for the GLS254 Binary Curve", 2.4, with products for divisions.
    /// The quotients are off by at most 1/2 + 2^−63, so each half is below (e + f) times that.
    #[inline]
    pub(crate) fn split(&self, k: Residue<O>) -> Multiplier {
        let mut halves = [[0; 8]; 2];
        [halves[0][0], halves[0][1], ..] = k.0;
        for (ratio, steps) in self.ratios.iter().zip(&self.steps) {
            let quotient = rounded_product(&k.0, ratio);
            for (half, step) in halves.iter_mut().zip(steps) {
                add_products(half, step, &quotient);
            }
        }
        // The halves fit 128 bits, so the bits above need not be right.
        let [[a0, a1, ..], [b0, b1, ..]] = halves;
        [sign_extend(a0, a1), sign_extend(b0, b1)]
    }
}

/// Adds a·b, if no limb of b carries beyond the four that follow its place.
#[inline(always)]
fn add_products<const N: usize>(sum: &mut [u64; 8], a: &U256, b: &[u64; N]) {
    for (i, word) in b.iter().enumerate() {
        limbs::add_product(limbs::window(sum, i), a, word);
    }
}

/// k·ratio / 2^318, to the nearest integer.
#[inline(always)]
fn rounded_product(k: &U256, ratio: &[u64; 3]) -> [u64; 2] {
    // k is below 2^255, so the half that rounds fits beside the first row.
    let mut product = [0, 0, 0, 0, 1 << 61, 0, 0, 0];
    add_products(&mut product, k, ratio);
    let [.., a, b, c, _] = product;
    [a >> 62 | b << 2, b >> 62 | c << 2]
}

#[inline(always)]
fn sign_extend(low: u64, high: u64) -> U256 {
    let sign = (high.cast_signed() >> 63).cast_unsigned();
    [low, high, sign, sign]
}
