//! Conditions on secrets, as masks that the optimiser cannot see through.

use core::ops::{BitAnd, BitOr, Not};

#[cfg(feature = "gls254")]
use crate::arch::Vector;
use crate::arch::mask::{Word, ones_if, ones_if_zero};
#[cfg(schemes)]
use crate::arch::sub_words;
#[cfg(any(gf255, feature = "gls254"))]
use crate::arch::{Cpu, MAX_LANES};
use crate::arch::{mark_public, outline};

/// Makes public some bytes that come from a secret, so that code may branch on them.
#[cfg(qdsa)]
#[inline(always)]
pub(crate) fn declassify(bytes: [u8; 32]) -> [u8; 32] {
    mark_public(bytes)
}

/// A secret truth value: all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Mask(Word);

impl Mask {
    pub(crate) const FALSE: Self = Self(0);

    /// From a carry or a borrow.
    #[inline(always)]
    pub(crate) fn from_bit(bit: bool) -> Self {
        Self(ones_if(bit))
    }

    #[inline(always)]
    pub(crate) fn is_zero(word: u64) -> Self {
        Self(ones_if_zero(word))
    }

    #[inline(always)]
    pub(crate) fn equal<const N: usize>(a: &[u8; N], b: &[u8; N]) -> Self {
        Self::is_zero(a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b)).into())
    }

    /// Whether `a` comes before `b` in lexicographic order.
    #[cfg(schemes)]
    #[inline]
    pub(crate) fn precedes(a: &[u8; 32], b: &[u8; 32]) -> Self {
        let words = |bytes: &[u8; 32]| {
            let word = |i: usize| u64::from_be_bytes(bytes.as_chunks().0[i]);
            [word(3), word(2), word(1), word(0), 0]
        };
        Self::from_bit(sub_words(words(a), words(b))[4] & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn to_word(self) -> Word {
        self.0
    }

    /// Makes the value public. This is the only way to branch on a mask.
    #[inline(always)]
    pub(crate) fn declassify(self) -> bool {
        mark_public(self.to_word()) != 0
    }

    #[inline(always)]
    pub(crate) fn to_choice(self) -> subtle::Choice {
        (self.0 as u8 & 1).into()
    }

    #[inline(always)]
    pub(crate) fn from_choice(choice: subtle::Choice) -> Self {
        !Self::is_zero(choice.unwrap_u8().into())
    }
}

impl BitAnd for Mask {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A secret truth value for each lane of a field type.
#[cfg(any(gf255, feature = "gls254"))]
pub(crate) trait Masks: Copy {
    type Cpu: Cpu;
    /// A small secret number in each lane.
    type Numbers: Copy;
    const LANES: usize;

    /// The lanes whose (public) index satisfies `chosen`.
    #[cfg(any(combs, lanes))]
    fn lanes(cpu: Self::Cpu, chosen: impl Fn(usize) -> bool) -> Self;
    /// The size of each lane's digit, and whether it is negative.
    fn split_digits(cpu: Self::Cpu, digits: &[i16; MAX_LANES]) -> (Self::Numbers, Self);
    #[cfg(any(combs, lanes))]
    fn equals(numbers: Self::Numbers, value: u64) -> Self;
    fn lane(self, index: usize) -> Mask;
}

/// The masks of the binary field, whose lanes have two words.
#[cfg(feature = "gls254")]
#[derive(Clone, Copy)]
pub(crate) struct LaneMask<V>(V);

#[cfg(feature = "gls254")]
impl<V: Vector> LaneMask<V> {
    /// The lanes whose top bit is set.
    #[inline(always)]
    pub(crate) fn top_bit(vector: V) -> Self {
        Self(vector.high_words(vector).sign_mask())
    }

    #[inline(always)]
    pub(crate) fn is_zero(vector: V) -> Self {
        let words = vector.eq_mask(V::splat(vector.cpu(), [0; 2]));
        Self(words & words.swap_words())
    }

    /// Zeroes the other lanes of `vector`.
    #[inline(always)]
    pub(crate) fn keep(self, vector: V) -> V {
        self.0 & vector
    }

    /// `found`, which must be zero in these lanes, with those of `vector` in their place.
    #[inline(always)]
    pub(crate) fn fill(self, found: V, vector: V) -> V {
        found.take_if(self.0, vector)
    }
}

#[cfg(feature = "gls254")]
impl<V: Vector> Masks for LaneMask<V> {
    type Cpu = V::Cpu;
    /// The same number in both words of a lane.
    type Numbers = V;
    const LANES: usize = V::LANES;

    #[inline(always)]
    fn lanes(cpu: V::Cpu, chosen: impl Fn(usize) -> bool) -> Self {
        Self(V::from_fn(cpu, |lane| [u64::from(chosen(lane)).wrapping_neg(); 2]))
    }

    #[inline(always)]
    fn split_digits(cpu: V::Cpu, digits: &[i16; MAX_LANES]) -> (V, Self) {
        let digits = V::from_digits(cpu, digits);
        let sign = digits.sign_mask();
        ((digits ^ sign) - sign, Self(sign))
    }

    #[inline(always)]
    fn equals(numbers: V, value: u64) -> Self {
        Self(numbers.eq_mask(V::splat(numbers.cpu(), [value; 2])))
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Mask {
        Mask(self.0.lane(index)[0] as Word)
    }
}

/// The same truth value in all lanes, for a point that is spread over them.
#[cfg(all(lanes, gf255_combs))]
#[derive(Clone, Copy)]
pub(crate) struct AsOne<M>(pub(crate) M);

#[cfg(all(lanes, gf255_combs))]
impl<M: Masks> Masks for AsOne<M> {
    type Cpu = M::Cpu;
    type Numbers = M::Numbers;
    const LANES: usize = 1;

    #[inline(always)]
    fn lanes(cpu: M::Cpu, chosen: impl Fn(usize) -> bool) -> Self {
        Self(M::lanes(cpu, |_| chosen(0)))
    }

    #[inline(always)]
    fn split_digits(cpu: M::Cpu, digits: &[i16; MAX_LANES]) -> (M::Numbers, Self) {
        let (size, negative) = M::split_digits(cpu, &[digits[0]; MAX_LANES]);
        (size, Self(negative))
    }

    #[inline(always)]
    fn equals(numbers: M::Numbers, value: u64) -> Self {
        Self(M::equals(numbers, value))
    }

    #[inline(always)]
    fn lane(self, _: usize) -> Mask {
        self.0.lane(0)
    }
}

/// A value that can be chosen by a mask of type `M`, in constant time.
pub trait Select<M = Mask>: Copy {
    /// `if_true` where `mask` is set, and `if_false` elsewhere.
    fn select(mask: M, if_true: Self, if_false: Self) -> Self;
}

impl Select for u8 {
    #[inline(always)]
    fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        if_false ^ (mask.0 as u8 & (if_true ^ if_false))
    }
}

impl Select for u64 {
    #[inline(always)]
    fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        if_false ^ (mask.0.cast_signed() as Self & (if_true ^ if_false))
    }
}

impl<T: Select, const N: usize> Select for [T; N] {
    outline!(
        #[inline(always)]
        fn select(mask: Mask, if_true: Self, mut if_false: Self) -> Self {
            for (chosen, &if_true) in if_false.iter_mut().zip(&if_true) {
                *chosen = T::select(mask, if_true, *chosen);
            }
            if_false
        }
    );
}
