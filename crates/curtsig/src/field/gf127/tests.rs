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
                let (load, mut negated) = (|x: &Stored| u128::from_le_bytes(to_bytes(x)), *a);
                assert_eq!(from_bytes(&to_bytes(a)), *a);
                negate(&mut negated);
                assert_eq!(load(&negated), P - load(a));
                assert_eq!(is_zero(a).declassify(), load(a) % P == 0);
                assert_eq!([!Mask::FALSE, Mask::FALSE].map(|mask| select(mask, a, b)), [*a, *b]);
                [add(a, b), sub(a, b), mul(a, b), square(a), mul_small(a, small)].map(|x| load(&x))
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
fn formulas<F: Arithmetic>(a: F, b: F) -> [F; 2] {
    let five = a.splat(Gf127::new(5)).widen();
    [F::reduce(a.squared() + five), F::reduce_signed(b.widen() - a * b)]
}

#[cfg(feature = "tables")]
fn formula_values(a: u128, b: u128) -> [u128; 2] {
    [(product(a, a) + 5) % P, product(P - a + 1, b)]
}

#[cfg(x86_simd)]
#[test]
fn lanes_match_big_integers_up_to_their_bounds() {
    use super::ifma::{Lanes, Loose};
    use crate::arch::{EightLimbs, LimbVector, Token};

    let rng = &mut rng();
    for token in crate::testing::tokens("GF(2^127 - 1)") {
        let Token::Avx512(cpu) = token else { continue };
        // Each limb is 0, 1, all ones, or one more.
        for case in 0..64 {
            let limb =
                |k: usize, width: u32| [0, 1, (1 << width) - 1, 1 << width][case >> (2 * k) & 3];
            let x = Lanes(
                [limb(0, 43), limb(1, 42), limb(2, 42)].map(|limb| EightLimbs::splat(cpu, limb)),
            );
            assert_eq!(x.is_zero().lane(0) != 0, x.lane(0).to_u128() == 0, "case {case}");
        }
        for _ in 0..2000 {
            // Any carried limbs, and their values.
            let [(a, x), (b, y)] = [(); 2].map(|()| {
                let limbs = [43, 42, 42].map(|width| {
                    [(); 8].map(|()| (limb(rng) >> (64 - width)) + (limb(rng) >> (64 - 22)))
                });
                let value = |i: usize| {
                    (0..3).map(|k| u128::from(limbs[k][i]) << [0, 43, 85][k]).sum::<u128>() % P
                };
                let lanes = Lanes(limbs.map(|limb| EightLimbs::from_fn(cpu, |i| limb[i])));
                (lanes, core::array::from_fn::<_, 8, _>(value))
            });
            let [seven, large] = [7, 357].map(|factor| EightLimbs::splat(cpu, factor));
            let largest = a.scale(seven) * b.scale(large);
            let odd_lanes = EightLimbs::from_fn(cpu, |i| (i as u64 % 2).wrapping_neg());
            let results = [
                Loose::select(odd_lanes, a.square(), a * b).carry_positive(),
                (a.scale_by_ones(seven) * b).carry_positive(),
                (a.product(b, true) - largest - largest - largest).carry_positive(),
                a,
                (b * a.square_for_product()).carry_positive(),
                ((a + b) * (a - b)).carry_positive(),
                a.scale(seven).product_alike(a.scale(large), true).carry_positive(),
                (a.square() - largest - largest - largest).biased().carry_positive(),
            ];
            for i in 0..8 {
                let (x, y) = (x[i], y[i]);
                #[cfg(feature = "tables")]
                assert_eq!(formulas(a, b).map(|z| z.lane(i).to_u128()), formula_values(x, y));
                let (xx, xy) = (product(x, x), product(x, y));
                let expected = [
                    if i % 2 == 1 { xx } else { xy },
                    product(xy, 127),
                    product(xy, P + 1 - 3 * 2499),
                    x,
                    product(y, xx),
                    product(x + y, x + (P - y)),
                    product(xx, 2499),
                    (xx + product(xy, P - 3 * 2499)) % P,
                ];
                assert_eq!(results.map(|result| result.lane(i).to_u128()), expected);
            }
        }
    }
}

#[cfg(x86_simd)]
#[test]
fn columns_match_single_elements() {
    use super::column::Column;

    fn results<F: Element>([a, b]: [F; 2], factor: i32) -> [F; 10] {
        let mut had = [a, b, a * b, a.constant(factor)];
        F::hadamard(&mut had);
        let [w, x, y, z] = had;
        let chosen = |test: F| F::choose(test.is_nonzero(), a.constant(1), b);
        [w, x, y, z, a + b, a - b, a.square(), a.times(factor), chosen(a), chosen(w - x - y + z)]
    }

    let rng = &mut rng();
    for token in crate::testing::tokens("GF(2^127 - 1) in columns") {
        let crate::arch::Token::Avx512(cpu) = token else { continue };
        for round in 0..200 {
            let mut items = [(); 32].map(|()| [(); 2].map(|()| Gf127::new(awkward(rng))));
            (items[3][0], items[20][0]) = (Gf127::ZERO, -Gf127::ZERO);
            let factor = if round % 4 == 0 { 0 } else { rng.random() };
            let columns = [0, 1].map(|k| Column::from_fn(cpu, |i| items[i][k]));
            let (found, inverses) = (results(columns, factor), columns[0].invert());
            let mut roots = columns[1].root_if_square();
            for (i, item) in items.into_iter().enumerate() {
                let expected = results(item, factor).map(Gf127::to_u128);
                assert_eq!(found.each_ref().map(|x| x.item(i).to_u128()), expected);
                let mut root = item[1];
                root.take_root_if_square();
                assert_eq!(roots.item(i).to_u128(), root.to_u128());
                assert_eq!(inverses.item(i).to_u128(), item[0].invert().to_u128().max(1));
            }
            zeroize::Zeroize::zeroize(&mut roots);
            assert_eq!(roots.item(round % 32).to_u128(), 0);
        }
    }
}
