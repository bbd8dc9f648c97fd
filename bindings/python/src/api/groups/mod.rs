//! What the schemes over a group have.

mod point;
mod scalar;
mod signatures;

use pyo3::exceptions::PyValueError;

use super::prelude::{self, *};
use super::{MODULE, Point, Scalar};
use crate::errors::{error, start_of};
use crate::memory::ensure;

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let largest = Scalar::of(|| Ok(-scheme::Scalar::ONE))?.__int__(module.py())?;
    module.add("ORDER", largest.add(1)?)?;
    module.add_class::<Point>()?;
    module.add_class::<Scalar>()?;
    module.add_function(wrap_pyfunction!(signatures::verify_batch, module)?)
}

/// Takes the names of `hashlib` too, such as "sha3_256".
fn prehash(hash_name: &str, digest: Buffer<'_>) -> PyResult<curtsig::Prehash> {
    let digest = digest.at_most("a digest", 64)?;
    ensure(0)?;
    let name =
        start_of(hash_name).to_lowercase().replace(['_', '-', '/'], "").parse().map_err(|_| {
            let known: Vec<_> = curtsig::HashName::ALL.iter().map(|hash| hash.name()).collect();
            error::<PyValueError>(format_args!(
                "unknown hash function; curtsig knows {}",
                known.join(", ")
            ))
        })?;
    curtsig::Prehash::new(name, &digest).map_err(raise)
}

#[pymethods]
impl DhSecretKey {
    /// Like `agree`, but a bad peer of any length gets a key too, one that nobody else can compute.
    /// Gives the key, and whether the peer was good.
    fn agree_hiding_failure<'py>(
        &self,
        peer: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyBytes>, bool)> {
        let (py, peer, mut is_good) = (peer.py(), DhPublicKey::read(peer)?.bytes()?, false);
        let shared = secret::export(py, || {
            let (shared, good) = self.0.agree_hiding_failure(&peer.private()?);
            is_good = good.into();
            Ok(*shared.as_bytes())
        })?;
        // For the pair.
        ensure(0)?;
        Ok((shared, is_good))
    }
}
