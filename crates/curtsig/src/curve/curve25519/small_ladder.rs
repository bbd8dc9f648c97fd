//! Montgomery's ladder in five variables, for CPUs of 32 bits or fewer. Comments have the letters
//! of RFC 7748, section 5.

use super::Field;
use super::in_place::InPlace;
use super::ladder::{A24, bit, changes_at};
use super::line::{Affine, Fraction};
use crate::field::gf255::{Element, ONE, ZERO};
use crate::scalar::limbs::U256;

/// k times a public point, for k below 2^`bits`. A step costs 5M + 4S, or 4M + 4S for P.
#[inline(never)]
pub(super) fn climb<F: Field>(cpu: F::Cpu, k: &U256, bits: usize, u: &Element) -> Fraction {
    let [x2, z2, x3, z3, t] = &mut [F::splat(cpu, ZERO); 5];
    x2.set(&ONE);
    x3.set(u);
    z3.set(&ONE);
    let is_base = *u == Affine::BASE.u;
    for index in (0..bits).rev() {
        x2.exchange_if(x3, changes_at(k, index));
        z2.exchange_if(z3, changes_at(k, index));
        x2.butterfly(z2); // A, B
        x3.butterfly(z3); // C, D

        x3.mul_by(z2);
        z3.mul_by(x2);
        x3.butterfly(z3); // CB + DA, CB − DA
        x3.square_in_place();
        z3.square_in_place();
        if is_base {
            z3.mul_by_small(Affine::BASE.u[0] as u32);
        } else {
            t.set(u);
            z3.mul_by(t);
        }

        x2.square_in_place();
        z2.square_in_place();
        *t = *x2;
        t.subtract(z2); // E
        x2.mul_by(z2);
        z2.add_multiple(t, A24 + 1); // AA + a24·E
        z2.mul_by(t);
    }
    x2.exchange_if(x3, bit(k, 0));
    z2.exchange_if(z3, bit(k, 0));
    let mut product = [ZERO; 2];
    x2.store(&mut product[0]);
    z2.store(&mut product[1]);
    product
}
