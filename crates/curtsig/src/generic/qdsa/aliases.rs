//! The items that both qDSA modules have.

/// Gives the types and functions of [`qdsa`](super) their names for one scheme.
macro_rules! qdsa_items {
    ($scheme:ident) => {
        /// A secret key for signing. Examples are at [`generic::qdsa::SigningKey`].
        pub type SigningKey = generic::qdsa::SigningKey<$scheme>;
        /// A public key for verifying. Examples are at [`generic::qdsa::VerifyingKey`].
        pub type VerifyingKey = generic::qdsa::VerifyingKey<$scheme>;
        /// A public key for many signatures. Examples are at [`generic::qdsa::PreparedKey`].
        #[cfg(feature = "alloc")]
        pub type PreparedKey = generic::qdsa::PreparedKey<$scheme>;
        /// A signature of 64 bytes. Examples are at [`generic::Signature`].
        pub type Signature = generic::Signature<$scheme>;
        /// Verifies a message in pieces. Examples are at [`generic::qdsa::StreamVerifier`].
        pub type StreamVerifier = generic::qdsa::StreamVerifier<$scheme>;

        /// What `verify` gives for each key, message and signature, in order, but faster.
        ///
        /// ```
        #[doc = concat!("use ", module_path!(), "::{SigningKey, verify_batch};")]
        ///
        /// let key = SigningKey::generate()?;
        /// let (public, signature) = (key.verifying_key(), key.sign(b"yes"));
        /// let items = [(&public, &b"yes"[..], &signature), (&public, &b"no"[..], &signature)];
        /// assert!(verify_batch(items).map(|verdict| verdict.is_ok()).eq([true, false]));
        /// # Ok::<(), curtsig::Error>(())
        /// ```
        #[must_use = "nothing is verified until the iterator is read"]
        pub fn verify_batch<'a>(
            items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
        ) -> impl Iterator<Item = Result<(), $crate::Error>> {
            generic::qdsa::verify_batch(items)
        }

        /// [`verify_batch`] with one verdict for all items. With no items it is `Ok`.
        ///
        /// ```
        #[doc = concat!("use ", module_path!(), "::{SigningKey, verify_all};")]
        ///
        /// let key = SigningKey::generate()?;
        /// verify_all([(&key.verifying_key(), &b"yes"[..], &key.sign(b"yes"))])?;
        /// # Ok::<(), curtsig::Error>(())
        /// ```
        pub fn verify_all<'a>(
            items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
        ) -> Result<(), $crate::Error> {
            generic::qdsa::verify_all(items)
        }

        /// What `verify_strict` gives for each key, message and signature, in order, but faster.
        ///
        /// ```
        #[doc = concat!("use ", module_path!(), "::{SigningKey, verify_batch_strict};")]
        ///
        /// let key = SigningKey::generate()?;
        /// let (public, signature) = (key.verifying_key(), key.sign_strict(b"yes"));
        /// let items = [(&public, &b"yes"[..], &signature), (&public, &b"no"[..], &signature)];
        /// assert!(verify_batch_strict(items).map(|verdict| verdict.is_ok()).eq([true, false]));
        /// # Ok::<(), curtsig::Error>(())
        /// ```
        #[must_use = "nothing is verified until the iterator is read"]
        pub fn verify_batch_strict<'a>(
            items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
        ) -> impl Iterator<Item = Result<(), $crate::Error>> {
            generic::qdsa::verify_batch_strict(items)
        }

        /// [`verify_batch_strict`] with one verdict for all items. With no items it is `Ok`.
        ///
        /// ```
        #[doc = concat!("use ", module_path!(), "::{SigningKey, verify_all_strict};")]
        ///
        /// let key = SigningKey::generate()?;
        /// verify_all_strict([(&key.verifying_key(), &b"yes"[..], &key.sign_strict(b"yes"))])?;
        /// # Ok::<(), curtsig::Error>(())
        /// ```
        pub fn verify_all_strict<'a>(
            items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
        ) -> Result<(), $crate::Error> {
            generic::qdsa::verify_all_strict(items)
        }

        /// Key agreement. Examples are at [`generic::qdsa::dh`](crate::generic::qdsa::dh).
        pub mod dh {
            use $crate::generic::qdsa::dh;

            pub use $crate::RawSharedSecret;

            /// A secret key for agreement. Examples are at [`dh::SecretKey`].
            pub type SecretKey = dh::SecretKey<super::$scheme>;
            /// A peer's 32 bytes. Examples are at [`dh::PublicKey`].
            pub type PublicKey = dh::PublicKey<super::$scheme>;
        }

        /// Identification. Examples and cautions are at [`generic::qdsa::qid`](crate::generic::qdsa::qid).
        #[cfg(any(feature = "getrandom", feature = "rand_core"))]
        pub mod qid {
            use $crate::generic::qdsa::qid;

            /// A prover's key. Examples are at [`qid::SecretKey`].
            pub type SecretKey = qid::SecretKey<super::$scheme>;
            /// A prover's public key. Examples are at [`qid::PublicKey`].
            pub type PublicKey = qid::PublicKey<super::$scheme>;
            /// Awaits a challenge. Examples are at [`qid::Prover`].
            pub type Prover = qid::Prover<super::$scheme>;
            /// Awaits a response. Examples are at [`qid::Verifier`].
            pub type Verifier = qid::Verifier<super::$scheme>;
        }
    };
}
pub(crate) use qdsa_items;
