//! An element for each item of a batch, for the formulas before and after a ladder.
//!
//! Each operation is a function of its own and ends with a carry. That costs little beside its
//! four independent vectors, and it spares the formulas any thought of bounds or of inlining.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

use zeroize::Zeroize;

use super::ifma::{Lanes, Loose, from_limbs, limbs};
use super::{Element, Gf127};
use crate::arch::{EightLimbs, Mul52, enter};

const VECTORS: usize = 4;
const ITEMS: usize = 8 * VECTORS;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Words([[u64; ITEMS]; 3]);

/// Carried limbs, in memory, for a vector of eight lanes.
#[derive(Clone, Copy)]
pub(crate) struct ColumnOf<V: Mul52>(Words, V::Cpu);

pub(crate) type Column = ColumnOf<EightLimbs>;

#[inline(always)]
fn mul<V: Mul52>(a: Lanes<V>, b: Lanes<V>) -> Lanes<V> {
    (a * b).carry_positive()
}

impl<V: Mul52> ColumnOf<V> {
    #[inline(always)]
    pub(crate) fn from_fn(cpu: V::Cpu, element: impl Fn(usize) -> Gf127) -> Self {
        enter!(cpu, {
            let mut words = Words([[0; ITEMS]; 3]);
            let [a, b, c] = &mut words.0;
            for i in 0..ITEMS {
                [a[i], b[i], c[i]] = limbs(element(i).0);
            }
            Self(words, cpu)
        })
    }

    #[inline]
    pub(crate) fn item(&self, index: usize) -> Gf127 {
        from_limbs(from_fn(|k| self.0.0[k][index]))
    }

    /// The items from 8·`index` on.
    #[inline(always)]
    pub(crate) fn vector(&self, index: usize) -> Lanes<V> {
        let mut limbs = [V::splat(self.1, 0); 3];
        for (limb, words) in limbs.iter_mut().zip(&self.0.0) {
            *limb = V::from_fn(self.1, |lane| words[8 * index + lane]);
        }
        Lanes(limbs)
    }

    #[inline(always)]
    pub(crate) fn set_vector(&mut self, index: usize, vector: Lanes<V>) {
        for (limb, words) in vector.0.iter().zip(&mut self.0.0) {
            words.as_chunks_mut::<8>().0[index] = from_fn(|lane| limb.lane(lane));
        }
    }

    /// The column whose vector i is `f(i)`.
    #[inline(always)]
    fn each(&self, f: impl Fn(usize) -> Lanes<V>) -> Self {
        enter!(self.1, {
            let mut result = Self(Words([[0; ITEMS]; 3]), self.1);
            result.set_vector(0, f(0));
            result.set_vector(1, f(1));
            result.set_vector(2, f(2));
            result.set_vector(3, f(3));
            result
        })
    }

    /// As [`Gf127::root_if_square`].
    pub(crate) fn root_if_square(mut self) -> Self {
        enter!(self.1, {
            let mut powers = [self.vector(0), self.vector(1), self.vector(2), self.vector(3)];
            for _ in 0..125 {
                for power in &mut powers {
                    *power = power.square().carry_positive();
                }
            }
            for (i, power) in powers.into_iter().enumerate() {
                self.set_vector(i, power);
            }
        });
        self
    }

    /// The inverses, with one inversion, and 1 for zero.
    pub(crate) fn invert(self) -> Self {
        let mut result = Self::choose(self.is_nonzero(), self, self.constant(1));
        enter!(self.1, {
            let [a, b, c, d] =
                [result.vector(0), result.vector(1), result.vector(2), result.vector(3)];
            let (ab, cd) = (mul(a, b), mul(c, d));
            let all = mul(ab, cd);
            let mut inverses: [_; 8] = from_fn(|lane| all.lane(lane));
            Gf127::invert_each::<8>(&mut inverses);
            let all = Lanes::from_fn(self.1, |lane| inverses[lane]);
            inverses.zeroize();
            let (ab, cd) = (mul(all, cd), mul(all, ab));
            for (i, vector) in
                [mul(ab, b), mul(ab, a), mul(cd, d), mul(cd, c)].into_iter().enumerate()
            {
                result.set_vector(i, vector);
            }
        });
        result
    }
}

impl<V: Mul52> Element for ColumnOf<V> {
    /// All ones or all zeros in the limbs of each item.
    type Mask = Self;

    #[inline(always)]
    fn constant(self, value: i32) -> Self {
        let value = Gf127::from_small(value);
        Self::from_fn(self.1, |_| value)
    }

    #[inline(always)]
    fn square(self) -> Self {
        self.each(
            #[inline(always)]
            |i| self.vector(i).square().carry_positive(),
        )
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self.each(
            #[inline(always)]
            |i| {
                let product = self.vector(i).times(V::splat(self.1, factor.unsigned_abs().into()));
                if factor < 0 { product.negated() } else { product }.carry_positive()
            },
        )
    }

    #[inline(always)]
    fn is_nonzero(self) -> Self {
        self.each(
            #[inline(always)]
            |i| Lanes([self.vector(i).is_zero() ^ V::splat(self.1, u64::MAX); 3]),
        )
    }

    #[inline(always)]
    fn choose(mask: Self, if_true: Self, if_false: Self) -> Self {
        mask.each(
            #[inline(always)]
            |i| Lanes::select(mask.vector(i).0[0], if_true.vector(i), if_false.vector(i)),
        )
    }

    fn hadamard([a, b, c, d]: &mut [Self; 4]) {
        enter!(a.1, {
            for i in 0..VECTORS {
                let (w, x) = (Loose(a.vector(i).0).biased(), Loose(b.vector(i).0));
                let (y, z) = (Loose(c.vector(i).0), Loose(d.vector(i).0));
                a.set_vector(i, ((w + x) + (y + z)).carry_positive());
                b.set_vector(i, ((w + x) - (y + z)).carry_positive());
                c.set_vector(i, ((w - x) + (y - z)).carry_positive());
                d.set_vector(i, ((w - x) - (y - z)).carry_positive());
            }
        });
    }
}

impl<V: Mul52> Add for ColumnOf<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.each(
            #[inline(always)]
            |i| Loose((self.vector(i) + other.vector(i)).0).carry_positive(),
        )
    }
}

impl<V: Mul52> Sub for ColumnOf<V> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.each(
            #[inline(always)]
            |i| Loose((self.vector(i) - other.vector(i)).0).carry_positive(),
        )
    }
}

impl<V: Mul52> Mul for ColumnOf<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.each(
            #[inline(always)]
            |i| mul(self.vector(i), other.vector(i)),
        )
    }
}

impl<V: Mul52> Zeroize for ColumnOf<V> {
    fn zeroize(&mut self) {
        self.0.0.zeroize();
    }
}
