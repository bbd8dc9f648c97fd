//! Which instructions the CPU has and the system allows.

use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Baseline = 1,
    Avx2,
    Avx2Vpclmul,
    Avx512,
}

/// CPUID.1:ECX, CPUID.7.0:EBX, CPUID.7.0:ECX, and XCR0 (the registers that the system saves).
type Report = [u32; 4];

const OSXSAVE: u32 = 27;

/// The bits that each level adds, with those that the compiler takes as implied by them.
const NEEDS: [(Level, [&[u32]; 4]); 3] = [
    // SSE3, PCLMULQDQ, SSSE3, SSE4.1, SSE4.2, POPCNT, AVX; BMI1, AVX2, BMI2; XMM and YMM state.
    (Level::Avx2, [&[0, 1, 9, 19, 20, 23, OSXSAVE, 28], &[3, 5, 8], &[], &[1, 2]]),
    // VPCLMULQDQ.
    (Level::Avx2Vpclmul, [&[], &[], &[10], &[]]),
    // FMA, F16C; AVX-512 F, DQ, IFMA, BW, VL, and ADX; GFNI; mask and ZMM state.
    (Level::Avx512, [&[12, 29], &[16, 17, 19, 21, 30, 31], &[8], &[5, 6, 7]]),
];

fn level(report: Report) -> Level {
    let has_all =
        |(register, bits): (&u32, &&[u32])| bits.iter().all(|bit| register >> bit & 1 == 1);
    let met = NEEDS.iter().take_while(|(_, needs)| report.iter().zip(needs).all(has_all));
    met.last().map_or(Level::Baseline, |&(level, _)| level)
}

pub(super) fn this_cpu() -> Level {
    let leaf1 = __cpuid(1);
    if __cpuid(0).eax < 7 || leaf1.ecx >> OSXSAVE & 1 == 0 {
        return Level::Baseline;
    }
    let leaf7 = __cpuid_count(7, 0);
    // SAFETY: OSXSAVE says that XGETBV is enabled.
    let xcr0 = unsafe { _xgetbv(0) };
    level([leaf1.ecx, leaf7.ebx, leaf7.ecx, xcr0 as u32])
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::is_x86_feature_detected as has;

    #[test]
    fn registers_that_the_system_does_not_save_are_not_used() {
        assert_eq!(level([!0, !0, !0, 0xE7]), Level::Avx512);
        assert_eq!(level([!0, !0, !0, 0x07]), Level::Avx2Vpclmul);
        assert_eq!(level([!0, !0, !0, 0x03]), Level::Baseline);
    }

    #[test]
    fn avx512_without_vpclmulqdq_is_avx2() {
        assert_eq!(level([!0, !0, !(1 << 10), !0]), Level::Avx2);
    }

    #[test]
    fn agrees_with_the_standard_library() {
        let avx2 = has!("avx2") && has!("bmi2") && has!("pclmulqdq");
        let vpclmul = avx2 && has!("vpclmulqdq");
        let avx512 = vpclmul && has!("avx512ifma") && has!("avx512vl") && has!("gfni");
        let found = [Level::Avx2, Level::Avx2Vpclmul, Level::Avx512].map(|at| this_cpu() >= at);
        assert_eq!(found, [avx2, vpclmul, avx512]);
    }
}
