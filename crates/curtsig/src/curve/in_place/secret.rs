//! Secret scalars, by signed digits of a fixed width.

use core::array::from_ref;

use super::{InPlaceCurve, Parts, add_for_part, copy, split};
use crate::arch::kernels::opaque_word;
use crate::arch::kernels::scan::{replace_if, scan};
use crate::curve::group::{Element, Stored};
use crate::scalar::Residue;
use crate::scalar::digits::Bits;

/// Replaces P by k·P.
#[inline(always)]
pub(crate) fn mul<C: InPlaceCurve>(point: &mut Stored, k: &Residue<C>) {
    with_parts(k, |k| mul_by_parts::<C>(point, k));
}

#[inline(never)]
fn mul_by_parts<C: InPlaceCurve>(point: &mut Stored, k: &Parts) {
    let mut table = [[[0; 4]; 4]; 8];
    copy(&mut table[0], point);
    for i in 1..table.len() {
        let (below, [multiple, ..]) = table.split_at_mut(i) else { break };
        if i % 2 == 1 {
            copy(multiple, &below[i / 2]);
            C::double(multiple, 1);
        } else {
            copy(multiple, &below[0]);
            copy(point, &below[i - 1]);
            C::add(multiple, point, false);
        }
    }
    sum::<C, _, _>(point, k, from_ref(&table));
}

/// k·G.
#[inline(never)]
pub(crate) fn mul_base<C: InPlaceCurve>(product: &mut Stored, k: &Residue<C>) {
    with_parts(k, |k| sum::<C, _, _>(product, k, C::SECRET_ROWS));
}

/// The parts tell all of k, and nothing wipes a microcontroller's stack.
#[inline(always)]
fn with_parts<C: InPlaceCurve>(k: &Residue<C>, work: impl FnOnce(&Parts)) {
    let parts = &mut split(k);
    work(parts);
    *parts = [Bits::ZERO, Bits::ZERO];
    zeroize::optimization_barrier(parts);
}

/// The rows share the places of the digits equally, and take turns between runs of doublings.
#[inline(always)]
fn sum<C: InPlaceCurve, const K: usize, const N: usize>(
    sum: &mut Stored,
    k: &Parts,
    rows: &[[[Element; K]; N]],
) {
    let width = N.ilog2() + 1;
    let places = C::SCALAR.places(width);
    let (share, term) = (places.div_ceil(rows.len()), &mut [[0; 4]; 4]);
    copy(sum, &C::NEUTRAL);
    for first in (0..share).rev() {
        let mut place = first;
        for row in rows {
            if place < places {
                // The last digit is whatever remains.
                let length = if place + 1 < places { width } else { 16 };
                for (part, bits) in k.iter().enumerate().take(C::SCALAR.parts) {
                    let [digit] = bits.digits(width * place as u32, length);
                    look_up::<C, K, N>(term, row, digit as i8);
                    add_for_part::<C>(sum, term, part, K == 2);
                }
            }
            place += share;
        }
        if first > 0 {
            C::double(sum, width);
        }
    }
}

/// A row has entries, or stored points.
#[inline(always)]
fn look_up<C: InPlaceCurve, const K: usize, const N: usize>(
    term: &mut Stored,
    row: &[[Element; K]; N],
    digit: i8,
) {
    let sign = opaque_word((digit >> 7) as usize) as u8;
    let size = (digit.cast_unsigned() ^ sign).wrapping_sub(sign);
    for column in 0..K {
        let i = if K == 2 { C::AFFINE[column] } else { column } % 4;
        scan(&mut term[i], &C::NEUTRAL[i], row, column, size);
    }
    if K == 2 {
        C::extend(term);
    }
    let positive = term[C::AFFINE[1]];
    C::neg(term);
    replace_if(&mut term[C::AFFINE[1]], &positive, !sign & 1);
}
