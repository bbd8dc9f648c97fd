//! X25519 keys that sign, and public keys with a sign.

use zeroize::Zeroizing;

use super::prelude::*;
use crate::errors::exact;
use crate::public::{Reduced, hash, reduce, repr};

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<UnequivocalKey>()
}

#[pymethods]
impl SigningKey {
    /// The key that signs with an X25519 secret; the X25519 public key verifies. qDSA's security
    /// proof does not cover one key that both signs and agrees.
    ///
    /// `to_bytes` gives the secret back, to be loaded with this function again.
    #[staticmethod]
    fn from_x25519(secret: Bytes<'_>) -> PyResult<Self> {
        let secret = Zeroizing::new(exact("an X25519 secret", &secret)?);
        Ok(Self(scheme::SigningKey::from_x25519(&secret)))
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
    fn from_bytes(_: &Bound<'_, PyType>, data: Bytes<'_>) -> PyResult<Self> {
        decode("a public key", &data).map(Self)
    }

    /// The key's one encoding.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The key without its sign.
    fn verifying_key(&self) -> VerifyingKey {
        self.0.verifying_key().into()
    }

    /// Raises InvalidSignature unless the signature is a plain one, of this key and this message.
    fn verify(&self, message: Bytes<'_>, signature: Bytes<'_>) -> PyResult<()> {
        let signature = decode_signature(&signature)?;
        message.read(|message| self.0.verify(message, &signature)).map_err(raise)
    }

    fn __bytes__(&self) -> [u8; 32] {
        self.to_bytes()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        hash(py, &self.to_bytes())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr(this, &this.get().to_bytes())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        reduce(this, this.get().to_bytes())
    }
}
