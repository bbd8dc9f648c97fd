//! The choice of a backend, once per operation.

use core::{fmt, str::FromStr};

#[cfg(aarch64_simd)]
use super::aarch64::Neon;
use super::portable::Portable;
#[cfg(x86_simd)]
use super::x86;
use crate::Error;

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
        match Token::active() {
            #[cfg(x86_simd)]
            Token::Avx512(_) => Self::Avx512,
            #[cfg(x86_simd)]
            Token::Avx2Vpclmul(_) => Self::Avx2Vpclmul,
            #[cfg(x86_simd)]
            Token::Avx2(_) => Self::Avx2,
            #[cfg(aarch64_simd)]
            Token::Neon(_) => Self::Neon,
            Token::Portable(_) => Self::Portable,
        }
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

    /// Makes the whole process use this backend from now on. For tests and benchmarks.
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedBackend`] if this CPU cannot run it.
    ///
    /// ```
    /// use curtsig::Backend;
    ///
    /// Backend::Portable.force()?;
    /// assert_eq!(Backend::active(), Backend::Portable);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "force-backend")]
    pub fn force(self) -> Result<(), Error> {
        Token::of(self).ok_or(Error::UnsupportedBackend(self))?;
        #[cfg(x86_simd)]
        x86::limit_to(self);
        #[cfg(aarch64_simd)]
        Neon::allow(self == Self::Neon);
        Ok(())
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|backend| backend.name() == name);
        named.copied().ok_or(Error::UnknownBackend)
    }
}

/// The token of some backend.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    #[cfg(x86_simd)]
    Avx512(x86::Avx512),
    #[cfg(x86_simd)]
    Avx2Vpclmul(x86::Avx2Vpclmul),
    #[cfg(x86_simd)]
    Avx2(x86::Avx2),
    #[cfg(aarch64_simd)]
    Neon(Neon),
    Portable(Portable),
}

impl Token {
    #[inline]
    pub(crate) fn active() -> Self {
        #[cfg(x86_simd)]
        if let Some(token) = x86::active_token() {
            return token;
        }
        #[cfg(aarch64_simd)]
        if let Some(cpu) = Neon::active() {
            return Self::Neon(cpu);
        }
        Self::Portable(Portable)
    }

    /// `None` if this CPU cannot run `backend`.
    pub(crate) fn of(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Portable => Some(Self::Portable(Portable)),
            #[cfg(x86_simd)]
            _ => x86::token(backend),
            #[cfg(aarch64_simd)]
            Backend::Neon => Neon::detected().map(Self::Neon),
            #[cfg(not(x86_simd))]
            _ => None,
        }
    }
}

/// Compiles an expression once per backend, and evaluates the one for the active (or the given)
/// token. A macro, since a closure cannot be generic.
macro_rules! dispatch {
    (|$cpu:ident| $body:expr) => {
        $crate::arch::dispatch!($crate::arch::Token::active(), |$cpu| $body)
    };
    ($token:expr, |$cpu:ident| $body:expr) => {{
        let _timing = $crate::arch::FixedTiming::begin();
        match $token {
            #[cfg(x86_simd)]
            $crate::arch::Token::Avx512($cpu) => $crate::arch::enter!($cpu, $body),
            #[cfg(x86_simd)]
            $crate::arch::Token::Avx2Vpclmul($cpu) => $crate::arch::enter!($cpu, $body),
            #[cfg(x86_simd)]
            $crate::arch::Token::Avx2($cpu) => $crate::arch::enter!($cpu, $body),
            #[cfg(aarch64_simd)]
            $crate::arch::Token::Neon($cpu) => $crate::arch::enter!($cpu, $body),
            $crate::arch::Token::Portable($cpu) => $crate::arch::enter!($cpu, $body),
        }
    }};
}
pub(crate) use dispatch;
