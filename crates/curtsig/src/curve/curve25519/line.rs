//! Points up to sign: their encoding, the test of a key, and the Check of "qDSA: Small and Secure
//! Digital Signatures with Curve-based Diffie-Hellman Key Pairs".

#![allow(non_snake_case, reason = "the paper's letters")]

#[cfg(any(test, feature = "tables"))]
use zeroize::Zeroizing;

use super::{A, Curve25519, Field, One, Variable, VariableOf};
use crate::arch::Token;
use crate::ct::Masks;
use crate::curve::{BATCH, Encoding};
use crate::field::InPlace;
use crate::field::backend::{PrimeBackend, dispatch_one};
use crate::field::gf255::{self, Element, PrimeField, Variable as _, ZERO};
use crate::scalar::limbs;

/// (X : Z), for u = X/Z. The identity has Z = 0.
pub(super) type Fraction = [Element; 2];

/// The u of the curve's points of order 8. Those of order 2 and 4 have 0 and 1.
const ORDER_8: [Element; 2] = [
    [0xAEB8_413B_7C7A_EBE0, 0x6AC4_9FF1_FAE3_5616, 0xFDB1_329C_EB8D_09DA, 0x00B8_495F_1605_6286],
    [0x248C_50A3_BC95_9C5F, 0x5BEF_839C_55B1_D0B1, 0x868E_1C58_C45C_4404, 0x5711_9FD0_DD4E_22D8],
];

/// Whether the integer is below q.
pub(super) fn is_canonical_vartime(bytes: &Encoding) -> bool {
    limbs::subtract(&mut gf255::from_bytes(bytes), &const { gf255::minus::<Curve25519>(0) })
}

/// `None` unless the bytes are canonical.
#[inline]
pub(super) fn decode_vartime(bytes: &Encoding) -> Option<Element> {
    is_canonical_vartime(bytes).then(|| gf255::from_bytes(bytes))
}

/// Whether the bytes are canonical, and not the u of a point of the curve whose order is small.
fn has_large_order_vartime(bytes: &Encoding) -> bool {
    let is_above_one = bytes[0] > 1 || bytes[1..].iter().any(|&byte| byte != 0);
    is_above_one && is_canonical_vartime(bytes) && !ORDER_8.contains(&gf255::from_bytes(bytes))
}

/// u³ + A·u² + u.
#[inline(always)]
pub(super) fn v_squared<F: Variable>(cpu: F::Token, u: &Element) -> F {
    let [mut value, t] = [F::load(cpu, u); 2];
    value.square_in_place();
    value.add_multiple(A as i32, &t);
    value.mul_by(&t);
    value.plus(&t);
    value
}

/// The u of a point that is not on the twist and has no small order.
#[cfg(any(test, not(feature = "tables")))]
#[inline]
pub(super) fn decode_key_vartime(token: Token, bytes: &Encoding) -> Option<Element> {
    #[inline(always)]
    fn is_on_curve<B: PrimeBackend>(cpu: B, bytes: &Encoding) -> bool {
        v_squared::<VariableOf<B>>(cpu, &gf255::from_bytes(bytes)).is_square_vartime()
    }
    (has_large_order_vartime(bytes) && dispatch_one!(token, |cpu| is_on_curve(cpu, bytes)))
        .then(|| gf255::from_bytes(bytes))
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
        #[inline(always)]
        fn at<B: PrimeBackend>(cpu: B, u: &Element) -> One<B> {
            v_squared(cpu, u)
        }
        let u = has_large_order_vartime(bytes).then(|| gf255::from_bytes(bytes))?;
        dispatch_one!(token, |cpu| {
            let (even, exists) = at(cpu, &u).sqrt();
            let v = if odd { even.neg() } else { even }.lane(0);
            Masks::lane(exists, 0).declassify().then_some(Self { u, v })
        })
    }
}

/// The identity is encoded as zero. It overwrites `point`.
#[inline(always)]
pub(super) fn compress(token: Token, encoding: &mut Encoding, point: &mut Fraction) {
    #[inline(always)]
    fn on<B: PrimeBackend>(cpu: B, encoding: &mut Encoding, point: &mut Fraction) {
        VariableOf::<B>::with(
            cpu,
            point,
            #[inline(always)]
            |[X, Z]| {
                Z.invert_in_place();
                X.mul_by(Z);
                X.encode(encoding);
            },
        );
    }
    dispatch_one!(token, |cpu| on(cpu, encoding, point));
}

/// [`compress`], from a copy.
#[cfg(any(test, feature = "tables"))]
pub(super) fn encode(token: Token, point: &Fraction) -> Encoding {
    let mut encoding = [0; 32];
    compress(token, &mut encoding, &mut Zeroizing::new(*point));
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
    } else if const { F::LANES >= 4 } {
        in_vectors::<F, { BATCH / 4 }>(cpu, encodings, points);
    } else {
        in_vectors::<F, BATCH>(cpu, encodings, points);
    }
}

/// Whether ±r is ±(a + b) or ±(a − b). It overwrites all three.
#[inline(always)]
pub(super) fn check_vartime(token: Token, [a, b, r]: [&mut Fraction; 3]) -> bool {
    #[inline(always)]
    fn on<B: PrimeBackend>(cpu: B, points: [&mut Fraction; 3]) -> bool {
        check_on::<VariableOf<B>>(cpu, points)
    }
    dispatch_one!(token, |cpu| on(cpu, [a, b, r]))
}

#[inline(always)]
pub(super) fn check_on<F: Variable>(cpu: F::Token, [a, b, r]: [&mut Fraction; 3]) -> bool {
    F::with(cpu, a, |a| F::with(cpu, b, |b| check_variables(a, b, r)))
}

/// Equation (2); cost 10M + 2S.
#[inline(always)]
fn check_variables<F: Variable>(
    [X0, Z0]: &mut [F; 2],
    [X1, Z1]: &mut [F; 2],
    [X, Z]: &Fraction,
) -> bool {
    let XX = &mut { *X0 };
    XX.mul_by(X1);
    let (XZ, ZX, ZZ) = (X0, X1, Z0);
    XZ.mul_by(Z1);
    ZX.mul_by(ZZ);
    ZZ.mul_by(Z1);

    let root_of_B_XX = Z1;
    root_of_B_XX.set_difference(XX, ZZ);
    let B_XZ = XX;
    B_XZ.plus(ZZ);
    let root_of_B_ZZ = ZZ;
    root_of_B_ZZ.set_difference(XZ, ZX);
    let sum = &mut { *XZ };
    sum.plus(ZX);
    B_XZ.mul_by(sum);
    XZ.mul_by(ZX);
    B_XZ.add_multiple(2 * A as i32, XZ);

    // B_ZZ·X² + B_XX·Z² − 2·B_XZ·X·Z
    for (coordinate, root) in [(X, &mut *root_of_B_ZZ), (Z, root_of_B_XX)] {
        B_XZ.mul_by_element(coordinate);
        root.mul_by_element(coordinate);
        root.square_in_place();
    }
    root_of_B_ZZ.plus(root_of_B_XX).minus(B_XZ.scale(2)).is_zero_vartime()
}
