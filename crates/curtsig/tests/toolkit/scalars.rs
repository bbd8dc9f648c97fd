use curtsig::generic::{Point, Scalar, Scheme};
use rand::{RngExt, rngs::StdRng};

pub fn integers_convert<S: Scheme>(rng: &mut StdRng) {
    for n in [0, 1, -1, i128::MIN, i128::MAX, rng.random(), rng.random()] {
        let size = Scalar::<S>::reduce(&n.unsigned_abs().to_le_bytes());
        assert_eq!(Scalar::from(n), if n < 0 { -size } else { size });
        assert_eq!(Scalar::<S>::from(n as u128), Scalar::reduce(&n.to_le_bytes()));
    }
    let minus_two: [Scalar<S>; 4] = [(-2i8).into(), (-2i16).into(), (-2).into(), (-2i64).into()];
    assert_eq!(minus_two, [-Scalar::ONE - Scalar::ONE; 4]);
    let full: [Scalar<S>; 4] = [u8::MAX.into(), u16::MAX.into(), u32::MAX.into(), u64::MAX.into()];
    assert_eq!(full, [1, 2, 4, 8].map(|length| Scalar::reduce(&[0xFF; 8][..length])));
}

pub fn sums_and_products_match_the_operators<S: Scheme>(rng: &mut StdRng) {
    let scalars @ [a, b, c] = [(); 3].map(|()| Scalar::<S>::random(rng));
    assert_eq!([scalars.iter().sum::<Scalar<S>>(), scalars.into_iter().sum()], [a + b + c; 2]);
    assert_eq!(
        [scalars.iter().product::<Scalar<S>>(), scalars.into_iter().product()],
        [a * b * c; 2]
    );
    let points @ [p, q] = [(); 2].map(|()| Point::<S>::random(rng));
    assert_eq!([points.iter().sum::<Point<S>>(), points.into_iter().sum()], [p + q; 2]);

    assert_eq!(scalars[..0].iter().sum::<Scalar<S>>(), Scalar::ZERO);
    assert_eq!(scalars[..0].iter().product::<Scalar<S>>(), Scalar::ONE);
    assert_eq!(points[..0].iter().sum::<Point<S>>(), Point::IDENTITY);
}

pub fn batch_inversion_matches_one_by_one<S: Scheme>(rng: &mut StdRng) {
    for length in [0, 1, 2, 31, 32, 33, 64, 1023, 1024, 1025, 2081] {
        for share_of_zeros in [0.0, 0.1, 0.97, 1.0] {
            let mut draw = || match rng.random_bool(share_of_zeros) {
                true => Scalar::<S>::ZERO,
                false => Scalar::random(rng),
            };
            let scalars: Vec<_> = (0..length).map(|_| draw()).collect();
            let mut inverses = scalars.clone();
            let all_inverted = Scalar::invert_batch(&mut inverses);
            assert_eq!(bool::from(all_inverted), !scalars.contains(&Scalar::ZERO));
            for (scalar, inverse) in scalars.iter().zip(inverses) {
                assert_eq!(inverse, scalar.invert().unwrap_or(Scalar::ZERO), "of {length}");
            }
        }
    }
}
