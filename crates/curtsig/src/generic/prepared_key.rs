//! A public key with a table of its multiples.

use core::fmt;

use super::verifying_key::verify_one;
use super::{CurveOf, GroupOf};
use super::{Scheme, Signature, StreamVerifier, VerifyingKey, debug_hex};
use crate::curve::{BATCH, arithmetic::Arithmetic, multiply::build::KeyTable};
use crate::protocol::batch::{column, in_batches};
use crate::protocol::message::Message;
use crate::protocol::schnorr::Keys;
use crate::protocol::suite::Suite;
use crate::{Error, Prehash};

/// A public key with a table on the heap, which gives the same verdicts in less than half the time.
///
/// The table takes 72 KiB in GLS254, 136 KiB in jq255 and up to 253 KiB in do255. It pays for itself
/// after some tens of signatures.
///
/// ```
/// let key = curtsig::gls254::SigningKey::generate()?;
/// let prepared = key.verifying_key().prepare();
/// for ticket in [b"seat 1", b"seat 2"] {
///     prepared.verify(ticket, &key.sign(ticket))?;
/// }
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedKey<S: Scheme> {
    key: VerifyingKey<S>,
    table: KeyTable<CurveOf<S>>,
}

impl<S: Scheme> VerifyingKey<S> {
    /// Builds the table for a key that has many signatures to check.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// key.verifying_key().prepare().verify(b"hello", &key.sign(b"hello"))?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn prepare(&self) -> PreparedKey<S> {
        PreparedKey {
            key: *self,
            table: CurveOf::<S>::key_table(&self.0.point, S::InternalSuite::CHALLENGE),
        }
    }
}

impl<S: Scheme> PreparedKey<S> {
    fn keys(&self) -> Keys<'_, GroupOf<S>> {
        Keys::Prepared(&self.key.0, self.table.view())
    }

    /// The key that was prepared.
    ///
    /// ```
    /// let public = curtsig::gls254::SigningKey::generate()?.verifying_key();
    /// assert_eq!(public.prepare().verifying_key(), public);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        self.key
    }

    /// As [`VerifyingKey::verify`].
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let prepared = key.verifying_key().prepare();
    /// assert!(prepared.verify(b"pay 99", &key.sign(b"pay 10")).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        verify_one(self.keys(), Message::raw(message), signature)
    }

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
        verify_one(
            self.keys(),
            Message::prehashed::<GroupOf<S>, S::InternalSuite>(prehash)?,
            signature,
        )
    }

    /// As [`VerifyingKey::verify_stream`]. In do255 it gains nothing from the table.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().prepare().verify_stream(&key.sign(b"hello"));
    /// verifier.update(b"hello");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        StreamVerifier::new(self.keys(), signature)
    }

    /// What [`verify`](Self::verify) gives for each message and signature, in order, but faster.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// let (prepared, signature) = (key.verifying_key().prepare(), key.sign(b"yes"));
    /// let pairs = [(&b"yes"[..], &signature), (&b"no"[..], &signature)];
    /// assert!(prepared.verify_batch(pairs).map(|verdict| verdict.is_ok()).eq([true, false]));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use = "nothing is verified until the iterator is read"]
    pub fn verify_batch<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a [u8], &'a Signature<S>)>,
    ) -> impl Iterator<Item = Result<(), Error>> {
        in_batches(
            pairs,
            || Err(Error::InvalidSignature),
            |run, verdicts| {
                let messages = column(run, |pair| Message::raw(pair.0));
                let signatures = column(run, |pair| pair.1.as_ref());
                S::InternalSuite::verify::<BATCH>(
                    &self.keys(),
                    &messages[..run.len()],
                    &signatures[..run.len()],
                    verdicts,
                );
            },
        )
    }

    /// [`verify_batch`](Self::verify_batch) with one verdict for all pairs. With none it is `Ok`.
    ///
    /// ```
    /// let key = curtsig::gls254::SigningKey::generate()?;
    /// key.verifying_key().prepare().verify_all([(&b"yes"[..], &key.sign(b"yes"))])?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_all<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a [u8], &'a Signature<S>)>,
    ) -> Result<(), Error> {
        self.verify_batch(pairs).collect()
    }
}

impl<S: Scheme> fmt::Debug for PreparedKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "PreparedKey", &self.key.to_bytes())
    }
}
