//! What a curve gives to the multiplications, which are written once for all curves.

#[cfg(all(gf255_combs, lanes))]
pub(crate) mod by_coordinates;
#[cfg(gf255)]
pub(crate) mod extended;
#[cfg(gf255_combs)]
pub(crate) mod layouts;
#[cfg(combs)]
mod points;
#[cfg(combs)]
pub(crate) mod tables;

use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::scalar::digits::{Multiplier, Shape};
use crate::scalar::{Order, Residue};
#[cfg(combs)]
pub(crate) use points::*;
#[cfg(combs)]
use tables::BaseTables;

/// An element of the curve's field, in memory.
pub(crate) type Element = [u64; 4];
/// A point in memory: its four extended coordinates, in a form that is the same for every backend.
pub(crate) type Stored = [Element; 4];

/// The scalars and points of a sum of products.
pub(crate) type Pairs<'a, C> = &'a mut dyn Iterator<Item = (Residue<C>, Stored)>;

/// Two coordinates, in a cache line of their own.
#[cfg(groups)]
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub(crate) [Element; 2]);

#[cfg(groups)]
impl AsRef<[Element]> for Line {
    fn as_ref(&self) -> &[Element] {
        &self.0
    }
}

#[cfg(groups)]
impl AsMut<[Element]> for Line {
    fn as_mut(&mut self) -> &mut [Element] {
        &mut self.0
    }
}

/// What a type needs, so that public types which hold one have these traits for every scheme.
pub trait Plain: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

/// The constants of a curve whose formulas are complete.
#[doc(hidden)]
pub trait Curve: Order + Plain {
    /// An affine point in a table.
    #[cfg(combs)]
    type Entry: AsRef<[Element]> + AsMut<[Element]> + Copy + Plain;

    const NEUTRAL: Stored;
    const GENERATOR: Stored;
    #[cfg(combs)]
    const NEUTRAL_ENTRY: Self::Entry;
    /// The words of a coordinate that stay together in a [`Column`](tables::Column).
    #[cfg(combs)]
    const ADJACENT_WORDS: usize = 1;
    /// `None` without the feature `tables`.
    #[cfg(combs)]
    const BASE: Option<BaseTables<Self::Entry>>;
    /// The most that a prepared key may take.
    #[cfg(combs)]
    const KEY_TABLE_KIB: usize;
    /// The same element, as a point whose multiples can be entries. Any double can.
    #[cfg(combs)]
    const FOR_TABLES: fn(crate::arch::Token, &Stored) -> Stored = |_, point| *point;

    /// Of what [`Self::split`] gives. Unless a curve says otherwise, that is the integer itself, and
    /// the order is barely above a power of two.
    const SCALAR: Shape = Shape { parts: 1, bits: 255 - Self::R[3].leading_zeros() };

    #[inline]
    fn split(k: &Residue<Self>) -> Multiplier {
        [*k.limbs(), [0; 4]]
    }
}
