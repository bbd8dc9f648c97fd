//! What only qDSA has.

use core::convert::Infallible;
use core::ffi::c_int;

use rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};

use crate::Bytes;
use crate::scheme::qid;

export! {
    fn keyed_qid_commit(secret, _) {
        qid::SecretKey::from_seed(secret).commit_with(&mut Repeated(secret))?
    }

    fn keyed_qid_respond(secret, _) {
        let (prover, _) = qid::SecretKey::from_seed(secret).commit_with(&mut Repeated(secret))?;
        prover.respond(&[2; 32])?
    }

    #[cfg(feature = "qdsa25519")]
    fn keyed_unequivocal_key(secret, _) {
        crate::SigningKey::from_bytes(secret)?.unequivocal_key()
    }
}

/// A source that gives the secret again and again.
struct Repeated<'a>(&'a Bytes);

impl TryRng for Repeated<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.iter_mut().zip(self.0.iter().cycle()).for_each(|(to, from)| *to = *from);
        Ok(())
    }
}

impl TryCryptoRng for Repeated<'_> {}
