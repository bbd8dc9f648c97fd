//! Products of 64-bit words, in a time that does not depend on the values.
//!
//! A Cortex-A55 ends a 64-bit product a cycle early if a factor fits 32 bits ("Faster Complete
//! Formulas for the GLS254 Binary Curve", 5.2), and a Cortex-A53 is alike. Their 32-bit products
//! always take the same time. So on AArch64 a product goes `by_halves`, unless its caller has a
//! token for the CPU's promise. The caller's choice is a constant, and means nothing elsewhere.

/// Whether a secret's products go by halves, where nothing is known of the CPU.
#[cfg(any(test, not(guard)))]
pub(crate) const BY_HALVES: bool = cfg!(arm64);

/// a·b + c + d, as its low and its high word.
#[inline(always)]
pub(crate) fn mul_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    core::cfg_select! {
        guard => { super::kernels::products::mul_add_by_limbs(a, b, c, d) }
        _ => { mul_add_by(BY_HALVES, a, b, c, d) }
    }
}

#[cfg(any(test, not(guard)))]
#[inline(always)]
pub(crate) fn mul_add_by(_by_halves: bool, a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    #[cfg(arm64)]
    if _by_halves {
        let sum = product(true, a, b) + u128::from(c) + u128::from(d);
        return (sum as u64, (sum >> 64) as u64);
    }
    a.carrying_mul_add(b, c, d)
}

#[cfg(any(test, arm64, all(feature = "qdsa-kummer", target_pointer_width = "64")))]
#[inline(always)]
pub(crate) fn product(_by_halves: bool, a: u64, b: u64) -> u128 {
    #[cfg(arm64)]
    if _by_halves {
        const LOW_HALF: u64 = u32::MAX as u64;
        let ([a0, a1], [b0, b1]) = (halves(a), halves(b));
        let low = add_product_of_halves(0, a0, b0);
        let left = add_product_of_halves(low >> 32, a1, b0);
        let right = add_product_of_halves(left & LOW_HALF, a0, b1);
        let high = add_product_of_halves(left >> 32, a1, b1) + (right >> 32);
        return u128::from(high) << 64 | u128::from(right << 32 | low & LOW_HALF);
    }
    u128::from(a) * u128::from(b)
}

#[cfg(any(test, all(gf255, not(narrow))))]
#[inline(always)]
pub(crate) fn signed_product(_by_halves: bool, a: i64, b: i64) -> i128 {
    #[cfg(arm64)]
    if _by_halves {
        // Read without its sign, a negative factor is 2^64 too large.
        let (a, b, sign) = (a as u64, b as u64, |x| super::opaque((x as i64 >> 63) as u64));
        let excess = (sign(a) & b).wrapping_add(sign(b) & a);
        return product(true, a, b).wrapping_sub(u128::from(excess) << 64) as i128;
    }
    i128::from(a) * i128::from(b)
}

/// The low word of a·b.
#[cfg(any(test, all(gf255, not(narrow))))]
#[inline(always)]
pub(crate) fn wrapping_product(_by_halves: bool, a: i64, b: i64) -> i64 {
    #[cfg(arm64)]
    if _by_halves {
        let ([a0, a1], [b0, b1]) = (halves(a as u64), halves(b as u64));
        let middle = add_product_of_halves(add_product_of_halves(0, a0, b1), a1, b0);
        return add_product_of_halves(middle << 32, a0, b0) as i64;
    }
    a.wrapping_mul(b)
}

#[cfg(arm64)]
#[inline(always)]
fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

/// The sum wraps. Assembly, since the optimiser may widen the factors, or join several products.
#[cfg(arm64)]
#[inline(always)]
pub(super) fn add_product_of_halves(addend: u64, a: u32, b: u32) -> u64 {
    let sum;
    // SAFETY: a baseline instruction, on registers only.
    unsafe {
        core::arch::asm!(
            "umaddl {}, {:w}, {:w}, {}",
            lateout(reg) sum, in(reg) a, in(reg) b, in(reg) addend,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{limb, rng};

    #[test]
    fn the_products_are_those_of_the_integers() {
        let mut rng = rng();
        for _ in 0..10_000 {
            let [a, b, c, d] = [(); 4].map(|()| limb(&mut rng));
            assert_eq!(mul_add(a, b, c, d), a.carrying_mul_add(b, c, d));
            assert_eq!(product(BY_HALVES, a, b), u128::from(a) * u128::from(b));
            let (a, b) = (a as i64, b as i64);
            assert_eq!(signed_product(BY_HALVES, a, b), i128::from(a) * i128::from(b));
            assert_eq!(wrapping_product(BY_HALVES, a, b), a.wrapping_mul(b));
        }
    }
}
