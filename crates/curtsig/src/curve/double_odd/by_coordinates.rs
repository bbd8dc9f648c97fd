//! The formulas of [`super::point`] for a point whose lanes are (E, Z, U, T), arranged in levels of
//! independent products. Comments list the lanes.

use super::curves::{CurveField, ETA, Equation, Parameters};
use crate::curve::group::Stored;
use crate::curve::group::by_coordinates::FourLaneFormulas;
use crate::field::gf255::{HalfOfEight, Loose, ONE, PrimeField, Shuffle, Shuffled, minus};

impl<C: Parameters, F: HalfOfEight<Modulus = C>> FourLaneFormulas<F> for C {
    const ZETA: Stored = [ONE, ONE, ETA, minus::<C>(1)];

    #[inline(always)]
    fn add(a: F, b: F) -> F {
        add(a, b)
    }

    #[inline(always)]
    fn double_n(point: F, n: u32) -> F {
        double_n(point, n)
    }
}

/// A level of eight products, and one of five.
#[inline(always)]
pub(super) fn add<F: CurveField + HalfOfEight>(one: F, two: F) -> F {
    let (a, d) = (i64::from(F::A), i64::from(F::EQUATION.d()));
    // (n₁, n₂, n₃, n₄, E₁U₂, Z₁T₂, U₁E₂, T₁Z₂)
    let n = one.join(one).mul_shallow(two.join(two.permute(|lane| lane ^ 2)));
    // (n₂ + d·n₄, n₇, n₆, n₁ − 2a·n₃, n₃, n₅)
    let sums = n.pick([1, 1, 4, 0, 2, 5, 0, 0])
        + n.pick([3, 3, 6, 2, 0, 7, 0, 0]).scale([d, -d, 1, -2 * a, 0, 1, 0, 0]);
    let sums = sums.carry();
    let left = sums.permute(|lane| [0, 1, 2, 2, 4, 4, 4, 4][lane]);
    // (the first term of E, Z, U, T, n₃n₅)
    let products = left.mul_shallow(sums.permute(|lane| [3, 1, 1, 2, 5, 5, 5, 5][lane]));
    let second_term = F::low_half(products.pick([4; 8])).scale([2 * d.abs(), 0, 0, 0]);
    let first_term = F::low_half(products).scale([-1, 1, -1, 1]);
    let point = if d > 0 { first_term - second_term } else { first_term + second_term };
    point.carry()
}

/// Each doubling is two levels of four products.
#[inline(always)]
pub(super) fn double_n<F: CurveField + HalfOfEight>(mut point: F, n: u32) -> F {
    for _ in 0..n {
        point = match F::EQUATION {
            Equation::E => double_on_e(point),
            Equation::S => double_on_s(point),
        };
    }
    point
}

/// (x₀², x₁², x₂x₀, x₃²).
#[inline(always)]
fn products<F: CurveField + HalfOfEight>(x: F) -> F::Loose {
    x.mul_loose(&x.permute(|lane| [0, 1, 0, 3][lane]))
}

#[inline(always)]
fn double_on_e<F: CurveField + HalfOfEight>(point: F) -> F {
    // (E², Z², EU, T²)
    let n = products(point);
    // (W, E², J, J)
    let halfway = (n.scale([1, 0, 2, 0]) + n.pick([1, 0, 3, 2]).scale([-2, 1, 0, 2])).carry();
    // (W², X, WJ, J²)
    let n = products(halfway);
    (n.scale([1, 0, 1, 1]) + n.pick([1, 0, 3, 2]).scale([-2, 1, 0, 0])).carry()
}

#[inline(always)]
fn double_on_s<F: CurveField + HalfOfEight>(point: F) -> F {
    // (EU, Z², U², T²)
    let n = point.mul_loose(&point.permute(|lane| [2, 1, 2, 3][lane]));
    // (W, U², J, J)
    let halfway = n.pick([1, 2, 0, 0]).scale([-1, 1, 2, 2]) - n.pick([3; 4]).scale([1, 0, 0, 0]);
    // (W², X/8, WJ, J²)
    let n = products(halfway.carry());
    let z_plus_t = (n + n.pick([3; 4])).scale([1, 0, 0, 0]);
    (n.pick([1, 0, 2, 3]).scale([16, 1, 1, 1]) - z_plus_t).carry()
}
