//! qDSA on either variety, through the types of `curtsig::generic::qdsa`.

use std::sync::Arc;

use curtsig::generic::qdsa::{self, SigningKey, StreamVerifier, VerifyingKey, dh};
use curtsig::generic::{NativeOrX25519, Origin};
use zeroize::Zeroizing;

use super::{
    Agreer, Algorithm, BatchVerifier, KeyBytes, SecretBytes, Signer, Stream, Verifier, end_to_end,
    typed,
};

pub struct Qdsa<S: qdsa::Scheme> {
    /// Only Curve25519 has it.
    pub from_x25519: Option<fn(&KeyBytes) -> SigningKey<S, NativeOrX25519>>,
}

impl<S: qdsa::Scheme> Algorithm for Qdsa<S> {
    fn generate(&self) -> Result<SecretBytes, curtsig::Error> {
        // Any bytes are a seed.
        Ok(Zeroizing::new(dh::SecretKey::<S>::generate()?.to_bytes()))
    }

    fn signer(&self, seed: &KeyBytes) -> Option<Arc<dyn Signer>> {
        Some(Arc::new(SigningKey::<S>::from_seed(seed)))
    }

    fn verifier(&self, public: &KeyBytes) -> Option<Arc<dyn Verifier>> {
        Some(Arc::new(VerifyingKey::<S>::from_bytes(public).ok()?))
    }

    fn agreer(&self, secret: &KeyBytes) -> Option<Arc<dyn Agreer>> {
        Some(Arc::new(dh::SecretKey::<S>::from_bytes(secret).ok()?))
    }

    fn x25519_signer(&self, secret: &KeyBytes) -> Option<Arc<dyn Signer>> {
        Some(Arc::new(self.from_x25519?(secret)))
    }

    fn agreement_is_raw(&self) -> bool {
        true
    }
}

impl<S: qdsa::Scheme, O: Origin> Signer for SigningKey<S, O> {
    fn public(&self) -> KeyBytes {
        self.verifying_key_bytes()
    }

    fn sign(&self, message: &[u8], _seed: &[u8]) -> Vec<u8> {
        self.sign_strict(message).as_ref().to_vec()
    }

    fn sign_batch(&self, messages: &[&[u8]]) -> Vec<u8> {
        end_to_end(self.sign_batch_strict(messages.iter().copied()))
    }
}

impl<S: qdsa::Scheme> Verifier for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        signature.try_into().and_then(|signature| self.verify_strict(message, &signature)).is_ok()
    }

    fn stream(&self, signature: &[u8]) -> Option<Box<dyn Stream>> {
        Some(Box::new(self.verify_stream(&signature.try_into().ok()?)))
    }

    fn prepare(&self) -> BatchVerifier {
        let key = self.prepare();
        Box::new(move |messages, signatures| {
            let signatures = typed(signatures);
            let verdicts = key.verify_batch_strict(messages.iter().copied().zip(&signatures));
            verdicts.map(|verdict| verdict.is_ok()).collect()
        })
    }

    fn verify_plain(&self, message: &[u8], signature: &[u8]) -> bool {
        signature.try_into().and_then(|signature| self.verify(message, &signature)).is_ok()
    }
}

impl<S: qdsa::Scheme> Stream for StreamVerifier<S> {
    fn update(&mut self, piece: &[u8]) {
        self.update(piece);
    }

    fn is_good(self: Box<Self>) -> bool {
        self.finish().is_ok()
    }
}

impl<S: qdsa::Scheme> Agreer for dh::SecretKey<S> {
    fn public(&self) -> KeyBytes {
        self.public_key().to_bytes()
    }

    fn agree(&self, peer: &KeyBytes) -> Option<SecretBytes> {
        let shared = self.agree(&dh::PublicKey::from_bytes(peer)).ok()?;
        Some(Zeroizing::new(*shared.as_bytes()))
    }
}
