//! One element in eight 32-bit limbs, which may hold any 256-bit integer.
//!
//! It is its own loose type. All arithmetic is in five kernels, each a small function from
//! pointers and c to eight limbs, which a target can replace with assembly.

use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg, Sub};

use super::one_lane::{self, OneMask, methods_by_stored_form};
use super::{Element, Loose, Modulus, Numbers, PrimeField};
use crate::arch::{Portable, WordCpu};
use crate::ct::Select;

type Limbs = [u32; 8];

#[derive(Clone, Copy)]
pub(crate) struct Limbs32<M>(Limbs, PhantomData<M>);

/// a·b + c + d, as its low and high limbs.
#[inline(always)]
fn mul_add(a: u32, b: u32, c: u32, d: u32) -> (u32, u32) {
    a.carrying_mul_add(b, c, d)
}

/// x + 2^256·top, for top below 2^33. Bits from 255 on come back times c.
fn carry(mut x: Limbs, top: u64, c: u32) -> Limbs {
    let mut sum = (2 * top + u64::from(x[7] >> 31)) * u64::from(c);
    x[7] &= !0 >> 1;
    for limb in &mut x {
        sum += u64::from(*limb);
        (*limb, sum) = (sum as u32, sum >> 32);
    }
    x
}

/// 2^256 = 2c.
fn reduce(product: &[u32; 16], c: u32) -> Limbs {
    let (mut x, mut top) = ([0; 8], 0);
    for i in 0..8 {
        (x[i], top) = mul_add(product[i + 8], 2 * c, product[i], top);
    }
    carry(x, top.into(), c)
}

#[inline(never)]
fn add(a: &Limbs, b: &Limbs, c: u32) -> Limbs {
    let (mut x, mut sum) = ([0; 8], 0);
    for i in 0..8 {
        sum += u64::from(a[i]) + u64::from(b[i]);
        (x[i], sum) = (sum as u32, sum >> 32);
    }
    carry(x, sum, c)
}

/// a − b + 4q, which is positive: a + (2^256 − 1 − b) + (1 − 4c) + 2^256.
#[inline(never)]
fn sub(a: &Limbs, b: &Limbs, c: u32) -> Limbs {
    let (mut x, mut sum) = ([0; 8], 1 - 4 * i64::from(c));
    for i in 0..8 {
        sum += i64::from(a[i]) + i64::from(!b[i]);
        (x[i], sum) = (sum as u32, sum >> 32);
    }
    carry(x, (sum + 1) as u64, c)
}

#[inline(never)]
fn mul_small(a: &Limbs, factor: u32, c: u32) -> Limbs {
    let (mut x, mut top) = ([0; 8], 0);
    for i in 0..8 {
        (x[i], top) = mul_add(a[i], factor, top, 0);
    }
    carry(x, top.into(), c)
}

#[inline(never)]
fn mul(a: &Limbs, b: &Limbs, c: u32) -> Limbs {
    let mut product = [0; 16];
    for i in 0..8 {
        let mut high = 0;
        for j in 0..8 {
            (product[i + j], high) = mul_add(a[i], b[j], product[i + j], high);
        }
        product[i + 8] = high;
    }
    reduce(&product, c)
}

#[inline(never)]
fn square(a: &Limbs, c: u32) -> Limbs {
    let mut product = [0; 16];
    for i in 0..8 {
        let mut high = 0;
        for j in i + 1..8 {
            (product[i + j], high) = mul_add(a[i], a[j], product[i + j], high);
        }
        product[i + 8] = high;
    }
    let mut sum = 0;
    for (pair, &limb) in product.as_chunks_mut::<2>().0.iter_mut().zip(a) {
        let (low, high) = mul_add(limb, limb, 0, 0);
        for (column, half) in pair.iter_mut().zip([low, high]) {
            sum += 2 * u64::from(*column) + u64::from(half);
            (*column, sum) = (sum as u32, sum >> 32);
        }
    }
    reduce(&product, c)
}

impl<M: Modulus> Loose<Self> for Limbs32<M> {
    #[inline(always)]
    fn shl(self, n: u32) -> Self {
        match n {
            0 => self,
            1 => self + self,
            _ => self.mul_small_loose(1 << n),
        }
    }

    #[inline(always)]
    fn carry(self) -> Self {
        self
    }
}

impl<M: Modulus> PrimeField for Limbs32<M> {
    type Cpu = Portable;
    type Modulus = M;
    type Loose = Self;
    type Mask = OneMask<Portable>;

    methods_by_stored_form!();

    #[inline(always)]
    fn cpu(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn from_fn(_: Portable, element: impl Fn(usize) -> Element) -> Self {
        let words = element(0);
        Self(core::array::from_fn(|i| (words[i / 2] >> (32 * (i % 2))) as u32), PhantomData)
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> Element {
        core::array::from_fn(|i| u64::from(self.0[2 * i]) | u64::from(self.0[2 * i + 1]) << 32)
    }

    #[inline(always)]
    fn loose(self) -> Self {
        self
    }

    #[inline(always)]
    fn mul_loose(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn square_loose(self) -> Self {
        self.square()
    }

    #[inline(always)]
    fn mul_small_loose(self, factor: u32) -> Self {
        Self(mul_small(&self.0, factor, M::C), PhantomData)
    }

    #[inline(always)]
    fn square(self) -> Self {
        Self(square(&self.0, M::C), PhantomData)
    }
}

impl<M: Modulus> Select<OneMask<Portable>> for Limbs32<M> {
    #[inline]
    fn select(mask: OneMask<Portable>, if_true: Self, if_false: Self) -> Self {
        if_true.constant(Select::select(mask.0, if_true.lane(0), if_false.lane(0)))
    }
}

impl<M: Modulus> Add for Limbs32<M> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(add(&self.0, &other.0, M::C), PhantomData)
    }
}

impl<M: Modulus> Sub for Limbs32<M> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(sub(&self.0, &other.0, M::C), PhantomData)
    }
}

impl<M: Modulus> Mul for Limbs32<M> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(mul(&self.0, &other.0, M::C), PhantomData)
    }
}

impl<M: Modulus> Neg for Limbs32<M> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(sub(&[0; 8], &self.0, M::C), PhantomData)
    }
}
