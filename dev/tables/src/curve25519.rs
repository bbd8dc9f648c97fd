//! Curve25519 as edwards25519, by the affine group law on big integers.

use num_bigint::BigInt;

use crate::comb::{Curve, Element, element};

/// −x² + y² = 1 + d·x²·y² modulo p.
pub struct Edwards {
    p: BigInt,
    d: BigInt,
}

impl Edwards {
    pub fn new() -> Self {
        let mut curve = Self { p: (BigInt::from(1) << 255) - 19, d: BigInt::ZERO };
        curve.d = curve.divide((-121_665).into(), 121_666.into());
        curve
    }

    fn divide(&self, numerator: BigInt, denominator: BigInt) -> BigInt {
        let p = &self.p;
        (numerator * denominator.modinv(p).expect("complete formulas") % p + p) % p
    }

    /// The table of the right-to-left ladder. Its (u + 1)/(u − 1) is 1/y.
    pub fn ladder_source(&self) -> String {
        let mut source = "//! μᵢ = (uᵢ + 1)/(uᵢ − 1), where uᵢ is that of 2^i·P, from i = 1.\n\n\
                          pub(super) static MU: [[u64; 4]; 252] = [\n"
            .to_owned();
        let mut point = self.generator();
        for _ in 0..252 {
            point = self.add(&point, &point);
            let [a, b, c, d] = element(&self.divide(1.into(), point[1].clone()));
            source += &format!("[{a:#x},{b:#x},{c:#x},{d:#x}],\n");
        }
        source + "];\n"
    }
}

impl Curve for Edwards {
    type Point = [BigInt; 2];

    const COORDINATES: &str = "(y + x)/2, (y − x)/2 and d·x·y";

    fn bits(&self) -> u32 {
        252
    }

    fn generator(&self) -> Self::Point {
        let x = "15112221349535400772501151409588531511454012693041857206046113283949847762202";
        [x.parse().expect("a number"), self.divide(4.into(), 5.into())]
    }

    fn add(&self, [x1, y1]: &Self::Point, [x2, y2]: &Self::Point) -> Self::Point {
        let t = &self.d * x1 * x2 * y1 * y2 % &self.p;
        [self.divide(x1 * y2 + y1 * x2, 1 + &t), self.divide(y1 * y2 + x1 * x2, 1 - t)]
    }

    fn entry(&self, [x, y]: &Self::Point) -> Vec<Element> {
        let halves = [y + x, y - x, 2 * &self.d * x * y].map(|n| self.divide(n, 2.into()));
        halves.iter().map(element).collect()
    }

    /// With digits of a byte, the tables would exceed 512 KiB.
    fn public_width(&self) -> u32 {
        7
    }
}
