//! Stand-ins for words and fields, over which the tests named `proofs` run the real formulas.
//!
//! What they show does not depend on the target. They are built for x86-64, which has the lane
//! fields, and use none of its vector instructions. docs/security.md says what is proved.

pub(crate) mod float;
pub(crate) mod small_prime;
pub(crate) mod tiny_field;
pub(crate) mod vector;
pub(crate) mod weierstrass;
pub(crate) mod word;

use crate::field::gf255::Modulus;

/// 2^255 − `C`.
#[derive(Clone, Copy)]
pub(crate) struct Minus<const C: u32>;

impl<const C: u32> Modulus for Minus<C> {
    const C: u32 = C;
}
