//! Multiples of P with no doubling: algorithm 7 of "A Secure and Efficient Implementation of the
//! Quotient Digital Signature Algorithm (qDSA)".

#![allow(non_snake_case, reason = "the paper's letters")]

use zeroize::Zeroizing;

use super::in_place::InPlace;
use super::ladder::{bit, changes_at};
use super::ladder_table::MU;
use super::line::{Affine, Fraction};
use super::{BITS, Curve25519, One, Scalar};
use crate::arch::{Token, dispatch_prime};
use crate::field::gf255::{ONE, PrimeCpu, PrimeField, ZERO};
use crate::scalar::Order;
use crate::scalar::limbs::{self, U256};

/// ±k·P.
pub(super) fn multiply_base(token: Token, k: &Scalar) -> Fraction {
    // The odd one of k and N − k.
    let r = Zeroizing::new(limbs::sub(Curve25519::R, *k.even().limbs()).0);
    dispatch_prime!(token, |cpu| climb(cpu, &r))
}

/// A step adds 2^i·P to one point, and the other is the difference: equation (8); cost 3M + 2S.
#[inline(always)]
pub(super) fn climb<B: PrimeCpu>(cpu: B, r: &U256) -> Fraction {
    let [X0, Z0, X1, Z1, mu] = &mut [One::<B>::splat(cpu, ONE); 5];
    X0.set(&Affine::BASE.u);
    *X1 = *X0;
    for (below, entry) in MU.iter().enumerate() {
        X0.exchange_if(X1, changes_at(r, below));
        Z0.exchange_if(Z1, changes_at(r, below));
        mu.set(entry);
        X0.butterfly(Z0);
        Z0.mul_by(mu);
        X0.butterfly(Z0);
        X0.square_in_place();
        Z0.square_in_place();
        X0.mul_by(Z1);
        Z0.mul_by(X1);
    }
    X0.exchange_if(X1, bit(r, BITS - 1));
    Z0.exchange_if(Z1, bit(r, BITS - 1));
    let mut product = [ZERO; 2];
    X1.store(&mut product[0]);
    Z1.store(&mut product[1]);
    product
}
