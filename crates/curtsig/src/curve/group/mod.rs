//! What a curve gives to the multiplications, which are written once for all curves.

#[cfg(all(gf255, lanes))]
pub(crate) mod by_coordinates;
#[cfg(gf255)]
pub(crate) mod extended;
#[cfg(gf255)]
pub(crate) mod layouts;
mod points;
pub(crate) mod tables;

use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::scalar::digits::{Multiplier, Shape};
use crate::scalar::{Order, Residue};
pub(crate) use points::*;
use tables::BaseTables;

/// An element of the curve's field, in memory.
pub(crate) type Element = [u64; 4];
/// A point in memory: its four extended coordinates, in a form that is the same for every backend.
pub(crate) type Stored = [Element; 4];

/// Two coordinates, in a cache line of their own.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub(crate) [Element; 2]);

impl AsRef<[Element]> for Line {
    fn as_ref(&self) -> &[Element] {
        &self.0
    }
}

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
    type Entry: AsRef<[Element]> + AsMut<[Element]> + Copy + Plain;

    const NEUTRAL: Stored;
    const GENERATOR: Stored;
    const NEUTRAL_ENTRY: Self::Entry;
    /// The words of a coordinate that stay together in a [`Column`](tables::Column).
    const ADJACENT_WORDS: usize = 1;
    /// `None` without the feature `tables`.
    const BASE: Option<BaseTables<Self::Entry>>;
    /// The most that a prepared key may take.
    const KEY_TABLE_KIB: usize;
    /// The same element, as a point whose multiples can be entries. Any double can.
    const FOR_TABLES: fn(crate::arch::Token, &Stored) -> Stored = |_, point| *point;

    /// Of what [`Self::split`] gives. Unless a curve says otherwise, that is the integer itself, and
    /// the order is barely above a power of two.
    const SCALAR: Shape = Shape { parts: 1, bits: 255 - Self::R[3].leading_zeros() };

    #[inline]
    fn split(k: &Residue<Self>) -> Multiplier {
        [*k.limbs(), [0; 4]]
    }
}
