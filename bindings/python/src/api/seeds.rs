//! Keys from a seed, as the programs of do255's author derive them.

use super::prelude::*;

#[pymethods]
impl SigningKey {
    /// The key of a seed, which must be secret and hold at least 128 bits of entropy.
    #[staticmethod]
    fn from_seed(seed: Bytes<'_>) -> Self {
        Self(scheme::SigningKey::from_seed(&seed))
    }
}

#[pymethods]
impl DhSecretKey {
    /// As `SigningKey.from_seed`. One seed gives the same secret in both, so use it for one.
    #[staticmethod]
    fn from_seed(seed: Bytes<'_>) -> Self {
        Self(scheme::dh::SecretKey::from_seed(&seed))
    }
}
