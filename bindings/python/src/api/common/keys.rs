//! Keys for signatures.

use super::prelude::*;
use crate::errors::refuse_pickle;
use crate::memory::{TABLE, ensure};
use crate::public::{Reduced, hash, reduce, repr};

#[pymethods]
impl SigningKey {
    /// A new key, from the system's random source.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        Secret::new(|| Signer::generate().map_err(raise)).map(Self)
    }

    /// Loads the 32 bytes of `to_bytes`. qDSA takes any, as a seed. The other schemes raise
    /// ValueError for most random strings: generate their keys.
    #[staticmethod]
    fn from_bytes(data: Buffer<'_>) -> PyResult<Self> {
        Secret::new(|| decode("a secret key", data)).map(Self)
    }

    /// The secret, to be stored. Python cannot wipe this copy.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        secret::export(py, || self.0.try_to_bytes().map_err(raise))
    }

    /// The public key that verifies this key's signatures.
    fn verifying_key(&self) -> VerifyingKey {
        self.0.verifying_key().into()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<Text<String>> {
        secret::repr(this)
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle()
    }
}

impl From<scheme::VerifyingKey> for VerifyingKey {
    fn from(key: scheme::VerifyingKey) -> Self {
        Self { key, prepared: None }
    }
}

#[pymethods]
impl VerifyingKey {
    /// Decodes the 32 bytes of `to_bytes`. Raises ValueError if they are no key, or a degenerate one.
    #[classmethod]
    fn from_bytes(_: &Bound<'_, PyType>, data: Buffer<'_>) -> PyResult<Self> {
        decode::<scheme::VerifyingKey>("a public key", data).map(Self::from)
    }

    /// The key's one encoding.
    fn to_bytes(&self) -> Encoded {
        Binary(self.key.to_bytes())
    }

    /// Builds a table of up to 400 KiB, for a key that has many signatures to check.
    fn prepare<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PreparedKey>> {
        ensure(TABLE)?;
        let prepared = Some(py.detach(|| Box::new(self.key.prepare())));
        let base = PyClassInitializer::from(Self { key: self.key, prepared });
        Bound::new(py, base.add_subclass(PreparedKey))
    }

    fn __bytes__(&self) -> Encoded {
        self.to_bytes()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.key == other.key
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        hash(py, self.to_bytes())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<Text<String>> {
        repr(this, this.get().to_bytes())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        reduce(this, this.get().to_bytes())
    }
}

#[pymethods]
impl PreparedKey {
    /// Decodes a key, and prepares it.
    #[classmethod]
    fn from_bytes<'py>(class: &Bound<'py, PyType>, data: Buffer<'_>) -> PyResult<Bound<'py, Self>> {
        VerifyingKey::from_bytes(class, data)?.prepare(class.py())
    }

    /// The key without its table.
    fn verifying_key(this: &Bound<'_, Self>) -> VerifyingKey {
        this.as_super().get().key.into()
    }
}
