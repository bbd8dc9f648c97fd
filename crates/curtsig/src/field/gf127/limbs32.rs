//! The stored form and the kernels for CPUs of 32 bits or fewer.

use crate::arch::kernels::gf127 as kernels;
#[cfg(not(target_pointer_width = "64"))]
pub(super) use crate::arch::kernels::gf127::in_place;
pub(super) use crate::arch::kernels::gf127::{Element as Stored, add, sub};
use crate::ct::Mask;

// Such a CPU has no choice of products.

#[inline(always)]
pub(super) fn mul<const BY_HALVES: bool>(a: &Stored, b: &Stored) -> Stored {
    kernels::mul(a, b)
}

#[inline(always)]
pub(super) fn square<const BY_HALVES: bool>(a: &Stored) -> Stored {
    kernels::square(a)
}

#[inline(always)]
pub(super) fn mul_small<const BY_HALVES: bool>(a: &Stored, factor: u32) -> Stored {
    kernels::mul_small(a, factor)
}

pub(super) const fn store(x: u128) -> Stored {
    [x as u32, (x >> 32) as u32, (x >> 64) as u32, (x >> 96) as u32]
}

#[inline(always)]
pub(super) fn from_bytes(bytes: &[u8; 16]) -> Stored {
    core::array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i]))
}

#[inline(always)]
pub(super) fn byte(x: &Stored, index: usize) -> u8 {
    x[index / 4].to_le_bytes()[index % 4]
}

#[inline(never)]
pub(super) fn negate(x: &mut Stored) {
    *x = [!x[0], !x[1], !x[2], x[3] ^ u32::MAX >> 1];
}

/// Both forms of zero have 127 equal bits.
#[inline(never)]
pub(super) fn is_zero(x: &Stored) -> Mask {
    let [low @ .., top] = x;
    let all = (low[0] & 1).wrapping_neg();
    Mask::is_zero(low.iter().fold(top ^ all >> 1, |any, word| any | word ^ all).into())
}

#[inline(never)]
pub(super) fn exchange_if(mask: Mask, a: &mut Stored, b: &mut Stored) {
    core::cfg_select! {
        microcontroller => crate::arch::kernels::digits::exchange_if(mask.to_word(), a, b),
        _ => for (a, b) in a.iter_mut().zip(b) {
            let change = <u64 as crate::ct::Select>::select(mask, (*a ^ *b).into(), 0) as u32;
            (*a, *b) = (*a ^ change, *b ^ change);
        }
    }
}

#[inline(always)]
pub(super) fn select(mask: Mask, if_true: &Stored, if_false: &Stored) -> Stored {
    let mut chosen = *if_false;
    exchange_if(mask, &mut chosen, &mut { *if_true });
    chosen
}

/// The methods of `Element` that overwrite an operand.
#[cfg(not(target_pointer_width = "64"))]
macro_rules! methods_in_place {
    () => {
        #[inline(never)]
        fn set_small(&mut self, value: i32) -> &mut Self {
            self.0 = [value.unsigned_abs(), 0, 0, 0];
            if value < 0 {
                kernel::negate(&mut self.0);
            }
            self
        }

        #[inline(always)]
        fn exchange_if(&mut self, other: &mut Self, mask: Mask) {
            kernel::exchange_if(mask, &mut self.0, &mut other.0);
        }

        #[inline(always)]
        fn hadamard([a, b, c, d]: &mut [Self; 4]) {
            kernel::in_place::hadamard(&mut a.0, &mut b.0, &mut c.0, &mut d.0);
        }
    };
}
#[cfg(not(target_pointer_width = "64"))]
pub(super) use methods_in_place;
