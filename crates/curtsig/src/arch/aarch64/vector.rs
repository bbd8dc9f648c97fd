//! One lane of the binary field in a NEON register.

use core::arch::{aarch64::*, asm};
use core::mem::transmute;
use core::ops::{BitAnd, BitXor, Shl, Shr, Sub};

use super::{Neon, opaque};
use crate::arch::{Lane, MAX_LANES, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Quad(uint64x2_t, Neon);

/// The vector that some intrinsics give, with the token of `$vector`.
macro_rules! beside {
    ($vector:expr, $intrinsics:expr) => {
        // SAFETY: this module is built only for targets with NEON.
        Quad(unsafe { $intrinsics }, $vector.1)
    };
}

/// Assembly, since the intrinsic takes integers, which the compiler then moves between registers.
macro_rules! clmul {
    ($instruction:literal, $a:expr, $b:expr) => {{
        let product;
        // SAFETY: the token proves PMULL, which works on registers only.
        unsafe {
            asm!(
                ".arch_extension aes", $instruction,
                lateout(vreg) product, in(vreg) $a.0, in(vreg) $b.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Quad(product, $a.1)
    }};
}

impl Vector for Quad {
    type Cpu = Neon;
    const LANES: usize = 1;

    #[inline(always)]
    fn cpu(self) -> Neon {
        self.1
    }

    #[inline(always)]
    fn from_fn(cpu: Neon, mut lane: impl FnMut(usize) -> Lane) -> Self {
        // SAFETY: both types are any two words, in the same order on a little-endian target.
        Self(unsafe { transmute::<Lane, uint64x2_t>(lane(0)) }, cpu)
    }

    #[inline(always)]
    fn load(cpu: Neon, lanes: &[Lane]) -> Self {
        Self::splat(cpu, lanes[0])
    }

    #[inline(always)]
    fn from_digits(cpu: Neon, digits: &[i16; MAX_LANES]) -> Self {
        Self::splat(cpu, [digits[0] as u64; 2])
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> Lane {
        // SAFETY: as in `from_fn`.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn low_words(self, other: Self) -> Self {
        beside!(self, vzip1q_u64(self.0, other.0))
    }

    #[inline(always)]
    fn high_words(self, other: Self) -> Self {
        beside!(self, vzip2q_u64(self.0, other.0))
    }

    #[inline(always)]
    fn swap_words(self) -> Self {
        beside!(self, vextq_u64::<1>(self.0, self.0))
    }

    #[cfg(feature = "tables")]
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        beside!(self, vshlq_u64(self.0, vreinterpretq_s64_u64(counts.0)))
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        beside!(self, opaque(vcltzq_s64(vreinterpretq_s64_u64(self.0))))
    }

    #[inline(always)]
    fn eq_mask(self, other: Self) -> Self {
        beside!(self, opaque(vceqq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn take_if(self, mask: Self, other: Self) -> Self {
        beside!(self, vbslq_u64(mask.0, other.0, self.0))
    }

    #[inline(always)]
    fn clmul_low(self, other: Self) -> Self {
        clmul!("pmull {:v}.1q, {:v}.1d, {:v}.1d", self, other)
    }

    #[inline(always)]
    fn clmul_high(self, other: Self) -> Self {
        clmul!("pmull2 {:v}.1q, {:v}.2d, {:v}.2d", self, other)
    }

    #[inline(always)]
    fn square_words(self) -> [Self; 2] {
        [self.clmul_low(self), self.clmul_high(self)]
    }

    #[inline(always)]
    fn interleave_bits(self, odd: Self) -> [Self; 2] {
        let (even, odd) = (self.square_words(), odd.square_words());
        [even[0] ^ (odd[0] << 1), even[1] ^ (odd[1] << 1)]
    }
}

impl BitXor for Quad {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        beside!(self, veorq_u64(self.0, other.0))
    }
}

impl BitAnd for Quad {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        beside!(self, vandq_u64(self.0, other.0))
    }
}

impl Sub for Quad {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        beside!(self, vsubq_u64(self.0, other.0))
    }
}

impl Shl<u32> for Quad {
    type Output = Self;
    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        beside!(self, vshlq_u64(self.0, vdupq_n_s64(count.into())))
    }
}

impl Shr<u32> for Quad {
    type Output = Self;
    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        beside!(self, vshlq_u64(self.0, vdupq_n_s64(-i64::from(count))))
    }
}
