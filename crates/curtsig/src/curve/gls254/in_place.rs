//! GLS254 on a microcontroller. Copies count for little beside its products, so the formulas are
//! the shared ones.

use super::point::OverB;
use super::{Gls254, flash_tables};
use crate::arch::{BinaryCpu, Portable};
use crate::curve::group::{Points, Stored};
use crate::curve::in_place::{Entry, InPlaceCurve};

type Point = super::Point<<Portable as BinaryCpu>::One>;

#[inline(always)]
fn load(point: &Stored) -> Point {
    Points::splat(Portable, point)
}

/// Each coordinate is copied by a few instructions, and the whole by a call that is much slower.
#[inline(always)]
fn store(point: Point, stored: &mut Stored) {
    stored[0] = point.X.lane(0);
    stored[1] = point.S.lane(0);
    stored[2] = point.Z.lane(0);
    stored[3] = point.T.lane(0);
}

impl InPlaceCurve for Gls254 {
    const AFFINE: [usize; 2] = [0, 1];
    const SECRET_ROWS: &[[Entry; 16]] = &flash_tables::SECRET;
    const PUBLIC_ROWS: &[[Entry; 8]] = &flash_tables::PUBLIC;

    #[inline(always)]
    fn extend(term: &mut Stored) {
        (term[2], term[3]) = (super::ONE, term[0]);
    }

    #[inline(never)]
    fn add(sum: &mut Stored, term: &mut Stored, is_affine: bool) {
        store(OverB::new(&load(sum)).add(&load(term), is_affine), sum);
    }

    #[inline(never)]
    fn double(point: &mut Stored, n: u32) {
        store(OverB::doubling(&load(point), n).times_b(), point);
    }

    #[inline(never)]
    fn neg(point: &mut Stored) {
        store(load(point).neg(), point);
    }

    #[inline(never)]
    fn zeta(point: &mut Stored) {
        store(load(point).zeta(), point);
    }
}
