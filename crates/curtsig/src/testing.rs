//! What the unit tests share.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::io::Write;

use crate::Backend;
use crate::arch::Token;

pub(crate) fn rng() -> StdRng {
    StdRng::seed_from_u64(254)
}

/// Unlike `eprintln!`, this is shown for a test that passes.
pub(crate) fn skipped(lacking: &str, test: &str) {
    writeln!(std::io::stderr(), "SKIPPED on {lacking}, which this CPU lacks: {test}").unwrap();
}

/// The token of every backend that this CPU runs. The others are named as skipped.
pub(crate) fn tokens(test: &str) -> impl Iterator<Item = Token> {
    Backend::ALL.iter().filter_map(move |&backend| {
        let token = Token::of(backend);
        if token.is_none() {
            skipped(backend.name(), test);
        }
        token
    })
}

/// Half the time a limb that uniform ones never come near, and that reaches rare carries.
pub(crate) fn limb(rng: &mut StdRng) -> u64 {
    let bit = 1u64 << rng.random_range(0..64);
    let awkward = [0, 1, u64::MAX, 1 << 63, u64::MAX >> 1, bit, !bit, bit - 1, u64::MAX / 15];
    if rng.random() { awkward[rng.random_range(0..awkward.len())] } else { rng.random() }
}
