//! Integers modulo a group's order.

use core::fmt;

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{Scheme, debug_redacted};
use crate::Error;
use crate::ct::{Mask, Select};
use crate::error::exact;
use crate::scalar::Residue;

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
pub struct Scalar<S: Scheme>(pub(super) Residue<S>);

impl<S: Scheme> Scalar<S> {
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
        Self(Residue::reduce(bytes))
    }

    /// The integer below r, little-endian.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::Scalar::from(0x0102).to_bytes()[..3], [2, 1, 0]);
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.encode()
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
        subtle::CtOption::new(Self(self.0.invert()), (!self.0.is_zero()).to_choice())
    }
}

impl<S: Scheme> From<u64> for Scalar<S> {
    fn from(value: u64) -> Self {
        Self(Residue::from_limbs([value, 0, 0, 0]))
    }
}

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
