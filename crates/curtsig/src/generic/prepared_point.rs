//! A point with a table of its multiples.

use core::{fmt, marker::PhantomData};

use super::CurveOf;
use super::{Point, Scalar, Scheme, debug_redacted};
use crate::arch::Token;
use crate::curve::arithmetic::Arithmetic;

/// A point with a table on the heap, which multiplies about as fast as [`Point::mul_base`], and
/// in constant time.
///
/// The table takes 26 KiB (51 KiB on curve s). It is not wiped on drop.
///
/// ```
/// use curtsig::gls254::{Point, Scalar};
///
/// let h = Point::hash(b"a second generator").prepare();
/// let commit = |value, blind| Point::mul_base(&value) + h.mul(&blind);
/// assert_ne!(commit(Scalar::ONE, 7.into()), commit(Scalar::ONE, 8.into()));
/// ```
#[derive(Clone)]
pub struct PreparedPoint<S: Scheme>(<CurveOf<S> as Arithmetic>::FixedTable, PhantomData<S>);

impl<S: Scheme> Point<S> {
    /// Builds the table for a point that has many scalars to be multiplied by.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// assert_eq!(Point::GENERATOR.prepare().mul(&Scalar::ONE), Point::GENERATOR);
    /// ```
    #[must_use]
    pub fn prepare(&self) -> PreparedPoint<S> {
        PreparedPoint(CurveOf::<S>::fixed_table(Token::active(), &self.0), PhantomData)
    }
}

impl<S: Scheme> PreparedPoint<S> {
    /// k times the point.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// let (h, k) = (Point::hash(b"h"), Scalar::hash(b"k"));
    /// assert_eq!(h.prepare().mul(&k), h * k);
    /// ```
    pub fn mul(&self, k: &Scalar<S>) -> Point<S> {
        crate::arch::require_constant_time();
        Point::new(CurveOf::<S>::mul_fixed(Token::active(), &self.0, &k.0))
    }
}

impl<S: Scheme> fmt::Debug for PreparedPoint<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "PreparedPoint")
    }
}
