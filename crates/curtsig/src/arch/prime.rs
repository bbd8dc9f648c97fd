//! The choice of a backend for prime fields, which have no use for carry-less products.

#[cfg(x86_simd)]
use super::{Adx, Avx512};
use super::{Portable, Token};

/// The token of some backend of the prime fields.
#[derive(Clone, Copy)]
pub(crate) enum PrimeToken {
    #[cfg(x86_simd)]
    Avx512(Avx512),
    #[cfg(x86_simd)]
    Adx(Adx),
    Portable(Portable),
}

impl From<Token> for PrimeToken {
    #[inline]
    fn from(token: Token) -> Self {
        match token {
            #[cfg(x86_simd)]
            Token::Avx512(cpu) => Self::Avx512(cpu),
            Token::Portable(cpu) => Self::Portable(cpu),
            #[cfg(aarch64_simd)]
            Token::Neon(_) => Self::Portable(Portable),
            #[cfg(x86_simd)]
            _ => Adx::beside(token).map_or(Self::Portable(Portable), Self::Adx),
        }
    }
}

/// As `dispatch!`, with one copy each for IFMA, ADX and portable code.
macro_rules! dispatch_prime {
    (|$cpu:ident| $body:expr) => {
        $crate::arch::dispatch_prime!($crate::arch::Token::active(), |$cpu| $body)
    };
    ($token:expr, |$cpu:ident| $body:expr) => {{
        let _timing = $crate::arch::FixedTiming::begin();
        match $crate::arch::PrimeToken::from($token) {
            #[cfg(x86_simd)]
            $crate::arch::PrimeToken::Avx512($cpu) => $crate::arch::enter!($cpu, $body),
            #[cfg(x86_simd)]
            $crate::arch::PrimeToken::Adx($cpu) => $crate::arch::enter!($cpu, $body),
            $crate::arch::PrimeToken::Portable($cpu) => $crate::arch::enter!($cpu, $body),
        }
    }};
}
pub(crate) use dispatch_prime;
