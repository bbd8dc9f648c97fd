//! What every scheme has.

mod dh;
mod keys;

use super::prelude::{self, *};

pub fn add(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("SIGNATURE_SIZE", SIGNATURE_SIZE)?;
    module.add_class::<SigningKey>()?;
    module.add_class::<VerifyingKey>()?;
    module.add_class::<PreparedKey>()?;
    let dh = crate::submodule(module, DH_MODULE, "Key agreement, with keys that do not sign.")?;
    dh.add_class::<DhSecretKey>()?;
    dh.add_class::<DhPublicKey>()
}
