//! Elements of a group of prime order.

use core::{fmt, marker::PhantomData, slice};

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{CurveOf, GroupOf};
use super::{Scalar, Scheme, SuiteOf, debug_hex};
use crate::arch::Token;
use crate::ct::{Mask, Select};
use crate::curve::Group;
use crate::curve::arithmetic::Arithmetic;
use crate::curve::group::{Curve, Stored};
use crate::error::exact;
use crate::protocol::schnorr::{Mode, Prepared, Suite, in_domain};
use crate::{Error, Prehash};

/// An element of a group of prime order: there is no cofactor, and no special case.
/// Arithmetic takes constant time.
///
/// ```
/// use curtsig::gls254::{Point, Scalar};
///
/// let (g, h) = (Point::GENERATOR, Point::hash(b"a second generator"));
/// let commit = |value: u64, blind: u64| g * Scalar::from(value) + h * Scalar::from(blind);
/// assert_eq!(commit(1, 20) + commit(2, 30), commit(3, 50));
/// ```
#[derive(Clone, Copy)]
pub struct Point<S: Scheme>(pub(crate) Stored, PhantomData<S>);

impl<S: Scheme> Point<S> {
    pub(crate) const fn new(point: Stored) -> Self {
        Self(point, PhantomData)
    }

    /// The neutral element.
    ///
    /// ```
    /// assert_eq!(curtsig::gls254::Point::IDENTITY.to_bytes(), [0; 32]);
    /// ```
    pub const IDENTITY: Self = Self::new(CurveOf::<S>::NEUTRAL);

    /// The conventional generator G.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// assert_eq!(Point::mul_base(&Scalar::ONE), Point::GENERATOR);
    /// ```
    pub const GENERATOR: Self = Self::new(CurveOf::<S>::GENERATOR);

    /// Decodes an element.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPoint`] unless [`to_bytes`](Self::to_bytes) can give these bytes.
    ///
    /// ```
    /// use curtsig::{Error, gls254::Point};
    ///
    /// assert_eq!(Point::from_bytes(&[0xFF; 32]), Err(Error::InvalidPoint));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Self::checked(GroupOf::<S>::decode(Token::active(), bytes))
    }

    pub(crate) fn checked((point, valid): (Stored, Mask)) -> Result<Self, Error> {
        if valid.declassify() { Ok(Self::new(point)) } else { Err(Error::InvalidPoint) }
    }

    /// The element's one encoding.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// assert_eq!(Point::from_bytes(&Point::GENERATOR.to_bytes())?, Point::GENERATOR);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        GroupOf::<S>::encode(Token::active(), &self.0)
    }

    /// k·G, several times as fast as a product with any other element.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// let k = Scalar::from(12345);
    /// assert_eq!(Point::mul_base(&k), Point::GENERATOR * k);
    /// ```
    pub fn mul_base(k: &Scalar<S>) -> Self {
        let mut product = [Self::IDENTITY.0];
        CurveOf::<S>::mul_base_each(Token::active(), slice::from_ref(&k.0), &mut product);
        Self::new(product[0])
    }

    /// Twice the element.
    ///
    /// ```
    /// let g = curtsig::gls254::Point::GENERATOR;
    /// assert_eq!(g.double(), g + g);
    /// ```
    #[must_use]
    pub fn double(&self) -> Self {
        self.double_n(1)
    }

    /// 2^n times the element, faster than by n calls of [`double`](Self::double). The time
    /// depends on n.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// assert_eq!(Point::GENERATOR.double_n(10), Point::GENERATOR * Scalar::from(1024));
    /// ```
    #[must_use]
    pub fn double_n(&self, n: u32) -> Self {
        Self::new(CurveOf::<S>::double_n(Token::active(), &self.0, n))
    }

    /// Hashes a raw message to an element that looks uniform, and whose logarithm nobody knows.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// assert_ne!(Point::hash(b"one"), Point::hash(b"two"));
    /// ```
    pub fn hash(message: &[u8]) -> Self {
        Self::hash_prepared(SuiteOf::<S>::prepare(Mode::RAW, message))
    }

    /// [`hash`](Self::hash) under a `domain`, which names the protocol and the purpose. Different
    /// domains give unrelated elements, however the bytes fall between domain and message.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// assert_ne!(Point::hash_in_domain(b"ab", b"c"), Point::hash_in_domain(b"a", b"bc"));
    /// ```
    pub fn hash_in_domain(domain: &[u8], message: &[u8]) -> Self {
        in_domain(domain, message, Self::hash_prepared)
    }

    /// [`hash`](Self::hash) for the digest of a message.
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedHash`] for BLAKE3 in do255e and do255s.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash, gls254::Point};
    ///
    /// let prehash = Prehash::new(HashName::Blake2s, &[7; 32])?;
    /// assert_ne!(Point::hash_prehashed(&prehash)?, Point::hash(&[7; 32]));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn hash_prehashed(prehash: &Prehash) -> Result<Self, Error> {
        let mode = Mode::prehashed::<SuiteOf<S>>(prehash, &[])?;
        Ok(Self::hash_prepared(SuiteOf::<S>::prepare(mode, prehash.digest())))
    }

    fn hash_prepared(message: Prepared<'_>) -> Self {
        let token = Token::active();
        Self::new(GroupOf::<S>::map_and_add(token, &SuiteOf::<S>::hash_for_maps(token, message)))
    }

    /// The sum of the images of both halves of `bytes`. If they are uniform, so is the element,
    /// and nobody knows its logarithm.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// assert_eq!(Point::from_uniform_bytes(&[7; 64]), Point::map_from_bytes(&[7; 32]).double());
    /// ```
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        Self::new(GroupOf::<S>::map_and_add(Token::active(), bytes.as_chunks().0))
    }

    /// Maps any 32 bytes to an element. The result is **not** uniform, and the map can be
    /// inverted: most protocols need [`hash`](Self::hash), which adds two such images.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// assert_ne!(Point::map_from_bytes(&[7; 32]), Point::IDENTITY);
    /// ```
    pub fn map_from_bytes(bytes: &[u8; 32]) -> Self {
        Self::new(GroupOf::<S>::map_and_add(Token::active(), slice::from_ref(bytes)))
    }
}

impl<S: Scheme> TryFrom<&[u8]> for Point<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> Default for Point<S> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<S: Scheme> zeroize::DefaultIsZeroes for Point<S> {}

impl<S: Scheme> ConstantTimeEq for Point<S> {
    fn ct_eq(&self, other: &Self) -> Choice {
        CurveOf::<S>::equal(Token::active(), &self.0, &other.0).to_choice()
    }
}

impl<S: Scheme> ConditionallySelectable for Point<S> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self::new(Select::select(Mask::from_choice(choice), b.0, a.0))
    }
}

impl<S: Scheme> PartialEq for Point<S> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<S: Scheme> Eq for Point<S> {}

impl<S: Scheme> fmt::Debug for Point<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "Point", &self.to_bytes())
    }
}
