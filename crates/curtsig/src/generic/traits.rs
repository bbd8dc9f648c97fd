//! The traits of the `signature` crate. In qDSA they are the plain forms.
//!
//! The pre-hash traits name no hash function. Here they take a BLAKE2s digest, as C2SP's jq255 does
//! by default.

use signature::hazmat::{PrehashSigner, PrehashVerifier};
use signature::{
    Error, Keypair, MultipartSigner, MultipartVerifier, SignatureEncoding, Signer, Verifier,
};

use super::{AnyScheme, Origin, Scheme, Signature, SigningKey, VerifyingKey};
use crate::{HashName, Prehash};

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

impl<S: AnyScheme, O: Origin> Keypair for SigningKey<S, O> {
    type VerifyingKey = VerifyingKey<S>;

    fn verifying_key(&self) -> VerifyingKey<S> {
        Self::verifying_key(self)
    }
}

impl<S: AnyScheme, O: Origin> Signer<Signature<S>> for SigningKey<S, O> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>, Error> {
        Ok(Self::sign(self, message))
    }
}

/// The signature of the parts, end to end.
impl<S: AnyScheme, O: Origin> MultipartSigner<Signature<S>> for SigningKey<S, O> {
    fn try_multipart_sign(&self, parts: &[&[u8]]) -> Result<Signature<S>, Error> {
        self.sign_from(end_to_end(parts))
    }
}

/// Takes a BLAKE2s digest. For any other, call [`SigningKey::sign_prehashed`].
impl<S: Scheme> PrehashSigner<Signature<S>> for SigningKey<S> {
    fn sign_prehash(&self, digest: &[u8]) -> Result<Signature<S>, Error> {
        Ok(self.sign_prehashed(&Prehash::new(HashName::Blake2s, digest)?)?)
    }
}

/// Reads `parts` for `sign_from`, which asks for their bytes in order.
fn end_to_end(parts: &[&[u8]]) -> impl FnMut(u64, &mut [u8]) -> Result<usize, Error> {
    let (mut later, mut unread) = (parts.iter(), &[][..]);
    move |offset, buffer| {
        if offset == 0 {
            (later, unread) = (parts.iter(), &[]);
        }
        if unread.is_empty() {
            unread = later.find(|part| !part.is_empty()).copied().unwrap_or_default();
        }
        let (piece, rest) = unread.split_at(unread.len().min(buffer.len()));
        buffer[..piece.len()].copy_from_slice(piece);
        unread = rest;
        Ok(piece.len())
    }
}

macro_rules! verifier {
    ($key:ident) => {
        impl<S: AnyScheme> Verifier<Signature<S>> for super::$key<S> {
            fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
                Ok(Self::verify(self, message, signature)?)
            }
        }

        impl<S: AnyScheme> MultipartVerifier<Signature<S>> for super::$key<S> {
            fn multipart_verify(
                &self,
                parts: &[&[u8]],
                signature: &Signature<S>,
            ) -> Result<(), Error> {
                let mut stream = self.verify_stream(signature);
                parts.iter().for_each(|part| stream.update(part));
                Ok(stream.finish()?)
            }
        }

        /// Takes a BLAKE2s digest. For any other, call `verify_prehashed`.
        impl<S: Scheme> PrehashVerifier<Signature<S>> for super::$key<S> {
            fn verify_prehash(&self, digest: &[u8], signature: &Signature<S>) -> Result<(), Error> {
                Ok(self.verify_prehashed(&Prehash::new(HashName::Blake2s, digest)?, signature)?)
            }
        }
    };
}

verifier!(VerifyingKey);
#[cfg(feature = "alloc")]
verifier!(PreparedKey);

/// Each is hedged, with a seed of 32 bytes from the caller's source.
#[cfg(feature = "rand_core")]
mod randomized {
    use rand_core::TryCryptoRng;
    use signature::hazmat::RandomizedPrehashSigner;
    use signature::{Error, RandomizedMultipartSigner, RandomizedSigner};

    use super::{HashName, Prehash, Scheme, Signature, SigningKey, end_to_end};

    fn seed<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<[u8; 32], Error> {
        let mut seed = [0; 32];
        rng.try_fill_bytes(&mut seed).map_err(|_| Error::new())?;
        Ok(seed)
    }

    /// Hedged, with a seed of 32 bytes from `rng`.
    impl<S: Scheme> RandomizedSigner<Signature<S>> for SigningKey<S> {
        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            message: &[u8],
        ) -> Result<Signature<S>, Error> {
            Ok(self.sign_hedged(message, &seed(rng)?))
        }
    }

    impl<S: Scheme> RandomizedMultipartSigner<Signature<S>> for SigningKey<S> {
        fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            parts: &[&[u8]],
        ) -> Result<Signature<S>, Error> {
            self.sign_hedged_from(end_to_end(parts), &seed(rng)?)
        }
    }

    /// Takes a BLAKE2s digest. For any other, call [`SigningKey::sign_prehashed_hedged`].
    impl<S: Scheme> RandomizedPrehashSigner<Signature<S>> for SigningKey<S> {
        fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            digest: &[u8],
        ) -> Result<Signature<S>, Error> {
            Ok(self.sign_prehashed_hedged(&Prehash::new(HashName::Blake2s, digest)?, &seed(rng)?)?)
        }
    }
}
