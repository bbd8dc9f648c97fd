//! The backends, by name.

use core::fmt;

use super::Token;

/// A set of CPU instructions that the library has code for.
///
/// The fastest one that the CPU runs is chosen at run time. All give the same bytes.
///
/// ```
/// use curtsig::Backend;
///
/// println!("signing with {}", Backend::active());
/// assert_eq!("portable".parse(), Ok(Backend::Portable));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// AVX-512 with IFMA, VPCLMULQDQ and GFNI: Intel Ice Lake, AMD Zen 4 and later.
    Avx512,
    /// AVX2 with VPCLMULQDQ: Intel Alder Lake, AMD Zen 3 and later.
    Avx2Vpclmul,
    /// AVX2 with BMI2 and PCLMULQDQ: Intel Haswell, AMD Zen and later.
    Avx2,
    /// NEON with PMULL: 64-bit ARM with the cryptography extension.
    Neon,
    /// Only the instructions that the program was built for.
    Portable,
}

impl Backend {
    /// Every backend, the fastest first, whether this CPU runs it or not.
    ///
    /// ```
    /// assert!(curtsig::Backend::ALL.contains(&curtsig::Backend::Avx512));
    /// ```
    pub const ALL: &[Self] =
        &[Self::Avx512, Self::Avx2Vpclmul, Self::Avx2, Self::Neon, Self::Portable];

    /// The backend that operations use.
    ///
    /// ```
    /// use curtsig::Backend;
    ///
    /// assert_eq!(Backend::available().next(), Some(Backend::active()));
    /// ```
    #[inline]
    pub fn active() -> Self {
        Token::active().backend()
    }

    /// The backends that this CPU runs, the fastest first.
    ///
    /// ```
    /// use curtsig::Backend;
    ///
    /// assert_eq!(Backend::available().last(), Some(Backend::Portable));
    /// ```
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&backend| Token::of(backend).is_some())
    }

    /// The name that `Display` writes and `FromStr` reads.
    ///
    /// ```
    /// assert_eq!(curtsig::Backend::Avx512.name(), "avx512");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2Vpclmul => "avx2-vpclmul",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
