//! A machine word that stands for all the values it can take.
//!
//! Its *range* is an interval of integers, to one of which the word is congruent modulo 2^64. Where
//! an instruction needs the integer itself, the range must fit.
//!
//! Ranges do not show that bits which are cut off come back elsewhere. So a word also has a
//! *shadow*: its value modulo the field's prime, with a random residue for each unknown input and
//! each quotient by a power of two. The shadows of a result are a polynomial in those residues. If
//! they give what is expected, then but for a chance below 2^−100 so do all integers in the ranges.

use core::ops::{Add, BitAnd, Mul, Shl, Shr, Sub};
use std::{cell::RefCell, collections::HashMap, vec::Vec};

use num_bigint::{BigInt, Sign};
use rand::{RngExt, rngs::StdRng};

/// The least and the greatest value.
pub(crate) type Range = [i128; 2];

#[derive(Clone, Copy)]
pub(crate) struct Word(usize);

/// How the code under proof treats its words.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overflow {
    /// As `i64`, where no result may overflow.
    Forbidden,
    /// As a lane of a vector, whose sums wrap and whose shifts take it as unsigned.
    Wraps,
}

#[derive(Clone)]
struct Facts {
    range: Range,
    /// It is a multiple of 2 to this power.
    zeros: u32,
    shadow: BigInt,
    /// It is this multiple of an earlier word, so that 8x − x is known not to be negative.
    multiple: Option<(i128, Word)>,
}

struct Proof {
    prime: BigInt,
    overflow: Overflow,
    words: Vec<Facts>,
    quotients: HashMap<(BigInt, u32), BigInt>,
    rng: StdRng,
}

std::thread_local!(static PROOF: RefCell<Option<Proof>> = const { RefCell::new(None) });

/// Starts a proof on this thread, for the prime 2^`bits` − `c`.
pub(crate) fn begin(bits: u32, c: u32, overflow: Overflow) {
    let (prime, rng) = ((BigInt::from(1) << bits) - c, crate::testing::rng());
    PROOF.set(Some(Proof { prime, overflow, words: Vec::new(), quotients: HashMap::new(), rng }));
}

fn proof<R>(f: impl FnOnce(&mut Proof) -> R) -> R {
    PROOF.with_borrow_mut(|proof| f(proof.as_mut().expect("a proof has begun")))
}

pub(crate) fn residue(x: BigInt) -> BigInt {
    proof(|proof| match x % &proof.prime {
        rest if rest.sign() == Sign::Minus => rest + &proof.prime,
        rest => rest,
    })
}

fn random() -> BigInt {
    residue(proof(|proof| BigInt::from_bytes_le(Sign::Plus, &proof.rng.random::<[u8; 32]>())))
}

pub(crate) fn hull([a, b]: Range, [c, d]: Range) -> Range {
    [a.min(c), b.max(d)]
}

fn product([a, b]: Range, [c, d]: Range) -> Range {
    let times = |x: i128, y| x.checked_mul(y).expect("overflow: a product has no bound");
    let corners = [times(a, c), times(a, d), times(b, c), times(b, d)];
    corners.into_iter().fold([corners[0]; 2], |range, x| hull(range, [x; 2]))
}

/// The shadow of an integer whose limbs have these widths.
pub(crate) fn shadow_of(limbs: &[Word], width: impl Fn(usize) -> u32) -> BigInt {
    let append = |high: BigInt, (i, limb): (usize, &Word)| (high << width(i)) + limb.facts().shadow;
    residue(limbs.iter().enumerate().rfold(BigInt::ZERO, append))
}

impl Word {
    fn new(range: Range, zeros: u32, shadow: BigInt, multiple: Option<(i128, Self)>) -> Self {
        let facts = Facts { range, zeros, shadow: residue(shadow), multiple };
        let (word, overflow) = proof(|proof| {
            proof.words.push(facts);
            (Self(proof.words.len() - 1), proof.overflow)
        });
        if overflow == Overflow::Forbidden {
            word.assert_within([i64::MIN.into(), i64::MAX.into()], "overflow");
        }
        word
    }

    pub(crate) fn constant(value: i128) -> Self {
        Self::new([value; 2], value.trailing_zeros(), value.into(), None)
    }

    /// Any value in the range, whatever the other words are.
    pub(crate) fn unknown(range @ [low, high]: Range) -> Self {
        if low == high { Self::constant(low) } else { Self::new(range, 0, random(), None) }
    }

    fn facts(self) -> Facts {
        proof(|proof| proof.words[self.0].clone())
    }

    pub(crate) fn range(self) -> Range {
        proof(|proof| proof.words[self.0].range)
    }

    pub(crate) fn known(self) -> Option<i128> {
        let [low, high] = self.range();
        (low == high).then_some(low)
    }

    pub(crate) fn is_within(self, range: Range) -> bool {
        hull(self.range(), range) == range
    }

    #[track_caller]
    pub(crate) fn assert_within(self, range: Range, fault: &str) {
        assert!(self.is_within(range), "{fault}: {:x?} is not within {range:x?}", self.range());
    }

    fn as_multiple(self) -> (i128, Self) {
        self.facts().multiple.unwrap_or((1, self))
    }

    /// self / 2^n, rounded down.
    pub(crate) fn quotient(self, n: u32) -> Self {
        let Facts { range, zeros, shadow, .. } = self.facts();
        let range = range.map(|x| x >> n);
        if range[0] == range[1] {
            return Self::constant(range[0]);
        }
        if zeros >= n {
            let half: BigInt = proof(|proof| (&proof.prime + 1) / 2);
            return Self::new(range, zeros - n, shadow * half.pow(n), None);
        }
        let fresh = random();
        let shadow = proof(|proof| proof.quotients.entry((shadow, n)).or_insert(fresh).clone());
        Self::new(range, 0, shadow, None)
    }

    /// self modulo 2^n.
    pub(crate) fn remainder(self, n: u32) -> Self {
        let (facts, quotient) = (self.facts(), self.quotient(n));
        let range = match quotient.known() {
            Some(quotient) => facts.range.map(|x| x - (quotient << n)),
            None => [0, (1 << n) - 1],
        };
        Self::new(range, facts.zeros.min(n), facts.shadow - (quotient.facts().shadow << n), None)
    }

    /// `self`, whose bits an instruction is about to take for those of the integer.
    pub(crate) fn exact(self) -> Self {
        if proof(|proof| proof.overflow) == Overflow::Wraps {
            self.assert_within([0, u64::MAX.into()], "overflow");
        }
        self
    }
}

impl From<i64> for Word {
    fn from(value: i64) -> Self {
        Self::constant(value.into())
    }
}

impl Add for Word {
    type Output = Self;
    #[inline(never)]
    fn add(self, other: Self) -> Self {
        let (a, b) = (self.facts(), other.facts());
        let ((j, x), (k, y)) = (self.as_multiple(), other.as_multiple());
        if x.0 == y.0 {
            return x * Self::constant(j + k);
        }
        let range = [a.range[0] + b.range[0], a.range[1] + b.range[1]];
        Self::new(range, a.zeros.min(b.zeros), a.shadow + b.shadow, None)
    }
}

impl Sub for Word {
    type Output = Self;
    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        self + other * Self::constant(-1)
    }
}

impl Mul for Word {
    type Output = Self;
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let ((a, b), (j, x)) = ((self.facts(), other.facts()), self.as_multiple());
        let (zeros, multiple) = ((a.zeros + b.zeros).min(128), other.known().map(|k| (j * k, x)));
        Self::new(product(a.range, b.range), zeros, a.shadow * b.shadow, multiple)
    }
}

impl Shl<u32> for Word {
    type Output = Self;
    #[inline(never)]
    fn shl(self, n: u32) -> Self {
        self * Self::constant(if n < 64 { 1 << n } else { 0 })
    }
}

impl Shr<usize> for Word {
    type Output = Self;
    #[inline(never)]
    fn shr(self, n: usize) -> Self {
        self.exact().quotient(n as u32)
    }
}

impl BitAnd<i64> for Word {
    type Output = Self;
    #[inline(never)]
    fn bitand(self, mask: i64) -> Self {
        assert_eq!(mask.count_ones(), mask.trailing_ones(), "only low bits can be kept");
        self.exact().remainder(mask.count_ones())
    }
}

impl core::iter::Sum for Word {
    fn sum<I: Iterator<Item = Self>>(words: I) -> Self {
        words.fold(Self::constant(0), Add::add)
    }
}

#[test]
#[should_panic(expected = "overflow")]
fn finds_a_signed_overflow() {
    begin(127, 1, Overflow::Forbidden);
    let _ = Word::unknown([-1 << 32, 0]) * Word::unknown([-1 << 31, 0]);
}

#[test]
#[should_panic(expected = "overflow")]
fn finds_a_shift_of_a_negative_lane() {
    begin(127, 1, Overflow::Wraps);
    let _ = (Word::unknown([8, 99]) - Word::unknown([0, 9])) >> 3;
}

#[test]
fn finds_a_lost_carry() {
    begin(127, 1, Overflow::Wraps);
    for (greatest, loses) in [(255, false), (256, true)] {
        let x = Word::unknown([0, greatest]);
        let whole = shadow_of(&[x], |_| 8);
        assert_eq!(shadow_of(&[x & 255, x >> 8], |_| 8), whole);
        assert_eq!(shadow_of(&[x & 255], |_| 8) != whole, loses);
    }
}
