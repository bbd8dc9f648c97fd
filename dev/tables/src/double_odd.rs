//! The double-odd curves, by the affine formulas of "Double-Odd Jacobi Quartic" on big integers.

use num_bigint::BigInt;

use crate::comb::{Curve, Element};
use crate::small::SmallCurve;

/// e² = d·u⁴ − 2a·u² + 1 modulo q.
pub struct DoubleOdd {
    q: BigInt,
    a: i32,
    d: i32,
    generator: [BigInt; 2],
    bits: u32,
}

impl DoubleOdd {
    pub fn e() -> Self {
        Self {
            q: (BigInt::from(1) << 255) - 18651,
            a: 0,
            d: 8,
            generator: [3.into(), 1.into()],
            bits: 127,
        }
    }

    pub fn s() -> Self {
        let e = "6929650852805837546485348833751579670837850621479164143703164723313568683024";
        let generator = [e.parse().expect("a number"), 3.into()];
        Self { q: (BigInt::from(1) << 255) - 3957, a: -1, d: -1, generator, bits: 254 }
    }
}

impl Curve for DoubleOdd {
    type Point = [BigInt; 2];

    const COORDINATES: &str = "the coordinates x (on curve s, 2x) and u of the odd point";

    fn bits(&self) -> u32 {
        self.bits
    }

    fn generator(&self) -> Self::Point {
        self.generator.clone()
    }

    /// Both coordinates are negated, which keeps the sum odd.
    fn add(&self, [e1, u1]: &Self::Point, [e2, u2]: &Self::Point) -> Self::Point {
        let Self { q, a, d, .. } = self;
        let (uu, one) = (u1 * u2 % q, BigInt::from(1));
        let d_tt = d * &uu * &uu % q;
        let inverse = (&one - &d_tt).modinv(q).expect("complete formulas");
        let e = (one + d_tt) * (e1 * e2 - 2 * a * &uu) + 2 * d * uu * (u1 * u1 + u2 * u2);
        let u = e1 * u2 + e2 * u1;
        [e * &inverse * &inverse, u * inverse].map(|x: BigInt| (q - x % q) % q)
    }

    /// x = (e + 1 − a·u²)/2u².
    fn entry(&self, [e, u]: &Self::Point) -> Vec<Element> {
        let (q, a, t) = (&self.q, self.a, u * u);
        let denominator: BigInt = if a == 0 { 2 * &t } else { t.clone() };
        let x = (e + 1 - a * t) * denominator.modinv(q).expect("not the neutral") % q;
        [&x, u].map(crate::comb::element).into()
    }
}

impl SmallCurve for DoubleOdd {
    /// On curve e, both halves of a scalar use each row.
    fn rows(&self) -> [u32; 2] {
        if self.a == 0 { [6, 1] } else { [8, 2] }
    }

    fn small_entry(&self, [e, u]: &Self::Point) -> [Element; 2] {
        [e, u].map(crate::comb::element)
    }
}
