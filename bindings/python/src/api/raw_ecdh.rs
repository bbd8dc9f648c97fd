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
fn raw_ecdh<'py>(py: Python<'py>, k: &Scalar, peer: Buffer<'_>) -> PyResult<Bound<'py, PyBytes>> {
    let peer = exact("an uncompressed point", peer)?;
    secret::export(py, || Ok(*scheme::raw_ecdh(&k.0, &peer).map_err(raise)?.as_bytes()))
}
