//! The generic tests of `frost-core`, but for those that need a ciphersuite's published vectors
//! or an asynchronous runtime.

use frost_core::tests::{
    batch, ciphersuite_generic as signing, coefficient_commitment, refresh, repairable,
    vss_commitment,
};
use frost_core::{Ciphersuite, Error, Identifier};
use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use serde_json::{Value, json};

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(9591)
}

fn invalid_element() -> Value {
    json!({ "elements": { "invalid_element": "ff".repeat(32) } })
}

fn signing_with_a_dealer<C: Ciphersuite>() {
    signing::check_share_generation::<C, _>(rng());
    signing::check_sign_with_dealer::<C, _>(rng());
    signing::check_sign_with_dealer_and_identifiers::<C, _>(rng());
    signing::check_identifier_derivation::<C>();
}

fn signing_without_a_dealer<C: Ciphersuite>() {
    signing::check_sign_with_dkg::<C, _>(rng());
}

fn refusals<C: Ciphersuite>() {
    signing::check_zero_key_fails::<C>();
    signing::check_error_culprit::<C>();
    signing::check_sign_with_missing_identifier::<C, _>(rng());
    signing::check_sign_with_incorrect_commitments::<C, _>(rng());
    let (bad_min, bad_max) = (Error::<C>::InvalidMinSigners, Error::InvalidMaxSigners);
    for (min, max, error) in [(1, 3, bad_min.clone()), (3, 2, bad_min), (3, 1, bad_max)] {
        signing::check_share_generation_fails_with_invalid_signers(min, max, error.clone(), rng());
        signing::check_sign_with_dealer_fails_with_invalid_signers(min, max, error.clone(), rng());
        signing::check_dkg_part1_fails_with_invalid_signers(min, max, error, rng());
    }
}

fn batches<C: Ciphersuite>() {
    batch::batch_verify::<C, _>(rng());
    batch::bad_batch_verify::<C, _>(rng());
    batch::empty_batch_verify::<C, _>(rng());
}

fn refreshing_shares<C: Ciphersuite>() {
    refresh::check_refresh_shares_with_dealer::<C, _>(rng());
    refresh::check_refresh_shares_with_dealer_serialisation::<C, _>(rng());
    refresh::check_refresh_shares_with_dealer_fails_with_invalid_public_key_package::<C, _>(rng());
    refresh::check_refresh_shares_with_dkg::<C, _>(rng());
    refresh::check_refresh_shares_with_dkg_smaller_threshold::<C, _>(rng());
    let one_unknown = [8, 3, 4, 2].map(|n: u16| Identifier::<C>::try_from(n).unwrap());
    refresh::check_refresh_shares_with_dealer_fails_with_invalid_signers(
        &one_unknown,
        Error::UnknownIdentifier,
        rng(),
    );
}

fn repairing_shares<C: Ciphersuite>() {
    repairable::check_rts::<C, _>(rng());
    repairable::check_repair_share_part1::<C, _>(rng());
    repairable::check_repair_share_part1_fails_with_invalid_min_signers::<C, _>(rng());
    let scalar = |byte: &str| byte.repeat(31) + "00";
    let terms = json!({ "scalar_generation": {
        "random_scalar_1": scalar("12"),
        "random_scalar_2": scalar("34"),
        "random_scalar_3": scalar("56"),
        "random_scalar_sum": scalar("9c"),
    }, "sigma_generation": {
        "sigma_1": scalar("12"),
        "sigma_2": scalar("34"),
        "sigma_3": scalar("56"),
        "sigma_4": scalar("01"),
        "sigma_sum": scalar("9d"),
    }});
    repairable::check_repair_share_part2::<C>(&terms);
    repairable::check_repair_share_part3::<C, _>(rng(), &terms);
}

fn commitments<C: Ciphersuite>() {
    coefficient_commitment::check_serialization_of_coefficient_commitment::<C, _>(rng());
    coefficient_commitment::check_create_coefficient_commitment::<C, _>(rng());
    coefficient_commitment::check_create_coefficient_commitment_error::<C>(&invalid_element());
    coefficient_commitment::check_get_value_of_coefficient_commitment::<C, _>(rng());
    vss_commitment::check_serialize_vss_commitment::<C, _>(rng());
    vss_commitment::check_serialize_whole_vss_commitment::<C, _>(rng());
    vss_commitment::check_deserialize_vss_commitment::<C, _>(rng());
    vss_commitment::check_deserialize_whole_vss_commitment::<C, _>(rng());
    vss_commitment::check_deserialize_vss_commitment_error::<C, _>(rng(), &invalid_element());
    vss_commitment::check_deserialize_whole_vss_commitment_error::<C, _>(rng(), &invalid_element());
    vss_commitment::check_compute_public_key_package::<C, _>(rng());
}

macro_rules! suite {
    ($module:ident::$scheme:ident) => {
        mod $module {
            type Suite = curtsig_frost::Suite<curtsig::$module::$scheme>;

            suite! {
                signing_with_a_dealer,
                signing_without_a_dealer,
                refusals,
                batches,
                refreshing_shares,
                repairing_shares,
                commitments,
            }
        }
    };
    ($($test:ident,)*) => {$(
        #[test]
        fn $test() {
            crate::$test::<Suite>();
        }
    )*};
}

suite!(gls254::Gls254);
suite!(jq255e::Jq255e);
