//! Which instructions the CPU has and the system allows.

use core::arch::x86_64::{__cpuid_count, _xgetbv, CpuidResult};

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
    // SAFETY: `ask` reads XCR0 only if OSXSAVE says that XGETBV is enabled.
    ask(|leaf| __cpuid_count(leaf, 0), || unsafe { _xgetbv(0) })
}

/// A leaf above the CPU's last would give the bits of another.
fn ask(cpuid: impl Fn(u32) -> CpuidResult, xcr0: impl FnOnce() -> u64) -> Level {
    let leaf1 = cpuid(1);
    if cpuid(0).eax < 7 || leaf1.ecx >> OSXSAVE & 1 == 0 {
        return Level::Baseline;
    }
    let leaf7 = cpuid(7);
    level([leaf1.ecx, leaf7.ebx, leaf7.ecx, xcr0() as u32])
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::is_x86_feature_detected as has;

    /// The level of a made-up CPU.
    fn made_up(last_leaf: u32, [ecx1, ebx7, ecx7, xcr0]: Report) -> Level {
        let cpuid = |leaf| match leaf {
            0 => CpuidResult { eax: last_leaf, ebx: 0, ecx: 0, edx: 0 },
            1 => CpuidResult { eax: 0, ebx: 0, ecx: ecx1, edx: 0 },
            7 if last_leaf >= 7 => CpuidResult { eax: 0, ebx: ebx7, ecx: ecx7, edx: 0 },
            _ => panic!("there is no leaf {leaf}"),
        };
        ask(cpuid, || {
            assert!(ecx1 & 1 << 27 != 0, "XGETBV would fault");
            xcr0.into()
        })
    }

    #[test]
    fn each_missing_bit_lowers_the_level_just_as_far_as_it_must() {
        // Whole registers, so as not to repeat `NEEDS`.
        let needed_above: [(Level, Report); 3] = [
            (Level::Baseline, [0x1898_0203, 0x0000_0128, 0, 0x06]),
            (Level::Avx2, [0, 0, 0x0400, 0]),
            (Level::Avx2Vpclmul, [0x2000_1000, 0xC02B_0000, 0x0100, 0xE0]),
        ];
        for register in 0..4 {
            for bit in 0..32 {
                let mut report = [!0; 4];
                report[register] ^= 1 << bit;
                let limit = needed_above.iter().find(|(_, bits)| bits[register] >> bit & 1 == 1);
                let expected = limit.map_or(Level::Avx512, |&(level, _)| level);
                assert_eq!(made_up(7, report), expected, "bit {bit} of register {register}");
            }
        }
    }

    #[test]
    fn a_cpu_without_leaf_7_is_not_asked_for_it() {
        assert_eq!(made_up(6, [!0; 4]), Level::Baseline);
    }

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
