//! The curve and its points, as the multiplications see them.

use super::super::{Curve25519, Field, Many, One};
use super::entry::{Entry, HALF};
use super::point::Point;
use super::{GENERATOR, NEUTRAL, tables};
use crate::arch::Portable;
use crate::ct::{Mask, Masks};
use crate::curve::multiply::base::base_tables;
use crate::curve::points::{Curve, CurveCpu, Points, Stored};
use crate::field::gf255::{Element, Numbers, PrimeCpu, PrimeField, ZERO};

/// A scalar is not split, so that it stays the same integer for a key outside the subgroup of P.
impl Curve for Curve25519 {
    type Entry = [Element; 3];

    const NEUTRAL: Stored = NEUTRAL;
    const GENERATOR: Stored = GENERATOR;
    const NEUTRAL_ENTRY: Self::Entry = [HALF, HALF, ZERO];
    base_tables!(Curve25519, tables, core::convert::identity);
    const KEY_TABLE_KIB: usize = 512;
}

/// A backend's fastest form of one point.
pub(crate) trait LoneCpu: PrimeCpu {
    type Lone: Points<Curve = Curve25519, Cpu = Self>;

    fn gather(wide: &Point<Many<Self>>) -> Self::Lone;
}

impl LoneCpu for Portable {
    type Lone = Point<One<Self>>;

    #[inline(always)]
    fn gather(wide: &Point<Many<Self>>) -> Self::Lone {
        *wide
    }
}

#[cfg(x86_simd)]
impl LoneCpu for crate::arch::Adx {
    type Lone = Point<One<Self>>;

    #[inline(always)]
    fn gather(wide: &Point<Many<Self>>) -> Self::Lone {
        *wide
    }
}

#[cfg(x86_simd)]
impl LoneCpu for crate::arch::Avx512 {
    type Lone = super::spread::Spread;

    #[inline(always)]
    fn gather(wide: &Point<Many<Self>>) -> Self::Lone {
        super::spread::gather(wide)
    }
}

impl<B: LoneCpu> CurveCpu<Curve25519> for B {
    type Narrow = B::Lone;
    type Chain = B::Lone;
    type Wide = Point<Many<B>>;
    type Affine = Entry<Many<B>>;

    #[inline(always)]
    fn gather(self, wide: &Self::Wide) -> B::Lone {
        <B as LoneCpu>::gather(wide)
    }

    #[inline(always)]
    fn equal(self, a: &Stored, b: &Stored) -> Mask {
        let (a, b) = (Point::<One<B>>::splat(self, a), Point::<One<B>>::splat(self, b));
        let same_x = a.X.mul_compact(b.Z).equals(b.X.mul_compact(a.Z));
        Masks::lane(same_x & a.Y.mul_compact(b.Z).equals(b.Y.mul_compact(a.Z)), 0)
    }
}

impl<F: Field> Points for Point<F> {
    type Curve = Curve25519;
    type Cpu = F::Cpu;
    type Mask = F::Mask;
    // An addition costs nearly two doublings, which outweighs the larger table.
    const WINDOW: u32 = 5;

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        self.X.cpu()
    }

    #[inline(always)]
    fn splat(cpu: F::Cpu, point: &Stored) -> Self {
        Self::splat(cpu, point)
    }

    #[inline(always)]
    fn from_fn(cpu: F::Cpu, point: impl Fn(usize) -> Stored) -> Self {
        Self::from_fn(cpu, point)
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Stored {
        Self::lane(self, index)
    }

    #[inline(always)]
    fn move_lanes(&self, source: impl Fn(usize) -> usize) -> Self {
        Self {
            X: self.X.permute(&source),
            Y: self.Y.permute(&source),
            Z: self.Z.permute(&source),
            T: self.T.permute(&source),
        }
    }

    #[inline(always)]
    fn lookup(table: &[Self], index: Numbers<F>) -> Self {
        scan(table, index)
    }

    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        Self::add_assign(self, other);
    }

    #[inline(always)]
    fn double_assign(&mut self, n: u32) {
        Self::double_assign(self, n);
    }

    #[inline(always)]
    fn neg_if(&self, mask: F::Mask) -> Self {
        Self::neg_if(self, mask)
    }

    #[inline(always)]
    fn zeta(&self) -> Self {
        unreachable!("a scalar has one part")
    }
}

#[inline(always)]
pub(super) fn scan<P: Points>(table: &[P], index: crate::curve::points::Numbers<P>) -> P {
    let mut found = table[0];
    for (i, &entry) in table.iter().enumerate().skip(1) {
        found = P::select(Masks::equals(index, i as u64), entry, found);
    }
    found
}
