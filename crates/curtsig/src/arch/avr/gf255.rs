//! The kernels of GF(2^255 − c). Their callers promise that each pointer is to an element.

use super::{product_128, square_128};
use crate::arch::kernels::gf255::Element;

type Place = *mut Element;
type Operand = *const Element;

routine!(sum: "gf255_sums.s", "sum_or_difference adc");
routine!(difference: "gf255_sums.s", "sum_or_difference sbc");
routine!(fold: "gf255_fold.s");
routine!(distance: "gf255_products.s", "distance_of_halves");
routine!(finish: "gf255_products.s", "finish_karatsuba {fold}.start" [fold]);
routine!(short_product: "gf255_products.s", "add_own_multiple {fold}.start" [fold]);
routine!(product: "gf255_products.s",
    "multiply {distance}.start, {product_128}.start, {finish}.start"
    [distance, product_128, finish]);
routine!(own_product: "gf255_products.s",
    "square_by_halves {distance}.start, {square_128}.start, {finish}.start"
    [distance, square_128, finish]);

#[inline(always)]
pub(crate) unsafe fn add(out: Place, a: Operand, b: Operand, c: u32) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { call!(sum("r25r24" = out, "r23r22" = a, "r21r20" = b, "r19r18" = c as u16)) }
}

#[inline(always)]
pub(crate) unsafe fn sub(out: Place, a: Operand, b: Operand, c: u32) {
    // SAFETY: as above.
    unsafe { call!(difference("r25r24" = out, "r23r22" = a, "r21r20" = b, "r19r18" = c as u16)) }
}

#[inline(always)]
pub(crate) unsafe fn mul(out: Place, a: Operand, b: Operand, c: u32) {
    // SAFETY: as above.
    unsafe { call!(product("r25r24" = out, "r23r22" = a, "r21r20" = b, "r19r18" = c as u16)) }
}

#[inline(always)]
pub(crate) unsafe fn square(out: Place, a: Operand, c: u32) {
    // SAFETY: as above.
    unsafe { call!(own_product("r25r24" = out, "r23r22" = a, "r21r20" = c as u16)) }
}

#[inline(always)]
pub(crate) unsafe fn mul_small(out: Place, a: Operand, factor: u32, c: u32) {
    let [k0, k1, k2, k3] = factor.wrapping_sub(1).to_le_bytes();
    // SAFETY: as above.
    unsafe {
        match k3 {
            0 => call!(short_product(
                "r25r24" = out,
                "r23r22" = a,
                "r18" = k0,
                "r19" = k1,
                "r20" = k2,
                "X" = c as u16
            )),
            _ => mul(out, a, &[factor.into(), 0, 0, 0], c),
        }
    }
}
