//! Each operation, on each backend, width and lane, against big integers.

use core::array::from_fn;
use num_bigint::BigUint;
use rand::{RngExt, rngs::StdRng};
use std::vec::Vec;

use super::*;
use crate::arch::{MAX_LANES, PrimeToken};
use crate::testing::{limb, rng, tokens};

#[derive(Clone, Copy)]
pub(super) struct Prime<const C: u32>;

impl<const C: u32> Modulus for Prime<C> {
    const C: u32 = C;
}

fn big(element: Element) -> BigUint {
    BigUint::from_bytes_le(&to_bytes(element))
}

/// Next to a multiple of q or a power of two, or of awkward limbs in radix 2^64, 2^51 or 2^29.
fn element<M: Modulus>(rng: &mut StdRng) -> Element {
    let q = big(minus::<M>(0));
    let value: BigUint = match rng.random_range(0..9) {
        0 => q * rng.random_range(0..3u32) + rng.random_range(0..3u32),
        1 => q * rng.random_range(1..3u32) - rng.random_range(0..3u32),
        2 => (big(ONE) << rng.random_range(2..=256u32)) - rng.random_range(0..3u32),
        3 => (0..5).fold(big(ONE), |sum, _| (sum << 51) + (limb(rng) >> 13)),
        4 => (0..9).fold(BigUint::ZERO, |sum, _| (sum << 29) + (limb(rng) >> 35)),
        5 | 6 => big(from_fn(|_| limb(rng))),
        _ => big(rng.random()),
    };
    from_fn(|i| value.iter_u64_digits().nth(i).unwrap_or(0))
}

#[inline(always)]
fn values<F: PrimeField>(x: F) -> Vec<BigUint> {
    enter!(x.cpu(), {
        let (q, mut values) = (big(minus::<F::Modulus>(0)), Vec::new());
        x.canonical(|_, element| values.push(big(element)));
        for (lane, value) in values.iter().enumerate() {
            assert_eq!(&(big(x.lane(lane)) % &q), value);
        }
        values
    })
}

fn check<F: PrimeField>(cpu: F::Cpu) {
    let (q, mut rng) = (&big(minus::<F::Modulus>(0)), rng());
    let room = if u64::from(F::Modulus::C) <= SMALL_C { 3 } else { 7 };
    for _ in 0..1600 / F::LANES {
        let inputs: [[Element; 8]; 2] = from_fn(|_| from_fn(|_| element::<F::Modulus>(&mut rng)));
        let small = limb(&mut rng) as u32;
        let digits: [i16; MAX_LANES] = from_fn(|_| rng.random_range(-32..=32));
        let table: [[u64; 32]; 4] = from_fn(|_| from_fn(|_| limb(&mut rng) >> 2));
        let (found, masks, [root]) = enter!(cpu, {
            let a = F::from_fn(cpu, |lane| inputs[0][lane]);
            let b = F::from_fn(cpu, |lane| inputs[1][lane]);
            let (size, negative) = F::Mask::split_digits(cpu, &digits);
            let (root, has_root) = a.sqrt();
            let mut inverses = [a, b, a.constant(ZERO)];
            F::invert_all::<4>(cpu, &mut inverses);
            let found = [
                values((a + b).carry()),
                values((a - b).carry()),
                values(a * b),
                values(a.square()),
                values(a.mul_loose(b).shl(room).carry().square()),
                values((-a.square_loose().shl(room)).carry().mul_compact(b)),
                values((a.mul_small_loose(small).shl(1) - b).carry()),
                values(a.neg_if(negative)),
                values(a.only_if(negative).merge(b.only_if(!negative))),
                values(F::lookup(cpu, &table, size)),
                values(a.permute(|lane| (lane + 1) % F::LANES)),
                values(a.invert().mul_compact(a)),
                values(inverses[0]),
                values(inverses[1].mul_compact(b)),
                values(inverses[2]),
            ];
            (found, [a.is_zero(), a.is_odd(), a.is_square(), has_root], [values(root)])
        });
        for lane in 0..F::LANES {
            let (a, b) = (&(big(inputs[0][lane]) % q), &(big(inputs[1][lane]) % q));
            let (digit, zero) = (digits[lane], &BigUint::ZERO);
            let entry = usize::from(digit.unsigned_abs()).checked_sub(1);
            let expected = [
                a + b,
                a + q - b,
                a * b,
                a * a,
                (a * b * (1u32 << room)).pow(2),
                (q - a) * a * b * (1u32 << room),
                a * small * 2u32 + q - b,
                if digit < 0 { q - a } else { a.clone() },
                if digit < 0 { a.clone() } else { b.clone() },
                big(entry.map_or(ZERO, |entry| table.map(|row| row[entry]))),
                big(inputs[0][(lane + 1) % F::LANES]),
                u32::from(a != zero).into(),
                a.modinv(q).unwrap_or_default(),
                u32::from(b != zero).into(),
                zero.clone(),
            ];
            for (case, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_eq!(found[lane], expected % q, "case {case}, on {a:x} and {b:x}");
            }
            let is_square = a.modpow(&(q >> 1), q) <= big(ONE);
            let flags = masks.map(|mask| mask.lane(lane).declassify());
            assert_eq!(flags, [a == zero, a.bit(0), is_square, is_square], "{a:x}");
            assert!(!root[lane].bit(0) && (root[lane].pow(2) % q == *a) == is_square);
            let stored = inputs[0][lane];
            assert_eq!(is_canonical::<F::Modulus>(stored).declassify(), big(stored) < *q);
        }
    }
}

fn check_every_backend<M: Modulus>() {
    check::<limbs29::Limbs29<M>>(Portable);
    check::<limbs32::Limbs32<M>>(Portable);
    for token in tokens("GF(2^255 − c)") {
        match PrimeToken::from(token) {
            #[cfg(x86_simd)]
            PrimeToken::Avx512(cpu) => {
                check::<Ifma<EightLimbs, M>>(cpu);
                check::<Ifma<crate::arch::FourLimbs, M>>(cpu);
            }
            #[cfg(x86_simd)]
            PrimeToken::Adx(cpu) => check::<limbs64::Limbs64<_, M>>(cpu),
            PrimeToken::Portable(cpu) => check::<limbs64::Limbs64<_, M>>(cpu),
        }
    }
}

#[test]
fn field_of_curve_e() {
    check_every_backend::<Prime<18651>>();
}

#[test]
fn field_of_curve_s() {
    check_every_backend::<Prime<3957>>();
}

#[test]
fn field_of_curve25519() {
    check_every_backend::<Prime<19>>();
}

#[test]
fn gcd_works_modulo_a_prime_of_no_special_form() {
    // 2^252 + 27742317777372353535851937790883648493, the order of Curve25519's group.
    let words = [0x5812_631A_5CF5_D3ED, 0x14DE_F9DE_A2F7_9CD6, 0, 1 << 60];
    let (prime, p, mut rng) = (gcd::OddPrime::new(words), big(words), rng());
    for _ in 0..500 {
        let mut x: Element = from_fn(|_| limb(&mut rng));
        x[3] >>= 4;
        assert_eq!(big(prime.invert(x)), big(x).modinv(&p).unwrap_or_default());
        assert_eq!(prime.is_square(x).declassify(), big(x).modpow(&(&p >> 1), &p) <= big(ONE));
    }
}

/// The inversion of the Cortex-M0 and the AVR.
#[path = "."]
mod short_limbs {
    type Limb = i16;
    type Wide = i32;
    #[allow(clippy::duplicate_mod, reason = "with other limbs")]
    pub(super) mod narrow_gcd;
}

#[test]
fn inverses_in_short_limbs() {
    fn check<M: Modulus>() {
        let (q, mut rng) = (big(minus::<M>(0)), rng());
        for _ in 0..1600 {
            let x = big(element::<M>(&mut rng)) % &q;
            let mut bytes = to_bytes(from_fn(|i| x.iter_u64_digits().nth(i).unwrap_or(0)));
            let excess = short_limbs::narrow_gcd::invert::<M>(&mut bytes);
            assert!(excess.abs() <= 22);
            let found = big(from_bytes(&bytes)) + (excess + 32) as u32 * M::C + &q - 32 * M::C;
            assert_eq!(found % &q, x.modinv(&q).unwrap_or_default());
        }
    }
    check::<Prime<19>>();
    check::<Prime<3957>>();
    check::<Prime<18651>>();
}
