//! Many signatures under many keys.

use super::{Scheme, Signature, VerifyingKey};
use crate::Error;
use crate::curve::BATCH;
use crate::protocol::batch::{column, in_batches};
use crate::protocol::qdsa::{Form, Keys};

/// What [`VerifyingKey::verify`] gives for each key, message and signature, in order, but
/// faster. A bad item has no effect on the verdicts of the others.
///
/// ```
/// use curtsig::{generic::qdsa::verify_batch, qdsa_kummer::SigningKey};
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
    verify_each(Form::Plain, items)
}

/// [`verify_batch`] with one verdict for all items. With no items it is `Ok`.
///
/// # Errors
///
/// [`Error::InvalidSignature`] if any signature is bad.
///
/// ```
/// use curtsig::{generic::qdsa::verify_all, qdsa_kummer::SigningKey};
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

/// What [`VerifyingKey::verify_strict`] gives for each key, message and signature, in order, but
/// faster. A bad item has no effect on the verdicts of the others.
///
/// ```
/// use curtsig::{generic::qdsa::verify_batch_strict, qdsa_kummer::SigningKey};
///
/// let key = SigningKey::generate()?;
/// let (public, signature) = (key.verifying_key(), key.sign_strict(b"yes"));
/// let items = [(&public, &b"yes"[..], &signature), (&public, &b"no"[..], &signature)];
/// assert!(verify_batch_strict(items).map(|verdict| verdict.is_ok()).eq([true, false]));
/// # Ok::<(), curtsig::Error>(())
/// ```
#[must_use = "nothing is verified until the iterator is read"]
pub fn verify_batch_strict<'a, S: Scheme>(
    items: impl IntoIterator<Item = (&'a VerifyingKey<S>, &'a [u8], &'a Signature<S>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    verify_each(Form::Strict, items)
}

/// [`verify_batch_strict`] with one verdict for all items. With no items it is `Ok`.
///
/// # Errors
///
/// [`Error::InvalidSignature`] if any signature is bad.
///
/// ```
/// use curtsig::{generic::qdsa::verify_all_strict, qdsa_kummer::SigningKey};
///
/// let key = SigningKey::generate()?;
/// verify_all_strict([(&key.verifying_key(), &b"yes"[..], &key.sign_strict(b"yes"))])?;
/// # Ok::<(), curtsig::Error>(())
/// ```
pub fn verify_all_strict<'a, S: Scheme>(
    items: impl IntoIterator<Item = (&'a VerifyingKey<S>, &'a [u8], &'a Signature<S>)>,
) -> Result<(), Error> {
    verify_batch_strict(items).collect()
}

fn verify_each<'a, S: Scheme>(
    form: Form,
    items: impl IntoIterator<Item = (&'a VerifyingKey<S>, &'a [u8], &'a Signature<S>)>,
) -> impl Iterator<Item = Result<(), Error>> {
    in_batches(
        items,
        || Err(Error::InvalidSignature),
        move |run, verdicts| {
            let keys = &column(run, |item| &item.0.0)[..run.len()];
            let messages = &column(run, |item| item.1)[..run.len()];
            let signatures = &column(run, |item| &item.2.0)[..run.len()];
            Keys::Each(keys).verify::<BATCH>(form, messages, signatures, verdicts);
        },
    )
}
