//! Between four words of 64 bits and limbs that are integers.

use super::{Limbs, Radix, each_limb};
use crate::arch::{LimbVector, add_words};
use crate::field::gf255::{Element, Modulus};

/// The word in which limb `i` starts, its place there, and its width.
#[inline(always)]
const fn position<R: Radix<N>, const N: usize>(i: usize) -> (usize, u32, u32) {
    let start = R::BITS * i as u32;
    (start as usize / 64, start % 64, if i + 1 < N { R::BITS } else { 255 - start })
}

#[inline(always)]
fn low_bits<V: LimbVector>(x: V, width: u32) -> V {
    x & V::splat(x.cpu(), (1 << width) - 1)
}

/// Leaves out bit 255.
#[inline(always)]
pub(super) fn to_limbs<R: Radix<N>, const N: usize>(words: [R::Vector; 4]) -> Limbs<R, N> {
    each_limb!([words[0]; N], |i| {
        let (word, shift, width) = position::<R, N>(i);
        let low = words[word] >> shift;
        low_bits(
            if shift + width > 64 { low | words[word + 1] << (64 - shift) } else { low },
            width,
        )
    })
}

/// For limbs that are within their widths.
#[inline(always)]
pub(super) fn from_limbs<R: Radix<N>, const N: usize>(limbs: Limbs<R, N>) -> [R::Vector; 4] {
    let mut words = [R::Vector::splat(limbs[0].cpu(), 0); 4];
    for (i, &limb) in limbs.iter().enumerate() {
        let (word, shift, width) = position::<R, N>(i);
        words[word] = words[word] | limb << shift;
        if shift + width > 64 {
            words[word + 1] = limb >> (64 - shift);
        }
    }
    words
}

/// Limbs two apart do not overlap, and the last ends within 256 bits.
#[inline(always)]
pub(super) fn of_lane<R: Radix<N>, const N: usize>(limbs: &Limbs<R, N>, lane: usize) -> Element {
    let mut by_parity = [[0; 4]; 2];
    for (i, limb) in limbs.iter().enumerate() {
        let ((word, shift, width), limb) = (position::<R, N>(i), limb.lane(lane));
        by_parity[i % 2][word] |= limb << shift;
        if shift + width >= 64 {
            by_parity[i % 2][word + 1] |= limb >> (64 - shift);
        }
    }
    add_words(by_parity[0], by_parity[1])
}

/// The integer below q, for one below 2q.
#[inline(always)]
pub(super) fn reduced<R: Radix<N>, const N: usize>(x: Limbs<R, N>) -> Limbs<R, N> {
    let splat = |word| R::Vector::splat(x[0].cpu(), word);
    let mut reaches_q = splat(R::Modulus::C.into());
    for (i, &limb) in x.iter().enumerate() {
        reaches_q = (limb + reaches_q) >> position::<R, N>(i).2;
    }
    let mut carry = R::add_c_times(splat(0), reaches_q);
    each_limb!(x, |i| {
        let (sum, width) = (x[i] + carry, position::<R, N>(i).2);
        carry = sum >> width;
        low_bits(sum, width)
    })
}
