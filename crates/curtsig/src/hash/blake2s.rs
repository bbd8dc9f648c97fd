//! BLAKE2s-256 (RFC 7693), unkeyed.
//!
//! It is written here because batches hash sixteen messages at once, and because a signer resumes
//! from the state after its key, which the crates cannot do without hashing that block again.

use zeroize::Zeroize;

use crate::arch::{Callee, SCARCE_FLASH, Token, dispatch, outline};

const BLOCK: usize = 64;
const LANES: usize = 16;

const IV: [u32; 8] = [
    0x6A09_E667,
    0xBB67_AE85,
    0x3C6E_F372,
    0xA54F_F53A,
    0x510E_527F,
    0x9B05_688C,
    0x1F83_D9AB,
    0x5BE0_CD19,
];

/// The order of the message words in each round, a hexadecimal digit for each.
const SIGMA: [u64; 10] = [
    0x0123_4567_89AB_CDEF,
    0xEA48_9FD6_1C02_B753,
    0xB8C0_52FD_AE36_7194,
    0x7931_DCBE_265A_40F8,
    0x9057_24AF_E1BC_683D,
    0x2C6A_0B83_4D75_FE19,
    0xC51F_ED4A_0763_928B,
    0xDB7E_C139_50F4_862A,
    0x6FE9_B308_C2D7_14A5,
    0xA284_7615_FB9E_3CD0,
];

/// The same by half rounds, with the two words of each mix side by side.
const SIGMA_BYTES: [[[u8; 2]; 4]; 20] = {
    let (mut bytes, mut i) = ([[[0; 2]; 4]; 20], 0);
    while i < 160 {
        bytes[i / 8][i / 2 % 4][i % 2] = (SIGMA[i / 16] >> (60 - 4 * (i % 16))) as u8 % 16;
        i += 1;
    }
    bytes
};

/// The words of the state in each mix of a round: four columns, and four diagonals.
const PLACES: [[u8; 4]; 8] = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];

#[inline(always)]
fn mix<const N: usize>(v: &mut [u32; N], places: [u8; 4], x: u32, y: u32) {
    half_mix(v, places, x, [16, 12]);
    half_mix(v, places, y, [8, 7]);
}

#[inline(always)]
fn half_mix<const N: usize>(v: &mut [u32; N], [a, b, c, d]: [u8; 4], word: u32, turns: [u32; 2]) {
    let (a, b, c, d) = (usize::from(a), usize::from(b), usize::from(c), usize::from(d));
    v[a] = v[a].wrapping_add(word).wrapping_add(v[b]);
    v[d] = (v[d] ^ v[a]).rotate_right(turns[0]);
    v[c] = v[c].wrapping_add(v[d]);
    v[b] = (v[b] ^ v[c]).rotate_right(turns[1]);
}

#[inline(always)]
fn round<const L: usize>(v: &mut [u32; 16], order: u64, words: &[[u32; L]; 16], lane: usize) {
    let m = |i: u32| words[(order >> (60 - 4 * i)) as usize % 16][lane];
    mix(v, PLACES[0], m(0), m(1));
    mix(v, PLACES[1], m(2), m(3));
    mix(v, PLACES[2], m(4), m(5));
    mix(v, PLACES[3], m(6), m(7));
    mix(v, PLACES[4], m(8), m(9));
    mix(v, PLACES[5], m(10), m(11));
    mix(v, PLACES[6], m(12), m(13));
    mix(v, PLACES[7], m(14), m(15));
}

/// The inputs of `L` compressions, word by word, as vector registers hold them.
struct Compressions<const L: usize> {
    state: [[u32; L]; 8],
    words: [[u32; L]; 16],
    /// The two words of the byte count, and the flag of the last block.
    position: [[u32; L]; 3],
}

impl<const L: usize> Compressions<L> {
    #[inline(always)]
    fn new(state: [u32; 8]) -> Self {
        Self { state: state.map(|word| [word; L]), words: [[0; L]; 16], position: [[0; L]; 3] }
    }

    #[inline(always)]
    fn set_block(&mut self, lane: usize, block: &[u8; BLOCK], length: u64, is_last: bool) {
        for (words, bytes) in self.words.iter_mut().zip(block.as_chunks().0) {
            words[lane] = u32::from_le_bytes(*bytes);
        }
        self.position[0][lane] = length as u32;
        self.position[1][lane] = (length >> 32) as u32;
        self.position[2][lane] = u32::from(is_last).wrapping_neg();
    }

    /// The compiler turns the loop over the lanes into vector code, if its body has no loop left.
    #[inline(always)]
    fn run(&mut self) {
        for lane in 0..L {
            let mut v = [0; 16];
            for i in 0..8 {
                (v[i], v[i + 8]) = (self.state[i][lane], IV[i]);
            }
            for i in 0..3 {
                v[12 + i] ^= self.position[i][lane];
            }
            round(&mut v, SIGMA[0], &self.words, lane);
            round(&mut v, SIGMA[1], &self.words, lane);
            round(&mut v, SIGMA[2], &self.words, lane);
            round(&mut v, SIGMA[3], &self.words, lane);
            round(&mut v, SIGMA[4], &self.words, lane);
            round(&mut v, SIGMA[5], &self.words, lane);
            round(&mut v, SIGMA[6], &self.words, lane);
            round(&mut v, SIGMA[7], &self.words, lane);
            round(&mut v, SIGMA[8], &self.words, lane);
            round(&mut v, SIGMA[9], &self.words, lane);
            for i in 0..8 {
                self.state[i][lane] ^= v[i] ^ v[i + 8];
            }
        }
    }

    #[inline(always)]
    fn state(&self, lane: usize) -> [u32; 8] {
        core::array::from_fn(|i| self.state[i][lane])
    }
}

fn compress(token: Token, state: &mut [u32; 8], block: &[u8; BLOCK], length: u64, is_last: bool) {
    if SCARCE_FLASH {
        token.expect(Callee::Helper);
        return compress_in_loops(state, block, length, is_last);
    }
    dispatch!(token, |cpu| {
        let mut one = Compressions::<1>::new(*state);
        one.set_block(0, block, length, is_last);
        one.run();
        *state = one.state(0);
    })
}

/// A twentieth of the code.
#[inline(always)]
fn compress_in_loops(state: &mut [u32; 8], block: &[u8; BLOCK], length: u64, is_last: bool) {
    let (mut m, mut rows) = ([0; 16], [*state, IV]);
    for (word, bytes) in m.iter_mut().zip(block.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }
    rows[1][4] ^= length as u32;
    rows[1][5] ^= (length >> 32) as u32;
    rows[1][6] ^= u32::from(is_last).wrapping_neg();
    let v = rows.as_flattened_mut();
    for (half, order) in SIGMA_BYTES.iter().enumerate() {
        for i in 0..4 {
            let mut column = [v[i], v[i + 4], v[i + 8], v[i + 12]];
            let [x, y] = order[i];
            mix(&mut column, [0, 1, 2, 3], m[usize::from(x % 16)], m[usize::from(y % 16)]);
            [v[i], v[i + 4], v[i + 8], v[i + 12]] = column;
        }
        // Turning the rows makes columns of the diagonals, and then diagonals again.
        let (rows, left) = (v.as_chunks_mut().0, 1 + half % 2 * 2);
        turn::<1>(&mut rows[left]);
        turn::<2>(&mut rows[2]);
        turn::<3>(&mut rows[left ^ 2]);
    }
    for (i, word) in state.iter_mut().enumerate() {
        *word ^= v[i] ^ v[i + 8];
    }
}

/// `rotate_left`, without its call of `memmove`.
#[inline(always)]
fn turn<const BY: usize>(row: &mut [u32; 4]) {
    *row = [row[BY % 4], row[(BY + 1) % 4], row[(BY + 2) % 4], row[(BY + 3) % 4]];
}

fn compress_lanes(token: Token, lanes: &mut Compressions<LANES>) {
    dispatch!(token, |cpu| lanes.run())
}

#[inline]
fn to_digest(state: [u32; 8]) -> [u8; 32] {
    let mut digest = [0; 32];
    digest.as_chunks_mut().0.copy_from_slice(&state.map(u32::to_le_bytes));
    digest
}

/// Moves the next bytes of `parts` to `room`, and tells how many there were.
#[inline]
fn take(parts: &mut [&[u8]], room: &mut [u8]) -> usize {
    let mut filled = 0;
    for part in parts.iter_mut().filter(|part| !part.is_empty()) {
        let (taken, rest) = part.split_at(part.len().min(room.len() - filled));
        room[filled..][..taken.len()].copy_from_slice(taken);
        (filled, *part) = (filled + taken.len(), rest);
    }
    filled
}

/// The state after a whole number of blocks, of which none was the last.
#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    state: [u32; 8],
    length: u64,
}

impl Prefix {
    pub(crate) const EMPTY: Self = {
        let mut state = IV;
        // The parameter block: 32 bytes of output, no key, no tree.
        state[0] ^= 0x0101_0020;
        Self { state, length: 0 }
    };

    /// At least one more byte must follow.
    pub(crate) fn new(token: Token, block: &[u8; BLOCK]) -> Self {
        let mut prefix = Self::EMPTY;
        prefix.absorb(token, block, BLOCK, false);
        prefix
    }

    #[inline]
    fn absorb(&mut self, token: Token, block: &[u8; BLOCK], filled: usize, is_last: bool) {
        self.length += filled as u64;
        compress(token, &mut self.state, block, self.length, is_last);
    }

    outline!(
        /// The digest of the prefix and then `parts`.
        #[inline]
        pub(crate) fn hash<const PARTS: usize>(
            self,
            token: Token,
            parts: [&[u8]; PARTS],
        ) -> [u8; 32] {
            let mut hasher = Blake2s { prefix: self, ..Blake2s::new() };
            for part in parts {
                hasher.update(token, part);
            }
            hasher.finish(token)
        }
    );

    /// Sets each `digests[i]` to `self.hash(parts(i))`.
    #[inline]
    pub(crate) fn hash_each<'a, const PARTS: usize>(
        self,
        token: Token,
        digests: &mut [[u8; 32]],
        parts: impl Fn(usize) -> [&'a [u8]; PARTS],
    ) {
        for (group, digests) in digests.chunks_mut(LANES).enumerate() {
            let parts = |lane| parts(group * LANES + lane);
            // Sixteen lanes cost about as much as three single blocks.
            if digests.len() > 3 && token.capabilities().hashes_in_lanes {
                self.hash_in_lanes(token, digests, parts);
            } else {
                for (lane, digest) in digests.iter_mut().enumerate() {
                    *digest = self.hash(token, parts(lane));
                }
            }
        }
    }

    fn hash_in_lanes<'a, const PARTS: usize>(
        self,
        token: Token,
        digests: &mut [[u8; 32]],
        parts: impl Fn(usize) -> [&'a [u8]; PARTS],
    ) {
        let mut lanes = Compressions::new(self.state);
        let mut unread: [_; LANES] =
            core::array::from_fn(|lane| (lane < digests.len()).then(|| parts(lane)));
        let mut length = self.length;
        while unread.iter().any(Option::is_some) {
            let mut blocks = [[0; BLOCK]; LANES];
            let mut filled = [0; LANES];
            for (lane, parts) in unread.iter_mut().enumerate() {
                filled[lane] = parts.as_mut().map_or(0, |parts| take(parts, &mut blocks[lane]));
            }
            let is_read = |parts: &[&[u8]; PARTS]| parts.iter().all(|part| part.is_empty());
            let is_last = unread.each_ref().map(|parts| parts.as_ref().is_some_and(is_read));
            for lane in 0..LANES {
                lanes.set_block(lane, &blocks[lane], length + filled[lane] as u64, is_last[lane]);
            }
            compress_lanes(token, &mut lanes);
            for lane in (0..LANES).filter(|&lane| is_last[lane]) {
                (digests[lane], unread[lane]) = (to_digest(lanes.state(lane)), None);
            }
            length += BLOCK as u64;
        }
    }
}

impl Zeroize for Prefix {
    fn zeroize(&mut self) {
        self.state.zeroize();
        self.length.zeroize();
    }
}

/// A message that arrives in pieces.
#[derive(Clone)]
pub(crate) struct Blake2s {
    prefix: Prefix,
    /// Zero beyond `filled`. A full block waits here until it is known not to be the last.
    block: [u8; BLOCK],
    filled: usize,
}

impl Blake2s {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { prefix: Prefix::EMPTY, block: [0; BLOCK], filled: 0 }
    }

    outline!(
        #[inline]
        pub(crate) fn update(&mut self, token: Token, bytes: &[u8]) {
            let mut rest = [bytes];
            loop {
                self.filled += take(&mut rest, &mut self.block[self.filled..]);
                if rest[0].is_empty() {
                    return;
                }
                self.prefix.absorb(token, &self.block, BLOCK, false);
                (self.block, self.filled) = ([0; BLOCK], 0);
            }
        }

        /// Nothing may follow.
        #[inline]
        pub(crate) fn finish(&mut self, token: Token) -> [u8; 32] {
            self.prefix.absorb(token, &self.block, self.filled, true);
            to_digest(self.prefix.state)
        }
    );
}

impl super::Hasher for Blake2s {
    fn start() -> Self {
        Self::new()
    }

    fn take(&mut self, token: Token, piece: &[u8]) {
        self.update(token, piece);
    }

    fn finish_into(&mut self, token: Token, digest: &mut [u8]) {
        digest.copy_from_slice(&self.finish(token));
    }
}

#[cfg(test)]
mod tests {
    use blake2::{Blake2s256, Digest};
    use std::vec::Vec;

    use super::*;

    #[test]
    fn every_length_and_cut_gives_the_digest_of_the_blake2_crate() {
        let bytes: Vec<u8> = (0..=200).collect();
        for length in 0..=200 {
            let expected = Blake2s256::digest(&bytes[..length]);
            for cut in 0..=length {
                assert_eq!(
                    Prefix::EMPTY.hash(Token::active(), [&bytes[..cut], &bytes[cut..length]]),
                    expected[..]
                );
            }
        }
    }

    #[test]
    fn the_loops_give_the_same_state() {
        let block = core::array::from_fn(|i| (i * i + 7) as u8);
        for (length, is_last) in [(64, false), (0x1_2345_6789, true)] {
            let [mut unrolled, mut looped] = [Prefix::EMPTY.state; 2];
            compress(Token::active(), &mut unrolled, &block, length, is_last);
            compress_in_loops(&mut looped, &block, length, is_last);
            assert_eq!(looped, unrolled);
        }
    }

    #[test]
    fn lanes_of_unequal_lengths_keep_apart() {
        let bytes: Vec<u8> = (0..=255).collect();
        let block = bytes.first_chunk().unwrap();
        for (prefix, start, shortest) in
            [(Prefix::EMPTY, 0, 0), (Prefix::new(Token::active(), block), 64, 65)]
        {
            for count in 0..=LANES {
                let end = |lane: usize| shortest + (lane * 16 + lane * count) % 191;
                let middle = |lane| (start + end(lane)) / 2;
                let parts = |lane| [&bytes[start..middle(lane)], &bytes[middle(lane)..end(lane)]];
                let mut digests = std::vec![[0; 32]; count];
                prefix.hash_in_lanes(Token::active(), &mut digests, parts);
                for (lane, digest) in digests.iter().enumerate() {
                    assert_eq!(digest[..], Blake2s256::digest(&bytes[..end(lane)])[..]);
                }
            }
        }
    }
}
