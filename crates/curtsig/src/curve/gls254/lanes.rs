//! How multiplications are laid over the lanes.
//!
//! A scalar is k₀ + μ·k₁, and its digits are listed as: digit 0 of k₀, digit 0 of k₁, digit 1 of
//! k₀, and so on. Each stands for a multiple of a point, and those of k₁ still need ζ.
//!
//! The items are the lanes of a vector type `V`, and the work is done in [`Wide<V>`]. In a batch
//! the two are the same, and a lane goes through its item's list. A lone item has all lanes, and
//! each *term* takes as many digits from the list as there are lanes.

use super::point::Point;
use crate::arch::{BinaryCpu, MAX_LANES, Vector};
use crate::ct::{LaneMask, Masks, Select};
use crate::scalar::digits::recode;

pub(super) type Wide<V> = <<V as Vector>::Cpu as BinaryCpu>::Wide;

/// The halves k₀ and k₁ of a scalar.
pub(super) type Halves = [i128; 2];

/// The bits of a half, with its sign.
pub(super) const HALF_BITS: u32 = 128;

/// The lanes that work on one item: 1, 2 or 4.
pub(super) const fn share<V: Vector>() -> usize {
    <Wide<V>>::LANES / V::LANES
}

/// Whether the term is all digits of k₁, and so takes ζ at once. Otherwise [`gather`] applies it.
pub(super) const fn takes_zeta<V: Vector>(term: usize) -> bool {
    share::<V>() == 1 && term % 2 == 1
}

/// The place of the digit that `lane` has in `term`: j, if it counts 2^(width·j) times.
#[cfg(any(feature = "tables", feature = "alloc"))]
pub(super) const fn place<V: Vector>(term: usize, lane: usize) -> usize {
    (term * share::<V>() + lane % share::<V>()) / 2
}

/// The digits of each item's scalar, term by term.
pub(super) struct Digits([i16; Self::CAPACITY]);

impl Digits {
    /// Two halves of 32 digits in each lane, and room to read a widest vector from the last.
    const CAPACITY: usize = 65 * MAX_LANES;

    /// Lanes beyond the last item get zero.
    #[inline(always)]
    pub(super) fn new<V: Vector>(scalars: &[Halves], width: u32, places: usize) -> Self {
        let mut digits = [0; Self::CAPACITY];
        for (item, halves) in scalars.iter().enumerate().take(V::LANES) {
            for (half, &k) in halves.iter().enumerate() {
                recode(k, width, places, |j, digit| {
                    digits[(2 * j + half) * V::LANES + item] = digit
                });
            }
        }
        Self(digits)
    }

    /// The number of terms for halves of `places` digits.
    pub(super) const fn terms<V: Vector>(places: usize) -> usize {
        (2 * places).div_ceil(share::<V>())
    }

    #[inline(always)]
    fn of_term<W: Vector>(&self, term: usize) -> [i16; MAX_LANES] {
        let digits = &self.0[term * W::LANES..][..MAX_LANES];
        core::array::from_fn(|lane| digits[lane])
    }

    /// The size of each lane's digit, and whether it is negative.
    #[inline(always)]
    pub(super) fn split<W: Vector>(&self, cpu: W::Cpu, term: usize) -> (W, LaneMask<W>) {
        LaneMask::split_digits(cpu, &self.of_term::<W>(term))
    }

    /// The size of a lane's digit, to be used as an index.
    #[inline(always)]
    pub(super) fn size_vartime<W: Vector>(&self, term: usize, lane: usize) -> usize {
        self.0[term * W::LANES + lane].unsigned_abs().into()
    }
}

/// Gives every lane its item's point.
#[inline(always)]
pub(super) fn scatter<V: Vector>(points: &Point<V>) -> Point<Wide<V>> {
    points.move_lanes(|lane| lane % V::LANES)
}

/// Adds up the lanes of each item.
#[inline(always)]
pub(super) fn gather<V: Vector>(mut sums: Point<Wide<V>>) -> Point<V> {
    if share::<V>() == 4 {
        sums = sums.add(&sums.move_lanes(|lane| lane ^ 2));
    }
    if share::<V>() >= 2 {
        sums = sums.add(&sums.move_lanes(|lane| lane ^ 1).zeta());
    }
    sums.move_lanes(|lane| lane)
}

/// Where a term holds two places, doubles the lanes of the higher one `width` times.
#[inline(always)]
pub(super) fn align_places<V: Vector>(sums: Point<Wide<V>>, width: u32) -> Point<Wide<V>> {
    if share::<V>() < 4 {
        return sums;
    }
    Point::select(LaneMask::lanes(sums.cpu(), |lane| lane >= 2), sums.double_n(width), sums)
}
