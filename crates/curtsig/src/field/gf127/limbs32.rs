//! The kernels for smaller CPUs. Each takes and gives integers up to p.
//!
//! Carries are the high halves of wider sums, which no compiler turns into a branch.

type Limbs = [u32; 4];

const TOP_LIMB: u32 = u32::MAX >> 1;

#[inline(always)]
fn split(x: &u128) -> Limbs {
    core::array::from_fn(|i| u32::from_le_bytes(x.to_le_bytes().as_chunks().0[i]))
}

/// a + b + carry, which must be below 2^128.
#[inline(always)]
fn sum(mut a: Limbs, b: Limbs, mut carry: u32) -> Limbs {
    for (a, b) in a.iter_mut().zip(b) {
        let wide = u64::from(*a) + u64::from(b) + u64::from(carry);
        (*a, carry) = (wide as u32, (wide >> 32) as u32);
    }
    a
}

/// For any x up to 2p.
#[inline(always)]
fn fold(x: Limbs) -> u128 {
    let folded = sum([x[0], x[1], x[2], x[3] & TOP_LIMB], [0; 4], x[3] >> 31);
    folded.iter().rfold(0, |high, &limb| high << 32 | u128::from(limb))
}

/// For any product up to p².
#[inline(always)]
fn reduce(w: [u32; 8]) -> u128 {
    let above = core::array::from_fn(|i| w[i + 4] << 1 | w[i + 3] >> 31);
    fold(sum([w[0], w[1], w[2], w[3] & TOP_LIMB], above, 0))
}

/// Adds a·factor to the first limbs of `product`, and sets the next one.
#[inline(always)]
fn add_row(product: &mut [u32], a: &[u32], factor: u32) {
    let mut carry = 0;
    for (limb, &a) in product.iter_mut().zip(a) {
        let wide = u64::from(a) * u64::from(factor) + u64::from(*limb) + u64::from(carry);
        (*limb, carry) = (wide as u32, (wide >> 32) as u32);
    }
    product[a.len()] = carry;
}

#[inline(never)]
pub(super) fn add(a: &u128, b: &u128) -> u128 {
    fold(sum(split(a), split(b), 0))
}

#[inline(never)]
pub(super) fn sub(a: &u128, b: &u128) -> u128 {
    fold(sum(split(a), split(&(b ^ super::P)), 0))
}

#[inline(never)]
pub(super) fn mul(a: &u128, b: &u128) -> u128 {
    let mut product = [0; 8];
    for (i, factor) in split(b).into_iter().enumerate() {
        add_row(&mut product[i..], &split(a), factor);
    }
    reduce(product)
}

/// Ten products instead of sixteen: those off the diagonal are doubled.
#[inline(never)]
pub(super) fn square(a: &u128) -> u128 {
    let (a, mut product) = (split(a), [0; 8]);
    for i in 0..3 {
        add_row(&mut product[2 * i + 1..], &a[i + 1..], a[i]);
    }
    let mut carry = 0;
    for (pair, a) in product.as_chunks_mut::<2>().0.iter_mut().zip(a) {
        let diagonal = u64::from(a) * u64::from(a);
        for (limb, half) in pair.iter_mut().zip([diagonal as u32, (diagonal >> 32) as u32]) {
            let wide = 2 * u64::from(*limb) + u64::from(half) + carry;
            (*limb, carry) = (wide as u32, wide >> 32);
        }
    }
    reduce(product)
}

#[inline(never)]
pub(super) fn mul_small(a: &u128, factor: u32) -> u128 {
    let mut product = [0; 8];
    add_row(&mut product, &split(a), factor);
    reduce(product)
}
