//! Points up to sign: their encoding, the test of a key, and the Check of "qDSA: Small and Secure
//! Digital Signatures with Curve-based Diffie-Hellman Key Pairs".

#![allow(non_snake_case, reason = "the paper's letters")]

use super::in_place::InPlace;
use super::{A, Curve25519, Field, One};
use crate::arch::{Token, dispatch_prime};
use crate::ct::Masks;
use crate::curve::{BATCH, Encoding};
use crate::field::gf255::{self, Element, Loose, ONE, PrimeCpu, PrimeField, ZERO};

/// (X : Z), for u = X/Z. The identity has Z = 0.
pub(super) type Fraction = [Element; 2];

/// The u of the curve's points of order 2, 4, 8 and 8.
const SMALL_ORDER: [Element; 4] = [
    ZERO,
    ONE,
    [0xAEB8_413B_7C7A_EBE0, 0x6AC4_9FF1_FAE3_5616, 0xFDB1_329C_EB8D_09DA, 0x00B8_495F_1605_6286],
    [0x248C_50A3_BC95_9C5F, 0x5BEF_839C_55B1_D0B1, 0x868E_1C58_C45C_4404, 0x5711_9FD0_DD4E_22D8],
];

/// `None` unless the bytes are canonical.
#[inline]
pub(super) fn decode_vartime(bytes: &Encoding) -> Option<Element> {
    Some(gf255::from_bytes(bytes)).filter(|&u| gf255::is_canonical::<Curve25519>(u).declassify())
}

fn decode_large_order_vartime(bytes: &Encoding) -> Option<Element> {
    decode_vartime(bytes).filter(|u| !SMALL_ORDER.contains(u))
}

/// u³ + A·u² + u.
#[inline(always)]
pub(super) fn v_squared<B: PrimeCpu>(cpu: B, u: Element) -> One<B> {
    let u = One::<B>::splat(cpu, u);
    u.mul_compact((u.mul_small_loose(A) + u.mul_compact(u) + u.constant(ONE)).carry())
}

/// The u of a point that is not on the twist and has no small order.
#[cfg(any(test, not(feature = "tables")))]
pub(super) fn decode_key_vartime(token: Token, bytes: &Encoding) -> Option<Element> {
    let u = decode_large_order_vartime(bytes)?;
    let is_on_curve = dispatch_prime!(token, |cpu| Masks::lane(v_squared(cpu, u).is_square(), 0));
    is_on_curve.declassify().then_some(u)
}

/// A point with its sign.
#[derive(Clone, Copy)]
pub(crate) struct Affine {
    pub(super) u: Element,
    pub(super) v: Element,
}

impl Affine {
    /// P.
    pub(super) const BASE: Self = Self {
        u: [9, 0, 0, 0],
        v: [
            0x29E9_C5A2_7ECE_D3D9,
            0x923D_4D7E_6D7C_61B2,
            0xE01E_DD2C_7748_D14C,
            0x20AE_19A1_B8A0_86B4,
        ],
    };

    /// The point of a key's bytes whose v has the given parity. It refuses what
    /// `decode_key_vartime` does.
    pub(super) fn decode_key_vartime(token: Token, bytes: &Encoding, odd: bool) -> Option<Self> {
        let u = decode_large_order_vartime(bytes)?;
        dispatch_prime!(token, |cpu| {
            let (even, exists) = v_squared(cpu, u).sqrt();
            let v = if odd { even.neg() } else { even }.lane(0);
            Masks::lane(exists, 0).declassify().then_some(Self { u, v })
        })
    }
}

/// The identity is encoded as zero.
pub(super) fn encode(token: Token, point: &Fraction) -> Encoding {
    let mut encoding = [0; 32];
    dispatch_prime!(token, |cpu| {
        let [X, Z] = load(cpu, point);
        X.mul_compact(Z.invert()).canonical(|_, u| encoding = gf255::to_bytes(u));
    });
    encoding
}

/// [`encode`] for up to [`BATCH`] points, with one inversion. `points(i)` has those from i on.
#[inline(always)]
pub(super) fn encode_each<F: Field>(
    cpu: F::Cpu,
    encodings: &mut [Encoding],
    points: impl Fn(usize) -> [F; 2],
) {
    #[inline(always)]
    fn in_vectors<F: Field, const N: usize>(
        cpu: F::Cpu,
        encodings: &mut [Encoding],
        points: impl Fn(usize) -> [F; 2],
    ) {
        let vectors = encodings.len().div_ceil(F::LANES);
        let [mut X, mut Z] = [[F::splat(cpu, ZERO); N]; 2];
        for i in 0..vectors {
            [X[i], Z[i]] = points(i * F::LANES);
        }
        F::invert_all::<N>(cpu, &mut Z[..vectors]);
        for (i, encodings) in encodings.chunks_mut(F::LANES).enumerate() {
            X[i].mul_compact(Z[i]).canonical(|lane, u| {
                if let Some(encoding) = encodings.get_mut(lane) {
                    *encoding = gf255::to_bytes(u);
                }
            });
        }
        [X, Z] = [[F::splat(cpu, ZERO); N]; 2];
        zeroize::optimization_barrier(&X);
        zeroize::optimization_barrier(&Z);
    }
    if const { F::LANES >= 8 } {
        in_vectors::<F, { BATCH / 8 }>(cpu, encodings, points);
    } else {
        in_vectors::<F, BATCH>(cpu, encodings, points);
    }
}

/// Whether ±r is ±(a + b) or ±(a − b): equation (2); cost 10M + 2S.
pub(super) fn check_vartime(token: Token, a: &Fraction, b: &Fraction, r: &Fraction) -> bool {
    dispatch_prime!(token, |cpu| check_on(cpu, [a, b, r]))
}

#[inline(always)]
pub(super) fn check_on<B: PrimeCpu>(cpu: B, [a, b, r]: [&Fraction; 3]) -> bool {
    let [XX, ZZ, XZ, ZX, t] = &mut [One::<B>::splat(cpu, ZERO); 5];
    for (i, product) in [&mut *XX, XZ, ZX, ZZ].into_iter().enumerate() {
        product.set(&a[i / 2]);
        t.set(&b[i % 2]);
        product.mul_by(t);
    }
    *t = *XX;
    t.mul_by(ZZ);
    XX.butterfly(ZZ);
    XZ.butterfly(ZX);
    let (B_XZ, root_of_B_XX, root_of_B_ZZ) = (XX, ZZ, ZX);
    B_XZ.mul_by(XZ);
    B_XZ.add_multiple(t, 2 * A);
    for (coordinate, root) in r.iter().zip([&mut *root_of_B_ZZ, root_of_B_XX]) {
        t.set(coordinate);
        B_XZ.mul_by(t);
        root.mul_by(t);
        root.square_in_place();
    }
    // B_ZZ·X² + B_XX·Z² − 2·B_XZ·X·Z
    let value = root_of_B_ZZ;
    value.add_multiple(root_of_B_XX, 1);
    B_XZ.mul_by_small(2);
    value.subtract(B_XZ);
    Masks::lane(value.is_zero(), 0).declassify()
}

#[inline(always)]
fn load<B: PrimeCpu>(cpu: B, &[X, Z]: &Fraction) -> [One<B>; 2] {
    [PrimeField::splat(cpu, X), PrimeField::splat(cpu, Z)]
}
