//! Products on CPUs of 32 bits or fewer. A reduction is a small part of their cost there, and
//! saving one is not worth the stack that an unreduced sum takes.

use core::ops::{Add, Mul};

use super::{Gf127, Gf254};
use crate::arch::narrow::gf254::{self as kernel, Half};
use crate::arch::{Lane, Vector};

impl<V: Vector> Gf254<V> {
    #[inline(always)]
    fn stored_halves(&self) -> [Half; 2] {
        let [x0, x1] = self.halves();
        [x0.0.lane(0), x1.0.lane(0)]
    }

    #[inline(always)]
    fn with_halves(&self, [x0, x1]: [Lane; 2]) -> Self {
        Self::from_halves(Gf127(V::splat(self.cpu(), x0)), Gf127(V::splat(self.cpu(), x1)))
    }

    #[inline(always)]
    pub(crate) fn mul_wide(self, other: Self) -> Product<V> {
        Product(self * other)
    }

    /// x² = (x₀ + x₁)² + u·x₁².
    #[inline(never)]
    pub(crate) fn square(self) -> Self {
        let [x0, x1] = self.conjugate_halves();
        self.with_halves([kernel::square_half(x0), kernel::square_half(x1)])
    }

    #[inline(always)]
    fn conjugate_halves(&self) -> [Half; 2] {
        let [x0, x1] = self.halves();
        [(x0 + x1).0.lane(0), x1.0.lane(0)]
    }
}

impl<V: Vector> Add for Gf254<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        /// A function that returned the sum would hold all of it in registers.
        #[inline(never)]
        fn write<V: Vector>(sum: &mut Gf254<V>, x: &Gf254<V>, y: &Gf254<V>) {
            sum.low = x.low ^ y.low;
            kernel::in_order();
            sum.high = x.high ^ y.high;
        }
        let mut sum = self.constant([0; 4]);
        write(&mut sum, &self, &other);
        sum
    }
}

impl<V: Vector> Mul for Gf254<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        #[inline(never)]
        fn write<V: Vector>(product: &mut Gf254<V>, x: &Gf254<V>, y: &Gf254<V>) {
            kernel::mul(
                #[inline(always)]
                |side| [x, y][side].stored_halves(),
                #[inline(always)]
                |i, half| {
                    let mut halves = product.stored_halves();
                    halves[i] = half;
                    *product = x.with_halves(halves);
                },
            );
        }
        let mut product = self.constant([0; 4]);
        write(&mut product, &self, &other);
        product
    }
}

impl<V: Vector> Gf127<V> {
    #[inline(always)]
    pub(super) fn square(self) -> Self {
        self.square_n(1)
    }

    #[inline(never)]
    pub(super) fn square_n(self, n: u32) -> Self {
        Self(V::splat(self.0.cpu(), (0..n).fold(self.0.lane(0), |x, _| kernel::square_half(x))))
    }
}

impl<V: Vector> Mul for Gf127<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(V::splat(self.0.cpu(), kernel::mul_half(self.0.lane(0), other.0.lane(0))))
    }
}

/// A sum of products, already reduced.
#[derive(Clone, Copy)]
pub(crate) struct Product<V>(Gf254<V>);

impl<V: Vector> Product<V> {
    /// u²·x = u·x + x.
    #[inline(always)]
    pub(crate) fn mul_uu(self) -> Self {
        Self(self.0.mul_u() + self.0)
    }

    #[inline(always)]
    pub(crate) fn reduce(self) -> Gf254<V> {
        self.0
    }
}

impl<V: Vector> Add for Product<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
