//! qDSA, in its plain form, and agreement on its variety.

#[path = "protocols.rs"]
#[allow(clippy::duplicate_mod)]
mod protocols;

use bench_harness::Worker;
use curtsig::generic::qdsa::{Scheme, SigningKey, VerifyingKey, dh, verify_batch};

pub fn add<S: Scheme>(worker: &mut Worker) {
    protocols::add::<S>(&mut worker.scheme(S::NAME));
}
