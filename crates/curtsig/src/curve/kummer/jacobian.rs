//! The group above the surface: the Jacobian of a curve y² = x⁵ + f₃x³ + f₂x² + f₁x + f₀. Only
//! there can the multiples of the base point be added up from a table.
//!
//! The formulas are those of Hisil and Costello, "Jacobian Coordinates on Genus 2 Curves". They
//! fail if the two divisors share an x, or their sum has degree below 2; [`Divisor::project`] then
//! gives zeros.

use super::tables::PROJECTION;
use crate::field::gf127::{Gf127, LazyField};

/// (q, r, s, t): the divisor (x² + qx + r, sx + t).
pub(super) type Mumford<F> = [F; 4];

/// Z², Z³W and W², for the denominators Z², Z⁴, Z³W and Z⁵W of q, r, s and t.
#[derive(Clone, Copy)]
pub(super) struct Scale<F>(pub(super) [F; 3]);

#[derive(Clone, Copy)]
pub(super) struct Divisor<F> {
    pub(super) numerators: Mumford<F>,
    pub(super) scale: Scale<F>,
}

#[inline(always)]
fn mul<F: LazyField>(a: &F, b: &F) -> F {
    a.reduced_product(b)
}

/// The numerators of the same divisor, once Z² and Z³W are multiplied by `zz` and `zzzw`.
#[inline(always)]
fn rescale<F: LazyField>([q, r, s, t]: &Mumford<F>, zz: &F, zzzw: &F) -> Mumford<F> {
    let (zzzz, zzzzzw) = (zz.reduced_square(), mul(zz, zzzw));
    [mul(zz, q), mul(&zzzz, r), mul(zzzw, s), mul(&zzzzzw, t)]
}

impl<F: LazyField> Divisor<F> {
    #[inline(always)]
    pub(super) fn new(affine: Mumford<F>) -> Self {
        Self { numerators: affine, scale: Scale([affine[0].splat(Gf127::ONE); 3]) }
    }

    #[cfg(lanes)]
    #[inline(always)]
    pub(super) fn elements(&mut self) -> [&mut F; 7] {
        let Self { numerators: [q, r, s, t], scale: Scale([zz, zzzw, ww]) } = self;
        [q, r, s, t, zz, zzzw, ww]
    }

    /// Gives `self` and `other` the same scale, and returns the numerators of `other`.
    /// Cost: 13M + 2S.
    #[cfg(lanes)]
    #[inline(always)]
    pub(super) fn share_scale(&mut self, other: &Self) -> Mumford<F> {
        let (Scale(ours), Scale(theirs)) = (self.scale, other.scale);
        self.numerators = rescale(&self.numerators, &theirs[0], &theirs[1]);
        self.scale = Scale([
            mul(&ours[0], &theirs[0]),
            mul(&ours[1], &theirs[1]),
            mul(&ours[2], &theirs[2]),
        ]);
        rescale(&other.numerators, &ours[0], &ours[1])
    }

    /// The numerators of an affine divisor, at the scale of `self`. Cost: 5M + 1S.
    #[inline(always)]
    pub(super) fn at_our_scale(&self, affine: &Mumford<F>) -> Mumford<F> {
        rescale(affine, &self.scale.0[0], &self.scale.0[1])
    }

    /// Adds the divisor that has these numerators and our scale. Cost: 26M + 4S.
    #[inline(always)]
    pub(super) fn add(&mut self, [q2, r2, s2, t2]: &Mumford<F>) {
        let Self { numerators: [q1, r1, s1, t1], scale: Scale([zz, zzzw, ww]) } = self;
        let (dq, dr, ds, dt) = (*q1 - *q2, *r1 - *r2, *s1 - *s2, *t1 - *t2);
        let (e, f) = (F::reduce_signed(dq * *q2 - dr.widen()), mul(&dq, r2));
        let c = F::reduce_signed(dq * dt - dr * ds);
        let a = F::reduce_signed(e * dt - f * ds);
        let b = F::reduce_signed(e * dr - f * dq);

        // Z grows by a factor C, and W by B.
        let (cc, ac, bc, bb) = (c.reduced_square(), mul(&c, &a), mul(&c, &b), b.reduced_square());
        let (cccc, cccb) = (cc.reduced_square(), mul(&cc, &bc));
        (*ww, *zz, *zzzw) = (mul(ww, &bb), mul(&cc, zz), mul(&cccb, zzzw));
        let cccccb = mul(&cc, &cccb);

        let r3 = dq * ac + a.squared() + (*q1 + *q2) * *ww - (*s1 + *s2) * bc;
        let r3 = mul(&cc, &F::reduce_signed(r3));
        let q3 = F::reduce_signed(dq * cc + (ac + ac).widen() - ww.widen());
        let dq = F::reduce_signed(cc * *q1 - q3.widen());
        let dr = F::reduce_signed(cccc * *r1 - r3.widen());
        *s1 = F::reduce_signed(dr.widen() - dq * (q3 - ac) - cccb * *s1);
        *t1 = F::reduce_signed(dr * ac - dq * r3 - cccccb * *t1);
        (*q1, *r1) = (q3, r3);
    }

    /// The point of the surface: a linear map of (1, q, r, s² + q·(q² − r)). Cost: 22M + 3S.
    #[inline(always)]
    pub(super) fn project(&self) -> [F; 4] {
        let ([q, r, s, _], Scale([zz, zzzw, ww])) = (self.numerators, self.scale);
        // The common denominator is Z⁶W².
        let (zzww, qq_minus_r) = (mul(&zz, &ww), F::reduce_signed(q.squared() - r.widen()));
        let last = F::reduce(s.squared() + mul(&ww, &q) * qq_minus_r);
        let general = [zzzw.reduced_square(), mul(&mul(&zz, &zzww), &q), mul(&zzww, &r), last];
        let mut point = general;
        for (x, row) in point.iter_mut().zip(&PROJECTION) {
            let mut sum = q.splat(Gf127::ZERO).widen();
            for (&term, &weight) in general.iter().zip(row) {
                sum = sum + term * q.splat(Gf127::new(weight));
            }
            *x = F::reduce(sum);
        }
        point
    }
}
