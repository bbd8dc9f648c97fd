//! Integers modulo a group's order.

use core::fmt;

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::CurveOf;
use super::{Scheme, SuiteOf, debug_redacted};
use crate::Error;
use crate::arch::{Token, in_constant_time};
use crate::ct::{Mask, Select};
use crate::error::exact;
use crate::protocol::schnorr::{Mode, Prepared, Suite, in_domain};
use crate::scalar::{Residue, limbs::from_halves};

/// An integer modulo the group's order r. Arithmetic takes constant time.
///
/// Scalars are often secret, so `Debug` does not show them. They are `Copy`, so wiping is up to
/// the caller: see [`zeroize::Zeroizing`].
///
/// ```
/// use curtsig::gls254::Scalar;
///
/// let (three, four) = (Scalar::from(3), Scalar::from(4));
/// assert_eq!(three * three + four * four, Scalar::from(25));
/// assert_eq!(three - four, -Scalar::ONE);
/// ```
#[derive(Clone, Copy)]
pub struct Scalar<S: Scheme>(pub(crate) Residue<CurveOf<S>>);

impl<S: Scheme> Scalar<S> {
    pub(crate) const fn new(residue: Residue<CurveOf<S>>) -> Self {
        Self(residue)
    }

    /// The integer 0.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::Scalar::ZERO.to_bytes(), [0; 32]);
    /// ```
    pub const ZERO: Self = Self(Residue::ZERO);

    /// The integer 1.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::Scalar::ONE, 1.into());
    /// ```
    pub const ONE: Self = Self(Residue::ONE);

    /// Decodes a little-endian integer.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidScalar`] unless it is below r.
    ///
    /// ```
    /// use curtsig::{Error, gls254::Scalar};
    ///
    /// assert_eq!(Scalar::from_bytes(&[0xFF; 32]), Err(Error::InvalidScalar));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        let (residue, canonical) = Residue::decode(bytes);
        if canonical.declassify() { Ok(Self(residue)) } else { Err(Error::InvalidScalar) }
    }

    /// A little-endian integer of any length, modulo r. From 32 or more uniform bytes this gives a
    /// scalar whose bias is below 2^−127.
    ///
    /// ```
    /// use curtsig::gls254::Scalar;
    ///
    /// assert_eq!(Scalar::reduce(&[0, 1]), Scalar::from(256));
    /// ```
    pub fn reduce(bytes: &[u8]) -> Self {
        Self(in_constant_time(|| Residue::reduce(bytes)))
    }

    /// Hashes a message to a scalar, with the scheme's hash function and a prefix of its own.
    ///
    /// ```
    /// use curtsig::gls254::Scalar;
    ///
    /// assert_ne!(Scalar::hash(b"one"), Scalar::hash(b"two"));
    /// ```
    pub fn hash(message: &[u8]) -> Self {
        Self::hash_prepared(SuiteOf::<S>::prepare(Mode::RAW, message))
    }

    /// [`hash`](Self::hash) under a `domain`, as [`Point::hash_in_domain`](super::Point::hash_in_domain).
    ///
    /// ```
    /// use curtsig::gls254::Scalar;
    ///
    /// assert_ne!(Scalar::hash_in_domain(b"nonce", b"m"), Scalar::hash_in_domain(b"challenge", b"m"));
    /// ```
    pub fn hash_in_domain(domain: &[u8], message: &[u8]) -> Self {
        in_domain(domain, message, Self::hash_prepared)
    }

    fn hash_prepared(message: Prepared<'_>) -> Self {
        Self(Residue::reduce_256(&SuiteOf::<S>::hash_for_scalar(Token::active(), message)))
    }

    /// The integer below r, little-endian.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::Scalar::from(0x0102).to_bytes()[..3], [2, 1, 0]);
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.encode()
    }

    /// `self` times itself.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::Scalar::from(-7).square(), 49.into());
    /// ```
    #[must_use]
    pub fn square(&self) -> Self {
        self * self
    }

    /// `self` / 2 modulo r, for far less than a product.
    ///
    /// ```
    /// let half = curtsig::gls254::Scalar::ONE.halve();
    /// assert_eq!(half + half, 1.into());
    /// ```
    #[must_use]
    pub fn halve(&self) -> Self {
        Self(self.0.halve())
    }

    /// 1 / `self`, which is none for zero.
    ///
    /// ```
    /// use curtsig::gls254::Scalar;
    ///
    /// let seven = Scalar::from(7);
    /// assert_eq!(seven * seven.invert().unwrap(), Scalar::ONE);
    /// assert_eq!(Scalar::ZERO.invert().into_option(), None);
    /// ```
    pub fn invert(&self) -> subtle::CtOption<Self> {
        subtle::CtOption::new(
            Self(in_constant_time(|| self.0.invert())),
            (!self.0.is_zero()).to_choice(),
        )
    }

    /// Replaces each scalar with its inverse, and tells whether all had one. A zero stays zero and
    /// does not affect the others.
    ///
    /// It needs no heap. The time depends only on the length: up to 1,024 scalars share one
    /// inversion, and each costs about as much as two products.
    ///
    /// ```
    /// use curtsig::gls254::Scalar;
    ///
    /// let mut scalars = [2, 0, -1].map(Scalar::from);
    /// let all_inverted = Scalar::invert_batch(&mut scalars);
    /// assert_eq!(scalars, [Scalar::ONE.halve(), Scalar::ZERO, -Scalar::ONE]);
    /// assert!(!bool::from(all_inverted));
    /// ```
    pub fn invert_batch(scalars: &mut [Self]) -> Choice {
        let any_zero = scalars.iter().fold(Mask::FALSE, |any, scalar| any | scalar.0.is_zero());
        in_constant_time(|| Residue::invert_batch(scalars, |scalar| &mut scalar.0));
        (!any_zero).to_choice()
    }
}

impl<S: Scheme> From<u128> for Scalar<S> {
    fn from(value: u128) -> Self {
        Self(Residue::from_limbs(from_halves(0, value)))
    }
}

/// A negative integer −n becomes r − n.
impl<S: Scheme> From<i128> for Scalar<S> {
    fn from(value: i128) -> Self {
        // In two's complement the top bit weighs −2^127.
        let (bits, top) = (value.cast_unsigned(), 1u128 << 127);
        Self::from(bits ^ top) - Self::from(top)
    }
}

// `i32` among them is what lets a bare literal convert.
macro_rules! from_narrower {
    ($wide:ty: $($narrow:ty),*) => {$(
        impl<S: Scheme> From<$narrow> for Scalar<S> {
            fn from(value: $narrow) -> Self {
                <$wide>::from(value).into()
            }
        }
    )*};
}

from_narrower!(u128: u8, u16, u32, u64);
from_narrower!(i128: i8, i16, i32, i64);

impl<S: Scheme> TryFrom<&[u8]> for Scalar<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> Default for Scalar<S> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<S: Scheme> zeroize::DefaultIsZeroes for Scalar<S> {}

impl<S: Scheme> ConstantTimeEq for Scalar<S> {
    fn ct_eq(&self, other: &Self) -> Choice {
        (self.0 - other.0).is_zero().to_choice()
    }
}

impl<S: Scheme> ConditionallySelectable for Scalar<S> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Select::select(Mask::from_choice(choice), b.0, a.0))
    }
}

impl<S: Scheme> PartialEq for Scalar<S> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<S: Scheme> Eq for Scalar<S> {}

impl<S: Scheme> fmt::Debug for Scalar<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "Scalar")
    }
}
