//! Five signed limbs of radix 2^51, each an integer in a double. **For public data only.**
//!
//! Sizes are in units of 2^50. A carried limb is at most 1 + 2^−30, and that of a product by a small
//! factor 1 + 1/16. A double holds every integer up to 8.

#[cfg(test)]
mod proofs;

use core::marker::PhantomData;

use super::Modulus;
use super::in_lanes::{InLanes, Radix, Size, each_limb};
use crate::arch::{Doubles, Floats, enter};

pub(crate) type FmaLanes<V, M> = InLanes<RadixOfDoubles<V, M>, 5>;

#[derive(Clone, Copy)]
pub(crate) struct RadixOfDoubles<V, M>(PhantomData<(V, M)>);

type Limbs<V> = [V; 5];

const RADIX: f64 = (1u64 << 51) as f64;
/// From here to twice as much, a double's low bits are those of an integer.
const INTEGERS: f64 = 2.0 * RADIX;
const MOST_ELEMENTS: u32 = 7;

/// For an integer below 2^52.
#[inline(always)]
fn to_double<V: Doubles>(integer: V) -> V {
    let offset = integer.constant(INTEGERS);
    (integer | offset).minus(offset)
}

/// A sum of products, exactly: `high` − `START` + `low`.
///
/// From 2^103 on, doubles are multiples of 2^51. So a product that is added to `high` is rounded to
/// one, and a second FMA finds the rest, which is at most a unit. Products of 4 units squared cannot
/// take `high` below 2^103; more than 3 may take it past 2^104, where a rest is at most 2 units.
#[derive(Clone, Copy)]
struct Column<V> {
    high: V,
    low: V,
}

const START: f64 = 12.25 * RADIX * RADIX / 4.0;

impl<V: Floats> Column<V> {
    /// To add −0 takes no instruction.
    #[inline(always)]
    fn empty(like: V) -> Self {
        Self { high: like.constant(START), low: like.constant(-0.0) }
    }

    /// Adds a·b. It reads `a` twice, since an FMA overwrites one of its operands.
    #[inline(always)]
    fn and(self, a: &V, b: V) -> Self {
        self.with(a.read().mul_add(b, self.high), a.read(), b)
    }

    /// The same, from registers.
    #[inline(always)]
    fn plus(self, a: V, b: V) -> Self {
        self.with(a.mul_add(b, self.high), a, b)
    }

    #[inline(always)]
    fn with(self, high: V, a: V, b: V) -> Self {
        Self { high, low: self.low.plus(a.mul_add(b, self.high.minus(high))).by_now() }
    }

    /// What it adds to the next column.
    #[inline(always)]
    fn carry(self) -> V {
        self.high.mul_add(self.high.constant(1.0 / RADIX), self.high.constant(-START / RADIX))
    }

    /// Its limb, with what the column `below` adds.
    #[inline(always)]
    fn limb(self, below: Self) -> V {
        self.low.plus(below.carry())
    }
}

/// All limbs at once, for up to 32 units.
#[inline(always)]
fn carry<V: Floats>(x: Limbs<V>, c: u32) -> Limbs<V> {
    let rounder = x[0].constant(1.5 * INTEGERS);
    let carries =
        each_limb!(x, |i| x[i].mul_add(x[0].constant(1.0 / RADIX), rounder).minus(rounder));
    each_limb!(x, |i| {
        let kept = carries[i].mul_add(x[0].constant(-RADIX), x[i]);
        match i {
            0 => carries[4].mul_add(x[0].constant(c.into()), kept),
            _ => kept.plus(carries[i - 1]),
        }
    })
}

/// 2^255 = c, so each upper limb times c is one more product in a lower column. The middle column has
/// too many for one sum, and the rests of its two sums too many for a limb.
#[inline(always)]
fn mul<V: Floats>(
    [a0, a1, a2, a3, a4]: &Limbs<V>,
    [b0, b1, b2, b3, b4]: Limbs<V>,
    c: u32,
) -> Limbs<V> {
    let (zero, weight, one) = (Column::empty(b0), b0.constant(c.into()), b0.constant(1.0));
    let t8 = zero.and(a4, b4);
    let t4 = zero.and(a0, b4).and(a1, b3).and(a2, b2);
    let t5 = zero.and(a1, b4).and(a2, b3).and(a3, b2).and(a4, b1);
    let rest = zero.and(a3, b1).and(a4, b0).plus(t8.carry(), weight).plus(t4.low, one);
    let u5 = t5.limb(t4);
    let t6 = zero.and(a2, b4).and(a3, b3).and(a4, b2);
    let u5 = u5.plus(rest.carry()).by_now();
    let t7 = zero.and(a3, b4).and(a4, b3);
    let u6 = t6.limb(t5).by_now();
    let t0 = zero.and(a0, b0).plus(u5, weight);
    let (u7, u8) = (t7.limb(t6).by_now(), t8.limb(t7).by_now());
    let t1 = zero.and(a0, b1).and(a1, b0).plus(u6, weight);
    let t3 = zero.and(a0, b3).and(a1, b2).plus(u8, weight).and(a2, b1).and(a3, b0);
    let t2 = zero.and(a0, b2).and(a1, b1).and(a2, b0).plus(u7, weight);
    carry([t0.low, t1.limb(t0), t2.limb(t1), t3.limb(t2), rest.limb(t3)], c)
}

/// As [`mul`], where dᵢ = 2aᵢ.
#[inline(always)]
fn square<V: Floats>([a0, a1, a2, a3, a4]: &Limbs<V>, c: u32) -> Limbs<V> {
    let [d0, d1, d2, d3] = [a0.plus(*a0), a1.plus(*a1), a2.plus(*a2), a3.plus(*a3)];
    let (zero, weight) = (Column::empty(d0), d0.constant(c.into()));
    let t8 = zero.plus(a4.read(), a4.read());
    let t5 = zero.and(a4, d1).and(a3, d2);
    let t4 = zero.plus(a2.read(), a2.read()).and(a3, d1);
    let rest = zero.and(a4, d0).plus(t8.carry(), weight);
    let t6 = zero.plus(a3.read(), a3.read()).and(a4, d2);
    let u5 = t5.limb(t4).plus(rest.carry()).by_now();
    let middle = rest.low.plus(t4.low).by_now();
    let t7 = zero.and(a4, d3);
    let (u6, u7, u8) = (t6.limb(t5).by_now(), t7.limb(t6).by_now(), t8.limb(t7).by_now());
    let t0 = zero.plus(a0.read(), a0.read()).plus(u5, weight);
    let t3 = zero.and(a3, d0).plus(u8, weight).and(a2, d1);
    let t1 = zero.and(a1, d0).plus(u6, weight);
    let t2 = zero.plus(a1.read(), a1.read()).and(a2, d0).plus(u7, weight);
    carry([t0.low, t1.limb(t0), t2.limb(t1), t3.limb(t2), middle.plus(t3.carry())], c)
}

/// For a factor below 2^32. It needs no carry.
#[inline(always)]
fn mul_small<V: Floats>(a: &Limbs<V>, factor: V, c: u32) -> Limbs<V> {
    let zero = Column::empty(factor);
    let t = each_limb!([zero; 5], |i| zero.plus(a[i], factor));
    each_limb!(*a, |i| match i {
        0 => t[4].carry().mul_add(factor.constant(c.into()), t[0].low),
        _ => t[i].limb(t[i - 1]),
    })
}

impl<V: Doubles, M: Modulus> Radix<5> for RadixOfDoubles<V, M> {
    type Vector = V;
    type Modulus = M;
    const BITS: u32 = 51;
    const CALLS: bool = true;
    const SIGN_BIT: u64 = 1 << 63;

    #[inline(always)]
    fn from_integers(x: Limbs<V>) -> Limbs<V> {
        carry(each_limb!(x, |i| to_double(x[i])), M::C)
    }

    /// Adding q makes each limb positive.
    #[inline(always)]
    fn to_integers(x: Limbs<V>) -> Limbs<V> {
        each_limb!(x, |i| {
            let limb_of_q = RADIX - if i == 0 { M::C.into() } else { 1.0 };
            x[i].plus(x[i].constant(INTEGERS + limb_of_q)) ^ x[i].constant(INTEGERS)
        })
    }

    #[inline(always)]
    fn add_c_times(sum: V, bit: V) -> V {
        let splat = |word| V::splat(sum.cpu(), word);
        sum + ((splat(0) - bit) & splat(M::C.into()))
    }

    #[inline(never)]
    fn mul(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        enter!(a[0].cpu(), mul(a, *b, M::C))
    }

    #[inline(never)]
    fn square(a: &Limbs<V>) -> Limbs<V> {
        enter!(a[0].cpu(), square(a, M::C))
    }

    /// A product has no room to wait for its carry.
    #[inline(always)]
    fn mul_loose(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        Self::mul(a, b)
    }

    #[inline(always)]
    fn square_loose(a: &Limbs<V>) -> Limbs<V> {
        Self::square(a)
    }

    #[inline(always)]
    fn mul_shallow(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        mul(a, *b, M::C)
    }

    #[cfg(feature = "qdsa25519")]
    #[inline(always)]
    fn square_shallow(a: &Limbs<V>) -> Limbs<V> {
        square(a, M::C)
    }

    #[inline(always)]
    fn mul_small_loose(a: &Limbs<V>, factor: V) -> Limbs<V> {
        mul_small(a, to_double(factor), M::C)
    }

    #[inline(always)]
    fn carry(x: Limbs<V>, _: Size) -> Limbs<V> {
        carry(x, M::C)
    }

    #[inline(always)]
    fn holds(size: Size) -> bool {
        size.elements[0] + size.elements[1] <= MOST_ELEMENTS
    }

    /// Only the exponent changes.
    #[inline(always)]
    fn holds_multiple(_: Size) -> bool {
        true
    }

    #[inline(always)]
    fn add(a: V, b: V) -> V {
        a.plus(b)
    }

    #[inline(always)]
    fn sub(a: V, b: V) -> V {
        a.minus(b)
    }

    #[inline(always)]
    fn shl(limb: V, n: u32) -> V {
        limb.times(limb.constant((1 << n).into()))
    }

    #[inline(always)]
    fn scale<const LANES: usize>(x: Limbs<V>, factors: [i64; LANES]) -> Limbs<V> {
        let factors = V::from_fn(x[0].cpu(), |lane| (factors[lane] as f64).to_bits());
        each_limb!(x, |i| x[i].times(factors))
    }
}
