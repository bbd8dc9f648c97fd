//! Operations on many points give what they give one by one.

use curtsig::generic::{Point, Scalar, Scheme};
use rand::{RngExt, rngs::StdRng};

use crate::support::scalar;

/// In jq255, decoding gives either of an element's two points, where arithmetic gives always one.
fn decoded<S: Scheme>(point: Point<S>) -> Point<S> {
    Point::from_bytes(&point.to_bytes()).unwrap()
}

/// Points with their logarithms. Small and repeated ones make a sum meet itself and the neutral.
fn known_points<S: Scheme>(rng: &mut StdRng, count: usize) -> Vec<(Scalar<S>, Point<S>)> {
    let logarithms: Vec<_> = (0..count.min(60)).map(|_| scalar::<S>(rng)).collect();
    let distinct: Vec<_> = logarithms.iter().map(|k| (*k, decoded(Point::mul_base(k)))).collect();
    (0..count).map(|_| distinct[rng.random_range(0..distinct.len())]).collect()
}

pub fn sums_of_products_match_their_logarithms<S: Scheme>(rng: &mut StdRng) {
    for count in (0..=18).chain([40, 41, 100, 1100]) {
        for kind in 0..3 {
            let points = known_points::<S>(rng, count);
            let same = scalar::<S>(rng);
            let scalars: Vec<_> =
                (0..count).map(|_| [scalar(rng), same, Scalar::ZERO][kind]).collect();
            let pairs = || scalars.iter().zip(points.iter().map(|known| known.1));
            let logarithm = scalars.iter().zip(&points).map(|(k, known)| k * known.0).sum();
            let expected = Point::mul_base(&logarithm).to_bytes();
            if count < 1000 {
                assert_eq!(Point::multiscalar_mul(pairs()).to_bytes(), expected, "{count} points");
            }
            #[cfg(feature = "alloc")]
            assert_eq!(
                Point::multiscalar_mul_vartime(pairs()).to_bytes(),
                expected,
                "{count} points"
            );
        }
    }
}

pub fn prepared_points_multiply_alike<S: Scheme>(rng: &mut StdRng) {
    #[cfg(feature = "alloc")]
    for point in [0, 1, 2, 3, 4, 5].map(|k| decoded(Point::<S>::mul_base(&k.into()))) {
        let prepared = point.prepare();
        for _ in 0..20 {
            let k = scalar::<S>(rng);
            assert_eq!(prepared.mul(&k).to_bytes(), (point * k).to_bytes());
        }
    }
    let bytes: [u8; 64] = core::array::from_fn(|_| rng.random());
    let images = bytes.as_chunks().0.iter().map(Point::<S>::map_from_bytes);
    assert_eq!(Point::from_uniform_bytes(&bytes), images.sum());
}

pub fn encoding_and_decoding_match_one_by_one<S: Scheme>(rng: &mut StdRng) {
    for count in (0..=33).chain([70]) {
        let mut points: Vec<_> =
            known_points::<S>(rng, count).iter().map(|known| known.1).collect();
        points.iter_mut().step_by(5).for_each(|point| *point = Point::IDENTITY);
        let mut encodings: Vec<_> = Point::to_bytes_batch(&points).collect();
        assert_eq!(encodings, points.iter().map(Point::to_bytes).collect::<Vec<_>>());

        encodings.iter_mut().skip(1).step_by(3).for_each(|bytes| *bytes = rng.random());
        let decoded: Vec<_> = Point::<S>::from_bytes_batch(&encodings).collect();
        assert_eq!(decoded, encodings.iter().map(Point::from_bytes).collect::<Vec<_>>());
    }
}
