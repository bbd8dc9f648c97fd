//! Multiplication of the generator: from its tables, or without them as for any other point.

use super::window;
use crate::curve::group::{AffinePoints, Curve, CurveBackend, Points};
use crate::scalar::digits::Multiplier;

/// k·G, for each item's k.
#[inline(always)]
pub(crate) fn mul<C: Curve, B: CurveBackend<C>, const SECRET: bool>(
    cpu: B,
    scalars: &[Multiplier],
) -> B::Many {
    if const { C::BASE.is_some() } {
        from_tables::<C, B, false, SECRET>(cpu, scalars)
    } else {
        window::mul::<_, false, true>(&Points::splat(cpu, &C::GENERATOR), scalars, C::SCALAR)
    }
}

/// The lanes of k·G, plus `more` lanes, which may as well be gathered with them.
#[inline(always)]
pub(crate) fn mul_lone<C: Curve, B: CurveBackend<C>, const SECRET: bool>(
    cpu: B,
    k: &Multiplier,
    more: Option<&B::Many>,
) -> B::Chain {
    let k = core::slice::from_ref(k);
    if const { C::BASE.is_some() } {
        let mut lanes = from_tables::<C, B, true, SECRET>(cpu, k);
        if let Some(more) = more {
            lanes.add_assign(more);
        }
        cpu.gather(&lanes)
    } else {
        let lanes =
            window::mul::<B::Chain, true, true>(&Points::splat(cpu, &C::GENERATOR), k, C::SCALAR);
        if let Some(more) = more { lanes.add(&cpu.gather(more)) } else { lanes }
    }
}

#[inline(always)]
fn from_tables<C: Curve, B: CurveBackend<C>, const LONE: bool, const SECRET: bool>(
    cpu: B,
    scalars: &[Multiplier],
) -> B::Many {
    let Some(tables) = C::BASE else { unreachable!("the callers have looked") };
    if const { !SECRET } {
        tables.public.mul_vartime::<B::Affine, LONE>(cpu, scalars)
    } else if const { if LONE { B::Affine::ROWS_OF_32_ALONE } else { B::Affine::ROWS_OF_32_IN_BATCH } }
    {
        tables.rows_of_32.mul::<B::Affine, LONE>(cpu, scalars)
    } else {
        tables.rows_of_16.mul::<B::Affine, LONE>(cpu, scalars)
    }
}
