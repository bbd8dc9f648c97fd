//! The linear maps of GF(2^127) that take many squarings: the half-trace, and the long steps of an
//! inversion. With `tables`, each is a 2 KiB matrix that the compiler works out.

use super::Gf127;
use crate::arch::Vector;

pub(super) static SQUARE_14: LinearMap = LinearMap::new(14, 1);
pub(super) static SQUARE_42: LinearMap = LinearMap::new(42, 1);
pub(super) static HALF_TRACE: LinearMap = LinearMap::new(0, 64);

#[cfg(not(feature = "tables"))]
pub(super) struct LinearMap {
    first: u32,
    terms: u32,
}

#[cfg(not(feature = "tables"))]
impl LinearMap {
    /// x ↦ Σ x^(2^(first + 2i)), for i below `terms`.
    const fn new(first: u32, terms: u32) -> Self {
        Self { first, terms }
    }

    #[inline(always)]
    pub(super) fn apply<V: Vector>(&self, x: Gf127<V>) -> Gf127<V> {
        let x = x.square_n(self.first);
        let mut sum = x;
        for _ in 1..self.terms {
            sum = sum.square_n(2) + x;
        }
        sum
    }
}

#[cfg(feature = "tables")]
pub(super) use matrix::LinearMap;

#[cfg(feature = "tables")]
mod matrix {
    use super::{Gf127, Vector};
    use crate::arch::{BinaryCpu, Lane, enter, shuffle_bits};

    /// The images of the bits, from the top of each word down. `straight` has the word of an
    /// image that is in the place of the bit's own word, and `crossed` the other.
    #[repr(align(64))]
    pub(in super::super) struct LinearMap {
        straight: [Lane; 64],
        crossed: [Lane; 64],
    }

    /// [`Gf254::square`](super::super::Gf254::square) on one half, for the compiler to run.
    const fn square(x: u128) -> u128 {
        let (a, b, c, d) = (x as u32, (x >> 32) as u32, (x >> 64) as u32, (x >> 96) as u32);
        let low = shuffle_bits(a as u64 | ((c ^ d) as u64) << 32);
        let high = shuffle_bits((b ^ c ^ d) as u64 | (d as u64) << 32);
        low as u128 | (high as u128) << 64
    }

    const fn evaluate(first: u32, terms: u32, mut x: u128) -> u128 {
        let mut n = 0;
        while n < first {
            (x, n) = (square(x), n + 1);
        }
        let (mut sum, mut n) = (x, 1);
        while n < terms {
            (sum, n) = (square(square(sum)) ^ x, n + 1);
        }
        sum
    }

    impl LinearMap {
        /// x ↦ Σ x^(2^(first + 2i)), for i below `terms`.
        pub(super) const fn new(first: u32, terms: u32) -> Self {
            let mut map = Self { straight: [[0; 2]; 64], crossed: [[0; 2]; 64] };
            let mut images = [0; 128];
            let mut bit = 0;
            while bit < 128 {
                // These maps commute with squaring, which saves half the work.
                let is_square = bit > 0 && bit % 2 == 0;
                images[bit] = if is_square {
                    square(images[bit / 2])
                } else {
                    evaluate(first, terms, 1 << bit)
                };
                let (word, row) = (bit / 64, 63 - bit % 64);
                map.straight[row][word] = (images[bit] >> (64 * word)) as u64;
                map.crossed[row][word] = (images[bit] >> (64 - 64 * word)) as u64;
                bit += 1;
            }
            map
        }

        #[inline(always)]
        pub(in super::super) fn apply<V: Vector>(&self, Gf127(x): Gf127<V>) -> Gf127<V> {
            Gf127(V::from_fn(
                x.cpu(),
                #[inline(always)]
                |lane| self.image::<<V::Cpu as BinaryCpu>::Many>(x.cpu(), x.lane(lane)),
            ))
        }

        /// Adds up the images of the set bits, reading all images. The lanes share the rows.
        #[inline(always)]
        fn image<W: Vector>(&self, cpu: W::Cpu, x: Lane) -> Lane {
            enter!(cpu, {
                let offsets = W::from_fn(cpu, |lane| [lane as u64; 2]);
                let mut bits = W::splat(cpu, x).shl_each(offsets);
                let [mut straight, mut crossed] = [W::splat(cpu, [0; 2]); 2];
                // Four steps to a turn, since the compiler does not unroll a loop with a barrier.
                for turn in 0..16 / W::LANES {
                    for step in 0..4 {
                        let (set, row) = (bits.sign_mask(), (4 * turn + step) * W::LANES);
                        straight = straight ^ (set & W::load(cpu, &self.straight[row..]));
                        crossed = crossed ^ (set & W::load(cpu, &self.crossed[row..]));
                        bits = bits << W::LANES as u32;
                    }
                }
                let mut sum = straight ^ crossed.swap_words();
                for level in 0..W::LANES.ilog2() {
                    sum = sum ^ W::from_fn(cpu, |lane| sum.lane(lane ^ (1 << level)));
                }
                sum.lane(0)
            })
        }
    }
}
