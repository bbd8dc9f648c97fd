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
                [add(a, b), sub(a, b), mul(a, b), square(a), mul_small(a, small)]
                    .map(|x| u128::from_le_bytes(to_bytes(&x)))
            }};
        }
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
        assert_eq!(a.times(small).to_u128(), (a * Gf127::from_small(small)).to_u128());
    }
    let mut values = [2, -3, 5].map(Gf127::from_small);
    let expected = values.map(|value| value.invert().to_u128());
    Gf127::invert_each::<4>(&mut values);
    assert_eq!(values.map(Gf127::to_u128), expected);
}

#[cfg(x86_simd)]
#[test]
fn lanes_match_big_integers_up_to_their_bounds() {
    use super::ifma::Lanes;
    use crate::arch::{EightLimbs, LimbVector, Token};

    let rng = &mut rng();
    for token in crate::testing::tokens("GF(2^127 - 1)") {
        let Token::Avx512(cpu) = token else { continue };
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
            let results = [
                a,
                (b * a.square_for_product()).carry_positive(),
                ((a + b) * (a - b)).carry_positive(),
                a.scale(seven).product_alike(a.scale(large), true).carry_positive(),
                (a.square() - largest - largest - largest).biased().carry_positive(),
            ];
            for i in 0..8 {
                let (x, y) = (x[i], y[i]);
                let (xx, xy) = (product(x, x), product(x, y));
                let expected = [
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
            for (i, item) in items.into_iter().enumerate() {
                let expected = results(item, factor).map(Gf127::to_u128);
                assert_eq!(found.each_ref().map(|x| x.item(i).to_u128()), expected);
                assert_eq!(inverses.item(i).to_u128(), item[0].invert().to_u128().max(1));
            }
        }
    }
}
