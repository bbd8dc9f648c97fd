//! Straus's method with sliding windows, for public scalars and one lane.

use crate::arch::enter;
use crate::curve::group::{Curve, Points};
use crate::scalar::digits::{Multiplier, Shape, SlidingDigits};
use crate::scalar::limbs::U256;

const WIDTH: u32 = 5;

/// 1, 3, 5 and so on times a point.
#[derive(Clone, Copy)]
pub(super) struct OddMultiples<P>([P; 1 << (WIDTH - 2)]);

impl<P: Points> OddMultiples<P> {
    #[inline(always)]
    pub(super) fn new(point: &P) -> Self {
        let (mut table, twice) = ([*point; _], point.double_n(1));
        for i in 1..table.len() {
            table[i] = table[i - 1].add(&twice);
        }
        Self(table)
    }
}

/// What is left to add for one part of one scalar.
pub(super) struct Summand<'a, P> {
    multiples: &'a OddMultiples<P>,
    takes_zeta: bool,
    next: Option<(u32, i16)>,
    rest: SlidingDigits,
}

impl<'a, P: Points> Summand<'a, P> {
    #[inline(always)]
    pub(super) fn new_vartime(multiples: &'a OddMultiples<P>, k: &U256, part: usize) -> Self {
        let mut rest = SlidingDigits::new_vartime(k, WIDTH);
        Self { multiples, takes_zeta: part == 1, next: rest.next(), rest }
    }
}

#[inline(always)]
pub(super) fn mul_vartime<P: Points>(point: &P, k: &Multiplier, shape: Shape) -> P {
    enter!(point.cpu(), {
        let multiples = OddMultiples::new(point);
        let mut summands = [0, 1].map(|part| Summand::new_vartime(&multiples, &k[part], part));
        sum_vartime(point.cpu(), &mut summands[..shape.parts])
    })
}

#[inline(always)]
pub(super) fn sum_vartime<P: Points>(cpu: P::Cpu, summands: &mut [Summand<'_, P>]) -> P {
    enter!(cpu, {
        let (mut sum, mut level) = (P::splat(cpu, &P::Curve::NEUTRAL), None);
        while let Some(summand) = summands.iter_mut().max_by_key(|summand| summand.next)
            && let Some((place, digit)) = summand.next
        {
            summand.next = summand.rest.next();
            let multiple = &summand.multiples.0[usize::from(digit.unsigned_abs() / 2)];
            let term = multiple.neg_if(crate::ct::Masks::lanes(cpu, |_| digit < 0));
            let term = if summand.takes_zeta { term.zeta() } else { term };
            match level.replace(place) {
                None => sum = term,
                Some(level) if level == place => sum.add_assign(&term),
                Some(level) => sum.double_and_add_assign(level - place, &term),
            }
        }
        match level {
            Some(level @ 1..) => sum.double_n(level),
            _ => sum,
        }
    })
}
