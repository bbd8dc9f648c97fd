//! The schemes over a group, which share the types of `curtsig::generic`.

use std::marker::PhantomData;
use std::sync::Arc;

use curtsig::Prehash;
use curtsig::generic::{self, Signature, SigningKey, VerifyingKey, dh};
use zeroize::Zeroizing;

use super::{Agreer, Algorithm, BatchVerifier, KeyBytes, Scheme, SecretBytes, Signer, Verifier};

pub const fn scheme<S: generic::Scheme + 'static>(number: u8) -> Scheme {
    Scheme {
        name: S::NAME,
        number,
        signature_len: size_of::<S::SignatureBytes>(),
        algorithm: &Schnorr::<S>(PhantomData),
    }
}

struct Schnorr<S>(PhantomData<fn() -> S>);

impl<S: generic::Scheme + 'static> Algorithm for Schnorr<S> {
    fn generate(&self) -> Result<SecretBytes, curtsig::Error> {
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
        self.verifying_key().to_bytes()
    }

    fn sign(&self, message: &[u8], seed: &[u8]) -> Vec<u8> {
        self.sign_hedged(message, seed).as_ref().to_vec()
    }

    fn sign_batch(&self, messages: &[&[u8]]) -> Vec<u8> {
        let mut all = Vec::new();
        for signature in self.sign_batch(messages.iter().copied()) {
            all.extend_from_slice(signature.as_ref());
        }
        all
    }

    fn sign_prehashed(&self, prehash: &Prehash) -> Option<Vec<u8>> {
        Some(self.sign_prehashed(prehash).as_ref().to_vec())
    }
}

impl<S: generic::Scheme + 'static> Verifier for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        signature.try_into().and_then(|signature| self.verify(message, &signature)).is_ok()
    }

    fn prepare(&self) -> BatchVerifier {
        let key = self.prepare();
        Box::new(move |messages, signatures| {
            let typed = |&bytes: &&[u8]| bytes.try_into().expect("the scheme's length");
            let signatures: Vec<Signature<S>> = signatures.iter().map(typed).collect();
            let verdicts = key.verify_batch(messages.iter().copied().zip(&signatures));
            verdicts.map(|verdict| verdict.is_ok()).collect()
        })
    }

    fn verify_prehashed(&self, prehash: &Prehash, signature: &[u8]) -> Option<bool> {
        let signature = signature.try_into();
        Some(signature.and_then(|signature| self.verify_prehashed(prehash, &signature)).is_ok())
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
