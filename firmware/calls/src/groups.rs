//! What only the schemes on a group have.

use core::ffi::c_int;

use curtsig::{HashName, Prehash};

use crate::Bytes;
use crate::scheme::{Point, Scalar, SigningKey};

export! {
    fn keyed_from_scalar(secret, _) {
        SigningKey::from_scalar(&Scalar::from_bytes(secret)?)?
    }

    fn keyed_sign_prehashed(secret, digest) {
        let digest = Prehash::new(HashName::Sha256, digest)?;
        SigningKey::from_bytes(secret)?.sign_prehashed_hedged(&digest, secret)?
    }

    #[cfg(any(feature = "do255e", feature = "do255s"))]
    fn keyed_agree_by_ladder(secret, peer) {
        use crate::scheme::dh::{PublicKey, SecretKey};

        SecretKey::from_bytes(secret)?.agree_by_ladder(&PublicKey::from_bytes(peer))?
    }

    fn scalars(secret, _) {
        let (a, b) = (Scalar::reduce(secret), Scalar::hash(secret));
        ([a + b, a - b, a * b, -a, a.square(), a.halve()].map(|it| it.to_bytes()), a.invert())
    }

    fn points(secret, _) {
        let (p, q) = (Point::mul_base(&Scalar::reduce(secret)), Point::GENERATOR);
        ([p + q, p - q, p + p, -p, p.double_n(3)], Point::from_bytes(&p.to_bytes())?)
    }

    fn hash_and_multiply(secret, _) {
        Point::hash(secret) * Scalar::reduce(secret)
    }

    fn sum_of_products(secret, _) {
        Point::multiscalar_mul([(Scalar::reduce(secret), Point::GENERATOR); 2])
    }
}
