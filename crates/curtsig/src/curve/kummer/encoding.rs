//! Points in 32 bytes: section 6.
//!
//! A linear map takes a point to (l₁ : l₂ : τ : l₄), where τ is 0 or 1 and l₄ is a root of
//! k₂·l₄² − 2k₃·l₄ + k₄. The bytes are l₁ + 2^127·τ + 2^128·l₂ + 2^255·σ, where σ tells which root.
//!
//! Compression stops at its inversion, so that a batch can share one.

use super::point::Point;
use crate::arch::{SCARCE_STACK, outline};
use crate::curve::Encoding;
use crate::field::InPlace;
use crate::field::gf127::{Element, Gf127};

/// The matrices of equation (21) are convolutions, so each is Had, these factors, and Had again.
const TO_TETRAGONAL: [i32; 4] = [833, 2499, 1617, -561];
const FROM_TETRAGONAL: [i32; 4] = [33, 11, 17, -49];

/// q₀ to q₇ of 6.4.
const Q: [i32; 8] = [3575, 9625, 4625, 12259, 11275, 7475, 6009, 43991];

/// A form in l₁, l₂ and τ. Since τ is 0 or 1, all its powers are equal.
pub(super) struct Polynomial {
    degree: usize,
    /// Of l₁^i·l₂^j at (i, j). Terms of less than the full degree also have τ.
    coefficients: [[i32; 3]; 3],
}

/// Equations (22), (23) and (24).
pub(super) const K2: Polynomial = Polynomial {
    degree: 2,
    coefficients: [
        [Q[4] * Q[4], 2 * Q[1] * Q[3], Q[3] * Q[3]],
        [-2 * Q[0] * Q[3], -2 * Q[2] * Q[3], 0],
        [Q[5] * Q[5], 0, 0],
    ],
};
pub(super) const K3: Polynomial = Polynomial {
    degree: 3,
    coefficients: [
        [0, Q[0] * Q[3], Q[2] * Q[3]],
        [-Q[1] * Q[3], -Q[6] * Q[7], -Q[1] * Q[3]],
        [Q[2] * Q[3], Q[0] * Q[3], 0],
    ],
};
pub(super) const K4: Polynomial = Polynomial {
    degree: 4,
    coefficients: [
        [0, 0, Q[5] * Q[5]],
        [0, -2 * Q[2] * Q[3], -2 * Q[0] * Q[3]],
        [Q[3] * Q[3], 2 * Q[1] * Q[3], Q[4] * Q[4]],
    ],
};

impl Polynomial {
    /// Sets `value` to the form at the first three coordinates of `l`, by Horner's rule, which
    /// needs only two temporaries.
    pub(super) fn evaluate<F: Element>(&self, value: &mut F, l: &Point<F>) {
        let [l1, l2, tau, _] = &l.0;
        let [row, term] = &mut [*tau; 2];
        value.set_small(0);
        for i in (0..3).rev() {
            row.set_small(0);
            for j in (0..3).rev() {
                if self.coefficients[i][j] != 0 {
                    term.set_small(self.coefficients[i][j]);
                    row.plus(if i + j < self.degree { term.mul_by(tau) } else { term });
                }
                if j > 0 {
                    row.mul_by(l2);
                }
            }
            value.plus(row);
            if i > 0 {
                value.mul_by(l1);
            }
        }
    }
}

/// [`K2`] and [`K3`] at once, with far fewer products, where the stack has room for what they share.
pub(super) fn k2_k3<F: Element>(&Point([l1, l2, tau, _]): &Point<F>) -> [F; 2] {
    let (has_tau, zero) = (tau.is_nonzero(), tau.constant(0));
    let times_tau = |x: F| F::choose(has_tau, x, zero);
    let (l11, l12, l22) = (l1.square(), l1 * l2, l2.square());
    // Both have q₀·l₁ − q₁·l₂, and k₃ also has it with the two exchanged.
    let (linear, exchanged) = (l1.times(Q[0]) - l2.times(Q[1]), l2.times(Q[0]) - l1.times(Q[1]));
    let k2 = l11.times(Q[5] * Q[5]) + l22.times(Q[3] * Q[3]) - l12.times(2 * Q[2] * Q[3])
        + times_tau(tau.times(Q[4] * Q[4]) - linear.times(2 * Q[3]));
    let k3 = (l12 * linear + times_tau(exchanged + (l11 + l22).times(Q[2]))).times(Q[3])
        - times_tau(l12.times(Q[6] * Q[7]));
    [k2, k3]
}

/// [`K4`], likewise.
pub(super) fn k4<F: Element>(&Point([l1, l2, tau, _]): &Point<F>) -> F {
    let l12 = l1 * l2;
    let linear = l2.times(Q[0]) - l1.times(Q[1]) + tau.times(Q[2]);
    let squares = l1.times(Q[3]).square() + l2.times(Q[5]).square();
    l12.times(Q[4]).square() + tau * (squares - (l12 * linear).times(2 * Q[3]))
}

/// Takes (l₁, l₂, τ, scale·l₄) to its point of the surface.
#[inline]
pub(super) fn lift<F: Element>(l: &mut Point<F>, scale: &F) {
    l.0[..3].iter_mut().for_each(|x| _ = x.mul_by(scale));
    l.hadamard().times(&FROM_TETRAGONAL).hadamard();
}

outline!(
    /// Algorithm 4 up to its inversion, in constant time. Maps `point` to (L₁ : L₂ : L₃ : L₄), and gives
    /// the pivot: the first of L₃, L₂, L₁ and L₄ that is not zero.
    #[inline]
    pub(super) fn start_compression<F: Element>(point: &mut Point<F>) -> F {
        let [others @ .., last] = &point.hadamard().times(&TO_TETRAGONAL).hadamard().0;
        let mut pivot = *last;
        for l in others {
            pivot.exchange_if(&mut { *l }, l.is_nonzero());
        }
        pivot
    }
);

/// The rest of algorithm 4. It leaves l₁, l₂, τ, and an element whose sign is σ; and overwrites the
/// inverse of the pivot, which like projective coordinates tells about their scalar.
#[inline]
pub(super) fn finish_compression<F: Element>(l: &mut Point<F>, inverse: &mut F) {
    l.0.iter_mut().for_each(|x| _ = x.mul_by(inverse));
    let k = inverse;
    if SCARCE_STACK {
        K2.evaluate(k, l);
        l.0[3].mul_by(k);
        K3.evaluate(k, l);
    } else {
        let k2;
        [k2, *k] = k2_k3(l);
        l.0[3].mul_by(&k2);
    }
    l.0[3].minus(k);
}

outline!(
    #[inline]
    pub(super) fn pack(bytes: &mut Encoding, Point([l1, l2, tau, signed]): &Point) {
        let halves = bytes.as_chunks_mut().0;
        l1.encode_into(&mut halves[0]);
        l2.encode_into(&mut halves[1]);
        bytes[15] |= tau.sign() << 7;
        bytes[31] |= signed.sign() << 7;
    }

    /// The low byte of l₁ or l₂, if all its other bits are those of `fill`.
    #[inline]
    fn low_byte_if_filled([low, middle @ .., top]: &[u8; 16], fill: u8) -> Option<u8> {
        (middle.iter().all(|&byte| byte == fill) && (top ^ fill) << 1 == 0).then_some(*low)
    }
);

/// τ and σ.
#[inline(always)]
pub(super) fn top_bits(bytes: &Encoding) -> [u8; 2] {
    [bytes[15] >> 7, bytes[31] >> 7]
}

/// Sets l₁, l₂ and τ, and tells whether they are spelled as compression does.
#[inline]
pub(super) fn unpack_vartime(l: &mut Point, bytes: &Encoding) -> bool {
    let (halves, [tau, _]) = (bytes.as_chunks().0, top_bits(bytes));
    l.0.iter_mut().zip(halves).for_each(|(l, half)| *l = Gf127::from_bytes(half));
    l.0[2].set_small(tau.into());
    let small = |half: usize| low_byte_if_filled(&halves[half], 0);
    let is_normalised =
        tau == 1 || matches!((small(0), small(1)), (_, Some(1)) | (Some(0 | 1), Some(0)));
    is_normalised && halves.iter().all(|half| low_byte_if_filled(half, 0xFF) != Some(0xFF))
}

/// Algorithm 5. It refuses all bytes that compression cannot give.
#[inline(never)]
pub(super) fn decompress_vartime(l: &mut Point, bytes: &Encoding) -> bool {
    let is_zero = |x: &Gf127| x.is_zero().declassify();
    if !unpack_vartime(l, bytes) {
        return false;
    }
    let [k2, k3, k4] = &mut [Gf127::ZERO; 3];
    if SCARCE_STACK {
        K2.evaluate(k2, l);
        K3.evaluate(k3, l);
        K4.evaluate(k4, l);
    } else {
        ([*k2, *k3], *k4) = (k2_k3(l), self::k4(l));
    }
    // σ is the sign of k₂·l₄ − k₃.
    let ([_, sigma], last) = (top_bits(bytes), &mut l.0[3]);
    let (scale, is_good) = if !is_zero(k2) {
        *k4 = *last.set_product(k3, k3).minus(k4.mul_by(k2));
        let (root, discriminant) = (last, k4);
        root.take_root_if_square();
        if root.sign() != sigma {
            root.negate();
        }
        let is_good =
            root.sign() == sigma && is_zero(discriminant.minus({ *root }.square_in_place()));
        root.plus(k3);
        (k2, is_good)
    } else if !is_zero(k3) {
        // −k₃ has the other sign.
        *last = *k4;
        (k2.plus(k3).plus(k3), k3.sign() != sigma)
    } else {
        // By lemma 1, k₄ is zero too only at the identity.
        last.set_small(1);
        (k2, sigma == 0 && is_zero(k4))
    };
    lift(l, scale);
    is_good
}

/// Whether `point`, which `bytes` encode, is fit to be a key: the ladder divides by each
/// coordinate, and under a key of order 1 or 2 anyone can sign. Of the 16 points of those orders,
/// twelve have zero coordinates and four are the corners of the tetrahedron.
pub(super) fn is_key_vartime(bytes: &Encoding, point: &Point) -> bool {
    let small = |half: usize| low_byte_if_filled(&bytes.as_chunks().0[half], 0);
    let is_corner = matches!(
        (small(0), small(1), top_bits(bytes)),
        (Some(0), Some(0), [_, 0]) | (Some(1), Some(0), [0, 0]) | (Some(0), Some(1), [0, 0])
    );
    !is_corner && point.0.iter().all(|x| !x.is_zero().declassify())
}
