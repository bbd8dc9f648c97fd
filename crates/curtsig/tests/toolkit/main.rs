//! What protocol builders use, for every scheme over a group: scalars, `ff`, `group` and `serde`.

mod field;
mod groups;
mod scalars;
mod serialisation;

/// The tests of one scheme, given the encoding of its generator.
macro_rules! suite {
    ($module:ident::$scheme:ident, $generator:literal) => {
        mod $module {
            type S = curtsig::$module::$scheme;

            suite! {
                scalars::integers_convert,
                scalars::sums_and_products_match_the_operators,
                scalars::batch_inversion_matches_one_by_one,
                field::constants_match_their_definitions,
                field::arithmetic_matches_big_integers,
                field::representations_are_canonical,
                field::square_roots_keep_their_contract,
                groups::the_group_crates_suite_passes,
                groups::the_traits_match_the_methods,
                groups::a_failing_random_source_is_passed_on,
                groups::a_random_element_is_never_the_identity,
                serialisation::bad_input_is_refused_with_its_cause,
            }

            #[test]
            fn serialised_forms_are_frozen() {
                crate::serialisation::forms_are_frozen::<S>($generator);
            }
        }
    };
    ($($file:ident::$test:ident,)*) => {$(
        #[test]
        fn $test() {
            crate::$file::$test::<S>(&mut rand::SeedableRng::seed_from_u64(255));
        }
    )*};
}

#[cfg(feature = "gls254")]
suite!(gls254::Gls254, "797d4a56f3e74d615aad09b2f7dd600af7f64865a867c511262181889b6cc133");
#[cfg(feature = "jq255e")]
suite!(jq255e::Jq255e, "24b7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f");
#[cfg(feature = "jq255s")]
suite!(jq255s::Jq255s, "0300000000000000000000000000000000000000000000000000000000000000");
#[cfg(feature = "do255e")]
suite!(do255e::Do255e, "0100000000000000000000000000000000000000000000000000000000000000");
#[cfg(feature = "do255s")]
suite!(do255s::Do255s, "84a5aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa2a");
