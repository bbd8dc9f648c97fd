//! Multiplication of the generator, from the generated tables.

use super::comb::{self, Entry, PublicTable};
use super::lanes::{Digits, HALF_BITS, Halves, Wide, place, share};
use super::point::{Affine, NEUTRAL, Point, StoredAffine};
use super::tables;
use crate::arch::{Lane, Vector, enter};
use crate::ct::{LaneMask, Masks, Select};
use crate::field::gf254::{Gf254, element};

/// The lanes of k·G, for each item's k.
#[inline(always)]
pub(super) fn mul<V: Vector>(cpu: V::Cpu, scalars: &[Halves]) -> Point<Wide<V>> {
    static WIDTH_5: SecretTable<26, 16> = SecretTable::new(&tables::WIDTH_5);
    static WIDTH_6: SecretTable<22, 32> = SecretTable::new(&tables::WIDTH_6);
    // AVX2 scans a row entry by entry, which for 32 entries takes longer than the additions saved.
    enter!(cpu, {
        if <Wide<V>>::LANES == 2 {
            WIDTH_5.mul::<V>(cpu, scalars)
        } else {
            WIDTH_6.mul::<V>(cpu, scalars)
        }
    })
}

/// [`mul`] for public scalars.
#[inline(always)]
pub(super) fn mul_vartime<V: Vector>(cpu: V::Cpu, scalars: &[Halves]) -> Point<Wide<V>> {
    static ENTRIES: [Entry; tables::WIDTH_8.len() + 1] = {
        let multiples = &tables::WIDTH_8;
        let mut entries = [Entry(NEUTRAL); _];
        let mut i = 0;
        while i < multiples.len() {
            entries[i + 1] = Entry(stored(multiples[i]));
            i += 1;
        }
        entries
    };
    let table =
        PublicTable { entries: &ENTRIES, places: (HALF_BITS / PublicTable::WIDTH) as usize };
    enter!(cpu, table.mul_vartime::<V>(cpu, scalars))
}

const fn stored([x0, x1, s0, s1]: [u128; 4]) -> StoredAffine {
    [element(x0, x1), element(s0, s1)]
}

/// A table for secret scalars, whose rows are read whole. Row j has i·2^(width·j)·G for i from 1
/// to `ROW`, as four columns: the low and high words of X, and those of S.
#[repr(align(64))]
struct SecretTable<const PLACES: usize, const ROW: usize>([[[Lane; ROW]; 4]; PLACES]);

impl<const PLACES: usize, const ROW: usize> SecretTable<PLACES, ROW> {
    const WIDTH: u32 = ROW.ilog2() + 1;

    const fn new(multiples: &[[u128; 4]]) -> Self {
        assert!(multiples.len() == PLACES * ROW && PLACES as u32 * Self::WIDTH >= HALF_BITS);
        let mut rows = [[[[0; 2]; ROW]; 4]; PLACES];
        let mut i = 0;
        while i < multiples.len() {
            let [x_low, x_high, s_low, s_high] = &mut rows[i / ROW];
            let entry = i % ROW;
            [[x_low[entry], x_high[entry]], [s_low[entry], s_high[entry]]] = stored(multiples[i]);
            i += 1;
        }
        Self(rows)
    }

    #[inline(always)]
    fn mul<V: Vector>(&self, cpu: V::Cpu, scalars: &[Halves]) -> Point<Wide<V>> {
        let digits = Digits::new::<V>(scalars, Self::WIDTH, PLACES);
        comb::sum::<V>(
            cpu,
            Digits::terms::<V>(PLACES),
            #[inline(always)]
            |term| self.term::<V>(cpu, &digits, term),
        )
    }

    #[inline(always)]
    fn term<V: Vector>(&self, cpu: V::Cpu, digits: &Digits, term: usize) -> Affine<Wide<V>> {
        let (size, negative) = digits.split::<Wide<V>>(cpu, term);
        let index = size - Vector::splat(cpu, [1; 2]);
        let mut found = self.lookup(place::<V>(term, 0), index);
        if share::<V>() == 4 {
            let higher = self.lookup(place::<V>(term, 2), index);
            found = Affine::select(LaneMask::lanes(cpu, |lane| lane >= 2), higher, found);
        }
        let neutral = Affine::splat(cpu, &NEUTRAL);
        Affine::select(LaneMask::equals(size, 0), neutral, found).neg_if(negative)
    }

    #[inline(always)]
    fn lookup<W: Vector>(&self, place: usize, index: W) -> Affine<W> {
        let [x_low, x_high, s_low, s_high] = W::lookup(&self.0[place], index);
        Affine { X: Gf254::from_words(x_low, x_high), S: Gf254::from_words(s_low, s_high) }
    }
}
