//! GF(2^2m) for a small odd m, with the methods of the real [`Gf254`](crate::field::gf254::Gf254).

use core::cell::RefCell;
use core::ops::{Add, Div, Mul, Sub};
use std::{vec, vec::Vec};

use super::chord::AA_OVER_SQRT_B;
use super::point::{A, SQRT_B};
use crate::arch::Vector;
use crate::ct::{LaneMask, Mask, Masks, Select};
use crate::field::gf254::Element;

#[derive(Default)]
struct Field {
    m: u32,
    /// The powers of a generator, twice over, and their exponents.
    powers: Vec<Small>,
    logs: Vec<usize>,
    z: Small,
}

std::thread_local!(static FIELD: RefCell<Field> = RefCell::default());

/// Marks an [`Element`] that holds a [`Small`], as no constant of the curve does.
const IS_SMALL: u64 = u64::MAX;

/// Makes this thread's field that of a primitive polynomial, with the `z`-th unit of its subfield
/// for z.
pub(super) fn set_field(polynomial: u16, z: usize) {
    let (m, mut powers) = (polynomial.ilog2() / 2, vec![Small(1)]);
    let mut logs = vec![0; 1 << (2 * m)];
    for exponent in 1..2 * logs.len() {
        let doubled = powers[exponent - 1].0 << 1;
        powers.push(Small(doubled.min(doubled ^ polynomial)));
        logs[usize::from(powers[exponent].0)] = exponent % (logs.len() - 1);
    }
    FIELD.set(Field { m, z: powers[z * ((1 << m) + 1)], powers, logs });
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Small(u16);

impl Small {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..FIELD.with_borrow(|field| field.logs.len() as u16)).map(Self)
    }

    /// The nonzero elements in turn.
    pub(super) fn nonzero(index: usize) -> Self {
        FIELD.with_borrow(|field| field.powers[index % field.powers.len()])
    }

    /// A root of u² + u + 1.
    pub(super) fn u() -> Self {
        FIELD.with_borrow(|field| field.powers[field.logs.len() / 3])
    }

    fn pow(self, exponent: usize) -> Self {
        let power = |field: &Field| {
            field.powers[field.logs[usize::from(self.0)] * exponent % (field.logs.len() - 1)]
        };
        if self.0 == 0 { self } else { FIELD.with_borrow(power) }
    }

    fn z_pow(exponent: u32) -> Self {
        FIELD.with_borrow(|field| field.z).pow(exponent as usize)
    }

    pub(super) fn conjugate(self) -> Self {
        self.pow(1 << FIELD.with_borrow(|field| field.m))
    }

    pub(super) fn stored(self) -> Element {
        [self.0.into(), 0, 0, IS_SMALL]
    }

    /// A constant of the real field is a polynomial in z and u.
    pub(super) fn load(element: Element) -> Self {
        let at_z = |word: u64| {
            (0..64).filter(|n| word >> n & 1 == 1).map(Self::z_pow).fold(Self(0), Add::add)
        };
        match element {
            [small, 0, 0, IS_SMALL] => Self(small as u16),
            [x0, x1, 0, 0] => at_z(x0) + at_z(x1) * Self::u(),
            AA_OVER_SQRT_B => Self::load(A) * Self::load(A) / Self::load(SQRT_B),
            _ => panic!("no such constant in a tiny field"),
        }
    }
}

impl Add for Small {
    type Output = Self;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "characteristic 2")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for Small {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl Mul for Small {
    type Output = Self;
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let product = |Field { powers, logs, .. }: &Field| {
            powers[logs[usize::from(self.0)] + logs[usize::from(other.0)]]
        };
        if self.0 == 0 || other.0 == 0 { Self(0) } else { FIELD.with_borrow(product) }
    }
}

/// 1/0 is taken to be 0.
impl Div for Small {
    type Output = Self;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "by Fermat's theorem")]
    fn div(self, other: Self) -> Self {
        self.mul(other.pow(FIELD.with_borrow(|field| field.logs.len()) - 2))
    }
}

/// One lane. It is also its own unreduced product.
#[derive(Clone, Copy)]
pub(super) struct Gf254<V>(pub(super) Small, V);

impl<V: Vector> Gf254<V> {
    #[inline(never)]
    pub(super) fn splat(cpu: V::Cpu, element: Element) -> Self {
        Self(Small::load(element), V::splat(cpu, [0; 2]))
    }

    pub(super) fn from_fn(cpu: V::Cpu, element: impl Fn(usize) -> Element) -> Self {
        Self::splat(cpu, element(0))
    }

    pub(super) fn from_words(low: V, high: V) -> Self {
        let ([a, b], [c, d]) = (low.lane(0), high.lane(0));
        Self::splat(low.cpu(), [a, b, c, d])
    }

    pub(super) fn cpu(self) -> V::Cpu {
        self.1.cpu()
    }

    pub(super) fn constant(self, value: Element) -> Self {
        Self::splat(self.cpu(), value)
    }

    pub(super) fn lane(&self, _: usize) -> Element {
        self.0.stored()
    }

    pub(super) fn is_zero(self) -> LaneMask<V> {
        LaneMask::lanes(self.cpu(), |_| self.0 == Small(0))
    }

    pub(super) fn only_if(self, mask: LaneMask<V>) -> Self {
        Self::select(mask, self, Self(Small(0), self.1))
    }

    pub(super) fn take_if(self, mask: LaneMask<V>, other: Self) -> Self {
        Self::select(mask, other, self)
    }

    pub(super) fn conjugate(self) -> Self {
        Self(self.0.conjugate(), self.1)
    }

    pub(super) fn mul_u(self) -> Self {
        Self(self.0 * Small::u(), self.1)
    }

    pub(super) fn mul_uu(self) -> Self {
        self.mul_u().mul_u()
    }

    pub(super) fn mul_1_plus_z_pow<const N: u32>(self) -> Self {
        self + Self(self.0 * Small::z_pow(N), self.1)
    }

    pub(super) fn square(self) -> Self {
        self * self
    }

    pub(super) fn square_both(a: Self, b: Self) -> [Self; 2] {
        [a * a, b * b]
    }

    pub(super) fn mul_wide(self, other: Self) -> Self {
        self * other
    }

    pub(super) fn reduce(self) -> Self {
        self
    }

    pub(super) fn invert_all<const N: usize>(_: V::Cpu, values: &mut [Self]) {
        values.iter_mut().for_each(|value| value.0 = Small(1) / value.0);
    }
}

impl<V> Add for Gf254<V> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1)
    }
}

impl<V> Mul for Gf254<V> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1)
    }
}

impl<V: Vector> Select<LaneMask<V>> for Gf254<V> {
    fn select(mask: LaneMask<V>, if_true: Self, if_false: Self) -> Self {
        if mask.lane(0).declassify() { if_true } else { if_false }
    }
}

/// With the methods of the real [`Norms`](crate::field::gf254::Norms).
#[derive(Clone, Copy)]
pub(crate) struct Norms<V>([Gf254<V>; 2]);

impl<V: Vector> Norms<V> {
    pub(super) fn one(cpu: V::Cpu) -> Self {
        Self([Gf254::splat(cpu, Small(1).stored()); 2])
    }

    pub(super) fn of(both: [Gf254<V>; 2]) -> Self {
        Self(both.map(|x| x * x.conjugate()))
    }

    pub(super) fn times_conjugates(self, both: [Gf254<V>; 2]) -> [Gf254<V>; 2] {
        (self * Self(both.map(Gf254::conjugate))).0
    }

    pub(super) fn scale(self, by: impl Fn(Gf254<V>) -> Gf254<V>) -> Self {
        Self(self.0.map(by))
    }

    pub(super) fn invert(self) -> (Self, Mask) {
        let exist = Mask::from_bit(self.0.iter().all(|x| x.0 != Small(0)));
        (Self(self.0.map(|x| Gf254(Small(1) / x.0, x.1))), exist)
    }
}

impl<V: Copy> Mul for Norms<V> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self([0, 1].map(|i| self.0[i] * other.0[i]))
    }
}
