//! Where whole batches are added up by chords.

use super::affine::Affine;
use super::{Gls254, MU};
use crate::arch::{BinaryCpu, Vector, enter};
use crate::curve::BATCH;
use crate::curve::arithmetic::{Claim, WholeBatch};
use crate::curve::group::tables::PublicTable;
use crate::curve::group::{Curve, Stored};
use crate::curve::multiply::chords;
use crate::curve::multiply::rows::{FEWEST_SECRETS, Multipliers};
use crate::scalar::Residue;

/// The fewest claims whose additions repay the inversions.
pub(super) const FEWEST_CLAIMS: usize = 12;

/// For each part, s has two chains and c has one.
const CHAINS: usize = 3 * BATCH;

/// With more than two lanes, additions cost so little that the inversions take most of the gain.
pub(super) const fn takes_chords<C: BinaryCpu>() -> bool {
    Gls254::BASE.is_some() && C::Many::LANES <= 2
}

impl<C: BinaryCpu> WholeBatch<Gls254> for C {
    #[inline(always)]
    fn mul_base_together(self, scalars: &[Residue<Gls254>], products: &mut [Stored]) -> bool {
        if const { takes_chords::<C>() } {
            if scalars.len() < FEWEST_SECRETS {
                return false;
            } else if const { C::Many::LANES == 1 } {
                chords::mul_base::<Affine<C::Many>, BATCH>(self, MU, scalars, products);
            } else {
                chords::mul_base::<Affine<C::Many>, { BATCH / 2 }>(self, MU, scalars, products);
            }
        }
        takes_chords::<C>()
    }

    #[inline(always)]
    fn recover_together_vartime(
        self,
        key: Option<&PublicTable<'_, Gls254>>,
        claims: &[Claim<Gls254>],
        found: &mut [Stored],
    ) -> bool {
        if const { takes_chords::<C>() } {
            claims.len() >= FEWEST_CLAIMS && recover_vartime(self, key, claims, found)
        } else {
            false
        }
    }
}

#[inline(always)]
fn recover_vartime<C: BinaryCpu>(
    cpu: C,
    key: Option<&PublicTable<'_, Gls254>>,
    claims: &[Claim<Gls254>],
    found: &mut [Stored],
) -> bool {
    enter!(apart: cpu, {
        let Some(base) = Gls254::BASE else { unreachable!("the callers have looked") };
        let (mut s, mut c) = (Multipliers::EMPTY, Multipliers::EMPTY);
        s.fill(claims, |claim| Gls254::split(&claim.s));
        let products: &[_] = if let Some(key) = key {
            c.fill(claims, |claim| claim.c);
            &[(&base.public, &s), (key, &c)]
        } else {
            &[(&base.public, &s)]
        };
        if const { C::Many::LANES == 1 } {
            chords::sum_vartime::<Affine<C::Many>, CHAINS>(cpu, products, found)
        } else {
            chords::sum_vartime::<Affine<C::Many>, { CHAINS / 2 }>(cpu, products, found)
        }
    })
}
