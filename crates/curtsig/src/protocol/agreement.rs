//! Key agreement, in which neither the peer nor its validity affects the time.

use zeroize::Zeroizing;

use super::suite::Suite;
use super::{KeyPair, wipe};
use crate::ct::{Mask, Select};
use crate::curve::arithmetic::Arithmetic;
use crate::curve::{Encoding, Group};

impl<G: Group> KeyPair<G> {
    /// The key for each of 1 to `N` peers, and whether that peer was a public key. If not, only we
    /// can compute the key.
    #[inline]
    pub(crate) fn agree<U: Suite<G>, const N: usize>(
        &self,
        peers: &[Encoding],
    ) -> (Zeroizing<[[u8; 32]; N]>, [Mask; N]) {
        let count = peers.len();
        let (points, mut valid) = (&mut [[[0; 4]; 4]; N][..count], [Mask::FALSE; N]);
        G::decode_each(peers, points, &mut valid[..count]);
        for (valid, peer) in valid.iter_mut().zip(peers) {
            *valid = *valid & !Mask::equal(peer, &[0; 32]);
        }
        G::Curve::mul_each(points, &self.secret);
        let mut shared = Zeroizing::new([[0; 32]; N]);
        U::encode_shared(points, &mut shared[..count]);
        wipe(points);
        (self.derive_keys::<U, N>(peers, &mut shared, &valid), valid)
    }

    #[inline]
    pub(super) fn derive_keys<U: Suite<G>, const N: usize>(
        &self,
        peers: &[Encoding],
        shared: &mut [Encoding; N],
        valid: &[Mask; N],
    ) -> Zeroizing<[[u8; 32]; N]> {
        let secret = Zeroizing::new(self.secret.encode());
        for (shared, &valid) in shared.iter_mut().zip(valid).take(peers.len()) {
            *shared = Select::select(valid, *shared, *secret);
        }
        let mut keys = Zeroizing::new([[0; 32]; N]);
        U::derive_keys::<N>(&self.public, peers, shared, valid, &mut keys[..peers.len()]);
        keys
    }

    /// [`Self::agree`] for a peer of any length.
    pub(crate) fn agree_with_any<U: Suite<G>>(&self, peer: &[u8]) -> ([u8; 32], Mask) {
        if let Ok(peer) = peer.try_into() {
            let (keys, [valid]) = self.agree::<U, 1>(&[peer]);
            return (keys[0], valid);
        }
        let secret = Zeroizing::new(self.secret.encode());
        (U::derive_key_for_misfit(&self.public, peer, &secret), Mask::FALSE)
    }
}
