//! GF(2^254) = GF(2^127)\[u\] / (u² + u + 1), where GF(2^127) = GF(2)\[z\] / (z^127 + z^63 + 1).
//!
//! An element is x₀ + u·x₁. Each half takes 128 bits, and is reduced only modulo z times the
//! modulus, so that z^128 = z^64 + z falls on word borders. Every bit pattern is an element.
//!
//! No element fits the registers of a `narrow` CPU, so there the operations are calls.

mod linear;
#[cfg(narrow)]
mod narrow;
#[cfg(not(narrow))]
mod norms;
mod subfield;
#[cfg(test)]
mod tests;
#[cfg(not(narrow))]
mod wide;

use crate::arch::{BIT_SHUFFLE, BinaryCpu, Pair, Vector, enter};
use crate::ct::{LaneMask, Mask, Select};
#[cfg(not(narrow))]
pub(crate) use norms::Norms;
use subfield::Gf127;

/// One element in memory, the same for every backend: the low words of x₀ and x₁, then their
/// high words.
pub(crate) type Element = [u64; 4];

pub(crate) const fn element(x0: u128, x1: u128) -> Element {
    [x0 as u64, x1 as u64, (x0 >> 64) as u64, (x1 >> 64) as u64]
}

#[inline(always)]
pub(crate) fn from_bytes(bytes: &[u8; 32]) -> Element {
    let half = |index: usize| u128::from_le_bytes(bytes.as_chunks().0[index]);
    element(half(0), half(1))
}

/// Whether bits 127 and 255 are clear.
#[inline(always)]
pub(crate) fn is_canonical(bytes: &[u8; 32]) -> Mask {
    Mask::is_zero(((bytes[15] | bytes[31]) >> 7).into())
}

/// One element per lane. The halves are interleaved as in [`Element`], so that one shift or
/// reduction serves both, with no shuffle.
#[derive(Clone, Copy)]
pub(crate) struct Gf254<V>(Pair<V>);

impl<V: Vector> Gf254<V> {
    #[inline(always)]
    pub(crate) fn splat(cpu: V::Cpu, element: Element) -> Self {
        Self(V::splat_pair(cpu, element))
    }

    #[inline(always)]
    pub(crate) fn from_fn(cpu: V::Cpu, element: impl Fn(usize) -> Element) -> Self {
        Self::from_words(
            V::from_fn(cpu, |lane| element(lane).as_chunks().0[0]),
            V::from_fn(cpu, |lane| element(lane).as_chunks().0[1]),
        )
    }

    #[inline(always)]
    pub(crate) fn from_words(low: V, high: V) -> Self {
        Self(Pair { low, high })
    }

    #[inline(always)]
    pub(crate) fn cpu(self) -> V::Cpu {
        self.0.low.cpu()
    }

    /// The constant `value` in every lane, on the backend of `self`.
    #[inline(always)]
    pub(crate) fn constant(self, value: Element) -> Self {
        Self::splat(self.cpu(), value)
    }

    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> Element {
        V::pair_lane(&self.0, index)
    }

    /// The canonical bytes of one lane.
    #[inline(always)]
    pub(crate) fn encode(self, lane: usize) -> [u8; 32] {
        let mut bytes = [0; 32];
        let words = self.canonical().halves();
        let words = [words[0].0.lane(lane), words[1].0.lane(lane)];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(words.as_flattened()) {
            *bytes = word.to_le_bytes();
        }
        bytes
    }

    #[inline(always)]
    fn halves(self) -> [Gf127<V>; 2] {
        [Gf127(self.0.low.low_words(self.0.high)), Gf127(self.0.low.high_words(self.0.high))]
    }

    #[inline(always)]
    fn from_halves(x0: Gf127<V>, x1: Gf127<V>) -> Self {
        Self::from_words(x0.0.low_words(x1.0), x0.0.high_words(x1.0))
    }

    /// Clears bit 127 of each half, by z^127 = z^63 + 1.
    #[inline(always)]
    fn canonical(self) -> Self {
        let top = self.0.high >> 63;
        Self::from_words(self.0.low ^ top ^ (top << 63), self.0.high ^ (top << 63))
    }

    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn is_zero(self) -> LaneMask<V> {
        let Self(Pair { low, high }) = self.canonical();
        LaneMask::is_zero(low ^ high ^ (low & high))
    }

    /// Whether the trace, which is bit 0 of the canonical x₁, is 1.
    #[inline(always)]
    pub(crate) fn has_trace_one(self) -> LaneMask<V> {
        LaneMask::top_bit((self.0.low << 63) ^ self.0.high)
    }

    /// Sets bit 0 of the canonical x₀ to bit 0 of `bit`.
    #[inline(always)]
    pub(crate) fn with_bit_0(self, bit: u8) -> Self {
        let (Self(Pair { low, high }), cpu) = (self.canonical(), self.cpu());
        let change = (low ^ V::splat(cpu, [bit.into(), 0])) & V::splat(cpu, [1, 0]);
        Self::from_words(low ^ change, high)
    }

    /// `self` where `mask` is set, and zero elsewhere.
    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn only_if(self, mask: LaneMask<V>) -> Self {
        Self::from_words(mask.keep(self.0.low), mask.keep(self.0.high))
    }

    /// `other` where `mask` is set, and `self` elsewhere. Where it is set, `self` must be zero.
    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn take_if(self, mask: LaneMask<V>, other: Self) -> Self {
        Self::from_words(mask.fill(self.0.low, other.0.low), mask.fill(self.0.high, other.0.high))
    }

    /// The Frobenius map φ(x) = x^(2^127) = (x₀ + x₁) + u·x₁.
    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn conjugate(self) -> Self {
        let zero = V::splat(self.cpu(), [0; 2]);
        self + Self::from_words(self.0.low.high_words(zero), self.0.high.high_words(zero))
    }

    /// u·x = x₁ + u·(x₀ + x₁).
    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn mul_u(self) -> Self {
        let x1 = V::splat(self.cpu(), [0, !0]);
        Self::from_words(
            self.0.low.swap_words() ^ (self.0.low & x1),
            self.0.high.swap_words() ^ (self.0.high & x1),
        )
    }

    /// z^n·x, for 0 < n < 64.
    #[inline(always)]
    pub(crate) fn mul_z_pow(self, n: u32) -> Self {
        let overflow = self.0.high >> (64 - n);
        Self::from_words(
            (self.0.low << n) ^ (overflow << 1),
            (self.0.high << n) ^ (self.0.low >> (64 - n)) ^ overflow,
        )
    }

    /// (1 + z^`N`)·x, for 0 < `N` < 64.
    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn mul_1_plus_z_pow<const N: u32>(self) -> Self {
        self + self.mul_z_pow(N)
    }

    /// With one lane, where AVX2 has two that only products cannot use, both squares come at once.
    #[inline(always)]
    pub(crate) fn square_both(a: Self, b: Self) -> [Self; 2] {
        if const { V::LANES > 1 || <V::Cpu as BinaryCpu>::Many::LANES != 2 } {
            return [a.square(), b.square()];
        }
        let (cpu, both) = (a.cpu(), [a.lane(0), b.lane(0)]);
        let squares =
            Gf254::<<V::Cpu as BinaryCpu>::Many>::from_fn(cpu, |lane| both[lane]).square();
        [Self::splat(cpu, squares.lane(0)), Self::splat(cpu, squares.lane(1))]
    }

    /// √x = √(x₀ + x₁) + u·√x₁, where √(e(z²) + z·o(z²)) = e + (z^64 + z^32)·o.
    #[cfg_attr(narrow, inline(never))]
    #[cfg_attr(not(narrow), inline(always))]
    pub(crate) fn sqrt(self) -> Self {
        let x = self.conjugate();
        let (low, high) = (unshuffle_bits(x.0.low), unshuffle_bits(x.0.high));
        let low_half = V::splat(self.cpu(), [u32::MAX.into(); 2]);
        let even = (low & low_half) ^ (high << 32);
        let odd = (low >> 32) ^ high ^ (high & low_half);
        Self::from_words(even ^ (odd << 32), odd ^ (odd >> 32))
    }

    /// 1/x = φ(x) / (x·φ(x)), with one inversion in the subfield. Zero gives zero.
    #[inline(always)]
    pub(crate) fn invert(self) -> Self {
        enter!(self.cpu(), {
            let [x0, x1] = self.halves();
            let scale = ((x0 + x1).square() + x0 * x1).invert();
            Self::from_halves((x0 + x1) * scale, x1 * scale)
        })
    }

    /// Inverts 1 to `N` values for one inversion and 3M each (Montgomery's trick).
    /// Zero gives zero, and does not disturb its neighbours.
    #[inline(always)]
    pub(crate) fn invert_all<const N: usize>(cpu: V::Cpu, values: &mut [Self]) {
        if N == 1 {
            values[0] = values[0].invert();
            return;
        }
        enter!(cpu, {
            let one = Self::splat(cpu, element(1, 0));
            let mut before = [one; N];
            let mut product = one;
            for (before, &value) in before.iter_mut().zip(&*values) {
                *before = product;
                product = product * (value + one.only_if(value.is_zero()));
            }
            let mut inverse = product.invert();
            for (value, before) in values.iter_mut().zip(before).rev() {
                let is_zero = value.is_zero();
                let own_inverse = inverse * before;
                inverse = inverse * (*value + one.only_if(is_zero));
                *value = own_inverse + own_inverse.only_if(is_zero);
            }
        })
    }

    /// One of the two solutions of x² + x = self + u·Tr(self); the other is x + 1.
    /// "Faster Complete Formulas for the GLS254 Binary Curve", 2.1; two half-traces.
    #[inline(always)]
    pub(crate) fn qsolve(self) -> Self {
        let [d0, d1] = self.halves();
        // d₀ + x₁² needs trace zero, and a half-trace has that, as a sum of 64 conjugates.
        let x1 = d1.half_trace() + d0.trace();
        Self::from_halves((d0 + x1.square()).half_trace(), x1)
    }
}

/// Gathers the even bits of each word in its low half, and the odd ones in its high half.
#[inline(always)]
fn unshuffle_bits<V: Vector>(mut words: V) -> V {
    for (distance, movers) in BIT_SHUFFLE.into_iter().rev() {
        let difference = (words ^ (words >> distance)) & V::splat(words.cpu(), [movers; 2]);
        words = words ^ difference ^ (difference << distance);
    }
    words
}

impl<V: Vector> Select<LaneMask<V>> for Gf254<V> {
    #[inline(always)]
    fn select(mask: LaneMask<V>, if_true: Self, if_false: Self) -> Self {
        if_false + (if_true + if_false).only_if(mask)
    }
}
