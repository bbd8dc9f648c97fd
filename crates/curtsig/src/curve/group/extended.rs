//! What the curves over GF(2^255 − c) share: points of four coordinates.

#[cfg(gf255_combs)]
use super::{AffinePoints, Curve, Points, Stored};
#[cfg(gf255_combs)]
use crate::ct::Masks;
use crate::ct::Select;
use crate::field::gf255::PrimeField;
#[cfg(gf255_combs)]
use crate::field::gf255::{Modulus, Numbers, ZERO};

/// A curve's point types, for a field of any width.
#[cfg(gf255_combs)]
pub(crate) trait PrimeCurve: Modulus + Curve {
    type Point<F: PrimeField<Modulus = Self>>: Extended<Field = F>;
    type Affine<F: PrimeField<Modulus = Self>>: AffinePoints<Sum = Self::Point<F>>;

    /// The factor, 1 or −1, by which negation multiplies each coordinate.
    const NEGATION: [i64; 4];
}

/// One point per lane, with its formulas. The rest of [`Points`] follows.
pub(crate) trait Extended: Copy {
    #[cfg(gf255_combs)]
    type Field: PrimeField<Modulus: PrimeCurve>;
    #[cfg(not(gf255_combs))]
    type Field: PrimeField;
    /// As [`Points::WINDOW`], if the field has several lanes.
    #[cfg(gf255_combs)]
    const WIDE_WINDOW: u32;

    /// In the order of a stored point.
    fn new(coordinates: [Self::Field; 4]) -> Self;
    fn coordinates(&self) -> [&Self::Field; 4];

    fn add_in_place(&mut self, other: &Self);
    fn double_in_place(&mut self, n: u32);
    /// Whether they are the same element.
    #[cfg(all(groups, gf255_combs))]
    fn equals(&self, other: &Self) -> <Self::Field as PrimeField>::Mask;

    #[cfg(gf255_combs)]
    #[inline(always)]
    fn endomorphism(&self) -> Self {
        unreachable!("scalars have one part")
    }
}

/// The point whose coordinate i is an expression in i. A closure might not be inlined.
macro_rules! each_coordinate {
    (|$i:ident| $value:expr) => {
        each_coordinate!($i, $value, 0 1 2 3)
    };
    ($i:ident, $value:expr, $($index:literal)*) => {
        Extended::new([$({
            let $i: usize = $index;
            $value
        }),*])
    };
}
#[cfg(all(lanes, gf255_combs))]
pub(super) use each_coordinate;

#[cfg(gf255_combs)]
impl<F: PrimeField<Modulus: PrimeCurve>, P: Extended<Field = F>> Points for P {
    type Curve = F::Modulus;
    type Cpu = F::Cpu;
    type Mask = F::Mask;
    const WINDOW: u32 = if F::LANES > 1 { P::WIDE_WINDOW } else { 5 };

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        self.coordinates()[0].cpu()
    }

    #[inline(always)]
    fn splat(cpu: F::Cpu, point: &Stored) -> Self {
        each_coordinate!(|i| F::splat(cpu, point[i]))
    }

    #[inline(always)]
    fn from_fn(cpu: F::Cpu, point: impl Fn(usize) -> Stored) -> Self {
        each_coordinate!(|i| F::from_fn(cpu, |lane| point(lane)[i]))
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Stored {
        let [a, b, c, d] = self.coordinates();
        [a.lane(index), b.lane(index), c.lane(index), d.lane(index)]
    }

    #[inline(always)]
    fn move_lanes(&self, source: impl Fn(usize) -> usize) -> Self {
        each_coordinate!(|i| self.coordinates()[i].permute(&source))
    }

    #[inline(always)]
    fn lookup(table: &[Self], index: Numbers<F>) -> Self {
        let mut found = Self::splat(table[0].cpu(), &[ZERO; 4]);
        if const { F::FILLS_THE_REGISTERS } {
            return each_coordinate!(|i| {
                let mut found = *found.coordinates()[i];
                for (number, entry) in table.iter().enumerate() {
                    found = found
                        .merge(entry.coordinates()[i].only_if(Masks::equals(index, number as u64)));
                }
                found
            });
        }
        for (number, entry) in table.iter().enumerate() {
            let (hit, entry) = (Masks::equals(index, number as u64), entry.coordinates());
            found = each_coordinate!(|i| found.coordinates()[i].merge(entry[i].only_if(hit)));
        }
        found
    }

    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        self.add_in_place(other);
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        self.double_in_place(n);
    }

    #[inline(always)]
    fn neg_if(&self, mask: F::Mask) -> Self {
        let (x, signs) = (self.coordinates(), F::Modulus::NEGATION);
        each_coordinate!(|i| if signs[i] < 0 { x[i].neg_if(mask) } else { *x[i] })
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        self.endomorphism()
    }
}

impl<F: PrimeField, P: Extended<Field = F>> Select<F::Mask> for P {
    #[inline(always)]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        each_coordinate!(|i| F::select(mask, *if_true.coordinates()[i], *if_false.coordinates()[i]))
    }
}
