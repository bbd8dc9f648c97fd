//! The whole Jacobian of a tiny curve, by Cantor's algorithm.

use core::ops::{Add, Mul, Sub};
use std::{collections::HashMap, vec, vec::Vec};

use crate::proofs::small_prime::Fp;

/// The constant term first. The degree is below 10.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Polynomial(pub(super) [Fp; 10]);

impl Polynomial {
    fn new(terms: &[Fp]) -> Self {
        Self(core::array::from_fn(|i| terms.get(i).copied().unwrap_or_default()))
    }

    pub(super) fn degree(self) -> Option<usize> {
        self.0.iter().rposition(|&term| term != Fp::ZERO)
    }

    fn div_rem(mut self, divisor: Self) -> [Self; 2] {
        let (mut quotient, degree) = (Self::default(), divisor.degree().unwrap());
        while let Some(excess) = self.degree().and_then(|own| own.checked_sub(degree)) {
            let mut term = Self::default();
            term.0[excess] = self.0[degree + excess] / divisor.0[degree];
            (quotient, self) = (quotient + term, self - term * divisor);
        }
        [quotient, self]
    }

    /// (d, a, b), where d = a·self + b·other is a greatest common divisor.
    pub(super) fn gcd(self, other: Self) -> [Self; 3] {
        if other.degree().is_none() {
            return [self, Self::new(&[Fp::ONE]), other];
        }
        let [quotient, rest] = self.div_rem(other);
        let [d, a, b] = other.gcd(rest);
        [d, b, a - b * quotient]
    }
}

impl Add for Polynomial {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Polynomial {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

impl Mul for Polynomial {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let mut product = Self::default();
        for (i, j) in self
            .degree()
            .zip(other.degree())
            .into_iter()
            .flat_map(|(m, n)| (0..=m).flat_map(move |i| (0..=n).map(move |j| (i, j))))
        {
            product.0[i + j] = product.0[i + j] + self.0[i] * other.0[j];
        }
        product
    }
}

/// Mumford's (u, v).
pub(super) type Divisor = [Polynomial; 2];

fn cantor(f: Polynomial, [u1, v1]: Divisor, [u2, v2]: Divisor) -> Divisor {
    let [d1, e1, e2] = u1.gcd(u2);
    let [d, c1, c2] = d1.gcd(v1 + v2);
    let mut u = (u1 * u2).div_rem(d * d)[0];
    let v = c1 * (e1 * u1 * v2 + e2 * u2 * v1) + c2 * (v1 * v2 + f);
    let mut v = v.div_rem(d)[0].div_rem(u)[1];
    while u.degree() > Some(2) {
        u = (f - v * v).div_rem(u)[0];
        v = (Polynomial::default() - v).div_rem(u)[1];
    }
    [u * Polynomial::new(&[Fp::ONE / u.0[u.degree().unwrap()]]), v]
}

/// Elements are known by their index. The identity has index 0.
pub(super) struct Jacobian {
    pub(super) f: Polynomial,
    pub(super) divisors: Vec<Divisor>,
    pub(super) sums: Vec<Vec<usize>>,
    pub(super) negatives: Vec<usize>,
}

impl Jacobian {
    /// That of y² = f(x), where f is monic and has these roots.
    pub(super) fn new(roots: [Fp; 5]) -> Self {
        let new = Polynomial::new;
        let f = roots.iter().fold(new(&[Fp::ONE]), |f, &root| f * new(&[-root, Fp::ONE]));
        let pairs = || Fp::all().flat_map(|a| Fp::all().map(move |b| [a, b]));
        let mut divisors = vec![[new(&[Fp::ONE]), new(&[])]];
        for [a, b] in pairs() {
            if f.div_rem(new(&[-a, Fp::ONE]))[1].0[0] == b * b {
                divisors.push([new(&[-a, Fp::ONE]), new(&[b])]);
            }
            let (u, two) = (new(&[b, a, Fp::ONE]), Fp::new(2));
            let rest = f.div_rem(u)[1].0;
            let fits = |&[t, s]: &[Fp; 2]| [t * t - s * s * b, s * (two * t - s * a)] == rest[..2];
            divisors.extend(pairs().filter(fits).map(|v| [u, new(&v)]));
        }

        // Cantor's algorithm gives the rows of a few generators, and those compose to the rest.
        let index: HashMap<_, _> = divisors.iter().copied().zip(0..).collect();
        let mut sums = vec![Vec::new(); divisors.len()];
        sums[0] = (0..divisors.len()).collect();
        while let Some(generator) = sums.iter().position(Vec::is_empty) {
            let plus = |&other| index[&cantor(f, divisors[generator], other)];
            let row: Vec<usize> = divisors.iter().map(plus).collect();
            for mut known in 0..divisors.len() {
                while !sums[known].is_empty() && sums[row[known]].is_empty() {
                    sums[row[known]] = sums[known].iter().map(|&sum| row[sum]).collect();
                    known = row[known];
                }
            }
        }
        let negatives = divisors.iter().map(|&[u, v]| index[&[u, new(&[]) - v]]).collect();
        Self { f, divisors, sums, negatives }
    }
}
