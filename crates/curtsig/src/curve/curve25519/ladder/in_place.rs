//! Montgomery's ladder in five variables. Comments have the letters of RFC 7748, section 5.

use super::super::Variable;
use super::super::line::{Affine, Fraction};
use super::{A24, changes_at};
use crate::field::gf255::Element;
use crate::scalar::limbs::{U256, bit};

/// k times a public point, for k below 2^`bits`. A step costs 5M + 4S, or 4M + 4S for P.
#[inline(never)]
pub(in super::super) fn climb<F: Variable>(
    cpu: F::Token,
    product: &mut Fraction,
    k: &U256,
    bits: usize,
    u: &Element,
) {
    F::with(cpu, product, |[x2, z2]| {
        let [x3, z3, t] = &mut [F::load(cpu, u); 3];
        x2.set_small(1);
        z2.set_small(0);
        z3.set_small(1);
        let is_base = *u == Affine::BASE.u;
        for index in (0..bits).rev() {
            let changes = changes_at(k, index);
            x2.exchange_if(x3, changes);
            z2.exchange_if(z3, changes);
            t.set_difference(x2, z2); // B
            x2.plus(z2); // A
            z2.set_difference(x3, z3); // D
            x3.plus(z3); // C

            x3.mul_by(t);
            z2.mul_by(x2);
            z3.set_difference(x3, z2); // CB − DA
            x3.plus(z2); // CB + DA
            x3.square_in_place();
            z3.square_in_place();
            if is_base {
                z3.scale(Affine::BASE.u[0] as i32);
            } else {
                z3.mul_by_element(u);
            }

            x2.square_in_place();
            t.square_in_place();
            z2.set_difference(x2, t); // E
            x2.mul_by(t);
            t.add_multiple(A24 as i32 + 1, z2); // AA + a24·E
            z2.mul_by(t);
        }
        x2.exchange_if(x3, bit(k, 0));
        z2.exchange_if(z3, bit(k, 0));
    });
}
