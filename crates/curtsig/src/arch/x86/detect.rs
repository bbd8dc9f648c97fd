//! Which instructions the CPU has and the system allows.

cpufeatures::new!(avx2, "avx2", "bmi1", "bmi2", "pclmulqdq", "popcnt");
cpufeatures::new!(vpclmul, "vpclmulqdq");
cpufeatures::new!(adx, "adx");
cpufeatures::new!(fma, "fma");
cpufeatures::new!(zmm, "avx512f");
cpufeatures::new!(ifma, "avx512bw", "avx512dq", "avx512vl", "avx512ifma", "gfni");
cpufeatures::new!(ymm, "avx");

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Baseline,
    Avx2,
    Avx2Vpclmul,
    Avx512,
}

pub(super) fn level() -> Level {
    match (avx2::get(), vpclmul::get(), ifma::get() && has_adx_and_fma()) {
        (false, ..) => Level::Baseline,
        (true, false, _) => Level::Avx2,
        (true, true, false) => Level::Avx2Vpclmul,
        (true, true, true) => Level::Avx512,
    }
}

/// Valgrind runs ADX but hides it from CPUID: build with `-C target-feature=+adx` for it.
#[inline]
pub(super) fn has_adx_and_fma() -> bool {
    adx::get() && fma::get()
}

/// The bytes of the widest registers, which `memcpy` uses whatever our backend is.
#[inline]
pub(super) fn register_bytes() -> usize {
    match () {
        () if zmm::get() => 64,
        () if ymm::get() => 32,
        () => 16,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::is_x86_feature_detected as has;

    #[test]
    fn agrees_with_the_standard_library() {
        let avx2 = has!("avx2") && has!("bmi2") && has!("pclmulqdq");
        let vpclmul = avx2 && has!("vpclmulqdq");
        let avx512 = vpclmul && has!("avx512ifma") && has!("avx512vl") && has!("gfni");
        let found = [Level::Avx2, Level::Avx2Vpclmul, Level::Avx512].map(|at| level() >= at);
        assert_eq!(found, [avx2, vpclmul, avx512]);
        assert_eq!(has_adx_and_fma(), has!("adx") && has!("fma"));
        assert_eq!(register_bytes(), 16 << u8::from(has!("avx")) << u8::from(has!("avx512f")));
    }
}
