//! A [`PrimeField`] of a few elements, which counts the units of its [`Loose`] values.
//!
//! It has no units to spare, and the count does not depend on the values. So a formula that runs
//! here once stays within the bounds that are proved for each representation. A carried value has
//! no count, which closes every loop over such values.

use core::array::from_fn;
use core::cell::RefCell;
use core::marker::PhantomData;
use core::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Sub};
use core::panic::Location;
use std::{collections::BTreeSet, format, fs, path::Path, vec::Vec};

use super::small_prime::{Fp, set_prime};
use crate::arch::{Cpu, MAX_LANES};
use crate::ct::{Mask, Masks, Select};
use crate::field::backend::{Apart, PrimeBackend};
use crate::field::gf255::{Element, HalfOfEight, Loose, Modulus, PrimeField, Shuffle};
use crate::field::gf255::{Shuffled, minus, mixed_operators, most_units};

std::thread_local! {
    static CONSTANTS: RefCell<Vec<(Element, Fp)>> = const { RefCell::new(Vec::new()) };
    static CARRIES: RefCell<BTreeSet<(u32, &'static str)>> = const { RefCell::new(BTreeSet::new()) };
}

/// Makes GF(p) stand in for the field of `M` on this thread. Square roots are taken in the same way
/// in both.
pub(crate) fn stand_in_for<M: Modulus>(p: u32) {
    assert_eq!(p.wrapping_add(M::C) % 8, 0);
    set_prime(p);
    CONSTANTS.take();
}

/// Gives a meaning to a constant of the real field. Small integers keep theirs.
pub(crate) fn define(constant: Element, value: Fp) {
    CONSTANTS.with_borrow_mut(|constants| constants.push((constant, value)));
}

pub(crate) fn element(x: Fp) -> Element {
    [x.0.into(), 0, 0, 0]
}

pub(crate) fn meaning<M: Modulus>(element: Element) -> Fp {
    let negated = minus::<M>(0)[0].wrapping_sub(element[0]) as u32;
    match element {
        [small @ ..=0xFFFF_FFFF, 0, 0, 0] => Fp::new(small as u32),
        _ if element == minus::<M>(negated) => -Fp::new(negated),
        _ => CONSTANTS.with_borrow(|constants| {
            constants.iter().find(|known| known.0 == element).expect("a defined constant").1
        }),
    }
}

/// Fails unless this thread has run every `.carry()` in the source files under `folder`.
pub(crate) fn assert_all_carries_ran(folder: &str) {
    let whole_path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    for entry in fs::read_dir(&whole_path).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let path = format!("{folder}/{name}");
        if whole_path.join(&name).is_dir() {
            assert_all_carries_ran(&path);
        } else if name.ends_with(".rs") && name != "tests.rs" && name != "proofs.rs" {
            let source = fs::read_to_string(whole_path.join(&name)).unwrap();
            for (line, _) in (1..).zip(source.lines()).filter(|line| line.1.contains(".carry()")) {
                let is_here = |at: &(u32, &str)| at.0 == line && Path::new(at.1).ends_with(&path);
                let ran = CARRIES.with_borrow(|carries| carries.iter().any(is_here));
                assert!(ran, "no proof runs the formula at {path}:{line}");
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TinyCpu;

impl Cpu for TinyCpu {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl PrimeBackend for TinyCpu {
    #[cfg(feature = "qdsa-kummer")]
    type Gf127 = ();
    type One<M: Modulus> = Tiny<M>;
    type Many<M: Modulus> = Tiny<M>;
    #[cfg(gf255_combs)]
    type Point<M: Modulus> = Apart<Tiny<M>>;
    #[cfg(gf255_combs)]
    type PublicPoint<M: Modulus> = Apart<Tiny<M>>;
    #[cfg(feature = "qdsa25519")]
    type Ladder<M: Modulus> = Apart<Tiny<M>>;
    #[cfg(feature = "qdsa25519")]
    type Variable<M: Modulus> = Self::One<M>;
}

#[derive(Clone, Copy)]
pub(crate) struct Flags<const N: usize>(pub(crate) [bool; N]);

impl<const N: usize> Masks for Flags<N> {
    type Cpu = TinyCpu;
    type Numbers = [u64; N];
    const LANES: usize = N;

    fn lanes(_: TinyCpu, chosen: impl Fn(usize) -> bool) -> Self {
        Self(from_fn(chosen))
    }

    fn split_digits(_: TinyCpu, digits: &[i16; MAX_LANES]) -> ([u64; N], Self) {
        (from_fn(|i| digits[i].unsigned_abs().into()), Self(from_fn(|i| digits[i] < 0)))
    }

    fn equals(numbers: [u64; N], value: u64) -> Self {
        Self(numbers.map(|number| number == value))
    }

    fn lane(self, index: usize) -> Mask {
        Mask::from_bit(self.0[index])
    }
}

impl<const N: usize> BitAnd for Flags<N> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<const N: usize> BitOr for Flags<N> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<const N: usize> Not for Flags<N> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(bool::not))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tiny<M, const N: usize = 1>(pub(crate) [Fp; N], PhantomData<M>);

/// A value and its units in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Counted<M, const N: usize>([(Fp, u64); N], PhantomData<M>);

impl<M, const N: usize> Tiny<M, N> {
    pub(crate) fn new(lanes: [Fp; N]) -> Self {
        Self(lanes, PhantomData)
    }
}

impl<M, const N: usize> Counted<M, N> {
    #[inline(never)]
    fn new(lane: impl Fn(usize) -> (Fp, u64)) -> Self {
        Self(from_fn(lane), PhantomData)
    }

    fn times(&self, factor: impl Fn(usize) -> i64) -> Self {
        Self::new(|i| (self.0[i].0 * Fp::new(factor(i)), self.0[i].1 * factor(i).unsigned_abs()))
    }
}

impl<M: Modulus, const N: usize> Loose<Tiny<M, N>> for Counted<M, N> {
    fn shl(self, n: u32) -> Self {
        self.times(|_| 1 << n)
    }

    #[inline(never)]
    #[track_caller]
    fn carry(self) -> Tiny<M, N> {
        let (at, units) = (Location::caller(), self.0.map(|lane| lane.1));
        // The smallest fields are enough for this, which takes longer than the arithmetic.
        if Fp::prime() < 20 {
            CARRIES.with_borrow_mut(|carries| carries.insert((at.line(), at.file())));
        }
        assert!(units.iter().all(|&n| n <= most_units(M::C)), "too many units: {units:?}");
        Tiny::new(self.0.map(|lane| lane.0))
    }
}

impl<M, const N: usize> Shuffle for Counted<M, N> {
    fn permute(self, source: impl Fn(usize) -> usize) -> Self {
        Self::new(|i| self.0[source(i)])
    }

    fn scale<const K: usize>(self, factors: [i64; K]) -> Self {
        assert!(K == N && factors.iter().all(|k| k.unsigned_abs().count_ones() <= 1));
        self.times(|i| factors[i])
    }
}

impl<M, const N: usize> Add for Counted<M, N> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(|i| (self.0[i].0 + other.0[i].0, self.0[i].1 + other.0[i].1))
    }
}

impl<M, const N: usize> Sub for Counted<M, N> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }
}

impl<M, const N: usize> Neg for Counted<M, N> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(|i| (-self.0[i].0, self.0[i].1))
    }
}

mixed_operators!([M: Modulus, const N: usize] Tiny<M, N>, Counted<M, N>);

impl<M, const N: usize> Mul for Tiny<M, N> {
    type Output = Self;
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        Self::new(from_fn(|i| self.0[i] * other.0[i]))
    }
}

impl<M: Copy, const N: usize> Select<Flags<N>> for Tiny<M, N> {
    fn select(mask: Flags<N>, if_true: Self, if_false: Self) -> Self {
        Self::new(from_fn(|i| if mask.0[i] { if_true.0[i] } else { if_false.0[i] }))
    }
}

impl<M: Modulus, const N: usize> PrimeField for Tiny<M, N> {
    type Cpu = TinyCpu;
    type Modulus = M;
    type Loose = Counted<M, N>;
    type Mask = Flags<N>;

    fn cpu(self) -> TinyCpu {
        TinyCpu
    }

    fn from_fn(_: TinyCpu, element: impl Fn(usize) -> Element) -> Self {
        Self::new(from_fn(|i| meaning::<M>(element(i))))
    }

    fn lane(&self, index: usize) -> Element {
        element(self.0[index])
    }

    fn canonical(self, mut emit: impl FnMut(usize, Element)) {
        (0..N).for_each(|i| emit(i, self.lane(i)));
    }

    #[cfg(gf255_combs)]
    fn lookup<const K: usize>(cpu: TinyCpu, words: &[[u64; K]; 4], size: [u64; N]) -> Self {
        Self::from_fn(cpu, |i| {
            words.map(|row| size[i].checked_sub(1).map_or(0, |k| row[k as usize]))
        })
    }

    fn permute(self, source: impl Fn(usize) -> usize) -> Self {
        Self::new(from_fn(|i| self.0[source(i)]))
    }

    fn only_if(self, mask: Flags<N>) -> Self {
        Self::select(mask, self, Self::new([Fp::ZERO; N]))
    }

    #[cfg(gf255_combs)]
    fn merge(self, other: Self) -> Self {
        Self::select(self.is_zero(), other, self)
    }

    fn is_zero(self) -> Flags<N> {
        Flags(self.0.map(|x| x == Fp::ZERO))
    }

    fn is_odd(self) -> Flags<N> {
        Flags(self.0.map(|x| x.0 % 2 == 1))
    }

    fn loose(self) -> Counted<M, N> {
        Counted::new(|i| (self.0[i], 1))
    }

    fn mul_loose(&self, other: &Self) -> Counted<M, N> {
        (*self * *other).loose()
    }

    fn square_loose(&self) -> Counted<M, N> {
        self.mul_loose(self)
    }

    fn mul_small_loose(self, factor: u32) -> Counted<M, N> {
        self.mul_small_each(|_| factor)
    }

    fn square(&self) -> Self {
        *self * *self
    }

    fn invert(self) -> Self {
        Self::new(self.0.map(|x| Fp::ONE / x))
    }

    fn is_square(self) -> Flags<N> {
        Flags(self.0.map(|x| x.root().is_some()))
    }

    fn root_power(self) -> Self {
        let p = Fp::prime();
        Self::new(self.0.map(|x| x.pow(if p % 4 == 3 { (p + 1) / 4 } else { (p - 5) / 8 })))
    }
}

impl<M: Modulus, const N: usize> Shuffled for Tiny<M, N> {
    fn mul_shallow(self, other: Self) -> Counted<M, N> {
        self.mul_loose(&other)
    }

    #[cfg(feature = "qdsa25519")]
    fn square_shallow(self) -> Counted<M, N> {
        self.square_loose()
    }

    fn mul_small_each(self, factor: impl Fn(usize) -> u32) -> Counted<M, N> {
        self.mul_loose(&Self::new(from_fn(|i| Fp::new(factor(i)))))
    }
}

impl<M: Modulus> HalfOfEight for Tiny<M, 4> {
    type Eight = Tiny<M, 8>;

    fn join(self, high: Self) -> Tiny<M, 8> {
        Tiny::new(from_fn(|i| [self, high][i / 4].0[i % 4]))
    }

    fn low_half(eight: Counted<M, 8>) -> Counted<M, 4> {
        Counted::new(|i| eight.0[i])
    }

    fn carried_low_half(eight: &Tiny<M, 8>) -> Self {
        Self::new(from_fn(|i| eight.0[i]))
    }

    fn transposed(values: [Self; 4]) -> [Self; 4] {
        from_fn(|j| Self::new(values.map(|value| value.0[j])))
    }
}

#[test]
#[should_panic(expected = "too many units: [16]")]
fn finds_one_unit_too_many() {
    stand_in_for::<super::Minus<19>>(13);
    let x = Tiny::<super::Minus<19>>::new([Fp::ONE]);
    let fifteen = x.loose().shl(3) - (x + x).shl(1) - (x - x) - x;
    fifteen.carry();
    (fifteen - x).carry();
}

#[test]
#[should_panic(expected = "no proof runs the formula at curve/")]
fn finds_a_formula_that_did_not_run() {
    assert_all_carries_ran("curve");
}
