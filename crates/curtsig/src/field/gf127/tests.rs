use num_bigint::BigUint;
use rand::{RngExt, rngs::StdRng};

use super::*;
use crate::testing::{limb, rng};

fn awkward(rng: &mut StdRng) -> u128 {
    (u128::from(limb(rng)) << 64 | u128::from(limb(rng))) & P
}

fn product(a: u128, b: u128) -> u128 {
    (BigUint::from(a) * b % P).try_into().unwrap()
}

#[test]
fn both_kernels_match_big_integers() {
    let rng = &mut rng();
    for _ in 0..50_000 {
        let (a, b, small) = (awkward(rng), awkward(rng), limb(rng) as u32);
        let expected = [
            (a + b) % P,
            (a + (P - b)) % P,
            product(a, b),
            product(a, a),
            product(a, small.into()),
        ];
        macro_rules! results {
            ($kernel:ident) => {{
                use $kernel::*;
                let (a, b) = (&store(a), &store(b));
                let (load, mut negated) =
                    (|x: &Stored| u128::from_le_bytes(core::array::from_fn(|i| byte(x, i))), *a);
                assert_eq!(from_bytes(&load(a).to_le_bytes()), *a);
                negate(&mut negated);
                assert_eq!(load(&negated), P - load(a));
                assert_eq!(is_zero(a).declassify(), load(a) % P == 0);
                assert_eq!([!Mask::FALSE, Mask::FALSE].map(|mask| select(mask, a, b)), [*a, *b]);
                let (squared, scaled) = (square::<true>(a), mul_small::<true>(a, small));
                [add(a, b), sub(a, b), mul::<true>(a, b), squared, scaled].map(|x| load(&x))
            }};
        }
        let mut pair = [a, b].map(limbs32::store);
        let [first, second] = &mut pair;
        limbs32::exchange_if(!Mask::FALSE, first, second);
        assert_eq!(pair, [b, a].map(limbs32::store));
        for results in [results!(limbs32), results!(limbs64)] {
            assert!(results.iter().all(|&x| x <= P));
            assert_eq!(results.map(|x| x % P), expected, "{a:#x}, {b:#x}, {small:#x}");
        }
    }
}

#[test]
fn inverses_roots_and_signs() {
    let rng = &mut rng();
    for _ in 0..2000 {
        let (bits, small) = (awkward(rng), rng.random());
        let (a, residue) = (Gf127::new(bits), bits % P);
        assert_eq!((a.to_u128(), a.sign()), (residue, residue as u8 & 1));
        assert_eq!(a.is_zero().declassify(), residue == 0);
        assert_eq!((a * a.invert()).to_u128(), (residue != 0).into());
        let mut root = a.square();
        root.take_root_if_square();
        assert!([residue, P - residue].contains(&root.to_u128()));
        #[cfg(feature = "tables")]
        assert_eq!(formulas(a, Gf127::new(7)).map(Gf127::to_u128), formula_values(bits, 7));
        let (mut in_place, b) = (a, Gf127::from_small(small));
        in_place.set_product(&a, &b).plus(&b).mul_by(&a).square_in_place().minus(&b).scale(-3);
        assert_eq!(in_place.to_u128(), (((a * b + b) * a).square() - b).times(-3).to_u128());
        let (mut first, mut second) = (a, b);
        first.set_small(9).exchange_if(&mut second, a.is_zero());
        let (nine, b) = (9, b.to_u128());
        assert_eq!(
            [first, second].map(Gf127::to_u128),
            if residue == 0 { [b, nine] } else { [nine, b] }
        );
        zeroize::Zeroize::zeroize(&mut first);
        assert_eq!(first.to_u128(), 0);
        let long = bits | 1 << 127;
        assert_eq!([Gf127::new(long).0, Gf127::from_bytes(&long.to_le_bytes()).0], [a.0; 2]);
        assert_eq!(a.times(small).to_u128(), (a * Gf127::from_small(small)).to_u128());
    }
    let mut values = [2, -3, 5].map(Gf127::from_small);
    let expected = values.map(|value| value.invert().to_u128());
    Gf127::invert_each::<4>(&mut values);
    assert_eq!(values.map(Gf127::to_u128), expected);
}

#[cfg(feature = "tables")]
fn formulas<F: LazyField>(a: F, b: F) -> [F; 2] {
    let five = a.splat(Gf127::new(5)).widen();
    [F::reduce(a.squared() + five), F::reduce_signed(b.widen() - a * b)]
}

#[cfg(feature = "tables")]
fn formula_values(a: u128, b: u128) -> [u128; 2] {
    [(product(a, a) + 5) % P, product(P - a + 1, b)]
}

#[cfg(lanes)]
pub(crate) use in_lanes::{LaneTest, on_each_backend};

#[cfg(lanes)]
mod in_lanes {
    use core::array::from_fn;
    use std::vec::Vec;

    use super::super::Origin::{Products, Scalings};
    use super::super::lanes::position;
    use super::*;
    use crate::arch::{LimbVector, MAX_LANES};
    use crate::field::backend::{Apart, InLanes, PrimeBackend, dispatch_prime};

    /// A test for the two lane types of a backend.
    pub(crate) trait LaneTest {
        fn run<Four: Lanes, Many: Lanes<Cpu = Four::Cpu>>(cpu: Four::Cpu);
    }

    trait Layout<C> {
        fn test<T: LaneTest>(_: C) {}
    }

    impl<C> Layout<C> for Apart<Gf127> {}

    impl<Four: Lanes, Many: Lanes<Cpu = Four::Cpu>> Layout<Four::Cpu> for InLanes<Four, Many> {
        fn test<T: LaneTest>(cpu: Four::Cpu) {
            T::run::<Four, Many>(cpu);
        }
    }

    pub(crate) fn on_each_backend<T: LaneTest>(name: &str) {
        fn test<T: LaneTest, C: PrimeBackend<Gf127: Layout<C>>>(cpu: C) {
            C::Gf127::test::<T>(cpu);
        }
        for token in crate::testing::tokens(name) {
            dispatch_prime!(token, |cpu| test::<T, _>(cpu));
        }
        // A CPU with DIT is not given these lanes, but can run them.
        #[cfg(aarch64_simd)]
        test::<T, _>(crate::arch::Portable);
    }

    /// Any carried limbs, and their values.
    fn carried<F: Lanes>(cpu: F::Cpu, rng: &mut StdRng) -> (F, [u128; MAX_LANES]) {
        let mut word = |width: u32| (limb(rng) >> (64 - width)) + (limb(rng) >> (64 - 22));
        let limbs: Vec<[u64; MAX_LANES]> =
            F::WIDTHS.iter().map(|&width| from_fn(|_| word(width))).collect();
        let term = |k: usize, i: usize| u128::from(limbs[k][i]) << position(F::WIDTHS, k);
        let values = from_fn(|i| (0..limbs.len()).map(|k| term(k, i)).sum::<u128>() % P);
        (F::from_limbs(|k| F::Words::from_fn(cpu, |i| limbs[k][i])), values)
    }

    struct Limbs;

    impl LaneTest for Limbs {
        fn run<Four: Lanes, F: Lanes<Cpu = Four::Cpu>>(cpu: F::Cpu) {
            let rng = &mut rng();
            // Each limb is 0, 1, all ones, or one more.
            for case in 0..1 << (2 * F::WIDTHS.len()) {
                let x = F::from_limbs(|k| {
                    let top = 1 << F::WIDTHS[k];
                    F::Words::splat(cpu, [0, 1, top - 1, top][case >> (2 * k) & 3])
                });
                assert_eq!(x.is_zero().lane(0) != 0, x.lane(0).to_u128() == 0, "case {case}");
            }
            for constants in [[114, 57, 66, 418], [833, 2499, 1617, 561]].repeat(1000) {
                let [(a, x), (b, y)] = [(); 2].map(|()| carried::<F>(cpu, rng));
                let (c, factor) = (|lane: usize| constants[lane % 4], limb(rng) as u32);
                let odd_lanes = F::Words::from_fn(cpu, |i| (i as u64 % 2).wrapping_neg());
                let [square, both] = F::scaled_products([a, b], odd_lanes, c, false);
                let cube = a.square_times(b);
                let results = [
                    a,
                    square.carry(Scalings),
                    (a.scaled_square(c, false).biased(Scalings) - both - both - both)
                        .carry(Scalings),
                    (b.square(false).biased(Products) - cube - cube - cube).carry(Products),
                    ((a + b) * (a - b)).carry(Products),
                    a.times(factor).negated().carry(Products),
                ];
                for i in 0..F::LANES {
                    let (x, y, c) = (x[i], y[i], u128::from(c(i)));
                    #[cfg(feature = "tables")]
                    assert_eq!(formulas(a, b).map(|z| z.lane(i).to_u128()), formula_values(x, y));
                    let (xx, xy, yy) = (product(x, x), product(x, y), product(y, y));
                    let expected = [
                        x,
                        product(c, if i % 2 == 1 { yy } else { xx }),
                        product(c, xx + product(xy, P - 3)),
                        (yy + product(product(xx, y), P - 3)) % P,
                        product(x + y, x + (P - y)),
                        product(P - x, factor.into()),
                    ];
                    assert_eq!(results.map(|result| result.lane(i).to_u128()), expected);
                }
            }
        }
    }

    #[test]
    fn lanes_match_big_integers_up_to_their_bounds() {
        on_each_backend::<Limbs>("GF(2^127 - 1)");
    }

    fn results<F: Element>([a, b]: [F; 2], factor: i32) -> [F; 10] {
        let mut had = [a, b, a * b, a.constant(factor)];
        F::hadamard(&mut had);
        let [w, x, y, z] = had;
        let chosen = |test: F| F::choose(test.is_nonzero(), a.constant(1), b);
        [w, x, y, z, a + b, a - b, a.square(), a.times(factor), chosen(a), chosen(w - x - y + z)]
    }

    struct Batches;

    impl LaneTest for Batches {
        fn run<Four: Lanes, F: Lanes<Cpu = Four::Cpu>>(cpu: F::Cpu) {
            let (rng, count) = (&mut rng(), Items::<F>::COUNT);
            for round in 0..200 {
                let mut pairs = std::vec![[Gf127::ZERO; 2]; count];
                pairs.as_flattened_mut().fill_with(|| Gf127::new(awkward(rng)));
                (pairs[3][0], pairs[10][0]) = (Gf127::ZERO, -Gf127::ZERO);
                let factor = if round % 4 == 0 { 0 } else { rng.random() };
                let items = [0, 1].map(|k| Items::<F>::from_fn(cpu, |i| pairs[i][k]));
                let (found, inverses) = (results(items, factor), items[0].invert());
                let mut roots = items[1].root_if_square();
                for (i, pair) in pairs.into_iter().enumerate() {
                    let expected = results(pair, factor).map(Gf127::to_u128);
                    assert_eq!(found.each_ref().map(|x| x.item(i).to_u128()), expected);
                    let mut root = pair[1];
                    root.take_root_if_square();
                    assert_eq!(roots.item(i).to_u128(), root.to_u128());
                    assert_eq!(inverses.item(i).to_u128(), pair[0].invert().to_u128().max(1));
                }
                zeroize::Zeroize::zeroize(&mut roots);
                assert_eq!(roots.item(round % count).to_u128(), 0);
            }
        }
    }

    #[test]
    fn items_match_single_elements() {
        on_each_backend::<Batches>("GF(2^127 - 1) in batches");
    }
}
