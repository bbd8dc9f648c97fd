//! The kernels of GF(2^127 − 1). Their callers promise that each pointer is to an element.

use super::{product_128, square_128};
use crate::arch::kernels::gf127::Element;

type Place = *mut Element;
type Operand = *const Element;

routine!(sum: "gf127.s", "add_or_subtract adc");
routine!(difference: "gf127.s", "add_or_subtract sbc");
routine!(transform: "gf127.s", "hadamard");
routine!(short_product: "gf127.s", "mul_short");
routine!(reduction: "gf127.s", "finish_product");
routine!(product: "gf127.s",
    "start_product", "movw r28, r20", "call {product_128}.start", "jmp {reduction}.start"
    [product_128, reduction]);
routine!(own_product: "gf127.s",
    "start_product", "call {square_128}.start", "jmp {reduction}.start"
    [square_128, reduction]);

#[inline(always)]
pub(crate) unsafe fn add(out: Place, a: Operand, b: Operand) {
    // SAFETY: the caller's promise is the one needed.
    unsafe { call!(sum("r25r24" = out, "r23r22" = a, "r21r20" = b)) }
}

#[inline(always)]
pub(crate) unsafe fn sub(out: Place, a: Operand, b: Operand) {
    // SAFETY: as above.
    unsafe { call!(difference("r25r24" = out, "r23r22" = a, "r21r20" = b)) }
}

#[inline(always)]
pub(crate) unsafe fn mul(out: Place, a: Operand, b: Operand) {
    // SAFETY: as above.
    unsafe { call!(product("r25r24" = out, "r23r22" = a, "r21r20" = b)) }
}

#[inline(always)]
pub(crate) unsafe fn square(out: Place, a: Operand) {
    // SAFETY: as above.
    unsafe { call!(own_product("r25r24" = out, "r23r22" = a)) }
}

#[inline(always)]
pub(crate) unsafe fn mul_small(out: Place, a: Operand, factor: u32) {
    // SAFETY: as above.
    unsafe {
        match u16::try_from(factor) {
            Ok(short) => call!(short_product("r25r24" = out, "r23r22" = a, "r21r20" = short)),
            Err(_) => mul(out, a, &[factor, 0, 0, 0]),
        }
    }
}

#[inline(always)]
pub(crate) unsafe fn hadamard(a: Place, b: Place, c: Place, d: Place) {
    // SAFETY: as above.
    unsafe { call!(transform("r25r24" = a, "r23r22" = b, "r21r20" = c, "r19r18" = d)) }
}
