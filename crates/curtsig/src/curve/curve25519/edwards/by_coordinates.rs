//! The formulas of [`super::point`] for a point whose lanes are (X, Y, Z, T), in two levels of four
//! products. Comments list the lanes.

use super::super::Curve25519;
use crate::curve::group::by_coordinates::FourLaneFormulas;
use crate::field::gf255::{Loose, Shuffle, Shuffled};

impl<F: Shuffled> FourLaneFormulas<F> for Curve25519 {
    #[inline(always)]
    fn add(a: F, b: F) -> F {
        add(a.loose(), b)
    }

    #[inline(always)]
    fn double_n(point: F, n: u32) -> F {
        double_n(point, n).carry()
    }

    /// With no carry between the two.
    #[inline(always)]
    fn double_and_add(a: F, n: u32, b: F) -> F {
        add(double_n(a, n), b)
    }
}

/// (Y − X, Y + X, Z, T).
#[inline(always)]
fn operand<F: Shuffled>(point: F::Loose) -> F {
    (point.pick([1, 0, 3, 2]).scale([1, 1, 0, 0]) + point.scale([-1, 1, 1, 1])).carry()
}

/// (X, Y, Z, T) from (E, H, F, G).
#[inline(always)]
fn complete<F: Shuffled>(sums: F::Loose) -> F::Loose {
    let sums = sums.carry();
    sums.permute(|lane| [0, 1, 2, 0][lane]).mul_shallow(sums.permute(|lane| [2, 3, 3, 1][lane]))
}

#[inline(always)]
pub(super) fn add<F: Shuffled>(point: F::Loose, other: F) -> F {
    // All four products are scaled by the denominator of d.
    let scaled = other.mul_small_each(|lane| [121_666, 121_666, 2 * 121_666, 2 * 121_665][lane]);
    let other: F = operand(scaled);
    // (A, B, D, −C)
    let n = operand::<F>(point).mul_shallow(other);
    complete::<F>(n.pick([1, 0, 3, 2]) + n.scale([-1, 1, 1, -1])).carry()
}

#[inline(always)]
pub(super) fn double_n<F: Shuffled>(point: F, n: u32) -> F::Loose {
    let mut point = point.loose();
    for _ in 0..n {
        // (X, Y, Z, X + Y)
        let sums = point.pick([0, 1, 2, 0]) + point.pick([1; 4]).scale([0, 0, 0, 1]);
        // (A, B, Z², (X + Y)²)
        let n = sums.carry().square_shallow();
        let both = n.pick([0; 4]) + n.pick([1; 4]).scale([1, 1, -1, -1]);
        point = complete::<F>(both + n.pick([3, 3, 2, 2]).scale([-1, 0, 2, 0]));
    }
    point
}
