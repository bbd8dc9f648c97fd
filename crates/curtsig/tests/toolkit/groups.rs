use std::fmt;

use curtsig::generic::{Point, Scalar, Scheme};
use ff::Field;
use group::{Group, GroupEncoding, cofactor::CofactorGroup};
use rand::{RngExt, TryRng, rngs::StdRng};

pub fn the_group_crates_suite_passes<S: Scheme>(_: &mut StdRng) {
    group::tests::curve_tests::<Point<S>>();
    #[cfg(feature = "alloc")]
    {
        use group::WnafGroup;

        group::tests::random_wnaf_tests::<Point<S>>();
        let widths = [0, 1, 100, usize::MAX].map(Point::<S>::recommended_wnaf_for_num_scalars);
        assert!(widths.is_sorted() && widths.iter().all(|width| (2..=22).contains(width)));
    }
}

pub fn the_traits_match_the_methods<S: Scheme>(rng: &mut StdRng) {
    assert_eq!(Point::<S>::generator(), Point::GENERATOR);
    assert!(bool::from(Point::<S>::IDENTITY.is_small_order()));
    for _ in 0..100 {
        let k = Scalar::<S>::random(rng);
        let point = Point::mul_by_generator(&k);
        assert_eq!(point, Point::GENERATOR * k);
        assert_eq!(GroupEncoding::to_bytes(&point), point.to_bytes());
        assert_eq!([point.clear_cofactor(), point.into_subgroup().unwrap()], [point; 2]);
        assert!(bool::from(point.is_torsion_free() & !point.is_small_order()));

        for bytes in [point.to_bytes(), rng.random(), [0xFF; 32]] {
            let expected = Point::<S>::from_bytes(&bytes).ok();
            assert_eq!(GroupEncoding::from_bytes(&bytes).into_option(), expected);
            assert_eq!(Point::from_bytes_unchecked(&bytes).into_option(), expected);
        }
    }
}

pub fn a_failing_random_source_is_passed_on<S: Scheme>(_: &mut StdRng) {
    struct Failing;

    impl TryRng for Failing {
        type Error = fmt::Error;

        fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
            Err(fmt::Error)
        }

        fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
            Err(fmt::Error)
        }

        fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), fmt::Error> {
            Err(fmt::Error)
        }
    }

    assert_eq!(Scalar::<S>::try_random(&mut Failing), Err(fmt::Error));
    assert_eq!(Point::<S>::try_random(&mut Failing), Err(fmt::Error));
}

pub fn a_random_element_is_never_the_identity<S: Scheme>(_: &mut StdRng) {
    struct Fixed([u8; 64]);

    impl TryRng for Fixed {
        type Error = fmt::Error;

        fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
            Err(fmt::Error)
        }

        fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
            Err(fmt::Error)
        }

        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), fmt::Error> {
            bytes.copy_from_slice(&self.0);
            Ok(())
        }
    }

    // Zeros map to the identity in some groups. In others, one bit negates an image.
    let one_bit = |bit: usize| std::array::from_fn(|i| u8::from(i == bit / 8) << (bit % 8));
    let mut inputs = (0..=512).map(one_bit);
    let bytes = inputs.find(|bytes| Point::<S>::from_uniform_bytes(bytes) == Point::IDENTITY);
    assert_ne!(Point::<S>::try_random(&mut Fixed(bytes.unwrap())).unwrap(), Point::IDENTITY);
}
