//! A public key with a table of its multiples.

use core::fmt;

use super::VarietyOf;
use super::{Scheme, Signature, StreamVerifier, VerifyingKey};
use crate::Error;
use crate::curve::BATCH;
use crate::curve::Variety;
use crate::generic::debug_hex;
use crate::protocol::batch::{column, in_batches};
use crate::protocol::qdsa::{Form, Keys};

/// A public key that is made ready for many signatures, and gives the same verdicts.
///
/// The scheme's module tells what that costs and gains.
///
/// ```
/// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
/// let prepared = key.verifying_key().prepare();
/// for ticket in [b"seat 1", b"seat 2"] {
///     prepared.verify_strict(ticket, &key.sign_strict(ticket))?;
/// }
/// # Ok::<(), curtsig::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedKey<S: Scheme> {
    key: VerifyingKey<S>,
    table: <VarietyOf<S> as Variety>::Table,
}

impl<S: Scheme> VerifyingKey<S> {
    /// Builds the table for a key that has many signatures to check.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// key.verifying_key().prepare().verify(b"hello", &key.sign(b"hello"))?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use]
    pub fn prepare(&self) -> PreparedKey<S> {
        PreparedKey { key: *self, table: VarietyOf::<S>::prepare(&self.0.key) }
    }
}

impl<S: Scheme> PreparedKey<S> {
    /// The key that was prepared.
    ///
    /// ```
    /// let public = curtsig::qdsa_kummer::SigningKey::generate()?.verifying_key();
    /// assert_eq!(public.prepare().verifying_key(), public);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        self.key
    }

    /// As [`VerifyingKey::verify`].
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let prepared = key.verifying_key().prepare();
    /// assert!(prepared.verify(b"pay 99", &key.sign(b"pay 10")).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        self.keys().verify_one(Form::Plain, message, &signature.0)
    }

    /// As [`VerifyingKey::verify_stream`], and no faster: it does not use the table.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().prepare().verify_stream(&key.sign(b"hi"));
    /// verifier.update(b"hi");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        self.key.verify_stream(signature)
    }

    /// What [`verify`](Self::verify) gives for each pair, in order, but faster.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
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
        self.verify_each(Form::Plain, pairs)
    }

    /// [`verify_batch`](Self::verify_batch) with one verdict. With no pairs it is `Ok`.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let prepared = key.verifying_key().prepare();
    /// prepared.verify_all([(&b"yes"[..], &key.sign(b"yes"))])?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_all<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a [u8], &'a Signature<S>)>,
    ) -> Result<(), Error> {
        self.verify_batch(pairs).collect()
    }

    /// As [`VerifyingKey::verify_strict`].
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let prepared = key.verifying_key().prepare();
    /// assert!(prepared.verify_strict(b"pay 99", &key.sign_strict(b"pay 10")).is_err());
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_strict(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        self.keys().verify_one(Form::Strict, message, &signature.0)
    }

    /// As [`VerifyingKey::verify_stream_strict`], and no faster: it does not use the table.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let mut verifier = key.verifying_key().prepare().verify_stream_strict(&key.sign_strict(b"hi"));
    /// verifier.update(b"hi");
    /// verifier.finish()?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_stream_strict(&self, signature: &Signature<S>) -> StreamVerifier<S> {
        self.key.verify_stream_strict(signature)
    }

    /// What [`verify_strict`](Self::verify_strict) gives for each pair, in order, but faster.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let (prepared, signature) = (key.verifying_key().prepare(), key.sign_strict(b"yes"));
    /// let pairs = [(&b"yes"[..], &signature), (&b"no"[..], &signature)];
    /// assert!(prepared.verify_batch_strict(pairs).map(|verdict| verdict.is_ok()).eq([true, false]));
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    #[must_use = "nothing is verified until the iterator is read"]
    pub fn verify_batch_strict<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a [u8], &'a Signature<S>)>,
    ) -> impl Iterator<Item = Result<(), Error>> {
        self.verify_each(Form::Strict, pairs)
    }

    /// [`verify_batch_strict`](Self::verify_batch_strict) with one verdict. With no pairs it is `Ok`.
    ///
    /// ```
    /// let key = curtsig::qdsa_kummer::SigningKey::generate()?;
    /// let prepared = key.verifying_key().prepare();
    /// prepared.verify_all_strict([(&b"yes"[..], &key.sign_strict(b"yes"))])?;
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn verify_all_strict<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a [u8], &'a Signature<S>)>,
    ) -> Result<(), Error> {
        self.verify_batch_strict(pairs).collect()
    }

    fn keys(&self) -> Keys<'_, VarietyOf<S>> {
        Keys::Prepared(&self.key.0.encoding, &self.table)
    }

    fn verify_each<'a>(
        &self,
        form: Form,
        pairs: impl IntoIterator<Item = (&'a [u8], &'a Signature<S>)>,
    ) -> impl Iterator<Item = Result<(), Error>> {
        in_batches(
            pairs,
            || Err(Error::InvalidSignature),
            move |run, verdicts| {
                let messages = &column(run, |pair| pair.0)[..run.len()];
                let signatures = &column(run, |pair| &pair.1.0)[..run.len()];
                self.keys().verify::<BATCH>(form, messages, signatures, verdicts);
            },
        )
    }
}

impl<S: Scheme> fmt::Debug for PreparedKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex::<S>(f, "PreparedKey", &self.key.to_bytes())
    }
}
