//! Multiplication of the generator: from its tables, or without them as for any other point.

use super::{PublicTable, SecretTable, window};
use crate::curve::points::{AffinePoints, Curve, CurveCpu, Points};
use crate::scalar::digits::Multiplier;

/// The generated multiples of a generator.
pub struct BaseTables<C: Curve> {
    pub(crate) short_rows: SecretTable<'static, 16>,
    pub(crate) long_rows: SecretTable<'static, 32>,
    pub(crate) public: PublicTable<'static, C>,
}

/// Defines `BASE`, from the lists that `cargo xtask tables` writes to the module `tables`.
/// `$entry` makes a curve's `Entry` of an array of coordinates.
macro_rules! base_tables {
    ($curve:ty, $($tables:ident)::+, $entry:expr) => {
        #[cfg(not(feature = "tables"))]
        const BASE: Option<$crate::curve::multiply::BaseTables<$curve>> = None;
        #[cfg(feature = "tables")]
        const BASE: Option<$crate::curve::multiply::BaseTables<$curve>> = {
            use $crate::curve::multiply::*;
            use $crate::curve::points::Curve;
            use $($tables)::+::{PUBLIC, PUBLIC_WIDTH, WIDTH_5, WIDTH_6};

            const K: usize = WIDTH_5[0].len();
            const LAYOUT: PublicLayout =
                PublicLayout { shape: <$curve>::SCALAR, width: PUBLIC_WIDTH };
            static SHORT: [Column<16>; WIDTH_5.len() * K / 16] =
                columns::<$curve, _, _, _>(&WIDTH_5);
            static LONG: [Column<32>; WIDTH_6.len() * K / 32] =
                columns::<$curve, _, _, _>(&WIDTH_6);
            static ENTRIES: [<$curve as Curve>::Entry; LAYOUT.entries()] = {
                let (mut entries, mut i) = ([<$curve>::NEUTRAL_ENTRY; _], 0);
                assert!(PUBLIC.len() + 1 == LAYOUT.entries());
                while i < PUBLIC.len() {
                    entries[i + 1] = $entry(PUBLIC[i]);
                    i += 1;
                }
                entries
            };
            Some(BaseTables {
                short_rows: SecretTable(&SHORT),
                long_rows: SecretTable(&LONG),
                public: PublicTable { layout: LAYOUT, entries: &ENTRIES },
            })
        };
    };
}
pub(crate) use base_tables;

/// k·G, for each item's k.
#[inline(always)]
pub(crate) fn mul<C: Curve, B: CurveCpu<C>, const SECRET: bool>(
    cpu: B,
    scalars: &[Multiplier],
) -> B::Wide {
    if const { C::BASE.is_some() } {
        from_tables::<C, B, false, SECRET>(cpu, scalars)
    } else {
        window::mul::<_, false, true>(&Points::splat(cpu, &C::GENERATOR), scalars, C::SCALAR)
    }
}

/// The lanes of k·G, plus `more` lanes, which may as well be gathered with them.
#[inline(always)]
pub(crate) fn mul_lone<C: Curve, B: CurveCpu<C>, const SECRET: bool>(
    cpu: B,
    k: &Multiplier,
    more: Option<&B::Wide>,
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
fn from_tables<C: Curve, B: CurveCpu<C>, const LONE: bool, const SECRET: bool>(
    cpu: B,
    scalars: &[Multiplier],
) -> B::Wide {
    let Some(tables) = C::BASE else { unreachable!("the callers have looked") };
    if const { !SECRET } {
        tables.public.mul_vartime::<B::Affine, LONE>(cpu, scalars)
    } else if const { if LONE { B::Affine::LONG_ROWS_ALONE } else { B::Affine::LONG_ROWS_IN_BATCH } }
    {
        tables.long_rows.mul::<B::Affine, LONE>(cpu, scalars)
    } else {
        tables.short_rows.mul::<B::Affine, LONE>(cpu, scalars)
    }
}
