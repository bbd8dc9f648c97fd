//! [`Vector`] in registers of 128, 256 and 512 bits.
//!
//! Every `unsafe` block here calls intrinsics that touch no memory, and rests on one argument:
//! a vector holds a token, which proves its level (see [`X86`]). All tokens prove AVX2 and
//! PCLMULQDQ; anything more is behind a test of `LEVEL`, or in a [`Zmm`], whose token is
//! [`Avx512`].

use core::arch::{asm, x86_64::*};
use core::mem::transmute;
use core::ops::{BitAnd, BitXor, Shl, Shr, Sub};

use super::{Avx512, Level, X86};
use crate::arch::{BinaryCpu, Lane, MAX_LANES, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Xmm<C>(__m128i, C);

#[derive(Clone, Copy)]
pub(crate) struct Ymm<C>(__m256i, C);

#[derive(Clone, Copy)]
pub(crate) struct Zmm<C>(__m512i, C);

/// For `pshufb`: moves bit i of a nibble to bit 2i + `odd`.
const fn nibble_table(odd: u32) -> Lane {
    [0x1514_1110_0504_0100 << odd, 0x5554_5150_4544_4140 << odd]
}

/// For `gf2p8affineqb`: the same, for the nibble that starts at bit `start` of a byte.
const fn nibble_matrix(start: u32, odd: u32) -> Lane {
    [(0x0100_0200_0400_0800 << start) >> (8 * odd); 2]
}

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

/// What the three widths have in common, which is all but the names of their intrinsics.
macro_rules! vector {
    (
        impl[$($generics:tt)*] $vector:ty, $cpu:ty, $raw:ty, $lanes:literal, $register:ident, $feature:literal;
        operators: $xor:ident, $and:ident, $sub:ident, $shl:ident, $shr:ident, $shl_each:ident;
        words: $low:ident, $high:ident, $shuffle:ident, $widen:ident;
        bytes: $low_bytes:ident, $high_bytes:ident, $lookup_bytes:ident, $affine:ident;
        $($own:tt)*
    ) => {
        impl<$($generics)*> $vector {
            methods!(low_bytes: $low_bytes, high_bytes: $high_bytes, lookup_bytes: $lookup_bytes);
            methods!(affine_bytes: $affine::<0>);

            /// Keeps a mask in a vector register, where it cannot become that of a masked load.
            #[inline(always)]
            fn opaque(self) -> Self {
                #[target_feature(enable = $feature)]
                #[inline]
                fn hide(mut raw: $raw) -> $raw {
                    // SAFETY: the assembly is a comment.
                    unsafe {
                        asm!("/* {} */", inout($register) raw, options(pure, nomem, nostack, preserves_flags));
                    }
                    raw
                }
                // SAFETY: see the module's comment.
                Self(unsafe { hide(self.0) }, self.1)
            }

            /// Moves bit i of the nibble at bit `start` of each byte to bit 2i + `odd`.
            #[inline(always)]
            fn spread_nibbles(self, start: u32, odd: u32) -> Self {
                if <$cpu>::LEVEL >= Level::Avx512 {
                    return self.affine_bytes(Self::splat(self.1, nibble_matrix(start, odd)));
                }
                let nibbles = (self >> start) & Self::splat(self.1, [u64::MAX / 17; 2]);
                Self::splat(self.1, nibble_table(odd)).lookup_bytes(nibbles)
            }
        }

        impl<$($generics)*> Vector for $vector {
            type Cpu = $cpu;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn cpu(self) -> $cpu {
                self.1
            }

            #[inline(always)]
            fn load(cpu: $cpu, lanes: &[Lane]) -> Self {
                let lanes: [Lane; $lanes] = lanes.as_chunks().0[0];
                // SAFETY: both types are plain bits of one size.
                Self(unsafe { transmute::<[Lane; $lanes], $raw>(lanes) }, cpu)
            }

            #[inline(always)]
            fn splat(cpu: $cpu, lane: Lane) -> Self {
                // SAFETY: both types are plain bits of one size.
                Self(unsafe { transmute::<[Lane; $lanes], $raw>([lane; $lanes]) }, cpu)
            }

            #[inline(always)]
            fn from_digits(cpu: $cpu, digits: &[i16; MAX_LANES]) -> Self {
                // SAFETY: both types are plain bits of one size; and see the module's comment.
                unsafe {
                    let digits = transmute::<[i16; 8], __m128i>(*digits);
                    Self($widen(_mm_unpacklo_epi16(digits, digits)), cpu)
                }
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> Lane {
                // SAFETY: both types are plain bits of one size.
                unsafe { transmute::<$raw, [Lane; $lanes]>(self.0)[index] }
            }

            methods!(low_words: $low, high_words: $high);
            #[cfg(feature = "tables")]
            methods!(shl_each: $shl_each);

            #[inline(always)]
            fn swap_words(self) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $shuffle::<0b01_00_11_10>(self.0) }, self.1)
            }

            #[inline(always)]
            fn square_words(self) -> [Self; 2] {
                [self.clmul_low(self), self.clmul_high(self)]
            }

            /// By bytes, which leaves the carry-less multiplier free for products.
            #[inline(always)]
            fn interleave_bits(self, odd: Self) -> [Self; 2] {
                let low = self.spread_nibbles(0, 0) ^ odd.spread_nibbles(0, 1);
                let high = self.spread_nibbles(4, 0) ^ odd.spread_nibbles(4, 1);
                [low.low_bytes(high), low.high_bytes(high)]
            }

            $($own)*
        }

        impl<$($generics)*> BitXor for $vector {
            type Output = Self;
            methods!(bitxor: $xor);
        }

        impl<$($generics)*> BitAnd for $vector {
            type Output = Self;
            methods!(bitand: $and);
        }

        impl<$($generics)*> Sub for $vector {
            type Output = Self;
            methods!(sub: $sub);
        }

        vector!(@shift [$($generics)*] $vector, Shl::shl, $shl);
        vector!(@shift [$($generics)*] $vector, Shr::shr, $shr);
    };
    (@shift [$($generics:tt)*] $vector:ty, $operator:ident::$method:ident, $intrinsic:ident) => {
        impl<$($generics)*> $operator<u32> for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, count: u32) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $intrinsic(self.0, _mm_cvtsi32_si128(count as i32)) }, self.1)
            }
        }
    };
}

vector! {
    impl[C: X86 + BinaryCpu] Xmm<C>, C, __m128i, 1, xmm_reg, "sse2";
    operators: _mm_xor_si128, _mm_and_si128, _mm_sub_epi64, _mm_sll_epi64, _mm_srl_epi64, _mm_sllv_epi64;
    words: _mm_unpacklo_epi64, _mm_unpackhi_epi64, _mm_shuffle_epi32, _mm_cvtepi16_epi64;
    bytes: _mm_unpacklo_epi8, _mm_unpackhi_epi8, _mm_shuffle_epi8, _mm_gf2p8affine_epi64_epi8;

    methods!(clmul_low: _mm_clmulepi64_si128::<0x00>, clmul_high: _mm_clmulepi64_si128::<0x11>);

    #[inline(always)]
    fn from_fn(cpu: C, mut lane: impl FnMut(usize) -> Lane) -> Self {
        Self::load(cpu, &[lane(0)])
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm_cmpgt_epi64(_mm_setzero_si128(), self.0) }, self.1).opaque()
    }

    #[inline(always)]
    fn eq_mask(self, other: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm_cmpeq_epi64(self.0, other.0) }, self.1).opaque()
    }
}

impl<C: X86 + BinaryCpu> Ymm<C> {
    #[inline(always)]
    fn join(low: Xmm<C>, high: Xmm<C>) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_set_m128i(high.0, low.0) }, low.1)
    }

    #[inline(always)]
    fn clmul<const WORDS: i32>(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        // SAFETY: see the module's comment.
        let product = unsafe {
            if C::LEVEL >= Level::Avx2Vpclmul {
                _mm256_clmulepi64_epi128::<WORDS>(a, b)
            } else {
                let low = (_mm256_castsi256_si128(a), _mm256_castsi256_si128(b));
                let high = (_mm256_extracti128_si256::<1>(a), _mm256_extracti128_si256::<1>(b));
                _mm256_set_m128i(
                    _mm_clmulepi64_si128::<WORDS>(high.0, high.1),
                    _mm_clmulepi64_si128::<WORDS>(low.0, low.1),
                )
            }
        };
        Self(product, self.1)
    }
}

vector! {
    impl[C: X86 + BinaryCpu] Ymm<C>, C, __m256i, 2, ymm_reg, "avx";
    operators: _mm256_xor_si256, _mm256_and_si256, _mm256_sub_epi64, _mm256_sll_epi64, _mm256_srl_epi64, _mm256_sllv_epi64;
    words: _mm256_unpacklo_epi64, _mm256_unpackhi_epi64, _mm256_shuffle_epi32, _mm256_cvtepi16_epi64;
    bytes: _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_shuffle_epi8, _mm256_gf2p8affine_epi64_epi8;

    #[inline(always)]
    fn clmul_low(self, other: Self) -> Self {
        self.clmul::<0x00>(other)
    }

    #[inline(always)]
    fn clmul_high(self, other: Self) -> Self {
        self.clmul::<0x11>(other)
    }

    #[inline(always)]
    fn from_fn(cpu: C, mut lane: impl FnMut(usize) -> Lane) -> Self {
        Self::join(Xmm::splat(cpu, lane(0)), Xmm::splat(cpu, lane(1)))
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_cmpgt_epi64(_mm256_setzero_si256(), self.0) }, self.1).opaque()
    }

    #[inline(always)]
    fn eq_mask(self, other: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, other.0) }, self.1).opaque()
    }
}

vector! {
    impl[] Zmm<Avx512>, Avx512, __m512i, 4, zmm_reg, "avx512f";
    operators: _mm512_xor_si512, _mm512_and_si512, _mm512_sub_epi64, _mm512_sll_epi64, _mm512_srl_epi64, _mm512_sllv_epi64;
    words: _mm512_unpacklo_epi64, _mm512_unpackhi_epi64, _mm512_shuffle_epi32, _mm512_cvtepi16_epi64;
    bytes: _mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_shuffle_epi8, _mm512_gf2p8affine_epi64_epi8;

    methods!(clmul_low: _mm512_clmulepi64_epi128::<0x00>, clmul_high: _mm512_clmulepi64_epi128::<0x11>);

    #[inline(always)]
    fn from_fn(cpu: Avx512, mut lane: impl FnMut(usize) -> Lane) -> Self {
        let low = Ymm::from_fn(cpu, &mut lane);
        let high = Ymm::join(Xmm::splat(cpu, lane(2)), Xmm::splat(cpu, lane(3)));
        // SAFETY: see the module's comment.
        Self(unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0) }, cpu)
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm512_srai_epi64::<63>(self.0) }, self.1).opaque()
    }

    #[inline(always)]
    fn eq_mask(self, other: Self) -> Self {
        // SAFETY: see the module's comment.
        Self(unsafe { _mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0)) }, self.1).opaque()
    }

    /// One permutation of two registers chooses among eight entries, for every lane at once.
    #[inline(always)]
    fn lookup<const N: usize>(columns: [&[Lane; N]; 4], index: Self) -> [Self; 4] {
        let cpu = index.1;
        let words = (index << 1) ^ Self::splat(cpu, [0, 1]);
        let mut found = [Self::splat(cpu, [0; 2]); 4];
        for group in 0..N / 8 {
            let hit = (index >> 3).eq_mask(Self::splat(cpu, [group as u64; 2]));
            for (found, column) in found.iter_mut().zip(columns) {
                let entries = &column[8 * group..][..8];
                let (low, high) = (Self::load(cpu, entries), Self::load(cpu, &entries[4..]));
                // SAFETY: see the module's comment.
                let chosen = unsafe { _mm512_permutex2var_epi64(low.0, words.0, high.0) };
                *found = *found ^ (hit & Self(chosen, cpu));
            }
        }
        found
    }
}
