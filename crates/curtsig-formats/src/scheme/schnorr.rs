//! The schemes over a group, which share the types of `curtsig::generic`.

use std::marker::PhantomData;
use std::sync::Arc;

use curtsig::generic::{self, SigningKey, StreamVerifier, VerifyingKey, dh};
use curtsig::{Error, Prehash};
use zeroize::Zeroizing;

use super::{
    Agreer, Algorithm, BatchVerifier, KeyBytes, SecretBytes, Signer, Stream, Verifier, end_to_end,
    typed,
};

pub struct Schnorr<S>(pub PhantomData<S>);

impl<S: generic::Scheme> Algorithm for Schnorr<S> {
    fn generate(&self) -> Result<SecretBytes, Error> {
        Ok(Zeroizing::new(SigningKey::<S>::generate()?.to_bytes()))
    }

    fn signer(&self, secret: &KeyBytes) -> Option<Arc<dyn Signer>> {
        Some(Arc::new(SigningKey::<S>::from_bytes(secret).ok()?))
    }

    fn verifier(&self, public: &KeyBytes) -> Option<Arc<dyn Verifier>> {
        Some(Arc::new(VerifyingKey::<S>::from_bytes(public).ok()?))
    }

    fn agreer(&self, secret: &KeyBytes) -> Option<Arc<dyn Agreer>> {
        Some(Arc::new(dh::SecretKey::<S>::from_bytes(secret).ok()?))
    }
}

impl<S: generic::Scheme> Signer for SigningKey<S> {
    fn public(&self) -> KeyBytes {
        self.verifying_key_bytes()
    }

    fn sign(&self, message: &[u8], seed: &[u8]) -> Vec<u8> {
        self.sign_hedged(message, seed).as_ref().to_vec()
    }

    fn sign_batch(&self, messages: &[&[u8]]) -> Vec<u8> {
        end_to_end(self.sign_batch(messages.iter().copied()))
    }

    fn sign_prehashed(&self, prehash: &Prehash) -> Option<Vec<u8>> {
        Some(self.sign_prehashed(prehash).ok()?.as_ref().to_vec())
    }
}

impl<S: generic::Scheme> Verifier for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        signature.try_into().and_then(|signature| self.verify(message, &signature)).is_ok()
    }

    fn stream(&self, signature: &[u8]) -> Option<Box<dyn Stream>> {
        Some(Box::new(self.verify_stream(&signature.try_into().ok()?)))
    }

    fn prepare(&self) -> BatchVerifier {
        let key = self.prepare();
        Box::new(move |messages, signatures| {
            let signatures = typed(signatures);
            let verdicts = key.verify_batch(messages.iter().copied().zip(&signatures));
            verdicts.map(|verdict| verdict.is_ok()).collect()
        })
    }

    fn verify_prehashed(&self, prehash: &Prehash, signature: &[u8]) -> Option<bool> {
        match signature.try_into().and_then(|signature| self.verify_prehashed(prehash, &signature))
        {
            Ok(()) => Some(true),
            Err(Error::InvalidSignature | Error::InvalidLength { .. }) => Some(false),
            Err(_) => None,
        }
    }
}

impl<S: generic::Scheme> Stream for StreamVerifier<S> {
    fn update(&mut self, piece: &[u8]) {
        self.update(piece);
    }

    fn is_good(self: Box<Self>) -> bool {
        self.finish().is_ok()
    }
}

impl<S: generic::Scheme> Agreer for dh::SecretKey<S> {
    fn public(&self) -> KeyBytes {
        self.public_key().to_bytes()
    }

    fn agree(&self, peer: &KeyBytes) -> Option<SecretBytes> {
        let shared = self.agree(&dh::PublicKey::from_bytes(peer)).ok()?;
        Some(Zeroizing::new(shared.to_bytes()))
    }
}
