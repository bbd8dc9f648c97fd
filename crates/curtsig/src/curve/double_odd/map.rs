//! The maps from the field to the group: "Double-Odd Jacobi Quartic", 6.9.
//!
//! Each finds a point of the dual curve and takes it through the isogeny. Suffixes n and d mark
//! numerators and denominators. Which root is the even one depends on how a fraction is scaled, so
//! the scales are part of the definition.

#![allow(non_snake_case, reason = "the paper's letters")]

use super::curves::{CurveField, ETA, Equation};
use super::point::Point;
use crate::arch::enter;
use crate::ct::Select;
use crate::curve::group::{Points, Stored};
use crate::field::gf255::{self, Loose};

/// The sum of the images of one or two inputs, which is odd. `F` should have one lane.
#[inline(always)]
pub(crate) fn map_and_add<F: CurveField>(cpu: F::Cpu, inputs: &[[u8; 32]]) -> Stored {
    let mut sum = Point::neutral(cpu);
    for (i, input) in inputs.iter().enumerate() {
        let image = map(F::splat(cpu, gf255::from_bytes(input)));
        sum = if i == 0 { image } else { sum.add(&image) };
    }
    sum.lane(0)
}

/// These run once, beside a square root, so that their size counts more than a call.
#[inline(always)]
fn mul<F: CurveField>(a: F, b: F) -> F {
    a.mul_compact(b)
}

#[inline(always)]
fn square<F: CurveField>(a: F) -> F {
    mul(a, a)
}

/// The image of each lane.
#[inline(always)]
pub(crate) fn map<F: CurveField>(f: F) -> Point<F> {
    enter!(f.cpu(), {
        let point = Point::from_fractions(match F::EQUATION {
            Equation::E => fractions_on_e(f),
            Equation::S => fractions_on_s(f),
        });
        // The exceptions are f = 0, and on curve s also f = ±1. They leave Z = 0.
        Point::select(point.Z.is_zero(), Point::neutral(f.cpu()), point)
    })
}

/// The cubic with these coefficients, the highest first.
#[inline(always)]
fn cubic<F: CurveField>(x: F, [c3, c2, c1, c0]: [i32; 4]) -> F {
    let mut value = (x.times(c3) + x.integer(c2)).carry();
    for coefficient in [c1, c0] {
        value = (x.integer(coefficient) + mul(value, x)).carry();
    }
    value
}

/// e and u as fractions. One of x₁, x₂ and x₁x₂ is always on y² = x³ + 8x.
#[inline(always)]
fn fractions_on_e<F: CurveField>(f: F) -> [F; 4] {
    let (ff, eta) = (square(f), f.constant(ETA));
    let x1 = (ff.times(4) - f.integer(7)).carry();
    let x2 = mul(eta, (ff.times(4) + f.integer(7)).carry());
    let z1 = mul(f, cubic(ff, [64, 176, -308, -343]));
    let z2 = mul(mul(eta, f), cubic(ff, [-64, 176, 308, -343]));
    let (xd, yd) = (f.times(4).carry(), ff.times(8).carry());

    let (first, second) = (z1.is_square(), z2.is_square());
    let xn = F::select(first, x1, F::select(second, x2, mul(x1, x2)));
    let (yn, _) = F::select(first, z1, F::select(second, z2, mul(z1, z2))).sqrt();
    let xd = F::select(first | second, xd, square(xd));
    let yd = F::select(first | second, yd, square(yd));

    let (un, ud) = (mul(xn, yd), mul(xd, yn));
    let (Xn_Xn, Xd_Xd) = (square(square(un)).times(64), square(square(ud)).times(2));
    let Un = mul(mul(xn, xd), (ud + ud).carry());
    let Ud = mul(un, (square(xd).times(-8) + square(xn)).carry());
    [(Xn_Xn + Xd_Xd).carry(), (Xn_Xn - Xd_Xd).carry(), Un, Ud]
}

/// e and u as fractions, by Elligator 2 with the non-square −1.
#[inline(always)]
fn fractions_on_s<F: CurveField>(f: F) -> [F; 4] {
    let ff = square(f);
    let xd = (f.integer(1) - ff).carry();
    // If z₁ has no root, this is one of −z₁, and so f times it is one of z₂ = −z₁f².
    let (root, first) = cubic(ff, [-2, 14, -14, 2]).sqrt();
    let other_root = mul(root, f);
    let xn = F::select(first, f.integer(-2).carry(), (ff + ff).carry());
    let ud = F::select(first, root, other_root.neg_if(!other_root.is_odd()));

    let (Xn, Xd) = (square(mul(xn, xd)).times(2).carry(), square(ud));
    let (n1, n2) = (mul(Xn, (Xn + Xn - Xd).carry()), mul(Xd, (Xn - Xd).carry()));
    [(n1 + n2).carry(), (n1 - n2).carry(), (ud + ud).carry(), (square(xn) + square(xd)).carry()]
}
