//! What differs between the protocols of the groups: the hashes, and the form of a signature.

use zeroize::Zeroize;

use super::KeyPair;
use super::message::{HashName, Message};
use super::schnorr::Keys;
use super::source::Source;
use crate::Error;
use crate::ct::Mask;
use crate::curve::group::{Plain, Stored};
use crate::curve::{Encoding, Group};
use crate::scalar::digits::Shape;

/// A function with a parameter `N` takes 1 to `N` items. One item at a time is the same code with
/// `N` = 1.
pub trait Suite<G: Group>: Clone + 'static {
    /// What every signature under a key would otherwise compute again.
    type Signer: Plain + Zeroize;
    /// A verification that awaits the rest of its message.
    type Stream: Plain;

    const CHALLENGE: Shape;

    /// What stands for a pre-hash function in a message, if anything does.
    fn hash_id(hash: HashName) -> Option<&'static str>;

    fn signer(pair: &KeyPair<G>) -> Self::Signer;
    /// Writes one signature for each message.
    fn sign<const N: usize>(
        pair: &KeyPair<G>,
        signer: &Self::Signer,
        seed: &[u8],
        messages: &[Message<'_>],
        signatures: &mut [impl AsMut<[u8]>],
    );
    /// Writes what [`Self::sign`] does for a raw message, unless that changes.
    fn sign_from(
        pair: &KeyPair<G>,
        signer: &Self::Signer,
        seed: &[u8],
        source: Source<'_>,
        signature: &mut [u8],
    ) -> Result<(), Error>;
    /// Writes one verdict for each message.
    fn verify<const N: usize>(
        keys: &Keys<'_, G>,
        messages: &[Message<'_>],
        signatures: &[&[u8]],
        verdicts: &mut [Result<(), Error>],
    );

    /// Starts a verification in raw mode.
    fn stream(key: &Keys<'_, G>, signature: &[u8]) -> Self::Stream;
    fn update(stream: &mut Self::Stream, piece: &[u8]);
    fn finish(stream: Self::Stream) -> Result<(), Error>;

    /// The bytes of each shared element that go into its key.
    fn encode_shared(points: &[Stored], shared: &mut [Encoding]);
    /// The key for each peer. Where that was not `valid`, `shared` holds our secret instead.
    fn derive_keys<const N: usize>(
        ours: &Encoding,
        peers: &[Encoding],
        shared: &[Encoding],
        valid: &[Mask],
        keys: &mut [[u8; 32]],
    );
    /// The key for a peer that is not 32 bytes long.
    fn derive_key_for_misfit(ours: &Encoding, peer: &[u8], secret: &[u8; 32]) -> [u8; 32];

    /// The inputs of the two maps whose sum is the hash of a message to the group.
    fn hash_for_maps(message: Message<'_>) -> [[u8; 32]; 2];
    /// The integer that, reduced, is the hash of a message to a scalar.
    fn hash_for_scalar(message: Message<'_>) -> [u8; 32];
}
