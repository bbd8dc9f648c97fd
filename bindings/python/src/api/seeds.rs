//! Keys from a seed, as the programs of do255's author derive them.

use super::prelude::*;

#[pymethods]
impl SigningKey {
    /// The key of a seed, which must be secret and hold at least 128 bits of entropy.
    #[staticmethod]
    fn from_seed(seed: Bytes<'_>) -> PyResult<Self> {
        Secret::new(|| Ok(Signer::from_seed(&seed))).map(Self)
    }
}

#[pymethods]
impl DhSecretKey {
    /// As `SigningKey.from_seed`. One seed gives the same secret in both, so use it for one.
    #[staticmethod]
    fn from_seed(seed: Bytes<'_>) -> PyResult<Self> {
        Secret::new(|| Ok(scheme::dh::SecretKey::from_seed(&seed))).map(Self)
    }
}
