//! The stored form and the kernels for CPUs of 32 bits or fewer.

pub(super) use crate::arch::narrow::gf127::{
    Element as Stored, add, in_place, mul, mul_small, square, sub,
};
use crate::ct::{Mask, Select};

const P: Stored = store(super::P);

pub(super) const fn store(x: u128) -> Stored {
    [x as u32, (x >> 32) as u32, (x >> 64) as u32, (x >> 96) as u32]
}

#[inline(always)]
pub(super) fn load(x: &Stored) -> u128 {
    x.iter().rfold(0, |high, &limb| high << 32 | u128::from(limb))
}

#[inline(never)]
pub(super) fn negate(x: &mut Stored) {
    x.iter_mut().zip(&P).for_each(|(limb, p)| *limb ^= p);
}

#[inline(never)]
pub(super) fn is_zero(x: &Stored) -> Mask {
    let is_zero = |x: u32| Mask::is_zero(x.into());
    is_zero(x[0] | x[1] | x[2] | x[3]) | is_zero(!(x[0] & x[1] & x[2] & (x[3] | 1 << 31)))
}

#[inline(never)]
pub(super) fn select(mask: Mask, if_true: &Stored, if_false: &Stored) -> Stored {
    core::array::from_fn(|i| u64::select(mask, if_true[i].into(), if_false[i].into()) as u32)
}

/// The methods of `Element` that overwrite an operand.
#[cfg(not(target_pointer_width = "64"))]
macro_rules! methods_in_place {
    () => {
        #[inline(always)]
        fn plus(&mut self, other: &Self) -> &mut Self {
            kernel::in_place::add(&mut self.0, &other.0);
            self
        }

        #[inline(always)]
        fn minus(&mut self, other: &Self) -> &mut Self {
            kernel::in_place::sub(&mut self.0, &other.0);
            self
        }

        #[inline(always)]
        fn mul_by(&mut self, other: &Self) -> &mut Self {
            kernel::in_place::mul(&mut self.0, &other.0);
            self
        }

        #[inline(always)]
        fn square_in_place(&mut self) -> &mut Self {
            kernel::in_place::square(&mut self.0);
            self
        }

        #[inline(never)]
        fn scale(&mut self, factor: i32) -> &mut Self {
            kernel::in_place::mul_small(&mut self.0, factor.unsigned_abs());
            if factor < 0 {
                kernel::negate(&mut self.0);
            }
            self
        }

        #[inline(always)]
        fn hadamard([a, b, c, d]: &mut [Self; 4]) {
            kernel::in_place::hadamard(&mut a.0, &mut b.0, &mut c.0, &mut d.0);
        }
    };
}
#[cfg(not(target_pointer_width = "64"))]
pub(super) use methods_in_place;
