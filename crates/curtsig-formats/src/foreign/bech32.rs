//! Bech32 (BIP 173) for age's keys. The crates for it index tables by the secret's characters.

use crate::Error;
use crate::error::Cause;
use crate::scheme::SecretBytes;

const ALPHABET: &[u8; 32] = b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const GENERATOR: [u32; 5] = [0x3b6a_57b2, 0x2650_8e6d, 0x1ea1_19fa, 0x3d42_33dd, 0x2a14_62b3];

/// 256 bits and four of padding, at five a character.
const KEY_CHARS: usize = 52;
/// With the checksum.
pub const DATA_LEN: usize = KEY_CHARS + 6;

/// Decodes what follows the separator, in either case. `prefix` is in lower case.
pub fn decode(prefix: &str, data: &[u8]) -> Result<SecretBytes, Error> {
    if data.len() < DATA_LEN {
        return Cause::Truncated.fail();
    }
    let expanded = prefix.bytes().map(|c| c >> 5).chain([0]).chain(prefix.bytes().map(|c| c & 31));
    let mut sum = expanded.fold(1, |sum, value| step(sum, value.into()));

    let mut key = SecretBytes::default();
    let (mut bits, mut faults) = (0, u32::from(data.len() != DATA_LEN));
    for (i, &c) in data[..DATA_LEN].iter().enumerate() {
        let value = value_of(c);
        faults |= value >> 5;
        sum = step(sum, value & 31);
        if i < KEY_CHARS {
            bits = bits << 5 | value & 31;
            let (bytes, spare) = (5 * (i + 1) / 8, 5 * (i + 1) % 8);
            if spare < 5 {
                key[bytes - 1] = (bits >> spare) as u8;
            }
        }
    }
    if faults | (sum ^ 1) | (bits & 15) != 0 { Cause::Checksum.fail() } else { Ok(key) }
}

/// Looks at every character, wherever the first letter of each case is.
pub fn has_both_cases(text: &str) -> bool {
    let in_range = |c: u8, first: u8| mask(u32::from(c.wrapping_sub(first)).wrapping_sub(26) >> 31);
    let has = |first| text.bytes().fold(0, |any, c| any | in_range(c, first));
    has(b'a') & has(b'A') != 0
}

/// The place of a character in the alphabet, or 32.
fn value_of(c: u8) -> u32 {
    // Letters have bit 6, and bit 5 makes them lower case.
    let lower = u32::from(c | (c >> 1 & 0x20));
    ALPHABET.iter().zip(0..).fold(32, |value, (&letter, place)| {
        let equal = (lower ^ u32::from(letter)).wrapping_sub(1) >> 31;
        value ^ (mask(equal) & (32 ^ place))
    })
}

fn step(sum: u32, value: u32) -> u32 {
    let shifted = (sum & 0x1ff_ffff) << 5 ^ value;
    GENERATOR.iter().zip(25..).fold(shifted, |next, (g, bit)| next ^ (mask(sum >> bit & 1) & g))
}

/// Hidden from the optimiser, which might turn a known mask into a branch.
fn mask(bit: u32) -> u32 {
    std::hint::black_box(bit.wrapping_neg())
}
