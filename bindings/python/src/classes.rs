//! The classes of a scheme. PyO3 wants their module's name as a literal, so macros declare them.

/// Declares what the files in `api` use, and `add`, which makes the module of `common` and `$parts`.
macro_rules! scheme {
    ($name:ident, $module:literal, $dh_module:literal: $($parts:ident),*) => {
        scheme!($name, SigningKey, $module, $dh_module: $($parts),*);
    };
    ($name:ident, $signing_key:ident, $module:literal, $dh_module:literal: $($parts:ident),*) => {
        use pyo3::{pyclass, types::PyModule};

        mod prelude {
            pub(super) use curtsig::$name as scheme;
            pub(super) use curtsig::$name::$signing_key as Signer;
            pub(super) use pyo3::prelude::*;
            pub(super) use pyo3::types::{PyBytes, PyType};

            pub(super) use super::{DhPublicKey, DhSecretKey, PreparedKey, SigningKey, VerifyingKey};
            pub(super) use crate::batch;
            pub(super) use crate::buffer::{Buffer, Bytes};
            pub(super) use crate::errors::{decode, decode_signature, raise};
            pub(super) use crate::memory::{Binary, Text};
            pub(super) use crate::secret::{self, Secret};

            pub type Encoded = Binary<[u8; 32]>;

            pub const DH_MODULE: &str = $dh_module;
            pub const SIGNATURE_SIZE: usize = size_of::<scheme::Signature>();
        }

        /// A secret key for signing. It is wiped when freed, and neither prints nor pickles.
        #[pyclass(frozen, module = $module)]
        pub struct SigningKey(prelude::Secret<prelude::Signer>);

        /// A public key for verifying, decoded and checked.
        #[pyclass(frozen, subclass, module = $module)]
        pub struct VerifyingKey {
            key: curtsig::$name::VerifyingKey,
            /// What a `PreparedKey` adds. It lives here, so that the methods are written once.
            prepared: Option<Box<curtsig::$name::PreparedKey>>,
        }

        /// A VerifyingKey with a table, for many signatures. It pickles as the key alone.
        #[pyclass(frozen, extends = VerifyingKey, module = $module)]
        pub struct PreparedKey;

        /// A secret key for agreement. It is wiped when freed, and neither prints nor pickles.
        #[pyclass(frozen, name = "SecretKey", module = $dh_module)]
        pub struct DhSecretKey(prelude::Secret<curtsig::$name::dh::SecretKey>);

        /// A peer's 32 bytes. They are decoded and checked by `agree`.
        #[pyclass(frozen, name = "PublicKey", module = $dh_module)]
        pub struct DhPublicKey(curtsig::$name::dh::PublicKey);

        pub fn add(package: &pyo3::Bound<'_, PyModule>) -> pyo3::PyResult<()> {
            let doc = concat!("Signatures and key agreement in ", stringify!($name), ".");
            let module = crate::submodule(package, $module, doc)?;
            common::add(&module)?;
            $($parts::add(&module)?;)*
            Ok(())
        }
    };
}

/// Declares the classes that only a scheme over a group has.
macro_rules! group_classes {
    ($module:literal) => {
        const MODULE: &str = $module;

        /// An element of a group of prime order, with +, -, and * by a Scalar or an int.
        #[pyclass(frozen, module = $module)]
        pub struct Point(prelude::scheme::Point);

        /// An integer modulo ORDER, with +, -, * and /. It may be secret, so it neither prints,
        /// hashes nor pickles. Only its conversions from and to int take variable time.
        #[pyclass(frozen, module = $module)]
        pub struct Scalar(prelude::Secret<zeroize::Zeroizing<prelude::scheme::Scalar>>);
    };
}

/// Evaluates an expression with the library's prepared key if there is one, else with its plain one.
macro_rules! with_key {
    ($object:expr, |$key:ident| $body:expr) => {
        match (&$object.prepared, &$object.key) {
            (Some($key), _) => $body,
            (None, $key) => $body,
        }
    };
}
