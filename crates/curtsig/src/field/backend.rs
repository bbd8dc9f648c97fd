//! The table of the prime fields' backends: each token's representations, and when it uses lanes.

use core::marker::PhantomData;

#[cfg(feature = "qdsa-kummer")]
use super::gf127;
use super::gf255::{self, Modulus, PrimeField};
#[cfg(x86_simd)]
use crate::arch::{Adx, Avx2Limbs, Avx512, EightLimbs, Fma, FourLimbs};
use crate::arch::{Cpu, Portable, Token};

/// A token, with its ways to compute in prime fields.
pub(crate) trait PrimeBackend: Cpu {
    /// One element.
    type One<M: Modulus>: PrimeField<Cpu = Self, Modulus = M>;
    /// As many elements as the backend works on at once.
    type Many<M: Modulus>: PrimeField<Cpu = Self, Modulus = M>;
    /// The layout of a lone point.
    type Point<M: Modulus>;
    /// The same for a public one, if its formulas come in levels of at most four products.
    type PublicPoint<M: Modulus>;
    /// The layout of a lone ladder.
    type Ladder<M: Modulus>;
    /// The layout of points over GF(2^127 − 1).
    #[cfg(feature = "qdsa-kummer")]
    type Gf127;
    /// One element, for the formulas in place.
    #[cfg(feature = "qdsa25519")]
    type Variable<M: Modulus>: gf255::Variable<M, Token = Self>;

    /// The fewest items that are done sooner in the lanes of `Many` than one by one.
    const FEWEST_IN_LANES: usize = usize::MAX;
    /// Whether a lone ladder takes the fewest variables, and overwrites each again and again.
    #[cfg(feature = "qdsa25519")]
    const LADDER_IN_PLACE: bool = false;
}

/// A layout with a variable of type `F` for each coordinate.
pub(crate) struct Apart<F>(PhantomData<F>);

/// A layout with four coordinates in the four lanes of one `F`.
#[cfg(lanes)]
pub(crate) struct InFourLanes<F>(PhantomData<F>);

/// The layouts of a type with four lanes, for the coordinates of a lone point, and of the widest type.
#[cfg(all(lanes, feature = "qdsa-kummer"))]
pub(crate) struct InLanes<Four, Many = Four>(PhantomData<(Four, Many)>);

impl PrimeBackend for Portable {
    #[cfg(target_pointer_width = "64")]
    type One<M: Modulus> = gf255::Limbs64<Self, M>;
    #[cfg(target_arch = "wasm32")]
    type One<M: Modulus> = gf255::Limbs29<M>;
    #[cfg(narrow)]
    type One<M: Modulus> = gf255::Limbs32<M>;
    type Many<M: Modulus> = Self::One<M>;
    type Point<M: Modulus> = Apart<Self::One<M>>;
    type PublicPoint<M: Modulus> = Self::Point<M>;
    type Ladder<M: Modulus> = Apart<Self::One<M>>;
    #[cfg(feature = "qdsa-kummer")]
    type Gf127 = Apart<gf127::Gf127>;
    #[cfg(all(feature = "qdsa25519", microcontroller))]
    type Variable<M: Modulus> = gf255::Element;
    #[cfg(all(feature = "qdsa25519", not(microcontroller)))]
    type Variable<M: Modulus> = Self::One<M>;

    #[cfg(feature = "qdsa25519")]
    const LADDER_IN_PLACE: bool = cfg!(not(target_pointer_width = "64"));
}

#[cfg(x86_simd)]
impl PrimeBackend for Adx {
    type One<M: Modulus> = gf255::Limbs64<Self, M>;
    type Many<M: Modulus> = gf255::Mul32Lanes<Avx2Limbs<Self>, M>;
    type Point<M: Modulus> = Apart<Self::One<M>>;
    type PublicPoint<M: Modulus> = Self::Point<M>;
    type Ladder<M: Modulus> = InFourLanes<Self::Many<M>>;
    #[cfg(feature = "qdsa-kummer")]
    type Gf127 = InLanes<gf127::Limbs26<Avx2Limbs<Self>>>;
    #[cfg(feature = "qdsa25519")]
    type Variable<M: Modulus> = Self::One<M>;

    const FEWEST_IN_LANES: usize = 3;
}

/// Only [`dispatch_public!`] leads here.
#[cfg(x86_simd)]
impl PrimeBackend for Fma {
    type One<M: Modulus> = gf255::Limbs64<Self, M>;
    type Many<M: Modulus> = gf255::FmaLanes<Avx2Limbs<Self>, M>;
    type Point<M: Modulus> = Apart<Self::One<M>>;
    type PublicPoint<M: Modulus> = InFourLanes<Self::Many<M>>;
    type Ladder<M: Modulus> = Apart<Self::One<M>>;
    #[cfg(feature = "qdsa-kummer")]
    type Gf127 = Apart<gf127::Gf127>;
    #[cfg(feature = "qdsa25519")]
    type Variable<M: Modulus> = Self::One<M>;

    const FEWEST_IN_LANES: usize = 2;
}

#[cfg(x86_simd)]
impl PrimeBackend for Avx512 {
    type One<M: Modulus> = gf255::Limbs64<Self, M>;
    type Many<M: Modulus> = gf255::Ifma<EightLimbs, M>;
    type Point<M: Modulus> = InFourLanes<gf255::Ifma<FourLimbs, M>>;
    type PublicPoint<M: Modulus> = Self::Point<M>;
    type Ladder<M: Modulus> = InFourLanes<gf255::Ifma<FourLimbs, M>>;
    #[cfg(feature = "qdsa-kummer")]
    type Gf127 = InLanes<gf127::Ifma<FourLimbs>, gf127::Ifma<EightLimbs>>;
    #[cfg(feature = "qdsa25519")]
    type Variable<M: Modulus> = Self::One<M>;

    const FEWEST_IN_LANES: usize = 3;
}

/// The token of some [`PrimeBackend`]. Prime fields have no use for carry-less products, so there are
/// fewer of these than of [`Token`].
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

/// As `dispatch!`, with one copy for each [`PrimeBackend`].
macro_rules! dispatch_prime {
    ($token:expr, |$cpu:ident| $body:expr) => {{
        let _timing = $crate::arch::FixedTiming::begin();
        match $crate::field::backend::PrimeToken::from($token) {
            #[cfg(x86_simd)]
            $crate::field::backend::PrimeToken::Avx512($cpu) => $crate::arch::enter!($cpu, $body),
            #[cfg(x86_simd)]
            $crate::field::backend::PrimeToken::Adx($cpu) => $crate::arch::enter!($cpu, $body),
            $crate::field::backend::PrimeToken::Portable($cpu) => $crate::arch::enter!($cpu, $body),
        }
    }};
}
pub(crate) use dispatch_prime;

/// As [`dispatch_prime!`], for work on public data only, which may use floating point.
macro_rules! dispatch_public {
    ($token:expr, |$cpu:ident| $body:expr) => {
        match $crate::field::backend::PrimeToken::from($token) {
            #[cfg(x86_simd)]
            $crate::field::backend::PrimeToken::Avx512($cpu) => $crate::arch::enter!($cpu, $body),
            #[cfg(x86_simd)]
            $crate::field::backend::PrimeToken::Adx(cpu) => $crate::arch::Fma::with(
                cpu,
                #[inline(always)]
                |$cpu| $body,
            ),
            $crate::field::backend::PrimeToken::Portable($cpu) => $crate::arch::enter!($cpu, $body),
        }
    };
}
pub(crate) use dispatch_public;

/// As [`dispatch_prime!`], for work that uses no lanes. Backends that differ only in those share it.
macro_rules! dispatch_one {
    ($token:expr, |$cpu:ident| $body:expr) => {{
        let (_timing, _token) = ($crate::arch::FixedTiming::begin(), $token);
        match () {
            #[cfg(x86_simd)]
            () if let Some($cpu) = $crate::arch::Adx::beside(_token) => {
                $crate::arch::enter!($cpu, $body)
            }
            () => {
                let $cpu = $crate::arch::Portable;
                $crate::arch::enter!($cpu, $body)
            }
        }
    }};
}
pub(crate) use dispatch_one;
