//! GLS254 on a microcontroller. A product takes so long there that copies do not count.

use super::{Gls254, small_tables};
use crate::arch::{BinaryCpu, Portable};
use crate::curve::points::{Points, Stored};
use crate::curve::small::{Entry, SmallCurve};

#[inline(always)]
fn load(point: &Stored) -> super::Point<<Portable as BinaryCpu>::Narrow> {
    Points::splat(Portable, point)
}

impl SmallCurve for Gls254 {
    const AFFINE: [usize; 2] = [0, 1];
    const SECRET_ROWS: &[[Entry; 16]] = &small_tables::SECRET;
    const PUBLIC_ROWS: &[[Entry; 8]] = &small_tables::PUBLIC;

    #[inline(always)]
    fn extend(term: &mut Stored) {
        (term[2], term[3]) = (super::ONE, term[0]);
    }

    #[inline(never)]
    fn add(sum: &mut Stored, term: &mut Stored, _: bool) {
        *sum = load(sum).add(&load(term)).lane(0);
    }

    #[inline(never)]
    fn double(point: &mut Stored, n: u32) {
        *point = load(point).double_n(n).lane(0);
    }

    #[inline(never)]
    fn neg(point: &mut Stored) {
        *point = load(point).neg().lane(0);
    }

    #[inline(never)]
    fn zeta(point: &mut Stored) {
        *point = load(point).zeta().lane(0);
    }
}
