//! Each operation, on each backend, width and lane, against arithmetic done bit by bit.

use core::array::from_fn;

use super::*;
use crate::arch::{BinaryCpu, MAX_LANES, dispatch};
use crate::testing::{limb, rng, tokens};

const MODULUS: u128 = 1 << 127 | 1 << 63 | 1;

/// (x₀, x₁), both reduced.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Model(u128, u128);

const ZERO: Model = Model(0, 0);
const ONE: Model = Model(1, 0);
const U: Model = Model(0, 1);

fn reduce(x: u128) -> u128 {
    x ^ ((x >> 127) * MODULUS)
}

fn product(x: u128, y: u128) -> u128 {
    (0..127).rev().fold(0, |sum, bit| reduce(sum << 1) ^ (x * (y >> bit & 1)))
}

impl Model {
    fn of(words: Element) -> Self {
        let half = |i: usize| reduce(u128::from(words[i]) | u128::from(words[i + 2]) << 64);
        Self(half(0), half(1))
    }

    fn plus(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }

    fn times(self, other: Self) -> Self {
        let uu = product(self.1, other.1);
        Self(
            product(self.0, other.0) ^ uu,
            product(self.0, other.1) ^ product(self.1, other.0) ^ uu,
        )
    }

    fn square(self) -> Self {
        self.times(self)
    }

    /// x, x², x⁴ and so on.
    fn conjugates(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self), |x| Some(x.square())).take(254)
    }
}

fn lanes<V: Vector>(x: Gf254<V>) -> impl Iterator<Item = (usize, Model)> {
    (0..V::LANES).map(move |lane| (lane, Model::of(x.lane(lane))))
}

/// `holds(x, y, result)` in every lane.
fn check<V: Vector>(
    name: &str,
    [x, y]: [Gf254<V>; 2],
    result: Gf254<V>,
    holds: impl Fn(Model, Model, Model) -> bool,
) {
    for (lane, result) in lanes(result) {
        let (x, y) = (x.lane(lane), y.lane(lane));
        assert!(
            holds(Model::of(x), Model::of(y), result),
            "{name}, lane {lane} of {}: {x:x?} {y:x?}",
            V::LANES
        );
    }
}

fn inverts(x: Model, inverse: Model) -> bool {
    if x == ZERO { inverse == ZERO } else { x.times(inverse) == ONE }
}

fn operations<V: Vector>(cpu: V::Cpu) {
    let mut rng = rng();
    for round in 0..400 {
        let inputs = [0, 1].map(|_| {
            let elements: [Element; MAX_LANES] = from_fn(|_| match limb(&mut rng) {
                0 => element(0, 0),
                1 => element(MODULUS, MODULUS),
                u64::MAX => element(!0, !0),
                // Words that are zero, or equal.
                0x8000_0000_0000_0000 => from_fn(|_| limb(&mut rng) & 1),
                _ => from_fn(|_| limb(&mut rng)),
            });
            let x = Gf254::<V>::from_fn(cpu, |lane| elements[lane]);
            assert!((0..V::LANES).all(|lane| x.lane(lane) == elements[lane]));
            x
        });
        let ([x, y], n) = (inputs, 1 + round % 63);
        check("add", inputs, x + y, |x, y, sum| sum == x.plus(y));
        check("mul", inputs, x * y, |x, y, product| product == x.times(y));
        check("square", inputs, x.square(), |x, _, square| square == x.square());
        let [first, second] = Gf254::square_both(x, y);
        check("square_both", inputs, first, |x, _, square| square == x.square());
        check("square_both", inputs, second, |_, y, square| square == y.square());
        check("sqrt", inputs, x.sqrt(), |x, _, root| root.square() == x);
        check("mul_u", inputs, x.mul_u(), |x, _, product| product == x.times(U));
        check("1 + z^27", inputs, x.mul_1_plus_z_pow::<27>(), |x, _, product| {
            product == x.times(Model(1 | 1 << 27, 0))
        });
        check("mul_z_pow", inputs, x.mul_z_pow(n), |x, _, product| {
            product == x.times(Model(1 << n, 0))
        });
        check("invert", inputs, x.invert(), |x, _, inverse| inverts(x, inverse));
        let lazy = (x.mul_wide(y).mul_uu() + y.mul_wide(y)).reduce();
        check("mul_wide", inputs, lazy, |x, y, sum| {
            sum == x.times(y).times(U.square()).plus(y.square())
        });
        check("qsolve", inputs, x.qsolve(), |d, _, x| {
            x.square().plus(x) == d.plus(Model(0, d.1 & 1))
        });
        let bit = round as u8;
        check("with_bit_0", inputs, x.with_bit_0(bit), |x, _, set| {
            set == Model(x.0 & !1 | u128::from(bit & 1), x.1)
        });
        let chosen = Gf254::select(x.is_zero(), y, x);
        check("is_zero", inputs, chosen, |x, y, chosen| chosen == if x == ZERO { y } else { x });

        let mut all = [x, y, x];
        Gf254::invert_all::<4>(cpu, &mut all);
        for (value, inverse) in [x, y, x].into_iter().zip(all) {
            check("invert_all", [value, y], inverse, |x, _, inverse| inverts(x, inverse));
        }
        let odd = x.has_trace_one();
        let taken = (x + x.only_if(odd)).take_if(odd, y);
        check("take_if", inputs, taken, |x, y, taken| taken == if x.1 & 1 == 1 { y } else { x });
        let chosen = Gf254::select(odd, y, x);
        check("select", inputs, chosen, |x, y, chosen| chosen == if x.1 & 1 == 1 { y } else { x });
        let mut pair = [x, y];
        Gf254::invert_all::<2>(cpu, &mut pair);
        check("invert_all of two", inputs, pair[1], |_, y, inverse| inverts(y, inverse));
        let mut lone = [y];
        Gf254::invert_all::<1>(cpu, &mut lone);
        check("invert_all of one", inputs, lone[0], |_, y, inverse| inverts(y, inverse));
        for (lane, model) in lanes(x) {
            let bytes = x.encode(lane);
            assert_eq!(from_bytes(&bytes), element(model.0, model.1));
            assert_eq!(Model::of(element(model.0, model.1)), model);
            assert!(is_canonical(&bytes).declassify());
            let (mut spoilt, byte) = (bytes, round as usize % 32);
            spoilt[byte] |= 0x80;
            assert_eq!(is_canonical(&spoilt).declassify(), byte % 16 != 15);
        }
        // These two take the model hundreds of products.
        if round < 20 {
            check("conjugate", inputs, x.conjugate(), |x, _, image| {
                Some(image) == x.conjugates().nth(127)
            });
            let trace = x.constant(element(1, 0)).only_if(x.has_trace_one());
            check("trace", inputs, trace, |x, _, trace| {
                trace == x.conjugates().fold(ZERO, Model::plus)
            });
        }
    }
}

#[test]
fn every_operation_matches_the_model() {
    fn all_widths<C: BinaryCpu>(cpu: C) {
        operations::<C::One>(cpu);
        operations::<C::Chain>(cpu);
        operations::<C::Many>(cpu);
    }
    for token in tokens("GF(2^254)") {
        dispatch!(token, |cpu| all_widths(cpu));
    }
}

#[test]
fn the_narrow_kernels_match_the_model() {
    use crate::arch::kernels::gf254::{add, mul, mul_half, plain, square};

    let mut rng = rng();
    for _ in 0..2000 {
        let [x, y]: [Element; 2] = from_fn(|_| from_fn(|_| limb(&mut rng)));
        let mut results = [[0; 4]; 4];
        add(&mut results[0], &x, &y);
        mul(&mut results[1], &x, &y);
        square(&mut results[2], &x);
        [results[3][0], results[3][2]] = mul_half([x[0], x[2]], [y[0], y[2]]);
        // Only one of these two is in the kernels above.
        let (a, b) = (x[0] as u32, y[0] as u32);
        assert_eq!(plain::by_short_products(a, b), plain::by_wide_products(a, b));

        let (x, y) = (Model::of(x), Model::of(y));
        let expected = [x.plus(y), x.times(y), x.square(), Model(product(x.0, y.0), 0)];
        assert_eq!(results.map(Model::of), expected);
    }
}

#[test]
#[should_panic(expected = "planted, lane 0")]
fn the_comparison_finds_one_wrong_bit() {
    fn plant<C: BinaryCpu>(cpu: C) {
        let x = Gf254::<C::Many>::splat(cpu, element(3, 5));
        let wrong = x * x + x.constant(element(0, 1 << 100));
        check("planted", [x, x], wrong, |x, y, product| product == x.times(y));
    }
    dispatch!(crate::arch::Token::active(), |cpu| plant(cpu));
}
