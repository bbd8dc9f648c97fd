//! Multiplication a bit at a time, for unequivocal keys on a device with no room for a table.

use super::super::ladder::mask;
use super::super::line::{Affine, decode_vartime};
use super::super::{BITS, Curve25519, One, Scalar};
use super::point::Point;
use super::{GENERATOR, NEUTRAL};
use crate::arch::Token;
use crate::ct::{Masks, Select};
use crate::curve::Relation;
use crate::curve::group::{Stored, extended::Extended};
use crate::field::backend::{PrimeBackend, dispatch_one};
use crate::field::gf255::{Element, PrimeField};
use crate::scalar::limbs::bit;

/// k·P, in constant time.
pub(crate) fn multiply_base(token: Token, k: &Scalar) -> Stored {
    #[inline(always)]
    fn on<B: PrimeBackend>(cpu: B, k: &Scalar) -> Stored {
        let (mut sum, P) = (Point::<One<B>>::load(cpu, &NEUTRAL), Point::load(cpu, &GENERATOR));
        for index in (0..BITS).rev() {
            sum.double_in_place(1);
            let mut more = sum;
            more.add_in_place(&P);
            sum = Point::select(mask::<One<B>>(cpu, bit(k.limbs(), index)), more, sum);
        }
        sum.coordinates().map(|x| x.lane(0))
    }
    dispatch_one!(token, |cpu| on(cpu, k))
}

/// Whether R is ±(s·P − h·Q) if `subtracts`, and otherwise ±(s·P + h·Q).
pub(crate) fn holds_vartime(
    token: Token,
    key: &Affine,
    relation: &Relation<'_, Curve25519>,
    subtracts: bool,
) -> bool {
    #[inline(always)]
    fn on<B: PrimeBackend>(
        cpu: B,
        key: &Affine,
        k: [&Scalar; 2],
        subtracts: bool,
        r: Element,
    ) -> bool {
        let [u, v] = [One::<B>::splat(cpu, key.u), One::<B>::splat(cpu, key.v)];
        let Q = Point::from_montgomery(u, if subtracts { v.neg() } else { v });
        let terms = [Point::load(cpu, &GENERATOR), Q];
        let mut sum = Point::load(cpu, &NEUTRAL);
        for index in (0..BITS).rev() {
            sum.double_in_place(1);
            for (k, term) in k.iter().zip(&terms) {
                if bit(k.limbs(), index) == 1 {
                    sum.add_in_place(term);
                }
            }
        }
        // With no inversion, the neutral cannot pass for u = 0.
        let [X, Z] = sum.to_line();
        Masks::lane(Z.mul_compact(Z.constant(r)).equals(X), 0).declassify()
    }
    let Relation { commitment, s, h } = relation;
    decode_vartime(commitment)
        .is_some_and(|r| dispatch_one!(token, |cpu| on(cpu, key, [s, h], subtracts, r)))
}
