//! The group of "Faster Complete Formulas for the GLS254 Binary Curve".

#[cfg_attr(not(feature = "tables"), path = "base_untabled.rs")]
mod base;
#[cfg(any(feature = "tables", feature = "alloc"))]
mod comb;
mod encoding;
mod lanes;
mod point;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(feature = "tables")]
#[rustfmt::skip]
mod tables;
mod window;

use core::slice;

use super::{BATCH, Claim, Encoding, Group};
use crate::arch::{BinaryCpu, MAX_LANES, Vector, dispatch};
use crate::ct::{Mask, Masks};
use crate::field::gf254::element;
use crate::scalar::limbs::{U256, from_halves};
use crate::scalar::split::Lattice;
use crate::scalar::{Order, Residue};
use lanes::{Halves, gather};
use point::{NEUTRAL, Point, StoredPoint, extend};

/// The binary curve GLS254, as the parameter of the types in [`generic`](crate::generic).
///
/// ```
/// use curtsig::{generic::AnyScheme, gls254::Gls254};
///
/// assert_eq!(Gls254::NAME, "gls254");
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Gls254 {}

type Scalar = Residue<Gls254>;

impl Order for Gls254 {
    const R: U256 = from_halves(1 << 125, 0x3F1A_47DE_DC1A_1DAD_3CBD_E37C_F43A_8CF5);
    const PRIMITIVE_ROOT: Option<u64> = Some(2);
}

/// ζ multiplies by this root of −1.
const MU: Scalar = Residue::from_limbs(from_halves(
    0x17E6_D0D0_0F54_BC93_9F58_BDDA_363F_E499,
    0x1EEF_ADF1_FAE1_63FC_1B84_87FC_89A1_F614,
));

/// e + f = 2^127 − 1, so a half is at most barely above 2^126 in size.
pub(crate) const LATTICE: Lattice<Gls254> = Lattice::new(
    0x3FFF_FFFF_FFFF_FFFF_6399_73CF_3FA5_6696,
    0x4000_0000_0000_0000_9C66_8C30_C05A_9969,
);

#[inline(always)]
fn narrow<C: BinaryCpu>(cpu: C, point: &StoredPoint) -> Point<C::Narrow> {
    Point::splat(cpu, point)
}

/// An operation on a slice of items, which are the lanes of up to `N` vectors of type `V`.
trait Kernel {
    fn run<V: Vector, const N: usize>(self, cpu: V::Cpu);
}

fn run(items: usize, kernel: impl Kernel) {
    #[inline(always)]
    fn lone<C: BinaryCpu>(cpu: C, kernel: impl Kernel) {
        kernel.run::<C::Narrow, 1>(cpu);
    }
    #[inline(always)]
    fn batch<C: BinaryCpu>(cpu: C, kernel: impl Kernel) {
        kernel.run::<C::Wide, BATCH>(cpu);
    }
    if items == 1 {
        dispatch!(|cpu| lone(cpu, kernel))
    } else {
        dispatch!(|cpu| batch(cpu, kernel))
    }
}

/// The halves of the items in vector `index`; zero beyond the last item.
#[inline(always)]
fn halves<V: Vector, T>(
    items: &[T],
    index: usize,
    split: impl Fn(&T) -> Halves,
) -> [Halves; MAX_LANES] {
    let mut halves = [[0; 2]; MAX_LANES];
    for (halves, item) in halves.iter_mut().zip(&items[index * V::LANES..]).take(V::LANES) {
        *halves = split(item);
    }
    halves
}

struct Commit<'a>(&'a [Scalar], &'a mut [Encoding]);

impl Kernel for Commit<'_> {
    #[inline(always)]
    fn run<V: Vector, const N: usize>(self, cpu: V::Cpu) {
        let Self(nonces, commitments) = self;
        encoding::encode::<V, N>(
            cpu,
            commitments,
            #[inline(always)]
            |i| gather(base::mul::<V>(cpu, &halves::<V, _>(nonces, i, |k| LATTICE.split(*k)))),
        );
    }
}

struct MulEncoded<'a>(&'a Scalar, &'a [Encoding], &'a mut [Encoding], &'a mut [Mask]);

impl Kernel for MulEncoded<'_> {
    #[inline(always)]
    fn run<V: Vector, const N: usize>(self, cpu: V::Cpu) {
        let Self(k, encodings, products, valid) = self;
        let k = [LATTICE.split(*k); MAX_LANES];
        let points = encoding::decode::<V, N>(cpu, encodings, valid);
        encoding::encode::<V, N>(
            cpu,
            products,
            #[inline(always)]
            |i| gather(window::mul(&points[i].extend(), &k)),
        );
    }
}

#[derive(Clone, Copy)]
enum Keys<'a> {
    Each(&'a [&'a StoredPoint]),
    #[cfg(feature = "alloc")]
    Prepared(&'a prepared::KeyTable),
}

struct Recover<'a>(Keys<'a>, &'a [Claim<Gls254>], &'a mut [Encoding]);

impl Kernel for Recover<'_> {
    /// s·G − c₀·Q − c₁·ζ(Q): the challenge comes split, in halves of only 64 bits. 3.2.
    #[inline(always)]
    fn run<V: Vector, const N: usize>(self, cpu: V::Cpu) {
        let Self(keys, claims, commitments) = self;
        encoding::encode::<V, N>(
            cpu,
            commitments,
            #[inline(always)]
            |i| {
                let s = halves::<V, _>(claims, i, |claim| LATTICE.split(claim.s));
                let minus_c = halves::<V, _>(claims, i, |claim| claim.c.map(|c| -i128::from(c)));
                let key_part = match keys {
                    Keys::Each(keys) => {
                        let key = |lane| *keys[(keys.len() - 1).min(i * V::LANES + lane)];
                        window::mul_challenge_vartime::<V>(&Point::from_fn(cpu, key), &minus_c)
                    }
                    #[cfg(feature = "alloc")]
                    Keys::Prepared(table) => table.view().mul_vartime::<V>(cpu, &minus_c),
                };
                gather(key_part.add(&base::mul_vartime::<V>(cpu, &s)))
            },
        );
    }
}

impl Group for Gls254 {
    type Point = StoredPoint;
    #[cfg(feature = "alloc")]
    type Table = prepared::KeyTable;

    const NEUTRAL: StoredPoint = extend(NEUTRAL);
    const GENERATOR: StoredPoint = extend([
        element(
            0x657C_B9F7_9AE2_9894_B641_2F20_326B_8675,
            0x14C6_F62C_B2E3_915E_3932_450F_F66D_D010,
        ),
        element(
            0x7635_22AD_A043_00F1_5FAD_CA04_023D_C896,
            0x4F69_A66A_2381_CA6D_206E_4C1E_9E07_345A,
        ),
    ]);
    const CHALLENGE_WEIGHT: Scalar = MU;

    fn decode(bytes: &Encoding) -> (StoredPoint, Mask) {
        #[inline(always)]
        fn on<C: BinaryCpu>(cpu: C, bytes: &Encoding) -> (StoredPoint, Mask) {
            let mut valid = [Mask::FALSE];
            let [point] = encoding::decode::<C::Narrow, 1>(cpu, slice::from_ref(bytes), &mut valid);
            (point.extend().lane(0), valid[0])
        }
        dispatch!(|cpu| on(cpu, bytes))
    }

    fn encode(point: &StoredPoint) -> Encoding {
        let mut bytes = [[0; 32]];
        dispatch!(|cpu| encoding::encode::<_, 1>(cpu, &mut bytes, |_| narrow(cpu, point)));
        bytes[0]
    }

    fn map_and_add(inputs: &[[u8; 32]]) -> StoredPoint {
        dispatch!(|cpu| encoding::map_and_add(cpu, inputs))
    }

    fn add(a: &StoredPoint, b: &StoredPoint) -> StoredPoint {
        dispatch!(|cpu| narrow(cpu, a).add(&narrow(cpu, b)).lane(0))
    }

    fn neg(point: &StoredPoint) -> StoredPoint {
        dispatch!(|cpu| narrow(cpu, point).neg().lane(0))
    }

    fn double_n(point: &StoredPoint, n: u32) -> StoredPoint {
        if n == 0 { *point } else { dispatch!(|cpu| narrow(cpu, point).double_n(n).lane(0)) }
    }

    fn equal(a: &StoredPoint, b: &StoredPoint) -> Mask {
        dispatch!(|cpu| narrow(cpu, a).equals(&narrow(cpu, b)).lane(0))
    }

    fn mul(point: &StoredPoint, k: &Scalar) -> StoredPoint {
        #[inline(always)]
        fn on<C: BinaryCpu>(cpu: C, point: &StoredPoint, k: Halves) -> StoredPoint {
            gather::<C::Narrow>(window::mul(&narrow(cpu, point), &[k])).lane(0)
        }
        let k = LATTICE.split(*k);
        dispatch!(|cpu| on(cpu, point, k))
    }

    fn mul_base(k: &Scalar) -> StoredPoint {
        #[inline(always)]
        fn on<C: BinaryCpu>(cpu: C, k: Halves) -> StoredPoint {
            gather::<C::Narrow>(base::mul::<C::Narrow>(cpu, &[k])).lane(0)
        }
        let k = LATTICE.split(*k);
        dispatch!(|cpu| on(cpu, k))
    }

    fn commit(nonces: &[Scalar], commitments: &mut [Encoding]) {
        run(nonces.len(), Commit(nonces, commitments));
    }

    fn mul_encoded(k: &Scalar, points: &[Encoding], products: &mut [Encoding], valid: &mut [Mask]) {
        run(points.len(), MulEncoded(k, points, products, valid));
    }

    fn recover_vartime(
        keys: &[&StoredPoint],
        claims: &[Claim<Self>],
        commitments: &mut [Encoding],
    ) {
        run(claims.len(), Recover(Keys::Each(keys), claims, commitments));
    }

    #[cfg(feature = "alloc")]
    fn prepare(key: &StoredPoint) -> Self::Table {
        dispatch!(|cpu| prepared::KeyTable::new(cpu, key))
    }

    #[cfg(feature = "alloc")]
    fn recover_prepared_vartime(
        key: &Self::Table,
        claims: &[Claim<Self>],
        commitments: &mut [Encoding],
    ) {
        run(claims.len(), Recover(Keys::Prepared(key), claims, commitments));
    }
}

pub(crate) fn encode_uncompressed(point: &StoredPoint) -> [u8; 64] {
    dispatch!(|cpu| encoding::encode_uncompressed(narrow(cpu, point)))
}

pub(crate) fn decode_uncompressed(bytes: &[u8; 64]) -> (StoredPoint, Mask) {
    dispatch!(|cpu| encoding::decode_uncompressed(cpu, bytes))
}
