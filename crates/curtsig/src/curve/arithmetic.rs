//! The arithmetic of a group on points in memory: each call picks the backend and the lanes.

use core::slice;

use super::group::tables::{PublicTable, SecretTable};
use super::group::{Curve, CurveBackend, Points, Stored};
#[cfg(feature = "alloc")]
use super::multiply::build::{FixedTable, KeyTable};
use super::multiply::many::Pairs;
use super::multiply::{self, base, finish, load, multipliers, store, window};
use crate::arch::{MAX_LANES, enter};
use crate::ct::Mask;
use crate::scalar::Residue;
use crate::scalar::digits::{Multiplier, Shape};

/// The numbers of a signature, which stand for the commitment s·G − c·Q.
#[derive(Clone, Copy)]
pub struct Claim<C> {
    pub(crate) c: Multiplier,
    pub(crate) s: Residue<C>,
}

/// Everything takes constant time unless its name says otherwise. Slices have equal lengths.
#[doc(hidden)]
pub trait Arithmetic: Curve {
    fn add(a: &Stored, b: &Stored) -> Stored;
    fn neg(point: &Stored) -> Stored;
    fn double_n(point: &Stored, n: u32) -> Stored;
    fn equal(a: &Stored, b: &Stored) -> Mask;

    /// Replaces each P by k·P.
    fn mul_each(points: &mut [Stored], k: &Residue<Self>);
    /// k·G for each k.
    fn mul_base_each(scalars: &[Residue<Self>], products: &mut [Stored]);
    /// The commitment that each claim stands for, under its key. Each c has that `shape`.
    fn recover_vartime(
        keys: &[&Stored],
        claims: &[Claim<Self>],
        shape: Shape,
        found: &mut [Stored],
    );
    fn sum_of_products(pairs: Pairs<'_, Self>) -> Stored;

    #[cfg(feature = "alloc")]
    fn sum_of_products_vartime(scalars: &[Residue<Self>], points: &[Stored]) -> Stored;
    #[cfg(feature = "alloc")]
    fn key_table(key: &Stored, shape: Shape) -> KeyTable<Self>;
    /// [`Self::recover_vartime`] under one key.
    fn recover_prepared_vartime(
        key: &PublicTable<'_, Self>,
        claims: &[Claim<Self>],
        found: &mut [Stored],
    );
    #[cfg(feature = "alloc")]
    fn fixed_table(point: &Stored) -> FixedTable;
    #[cfg(feature = "alloc")]
    fn mul_fixed(table: &FixedTable, k: &Residue<Self>) -> Stored;
}

/// Implements [`Arithmetic`] with the backends of `$dispatch`. Generic code would be compiled in
/// the user's crate, again for each, and in debug builds with every intrinsic a call.
macro_rules! arithmetic {
    ($curve:ty, $dispatch:ident) => {
        const _: () = {
            #[cfg(feature = "alloc")]
            use multiply::build::{FixedTable, KeyTable};
            use $crate::ct::Mask;
            use $crate::curve::arithmetic::{self as ops, Arithmetic, Claim};
            use $crate::curve::group::{CurveBackend, Points, Stored, tables};
            #[cfg(microcontroller)]
            use $crate::curve::in_place;
            use $crate::curve::multiply::{self, many::Pairs};
            use $crate::scalar::{Residue, digits::Shape};

            type C = $curve;

            impl Arithmetic for C {
                fn add(a: &Stored, b: &Stored) -> Stored {
                    $dispatch!(|cpu| {
                        let (a, b) = (ops::one::<C, _>(cpu, a), ops::one::<C, _>(cpu, b));
                        Points::lane(&Points::add(&a, &b), 0)
                    })
                }

                fn neg(point: &Stored) -> Stored {
                    $dispatch!(|cpu| Points::lane(&Points::neg(&ops::one::<C, _>(cpu, point)), 0))
                }

                fn double_n(point: &Stored, n: u32) -> Stored {
                    if n == 0 {
                        return *point;
                    }
                    $dispatch!(|cpu| Points::lane(
                        &Points::double_n(&ops::one::<C, _>(cpu, point), n),
                        0
                    ))
                }

                fn equal(a: &Stored, b: &Stored) -> Mask {
                    $dispatch!(|cpu| CurveBackend::<C>::equal(cpu, a, b))
                }

                fn mul_each(points: &mut [Stored], k: &Residue<C>) {
                    #[cfg(microcontroller)]
                    points.iter_mut().for_each(|point| in_place::mul(point, k));
                    #[cfg(not(microcontroller))]
                    $dispatch!(|cpu| ops::mul_each(cpu, points, k))
                }

                fn mul_base_each(scalars: &[Residue<C>], products: &mut [Stored]) {
                    #[cfg(microcontroller)]
                    if !cfg!(feature = "tables") {
                        let items = products.iter_mut().zip(scalars);
                        return items.for_each(|(product, k)| in_place::mul_base(product, k));
                    }
                    $dispatch!(|cpu| ops::mul_base_each(cpu, scalars, products))
                }

                fn recover_vartime(
                    keys: &[&Stored],
                    claims: &[Claim<C>],
                    shape: Shape,
                    found: &mut [Stored],
                ) {
                    #[cfg(microcontroller)]
                    for ((key, claim), found) in keys.iter().zip(claims).zip(found) {
                        in_place::recover_vartime(key, claim, shape, found);
                    }
                    #[cfg(not(microcontroller))]
                    $dispatch!(|cpu| ops::recover_vartime(cpu, keys, claims, shape, found))
                }

                fn sum_of_products(pairs: Pairs<'_, C>) -> Stored {
                    $dispatch!(|cpu| multiply::many::sum(cpu, pairs))
                }

                #[cfg(feature = "alloc")]
                fn sum_of_products_vartime(scalars: &[Residue<C>], points: &[Stored]) -> Stored {
                    $dispatch!(|cpu| multiply::buckets::sum_vartime(cpu, scalars, points))
                }

                #[cfg(feature = "alloc")]
                fn key_table(key: &Stored, shape: Shape) -> KeyTable<C> {
                    let (point, layout) =
                        (<C as Arithmetic>::neg(key), tables::PublicLayout::for_key::<C>(shape));
                    $dispatch!(|cpu| KeyTable::new(cpu, &point, layout))
                }

                fn recover_prepared_vartime(
                    key: &tables::PublicTable<'_, C>,
                    claims: &[Claim<C>],
                    found: &mut [Stored],
                ) {
                    $dispatch!(|cpu| ops::recover_prepared_vartime(cpu, key, claims, found))
                }

                #[cfg(feature = "alloc")]
                fn fixed_table(point: &Stored) -> FixedTable {
                    $dispatch!(|cpu| FixedTable::new::<C, _>(cpu, point))
                }

                #[cfg(feature = "alloc")]
                fn mul_fixed(table: &FixedTable, k: &Residue<C>) -> Stored {
                    $dispatch!(|cpu| ops::mul_fixed(cpu, table.view(), k))
                }
            }
        };
    };
}
pub(crate) use arithmetic;

#[inline(always)]
pub(crate) fn one<C: Curve, B: CurveBackend<C>>(cpu: B, point: &Stored) -> B::One {
    B::One::splat(cpu, point)
}

/// Whether the items of one vector go in its lanes. With one lane, no code for that is compiled.
macro_rules! in_lanes {
    ($backend:ident, $items:expr) => {
        (const { $backend::Many::LANES > 1 }) && $items.len() >= $backend::FEWEST_IN_LANES
    };
}

#[inline(always)]
pub(crate) fn mul_each<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    points: &mut [Stored],
    k: &Residue<C>,
) {
    let k = [C::split(k); MAX_LANES];
    for points in points.chunks_mut(B::Many::LANES) {
        if in_lanes!(B, points) {
            store(&window::mul::<B::Many, false, true>(&load(cpu, points), &k, C::SCALAR), points);
            continue;
        }
        for point in points {
            let lanes = B::Chain::splat(cpu, point);
            *point = finish(window::mul::<_, true, true>(&lanes, &k, C::SCALAR));
        }
    }
}

#[inline(always)]
pub(crate) fn mul_base_each<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    scalars: &[Residue<C>],
    products: &mut [Stored],
) {
    let lanes = B::Many::LANES;
    for (scalars, products) in scalars.chunks(lanes).zip(products.chunks_mut(lanes)) {
        if in_lanes!(B, scalars) {
            // Apart, since a lone signature pays for the depth of the stack that it wipes.
            enter!(apart: cpu, {
                store(&base::mul::<C, B, true>(cpu, &multipliers(scalars, C::split)), products)
            });
            continue;
        }
        for (k, product) in scalars.iter().zip(products) {
            *product = finish(base::mul_lone::<C, B, true>(cpu, &C::split(k), None));
        }
    }
}

#[inline(always)]
pub(crate) fn recover_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    keys: &[&Stored],
    claims: &[Claim<C>],
    shape: Shape,
    found: &mut [Stored],
) {
    let lanes = B::Many::LANES;
    let vectors = keys.chunks(lanes).zip(claims.chunks(lanes)).zip(found.chunks_mut(lanes));
    for ((keys, claims), found) in vectors {
        if in_lanes!(B, claims) {
            let c = multipliers(claims, |claim| claim.c);
            let s = multipliers(claims, |claim| C::split(&claim.s));
            let c_q = window::mul::<B::Many, false, false>(&load(cpu, keys), &c, shape);
            let mut sum = base::mul::<C, B, false>(cpu, &s);
            sum.add_assign(&c_q.neg());
            store(&sum, found);
            continue;
        }
        for ((key, claim), found) in keys.iter().zip(claims).zip(found) {
            let c_q = multiply::mul_lone_vartime::<B::Chain>(cpu, key, &claim.c, shape);
            let s_g = base::mul_lone::<C, B, false>(cpu, &C::split(&claim.s), None);
            *found = finish(s_g.add(&c_q.neg()));
        }
    }
}

/// `table` is that of −Q.
#[inline(always)]
pub(crate) fn recover_prepared_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    table: &PublicTable<'_, C>,
    claims: &[Claim<C>],
    found: &mut [Stored],
) {
    let lanes = B::Many::LANES;
    for (claims, found) in claims.chunks(lanes).zip(found.chunks_mut(lanes)) {
        if in_lanes!(B, claims) {
            let c = multipliers(claims, |claim| claim.c);
            let s = multipliers(claims, |claim| C::split(&claim.s));
            let mut sum = base::mul::<C, B, false>(cpu, &s);
            sum.add_assign(&table.mul_vartime::<B::Affine, false>(cpu, &c));
            store(&sum, found);
            continue;
        }
        for (claim, found) in claims.iter().zip(found) {
            let key_part = table.mul_vartime::<B::Affine, true>(cpu, slice::from_ref(&claim.c));
            *found =
                finish(base::mul_lone::<C, B, false>(cpu, &C::split(&claim.s), Some(&key_part)));
        }
    }
}

#[inline(always)]
pub(crate) fn mul_fixed<C: Curve, B: CurveBackend<C>, const N: usize>(
    cpu: B,
    table: SecretTable<'_, N>,
    k: &Residue<C>,
) -> Stored {
    finish(cpu.gather(&table.mul::<B::Affine, true>(cpu, &[C::split(k)])))
}
