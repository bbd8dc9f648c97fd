//! The traits of the `signature` crate. All are in raw mode.

use signature::{Error, Keypair, SignatureEncoding, Signer, Verifier};

use super::{AnyScheme, Scheme, Signature, SigningKey, VerifyingKey};

/// That crate's error is opaque by design.
impl From<crate::Error> for Error {
    fn from(_: crate::Error) -> Self {
        Self::new()
    }
}

impl<S: AnyScheme> SignatureEncoding for Signature<S>
where
    Self: Into<S::SignatureBytes>,
{
    type Repr = S::SignatureBytes;
}

impl<S: Scheme> Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    fn verifying_key(&self) -> VerifyingKey<S> {
        Self::verifying_key(self)
    }
}

impl<S: Scheme> Signer<Signature<S>> for SigningKey<S> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>, Error> {
        Ok(Self::sign(self, message))
    }
}

/// Hedged, with a seed of 32 bytes from `rng`.
#[cfg(feature = "rand_core")]
impl<S: Scheme> signature::RandomizedSigner<Signature<S>> for SigningKey<S> {
    fn try_sign_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<S>, Error> {
        let mut seed = [0; 32];
        rng.try_fill_bytes(&mut seed).map_err(|_| Error::new())?;
        Ok(self.sign_hedged(message, &seed))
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
