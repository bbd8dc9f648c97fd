//! The items that every scheme module has.

/// Gives the types and functions of [`generic`](crate::generic) their names for one scheme.
macro_rules! scheme_items {
    ($scheme:ident) => {
        /// A secret key for signing. Examples are at [`generic::SigningKey`].
        pub type SigningKey = generic::SigningKey<$scheme>;
        /// A public key for verifying. Examples are at [`generic::VerifyingKey`].
        pub type VerifyingKey = generic::VerifyingKey<$scheme>;
        /// A public key with a table, for many signatures. Examples are at [`generic::PreparedKey`].
        #[cfg(feature = "alloc")]
        pub type PreparedKey = generic::PreparedKey<$scheme>;
        /// A signature. Examples are at [`generic::Signature`].
        pub type Signature = generic::Signature<$scheme>;
        /// Verifies a message that arrives in pieces. Examples are at [`generic::StreamVerifier`].
        pub type StreamVerifier = generic::StreamVerifier<$scheme>;
        /// An element of the group. Examples are at [`generic::Point`].
        pub type Point = generic::Point<$scheme>;
        /// A point with a table, for many products. Examples are at [`generic::PreparedPoint`].
        #[cfg(feature = "alloc")]
        pub type PreparedPoint = generic::PreparedPoint<$scheme>;
        /// An integer modulo the group's order. Examples are at [`generic::Scalar`].
        pub type Scalar = generic::Scalar<$scheme>;

        /// A verdict for each key, message and signature, in order: the same as one by one, but
        /// faster.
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
            generic::verify_batch(items)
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
            generic::verify_all(items)
        }

        /// Key agreement.
        ///
        /// ```
        #[doc = concat!("use ", module_path!(), "::SecretKey;")]
        ///
        /// let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
        /// assert_eq!(alice.agree(&bob.public_key())?, bob.agree(&alice.public_key())?);
        /// # Ok::<(), curtsig::Error>(())
        /// ```
        pub mod dh {
            use $crate::generic;

            pub use $crate::SharedSecret;

            /// A secret key for agreement. Examples are at [`generic::dh::SecretKey`].
            pub type SecretKey = generic::dh::SecretKey<super::$scheme>;
            /// A peer's 32 bytes. Examples are at [`generic::dh::PublicKey`].
            pub type PublicKey = generic::dh::PublicKey<super::$scheme>;
        }
    };
}
pub(crate) use scheme_items;
