//! The arithmetic of a group on points in memory: each call takes its token's backend, and picks
//! the lanes.

#[cfg(groups)]
use core::slice;

#[cfg(feature = "alloc")]
use super::TableSize;
#[cfg(groups)]
use super::group::AffinePoints;
#[cfg(groups)]
use super::group::tables::PublicTable;
#[cfg(all(groups, feature = "alloc"))]
use super::group::tables::SecretTable;
use super::group::{Curve, Pairs, Stored};
#[cfg(combs)]
use super::group::{CurveBackend, Points};
#[cfg(combs)]
use super::multiply::rows;
#[cfg(groups)]
use super::multiply::{self, base, finish, load, multipliers, store, window};
use crate::arch::Token;
#[cfg(groups)]
use crate::arch::{MAX_LANES, enter};
use crate::ct::Mask;
use crate::scalar::Residue;
#[cfg(groups)]
use crate::scalar::digits::Multiplier;
#[cfg(any(groups, feature = "alloc"))]
use crate::scalar::digits::Shape;

/// The numbers of a signature, which stand for the commitment s·G − c·Q.
#[cfg(groups)]
#[derive(Clone, Copy)]
pub struct Claim<C> {
    pub(crate) c: Multiplier,
    pub(crate) s: Residue<C>,
}

/// A backend's ways to work on up to [`BATCH`](super::BATCH) items together, where that is faster
/// than a vector at a time. Each tells whether it has done the work.
#[cfg(combs)]
pub(crate) trait WholeBatch<C: Curve>: CurveBackend<C> {
    /// k·G for each k. The answer depends only on how many there are.
    #[inline(always)]
    fn mul_base_together(self, scalars: &[Residue<C>], products: &mut [Stored]) -> bool {
        let is_worth_it = scalars.len() >= rows::FEWEST_SECRETS;
        if const { C::BASE.is_some() && Self::LOOKS_UP_MANY && Self::Many::LANES >= rows::FEWEST_LANES }
            && is_worth_it
        {
            if const { C::SCALAR.parts == 1 } {
                rows::mul_base::<Self::Affine, 1>(self, scalars, products);
            } else {
                rows::mul_base::<Self::Affine, 2>(self, scalars, products);
            }
            return true;
        }
        false
    }

    /// s·G for each claim, plus c times the point of `key` if there is one.
    #[cfg(groups)]
    #[inline(always)]
    fn recover_together_vartime(
        self,
        _key: Option<&PublicTable<'_, C>>,
        _claims: &[Claim<C>],
        _found: &mut [Stored],
    ) -> bool {
        false
    }
}

#[cfg(gf255_combs)]
impl<C: super::group::extended::PrimeCurve, B: CurveBackend<C>> WholeBatch<C> for B {}

/// The most points of one sum, so that an index fits 32 bits. Longer sums would gain little.
#[cfg(feature = "alloc")]
pub(crate) const MOST_POINTS: usize = 1 << (usize::BITS / 4 + 4);

/// Everything takes constant time unless its name says otherwise. Slices have equal lengths,
/// and those of `_each` and `recover_` at most [`BATCH`](super::BATCH) items.
#[doc(hidden)]
pub trait Arithmetic: Curve {
    /// The multiples of a point: for public scalars, and for secret ones.
    #[cfg(feature = "alloc")]
    type KeyTable: super::group::Plain;
    #[cfg(feature = "alloc")]
    type FixedTable: super::group::Plain;

    fn add(token: Token, a: &Stored, b: &Stored) -> Stored;
    fn neg(token: Token, point: &Stored) -> Stored;
    fn double_n(token: Token, point: &Stored, n: u32) -> Stored;
    fn equal(token: Token, a: &Stored, b: &Stored) -> Mask;

    /// Replaces each P by k·P.
    fn mul_each(token: Token, points: &mut [Stored], k: &Residue<Self>);
    /// k·G for each k.
    fn mul_base_each(token: Token, scalars: &[Residue<Self>], products: &mut [Stored]);
    /// The commitment that each claim stands for, under its key. Each c has that `shape`.
    #[cfg(groups)]
    fn recover_vartime(
        token: Token,
        keys: &[&Stored],
        claims: &[Claim<Self>],
        shape: Shape,
        found: &mut [Stored],
    );
    fn sum_of_products(token: Token, pairs: Pairs<'_, Self>) -> Stored;

    #[cfg(feature = "alloc")]
    fn sum_of_products_vartime(
        token: Token,
        scalars: &[Residue<Self>],
        points: &[Stored],
    ) -> Stored;
    #[cfg(feature = "alloc")]
    fn key_table(token: Token, key: &Stored, shape: Shape, size: TableSize) -> Self::KeyTable;
    #[cfg(all(groups, feature = "alloc"))]
    fn view(table: &Self::KeyTable) -> PublicTable<'_, Self>;
    /// [`Self::recover_vartime`] under one key.
    #[cfg(groups)]
    fn recover_prepared_vartime(
        token: Token,
        key: &PublicTable<'_, Self>,
        claims: &[Claim<Self>],
        found: &mut [Stored],
    );
    /// [`Self::recover_vartime`], with a table for each key. They have one size.
    #[cfg(all(groups, feature = "alloc"))]
    fn recover_each_prepared_vartime(
        token: Token,
        keys: &[PublicTable<'_, Self>],
        claims: &[Claim<Self>],
        found: &mut [Stored],
    );
    #[cfg(feature = "alloc")]
    fn fixed_table(token: Token, point: &Stored) -> Self::FixedTable;
    #[cfg(feature = "alloc")]
    fn mul_fixed(token: Token, table: &Self::FixedTable, k: &Residue<Self>) -> Stored;
}

/// Implements [`Arithmetic`] with the backends of `$dispatch`, and of `$dispatch_public` for
/// batches in which nothing is secret. `$base` and `$point` name its multiplications as a
/// microcontroller's `Callee`. Generic code would be compiled in the user's crate, again for each,
/// and in debug builds with every intrinsic a call.
#[cfg(groups)]
macro_rules! arithmetic {
    ($curve:ty, $dispatch:ident, $dispatch_public:ident, [$base:ident, $point:ident]) => {
        const _: () = {
            use $crate::arch::{Callee, SCARCE_STACK, Token};
            use $crate::ct::Mask;
            use $crate::curve::arithmetic::{self as ops, Arithmetic, Claim, Keys};
            use $crate::curve::group::{CurveBackend, Pairs, Points, Stored, tables};
            use $crate::curve::in_place;
            use $crate::curve::multiply;
            use $crate::scalar::{Residue, digits::Shape};
            #[cfg(feature = "alloc")]
            use {
                multiply::build::{FixedTable, KeyTable},
                $crate::curve::group::Curve,
            };

            type C = $curve;

            fn recover_in_lanes_vartime(
                token: Token,
                keys: Keys<'_, C>,
                claims: &[Claim<C>],
                found: &mut [Stored],
            ) -> usize {
                match claims {
                    [_] => 0,
                    _ => $dispatch_public!(token, |cpu| ops::recover_in_lanes_vartime(
                        cpu, keys, claims, found
                    )),
                }
            }

            impl Arithmetic for C {
                #[cfg(feature = "alloc")]
                type KeyTable = KeyTable<C>;
                #[cfg(feature = "alloc")]
                type FixedTable = FixedTable;

                fn add(token: Token, a: &Stored, b: &Stored) -> Stored {
                    $dispatch!(token, |cpu| {
                        let (a, b) = (ops::one::<C, _>(cpu, a), ops::one::<C, _>(cpu, b));
                        Points::lane(&Points::add(&a, &b), 0)
                    })
                }

                fn neg(token: Token, point: &Stored) -> Stored {
                    $dispatch!(token, |cpu| Points::lane(
                        &Points::neg(&ops::one::<C, _>(cpu, point)),
                        0
                    ))
                }

                fn double_n(token: Token, point: &Stored, n: u32) -> Stored {
                    if n == 0 {
                        return *point;
                    }
                    $dispatch!(token, |cpu| Points::lane(
                        &Points::double_n(&ops::one::<C, _>(cpu, point), n),
                        0
                    ))
                }

                fn equal(token: Token, a: &Stored, b: &Stored) -> Mask {
                    $dispatch!(token, |cpu| CurveBackend::<C>::equal(cpu, a, b))
                }

                fn mul_each(token: Token, points: &mut [Stored], k: &Residue<C>) {
                    $crate::arch::require_constant_time();
                    if SCARCE_STACK {
                        token.expect(Callee::$point);
                        return in_place::mul(&mut points[0], k);
                    }
                    $dispatch!(token, |cpu| ops::mul_each(cpu, points, k))
                }

                fn mul_base_each(token: Token, scalars: &[Residue<C>], products: &mut [Stored]) {
                    $crate::arch::require_constant_time();
                    if const { SCARCE_STACK && !cfg!(feature = "tables") } {
                        token.expect(Callee::$base);
                        return in_place::mul_base(&mut products[0], &scalars[0]);
                    }
                    token.expect(match Callee::$base {
                        Callee::BinaryBase => Callee::BinaryComb,
                        _ if <C as $crate::curve::group::Curve>::SCALAR.parts == 2 => {
                            Callee::CombOnE
                        }
                        _ => Callee::CombOnS,
                    });
                    $dispatch!(token, |cpu| ops::mul_base_each(cpu, scalars, products))
                }

                fn recover_vartime(
                    token: Token,
                    keys: &[&Stored],
                    claims: &[Claim<C>],
                    shape: Shape,
                    found: &mut [Stored],
                ) {
                    if SCARCE_STACK {
                        for ((key, claim), found) in keys.iter().zip(claims).zip(found) {
                            in_place::recover_vartime(key, claim, shape, found);
                        }
                        return;
                    }
                    let done =
                        recover_in_lanes_vartime(token, Keys::Each(keys, shape), claims, found);
                    $dispatch!(token, |cpu| for i in done..claims.len() {
                        found[i] = ops::recover_lone_vartime(cpu, keys[i], &claims[i], shape);
                    })
                }

                fn sum_of_products(token: Token, pairs: Pairs<'_, C>) -> Stored {
                    $dispatch!(token, |cpu| multiply::many::sum(cpu, pairs))
                }

                #[cfg(feature = "alloc")]
                fn sum_of_products_vartime(
                    token: Token,
                    scalars: &[Residue<C>],
                    points: &[Stored],
                ) -> Stored {
                    $dispatch!(token, |cpu| multiply::buckets::sum_vartime(cpu, scalars, points))
                }

                #[cfg(feature = "alloc")]
                fn key_table(
                    token: Token,
                    key: &Stored,
                    shape: Shape,
                    size: $crate::curve::TableSize,
                ) -> KeyTable<C> {
                    let point = C::FOR_TABLES(token, &<C as Arithmetic>::neg(token, key));
                    let layout = tables::PublicLayout::for_key::<C>(shape, size);
                    $dispatch!(token, |cpu| KeyTable::new(cpu, &point, layout))
                }

                #[cfg(feature = "alloc")]
                #[inline]
                fn view(table: &KeyTable<C>) -> tables::PublicTable<'_, C> {
                    table.view()
                }

                fn recover_prepared_vartime(
                    token: Token,
                    key: &tables::PublicTable<'_, C>,
                    claims: &[Claim<C>],
                    found: &mut [Stored],
                ) {
                    let done = recover_in_lanes_vartime(token, Keys::Prepared(key), claims, found);
                    $dispatch!(token, |cpu| for i in done..claims.len() {
                        found[i] = ops::recover_lone_prepared_vartime(cpu, key, &claims[i]);
                    })
                }

                #[cfg(feature = "alloc")]
                fn recover_each_prepared_vartime(
                    token: Token,
                    keys: &[tables::PublicTable<'_, C>],
                    claims: &[Claim<C>],
                    found: &mut [Stored],
                ) {
                    let done = $dispatch_public!(token, |cpu| ops::recover_each_in_lanes_vartime(
                        cpu, keys, claims, found
                    ));
                    for i in done..claims.len() {
                        Self::recover_prepared_vartime(
                            token,
                            &keys[i],
                            &claims[i..=i],
                            &mut found[i..=i],
                        );
                    }
                }

                #[cfg(feature = "alloc")]
                fn fixed_table(token: Token, point: &Stored) -> FixedTable {
                    let point = C::FOR_TABLES(token, point);
                    $dispatch!(token, |cpu| FixedTable::new::<C, _>(cpu, &point))
                }

                #[cfg(feature = "alloc")]
                fn mul_fixed(token: Token, table: &FixedTable, k: &Residue<C>) -> Stored {
                    $dispatch!(token, |cpu| ops::mul_fixed(cpu, table.view(), k))
                }
            }
        };
    };
}
#[cfg(groups)]
pub(crate) use arithmetic;

#[cfg(groups)]
#[inline(always)]
pub(crate) fn one<C: Curve, B: CurveBackend<C>>(cpu: B, point: &Stored) -> B::One {
    B::One::splat(cpu, point)
}

/// Whether the items of one vector go in its lanes. With one lane, no code for that is compiled.
#[cfg(groups)]
macro_rules! in_lanes {
    ($backend:ident, $items:expr) => {
        (const { $backend::Many::LANES > 1 }) && $items.len() >= $backend::FEWEST_IN_LANES
    };
}

#[cfg(groups)]
#[inline(always)]
pub(crate) fn mul_each<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    points: &mut [Stored],
    k: &Residue<C>,
) {
    let k = [C::split(k); MAX_LANES];
    for points in points.chunks_mut(B::Many::LANES) {
        if in_lanes!(B, points) {
            // Apart, since a lone item pays for the depth of the stack that it wipes.
            enter!(apart: cpu, {
                store(&window::mul::<B::Many, false, true>(&load(cpu, points), &k, C::SCALAR), points)
            });
            continue;
        }
        for point in points {
            let lanes = B::Chain::splat(cpu, point);
            *point = finish(window::mul::<_, true, true>(&lanes, &k, C::SCALAR));
        }
    }
}

#[cfg(groups)]
#[inline(always)]
pub(crate) fn mul_base_each<C: Curve, B: WholeBatch<C>>(
    cpu: B,
    scalars: &[Residue<C>],
    products: &mut [Stored],
) {
    if cpu.mul_base_together(scalars, products) {
        return;
    }
    let lanes = B::Many::LANES;
    for (scalars, products) in scalars.chunks(lanes).zip(products.chunks_mut(lanes)) {
        if in_lanes!(B, scalars) {
            // Apart, for the same reason.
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

/// The keys of some claims.
#[cfg(groups)]
#[derive(Clone, Copy)]
pub(crate) enum Keys<'a, C: Curve> {
    /// One for each, and the shape of c.
    Each(&'a [&'a Stored], Shape),
    /// The table of −Q.
    Prepared(&'a PublicTable<'a, C>),
}

/// Recovers the first commitments, as many as gain from each other, and tells how many those are.
#[cfg(groups)]
#[inline(always)]
pub(crate) fn recover_in_lanes_vartime<C: Curve, B: WholeBatch<C>>(
    cpu: B,
    keys: Keys<'_, C>,
    claims: &[Claim<C>],
    found: &mut [Stored],
) -> usize {
    let table = if let Keys::Prepared(table) = keys { Some(table) } else { None };
    if cpu.recover_together_vartime(table, claims, found) {
        if let Keys::Each(keys, shape) = keys {
            subtract_products_vartime(cpu, keys, claims, shape, found);
        }
        return claims.len();
    }
    if const { B::Many::LANES == 1 } {
        return 0;
    }
    let (lanes, count) = (B::Many::LANES, B::in_lanes(claims.len()));
    for first in (0..count).step_by(lanes) {
        let c = multipliers(&claims[first..count.min(first + lanes)], |claim| claim.c);
        let s = multipliers(&claims[first..count.min(first + lanes)], |claim| C::split(&claim.s));
        let mut sum = if const { B::Affine::ONE_RUNNING_SUM && C::BASE.is_some() } {
            let base = C::BASE.expect("there are tables").public;
            let products = [(&base, &s[..]), (table.unwrap_or(&base), &c[..])];
            let count = 1 + usize::from(table.is_some());
            PublicTable::<C>::sum_vartime::<B::Affine>(cpu, &products[..count])
        } else {
            base::mul::<C, B, false>(cpu, &s)
        };
        match keys {
            Keys::Each(keys, shape) => {
                let keys = load(cpu, &keys[first..]);
                sum.add_assign(&window::mul::<B::Many, false, false>(&keys, &c, shape).neg());
            }
            Keys::Prepared(table) => {
                if const { !B::Affine::ONE_RUNNING_SUM || C::BASE.is_none() } {
                    sum.add_assign(&table.mul_vartime::<B::Affine, false>(cpu, &c));
                }
            }
        }
        store(&sum, &mut found[first..]);
    }
    count
}

/// As [`recover_in_lanes_vartime`], with the table of −Q for each claim.
#[cfg(all(groups, feature = "alloc"))]
#[inline(always)]
pub(crate) fn recover_each_in_lanes_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    minus_keys: &[PublicTable<'_, C>],
    claims: &[Claim<C>],
    found: &mut [Stored],
) -> usize {
    if const { B::Many::LANES == 1 } {
        return 0;
    }
    let (lanes, count) = (B::Many::LANES, B::in_lanes(claims.len()));
    for (first, claims) in (0..).step_by(lanes).zip(claims[..count].chunks(lanes)) {
        let c = multipliers(claims, |claim| claim.c);
        let mut sum =
            PublicTable::<C>::mul_each_vartime::<B::Affine>(cpu, &minus_keys[first..], &c);
        sum.add_assign(&base::mul::<C, B, false>(
            cpu,
            &multipliers(claims, |claim| C::split(&claim.s)),
        ));
        store(&sum, &mut found[first..]);
    }
    count
}

/// Takes c·Q from each of the points.
#[cfg(groups)]
#[inline(always)]
fn subtract_products_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    keys: &[&Stored],
    claims: &[Claim<C>],
    shape: Shape,
    points: &mut [Stored],
) {
    let lanes = B::Many::LANES;
    for (first, points) in (0..).step_by(lanes).zip(points.chunks_mut(lanes)) {
        let c = multipliers(&claims[first..][..points.len()], |claim| claim.c);
        let c_q: B::Many = if const { B::Many::LANES == 1 } {
            multiply::mul_lone_vartime(cpu, keys[first], &c[0], shape)
        } else {
            window::mul::<_, false, false>(&load(cpu, &keys[first..]), &c, shape)
        };
        store(&c_q.neg().add(&load(cpu, points)), points);
    }
}

#[cfg(groups)]
#[inline(always)]
pub(crate) fn recover_lone_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    key: &Stored,
    Claim { c, s }: &Claim<C>,
    shape: Shape,
) -> Stored {
    let c_q = multiply::mul_lone_vartime::<B::Chain>(cpu, key, c, shape);
    finish(base::mul_lone::<C, B, false>(cpu, &C::split(s), None).add(&c_q.neg()))
}

/// Apart from the above, so that a program that prepares no key links none of this.
#[cfg(groups)]
#[inline(always)]
pub(crate) fn recover_lone_prepared_vartime<C: Curve, B: CurveBackend<C>>(
    cpu: B,
    minus_key: &PublicTable<'_, C>,
    Claim { c, s }: &Claim<C>,
) -> Stored {
    let minus_c_q = minus_key.mul_vartime::<B::Affine, true>(cpu, slice::from_ref(c));
    finish(base::mul_lone::<C, B, false>(cpu, &C::split(s), Some(&minus_c_q)))
}

#[cfg(all(groups, feature = "alloc"))]
#[inline(always)]
pub(crate) fn mul_fixed<C: Curve, B: CurveBackend<C>, const N: usize>(
    cpu: B,
    table: SecretTable<'_, N>,
    k: &Residue<C>,
) -> Stored {
    finish(cpu.gather(&table.mul::<B::Affine, true>(cpu, &[C::split(k)])))
}
