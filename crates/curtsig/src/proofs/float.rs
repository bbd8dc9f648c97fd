//! A double that stands for all the values it can take, exactly.
//!
//! It is a sum of multiples of *atoms*, each of which has a bound on its size: 1, an unknown integer,
//! a product of two such, or the error of one rounding. So the FMA that finds a product's rest
//! cancels all but that error, as it does in the CPU.

use std::{cell::RefCell, collections::BTreeMap, vec::Vec};

use num_bigint::{BigInt, Sign};

use crate::arch::{Floats, Scheduled};

/// Multiples are integers over 2 to this power.
const POINT: u32 = 256;

/// The unknowns that an atom is the product of, in order.
type Atom = Vec<usize>;

#[derive(Clone, Default)]
pub(crate) struct Sum {
    multiples: BTreeMap<Atom, BigInt>,
    /// Its value is a multiple of 2 to this power. Zero has none.
    grain: Option<i64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Float(usize);

std::thread_local! {
    static SUMS: RefCell<Vec<Sum>> = const { RefCell::new(Vec::new()) };
    /// Twice the bound of each unknown.
    static WIDTHS: RefCell<Vec<BigInt>> = const { RefCell::new(Vec::new()) };
}

impl Sum {
    fn unknown(width: BigInt) -> Self {
        let atom = WIDTHS.with_borrow_mut(|widths| (widths.push(width), widths.len() - 1).1);
        Self { multiples: [(std::vec![atom], BigInt::from(1) << POINT)].into(), grain: Some(0) }
    }

    /// `integer`·2^`exponent`.
    pub(crate) fn constant(integer: i64, exponent: i64) -> Self {
        let multiple = BigInt::from(integer) << (exponent + i64::from(POINT));
        let grain = (integer != 0).then(|| exponent + i64::from(integer.trailing_zeros()));
        Self { multiples: [(Vec::new(), multiple)].into(), grain }
    }

    pub(crate) fn plus(mut self, other: &Self) -> Self {
        for (atom, multiple) in &other.multiples {
            *self.multiples.entry(atom.clone()).or_default() += multiple;
        }
        Self { grain: self.grain.into_iter().chain(other.grain).min(), ..self }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let mut multiples = BTreeMap::<Atom, BigInt>::new();
        for ((a, x), (b, y)) in
            self.multiples.iter().flat_map(|a| other.multiples.iter().map(move |b| (a, b)))
        {
            let (mut atom, multiple) = ([&a[..], b].concat(), x * y);
            atom.sort_unstable();
            assert!(multiple.trailing_zeros().is_none_or(|zeros| zeros >= POINT.into()));
            *multiples.entry(atom).or_default() += multiple >> POINT;
        }
        Self { multiples, grain: self.grain.zip(other.grain).map(|(a, b)| a + b) }
    }

    /// The least and the greatest size, rounded outwards.
    fn sizes(&self) -> [BigInt; 2] {
        let (mut middle, mut reach) = (BigInt::ZERO, BigInt::ZERO);
        for (atom, multiple) in &self.multiples {
            let size = BigInt::from(multiple.magnitude().clone());
            let widths: BigInt = WIDTHS.with_borrow(|all| atom.iter().map(|&i| &all[i]).product());
            *(if atom.is_empty() { &mut middle } else { &mut reach }) +=
                (size * widths) >> atom.len();
        }
        [(&middle - &reach).max(BigInt::ZERO) >> POINT, ((middle + reach - 1) >> POINT) + 1]
    }

    /// The nearest double, which has 53 bits.
    fn rounded(self) -> Float {
        let [least, most] = self.sizes();
        let last_place = |size: &BigInt| size.bits() as i64 - 53;
        if self.grain.is_none_or(|grain| last_place(&most) <= grain) {
            return self.stored();
        }
        let error = Self::unknown(1.into()).times(&Self::constant(1, last_place(&most)));
        let grain = self.grain.max((least.sign() == Sign::Plus).then(|| last_place(&least)));
        Self { grain, ..self.plus(&error) }.stored()
    }

    fn stored(self) -> Float {
        Float(SUMS.with_borrow_mut(|sums| (sums.push(self), sums.len() - 1).1))
    }

    /// Whether it is a multiple of the odd `modulus`, whatever its atoms are.
    pub(crate) fn is_multiple_of(&self, modulus: &BigInt) -> bool {
        self.multiples.values().all(|multiple| multiple % modulus == BigInt::ZERO)
    }
}

impl Float {
    /// Any integer of at most that size.
    pub(crate) fn unknown(most: u64) -> Self {
        Sum::unknown(BigInt::from(most) * 2).stored()
    }

    pub(crate) fn sum(self) -> Sum {
        SUMS.with_borrow(|sums| sums[self.0].clone())
    }

    #[track_caller]
    pub(crate) fn assert_is_integer_up_to(self, most: u64) {
        assert!(self.sum().grain.is_none_or(|grain| grain >= 0), "a limb is no integer");
        assert!(self.sum().sizes()[1] <= most.into(), "a limb is too large");
    }
}

impl Scheduled for Float {}

impl Floats for Float {
    #[inline(never)]
    fn constant(self, value: f64) -> Self {
        let (exponent, fraction) =
            ((value.to_bits() >> 52 & 0x7FF) as i64, value.to_bits() & !0 >> 12);
        let integer = if value == 0.0 { 0 } else { (fraction | 1 << 52) as i64 };
        Sum::constant(integer * value.signum() as i64, (exponent - 1075).max(-128)).stored()
    }

    #[inline(never)]
    fn plus(self, other: Self) -> Self {
        self.sum().plus(&other.sum()).rounded()
    }

    #[inline(never)]
    fn minus(self, other: Self) -> Self {
        other.mul_add(self.constant(-1.0), self)
    }

    #[inline(never)]
    fn times(self, other: Self) -> Self {
        self.sum().times(&other.sum()).rounded()
    }

    #[inline(never)]
    fn mul_add(self, factor: Self, addend: Self) -> Self {
        self.sum().times(&factor.sum()).plus(&addend.sum()).rounded()
    }
}
