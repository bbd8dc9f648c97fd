//! scrypt (RFC 7914) with age's r = 8 and p = 1.
//!
//! The `scrypt` crate frees its table unwiped, and the first row of that lets anyone test a
//! passphrase at the cost of a hash. It also aborts when memory is short.

use pbkdf2::pbkdf2_hmac;
use salsa20::SalsaCore;
use salsa20::cipher::StreamCipherCore;
use salsa20::cipher::consts::U4;
use sha2::Sha256;
use zeroize::{Zeroizing, zeroize_stack};

use crate::error::Cause;

const R: usize = 8;
/// More than the frames of `derive` and of all that it calls.
const STACK_LEN: usize = 16 << 10;

/// The input of Salsa20/8.
type Block = [u32; 16];
type Row = [Block; 2 * R];

/// The key for N = 2^`work`, which takes as many KiB.
pub(crate) fn scrypt(
    passphrase: &[u8],
    salt: &[u8],
    work: u8,
) -> Result<Zeroizing<[u8; 32]>, Cause> {
    let mut table = Vec::new();
    table.try_reserve_exact(1 << work).or(Err(Cause::Memory { work }))?;
    table.resize(1 << work, Row::default());
    let mut table = Zeroizing::new(table.into_boxed_slice());
    let mut key = Zeroizing::new([0; 32]);
    derive(passphrase, salt, &mut table, &mut key);
    zeroize_stack::<STACK_LEN>();
    Ok(key)
}

/// Never inlined, so that its locals lie in the stack that the caller wipes.
#[inline(never)]
fn derive(passphrase: &[u8], salt: &[u8], table: &mut [Row], key: &mut [u8; 32]) {
    let mut b = [[[0; 4]; 16]; 2 * R];
    pbkdf2_hmac::<Sha256>(passphrase, salt, 1, b.as_flattened_mut().as_flattened_mut());
    let mut x = b.map(|block| block.map(u32::from_le_bytes));
    ro_mix(&mut x, table);
    b = x.map(|block| block.map(u32::to_le_bytes));
    pbkdf2_hmac::<Sha256>(passphrase, b.as_flattened().as_flattened(), 1, key);
}

fn ro_mix(x: &mut Row, v: &mut [Row]) {
    for row in v.iter_mut() {
        *row = *x;
        block_mix(row, x);
    }
    for _ in 0..v.len() {
        // An address that depends on the passphrase is how scrypt is defined.
        let mut t = v[x[2 * R - 1][0] as usize % v.len()];
        xor(t.as_flattened_mut(), x.as_flattened());
        block_mix(&t, x);
    }
}

fn block_mix(b: &Row, mixed: &mut Row) {
    let mut x = b[2 * R - 1];
    for (i, block) in b.iter().enumerate() {
        xor(&mut x, block);
        x = salsa20_8(x);
        mixed[i / 2 + i % 2 * R] = x;
    }
}

fn salsa20_8(block: Block) -> Block {
    let mut bytes = [0; 64];
    SalsaCore::<U4>::from_raw_state(block).write_keystream_block((&mut bytes).into());
    let (words, _) = bytes.as_chunks();
    std::array::from_fn(|i| u32::from_le_bytes(words[i]))
}

fn xor(words: &mut [u32], others: &[u32]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word ^= other);
}

#[cfg(test)]
mod tests {
    #[test]
    fn keys_are_those_of_the_scrypt_crate() {
        for work in 1..8 {
            let (passphrase, salt) = (vec![work; 20 * usize::from(work)], [!work; 44]);
            let mut expected = [0; 32];
            let params = ::scrypt::Params::new(work, 8, 1).unwrap();
            ::scrypt::scrypt(&passphrase, &salt, &params, &mut expected).unwrap();
            assert_eq!(*super::scrypt(&passphrase, &salt, work).unwrap(), expected);
        }
    }
}
