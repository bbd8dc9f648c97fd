//! Multiplication of any point, by signed digits of a fixed width.

use super::digits::Digits;
use crate::arch::enter;
use crate::ct::Masks;
use crate::curve::group::{Curve, Points};
use crate::scalar::digits::{Multiplier, Shape};

/// The entries that the widest window needs.
const MOST: usize = 17;

/// 0 to 2^(`P::WINDOW` − 1) times a point.
pub(super) struct Multiples<P>([P; MOST]);

impl<P: Points> Multiples<P> {
    const COUNT: usize = 1 + (1 << (P::WINDOW - 1));

    /// Apart from `fill`, so that the table need not be moved.
    #[inline(always)]
    pub(super) fn empty(cpu: P::Cpu) -> Self {
        Self([P::splat(cpu, &P::Curve::NEUTRAL); _])
    }

    #[inline(always)]
    pub(super) fn fill<const LONE: bool>(&mut self, points: &P) {
        let table = &mut self.0[..Self::COUNT];
        if const { LONE && P::LANES > 1 } {
            let mut multiples = Progression::new(points);
            for entries in table[1..].chunks_mut(P::LANES) {
                let lanes = multiples.next();
                for (lane, entry) in entries.iter_mut().enumerate() {
                    *entry = lanes.move_lanes(|_| lane);
                }
            }
            return;
        }
        table[1] = *points;
        for i in 2..Self::COUNT {
            if i % 2 == 0 {
                table[i] = table[i / 2];
                table[i].double_assign(1);
            } else {
                table[i] = table[i - 1];
                table[i].add_assign(points);
            }
        }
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
                found = P::lookup(&self.0[..Self::COUNT], size);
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
    pub(super) fn next(&mut self) -> &P {
        if core::mem::replace(&mut self.has_started, true) {
            self.current.add_assign(&self.stride);
        }
        &self.current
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
        let digits = Digits::<P, LONE>::new(
            points.cpu(),
            scalars,
            shape.parts,
            P::WINDOW,
            shape.places(P::WINDOW),
        );
        let mut multiples = Multiples::empty(points.cpu());
        multiples.fill::<LONE>(points);
        let top = digits.terms() - 1;
        let mut sum = multiples.term::<LONE, SECRET>(&digits, top);
        for index in (0..top).rev() {
            let term = multiples.term::<LONE, SECRET>(&digits, index);
            let same_place = digits.parts_take_turns() && index % 2 == 0;
            if same_place {
                sum.add_assign(&term);
            } else {
                sum.double_and_add_assign(P::WINDOW, &term);
            }
        }
        digits.zeta_in_lanes(&mut sum);
        sum
    })
}
