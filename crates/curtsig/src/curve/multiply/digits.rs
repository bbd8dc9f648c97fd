//! How the digits of multipliers are laid over the lanes.
//!
//! The digits of k₀ + μ·k₁ are listed as: digit 0 of k₀, digit 0 of k₁, digit 1 of k₀, and so on.
//! A *term* has a digit in each lane: in a batch, the next of each item's list; for a lone item,
//! as many from its list as there are lanes.

use core::marker::PhantomData;

use crate::arch::{Cpu, MAX_LANES, enter};
use crate::ct::Masks;
use crate::curve::group::{Numbers, Points};
use crate::scalar::digits::{Bits, Multiplier};

/// The longest list: 256 bits in digits of 4, the narrowest.
pub(super) const MAX_DIGITS: usize = 64;

/// For the list of a lone item, and for one in each lane. A widest vector can be read from the last
/// term.
pub(super) const ROOM_FOR_ONE: usize = MAX_DIGITS + MAX_LANES;
pub(super) const ROOM_FOR_ALL: usize = (MAX_DIGITS + 1) * MAX_LANES;

pub(super) struct Digits<P, const LONE: bool, const ROOM: usize = ROOM_FOR_ALL> {
    digits: [i16; ROOM],
    parts: usize,
    places: usize,
    points: PhantomData<P>,
}

impl<P: Points, const LONE: bool, const ROOM: usize> Digits<P, LONE, ROOM> {
    /// The lanes that work on one item.
    pub(super) const SHARE: usize = if LONE { P::LANES } else { 1 };
    const ITEMS: usize = P::LANES / Self::SHARE;

    #[inline(always)]
    pub(super) fn new(
        cpu: P::Cpu,
        scalars: &[Multiplier],
        parts: usize,
        width: u32,
        places: usize,
    ) -> Self {
        let mut digits = Self::zeros(parts, places);
        digits.fill(cpu, scalars, width);
        digits
    }

    /// Apart from `fill`, so that the list need not be moved.
    #[inline(always)]
    pub(super) fn zeros(parts: usize, places: usize) -> Self {
        Self { digits: [0; _], parts, places, points: PhantomData }
    }

    #[cfg(groups)]
    #[inline(always)]
    pub(super) fn reshape(&mut self, parts: usize, places: usize) {
        (self.parts, self.places) = (parts, places);
    }

    /// Lanes beyond the last item, and beyond the end of a lone item's list, stay zero.
    #[inline(always)]
    pub(super) fn fill(&mut self, cpu: P::Cpu, scalars: &[Multiplier], width: u32) {
        let (parts, places) = (self.parts, self.places);
        if const { Self::ITEMS > 1 } {
            let strides = [Self::ITEMS, parts * Self::ITEMS];
            recode_each(cpu, &mut self.digits, strides, scalars, parts, width, places);
        } else if parts == 1 {
            recode::<1>(&mut self.digits, &scalars[0], width, places);
        } else {
            recode::<2>(&mut self.digits, &scalars[0], width, places);
        }
    }

    #[inline(always)]
    pub(super) fn terms(&self) -> usize {
        (self.parts * self.places).div_ceil(Self::SHARE)
    }

    /// Whether the odd terms are digits of k₁, in every lane.
    #[inline(always)]
    pub(super) fn parts_take_turns(&self) -> bool {
        self.parts == 2 && Self::SHARE == 1
    }

    /// j, if the digit that `lane` has in `term` counts 2^(width·j) times; or the last place.
    #[inline(always)]
    pub(super) fn place(&self, term: usize, lane: usize) -> usize {
        ((term * Self::SHARE + lane % Self::SHARE) >> (self.parts - 1)).min(self.places - 1)
    }

    /// Applies ζ to the lanes that have had only digits of k₁.
    #[inline(always)]
    pub(super) fn zeta_in_lanes(&self, sums: &mut P) {
        if self.parts == 2 && Self::SHARE > 1 {
            *sums = P::select(Masks::lanes(sums.cpu(), |lane| lane % 2 == 1), sums.zeta(), *sums);
        }
    }

    /// The size of each lane's digit, and whether it is negative.
    #[inline(always)]
    pub(super) fn split(&self, cpu: P::Cpu, term: usize) -> (Numbers<P>, P::Mask) {
        P::Mask::split_digits(cpu, self.of_term(term))
    }

    /// The size of a lane's digit, to be used as an index.
    #[inline(always)]
    pub(super) fn size_vartime(&self, term: usize, lane: usize) -> usize {
        self.of_term(term)[lane].unsigned_abs().into()
    }

    #[inline(always)]
    fn of_term(&self, term: usize) -> &[i16; MAX_LANES] {
        &self.digits[term * P::LANES..].as_chunks().0[0]
    }
}

/// The list of one multiplier.
#[inline(always)]
fn recode<const PARTS: usize>(list: &mut [i16], k: &Multiplier, width: u32, places: usize) {
    Bits::<PARTS>::new(k).recode(width, places, |j, digits| list.as_chunks_mut().0[j] = digits);
}

/// The digits of one vector of multipliers, with the items' side by side. `strides` are from one part
/// to the next, which is also the number of items, and from one place to the next.
#[inline(never)]
pub(super) fn recode_each<B: Cpu>(
    cpu: B,
    digits: &mut [i16],
    [items, stride]: [usize; 2],
    scalars: &[Multiplier],
    parts: usize,
    width: u32,
    places: usize,
) {
    #[inline(always)]
    fn put<const ITEMS: usize>(digits: &mut [i16], found: &[i16]) {
        digits[..ITEMS].copy_from_slice(&found[..ITEMS]);
    }
    enter!(cpu, {
        for part in 0..parts {
            let bits = Bits::<MAX_LANES>::new(scalars.iter().map(|k| &k[part]));
            bits.recode(width, places, |j, found| {
                let digits = &mut digits[j * stride + part * items..];
                // A copy of a known length is one instruction.
                match items {
                    1 => put::<1>(digits, &found),
                    2 => put::<2>(digits, &found),
                    4 => put::<4>(digits, &found),
                    _ => put::<MAX_LANES>(digits, &found),
                }
            });
        }
    })
}
