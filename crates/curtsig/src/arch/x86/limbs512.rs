//! [`LimbVector`] with AVX-512, in registers of 256 and 512 bits.
//!
//! Every `unsafe` block here rests on one argument: a vector holds the [`Avx512`] token, the
//! intrinsics touch no memory, and the transmuted types are plain bits of one size.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::Avx512;
#[cfg(gf255)]
use crate::arch::MAX_LANES;
use crate::arch::limbs::Scheduled;
use crate::arch::{LimbVector, Mul52};

#[derive(Clone, Copy)]
pub(crate) struct FourLimbs(__m256i, Avx512);

#[derive(Clone, Copy)]
pub(crate) struct EightLimbs(__m512i, Avx512);

impl FourLimbs {
    /// `self` in the low four lanes, and `high` in the others.
    #[cfg(any(gf255, feature = "tables"))]
    #[inline(always)]
    pub(crate) fn join(self, high: Self) -> EightLimbs {
        // SAFETY: see the module's comment.
        let raw = unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(self.0), high.0) };
        EightLimbs(raw, self.1)
    }

    #[cfg(any(gf255_combs, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn widened(self) -> EightLimbs {
        self.join(self)
    }
}

impl EightLimbs {
    #[cfg(any(gf255, feature = "tables"))]
    #[inline(always)]
    pub(crate) fn low_half(self) -> FourLimbs {
        // SAFETY: see the module's comment.
        FourLimbs(unsafe { _mm512_castsi512_si256(self.0) }, self.1)
    }
}

/// What the two widths have in common, which is all but the names of their intrinsics.
macro_rules! limb_vector {
    (
        $vector:ident, $raw:ty, $lanes:literal, $register:ident;
        operators: $($operator:ident::$method:ident = $intrinsic:ident),*;
        shifts: $shl:ident, $shr:ident;
        products: $low:ident, $high:ident, $whole:ident;
        others: $splat:ident, $widen:ident, $masked_sub:ident, $permute:ident, $eq:ident, $spread:ident;
        $($own:tt)*
    ) => {
        impl LimbVector for $vector {
            type Cpu = Avx512;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn cpu(self) -> Avx512 {
                self.1
            }

            #[inline(always)]
            fn splat(cpu: Avx512, word: u64) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $splat(word as i64) }, cpu)
            }

            #[inline(always)]
            fn from_fn(cpu: Avx512, word: impl Fn(usize) -> u64) -> Self {
                let mut words = [0; $lanes];
                for (lane, slot) in words.iter_mut().enumerate() {
                    *slot = word(lane);
                }
                // SAFETY: see the module's comment.
                Self(unsafe { transmute::<[u64; $lanes], $raw>(words) }, cpu)
            }

            #[cfg(gf255)]
            #[inline(always)]
            fn from_digits(cpu: Avx512, digits: &[i16; MAX_LANES]) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $widen(transmute::<[i16; 8], __m128i>(*digits)) }, cpu)
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> u64 {
                // SAFETY: see the module's comment.
                unsafe { transmute::<$raw, [u64; $lanes]>(self.0)[index] }
            }

            #[inline(always)]
            fn shl_each(self, counts: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $shl(self.0, counts.0) }, self.1)
            }

            #[cfg(gf255)]
            #[inline(always)]
            fn neg_lanes(self, lanes: u8) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $masked_sub(self.0, lanes, $splat(0), self.0) }, self.1)
            }

            #[inline(always)]
            fn permute(self, sources: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $permute(sources.0, self.0) }, self.1)
            }

            #[inline(always)]
            fn opaque(self) -> Self {
                #[target_feature(enable = "avx512f")]
                #[inline]
                fn opaque(mut raw: $raw) -> $raw {
                    // SAFETY: the assembly is a comment.
                    unsafe {
                        asm!("/* {} */", inout($register) raw, options(pure, nomem, nostack, preserves_flags));
                    }
                    raw
                }
                // SAFETY: see the module's comment.
                Self(unsafe { opaque(self.0) }, self.1)
            }

            /// The mask stays in a vector register, where it cannot become that of a masked load.
            #[inline(always)]
            fn eq_mask(self, other: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $spread($eq(self.0, other.0)) }, self.1).opaque()
            }

            $($own)*
        }

        impl Scheduled for $vector {}

        impl Mul52 for $vector {
            #[inline(always)]
            fn add_low_product(self, a: Self, b: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $low(self.0, a.0, b.0) }, self.1)
            }

            #[inline(always)]
            fn add_high_product(self, a: Self, b: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $high(self.0, a.0, b.0) }, self.1)
            }

            #[cfg(gf255)]
            #[inline(always)]
            fn wrapping_mul(self, other: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $whole(self.0, other.0) }, self.1)
            }
        }

        $(impl $operator for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $intrinsic(self.0, other.0) }, self.1)
            }
        })*

        impl Shl<u32> for $vector {
            type Output = Self;
            #[inline(always)]
            fn shl(self, count: u32) -> Self {
                self.shl_each(Self::splat(self.1, count.into()))
            }
        }

        impl Shr<u32> for $vector {
            type Output = Self;
            #[inline(always)]
            fn shr(self, count: u32) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $shr(self.0, _mm_cvtsi32_si128(count as i32)) }, self.1)
            }
        }
    };
}

limb_vector! {
    FourLimbs, __m256i, 4, ymm_reg;
    operators: Add::add = _mm256_add_epi64, Sub::sub = _mm256_sub_epi64,
        BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256;
    shifts: _mm256_sllv_epi64, _mm256_srl_epi64;
    products: _mm256_madd52lo_epu64, _mm256_madd52hi_epu64, _mm256_mullo_epi64;
    others: _mm256_set1_epi64x, _mm256_cvtepi16_epi64, _mm256_mask_sub_epi64, _mm256_permutexvar_epi64,
        _mm256_cmpeq_epi64_mask, _mm256_movm_epi64;

    #[cfg(any(gf255_combs, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn lookup(entries: &[u64; 16], index: Self) -> Self {
        EightLimbs::lookup(entries, index.widened()).low_half()
    }

    #[cfg(any(gf255, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn transposed(cpu: Avx512, words: impl Fn(usize) -> [u64; 4]) -> [Self; 4] {
        let [w0, w1, w2, w3] = EightLimbs::transposed(cpu, #[inline(always)] |lane| words(lane % 4));
        [w0.low_half(), w1.low_half(), w2.low_half(), w3.low_half()]
    }
}

limb_vector! {
    EightLimbs, __m512i, 8, zmm_reg;
    operators: Add::add = _mm512_add_epi64, Sub::sub = _mm512_sub_epi64,
        BitAnd::bitand = _mm512_and_si512, BitOr::bitor = _mm512_or_si512, BitXor::bitxor = _mm512_xor_si512;
    shifts: _mm512_sllv_epi64, _mm512_srl_epi64;
    products: _mm512_madd52lo_epu64, _mm512_madd52hi_epu64, _mm512_mullo_epi64;
    others: _mm512_set1_epi64, _mm512_cvtepi16_epi64, _mm512_mask_sub_epi64, _mm512_permutexvar_epi64,
        _mm512_cmpeq_epi64_mask, _mm512_movm_epi64;

    /// Word by word, the compiler would insert all 32.
    #[cfg(any(gf255, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn transposed(cpu: Avx512, words: impl Fn(usize) -> [u64; 4]) -> [Self; 4] {
        let rows = [[words(0), words(2)], [words(1), words(3)], [words(4), words(6)], [words(5), words(7)]];
        // SAFETY: see the module's comment.
        unsafe {
            let mut joined = [_mm512_setzero_si512(); 4];
            for (joined, row) in joined.iter_mut().zip(rows) {
                let [low, high] = transmute::<[[u64; 4]; 2], [__m256i; 2]>(row);
                *joined = FourLimbs(low, cpu).join(FourLimbs(high, cpu)).0;
            }
            let [a, b, c, d] = joined;
            let even = [_mm512_unpacklo_epi64(a, b), _mm512_unpacklo_epi64(c, d)];
            let odd = [_mm512_unpackhi_epi64(a, b), _mm512_unpackhi_epi64(c, d)];
            [
                Self(_mm512_shuffle_i64x2::<0b10_00_10_00>(even[0], even[1]), cpu),
                Self(_mm512_shuffle_i64x2::<0b10_00_10_00>(odd[0], odd[1]), cpu),
                Self(_mm512_shuffle_i64x2::<0b11_01_11_01>(even[0], even[1]), cpu),
                Self(_mm512_shuffle_i64x2::<0b11_01_11_01>(odd[0], odd[1]), cpu),
            ]
        }
    }

    /// One instruction. Left to itself, the compiler makes an exchange of three.
    #[cfg(feature = "qdsa-kummer")]
    #[inline(always)]
    fn choose(self, if_true: Self, if_false: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm512_ternarylogic_epi64::<0xCA>(self.0, if_true.0, if_false.0) }, self.1)
    }

    #[cfg(any(gf255_combs, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn lookup(entries: &[u64; 16], index: Self) -> Self {
        // SAFETY: see the module's comment.
        unsafe {
            let [low, high] = transmute::<[u64; 16], [__m512i; 2]>(*entries);
            Self(_mm512_permutex2var_epi64(low, index.0, high), index.1)
        }
    }
}
