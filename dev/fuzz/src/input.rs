//! Reads the fuzzer's bytes as values that reach deep. Every input is valid: it ends in zeros.

use std::array::from_fn;
use std::convert::Infallible;

use curtsig::generic::AnyScheme;
use curtsig::{HashName, Prehash};
use num_bigint::BigUint;

use crate::vectors;

pub struct Input<'a>(&'a [u8]);

/// The widths of the limbs in each representation of a field or a scalar.
const LIMB_WIDTHS: [&[u32]; 5] = [&[64], &[51], &[32], &[29], &[43, 42, 42, 1]];

/// Each prime field's modulus is 2^255 less one of these.
const MODULUS_OFFSETS: [u32; 3] = [19, 3957, 18651];

/// The low 256 bits.
pub fn encode(number: &BigUint) -> [u8; 32] {
    let bytes = number.to_bytes_le();
    from_fn(|i| bytes.get(i).copied().unwrap_or(0))
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        from_fn(|_| self.byte())
    }

    /// Up to 255 bytes.
    pub fn bytes(&mut self) -> Vec<u8> {
        (0..self.byte()).map(|_| self.byte()).collect()
    }

    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        let number =
            if bound > 256 { u16::from_le_bytes(self.array()) } else { self.byte().into() };
        usize::from(number) % bound
    }

    /// True for one byte in `n`, and not at the end of the input.
    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == n - 1
    }

    pub fn choose<'b, T>(&mut self, choices: &'b [T]) -> &'b T {
        &choices[self.below(choices.len())]
    }

    /// One to four items, and which of them is in each place of a batch. A few batches are longer
    /// than the library's runs of 32.
    pub fn batch<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> (Vec<T>, Vec<usize>) {
        let longest = if self.one_in(8) { 70 } else { 10 };
        let (length, count, pattern) = (self.below(longest), 1 + self.below(4), self.array::<4>());
        let place = |i: usize| usize::from(pattern[i / 4 % 4] >> (i % 4 * 2) & 3) + i / 16;
        ((0..count).map(|_| item(self)).collect(), (0..length).map(|i| place(i) % count).collect())
    }

    /// Limbs that uniform ones never come near, and that reach rare carries.
    fn awkward_limbs(&mut self) -> BigUint {
        let (mut number, mut place) = (BigUint::ZERO, 0);
        for &width in self.choose(&LIMB_WIDTHS).iter().cycle() {
            let (kind, ones) = (self.byte(), u64::MAX >> (64 - width));
            let (small, bit) = (u64::from(kind >> 3), 1 << (u32::from(kind >> 2) % width));
            let limb = match kind % 8 {
                0 => small,
                1 | 2 => !small,
                3 => bit,
                4 => !bit,
                5 => bit - 1,
                6 => ones >> 1,
                _ => u64::from_le_bytes(self.array()),
            };
            number += BigUint::from(limb & ones) << place;
            place += width;
            if place >= 256 {
                break;
            }
        }
        number
    }

    /// What may be a point, a scalar or a key of `S`, or be very near one.
    pub fn block<S: AnyScheme>(&mut self) -> [u8; 32] {
        let kind = self.byte();
        let number = match kind % 8 {
            0..3 => BigUint::from_bytes_le(self.choose::<[u8; 32]>(&vectors::of(S::NAME).blocks)),
            3..6 => self.awkward_limbs(),
            6 => (BigUint::from(1u8) << 255) - self.choose(&MODULUS_OFFSETS) - self.byte(),
            _ => BigUint::from_bytes_le(&self.array::<32>()),
        };
        match kind / 8 % 8 {
            0..4 => encode(&number),
            4 => encode(&(number + self.byte())),
            5 => encode(&(number + (BigUint::from(1u8) << 256) - self.byte())),
            6 => encode(&(number ^ (BigUint::from(1u8) << self.byte()))),
            // Most encodings have these two bits clear.
            _ => {
                let mut bytes = encode(&number);
                (bytes[15], bytes[31]) = (bytes[15] & 0x7F, bytes[31] & 0x7F);
                bytes
            }
        }
    }

    /// Makes a small change, or none.
    pub fn spoil<S: AnyScheme>(&mut self, bytes: &mut Vec<u8>) {
        let (kind, length) = (self.below(8), bytes.len());
        match kind {
            1..4 if length > 0 => bytes[self.below(length)] ^= 1 << self.below(8),
            4 if length >= 32 => bytes[..32].copy_from_slice(&self.block::<S>()),
            5 if length >= 32 => bytes[length - 32..].copy_from_slice(&self.block::<S>()),
            6 => bytes[..length.saturating_sub(32)].fill(self.byte()),
            7 => bytes.resize(self.below(100), 0),
            _ => {}
        }
    }

    /// A hash function, a digest of its length, and the two together.
    pub fn prehash(&mut self) -> (HashName, Vec<u8>, Prehash) {
        let hash = *self.choose(HashName::ALL);
        let digest: Vec<_> = (0..hash.digest_len()).map(|_| self.byte()).collect();
        let prehash = Prehash::new(hash, &digest).unwrap();
        (hash, digest, prehash)
    }
}

/// The fuzzer as a random source.
impl rand_core::TryRng for Input<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(u32::from_le_bytes(self.array()))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(self.array()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.byte());
        Ok(())
    }
}

impl rand_core::TryCryptoRng for Input<'_> {}
