//! Multiplication of any point, by signed digits of a fixed width.

use super::digits::Digits;
use crate::arch::enter;
use crate::ct::Masks;
use crate::curve::points::{Curve, Points};
use crate::scalar::digits::{Multiplier, Shape};

pub(super) const WIDTH: u32 = 5;
const LARGEST: usize = 1 << (WIDTH - 1);

/// 0 to 2^(`WIDTH` − 1) times a point.
pub(super) struct Multiples<P>([P; LARGEST + 1]);

impl<P: Points> Multiples<P> {
    #[inline(always)]
    pub(super) fn new<const LONE: bool>(points: &P) -> Self {
        let mut table = [P::splat(points.cpu(), &P::Curve::NEUTRAL); _];
        table[1] = *points;
        if const { LONE && P::LANES > 1 } {
            let mut multiples = Progression::new(points);
            for entries in table[1..].chunks_mut(P::LANES) {
                let lanes = multiples.next();
                for (lane, entry) in entries.iter_mut().enumerate() {
                    *entry = lanes.move_lanes(|_| lane);
                }
            }
        } else {
            for i in 2..=LARGEST {
                table[i] =
                    if i % 2 == 0 { table[i / 2].double_n(1) } else { table[i - 1].add(points) };
            }
        }
        Self(table)
    }

    #[inline(always)]
    pub(super) fn term<const LONE: bool, const SECRET: bool>(
        &self,
        digits: &Digits<P, LONE>,
        term: usize,
    ) -> P {
        let cpu = self.0[0].cpu();
        enter!(cpu, {
            let (size, negative) = digits.split(cpu, term);
            let mut found;
            if SECRET {
                found = P::lookup(&self.0, size);
            } else {
                found = self.0[digits.size_vartime(term, 0)];
                for lane in 1..P::LANES {
                    let own = self.0[digits.size_vartime(term, lane)];
                    found = P::select(Masks::lanes(cpu, |other| other == lane), own, found);
                }
            }
            let found = found.neg_if(negative);
            if digits.parts_take_turns() && term % 2 == 1 { found.zeta() } else { found }
        })
    }
}

/// 1, 2, 3 and so on times a point, a vector at a time.
pub(super) struct Progression<P> {
    current: P,
    stride: P,
    has_started: bool,
}

impl<P: Points> Progression<P> {
    /// `unit` has the point in every lane.
    #[inline(always)]
    pub(super) fn new(unit: &P) -> Self {
        let (mut current, mut stride) = (*unit, *unit);
        for level in 0..P::LANES.ilog2() {
            let upper = Masks::lanes(unit.cpu(), |lane| lane >> level & 1 == 1);
            current = P::select(upper, current.add(&stride), current);
            stride = current.move_lanes(|_| (2 << level) - 1);
        }
        Self { current, stride, has_started: false }
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> P {
        if core::mem::replace(&mut self.has_started, true) {
            self.current = self.current.add(&self.stride);
        }
        self.current
    }
}

/// The lanes of k·P, for each item's k and P. A lone item has its point in every lane, and at most
/// a lane for each part of k. Unless `SECRET`, digits are used as addresses.
#[inline(always)]
pub(crate) fn mul<P: Points, const LONE: bool, const SECRET: bool>(
    points: &P,
    scalars: &[Multiplier],
    shape: Shape,
) -> P {
    debug_assert!(Digits::<P, LONE>::SHARE <= shape.parts);
    enter!(points.cpu(), {
        let digits = Digits::<P, LONE>::new(scalars, shape.parts, WIDTH, shape.places(WIDTH));
        let multiples = Multiples::new::<LONE>(points);
        let top = digits.terms() - 1;
        let mut sum = multiples.term::<LONE, SECRET>(&digits, top);
        for index in (0..top).rev() {
            let term = multiples.term::<LONE, SECRET>(&digits, index);
            let same_place = digits.parts_take_turns() && index % 2 == 0;
            sum = if same_place { sum.add(&term) } else { sum.double_n_and_add(WIDTH, &term) };
        }
        digits.zeta_in_lanes(sum)
    })
}
