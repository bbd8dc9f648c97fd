//! The verifier's side.

use core::{fmt, hash, marker::PhantomData};

use super::GroupOf;
use super::{Scheme, Signature, debug_hex};
use crate::curve::BATCH;
use crate::error::exact;
use crate::protocol::batch::{column, in_batches};
use crate::protocol::message::Message;
use crate::protocol::schnorr::{Keys, Verifier};
use crate::protocol::suite::Suite;
use crate::{Error, Prehash};

/// A public key for verifying, decoded and checked.
///
/// Verification handles no secret, and its time depends on the key and the signature.
///
/// ```
/// use curtsig::gls254::{SigningKey, VerifyingKey};
///
/// let key = SigningKey::generate()?;
/// let published = key.verifying_key().to_bytes();
/// VerifyingKey::from_bytes(&published)?.verify(b"hello", &key.sign(b"hello"))?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct VerifyingKey<S: Scheme>(pub(super) Verifier, PhantomData<S>);

impl<S: Scheme> VerifyingKey<S> {
    pub(super) const fn new(key: Verifier) -> Self {
        Self(key, PhantomData)
    }

    /// Decodes a key.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPublicKey`] unless the bytes encode an element other than the neutral.
    ///
    /// ```
    /// use curtsig::{Error, gls254::VerifyingKey};
    ///
    /// assert_eq!(VerifyingKey::from_bytes(&[0; 32]), Err(Error::InvalidPublicKey));
    /// ```
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Verifier::decode::<GroupOf<S>>(bytes).map(Self::new)
    }

    /// The key's one encoding.
    ///
    /// ```
    /// use curtsig::gls254::{SigningKey, VerifyingKey};
    ///
    /// let public = SigningKey::generate()?.verifying_key();
    /// assert_eq!(VerifyingKey::from_bytes(&public.to_bytes())?, public);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0.encoding
    }

    /// Checks the signature of a raw message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it is not this key's, for this message.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let signature = key.sign(b"pay 10");
    /// assert!(key.verifying_key().verify(b"pay 10", &signature).is_ok());
    /// assert!(key.verifying_key().verify(b"pay 99", &signature).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        verify_one(Keys::Each(&[&self.0]), Message::raw(message), signature)
    }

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
        verify_one(
            Keys::Each(&[&self.0]),
            Message::prehashed::<GroupOf<S>, S::InternalSuite>(prehash)?,
            signature,
        )
    }

    /// Starts to check the signature of a raw message that arrives in pieces.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream(&key.sign(b"hello, world"));
    /// verifier.update(b"hello, ");
    /// verifier.update(b"world");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        StreamVerifier::new(Keys::Each(&[&self.0]), signature)
    }
}

#[inline]
pub(super) fn verify_one<S: Scheme>(
    key: Keys<'_, GroupOf<S>>,
    message: Message<'_>,
    signature: &Signature<S>,
) -> Result<(), Error> {
    let mut verdict = [Err(Error::InvalidSignature)];
    S::InternalSuite::verify::<1>(&key, &[message], &[signature.as_ref()], &mut verdict);
    verdict[0]
}

impl<S: Scheme> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(exact(bytes)?)
    }
}

impl<S: Scheme> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<S: Scheme> Eq for VerifyingKey<S> {}

impl<S: Scheme> hash::Hash for VerifyingKey<S> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

impl<S: Scheme> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "VerifyingKey", &self.to_bytes())
    }
}

/// What [`VerifyingKey::verify`] gives for each key, message and signature, in order, but faster.
///
/// A bad item has no effect on the verdicts of the others.
///
/// ```
/// use curtsig::{generic::verify_batch, gls254::SigningKey};
///
/// let key = SigningKey::generate()?;
/// let (public, signature) = (key.verifying_key(), key.sign(b"yes"));
/// let items = [(&public, &b"yes"[..], &signature), (&public, &b"no"[..], &signature)];
/// assert!(verify_batch(items).map(|verdict| verdict.is_ok()).eq([true, false]));
/// # Ok::<(), curtsig::Error>(())
/// ```
#[must_use = "nothing is verified until the iterator is read"]
pub fn verify_batch<'a, S: Scheme>(
    items: impl IntoIterator<Item = (&'a VerifyingKey<S>, &'a [u8], &'a Signature<S>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    in_batches(
        items,
        || Err(Error::InvalidSignature),
        |run, verdicts| {
            let keys = column(run, |item| &item.0.0);
            let messages = column(run, |item| Message::raw(item.1));
            let signatures = column(run, |item| item.2.as_ref());
            let count = run.len();
            S::InternalSuite::verify::<BATCH>(
                &Keys::Each(&keys[..count]),
                &messages[..count],
                &signatures[..count],
                verdicts,
            );
        },
    )
}

/// [`verify_batch`] with one verdict for all items. With no items it is `Ok`.
///
/// # Errors
///
/// [`Error::InvalidSignature`] if any signature is bad.
///
/// ```
/// use curtsig::{generic::verify_all, gls254::SigningKey};
///
/// let key = SigningKey::generate()?;
/// verify_all([(&key.verifying_key(), &b"yes"[..], &key.sign(b"yes"))])?;
/// # Ok::<(), curtsig::Error>(())
/// ```
pub fn verify_all<'a, S: Scheme>(
    items: impl IntoIterator<Item = (&'a VerifyingKey<S>, &'a [u8], &'a Signature<S>)>,
) -> Result<(), Error> {
    verify_batch(items).collect()
}

/// The verification of a message that arrives in pieces, from [`VerifyingKey::verify_stream`].
///
/// Act on none of the message until [`finish`](Self::finish) has returned `Ok`.
///
/// ```
/// let key = curtsig::gls254::SigningKey::generate()?;
/// let image = [7; 1000];
/// let mut verifier = key.verifying_key().verify_stream(&key.sign(&image));
/// image.chunks(256).for_each(|page| verifier.update(page));
/// verifier.finish()?;
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "only `finish` gives the verdict"]
pub struct StreamVerifier<S: Scheme>(<S::InternalSuite as Suite<GroupOf<S>>>::Stream);

impl<S: Scheme> StreamVerifier<S> {
    pub(super) fn new(key: Keys<'_, GroupOf<S>>, signature: &Signature<S>) -> Self {
        Self(S::InternalSuite::stream(&key, signature.as_ref()))
    }

    /// Takes the next piece of the message. See [the type](Self) for an example.
    pub fn update(&mut self, piece: &[u8]) {
        S::InternalSuite::update(&mut self.0, piece);
    }

    /// Gives the verdict on all the pieces.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if the signature is not the key's, for this message.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().verify_stream(&key.sign(b"hello, world"));
    /// verifier.update(b"hello");
    /// assert_eq!(verifier.finish(), Err(curtsig::Error::InvalidSignature));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn finish(self) -> Result<(), Error> {
        S::InternalSuite::finish(self.0)
    }
}

impl<S: Scheme> fmt::Debug for StreamVerifier<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug_redacted::<S>(f, "StreamVerifier")
    }
}
