//! Residues modulo a prime so small that a test can try them all.

use core::cell::Cell;
use core::ops::{Add, Div, Mul, Neg, Sub};

std::thread_local!(static PRIME: Cell<u32> = const { Cell::new(0) });

/// A residue modulo this thread's prime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fp(pub(crate) u32);

/// Makes `p` this thread's prime.
pub(crate) fn set_prime(p: u32) {
    assert!(p < 1 << 16 && (2..p).all(|divisor| !p.is_multiple_of(divisor)));
    PRIME.set(p);
}

impl Fp {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);

    pub(crate) fn prime() -> u32 {
        PRIME.get()
    }

    pub(crate) fn new(value: impl Into<i64>) -> Self {
        Self(value.into().rem_euclid(Self::prime().into()) as u32)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::prime()).map(Self)
    }

    /// The nonzero residues in turn, as factors for projective coordinates.
    pub(crate) fn nonzero(index: usize) -> Self {
        Self(1 + index as u32 % (Self::prime() - 1))
    }

    pub(crate) fn pow(self, exponent: u32) -> Self {
        let step = |x: Self, bit: u32| if exponent >> bit & 1 == 1 { x * x * self } else { x * x };
        (0..32 - exponent.leading_zeros()).rfold(Self::ONE, step)
    }

    pub(crate) fn root(self) -> Option<Self> {
        Self::all().find(|&root| root * root == self)
    }

    /// Whether the two are the same projective point. Zeros alone are none.
    pub(crate) fn proportional<const N: usize>(a: [Self; N], b: [Self; N]) -> bool {
        let pivot = b.iter().position(|&x| x != Self::ZERO);
        pivot.is_some_and(|i| a[i] != Self::ZERO && a.map(|x| x * b[i]) == b.map(|x| x * a[i]))
    }
}

impl Add for Fp {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(sum.min(sum.wrapping_sub(Self::prime())))
    }
}

impl Sub for Fp {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(Self(Self::prime() - other.0))
    }
}

impl Neg for Fp {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul for Fp {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 % Self::prime())
    }
}

/// 1/0 is taken to be 0.
impl Div for Fp {
    type Output = Self;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "by Fermat's theorem")]
    fn div(self, other: Self) -> Self {
        self.mul(other.pow(Self::prime() - 2))
    }
}

impl zeroize::DefaultIsZeroes for Fp {}
