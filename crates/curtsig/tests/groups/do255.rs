//! What only do255 has. Its bytes are checked by the vectors.

/// The tests of one curve. Their types are private, so no generic function can name them.
macro_rules! tests {
    ($do255:ident, $jq255:ident) => {
        use crate::support::{bytes, flip_a_bit, on_every_backend, scalar};
        use curtsig::{Error, HashName, Prehash, $do255 as old, $jq255 as new};
        use rand::RngExt;

        #[test]
        fn elements_convert_between_the_encodings() {
            on_every_backend("elements_convert_between_the_encodings", |rng| {
                for round in 0..100 {
                    let k: new::Scalar = if round == 0 { new::Scalar::ZERO } else { scalar(rng) };
                    let (expected, expected_old) =
                        (new::Point::mul_base(&k), old::Point::mul_base(&k.into()));
                    // Decoding gives either of an element's two points.
                    let decoded = new::Point::from_bytes(&expected.to_bytes()).unwrap();
                    assert_eq!(old::Point::from(decoded).to_bytes(), expected_old.to_bytes());
                    let decoded = old::Point::from_bytes(&expected_old.to_bytes()).unwrap();
                    assert_eq!(new::Point::from(decoded).to_bytes(), expected.to_bytes());
                    assert_eq!(new::Scalar::from(old::Scalar::from(k)), k);
                }
            });
        }

        #[test]
        fn the_ladder_agrees_with_the_window() {
            on_every_backend("the_ladder_agrees_with_the_window", |rng| {
                for round in 0..60 {
                    let key = old::dh::SecretKey::from_seed(&bytes(rng, 40));
                    let mut peer = old::Point::mul_base(&scalar(rng)).to_bytes();
                    match round % 6 {
                        0 => peer = [[0; 32], [0xFF; 32], rng.random()][round / 6 % 3],
                        1 | 2 => flip_a_bit(rng, &mut peer),
                        _ => (),
                    }
                    let peer = old::dh::PublicKey::from_bytes(&peer);
                    assert_eq!(key.agree_by_ladder(&peer), key.agree(&peer));
                }
            });
        }

        #[test]
        fn a_peer_of_another_length_is_ordered_as_an_integer() {
            let key = old::dh::SecretKey::from_seed(b"seed");
            let (secret, ours) = (key.to_bytes(), key.public_key().to_bytes());
            let longer = |last: u8, change: fn(&mut [u8; 32])| {
                let mut low = ours;
                change(&mut low);
                [&low[..], &[0, last]].concat()
            };
            for (peer, is_first) in [
                (vec![0xFF; 31], true),
                (longer(0, |low| low[31] -= 1), true),
                (longer(0, |_| ()), false),
                (longer(0, |low| low[31] += 1), false),
                (longer(1, |low| low.fill(0)), false),
            ] {
                let [first, second] =
                    if is_first { [&peer[..], &ours] } else { [&ours[..], &peer] };
                let label = concat!(stringify!($do255), "-ecdh:").as_bytes();
                let (input, mut expected) = ([label, &[0xFF], &secret, first, second], [0; 32]);
                <shake::Shake256 as shake::ExtendableOutput>::digest_xof(
                    input.concat(),
                    &mut expected,
                );
                assert_eq!(key.agree_hiding_failure(&peer).0.to_bytes(), expected, "{peer:02x?}");
            }
        }

        #[test]
        fn blake3_digests_are_refused() {
            let (key, prehash) = (
                old::SigningKey::from_seed(b"seed"),
                Prehash::new(HashName::Blake3, &[7; 32]).unwrap(),
            );
            let errors = [
                key.sign_prehashed(&prehash).err(),
                key.verifying_key().verify_prehashed(&prehash, &key.sign(&[7; 32])).err(),
                old::Point::hash_prehashed(&prehash).err(),
            ];
            assert_eq!(errors, [Some(Error::UnsupportedHash(HashName::Blake3)); 3]);
        }
    };
}
pub(crate) use tests;
