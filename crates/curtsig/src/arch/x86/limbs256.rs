//! [`LimbVector`] with AVX2.
//!
//! Every `unsafe` block here rests on one argument: a vector holds a token that proves AVX2, the
//! intrinsics touch no memory, and the transmuted types are plain bits of one size.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::adx::HasAdx;
#[cfg(gf255)]
use crate::arch::MAX_LANES;
use crate::arch::limbs::Scheduled;
use crate::arch::{LimbVector, Mul32};

#[derive(Clone, Copy)]
pub(crate) struct Avx2Limbs<C>(pub(super) __m256i, pub(super) C);

/// Methods that are one intrinsic on two vectors.
macro_rules! methods {
    ($($method:ident: $intrinsic:expr),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: see the module's comment.
            Self(unsafe { $intrinsic(self.0, other.0) }, self.1)
        }
    )*};
}

impl<C: HasAdx> Avx2Limbs<C> {
    #[inline(always)]
    fn new(cpu: C, words: [u64; 4]) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { transmute::<[u64; 4], __m256i>(words) }, cpu)
    }

    methods!(equal: _mm256_cmpeq_epi64, permute_halves: _mm256_permutevar8x32_epi32);
    #[cfg(any(gf255, all(feature = "qdsa-kummer", feature = "tables")))]
    methods!(low_words: _mm256_unpacklo_epi64, high_words: _mm256_unpackhi_epi64);
    #[cfg(any(gf255, all(feature = "qdsa-kummer", feature = "tables")))]
    methods!(low_halves: _mm256_permute2x128_si256::<0x20>, high_halves: _mm256_permute2x128_si256::<0x31>);
    #[cfg(any(gf255_combs, all(feature = "qdsa-kummer", feature = "tables")))]
    methods!(lookup_bytes: _mm256_shuffle_epi8, saturating_add_bytes: _mm256_adds_epu8);
}

impl<C: HasAdx> LimbVector for Avx2Limbs<C> {
    type Cpu = C;
    const LANES: usize = 4;

    #[inline(always)]
    fn cpu(self) -> C {
        self.1
    }

    #[inline(always)]
    fn splat(cpu: C, word: u64) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_set1_epi64x(word as i64) }, cpu)
    }

    #[inline(always)]
    fn from_fn(cpu: C, word: impl Fn(usize) -> u64) -> Self {
        Self::new(cpu, [word(0), word(1), word(2), word(3)])
    }

    #[cfg(any(gf255, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn transposed(cpu: C, words: impl Fn(usize) -> [u64; 4]) -> [Self; 4] {
        let (a, b) = (Self::new(cpu, words(0)), Self::new(cpu, words(1)));
        let (c, d) = (Self::new(cpu, words(2)), Self::new(cpu, words(3)));
        let (low, high) =
            ([a.low_halves(c), b.low_halves(d)], [a.high_halves(c), b.high_halves(d)]);
        [
            low[0].low_words(low[1]),
            low[0].high_words(low[1]),
            high[0].low_words(high[1]),
            high[0].high_words(high[1]),
        ]
    }

    #[cfg(gf255)]
    #[inline(always)]
    fn from_digits(cpu: C, digits: &[i16; MAX_LANES]) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_cvtepi16_epi64(transmute::<[i16; 8], __m128i>(*digits)) }, cpu)
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> u64 {
        // SAFETY: see the module's comment.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0)[index] }
    }

    methods!(shl_each: _mm256_sllv_epi64);

    #[cfg(gf255)]
    #[inline(always)]
    fn neg_lanes(self, lanes: u8) -> Self {
        let signs = Self::from_fn(self.1, |lane| u64::from(lanes >> lane & 1).wrapping_neg());
        (self ^ signs) - signs
    }

    /// AVX2 has such a permutation only for the halves of lanes.
    #[inline(always)]
    fn permute(self, sources: Self) -> Self {
        self.permute_halves(sources << 1 | sources << 33 | Self::splat(self.1, 1 << 32))
    }

    /// A shuffle of bytes takes one of two entries, or gives zero if a byte's top bit is set.
    #[cfg(any(gf255_combs, all(feature = "qdsa-kummer", feature = "tables")))]
    #[inline(always)]
    fn lookup(entries: &[u64; 16], index: Self) -> Self {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let splat = |word| Self::splat(index.1, word);
        let low_byte = Self::new(index.1, [0, 8 * EACH_BYTE, 0, 8 * EACH_BYTE]);
        let addresses =
            ((index & splat(15)) << 3).lookup_bytes(low_byte) | splat(0x0706_0504_0302_0100);
        let mut found = splat(0);
        for (pair, &[a, b]) in (0..).zip(entries.as_chunks().0) {
            // Only the 16 addresses of this pair stay below 0x80.
            let bytes = (addresses ^ splat(16 * pair * EACH_BYTE))
                .saturating_add_bytes(splat(0x70 * EACH_BYTE));
            found = found | Self::new(index.1, [a, b, a, b]).lookup_bytes(bytes);
        }
        found
    }

    /// Each lane masks its own entries, four at a time, and the four results are folded together.
    #[cfg(gf255_combs)]
    #[inline(always)]
    fn lookup_by_lane<'a>(
        sharing: usize,
        entries: impl Fn(usize) -> &'a [u64; 16],
        index: Self,
    ) -> Self {
        let cpu = index.1;
        if sharing == 4 {
            return Self::lookup(entries(0), index);
        }
        let mut found = [Self::splat(cpu, 0); 4];
        for (lane, found) in found.iter_mut().enumerate() {
            let index = (index & Self::splat(cpu, 15)).permute(Self::splat(cpu, lane as u64));
            for (first, &four) in (0..).step_by(4).zip(entries(lane).as_chunks().0) {
                let hit = index.eq_mask(Self::from_fn(cpu, |i| first + i as u64));
                *found = *found | (hit & Self::new(cpu, four));
            }
        }
        let [a, b, c, d] = found;
        let (ab, cd) = (a.low_words(b) | a.high_words(b), c.low_words(d) | c.high_words(d));
        ab.low_halves(cd) | ab.high_halves(cd)
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn opaque(mut raw: __m256i) -> __m256i {
            // SAFETY: the assembly is a comment.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) raw, options(pure, nomem, nostack, preserves_flags));
            }
            raw
        }
        // SAFETY: see the module's comment.
        Self(unsafe { opaque(self.0) }, self.1)
    }

    #[cfg(feature = "qdsa-kummer")]
    #[inline(always)]
    fn choose(self, if_true: Self, if_false: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_blendv_epi8(if_false.0, if_true.0, self.0) }, self.1)
    }

    #[inline(always)]
    fn eq_mask(self, other: Self) -> Self {
        self.equal(other).opaque()
    }
}

impl<C: HasAdx> Scheduled for Avx2Limbs<C> {
    #[inline(always)]
    fn by_now(self) -> Self {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn by_now(mut raw: __m256i) -> __m256i {
            // SAFETY: the assembly is a comment.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) raw, options(nomem, nostack, preserves_flags))
            };
            raw
        }
        // SAFETY: see the module's comment.
        Self(unsafe { by_now(self.0) }, self.1)
    }
}

impl<C: HasAdx> Mul32 for Avx2Limbs<C> {
    methods!(mul_low_halves: _mm256_mul_epu32);
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $intrinsic:ident),*) => {$(
        impl<C: HasAdx> $operator for Avx2Limbs<C> {
            type Output = Self;
            methods!($method: $intrinsic);
        }
    )*};
}

operators! {
    Add::add = _mm256_add_epi64, Sub::sub = _mm256_sub_epi64,
    BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256
}

impl<C: HasAdx> Shl<u32> for Avx2Limbs<C> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(count as i32)) }, self.1)
    }
}

impl<C: HasAdx> Shr<u32> for Avx2Limbs<C> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(count as i32)) }, self.1)
    }
}
