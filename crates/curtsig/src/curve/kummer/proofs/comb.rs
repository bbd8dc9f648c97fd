//! The comb's additions: right or seen to have failed, and within their bounds in lanes.

use core::array::from_fn;
use std::vec::Vec;

use super::super::jacobian::{Divisor, Mumford, Scale};
use super::genus_2::Jacobian;
use crate::field::gf127::proofs::{Model, assert_stands_for, begin, shadow, unknown};
use crate::field::gf127::{Gf127, Ifma, LazyField, Limbs26};
use crate::proofs::small_prime::Fp;
use crate::proofs::vector::Words;

impl LazyField for Fp {
    type Product = Self;

    fn splat(self, value: Gf127) -> Self {
        Self::new(u32::try_from(value.to_u128()).expect("a small constant"))
    }

    fn widen(self) -> Self {
        self
    }

    fn squared(self) -> Self {
        self * self
    }

    fn reduce(sum: Self) -> Self {
        sum
    }

    fn reduce_signed(sum: Self) -> Self {
        sum
    }
}

fn scaled([q, r, s, t]: Mumford<Fp>, [zz, zzzw, ww]: [Fp; 3]) -> Divisor<Fp> {
    Divisor {
        numerators: [q * zz, r * zz * zz, s * zzzw, t * zzzw * zz],
        scale: Scale([zz, zzzw, ww]),
    }
}

fn scale(z: usize, w: usize) -> [Fp; 3] {
    let (z, w) = (Fp::nonzero(z), Fp::nonzero(w));
    [z * z, z * z * z * w, w * w]
}

/// The two ways in which the comb adds.
fn sums(sum: Divisor<Fp>, entry: Mumford<Fp>, scale: [Fp; 3]) -> [Divisor<Fp>; 2] {
    let (mut mixed, mut general) = (sum, sum);
    mixed.add(&sum.at_our_scale(&entry));
    let numerators = general.share_scale(&scaled(entry, scale));
    general.add(&numerators);
    [mixed, general]
}

fn has_failed(sum: &Divisor<Fp>) -> bool {
    sum.scale.0[1] == Fp::ZERO
}

#[test]
fn an_addition_is_right_or_fails_for_good() {
    let roots = super::rosenhain(false);
    let mean = roots.into_iter().fold(Fp::ZERO, |sum, root| sum + root) / Fp::new(5);
    let group = Jacobian::new(roots.map(|root| root - mean));
    let mumford = |&[u, v]: &super::genus_2::Divisor| {
        (u.degree() == Some(2)).then_some([u.0[1], u.0[0], v.0[1], v.0[0]])
    };
    let entries: Vec<_> = group.divisors.iter().map(mumford).collect();
    let usual = || entries.iter().enumerate().filter_map(|(i, entry)| Some((i, (*entry)?)));
    for ((i, a), (j, b)) in usual().flat_map(|a| usual().map(move |b| (a, b))) {
        for sum in sums(scaled(a, scale(i + j, j)), b, scale(i, i + 2 * j)) {
            let expected = entries[group.sums[i][j]];
            if has_failed(&sum) {
                let common = group.divisors[i][0].gcd(group.divisors[j][0])[0];
                assert!(common.degree() > Some(0) || expected.is_none(), "{a:?} + {b:?} fails");
                let mut joined = scaled(a, scale(i, j));
                joined.share_scale(&sum);
                assert!(has_failed(&joined) && sums(sum, a, scale(i, j)).iter().all(has_failed));
            } else {
                let [zz, zzzw, ww] = sum.scale.0;
                assert_eq!(zzzw * zzzw, zz * zz * zz * ww);
                let expected = expected.map(|expected| scaled(expected, sum.scale.0).numerators);
                assert_eq!(Some(sum.numerators), expected, "{a:?} + {b:?}");
            }
        }
    }
}

/// All that the comb computes, from two divisors.
fn results<F: LazyField>(x: [[F; 7]; 2]) -> Vec<F> {
    let [mut sum, other] =
        x.map(|[q, r, s, t, scale @ ..]| Divisor { numerators: [q, r, s, t], scale: Scale(scale) });
    let mut results = [sum.at_our_scale(&other.numerators), sum.project()].concat();
    let mut shared = sum;
    results.extend(shared.share_scale(&other));
    sum.add(&other.numerators);
    for divisor in [shared, sum] {
        results.extend(divisor.numerators.into_iter().chain(divisor.scale.0));
    }
    results
}

/// Carried limbs give carried limbs, which closes the comb's loops.
fn keeps_its_bounds_and_its_carries<F: Model<1>>() {
    begin();
    let inputs = from_fn(|_| from_fn(|_| unknown::<1, F>()));
    let expected = results(inputs.map(|divisor| divisor.map(|x| shadow(x.loose(), 0))));
    for (result, expected) in results(inputs).into_iter().zip(expected) {
        assert_stands_for(result, expected);
    }
}

#[test]
fn lanes_keep_their_bounds_and_their_carries() {
    keeps_its_bounds_and_its_carries::<Ifma<Words<1>>>();
    keeps_its_bounds_and_its_carries::<Limbs26<Words<1>>>();
}
