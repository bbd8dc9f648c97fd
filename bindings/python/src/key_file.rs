//! The key files of the `curtsig` command.

use curtsig_formats::{self as formats, ErrorKind, Half, Purpose, Scheme, dh, passphrase};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyType};
use zeroize::Zeroizing;

use crate::buffer::Bytes;
use crate::errors::{raise_for_formats as raise, refuse_pickle};
use crate::public::hash;

const PURPOSES: [(&str, Purpose); 3] =
    [("sign", Purpose::Sign), ("agree", Purpose::Agree), ("x25519", Purpose::X25519)];

/// A key of any scheme and purpose, secret or public, as the files of the `curtsig` command hold it.
/// A secret one neither prints nor pickles.
#[pyclass(frozen, module = "curtsig")]
pub struct Key(formats::Key);

impl Key {
    /// This key as one of the crate's types, if it is of that kind.
    pub fn convert<T: TryFrom<formats::Key, Error = formats::Error>>(&self) -> PyResult<T> {
        self.0.clone().try_into().map_err(raise)
    }

    /// A class of the module of this key's scheme.
    fn class<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        py.import(format!("curtsig.{}", self.scheme().replace('-', "_")))?.getattr(name)
    }
}

/// Takes a module's name too.
fn scheme_named(name: &str) -> PyResult<Scheme> {
    name.replace('_', "-").parse().map_err(raise)
}

fn purpose_named(name: &str) -> PyResult<Purpose> {
    let known = PURPOSES.iter().find(|known| known.0 == name).map(|known| known.1);
    known.ok_or_else(|| PyValueError::new_err("the purpose is \"sign\", \"agree\" or \"x25519\""))
}

fn half(secret: bool) -> Half {
    if secret { Half::Secret } else { Half::Public }
}

#[pymethods]
impl Key {
    /// A new secret key, to "sign" or to "agree", from the system's random source.
    #[staticmethod]
    #[pyo3(signature = (scheme = "jq255e", *, purpose = "sign"))]
    fn generate(scheme: &str, purpose: &str) -> PyResult<Self> {
        formats::Key::generate(scheme_named(scheme)?, purpose_named(purpose)?)
            .map(Self)
            .map_err(raise)
    }

    /// Reads the contents of a key file, or of an X25519 key from OpenSSL or age. Raises ValueError,
    /// with the cause, for anything else. The passphrase is used if the key is encrypted.
    #[classmethod]
    #[pyo3(signature = (contents, *, passphrase = None))]
    fn parse(
        class: &Bound<'_, PyType>,
        #[pyo3(from_py_with = Bytes::of_text)] contents: Bytes<'_>,
        passphrase: Option<&str>,
    ) -> PyResult<Self> {
        // One byte more is enough to have it refused.
        let contents =
            Zeroizing::new(contents[..contents.len().min(formats::MAX_FILE_LEN + 1)].to_vec());
        let key = match (formats::Key::parse(&contents), passphrase) {
            (Err(error), Some(phrase)) if error.kind() == ErrorKind::Encrypted => {
                class.py().detach(|| formats::Key::parse(&passphrase::decrypt(&contents, phrase)?))
            }
            (key, _) => key,
        };
        key.map(Self).map_err(raise)
    }

    /// Reads a WireGuard key, whose text does not tell whether it is secret.
    #[staticmethod]
    #[pyo3(signature = (contents, *, secret))]
    fn parse_wireguard(
        #[pyo3(from_py_with = Bytes::of_text)] contents: Bytes<'_>,
        secret: bool,
    ) -> PyResult<Self> {
        let contents = Zeroizing::new(contents.to_vec());
        formats::Key::parse_wireguard(&contents, half(secret)).map(Self).map_err(raise)
    }

    /// Takes the 32 bytes of `to_bytes` of a key from a scheme's module.
    #[staticmethod]
    #[pyo3(signature = (scheme, data, *, secret, purpose = "sign"))]
    fn from_bytes(scheme: &str, data: Bytes<'_>, secret: bool, purpose: &str) -> PyResult<Self> {
        let (scheme, purpose) = (scheme_named(scheme)?, purpose_named(purpose)?);
        let data = Zeroizing::new(data.to_vec());
        formats::Key::from_bytes(scheme, purpose, half(secret), &data).map(Self).map_err(raise)
    }

    /// The contents of this key's file; encrypted as `age` does it, if there is a passphrase.
    #[pyo3(signature = (*, passphrase = None))]
    fn to_text<'py>(
        &self,
        py: Python<'py>,
        passphrase: Option<&str>,
    ) -> PyResult<Bound<'py, PyString>> {
        let text = self.0.to_text();
        let Some(phrase) = passphrase else { return Ok(PyString::new(py, &text)) };
        let encrypted =
            py.detach(|| passphrase::encrypt(text.as_bytes(), phrase)).map_err(raise)?;
        Ok(PyString::new(py, &encrypted))
    }

    /// The public half of this key's pair.
    fn to_public(&self) -> Self {
        Self(self.0.to_public())
    }

    /// The 32 bytes of the public half.
    fn public_bytes(&self) -> [u8; 32] {
        self.0.public_bytes()
    }

    /// The 32 bytes of a secret key. Python cannot wipe this copy.
    fn secret_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = self.0.secret_bytes().map(|bytes| PyBytes::new(py, bytes));
        bytes.ok_or_else(|| PyValueError::new_err("a public key has no secret"))
    }

    /// This key as the SigningKey of its scheme's module.
    ///
    /// That signs anything, even the statement behind a file signature or a token. So give it no
    /// message from others that starts with b"curtsig\0".
    fn signing_key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.convert::<formats::SecretKey>()?;
        let load = if self.0.purpose() == Purpose::X25519 { "from_x25519" } else { "from_bytes" };
        self.class(py, "SigningKey")?.call_method1(load, (self.secret_bytes(py)?,))
    }

    /// The public half as the VerifyingKey of its scheme's module.
    fn verifying_key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_public().convert::<formats::PublicKey>()?;
        self.class(py, "VerifyingKey")?.call_method1("from_bytes", (self.public_bytes(),))
    }

    /// The 32 bytes that `curtsig agree` gives. They are hashed in every scheme, so fit for a key.
    fn agree<'py>(&self, py: Python<'py>, peer: &Self) -> PyResult<Bound<'py, PyBytes>> {
        let shared = self.convert::<dh::SecretKey>()?.agree(&peer.convert()?).map_err(raise)?;
        Ok(PyBytes::new(py, &*shared))
    }

    /// The scheme's name in files, such as "qdsa-kummer".
    #[getter]
    fn scheme(&self) -> &'static str {
        self.0.scheme().name()
    }

    /// "sign", "agree", or "x25519" for a key that does both.
    #[getter]
    fn purpose(&self) -> Option<&'static str> {
        PURPOSES.iter().find(|known| known.1 == self.0.purpose()).map(|known| known.0)
    }

    /// Whether this is the half to keep.
    #[getter]
    fn is_secret(&self) -> bool {
        self.0.half() == Half::Secret
    }

    /// The short id that the command shows for this key's pair.
    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    fn __eq__(&self, other: &Self) -> bool {
        let traits =
            |key: &Self| (key.scheme(), key.purpose(), key.is_secret(), key.public_bytes());
        traits(self) == traits(other)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        hash(py, &self.public_bytes())
    }

    fn __repr__(&self) -> String {
        format!("<curtsig.Key {} {}: {}>", self.scheme(), self.id(), self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        if self.is_secret() {
            refuse_pickle()?;
        }
        Ok((py.get_type::<Self>().getattr("parse")?, (self.0.to_text().to_string(),)))
    }
}
