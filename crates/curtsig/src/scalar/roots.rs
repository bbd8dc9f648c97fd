//! Roots of unity and square roots modulo r, where r − 1 = 2^s·t and t is odd.

use super::limbs::U256;
use super::{Order, Residue, shr};
use crate::ct::{Mask, Select};

impl<O: Order> Residue<O> {
    /// s.
    pub(crate) const TWO_ADICITY: u32 = {
        assert!(O::R[0] != 1, "s must be below 64");
        (O::R[0] - 1).trailing_zeros()
    };

    /// (r + 1) / 2.
    pub(crate) const HALF: Self = {
        let mut half = shr(O::R, 1);
        half[0] += 1;
        Self::from_limbs(half)
    };

    /// g, of order r − 1.
    pub(crate) const PRIMITIVE_ROOT: Self =
        Self::from_limbs([O::PRIMITIVE_ROOT.expect("this order names no primitive root"), 0, 0, 0]);

    /// g^t, of order 2^s, and so no square.
    pub(crate) const ROOT_OF_UNITY: Self =
        Self::PRIMITIVE_ROOT.const_pow(shr(O::R, Self::TWO_ADICITY));

    pub(crate) const ROOT_OF_UNITY_INVERSE: Self =
        Self::ROOT_OF_UNITY.const_pow([(1 << Self::TWO_ADICITY) - 1, 0, 0, 0]);

    /// g^(2^s), of order t.
    pub(crate) const ODD_ORDER_ROOT: Self =
        Self::PRIMITIVE_ROOT.const_pow([1 << Self::TWO_ADICITY, 0, 0, 0]);

    /// A root of u/v if there is one, else of `ROOT_OF_UNITY`·u/v; and which it was. The root is
    /// zero if u or v is, and then counts as found only if u is zero.
    ///
    /// Tonelli and Shanks's method finds y = 1/√(u·v), so one power serves for root and quotient.
    pub(crate) fn sqrt_ratio(u: Self, v: Self) -> (Self, Mask) {
        let (s, mut z) = (Self::TWO_ADICITY, Self::ROOT_OF_UNITY);
        let mut y = (u * v).pow_public(shr(O::R, s + 1));
        // From here on b = u·v·y², and its order is a power of two.
        let mut b = u * v * y * y;
        let square = b.has_order_dividing_2_to_the(s - 1) | u.is_zero();
        let u = Self::select(square, u, u * z);
        b = Self::select(square, b, b * z);
        // The order of b divides 2^k, and that of z is 2^(k + 1).
        for k in (1..s).rev() {
            let done = b.has_order_dividing_2_to_the(k - 1);
            y = Self::select(done, y, y * z);
            z = z * z;
            b = Self::select(done, b, b * z);
        }
        (u * y, square)
    }

    fn has_order_dividing_2_to_the(self, n: u32) -> Mask {
        ((0..n).fold(self, |power, _| power * power) - Self::ONE).is_zero()
    }

    /// self^exponent. For constants.
    const fn const_pow(self, exponent: U256) -> Self {
        let base = self.shl_vartime(256);
        let (mut power, mut bit) = (Self::MONTGOMERY_ONE, 256);
        while bit > 0 {
            bit -= 1;
            power = power.const_montgomery_mul(power);
            if exponent[bit / 64] >> (bit % 64) & 1 == 1 {
                power = power.const_montgomery_mul(base);
            }
        }
        power.const_montgomery_mul(Self::ONE)
    }

    /// [`Self::montgomery_mul`] for constants, which can use neither masks nor carrying products.
    const fn const_montgomery_mul(self, other: Self) -> Self {
        const fn add_product(mut sum: [u64; 5], value: U256, word: u64) -> [u64; 5] {
            let (mut i, mut carry) = (0, 0);
            while i < 4 {
                let column = sum[i] as u128 + value[i] as u128 * word as u128 + carry;
                (sum[i], carry) = (column as u64, column >> 64);
                i += 1;
            }
            sum[4] += carry as u64;
            sum
        }
        let (mut sum, mut i) = ([0; 5], 0);
        while i < 4 {
            sum = add_product(sum, self.0, other.0[i]);
            sum = add_product(sum, O::R, sum[0].wrapping_mul(Self::MINUS_INVERSE));
            (sum, i) = ([sum[1], sum[2], sum[3], sum[4], 0], i + 1);
        }
        // The sum is below 2r. Adding 2^256 − r carries if it is r or more.
        let minus_r = [O::R[0].wrapping_neg(), !O::R[1], !O::R[2], !O::R[3]];
        let difference = add_product(sum, minus_r, 1);
        let [limbs @ .., _] = if difference[4] == 1 { difference } else { sum };
        Self::from_limbs(limbs)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::scalar::limbs::from_halves;

    /// Our groups have s = 1 or 2, which leaves most of the method idle. This prime has s = 32.
    #[derive(Clone, Copy)]
    enum Pallas {}

    impl Order for Pallas {
        const R: U256 = from_halves(1 << 126, 0x2246_98FC_094C_F91B_992D_30ED_0000_0001);
        const PRIMITIVE_ROOT: Option<u64> = Some(5);
    }

    #[test]
    fn square_roots_hold_for_a_large_power_of_two() {
        let (mut rng, z) = (crate::testing::rng(), Residue::<Pallas>::ROOT_OF_UNITY);
        assert_eq!((z * Residue::ROOT_OF_UNITY_INVERSE).0, [1, 0, 0, 0]);
        let (root, found) = Residue::sqrt_ratio(Residue::ZERO, z);
        assert_eq!((found.declassify(), root.0), (true, [0; 4]));
        for _ in 0..100 {
            let [root, v] = [(); 2].map(|()| Residue::reduce_256(&rng.random()));
            let u = root * root * v;
            for (u, square, expected) in [(u, true, u), (u * z, false, u * z * z)] {
                let (root, found) = Residue::sqrt_ratio(u, v);
                assert_eq!((found.declassify(), (root * root * v).0), (square, expected.0));
            }
        }
    }
}
