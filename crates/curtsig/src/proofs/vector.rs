//! A [`LimbVector`] of [`Word`]s.

use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::word::{self, Overflow, Range, Word, hull};
use crate::arch::{Cpu, LimbVector, MAX_LANES, Mul32, Mul52, Scheduled};

/// All ones or all zeros.
const MASK: Range = [-1, 0];
const ANY_WORD: Range = [0, u64::MAX as i128];

#[derive(Clone, Copy)]
pub(crate) struct Symbolic;

impl Cpu for Symbolic {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>(pub(crate) [Word; N], Symbolic);

fn constant(word: u64) -> Word {
    Word::constant(if word == u64::MAX { -1 } else { word.into() })
}

fn up_to(word: u64) -> Word {
    Word::unknown([0, word.into()])
}

fn product_52(a: Word, b: Word) -> Word {
    for factor in [a, b] {
        factor.assert_within([0, (1 << 52) - 1], "a factor exceeds 52 bits");
    }
    a * b
}

fn choose(mask: Word, if_true: Word, if_false: Word) -> Word {
    match mask.known() {
        Some(-1) => if_true,
        Some(0) => if_false,
        _ => Word::unknown(hull(if_true.range(), if_false.range())),
    }
}

fn and(a: Word, b: Word) -> Word {
    match b.known() {
        _ if a.is_within(MASK) => choose(a, b, constant(0)),
        _ if b.is_within(MASK) => choose(b, a, constant(0)),
        Some(mask) => a & mask as i64,
        None => Word::unknown([0, a.exact().range()[1].min(b.exact().range()[1])]),
    }
}

/// OR and XOR only rearrange bits, so an operand may have been shifted out of its word.
fn mix_bits(a: Word, b: Word, exactly: fn(i128, i128) -> i128) -> Word {
    Word::unknown(match (a.known().zip(b.known()), hull(a.range(), b.range())) {
        (Some((a, b)), _) => [exactly(a, b); 2],
        (_, MASK) => MASK,
        (_, [(0..), high]) if high >> 64 == 0 => [0, (2 << high.ilog2()) - 1],
        _ => ANY_WORD,
    })
}

impl<const N: usize> Words<N> {
    pub(crate) fn unknown(range: Range) -> Self {
        Self::new(from_fn(|_| Word::unknown(range)))
    }

    pub(crate) fn new(lanes: [Word; N]) -> Self {
        Self(lanes, Symbolic)
    }

    #[inline(never)]
    fn each(self, f: &dyn Fn(usize) -> Word) -> Self {
        Self(from_fn(f), self.1)
    }

    fn public(self, lane: usize) -> usize {
        self.0[lane].known().expect("a constant") as usize
    }
}

impl<const N: usize> LimbVector for Words<N> {
    type Cpu = Symbolic;
    const LANES: usize = N;

    fn cpu(self) -> Symbolic {
        self.1
    }

    #[inline(never)]
    fn splat(cpu: Symbolic, word: u64) -> Self {
        Self([constant(word); N], cpu)
    }

    /// Constants of the code. The other loads stand for any words up to those given.
    #[inline(never)]
    fn from_fn(cpu: Symbolic, word: impl Fn(usize) -> u64) -> Self {
        Self(from_fn(|lane| constant(word(lane))), cpu)
    }

    #[cfg(any(gf255, all(feature = "qdsa-kummer", feature = "tables")))]
    fn transposed(cpu: Symbolic, words: impl Fn(usize) -> [u64; 4]) -> [Self; 4] {
        from_fn(|i| Self(from_fn(|lane| up_to(words(lane)[i])), cpu))
    }

    #[cfg(gf255)]
    fn from_digits(cpu: Symbolic, digits: &[i16; MAX_LANES]) -> Self {
        Self(from_fn(|lane| Word::constant(digits[lane].into())), cpu)
    }

    /// The greatest value.
    #[inline(never)]
    fn lane(&self, index: usize) -> u64 {
        self.0[index].range()[1] as u64
    }

    #[inline(never)]
    fn shl_each(self, counts: Self) -> Self {
        self.each(&|i| self.0[i] << counts.public(i) as u32)
    }

    #[cfg(gf255)]
    #[inline(never)]
    fn neg_lanes(self, lanes: u8) -> Self {
        self.each(&|i| self.0[i] * Word::constant(if lanes >> i & 1 == 1 { -1 } else { 1 }))
    }

    #[cfg(feature = "qdsa-kummer")]
    #[inline(never)]
    fn not_lanes(self, lanes: u8) -> Self {
        self.each(&|i| if lanes >> i & 1 == 1 { Word::constant(-1) - self.0[i] } else { self.0[i] })
    }

    #[inline(never)]
    fn permute(self, sources: Self) -> Self {
        self.each(&|i| self.0[sources.public(i)])
    }

    #[cfg(any(gf255_combs, all(feature = "qdsa-kummer", feature = "tables")))]
    fn lookup(entries: &[u64; 16], index: Self) -> Self {
        index.each(&|_| up_to(entries.iter().copied().fold(0, u64::max)))
    }

    fn opaque(self) -> Self {
        self
    }

    #[inline(never)]
    fn eq_mask(self, other: Self) -> Self {
        self.each(&|i| match self.0[i].known().zip(other.0[i].known()) {
            Some((a, b)) => Word::constant(-i128::from(a as u64 == b as u64)),
            None => Word::unknown(MASK),
        })
    }

    #[cfg(feature = "qdsa-kummer")]
    #[inline(never)]
    fn choose(self, if_true: Self, if_false: Self) -> Self {
        self.each(&|i| choose(self.0[i], if_true.0[i], if_false.0[i]))
    }
}

impl<const N: usize> Scheduled for Words<N> {}

impl<const N: usize> Mul52 for Words<N> {
    #[inline(never)]
    fn add_low_product(self, a: Self, b: Self) -> Self {
        self.each(&|i| self.0[i] + product_52(a.0[i], b.0[i]).remainder(52))
    }

    #[inline(never)]
    fn add_high_product(self, a: Self, b: Self) -> Self {
        self.each(&|i| self.0[i] + product_52(a.0[i], b.0[i]).quotient(52))
    }

    #[cfg(gf255)]
    fn wrapping_mul(self, other: Self) -> Self {
        self.each(&|i| self.0[i] * other.0[i])
    }
}

impl<const N: usize> Mul32 for Words<N> {
    #[inline(never)]
    fn mul_low_halves(self, other: Self) -> Self {
        self.each(&|i| self.0[i].exact().remainder(32) * other.0[i].exact().remainder(32))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $on_words:expr),*) => {$(
        impl<const N: usize> $operator for Words<N> {
            type Output = Self;
            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.each(&|i| $on_words(self.0[i], other.0[i]))
            }
        }
    )*};
}

operators! {
    Add::add = Word::add,
    Sub::sub = Word::sub,
    BitAnd::bitand = and,
    BitOr::bitor = |a, b| mix_bits(a, b, i128::bitor),
    BitXor::bitxor = |a, b| mix_bits(a, b, i128::bitxor)
}

impl<const N: usize> Shl<u32> for Words<N> {
    type Output = Self;
    #[inline(never)]
    fn shl(self, n: u32) -> Self {
        self.each(&|i| self.0[i] << n)
    }
}

impl<const N: usize> Shr<u32> for Words<N> {
    type Output = Self;
    #[inline(never)]
    fn shr(self, n: u32) -> Self {
        self.each(&|i| self.0[i] >> n as usize)
    }
}

#[test]
#[should_panic(expected = "exceeds 52 bits")]
fn finds_a_factor_of_53_bits() {
    word::begin(127, 1, Overflow::Wraps);
    let x = Words::<1>::unknown([0, 1 << 51]);
    x.add_high_product(x, x + x);
}
