//! One suite for every scheme over a group, through the public API, on every backend.

mod api;
mod batches;
mod do255;
mod keys;
mod many_points;
mod peer;
mod peer_api;
mod support;

macro_rules! tests {
    ($scheme:ty: $($file:ident::$test:ident),* $(,)?) => {$(
        #[test]
        fn $test() {
            crate::support::on_every_backend(stringify!($test), crate::$file::$test::<$scheme>);
        }
    )*};
}

macro_rules! suite {
    ($scheme:ty) => {
        tests!($scheme:
            api::operators_obey_the_laws_of_a_group,
            api::a_message_that_changes_is_not_signed,
            api::streams_give_the_verdict_of_the_whole,
            api::modes_do_not_accept_each_others_signatures,
            api::wrong_lengths_and_values_are_named,
            api::hashes_to_scalars_are_as_documented,
            api::secrets_are_not_shown,
            api::a_broken_random_source_is_an_error,
            api::the_signature_traits_match_the_methods,
            api::what_qdsa_needs_apart_is_no_different,
            batches::signing_matches_one_by_one,
            batches::a_bad_signature_leaves_the_other_verdicts,
            batches::a_bad_peer_leaves_the_other_keys,
            batches::iterators_are_lazy_and_know_their_length,
            keys::seeds_give_the_documented_keys,
            keys::hashes_in_a_domain_are_as_documented,
            keys::keys_convert_to_scalars_and_points,
            many_points::sums_of_products_match_their_logarithms,
            many_points::prepared_points_multiply_alike,
            many_points::encoding_and_decoding_match_one_by_one,
        );
    };
    ($scheme:ty, in crrl) => {
        suite!($scheme);
        tests!($scheme:
            peer::the_group_matches_crrl,
            peer::signatures_match_crrl,
            peer::agreement_matches_crrl,
        );
    };
}

mod gls254 {
    suite!(curtsig::gls254::Gls254, in crrl);

    #[test]
    fn raw_ecdh_matches_crrl() {
        crate::support::on_every_backend(
            "raw_ecdh_matches_crrl",
            crate::peer::raw_ecdh_matches_crrl,
        );
    }
}

mod jq255e {
    suite!(curtsig::jq255e::Jq255e, in crrl);
}

mod jq255s {
    suite!(curtsig::jq255s::Jq255s, in crrl);
}

mod do255e {
    suite!(curtsig::do255e::Do255e);
    crate::do255::tests!(do255e, jq255e);
}

mod do255s {
    suite!(curtsig::do255s::Do255s);
    crate::do255::tests!(do255s, jq255s);
}
