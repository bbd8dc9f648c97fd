//! crrl, behind one trait. The fuzz targets use this file too.

use curtsig::generic::Scheme;

pub type Bytes = [u8; 32];

/// crrl's functions for a scheme, over bytes. An empty hash name means raw mode.
pub trait Peer: Scheme {
    fn peer_mul_add(point: &Bytes, k: &Bytes, base_k: &Bytes) -> Option<Bytes>;
    fn peer_hash(hash: &str, message: &[u8]) -> Bytes;
    fn peer_sign(secret: &Bytes, seed: &[u8], hash: &str, message: &[u8]) -> [u8; 48];
    fn peer_verify(public: &Bytes, signature: &[u8], hash: &str, message: &[u8]) -> bool;
    fn peer_agree(secret: &Bytes, peer: &[u8]) -> (Bytes, bool);
}

/// crrl's modules have the same names but share no trait.
macro_rules! peer {
    ($scheme:ty, $module:ident) => {
        impl Peer for $scheme {
            fn peer_mul_add(point: &Bytes, k: &Bytes, base_k: &Bytes) -> Option<Bytes> {
                use crrl::$module::{Point, Scalar};
                let product = Point::decode(point)? * Scalar::decode(k)?;
                Some((product + Point::mulgen(&Scalar::decode(base_k)?)).encode())
            }
            fn peer_hash(hash: &str, message: &[u8]) -> Bytes {
                crrl::$module::Point::hash_to_curve(hash, message).encode()
            }
            fn peer_sign(secret: &Bytes, seed: &[u8], hash: &str, message: &[u8]) -> [u8; 48] {
                crrl::$module::PrivateKey::decode(secret).unwrap().sign_seeded(seed, hash, message)
            }
            fn peer_verify(public: &Bytes, signature: &[u8], hash: &str, message: &[u8]) -> bool {
                let key = crrl::$module::PublicKey::decode(public);
                key.is_some_and(|key| key.verify(signature, hash, message))
            }
            fn peer_agree(secret: &Bytes, peer: &[u8]) -> (Bytes, bool) {
                let (key, valid) = crrl::$module::PrivateKey::decode(secret).unwrap().ECDH(peer);
                (key, valid != 0)
            }
        }
    };
}

peer!(curtsig::gls254::Gls254, gls254);
peer!(curtsig::jq255e::Jq255e, jq255e);
peer!(curtsig::jq255s::Jq255s, jq255s);
