//! Operations on many points at once.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::borrow::Borrow;

use super::{CurveOf, GroupOf};
use super::{Point, Scalar, Scheme};
use crate::Error;
use crate::arch::Token;
use crate::ct::Mask;
use crate::curve::BATCH;
use crate::curve::Group;
use crate::curve::arithmetic::Arithmetic;
#[cfg(feature = "alloc")]
use crate::curve::arithmetic::MOST_POINTS;
use crate::curve::column;
use crate::protocol::batch::in_batches;

impl<S: Scheme> Point<S> {
    /// Σ k·P over all pairs, in a time that depends only on their number.
    ///
    /// It uses no heap, and up to 128 KiB of stack on a CPU with vector lanes.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// let scalars = [2, 3, 5].map(Scalar::from);
    /// let points = [b"a", b"b", b"c"].map(|name| Point::hash(name));
    /// let sum = Point::multiscalar_mul(scalars.iter().zip(&points));
    /// assert_eq!(sum, scalars.iter().zip(&points).map(|(k, p)| k * p).sum());
    /// ```
    pub fn multiscalar_mul(
        pairs: impl IntoIterator<Item = (impl Borrow<Scalar<S>>, impl Borrow<Self>)>,
    ) -> Self {
        crate::arch::require_constant_time();
        let mut pairs = pairs.into_iter().fuse().map(|(k, point)| (k.borrow().0, point.borrow().0));
        // Two products do not pay for the doubling of whole vectors.
        match [pairs.next(), pairs.next(), pairs.next()] {
            first @ [.., Some(_)] => Self::new(CurveOf::<S>::sum_of_products(
                Token::active(),
                &mut first.into_iter().flatten().chain(pairs),
            )),
            few => few.into_iter().flatten().map(|(k, point)| Self::new(point) * Scalar(k)).sum(),
        }
    }

    /// Σ k·P over all pairs, faster than [`multiscalar_mul`](Self::multiscalar_mul). **The time
    /// depends on the scalars**, so they must be public.
    ///
    /// ```
    /// use curtsig::gls254::{Point, Scalar};
    ///
    /// let pairs = (1..=100).map(|k| (Scalar::from(k), Point::GENERATOR));
    /// assert_eq!(Point::multiscalar_mul_vartime(pairs), Point::mul_base(&Scalar::from(5050)));
    /// ```
    #[cfg(feature = "alloc")]
    pub fn multiscalar_mul_vartime(
        pairs: impl IntoIterator<Item = (impl Borrow<Scalar<S>>, impl Borrow<Self>)>,
    ) -> Self {
        let mut pairs = pairs.into_iter().fuse().map(|(k, point)| (k.borrow().0, point.borrow().0));
        let mut sum = Self::IDENTITY;
        loop {
            let (scalars, points): (Vec<_>, Vec<_>) = pairs.by_ref().take(MOST_POINTS).unzip();
            sum += Self::new(CurveOf::<S>::sum_of_products_vartime(
                Token::active(),
                &scalars,
                &points,
            ));
            if points.len() < MOST_POINTS {
                return sum;
            }
        }
    }

    /// What [`to_bytes`](Self::to_bytes) gives for each point, in order, but faster.
    ///
    /// ```
    /// use curtsig::gls254::Point;
    ///
    /// let points = [Point::GENERATOR, Point::IDENTITY];
    /// assert!(Point::to_bytes_batch(&points).eq(points.map(|point| point.to_bytes())));
    /// ```
    #[must_use = "nothing is encoded until the iterator is read"]
    pub fn to_bytes_batch<'a>(
        points: impl IntoIterator<Item = &'a Self>,
    ) -> impl Iterator<Item = [u8; 32]> {
        in_batches(
            points,
            || [0; 32],
            |run, encodings| {
                GroupOf::<S>::encode_each(
                    Token::active(),
                    &column(run, |point| point.0)[..run.len()],
                    encodings,
                )
            },
        )
    }

    /// What [`from_bytes`](Self::from_bytes) gives for each encoding, in order, but faster.
    ///
    /// ```
    /// use curtsig::{Error, gls254::Point};
    ///
    /// let encodings = [[0xFF; 32], [0; 32]];
    /// let points: Vec<_> = Point::from_bytes_batch(&encodings).collect();
    /// assert_eq!(points, [Err(Error::InvalidPoint), Ok(Point::IDENTITY)]);
    /// ```
    #[must_use = "nothing is decoded until the iterator is read"]
    pub fn from_bytes_batch<'a>(
        encodings: impl IntoIterator<Item = &'a [u8; 32]>,
    ) -> impl Iterator<Item = Result<Self, Error>> {
        in_batches(
            encodings,
            || Err(Error::InvalidPoint),
            |run, results| {
                let (mut points, mut valid) = ([Self::IDENTITY.0; BATCH], [Mask::FALSE; BATCH]);
                let (encodings, count) = (column(run, |bytes| **bytes), run.len());
                GroupOf::<S>::decode_each(
                    Token::active(),
                    &encodings[..count],
                    &mut points[..count],
                    &mut valid[..count],
                );
                for (result, decoded) in results.iter_mut().zip(points.into_iter().zip(valid)) {
                    *result = Self::checked(decoded);
                }
            },
        )
    }
}
