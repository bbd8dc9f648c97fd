//! The traits of the `signature` crate. They are `sign` and `verify`: the plain forms.

use signature::{Error, Keypair, Signer, Verifier};

use super::{Scheme, Signature, SigningKey, VerifyingKey};
use crate::generic::Origin;

impl<S: Scheme, O: Origin> Keypair for SigningKey<S, O> {
    type VerifyingKey = VerifyingKey<S>;

    fn verifying_key(&self) -> VerifyingKey<S> {
        Self::verifying_key(self)
    }
}

impl<S: Scheme, O: Origin> Signer<Signature<S>> for SigningKey<S, O> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>, Error> {
        Ok(Self::sign(self, message))
    }
}

impl<S: Scheme> Verifier<Signature<S>> for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        Ok(Self::verify(self, message, signature)?)
    }
}

#[cfg(feature = "alloc")]
impl<S: Scheme> Verifier<Signature<S>> for super::PreparedKey<S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        Ok(Self::verify(self, message, signature)?)
    }
}
