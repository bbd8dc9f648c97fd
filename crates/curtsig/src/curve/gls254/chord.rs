//! The chord rule of the Weierstraß curve, in the scaled affine coordinates of the tables. With its
//! share of the inversion, which costs as much as 2M, an addition takes 4M + 1S.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::affine::Affine;
use super::point::mul_sqrt_b;
use super::{Gf254, Norms};
use crate::arch::Vector;
use crate::ct::Mask;
use crate::curve::multiply::chords::Chords;
use crate::field::gf254::{Element, element};

/// a²/√b.
pub(super) const AA_OVER_SQRT_B: Element = element(ONE_OVER_SQRT_B, ONE_OVER_SQRT_B);
const ONE_OVER_SQRT_B: u128 = 0x401F_EFF8_03FD_FF00_3FA0_0FF7_F401_FEFE;

impl<V: Vector> Chords for Affine<V> {
    type Denominators = Norms<V>;

    #[inline(always)]
    fn one(cpu: V::Cpu) -> Norms<V> {
        Norms::one(cpu)
    }

    #[inline(always)]
    fn denominators([a, b]: &[Self; 2], [c, d]: &[Self; 2]) -> Norms<V> {
        Norms::of([a.X + c.X, b.X + d.X])
    }

    /// The division by √b passes on to every inverse that comes from this one.
    #[inline(always)]
    fn invert(product: Norms<V>) -> (Norms<V>, Mask) {
        product
            .scale(
                #[inline(always)]
                |x| mul_sqrt_b(x),
            )
            .invert()
    }

    #[inline(always)]
    fn add_both([a, b]: &mut [Self; 2], [c, d]: &[Self; 2], inverses: Norms<V>) {
        let [first, second] = inverses.times_conjugates([a.X + c.X, b.X + d.X]);
        (*a, *b) = (a.chord(c, first), b.chord(d, second));
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        Self { X: self.X.conjugate(), S: (self.S + self.X.mul_u()).conjugate() }
    }
}

impl<V: Vector> Affine<V> {
    /// The sum, given 1/(x₁ + x₂). As y = s + x² + a·x + b, the chord's slope is
    /// λ = m + x₁ + x₂ + a, for m = (s₁ + s₂)/(x₁ + x₂). Then x₃ = λ² + m, and
    /// s₃ = s₁ + x₃ + (x₁ + x₃)·(λ² + x₂). Cost 2M + 1S, and two products by √b.
    #[inline(always)]
    fn chord(&self, other: &Self, inverse: Gf254<V>) -> Self {
        // These are m and λ², divided by √b like the coordinates.
        let M = (self.S + other.S) * inverse;
        let LL = mul_sqrt_b((M + self.X + other.X).square()) + M.constant(AA_OVER_SQRT_B);
        let X = LL + M;
        Self { X, S: self.S + X + (self.X + X) * mul_sqrt_b(LL + other.X) }
    }
}
