//! The ladder of one point, with its four coordinates in four lanes. Comments list the lanes, with
//! the letters of RFC 7748, section 5.

use super::super::Field;
use super::super::line::Fraction;
use super::{A24, changes_at, mask};
use crate::arch::{enter, opaque};
use crate::ct::Masks;
use crate::field::gf255::{Element, Loose, ONE, Shuffle, Shuffled, ZERO};
use crate::scalar::limbs::{U256, bit};

/// (X + Z, X − Z) of two points (X, Z). Done twice, it only scales them.
#[inline(always)]
fn sum_and_difference<F: Shuffled>(points: F::Loose) -> F {
    (points.pick([1, 0, 3, 2]) + points.scale([1, -1, 1, -1])).carry()
}

/// k times the point, for k below 2^`bits`. A step is three levels: products, squares, products.
#[inline(always)]
pub(in super::super) fn climb<F: Field + Shuffled>(
    cpu: F::Cpu,
    k: &U256,
    bits: usize,
    u: &Element,
) -> Fraction {
    enter!(cpu, {
        let upper_half = Masks::lanes(cpu, |lane| lane >= 2);
        let difference = F::from_fn(cpu, |lane| [ZERO, ZERO, ONE, *u][lane]);
        // (A, B, C, D): X + Z and X − Z, of the last double and of the last sum.
        let points = F::from_fn(cpu, |lane| [ONE, ZERO, *u, ONE][lane]).loose();
        let mut sums = sum_and_difference::<F>(points);
        for index in (0..bits).rev() {
            // The swap is in the indices of a permutation, which stay in a register.
            let swap = opaque(u64::from(changes_at(k, index)) << 1) as usize;
            let left = sums.permute(|lane| [0, 1, 0, 1][lane] ^ swap);
            // (AA, BB, DA, CB)
            let n = left.mul_shallow(sums.permute(|lane| [0, 1, 3, 2][lane] ^ swap));
            let crossed = n.pick([1, 0, 3, 2]);
            // (AA, E, DA + CB, DA − CB)
            let halfway = (crossed.scale([0, 1, 1, 1]) + n.scale([1, -1, 1, -1])).carry();
            // (BB, AA + a24·E, 1, x₁)
            let right = halfway.mul_small_each(|lane| [0, A24, 0, 0][lane]) + crossed;
            let right = F::select(upper_half, difference, right.carry());
            let left = F::select(upper_half, halfway.square_shallow().carry(), halfway);
            sums = sum_and_difference::<F>(left.mul_shallow(right));
        }
        let points = sum_and_difference::<F>(sums.loose());
        let takes_sum = mask::<F>(cpu, bit(k, 0));
        let result = F::select(takes_sum, points.permute(|lane| lane ^ 2), points);
        [result.lane(0), result.lane(1)]
    })
}
