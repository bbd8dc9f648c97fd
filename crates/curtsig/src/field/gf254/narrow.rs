//! Products on CPUs of 32 bits or fewer. A reduction is a small part of their cost there, and
//! saving one is not worth the stack that an unreduced sum takes.

use core::ops::{Add, Mul};

use super::{Element, Gf127, Gf254};
use crate::arch::Vector;
use crate::arch::kernels::gf254 as kernel;

impl<V: Vector> Gf254<V> {
    #[inline(always)]
    fn written_by(self, kernel: impl FnOnce(&mut Element, &Element)) -> Self {
        let mut result = [0; 4];
        kernel(&mut result, &self.lane(0));
        self.constant(result)
    }

    #[inline(always)]
    pub(crate) fn mul_wide(self, other: Self) -> Product<V> {
        Product(self * other)
    }

    #[inline(always)]
    pub(crate) fn square(self) -> Self {
        self.written_by(kernel::square)
    }
}

impl<V: Vector> Add for Gf254<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.written_by(
            #[inline(always)]
            |sum, x| kernel::add(sum, x, &other.lane(0)),
        )
    }
}

impl<V: Vector> Mul for Gf254<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.written_by(
            #[inline(always)]
            |product, x| kernel::mul(product, x, &other.lane(0)),
        )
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
