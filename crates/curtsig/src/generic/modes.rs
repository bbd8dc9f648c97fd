//! Hedged and pre-hashed signatures. qDSA has neither, since they would repeat its nonce.

use super::verifying_key::verify_one;
use super::{Origin, Scheme, Signature, SigningKey, SuiteOf, VerifyingKey};
use crate::protocol::Keys;
use crate::protocol::schnorr::Mode;
use crate::protocol::source::Source;
use crate::{Error, Prehash};

/// Only in the schemes over a group.
impl<S: Scheme, O: Origin> SigningKey<S, O> {
    /// Signs a raw message with a `seed` mixed into the nonce, as a hedge against fault attacks.
    ///
    /// Random bytes or a counter will do. A seed that is weak, known or repeated leaves the
    /// signature as safe as one from [`sign`](Self::sign), which uses an empty seed.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let signature = key.sign_hedged(b"hello", b"fresh bytes");
    /// assert_ne!(signature, key.sign(b"hello"));
    /// key.verifying_key().verify(b"hello", &signature)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn sign_hedged(&self, message: &[u8], seed: &[u8]) -> Signature<S> {
        self.sign_one(Mode::hedged(seed), message)
    }

    /// [`sign_hedged`](Self::sign_hedged), for a message as in [`sign_from`](Self::sign_from).
    pub fn sign_hedged_from<E: From<Error>>(
        &self,
        read: impl FnMut(u64, &mut [u8]) -> Result<usize, E>,
        seed: &[u8],
    ) -> Result<Signature<S>, E> {
        Source::lend(read, |source| self.sign_source(Mode::hedged(seed), source))
    }

    /// Signs the digest of a message. The same key and digest always give the same signature.
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedHash`] for BLAKE3 in do255e and do255s.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash, gls254::SigningKey};
    ///
    /// # let digest = [7; 32];
    /// let key = SigningKey::generate()?;
    /// let prehash = Prehash::new(HashName::Sha256, &digest)?;
    /// key.verifying_key().verify_prehashed(&prehash, &key.sign_prehashed(&prehash)?)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn sign_prehashed(&self, prehash: &Prehash) -> Result<Signature<S>, Error> {
        self.sign_prehashed_hedged(prehash, &[])
    }

    /// Signs the digest of a message, with a `seed` as in [`sign_hedged`](Self::sign_hedged).
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedHash`] for BLAKE3 in do255e and do255s.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash, gls254::SigningKey};
    ///
    /// # let digest = [7; 32];
    /// let key = SigningKey::generate()?;
    /// let prehash = Prehash::new(HashName::Sha256, &digest)?;
    /// let signature = key.sign_prehashed_hedged(&prehash, b"fresh bytes")?;
    /// key.verifying_key().verify_prehashed(&prehash, &signature)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn sign_prehashed_hedged(
        &self,
        prehash: &Prehash,
        seed: &[u8],
    ) -> Result<Signature<S>, Error> {
        Ok(self.sign_one(Mode::prehashed::<SuiteOf<S>>(prehash, seed)?, prehash.digest()))
    }
}

/// Only in the schemes over a group.
impl<S: Scheme> VerifyingKey<S> {
    /// Checks the signature of a digest.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this digest and hash function.
    /// [`Error::UnsupportedHash`] for BLAKE3 in do255e and do255s.
    ///
    /// ```
    /// use curtsig::{HashName, Prehash, gls254::SigningKey};
    ///
    /// let key = SigningKey::generate()?;
    /// let signature = key.sign_prehashed(&Prehash::new(HashName::Sha256, &[7; 32])?)?;
    /// let other_hash = Prehash::new(HashName::Blake3, &[7; 32])?;
    /// assert!(key.verifying_key().verify_prehashed(&other_hash, &signature).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_prehashed(
        &self,
        prehash: &Prehash,
        signature: &Signature<S>,
    ) -> Result<(), Error> {
        let mode = Mode::prehashed::<SuiteOf<S>>(prehash, &[])?;
        verify_one(Keys::Each(&[&self.0]), mode, prehash.digest(), signature)
    }
}

/// Only in the schemes over a group.
#[cfg(feature = "alloc")]
impl<S: Scheme> super::PreparedKey<S> {
    /// As [`VerifyingKey::verify_prehashed`].
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let prehash = curtsig::Prehash::new(curtsig::HashName::Sha256, &[7; 32])?;
    /// key.verifying_key().prepare().verify_prehashed(&prehash, &key.sign_prehashed(&prehash)?)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_prehashed(
        &self,
        prehash: &Prehash,
        signature: &Signature<S>,
    ) -> Result<(), Error> {
        let mode = Mode::prehashed::<SuiteOf<S>>(prehash, &[])?;
        verify_one(self.keys(), mode, prehash.digest(), signature)
    }
}
