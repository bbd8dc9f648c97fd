//! [`Bitwise`] in vector registers.
//!
//! Every `unsafe` block here calls intrinsics that touch no memory, or converts between plain bits
//! of one size. A value is made only by `load`, from a token that proves its instructions.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Avx2, Avx2Vpclmul, Avx512, X86};
use crate::arch::{Bitwise, BitwiseCpu};

/// AVX-512 has a register for each of the 25 words, and does three-input logic in one instruction.
/// That beats the integer unit even for one state.
impl BitwiseCpu for Avx512 {
    type One = One;
    type Many = Eight;
}

impl BitwiseCpu for Avx2Vpclmul {
    type One = u64;
    type Many = Four;
}

impl BitwiseCpu for Avx2 {
    type One = u64;
    type Many = Four;
}

/// The low word counts.
#[derive(Clone, Copy)]
pub(crate) struct One(__m128i);

#[derive(Clone, Copy)]
pub(crate) struct Four(__m256i);

#[derive(Clone, Copy)]
pub(crate) struct Eight(__m512i);

macro_rules! avx512 {
    ($name:ident, $raw:ty, $lanes:literal, $splat:ident, $xor:ident, $logic:ident, $rotate:ident) => {
        impl Bitwise<Avx512> for $name {
            #[cfg(shake_batches)]
            const LANES: usize = $lanes;

            #[inline(always)]
            fn load(_: Avx512, words: &[u64]) -> Self {
                let mut all = [0; size_of::<$raw>() / 8];
                all[..$lanes].copy_from_slice(&words[..$lanes]);
                // SAFETY: see the module's comment.
                Self(unsafe { transmute::<[u64; _], $raw>(all) })
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: see the module's comment.
                let all = unsafe { transmute::<$raw, [u64; size_of::<$raw>() / 8]>(self.0) };
                words[..$lanes].copy_from_slice(&all[..$lanes]);
            }

            #[inline(always)]
            fn xor_word(self, word: u64) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $xor(self.0, $splat(word as i64)) })
            }

            #[inline(always)]
            fn xor3(self, a: Self, b: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $logic::<0x96>(self.0, a.0, b.0) })
            }

            #[inline(always)]
            fn xor_and_not(self, a: Self, b: Self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $logic::<0xD2>(self.0, a.0, b.0) })
            }

            #[inline(always)]
            fn rotate_left(self, count: u32) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $rotate(self.0, $splat(count.into())) })
            }
        }
    };
}

avx512! { One, __m128i, 1, _mm_set1_epi64x, _mm_xor_si128, _mm_ternarylogic_epi64, _mm_rolv_epi64 }
avx512! { Eight, __m512i, 8, _mm512_set1_epi64, _mm512_xor_si512, _mm512_ternarylogic_epi64, _mm512_rolv_epi64 }

impl<C: X86> Bitwise<C> for Four {
    #[cfg(shake_batches)]
    const LANES: usize = 4;

    #[inline(always)]
    fn load(_: C, words: &[u64]) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { transmute::<[u64; 4], __m256i>([words[0], words[1], words[2], words[3]]) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: see the module's comment.
        words[..4].copy_from_slice(&unsafe { transmute::<__m256i, [u64; 4]>(self.0) });
    }

    #[inline(always)]
    fn xor_word(self, word: u64) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_xor_si256(self.0, _mm256_set1_epi64x(word as i64)) })
    }

    #[inline(always)]
    fn xor3(self, a: Self, b: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_xor_si256(self.0, _mm256_xor_si256(a.0, b.0)) })
    }

    #[inline(always)]
    fn xor_and_not(self, a: Self, b: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_xor_si256(self.0, _mm256_andnot_si256(a.0, b.0)) })
    }

    #[inline(always)]
    fn rotate_left(self, count: u32) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe {
            let up = _mm256_sllv_epi64(self.0, _mm256_set1_epi64x(count.into()));
            _mm256_or_si256(up, _mm256_srlv_epi64(self.0, _mm256_set1_epi64x((64 - count).into())))
        })
    }
}
