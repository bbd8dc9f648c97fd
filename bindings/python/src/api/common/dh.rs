//! Key agreement.

use zeroize::Zeroizing;

use super::prelude::*;
use crate::errors::{refuse_pickle, wrong_type};
use crate::public::{Reduced, hash, reduce, repr};

#[pymethods]
impl DhSecretKey {
    /// A new key, from the system's random source.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        Secret::new(|| scheme::dh::SecretKey::generate().map_err(raise)).map(Self)
    }

    /// Loads the 32 bytes of `to_bytes`. Raises ValueError if they are no key.
    #[staticmethod]
    fn from_bytes(data: Buffer<'_>) -> PyResult<Self> {
        Secret::new(|| decode("a secret key", data)).map(Self)
    }

    /// The secret, to be stored. Python cannot wipe this copy.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        secret::export(py, || Ok(self.0.to_bytes()))
    }

    /// The key to send to peers.
    fn public_key(&self) -> DhPublicKey {
        DhPublicKey(self.0.public_key())
    }

    /// The 32 bytes that we share with `peer`, a PublicKey or its bytes. Raises ValueError for a
    /// bad peer.
    ///
    /// In qdsa25519 (this is X25519) and qdsa_kummer they are a point, not a key: hash them,
    /// together with both public keys. The other schemes have done so.
    fn agree<'py>(&self, peer: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        let public = match peer.cast::<DhPublicKey>() {
            Ok(key) => key.get().0,
            Err(_) => decode("a public key", DhPublicKey::read(peer)?)?,
        };
        secret::export(peer.py(), || Ok(*self.0.agree(&public).map_err(raise)?.as_bytes()))
    }

    /// What `agree` gives for each peer, but faster, and with None for a bad one: a list, or a
    /// Series for a Series.
    fn agree_batch<'py>(&self, peers: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        batch::agree(peers, |key: &DhPublicKey| key.0.to_bytes(), &|peers, secrets| {
            let peers: Vec<_> = peers.iter().map(scheme::dh::PublicKey::from_bytes).collect();
            let each = self.0.agree_batch(&peers);
            secrets.extend(each.map(|shared| Some(Zeroizing::new(*shared.ok()?.as_bytes()))));
        })
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<Text<String>> {
        secret::repr(this)
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle()
    }
}

impl DhPublicKey {
    /// The bytes of a key of this class, or of a buffer.
    pub fn read<'py>(peer: &Bound<'py, PyAny>) -> PyResult<Buffer<'py>> {
        match peer.cast::<Self>() {
            Ok(key) => key.get().to_bytes().into_pyobject(peer.py()).map(Buffer::Bytes),
            Err(_) if Buffer::is_exported_by(peer) => Buffer::new(peer),
            Err(_) => Err(wrong_type(format_args!("a {DH_MODULE}.PublicKey or bytes"), peer)),
        }
    }
}

#[pymethods]
impl DhPublicKey {
    /// Takes any 32 bytes.
    #[classmethod]
    fn from_bytes(_: &Bound<'_, PyType>, data: Buffer<'_>) -> PyResult<Self> {
        decode("a public key", data).map(Self)
    }

    /// The bytes to send or store.
    fn to_bytes(&self) -> Encoded {
        Binary(self.0.to_bytes())
    }

    fn __bytes__(&self) -> Encoded {
        self.to_bytes()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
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
