//! The raw ECDH of the GLS254 paper.

use super::Scalar;
use super::prelude::*;
use crate::errors::exact;

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(raw_ecdh, module)?)
}

/// k times an uncompressed point of 64 bytes, not hashed. It accepts zero and the neutral, and is
/// for comparison with published benchmarks: protocols should use `dh`.
#[pyfunction]
fn raw_ecdh(k: &Scalar, peer: Bytes<'_>) -> PyResult<[u8; 64]> {
    Ok(*scheme::raw_ecdh(&k.0, &exact("an uncompressed point", &peer)?).map_err(raise)?.as_bytes())
}
