//! Multiples of P with no doubling: algorithm 7 of "A Secure and Efficient Implementation of the
//! Quotient Digital Signature Algorithm (qDSA)".

#![allow(non_snake_case, reason = "the paper's letters")]

use zeroize::Zeroizing;

use super::ladder::{bit, changes_at, mask};
use super::ladder_table::MU;
use super::line::{Affine, Fraction};
use super::{BITS, Curve25519, One, Scalar};
use crate::arch::{Token, dispatch_prime};
use crate::ct::Select;
use crate::field::gf255::{Loose, ONE, PrimeCpu, PrimeField};
use crate::scalar::Order;
use crate::scalar::limbs::{self, U256};

/// ±k·P.
pub(super) fn multiply_base(token: Token, k: &Scalar) -> Fraction {
    // The odd one of k and N − k.
    let r = Zeroizing::new(limbs::sub(Curve25519::R, k.even().limbs()).0);
    dispatch_prime!(token, |cpu| climb(cpu, &r))
}

/// A step adds 2^i·P to one point, and the other is the difference: equation (8); cost 3M + 2S.
#[inline(always)]
fn climb<B: PrimeCpu>(cpu: B, r: &U256) -> Fraction {
    let (mut X0, mut Z0) = (One::<B>::splat(cpu, Affine::BASE.u), One::<B>::splat(cpu, ONE));
    let (mut X1, mut Z1) = (X0, Z0);
    for (below, &mu) in MU.iter().enumerate() {
        let swap = mask::<One<B>>(cpu, changes_at(r, below));
        PrimeField::swap_if(swap, &mut X0, &mut X1);
        PrimeField::swap_if(swap, &mut Z0, &mut Z1);
        let (sum, product) = (X0 + Z0, (X0 - Z0).carry().mul_loose(X0.constant(mu)));
        let (plus, minus) = ((sum + product).carry().square(), (sum - product).carry().square());
        (X0, Z0) = (Z1 * plus, X1 * minus);
    }
    let swap = mask::<One<B>>(cpu, bit(r, BITS - 1));
    [One::<B>::select(swap, X0, X1).lane(0), One::<B>::select(swap, Z0, Z1).lane(0)]
}
