//! Products of four words with MULX and the two carry chains of ADX.
//!
//! Every `unsafe` block here rests on one argument: the token proves AVX2, BMI2 and ADX, and the
//! assembly touches only the registers that it names and the arrays that it is lent.
//!
//! Bochs, which emulates AVX-512, gets the carry of ADOX wrong. A build for it has the plain products.

#[cfg(gf255)]
use core::arch::asm;
#[cfg(gf255_combs)]
use core::{arch::x86_64::*, mem::transmute};

use super::Avx512;
use super::detect::has_adx_and_fma;
#[cfg(gf255)]
use crate::arch::WordCpu;
use crate::arch::{Cpu, Token};

/// The token of AVX2, BMI2, ADX and FMA: the `avx2` backends, on any CPU but Haswell.
#[derive(Clone, Copy)]
pub(crate) struct Adx(());

impl Adx {
    /// Any token but the portable one proves AVX2 and BMI2.
    #[inline]
    pub(crate) fn beside(token: Token) -> Option<Self> {
        (!matches!(token, Token::Portable(_)) && has_adx_and_fma()).then_some(Self(()))
    }
}

impl Cpu for Adx {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,adx")]
        #[inline(never)]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: see the module's comment.
        unsafe { with_features(work) }
    }

    #[cfg(combs)]
    #[inline(never)]
    fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    #[cfg(combs)]
    super::lookup::lookups!(true);
}

/// # Safety
///
/// A value of the type may exist only if the CPU has AVX2, BMI2 and ADX.
pub(crate) unsafe trait HasAdx: Cpu {}
// SAFETY: only `Adx::beside` makes one.
unsafe impl HasAdx for Adx {}
// SAFETY: `detect` asks for ADX at this level.
unsafe impl HasAdx for Avx512 {}

/// Adds the word of `a` at `$offset`, times `b`, to four words, and sets a fifth.
#[cfg(all(not(curtsig_bochs), gf255))]
#[rustfmt::skip]
macro_rules! row {
    ($offset:literal, $r0:literal, $r1:literal, $r2:literal, $r3:literal, $r4:literal) => {
        concat!(
            "mov rdx, [{a} + ", $offset, "]\n",
            "xor {low:e}, {low:e}\n",
            "mulx {high}, {low}, [{b}]\n      adcx ", $r0, ", {low}\n adox ", $r1, ", {high}\n",
            "mulx {high}, {low}, [{b} + 8]\n  adcx ", $r1, ", {low}\n adox ", $r2, ", {high}\n",
            "mulx {high}, {low}, [{b} + 16]\n adcx ", $r2, ", {low}\n adox ", $r3, ", {high}\n",
            "mulx ", $r4, ", {low}, [{b} + 24]\n adcx ", $r3, ", {low}\n",
            "mov edx, 0\n adox ", $r4, ", rdx\n adcx ", $r4, ", rdx",
        )
    };
}

#[cfg(gf255)]
impl<C: HasAdx> WordCpu for C {
    #[cfg(not(curtsig_bochs))]
    #[inline(always)]
    fn mul_words(self, a: &[u64; 4], b: &[u64; 4]) -> [u64; 8] {
        let mut r = [0; 8];
        // SAFETY: see the module's comment.
        unsafe {
            asm!(
                "mov rdx, [{a}]",
                "mulx {r1}, {r0}, [{b}]",
                "mulx {r2}, {low}, [{b} + 8]",  "add {r1}, {low}",
                "mulx {r3}, {low}, [{b} + 16]", "adc {r2}, {low}",
                "mulx {r4}, {low}, [{b} + 24]", "adc {r3}, {low}",
                "adc {r4}, 0",
                row!(8, "{r1}", "{r2}", "{r3}", "{r4}", "{r5}"),
                row!(16, "{r2}", "{r3}", "{r4}", "{r5}", "{r6}"),
                // The last word takes the place of the pointer, which has been read by then.
                row!(24, "{r3}", "{r4}", "{r5}", "{r6}", "{a}"),
                a = inout(reg) a.as_ptr().expose_provenance() as u64 => r[7],
                b = in(reg) b.as_ptr(),
                r0 = out(reg) r[0], r1 = out(reg) r[1], r2 = out(reg) r[2], r3 = out(reg) r[3],
                r4 = out(reg) r[4], r5 = out(reg) r[5], r6 = out(reg) r[6],
                low = out(reg) _, high = out(reg) _, out("rdx") _,
                options(pure, readonly, nostack),
            );
        }
        r
    }

    /// In registers only, since a square root is a chain of these.
    #[cfg(not(curtsig_bochs))]
    #[inline(always)]
    fn square_words(self, a: [u64; 4]) -> [u64; 8] {
        let mut r = [0; 8];
        // SAFETY: see the module's comment.
        unsafe {
            asm!(
                // The six products of different words.
                "mov rdx, {a0}",
                "mulx {r2}, {r1}, {a1}",
                "mulx {r3}, {t}, {a2}", "add {r2}, {t}",
                "mulx {r4}, {t}, {a3}", "adc {r3}, {t}",
                "mov rdx, {a1}",
                "mulx {r5}, {t}, {a3}", "adc {r4}, {t}",
                "mulx {u}, {t}, {a2}",
                "mov rdx, {a2}",
                "mulx {r6}, rdx, {a3}", "adc {r5}, rdx",
                "adc {r6}, 0",
                "add {r3}, {t}", "adc {r4}, {u}", "adc {r5}, 0", "adc {r6}, 0",
                // One chain doubles them, and the other adds the squares.
                "xor {u:e}, {u:e}",
                "mov rdx, {a0}", "mulx {t}, {a0}, rdx",
                "adcx {r1}, {r1}", "adox {r1}, {t}",
                "mov rdx, {a1}", "mulx {t}, {a1}, rdx",
                "adcx {r2}, {r2}", "adox {r2}, {a1}",
                "adcx {r3}, {r3}", "adox {r3}, {t}",
                "mov rdx, {a2}", "mulx {t}, {a2}, rdx",
                "adcx {r4}, {r4}", "adox {r4}, {a2}",
                "adcx {r5}, {r5}", "adox {r5}, {t}",
                "mov rdx, {a3}", "mulx {t}, {a3}, rdx",
                "adcx {r6}, {r6}", "adox {r6}, {a3}",
                "adcx {t}, {u}", "adox {t}, {u}",
                a0 = inout(reg) a[0] => r[0], a1 = inout(reg) a[1] => _,
                a2 = inout(reg) a[2] => _, a3 = inout(reg) a[3] => _,
                r1 = out(reg) r[1], r2 = out(reg) r[2], r3 = out(reg) r[3], r4 = out(reg) r[4],
                r5 = out(reg) r[5], r6 = out(reg) r[6], t = out(reg) r[7],
                u = out(reg) _, out("rdx") _,
                options(pure, nomem, nostack),
            );
        }
        r
    }

    #[cfg(not(curtsig_bochs))]
    #[inline(always)]
    fn fold_words(self, mut r: [u64; 8], weight: u64) -> [u64; 5] {
        // SAFETY: see the module's comment.
        unsafe {
            asm!(
                "xor {zero:e}, {zero:e}",
                "mulx {r4}, {low}, {r4}", "adcx {r0}, {low}", "adox {r1}, {r4}",
                "mulx {r5}, {low}, {r5}", "adcx {r1}, {low}", "adox {r2}, {r5}",
                "mulx {r6}, {low}, {r6}", "adcx {r2}, {low}", "adox {r3}, {r6}",
                "mulx {r7}, {low}, {r7}", "adcx {r3}, {low}", "adox {r7}, {zero}",
                "adcx {r7}, {zero}",
                r0 = inout(reg) r[0], r1 = inout(reg) r[1], r2 = inout(reg) r[2],
                r3 = inout(reg) r[3], r4 = inout(reg) r[4] => _, r5 = inout(reg) r[5] => _,
                r6 = inout(reg) r[6] => _, r7 = inout(reg) r[7],
                low = out(reg) _, zero = out(reg) _, in("rdx") weight,
                options(pure, nomem, nostack),
            );
        }
        [r[0], r[1], r[2], r[3], r[7]]
    }

    /// Four entries at a time.
    #[cfg(gf255_combs)]
    #[inline(always)]
    fn scan_words<const N: usize>(self, rows: &[[u64; N]; 4], size: u64) -> [u64; 4] {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn opaque(mut mask: __m256i) -> __m256i {
            // SAFETY: the assembly is a comment.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags));
            }
            mask
        }
        const { assert!(N.is_multiple_of(4)) };
        // SAFETY: see the module's comment; and the types are plain bits of one size.
        unsafe {
            let mut found = [_mm256_setzero_si256(); 4];
            for group in 0..N / 4 {
                let at = 4 * group as i64;
                let sizes = _mm256_setr_epi64x(at + 1, at + 2, at + 3, at + 4);
                let hit = opaque(_mm256_cmpeq_epi64(sizes, _mm256_set1_epi64x(size as i64)));
                for (found, row) in found.iter_mut().zip(rows) {
                    let entries = transmute::<[u64; 4], __m256i>(row.as_chunks().0[group]);
                    *found = _mm256_or_si256(*found, _mm256_and_si256(hit, entries));
                }
            }
            let [a, b, c, d] = found;
            let ab = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let cd = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            let crossed = _mm256_permute2x128_si256::<0x21>(ab, cd);
            transmute(_mm256_or_si256(crossed, _mm256_blend_epi32::<0xF0>(ab, cd)))
        }
    }
}
