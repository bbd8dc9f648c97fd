//! Secret scalars, by signed digits of a fixed width.

use core::array::from_ref;
use core::mem::take;

use super::{InPlaceCurve, Parts, copy, for_part, split};
use crate::arch::kernels::opaque_word;
use crate::arch::kernels::scan::{replace_if, scan};
use crate::curve::group::{Element, Stored};
use crate::scalar::Residue;
use crate::scalar::digits::Bits;

/// The bits of a digit for a point whose table is on the stack.
pub(crate) const WIDTH: u32 = 4;

/// 1 to 8 times a point.
pub(crate) type Multiples = [Stored; 1 << (WIDTH - 1)];

/// A secret digit.
#[derive(Clone, Copy)]
pub(crate) struct Digit {
    pub(crate) size: u8,
    /// 0 or 1.
    pub(crate) is_negative: u8,
}

impl Digit {
    #[inline(always)]
    pub(crate) fn new(part: &Bits<1>, width: u32, place: usize, places: usize) -> Self {
        let [digit] = part.digits_at(width, place, places);
        let sign = opaque_word((digit >> 15) as usize) as u8;
        Self { size: (digit as u8 ^ sign).wrapping_sub(sign), is_negative: sign & 1 }
    }
}

/// Replaces P by k·P.
#[inline(always)]
pub(crate) fn mul<C: InPlaceCurve>(point: &mut Stored, k: &Residue<C>) {
    with_parts(k, |k| C::mul_by_parts(point, k));
}

#[inline(never)]
pub(super) fn mul_by_parts<C: InPlaceCurve>(point: &mut Stored, k: &Parts) {
    let table = &mut [[[0; 4]; 4]; _];
    list_multiples::<C>(table, point);
    sum::<C, _, _>(point, k, from_ref(table));
}

/// Leaves anything in `point`.
#[inline(always)]
pub(crate) fn list_multiples<C: InPlaceCurve>(table: &mut Multiples, point: &mut Stored) {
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
}

/// k·G.
#[inline(never)]
pub(crate) fn mul_base<C: InPlaceCurve>(product: &mut Stored, k: &Residue<C>) {
    with_parts(k, |k| sum::<C, _, _>(product, k, C::SECRET_ROWS));
}

/// The parts tell all of k, and nothing wipes the stack under the arithmetic of a `Point`.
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
    // The first term is written over the neutral, whose Z is that of an entry.
    let mut is_empty = true;
    for first in (0..share).rev() {
        let mut place = first;
        for row in rows {
            if place < places {
                for (part, bits) in k.iter().enumerate().take(C::SCALAR.parts) {
                    let digit = Digit::new(bits, width, place, places);
                    look_up::<C, K, N>(if is_empty { sum } else { term }, row, digit);
                    if !take(&mut is_empty) {
                        for_part::<C>(term, part);
                        C::add(sum, term, K == 2);
                    }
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
#[inline(never)]
fn look_up<C: InPlaceCurve, const K: usize, const N: usize>(
    term: &mut Stored,
    row: &[[Element; K]; N],
    digit: Digit,
) {
    for column in 0..K {
        let i = if K == 2 { C::AFFINE[column] } else { column } % 4;
        scan(&mut term[i], &C::NEUTRAL[i], row, column, digit.size);
    }
    if K == 2 {
        C::extend(term);
    }
    let positive = term[C::AFFINE[1]];
    C::neg(term);
    replace_if(&mut term[C::AFFINE[1]], &positive, digit.is_negative ^ 1);
}
