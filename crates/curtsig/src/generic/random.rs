//! Scalars and elements from the caller's random source.

use rand_core::{CryptoRng, TryRng};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use super::GroupOf;
use super::{Point, Scalar, Scheme};
use crate::arch::Token;
use crate::curve::Group;

impl<S: Scheme> Scalar<S> {
    /// A uniform scalar: 64 bytes from `rng`, [reduced](Self::reduce).
    ///
    /// ```
    /// use curtsig::gls254::Scalar;
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    ///
    /// assert_ne!(Scalar::random(&mut rng), Scalar::random(&mut rng));
    /// ```
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let Ok(scalar) = Self::draw(rng);
        scalar
    }

    pub(super) fn draw<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut bytes = Zeroizing::new([0; 64]);
        rng.try_fill_bytes(&mut *bytes)?;
        Ok(Self::reduce(&*bytes))
    }
}

impl<S: Scheme> Point<S> {
    /// A uniform element whose logarithm nobody knows, from 64 bytes of `rng`. It is never the
    /// neutral.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    ///
    /// assert_ne!(Point::random(&mut rng), Point::random(&mut rng));
    /// ```
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let Ok(point) = Self::draw(rng);
        point
    }

    pub(super) fn draw<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut halves = Zeroizing::new([[0; 32]; 2]);
        rng.try_fill_bytes(halves.as_flattened_mut())?;
        let point = Self::new(GroupOf::<S>::map_and_add(Token::active(), &*halves));
        // Only a broken source gives the neutral, and drawing again from that might never end.
        Ok(Self::conditional_select(&point, &Self::GENERATOR, point.ct_eq(&Self::IDENTITY)))
    }
}
