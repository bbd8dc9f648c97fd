//! Four or eight elements, one in each lane of five vectors.

mod limbs;
#[cfg(test)]
mod proofs;

use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg, Sub};

use super::{Element, Loose, Modulus, ONE, PrimeField, mixed_operators, one_lane};
use super::{HalfOfEight, Shuffle, Shuffled};
use crate::arch::{EightLimbs, FourLimbs, LimbVector, Mul52, add_words, enter, opaque};
use crate::ct::{Masks, Select};
use crate::field::lane_mask::LimbMask;
use limbs::{Limbs, limbs};

/// Inlines an operation, but not with its assertions, which would take minutes to compile.
macro_rules! inline_unless_checked {
    ($limbs:expr, $body:expr) => {
        if cfg!(debug_assertions) { enter!($limbs[0].cpu(), $body) } else { $body }
    };
}

/// Carried limbs.
#[derive(Clone, Copy)]
pub(crate) struct Ifma<V, M>(Limbs<V>, PhantomData<M>);

/// Loose limbs.
#[derive(Clone, Copy)]
pub(crate) struct IfmaLoose<V, M>(Limbs<V>, PhantomData<M>);

impl<V: Mul52, M: Modulus> Ifma<V, M> {
    const C: u64 = M::C as u64;

    #[inline(always)]
    fn new(limbs: Limbs<V>) -> Self {
        Self(limbs, PhantomData)
    }
}

impl<V: Mul52, M: Modulus> Shuffled for Ifma<V, M> {
    #[inline(always)]
    fn mul_shallow(self, other: Self) -> IfmaLoose<V, M> {
        IfmaLoose::new(inline_unless_checked!(self.0, limbs::mul_shallow(self.0, other.0, Self::C)))
    }

    #[inline(always)]
    fn mul_small_each(self, factor: impl Fn(usize) -> u32) -> IfmaLoose<V, M> {
        let factors = V::from_fn(self.0[0].cpu(), |lane| factor(lane).into());
        IfmaLoose::new(limbs::mul_small(self.0, factors, Self::C))
    }
}

impl<V: Mul52, M: Modulus> IfmaLoose<V, M> {
    #[inline(always)]
    fn new(limbs: Limbs<V>) -> Self {
        Self(limbs, PhantomData)
    }
}

impl<V: Mul52, M: Modulus> Shuffle for IfmaLoose<V, M> {
    #[inline(always)]
    fn permute(self, source: impl Fn(usize) -> usize) -> Self {
        let sources = V::from_fn(self.0[0].cpu(), |lane| source(lane) as u64);
        // Left to merge known permutations of eight lanes, the compiler makes more of them.
        let sources = if V::LANES == 8 { sources.opaque() } else { sources };
        Self::new(limbs!(|i| self.0[i].permute(sources)))
    }

    #[inline(always)]
    fn scale<const N: usize>(self, factors: [i64; N]) -> Self {
        debug_assert!(N == V::LANES && factors.iter().all(|k| k.unsigned_abs().count_ones() <= 1));
        let counts = V::from_fn(self.0[0].cpu(), |lane| factors[lane].trailing_zeros().into());
        let mut negative = 0;
        for (lane, factor) in factors.into_iter().enumerate() {
            negative |= u8::from(factor < 0) << lane;
        }
        // Hidden, these stay one instruction each.
        let shifts = factors.iter().any(|factor| factor.abs() != 1);
        let counts = if shifts { counts.opaque() } else { counts };
        let negative = if negative == 0 { 0 } else { opaque(negative.into()) as u8 };
        Self::new(limbs!(|i| self.0[i].shl_each(counts).neg_lanes(negative)))
    }
}

impl<M: Modulus> HalfOfEight for Ifma<FourLimbs, M> {
    type Eight = Ifma<EightLimbs, M>;

    #[inline(always)]
    fn join(self, high: Self) -> Self::Eight {
        Ifma::new(limbs!(|i| self.0[i].join(high.0[i])))
    }

    #[inline(always)]
    fn low_half(eight: IfmaLoose<EightLimbs, M>) -> Self::Loose {
        IfmaLoose::new(limbs!(|i| eight.0[i].low_half()))
    }

    #[inline(always)]
    fn carried_low_half(eight: &Self::Eight) -> Self {
        Self::new(limbs!(|i| eight.0[i].low_half()))
    }

    #[inline(always)]
    fn transposed(values: [Self; 4]) -> [Self; 4] {
        let cpu = values[0].cpu();
        limbs!(j, Self::new(limbs!(|k| FourLimbs::from_fn(cpu, |i| values[i].0[k].lane(j)))), 0 1 2 3)
    }
}

impl<V: Mul52, M: Modulus> Loose<Ifma<V, M>> for IfmaLoose<V, M> {
    #[inline(always)]
    fn shl(self, n: u32) -> Self {
        Self::new(limbs!(|i| self.0[i] << n))
    }

    #[inline(always)]
    fn carry(self) -> Ifma<V, M> {
        Ifma::new(inline_unless_checked!(self.0, limbs::carry(self.0, M::C.into())))
    }
}

impl<V: Mul52, M: Modulus> PrimeField for Ifma<V, M> {
    type Cpu = V::Cpu;
    type Modulus = M;
    type Loose = IfmaLoose<V, M>;
    type Mask = LimbMask<V>;

    #[inline(always)]
    fn cpu(self) -> V::Cpu {
        self.0[0].cpu()
    }

    #[inline(always)]
    fn from_fn(cpu: V::Cpu, element: impl Fn(usize) -> Element) -> Self {
        let mut x = limbs::from_words(V::transposed(cpu, element));
        // Bit 255 comes back as c. By a product, since the compiler turns a mask or a shift into a
        // load under a secret mask.
        x[0] = x[0].add_low_product(x[4] >> 51, V::splat(cpu, Self::C));
        x[4] = x[4] & V::splat(cpu, (1 << 51) - 1);
        Self::new(x)
    }

    /// As `from_fn`, but by a mask, which the compiler can work out.
    #[inline(always)]
    fn constant(self, element: Element) -> Self {
        let cpu = self.cpu();
        let mut x = limbs::from_words(V::transposed(cpu, |_| element));
        x[0] = x[0] + ((V::splat(cpu, 0) - (x[4] >> 51)) & V::splat(cpu, Self::C));
        x[4] = x[4] & V::splat(cpu, (1 << 51) - 1);
        Self::new(x)
    }

    /// Limbs two apart do not overlap, and the last has at most 52 bits.
    #[inline(always)]
    fn lane(&self, index: usize) -> Element {
        let [x0, x1, x2, x3, x4] = limbs!(|i| self.0[i].lane(index));
        add_words([x0, x2 << 38, x2 >> 26, x4 << 12], [x1 << 51, x1 >> 13, x3 << 25, x3 >> 39])
    }

    #[inline(always)]
    fn canonical(self, mut emit: impl FnMut(usize, Element)) {
        let words = limbs::to_words(limbs::canonical(self.0, Self::C));
        for lane in 0..V::LANES {
            emit(lane, limbs!(i, words[i].lane(lane), 0 1 2 3));
        }
    }

    #[inline(always)]
    fn lookup<const N: usize>(cpu: V::Cpu, words: &[[u64; N]; 4], size: V) -> Self {
        const { assert!(N.is_multiple_of(16)) };
        // A size of zero is in no group.
        let index = size - V::splat(cpu, 1);
        let mut found = [V::splat(cpu, 0); 4];
        for group in 0..N / 16 {
            let hit = LimbMask::equals(index >> 4, group as u64).0;
            for (found, row) in found.iter_mut().zip(words) {
                *found = *found | (hit & V::lookup(&row.as_chunks().0[group], index));
            }
        }
        Self::new(limbs::from_words(found))
    }

    #[inline(always)]
    fn permute(self, source: impl Fn(usize) -> usize) -> Self {
        Self::new(self.loose().permute(source).0)
    }

    #[inline(always)]
    fn only_if(self, mask: LimbMask<V>) -> Self {
        Self::new(limbs!(|i| self.0[i] & mask.0))
    }

    #[inline(always)]
    fn merge(self, other: Self) -> Self {
        Self::new(limbs!(|i| self.0[i] | other.0[i]))
    }

    #[inline(always)]
    fn is_zero(self) -> LimbMask<V> {
        let [x0, x1, x2, x3, x4] = limbs::canonical(self.0, Self::C);
        LimbMask::equals(x0 | x1 | x2 | x3 | x4, 0)
    }

    #[inline(always)]
    fn is_odd(self) -> LimbMask<V> {
        LimbMask::equals(limbs::canonical(self.0, Self::C)[0] & V::splat(self.cpu(), 1), 1)
    }

    #[inline(always)]
    fn loose(self) -> Self::Loose {
        IfmaLoose::new(self.0)
    }

    #[inline(always)]
    fn mul_loose(self, other: Self) -> Self::Loose {
        if V::LANES == 4 {
            return self.mul_shallow(other);
        }
        IfmaLoose::new(inline_unless_checked!(self.0, limbs::mul(self.0, other.0, Self::C)))
    }

    #[inline(always)]
    fn square_loose(self) -> Self::Loose {
        IfmaLoose::new(inline_unless_checked!(self.0, limbs::square(self.0, Self::C)))
    }

    #[inline(always)]
    fn mul_small_loose(self, factor: u32) -> Self::Loose {
        self.mul_small_each(|_| factor)
    }

    #[inline(always)]
    fn square(self) -> Self {
        Self::new(limbs::carry_positive(self.square_loose().0, Self::C))
    }

    /// Each lane gets the product of all lanes, and that of all but itself.
    #[inline(always)]
    fn invert(self) -> Self {
        enter!(self.cpu(), {
            let (is_zero, one) = (self.is_zero(), self.constant(ONE));
            let (mut all, mut others) = (Self::select(is_zero, one, self), one.only_if(!is_zero));
            for level in 0..V::LANES.ilog2() {
                let partner = all.permute(|lane| lane ^ 1 << level);
                (all, others) = (all.mul_compact(partner), others.mul_compact(partner));
            }
            others.mul_compact(self.constant(one_lane::invert::<M>(all.lane(0))))
        })
    }

    /// One exponentiation of all lanes costs less than a GCD for each.
    #[inline(always)]
    fn is_square(self) -> LimbMask<V> {
        self.sqrt().1
    }
}

impl<V: Mul52, M: Modulus> Mul for Ifma<V, M> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::new(limbs::carry_positive(self.mul_loose(other).0, Self::C))
    }
}

impl<V: Mul52, M: Modulus> Select<LimbMask<V>> for Ifma<V, M> {
    #[inline(always)]
    fn select(mask: LimbMask<V>, if_true: Self, if_false: Self) -> Self {
        Self::new(limbs!(|i| mask.choose(if_true.0[i], if_false.0[i])))
    }
}

impl<V: Mul52, M: Modulus> Add for IfmaLoose<V, M> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(limbs!(|i| self.0[i] + other.0[i]))
    }
}

impl<V: Mul52, M: Modulus> Sub for IfmaLoose<V, M> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(limbs!(|i| self.0[i] - other.0[i]))
    }
}

impl<V: Mul52, M: Modulus> Neg for IfmaLoose<V, M> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new([V::splat(self.0[0].cpu(), 0); 5]) - self
    }
}

mixed_operators!([V: Mul52, M: Modulus] Ifma<V, M>, IfmaLoose<V, M>);
