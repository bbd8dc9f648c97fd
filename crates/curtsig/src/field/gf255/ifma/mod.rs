//! Five limbs of radix 2^51, for lanes that multiply 52 bits by 52.

mod limbs;
#[cfg(test)]
mod proofs;

use core::marker::PhantomData;

use super::Modulus;
#[cfg(gf255_combs)]
use super::in_lanes::LooseLanes;
use super::in_lanes::{InLanes, Radix, Size};
#[cfg(gf255_combs)]
use super::{HalfOfEight, PrimeField};
#[cfg(gf255_combs)]
use crate::arch::LimbVector;
#[cfg(gf255_combs)]
use crate::arch::{EightLimbs, FourLimbs};
use crate::arch::{Mul52, enter, opaque};
use limbs::{Limbs, limbs};

pub(crate) type Ifma<V, M> = InLanes<Radix51<V, M>, 5>;

#[derive(Clone, Copy)]
pub(crate) struct Radix51<V, M>(PhantomData<(V, M)>);

/// Inlines an operation, but not with its assertions, which would take minutes to compile.
macro_rules! inline_unless_checked {
    ($limbs:expr, $body:expr) => {
        if cfg!(debug_assertions) { enter!($limbs[0].cpu(), $body) } else { $body }
    };
}

impl<V: Mul52, M: Modulus> Radix<5> for Radix51<V, M> {
    type Vector = V;
    type Modulus = M;
    const BITS: u32 = 51;
    const HOLDS_ANY_SUM: bool = true;

    #[inline(always)]
    fn add_c_times(sum: V, bit: V) -> V {
        sum.add_low_product(bit, V::splat(sum.cpu(), M::C.into()))
    }

    #[inline(always)]
    fn mul(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        limbs::carry_positive(Self::mul_loose(a, b), M::C.into())
    }

    #[inline(always)]
    fn square(a: &Limbs<V>) -> Limbs<V> {
        limbs::carry_positive(Self::square_loose(a), M::C.into())
    }

    #[inline(always)]
    fn mul_loose(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        if const { V::LANES == 4 } {
            return Self::mul_shallow(a, b);
        }
        inline_unless_checked!(a, limbs::mul::<V, M>(a, b))
    }

    #[inline(always)]
    fn mul_shallow(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        inline_unless_checked!(a, limbs::mul_shallow::<V, M>(a, b))
    }

    #[inline(always)]
    fn square_loose(a: &Limbs<V>) -> Limbs<V> {
        inline_unless_checked!(a, limbs::square::<V, M>(a))
    }

    #[inline(always)]
    fn mul_small_loose(a: &Limbs<V>, factor: V) -> Limbs<V> {
        limbs::mul_small(*a, factor, M::C.into())
    }

    #[inline(always)]
    fn carry(x: Limbs<V>, _: Size) -> Limbs<V> {
        inline_unless_checked!(x, limbs::carry(x, M::C.into()))
    }

    #[inline(always)]
    fn scale<const LANES: usize>(x: Limbs<V>, factors: [i64; LANES]) -> Limbs<V> {
        let counts = V::from_fn(x[0].cpu(), |lane| factors[lane].trailing_zeros().into());
        let mut negative = 0;
        for (lane, factor) in factors.into_iter().enumerate() {
            negative |= u8::from(factor < 0) << lane;
        }
        // Hidden, these stay one instruction each.
        let shifts = factors.iter().any(|factor| factor.abs() != 1);
        let counts = if shifts { counts.opaque() } else { counts };
        let negative = if negative == 0 { 0 } else { opaque(negative.into()) as u8 };
        limbs!(|i| x[i].shl_each(counts).neg_lanes(negative))
    }
}

#[cfg(gf255_combs)]
impl<M: Modulus> HalfOfEight for Ifma<FourLimbs, M> {
    type Eight = Ifma<EightLimbs, M>;

    #[inline(always)]
    fn join(self, high: Self) -> Self::Eight {
        InLanes(limbs!(|i| self.0[i].join(high.0[i])))
    }

    #[inline(always)]
    fn low_half(eight: <Self::Eight as PrimeField>::Loose) -> Self::Loose {
        LooseLanes { limbs: limbs!(|i| eight.limbs[i].low_half()), size: eight.size }
    }

    #[inline(always)]
    fn carried_low_half(eight: &Self::Eight) -> Self {
        Self(limbs!(|i| eight.0[i].low_half()))
    }

    #[inline(always)]
    fn transposed(values: [Self; 4]) -> [Self; 4] {
        let cpu = values[0].cpu();
        limbs!(j, Self(limbs!(|k| FourLimbs::from_fn(cpu, |i| values[i].0[k].lane(j)))), 0 1 2 3)
    }
}
