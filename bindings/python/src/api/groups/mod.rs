//! What the schemes over a group have.

mod point;
mod scalar;
mod signatures;

use super::prelude::{self, *};
use super::{Point, Scalar};

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let largest = Scalar::from(-scheme::Scalar::ONE).__int__(module.py())?;
    module.add("ORDER", largest.add(1)?)?;
    module.add_class::<Point>()?;
    module.add_class::<Scalar>()?;
    module.add_function(wrap_pyfunction!(signatures::verify_batch, module)?)
}

/// Takes the names of `hashlib` too, such as "sha3_256".
fn prehash(hash_name: &str, digest: &[u8]) -> PyResult<curtsig::Prehash> {
    let name = hash_name.to_lowercase().replace(['_', '-', '/'], "").parse().map_err(|_| {
        let known: Vec<_> = curtsig::HashName::ALL.iter().map(|hash| hash.name()).collect();
        let cause = format!("unknown hash function; curtsig knows {}", known.join(", "));
        pyo3::exceptions::PyValueError::new_err(cause)
    })?;
    curtsig::Prehash::new(name, digest).map_err(raise)
}

#[pymethods]
impl DhSecretKey {
    /// Like `agree`, but a bad peer of any length gets a key too, one that nobody else can compute.
    /// Gives the key, and whether the peer was good.
    fn agree_hiding_failure<'py>(
        &self,
        peer: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyBytes>, bool)> {
        let (shared, good) = self.0.agree_hiding_failure(&DhPublicKey::read(peer)?.private()?);
        Ok((PyBytes::new(peer.py(), shared.as_bytes()), good.into()))
    }
}
