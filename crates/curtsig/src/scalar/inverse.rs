//! Inverses modulo r, one at a time and many at once. That of zero is taken to be zero.

use zeroize::Zeroizing;

use super::{Order, Residue, limbs};
use crate::ct::Select;

/// The children of a node in the tree of products. Each of its two levels takes 1 KiB of stack.
const FAN_OUT: usize = 32;

/// Reaches the residue inside an item of the caller's type.
type Access<T, O> = fn(&mut T) -> &mut Residue<O>;

impl<O: Order> Residue<O> {
    /// self^(r − 2).
    pub(crate) fn invert(self) -> Self {
        self.pow_public(limbs::sub(O::R, [2, 0, 0, 0]).0)
    }

    /// Montgomery's trick on two levels, so that a fixed stack serves `FAN_OUT`² items for each
    /// inversion. An item costs four of Montgomery's products, whose powers of 2^256 cancel.
    pub(crate) fn invert_batch<T>(items: &mut [T], residue: Access<T, O>) {
        for block in items.chunks_mut(FAN_OUT * FAN_OUT) {
            let mut products = Zeroizing::new([Self::ZERO; FAN_OUT]);
            let products = &mut products[..block.len().div_ceil(FAN_OUT)];
            for (product, chunk) in products.iter_mut().zip(block.chunks_mut(FAN_OUT)) {
                *product = Self::product_of_units(chunk, residue);
            }
            let inverse = Self::product_of_units(products, |product| product).invert();
            inverse.share_out(products, |product| product);
            for (inverse, chunk) in products.iter().zip(block.chunks_mut(FAN_OUT)) {
                inverse.share_out(chunk, residue);
            }
        }
    }

    /// A factor that leaves a product as it is, in place of zero.
    fn or_neutral(self) -> Self {
        Self::select(self.is_zero(), Self::MONTGOMERY_ONE, self)
    }

    fn product_of_units<T>(items: &mut [T], residue: Access<T, O>) -> Self {
        let units = items.iter_mut().map(|item| residue(item).or_neutral());
        units.fold(Self::MONTGOMERY_ONE, Self::montgomery_mul)
    }

    /// Inverts up to `FAN_OUT` items, where `self` is the inverse of their `product_of_units`.
    fn share_out<T>(mut self, items: &mut [T], residue: Access<T, O>) {
        let mut before = Zeroizing::new([Self::MONTGOMERY_ONE; FAN_OUT]);
        for i in 1..items.len() {
            before[i] = before[i - 1].montgomery_mul(residue(&mut items[i - 1]).or_neutral());
        }
        for (item, before) in items.iter_mut().zip(before.iter()).rev() {
            let item = residue(item);
            let inverse = self.montgomery_mul(*before);
            self = self.montgomery_mul(item.or_neutral());
            *item = Self::select(item.is_zero(), Self::ZERO, inverse);
        }
    }
}
