//! X25519 keys that sign, and public keys with a sign.

use pyo3::exceptions::PyValueError;

use super::prelude::*;
use crate::errors::{error, exact};
use crate::public::{Reduced, hash, reduce, repr};

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<UnequivocalKey>()
}

#[pymethods]
impl SigningKey {
    /// The key that signs with an X25519 secret; the X25519 public key verifies. qDSA's security
    /// proof does not cover one key that both signs and agrees.
    ///
    /// Store it with `to_x25519`. `to_bytes` raises ValueError: `from_bytes` would give another key.
    #[staticmethod]
    fn from_x25519(secret: Buffer<'_>) -> PyResult<Self> {
        Secret::new(|| Ok(Signer::from_x25519(&exact("an X25519 secret", secret)?))).map(Self)
    }

    /// The secret of a key from `from_x25519`, to be stored. Python cannot wipe this copy.
    fn to_x25519<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let seeded = || error::<PyValueError>("this key has no X25519 secret; use to_bytes");
        secret::export(py, || self.0.to_x25519().ok_or_else(seeded))
    }

    /// The public key with its sign.
    fn unequivocal_key(&self) -> UnequivocalKey {
        UnequivocalKey(self.0.unequivocal_key())
    }
}

/// A public key with a sign, under which a plain signature has no twin.
#[pyclass(frozen, module = "curtsig.qdsa25519")]
struct UnequivocalKey(scheme::UnequivocalKey);

#[pymethods]
impl UnequivocalKey {
    /// Decodes the 32 bytes of `to_bytes`. Raises ValueError if they are no key, or a degenerate one.
    #[classmethod]
    fn from_bytes(_: &Bound<'_, PyType>, data: Buffer<'_>) -> PyResult<Self> {
        decode("a public key", data).map(Self)
    }

    /// The key's one encoding.
    fn to_bytes(&self) -> Encoded {
        Binary(self.0.to_bytes())
    }

    /// The key without its sign.
    fn verifying_key(&self) -> VerifyingKey {
        self.0.verifying_key().into()
    }

    /// Raises InvalidSignature unless the signature is a plain one, of this key and this message.
    fn verify(&self, message: Bytes<'_>, signature: Buffer<'_>) -> PyResult<()> {
        let signature = decode_signature(signature)?;
        message.read(|message| self.0.verify(message, &signature)).map_err(raise)
    }

    fn __bytes__(&self) -> Encoded {
        self.to_bytes()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.to_bytes() == other.0.to_bytes()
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
