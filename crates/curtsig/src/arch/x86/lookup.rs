//! Secret lookups in one row for many items at once, by AVX2's byte shuffles.

use core::arch::x86_64::*;
use core::mem::{MaybeUninit, transmute};

use crate::arch::LOOKUP_RUN;

/// The longest row, in blocks of [`LOOKUP_RUN`] entries. Indices stay below 128.
const MOST_BLOCKS: usize = 8;

/// Implements the lookups of [`Cpu`](crate::arch::Cpu), for a token that proves AVX2.
macro_rules! lookups {
    ($does_best:expr) => {
        const LOOKS_UP_MANY: bool = $does_best;

        #[inline(always)]
        fn lookup_many<E>(
            self,
            row: &[[E; $crate::arch::LOOKUP_RUN]],
            words: impl Fn(&E) -> [u64; 4],
            sizes: &[[u8; $crate::arch::LOOKUP_RUN]],
            emit: impl FnMut(usize, usize, [u64; 4]),
        ) {
            // SAFETY: `self` proves AVX2.
            unsafe { $crate::arch::x86::lookup::lookup_many(row, words, sizes, emit) }
        }
    };
}
pub(super) use lookups;

/// Once a vector holds the same bytes of sixteen entries, a shuffle finds them for sixteen items.
#[target_feature(enable = "avx2")]
#[inline(never)]
pub(super) fn lookup_many<E>(
    row: &[[E; LOOKUP_RUN]],
    words: impl Fn(&E) -> [u64; 4],
    sizes: &[[u8; LOOKUP_RUN]],
    mut emit: impl FnMut(usize, usize, [u64; 4]),
) {
    // To zero these first would add a fifth to the time.
    let blocks = &mut [[MaybeUninit::uninit(); LOOKUP_RUN]; MOST_BLOCKS][..row.len()];
    for (block, entries) in blocks.iter_mut().zip(row) {
        transpose(
            // SAFETY: both types are plain bits of one size.
            |i| unsafe { transmute::<[u64; 4], __m256i>(words(&entries[i])) },
            |byte, vector| block[byte] = MaybeUninit::new(vector),
        );
    }
    for (run, &sizes) in sizes.iter().enumerate() {
        // SAFETY: both types are plain bits of one size.
        let sizes = unsafe { transmute::<[[u8; LOOKUP_RUN]; 2], __m256i>([sizes; 2]) };
        // Eight sums fit the registers.
        let mut found = [[_mm256_setzero_si256(); 8]; 2];
        for (half, found) in found.iter_mut().enumerate() {
            let mut index = _mm256_sub_epi8(sizes, _mm256_set1_epi8(1));
            for block in &*blocks {
                // An index outside the block gets its top bit set, for which a shuffle gives zero.
                let within = _mm256_adds_epu8(index, _mm256_set1_epi8(0x70));
                for (byte, found) in found.iter_mut().enumerate() {
                    // SAFETY: `transpose` has written every vector of these blocks.
                    let bytes = unsafe { block[8 * half + byte].assume_init() };
                    *found = _mm256_or_si256(*found, _mm256_shuffle_epi8(bytes, within));
                }
                index = _mm256_sub_epi8(index, _mm256_set1_epi8(LOOKUP_RUN as i8));
            }
        }
        transpose(
            |byte| found[byte / 8][byte % 8],
            // SAFETY: both types are plain bits of one size.
            |item, vector| emit(run, item, unsafe { transmute::<__m256i, [u64; 4]>(vector) }),
        );
    }
}

/// In each half of sixteen vectors, byte j of vector i changes places with byte i of vector j.
#[target_feature(enable = "avx2")]
#[inline]
fn transpose(from: impl Fn(usize) -> __m256i, mut to: impl FnMut(usize, __m256i)) {
    // Of the four rounds of interleaving, two mix only four vectors, which stay in registers.
    let interleave_twice = |[a, b, c, d]: [__m256i; 4]| {
        let (ac, bd) = (_mm256_unpacklo_epi8(a, c), _mm256_unpacklo_epi8(b, d));
        let low = [_mm256_unpacklo_epi8(ac, bd), _mm256_unpackhi_epi8(ac, bd)];
        let (ac, bd) = (_mm256_unpackhi_epi8(a, c), _mm256_unpackhi_epi8(b, d));
        [low[0], low[1], _mm256_unpacklo_epi8(ac, bd), _mm256_unpackhi_epi8(ac, bd)]
    };
    let first = |i: usize| interleave_twice([from(i), from(i + 4), from(i + 8), from(i + 12)]);
    let [a, b, c, d] = [first(0), first(1), first(2), first(3)];
    for i in 0..4 {
        for (j, vector) in interleave_twice([a[i], b[i], c[i], d[i]]).into_iter().enumerate() {
            to(4 * i + j, vector);
        }
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;
    use rand::RngExt;

    use super::*;
    use crate::arch::{Cpu, Token};
    use crate::testing::{rng, tokens};

    #[test]
    fn every_item_finds_every_entry_of_every_row() {
        let mut rng = rng();
        let row: [[[u64; 4]; LOOKUP_RUN]; MOST_BLOCKS] = rng.random();
        for token in tokens("lookups for many items") {
            let Token::Avx2(cpu) = token else { continue };
            for row in (1..=MOST_BLOCKS).map(|blocks| &row[..blocks]) {
                let entries = row.as_flattened();
                for first in 0..=entries.len() {
                    let size = |run, item| (first + 37 * run + 5 * item) % (entries.len() + 1);
                    let sizes: [_; 3] = from_fn(|run| from_fn(|item| size(run, item) as u8));
                    let mut found = [[None; LOOKUP_RUN]; 3];
                    cpu.lookup_many(row, |&x| x, &sizes, |run, item, x| found[run][item] = Some(x));
                    let entry =
                        |size: u8| size.checked_sub(1).map_or([0; 4], |i| entries[i as usize]);
                    assert_eq!(found, sizes.map(|run| run.map(|size| Some(entry(size)))));
                }
            }
        }
    }
}
