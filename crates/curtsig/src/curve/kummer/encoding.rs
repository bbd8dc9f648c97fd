//! Points in 32 bytes: section 6.
//!
//! A linear map takes a point to (l₁ : l₂ : τ : l₄), where τ is 0 or 1 and l₄ is a root of
//! k₂·l₄² − 2k₃·l₄ + k₄. The bytes are l₁ + 2^127·τ + 2^128·l₂ + 2^255·σ, where σ tells which root.
//!
//! Compression stops at its inversion, so that a batch can share one.

use zeroize::Zeroize;

use super::point::Point;
use crate::ct::Mask;
use crate::curve::Encoding;
use crate::field::gf127::{Element, Gf127, P};

/// The matrices of equation (21) are convolutions, so each is Had, these factors, and Had again.
const TO_TETRAGONAL: [i32; 4] = [833, 2499, 1617, -561];
const FROM_TETRAGONAL: [i32; 4] = [33, 11, 17, -49];

/// q₀ to q₇ of 6.4.
const Q: [i32; 8] = [3575, 9625, 4625, 12259, 11275, 7475, 6009, 43991];

/// (l₁, l₂, τ).
#[derive(Clone, Copy)]
pub(super) struct Projection<F: Element>(pub(super) F, pub(super) F, pub(super) F::Mask);

impl<F: Element> Projection<F> {
    fn times_tau(&self, x: F) -> F {
        F::choose(self.2, x, x.constant(0))
    }

    /// k₂ and k₃: equations (22) and (23).
    pub(super) fn k2_k3(&self) -> [F; 2] {
        let Self(l1, l2, _) = *self;
        let (l11, l12, l22) = (l1.square(), l1 * l2, l2.square());
        // Both have q₀·l₁ − q₁·l₂, and k₃ also has it with the two exchanged.
        let (linear, exchanged) =
            (l1.times(Q[0]) - l2.times(Q[1]), l2.times(Q[0]) - l1.times(Q[1]));
        let k2 = l11.times(Q[5] * Q[5]) + l22.times(Q[3] * Q[3]) - l12.times(2 * Q[2] * Q[3])
            + self.times_tau(l1.constant(Q[4] * Q[4]) - linear.times(2 * Q[3]));
        let k3 = (l12 * linear + self.times_tau(exchanged + (l11 + l22).times(Q[2]))).times(Q[3])
            - self.times_tau(l12.times(Q[6] * Q[7]));
        [k2, k3]
    }

    /// Equation (24).
    pub(super) fn k4(&self) -> F {
        let Self(l1, l2, _) = *self;
        let l12 = l1 * l2;
        let linear = l2.times(Q[0]) - l1.times(Q[1]) + l1.constant(Q[2]);
        let squares = l1.times(Q[3]).square() + l2.times(Q[5]).square();
        l12.times(Q[4]).square() + self.times_tau(squares - (l12 * linear).times(2 * Q[3]))
    }

    /// The point whose tetragonal coordinates are scale·(l₁, l₂, τ) and `last`.
    #[inline]
    pub(super) fn lift(&self, scale: F, last: F) -> Point<F> {
        let mut point = Point([scale * self.0, scale * self.1, self.times_tau(scale), last]);
        *point.hadamard().times(&FROM_TETRAGONAL).hadamard()
    }
}

/// Algorithm 4 up to its inversion, in constant time. Maps `point` to (L₁ : L₂ : L₃ : L₄), and gives
/// the pivot: the first of L₃, L₂, L₁ and L₄ that is not zero.
pub(super) fn start_compression<F: Element>(point: &mut Point<F>) -> F {
    let [l1, l2, l3, l4] = &point.hadamard().times(&TO_TETRAGONAL).hadamard().0;
    let unless_zero = |l: &F, worse: F| F::choose(l.is_nonzero(), *l, worse);
    unless_zero(l3, unless_zero(l2, unless_zero(l1, *l4)))
}

/// The rest of algorithm 4: l₁, l₂, τ, and an element whose sign is σ. Wipes `l`, since projective
/// coordinates tell about their scalar.
#[inline(always)]
pub(super) fn finish_compression<F: Element>(l: &mut Point<F>, inverse_of_pivot: F) -> [F; 4] {
    let normal = |i: usize| l.0[i] * inverse_of_pivot;
    let (l1, l2, l4) = (normal(0), normal(1), normal(3));
    let projection = Projection(l1, l2, l.0[2].is_nonzero());
    l.zeroize();
    let [k2, k3] = projection.k2_k3();
    [l1, l2, projection.times_tau(l1.constant(1)), k2 * l4 - k3]
}

#[inline(always)]
pub(super) fn pack([l1, l2, tau, signed]: [Gf127; 4]) -> Encoding {
    let mut bytes = [0; 32];
    bytes[..16].copy_from_slice(&l1.to_u128().to_le_bytes());
    bytes[16..].copy_from_slice(&l2.to_u128().to_le_bytes());
    bytes[15] |= tau.sign() << 7;
    bytes[31] |= signed.sign() << 7;
    bytes
}

/// l₁, l₂, τ and σ, unless they are spelled as compression never does.
#[inline]
pub(super) fn unpack_vartime(bytes: &Encoding) -> Option<([Gf127; 2], bool, u8)> {
    let [l1, l2] = [0, 1].map(|half| u128::from_le_bytes(bytes.as_chunks().0[half]) & P);
    let (tau, sigma) = (bytes[15] >> 7 == 1, bytes[31] >> 7);
    let is_normalised = tau || l2 == 1 || (l2 == 0 && l1 <= 1);
    (l1 != P && l2 != P && is_normalised).then(|| ([Gf127::new(l1), Gf127::new(l2)], tau, sigma))
}

/// Algorithm 5. It refuses all bytes that compression cannot give.
#[inline]
pub(super) fn decompress_vartime(bytes: &Encoding) -> Option<Point> {
    let is_zero = |x: Gf127| x.is_zero().declassify();
    let ([l1, l2], tau, sigma) = unpack_vartime(bytes)?;
    let l = Projection(l1, l2, Mask::from_bit(tau));
    let ([k2, k3], k4) = (l.k2_k3(), l.k4());
    // `signed` is k₂·l₄ − k₃, whose sign is σ.
    let (scale, last, signed) = if !is_zero(k2) {
        let discriminant = k3.square() - k2 * k4;
        let root = discriminant.root_if_square();
        let root = if root.sign() == sigma { root } else { -root };
        is_zero(root.square() - discriminant).then_some((k2, k3 + root, root))?
    } else if !is_zero(k3) {
        (k3 + k3, k4, -k3)
    } else {
        // By lemma 1, k₄ is zero too only at the identity.
        is_zero(k4).then_some((Gf127::ZERO, Gf127::ONE, Gf127::ZERO))?
    };
    (signed.sign() == sigma).then(|| l.lift(scale, last))
}

/// Whether `point`, which `bytes` encode, is fit to be a key: the ladder divides by each
/// coordinate, and under a key of order 1 or 2 anyone can sign. Of the 16 points of those orders,
/// twelve have zero coordinates and four are the corners of the tetrahedron.
pub(super) fn is_key_vartime(bytes: &Encoding, point: &Point) -> bool {
    let halves = [0, 1].map(|half| u128::from_le_bytes(bytes.as_chunks().0[half]));
    let is_corner = [[0, 0], [1, 0], [0, 1], [1 << 127, 0]].contains(&halves);
    !is_corner && point.0.iter().all(|x| !x.is_zero().declassify())
}
