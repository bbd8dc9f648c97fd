//! qID: a prover shows, in three messages of 32 bytes, that it holds a secret key now.
//!
//! ```
//! use curtsig::qdsa_kummer::qid::{PublicKey, SecretKey};
//!
//! let key = SecretKey::generate()?;
//! let enrolled = PublicKey::from_bytes(&key.public_key().to_bytes())?;
//!
//! let (prover, commitment) = key.commit()?;
//! let (verifier, challenge) = enrolled.challenge(&commitment)?;
//! let response = prover.respond(&challenge)?;
//! verifier.verify(&response)?;
//! # Ok::<(), curtsig::Error>(())
//! ```
//!
//! A verifier can choose its challenge so that the response is a qDSA signature of any message. So
//! these keys are types of their own, and **the bytes of a qID public key must never be trusted as
//! a verifying key**. The exchange is bound to no channel: a relay passes for the prover.

use core::{fmt, hash};

use zeroize::ZeroizeOnDrop;

use super::Scheme;
use crate::Error;
use crate::arch::Token;
use crate::curve::Encoding;
use crate::error::exact;
use crate::generic::{self, debug_hex, debug_redacted};
use crate::protocol::qdsa::qid::{self, Nonce};
use crate::protocol::qdsa::{Qdsa, Signer};
use crate::protocol::{self, Protocol, Random, random_bytes};
use crate::scalar::Residue;

type VarietyOf<S> = <S as Scheme>::InternalVariety;

/// A prover's key. It is wiped on drop, and `Debug` does not show it.
///
/// ```
/// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
/// let (prover, commitment) = key.commit()?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct SecretKey<S: Scheme> {
    signer: Signer<VarietyOf<S>>,
}

impl<S: Scheme> SecretKey<S> {
    /// A new key, from the system's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_from(&mut generic::system_random)
    }

    /// A new key, from the caller's random source.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate_with(&mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn generate_with<R: rand_core::TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        Self::generate_from(&mut generic::random_from(rng))
    }

    fn generate_from(random: Random<'_>) -> Result<Self, Error> {
        S::INTERNAL_STACK.keys.wipe_after(|token| {
            random_bytes(random).map(|seed| Self { signer: qid::expand(token, S::NAME, &seed) })
        })
    }

    /// The key of any 32 secret, random bytes. It is unrelated to the signing key of that seed.
    ///
    /// ```
    /// use curtsig::qdsa_kummer::{SigningKey, qid};
    ///
    /// let signing = SigningKey::from_seed(&[7; 32]).verifying_key();
    /// assert_ne!(qid::SecretKey::from_seed(&[7; 32]).public_key().to_bytes(), signing.to_bytes());
    /// ```
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        S::INTERNAL_STACK
            .keys
            .wipe_after(|token| Self { signer: qid::expand(token, S::NAME, seed) })
    }

    /// The seed, to be stored. Wiping this copy is up to the caller.
    ///
    /// ```
    /// assert_eq!(curtsig::qdsa_kummer::qid::SecretKey::from_seed(&[7; 32]).to_bytes(), [7; 32]);
    /// ```
    pub fn to_bytes(&self) -> [u8; 32] {
        self.signer.source
    }

    /// The key that verifiers need.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// let to_enrol: [u8; 32] = key.public_key().to_bytes();
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn public_key(&self) -> PublicKey<S> {
        PublicKey(Qdsa::verifier(Token::active(), &self.signer))
    }

    /// Starts an exchange, with the system's random source. Send the 32 bytes to the verifier.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// assert_ne!(key.commit()?.1, key.commit()?.1);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn commit(&self) -> Result<(Prover<S>, [u8; 32]), Error> {
        self.commit_from(&mut generic::system_random)
    }

    /// Starts an exchange, with the caller's random source. **A source that repeats itself gives
    /// away the key**, as one does that is seeded alike after each reset.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// let (prover, commitment) = key.commit_with(&mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn commit_with<R: rand_core::TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Prover<S>, [u8; 32]), Error> {
        self.commit_from(&mut generic::random_from(rng))
    }

    fn commit_from(&self, random: Random<'_>) -> Result<(Prover<S>, Encoding), Error> {
        S::INTERNAL_STACK.keys.wipe_after(|token| {
            let (nonce, commitment) = Nonce::commit(token, &self.signer, &*random_bytes(random)?);
            Ok((Prover { signer: self.signer.clone(), nonce }, commitment))
        })
    }
}

/// Takes the bytes as a seed.
impl<S: Scheme> TryFrom<&[u8]> for SecretKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        exact(bytes).map(Self::from_seed)
    }
}

impl<S: Scheme> ZeroizeOnDrop for SecretKey<S> {}

impl<S: Scheme> fmt::Debug for SecretKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "qid::SecretKey")
    }
}

/// A prover that has sent its commitment. It answers one challenge, since two answers would give
/// away the key. It is wiped on drop.
///
/// ```compile_fail,E0382
/// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
/// let (prover, commitment) = key.commit()?;
/// prover.respond(&[0; 32])?;
/// prover.respond(&[2; 32])?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[must_use = "the commitment is of no use without its prover"]
pub struct Prover<S: Scheme> {
    signer: Signer<VarietyOf<S>>,
    nonce: Nonce<VarietyOf<S>>,
}

impl<S: Scheme> Prover<S> {
    /// The response to send to the verifier.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidChallenge`] if the challenge, little-endian, is odd or not below the
    /// group's order.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// let (prover, commitment) = key.commit()?;
    /// assert_eq!(prover.respond(&[1; 32]), Err(curtsig::Error::InvalidChallenge));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn respond(self, challenge: &[u8; 32]) -> Result<[u8; 32], Error> {
        S::INTERNAL_STACK
            .sign
            .wipe_after(|token| self.nonce.respond(token, &self.signer, challenge))
    }
}

impl<S: Scheme> ZeroizeOnDrop for Prover<S> {}

impl<S: Scheme> fmt::Debug for Prover<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "qid::Prover")
    }
}

/// A prover's public key, decoded and checked.
///
/// ```
/// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
/// let (prover, commitment) = key.commit()?;
/// let (verifier, challenge) = key.public_key().challenge(&commitment)?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct PublicKey<S: Scheme>(protocol::Verifier<Qdsa<VarietyOf<S>>>);

impl<S: Scheme> PublicKey<S> {
    /// Decodes a key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless the bytes are the one encoding of a point that is not
    /// degenerate. Under a degenerate key, such as one of small order, anyone could pass.
    ///
    /// ```
    /// assert!(curtsig::qdsa_kummer::qid::PublicKey::from_bytes(&[0; 32]).is_err());
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Qdsa::decode(Token::active(), bytes).map(Self)
    }

    /// The key's one encoding. See [the module](self) for an example.
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0.encoding
    }

    /// Answers a commitment, with the system's random source. Send the 32 bytes to the prover.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// let (prover, commitment) = key.commit()?;
    /// let (verifier, challenge) = key.public_key().challenge(&commitment)?;
    /// verifier.verify(&prover.respond(&challenge)?)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn challenge(&self, commitment: &[u8; 32]) -> Result<(Verifier<S>, [u8; 32]), Error> {
        self.challenge_from(commitment, &mut generic::system_random)
    }

    /// Answers a commitment, with the caller's random source. If that repeats itself, an old
    /// exchange can be replayed.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if that source fails.
    ///
    /// ```
    /// # let mut rng: rand::rngs::StdRng = rand::SeedableRng::seed_from_u64(1);
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// let (prover, commitment) = key.commit()?;
    /// let (verifier, challenge) = key.public_key().challenge_with(&commitment, &mut rng)?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[cfg(feature = "rand_core")]
    pub fn challenge_with<R: rand_core::TryCryptoRng + ?Sized>(
        &self,
        commitment: &[u8; 32],
        rng: &mut R,
    ) -> Result<(Verifier<S>, [u8; 32]), Error> {
        self.challenge_from(commitment, &mut generic::random_from(rng))
    }

    fn challenge_from(
        &self,
        commitment: &Encoding,
        random: Random<'_>,
    ) -> Result<(Verifier<S>, [u8; 32]), Error> {
        let challenge =
            qid::challenge(Token::active(), &self.0, commitment, &*random_bytes(random)?);
        Ok((Verifier { key: *self, commitment: *commitment, challenge }, challenge.encode()))
    }
}

impl<S: Scheme> TryFrom<&[u8]> for PublicKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> PartialEq for PublicKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<S: Scheme> Eq for PublicKey<S> {}

impl<S: Scheme> hash::Hash for PublicKey<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

impl<S: Scheme> fmt::Debug for PublicKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "qid::PublicKey", &self.to_bytes())
    }
}

/// A verifier that has sent its challenge. See [the module](self) for an example.
#[must_use = "only `verify` gives the verdict"]
pub struct Verifier<S: Scheme> {
    key: PublicKey<S>,
    commitment: Encoding,
    challenge: Residue<VarietyOf<S>>,
}

impl<S: Scheme> Verifier<S> {
    /// Gives the verdict on the exchange.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidResponse`] unless the response fits the commitment, challenge and key.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::qid::SecretKey::generate()?;
    /// let (prover, commitment) = key.commit()?;
    /// let (verifier, challenge) = key.public_key().challenge(&commitment)?;
    /// assert_eq!(verifier.verify(&[0; 32]), Err(curtsig::Error::InvalidResponse));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(self, response: &[u8; 32]) -> Result<(), Error> {
        qid::verify(Token::active(), &self.key.0, &self.commitment, self.challenge, response)
    }
}

impl<S: Scheme> fmt::Debug for Verifier<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_redacted::<S>(f, "qid::Verifier")
    }
}
