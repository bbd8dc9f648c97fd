//! The operators of [`Point`] and [`Scalar`], by value and by reference.

use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::CurveOf;
use super::{Point, Scalar, Scheme};
use crate::arch::{Token, in_constant_time};
use crate::curve::{arithmetic::Arithmetic, group::Stored};
use crate::scalar::Residue;

/// From one body over two references, the four forms of an operator, and the two that assign.
macro_rules! operator {
    ($op:ident::$method:ident, |$a:ident: $left:ident, $b:ident: $right:ident| -> $output:ident $body:block) => {
        operator!(@one $op::$method, $left<S>, $right<S>, $output, $a, $b, $body);
        operator!(@one $op::$method, $left<S>, &$right<S>, $output, $a, $b, $body);
        operator!(@one $op::$method, &$left<S>, $right<S>, $output, $a, $b, $body);
        operator!(@one $op::$method, &$left<S>, &$right<S>, $output, $a, $b, $body);
    };
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident: $left:ident, $b:ident: $right:ident| $body:expr) => {
        operator!($op::$method, |$a: $left, $b: $right| -> $left { $body });
        operator!(@assign $assign::$assign_method, $method, $left, $right<S>);
        operator!(@assign $assign::$assign_method, $method, $left, &$right<S>);
    };
    (@one $op:ident::$method:ident, $left:ty, $right:ty, $output:ident, $a:ident, $b:ident, $body:block) => {
        impl<S: Scheme> $op<$right> for $left {
            type Output = $output<S>;
            fn $method(self, other: $right) -> $output<S> {
                let ($a, $b) = (&self.0, &other.0);
                $output::new($body)
            }
        }
    };
    (@assign $assign:ident::$assign_method:ident, $method:ident, $left:ident, $right:ty) => {
        impl<S: Scheme> $assign<$right> for $left<S> {
            fn $assign_method(&mut self, other: $right) {
                *self = (*self).$method(other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, |a: Scalar, b: Scalar| *a + *b);
operator!(Sub::sub, SubAssign::sub_assign, |a: Scalar, b: Scalar| *a - *b);
operator!(Mul::mul, MulAssign::mul_assign, |a: Scalar, b: Scalar| in_constant_time(|| *a * *b));
operator!(Add::add, AddAssign::add_assign, |a: Point, b: Point| add::<S>(a, b));
operator!(Sub::sub, SubAssign::sub_assign, |a: Point, b: Point| sub::<S>(a, b));
operator!(Mul::mul, MulAssign::mul_assign, |point: Point, k: Scalar| mul::<S>(point, k));
operator!(Mul::mul, |k: Scalar, point: Point| -> Point { mul::<S>(point, k) });

fn add<S: Scheme>(a: &Stored, b: &Stored) -> Stored {
    CurveOf::<S>::add(Token::active(), a, b)
}

fn sub<S: Scheme>(a: &Stored, b: &Stored) -> Stored {
    let token = Token::active();
    CurveOf::<S>::add(token, a, &CurveOf::<S>::neg(token, b))
}

fn mul<S: Scheme>(point: &Stored, k: &Residue<CurveOf<S>>) -> Stored {
    let mut product = [*point];
    CurveOf::<S>::mul_each(Token::active(), &mut product, k);
    product[0]
}

impl<S: Scheme> Neg for Scalar<S> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Scheme> Neg for &Scalar<S> {
    type Output = Scalar<S>;
    fn neg(self) -> Scalar<S> {
        -*self
    }
}

impl<S: Scheme> Neg for Point<S> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(CurveOf::<S>::neg(Token::active(), &self.0))
    }
}

impl<S: Scheme> Neg for &Point<S> {
    type Output = Point<S>;
    fn neg(self) -> Point<S> {
        -*self
    }
}

impl<S: Scheme, T: Borrow<Self>> Sum<T> for Scalar<S> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<S: Scheme, T: Borrow<Self>> Product<T> for Scalar<S> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}

impl<S: Scheme, T: Borrow<Self>> Sum<T> for Point<S> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::IDENTITY, |sum, term| sum + term.borrow())
    }
}
