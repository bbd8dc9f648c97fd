//! One suite for qDSA on every variety, through the public API, on every backend.

#![cfg(qdsa)]

mod api;
mod batches;
mod qid;
mod refusals;
mod support;

macro_rules! suite {
    ($scheme:ty) => {
        suite!($scheme:
            api::only_the_even_of_two_signatures_is_strict,
            api::a_message_that_changes_is_not_signed,
            api::streams_give_the_verdict_of_the_whole,
            api::agreement_is_symmetric_and_has_the_keys_of_signing,
            api::wrong_lengths_are_named_and_secrets_are_not_shown,
            api::a_broken_random_source_is_an_error,
            api::the_optional_traits_match_the_methods,
            batches::signing_matches_one_by_one,
            batches::a_bad_signature_leaves_the_other_verdicts,
            batches::a_bad_peer_leaves_the_other_secrets,
            batches::secrets_next_to_zero_have_the_keys_that_a_ladder_gives,
            qid::only_the_holder_of_the_key_passes,
            qid::odd_and_large_challenges_are_refused,
            qid::the_bytes_are_those_of_the_manual,
            refusals::no_bit_can_change,
            refusals::an_unreduced_response_is_refused,
            refusals::constant_bytes_never_verify,
            refusals::degenerate_keys_are_refused,
            refusals::nothing_verifies_under_a_stranger,
        );
    };
    ($scheme:ty: $($file:ident::$test:ident),* $(,)?) => {$(
        #[test]
        fn $test() {
            crate::support::on_every_backend(stringify!($test), crate::$file::$test::<$scheme>);
        }
    )*};
}

#[cfg(feature = "qdsa25519")]
mod curve25519;

#[cfg(feature = "qdsa-kummer")]
mod kummer {
    use crate::support::{Facts, hex};

    impl Facts for curtsig::qdsa_kummer::Kummer {
        const ORDER: &str = "3fffffffffffffffccb2967df38ad6b2d3d8036065eab00b88cf4b47bf3fa43";
        const BASE_POINT: &str = "aef5485ef6db711470e843be18d4fffdb42c7d8560e57e4475ff57cde552d94c";

        fn degenerate() -> Vec<[u8; 32]> {
            let points: Vec<_> = include_str!("kummer-degenerate.txt")
                .lines()
                .filter(|line| !line.starts_with('#'))
                .map(hex)
                .collect();
            assert!(points.iter().all(curtsig::qdsa_kummer::is_point_vartime));
            points
        }
    }

    suite!(curtsig::qdsa_kummer::Kummer);
}
