//! Key agreement, in which neither the peer nor its validity affects the time. A.3.

use zeroize::Zeroizing;

use super::KeyPair;
use crate::ct::{Mask, Select};
use crate::curve::{Encoding, Group};
use crate::hash::Prefix;

/// The byte that is hashed before the shared element, and the one before the secret in its place.
const SUCCESS: u8 = b'S';
const FAILURE: u8 = b'F';

impl<G: Group> KeyPair<G> {
    /// The key for each peer, and whether that peer was a public key. If not, only we can compute
    /// the key.
    #[inline]
    pub(crate) fn agree<const N: usize>(
        &self,
        peers: &[Encoding],
    ) -> (Zeroizing<[[u8; 32]; N]>, [Mask; N]) {
        let count = peers.len();
        let mut shared = Zeroizing::new([[0; 32]; N]);
        let mut valid = [Mask::FALSE; N];
        G::mul_encoded(&self.secret, peers, &mut shared[..count], &mut valid[..count]);

        let secret = Zeroizing::new(self.secret.encode());
        let mut ordered = [[self.public; 2]; N];
        let mut outcomes = [[FAILURE]; N];
        for (i, peer) in peers.iter().enumerate() {
            valid[i] = valid[i] & !Mask::equal(peer, &[0; 32]);
            let we_are_first = Mask::precedes(&self.public, peer);
            ordered[i] = Select::select(we_are_first, [self.public, *peer], [*peer, self.public]);
            outcomes[i] = Select::select(valid[i], [SUCCESS], [FAILURE]);
            shared[i] = Select::select(valid[i], shared[i], *secret);
        }

        let mut keys = Zeroizing::new([[0; 32]; N]);
        Prefix::EMPTY.hash_each(&mut keys[..count], |i| {
            [ordered[i].as_flattened(), &outcomes[i], &shared[i]]
        });
        (keys, valid)
    }

    /// [`Self::agree`] for a peer of any length. One that is not 32 bytes long is hashed after our
    /// key, as in the author's Rust and Go programs.
    pub(crate) fn agree_with_any(&self, peer: &[u8]) -> ([u8; 32], Mask) {
        if let Ok(peer) = peer.try_into() {
            let (keys, [valid]) = self.agree(&[peer]);
            return (keys[0], valid);
        }
        let secret = Zeroizing::new(self.secret.encode());
        (Prefix::EMPTY.hash([&self.public, peer, &[FAILURE], &*secret]), Mask::FALSE)
    }
}
