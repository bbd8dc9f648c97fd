//! The Jacobian above the Kummer surface, in arithmetic of its own.
//!
//! The curve is y² = x(x − 1)(x − λ)(x − μ)(x − ν), as in Gaudry's "Fast genus 2 arithmetic based
//! on Theta functions", with x shifted so that it has no term x⁴.

use std::ops::{Add, Div, Mul, Sub};

const HEAD: &str = "\
//! `ODD_MULTIPLES` lists i·32^j·P for each place j of a digit, and odd i from 1 to 31, as divisors
//! (q, r, s, t). `PROJECTION` is the matrix from (1, q, r, s² + q·(q² − r)) to the surface.
";

const P: u128 = u128::MAX >> 1;

/// The squared theta constants.
const THETA: [F; 4] = [F(P - 11), F(22), F(19), F(3)];

/// One of the two divisors above the base point of the surface, and that point.
const BASE: Divisor = [
    F(0x3CB8_8102_BCDD_5A7A_AA40_2188_B678_3790),
    F(0x384C_B21D_BD5E_1F60_0F3F_E0E3_3618_2F14),
    F(0x3BBA_9650_E885_63E3_8DE8_C927_0D77_36BD),
    F(0x30B5_4E5B_CB20_3417_02D9_3DFC_2E72_AB0B),
];
const BASE_ON_SURFACE: [F; 4] = [
    F(1),
    F(0x149B_EE75_C1A1_37A5_C004_EDD0_22D1_4C30),
    F(0x67AE_6057_ED65_92DB_FCEB_7BAB_6F9E_119C),
    F(0x5B63_69B4_C48D_5BD9_7955_96AC_0E36_5C9E),
];

/// (q, r, s, t) for (x² + qx + r, sx + t).
type Divisor = [F; 4];

/// A residue modulo p.
#[derive(Clone, Copy, Debug, PartialEq)]
struct F(u128);

/// `base`, combined with itself `count` times.
fn repeat(base: F, count: u128, neutral: F, combine: fn(F, F) -> F) -> F {
    (0..127).rev().fold(neutral, |result, bit| {
        combine(combine(result, result), if count >> bit & 1 == 1 { base } else { neutral })
    })
}

impl Add for F {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(sum.checked_sub(P).unwrap_or(sum))
    }
}

impl Sub for F {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(Self(P - other.0))
    }
}

impl Mul for F {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        repeat(self, other.0, F(0), F::add)
    }
}

impl Div for F {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        assert_ne!(other, F(0));
        self.mul(repeat(other, P - 2, F(1), F::mul))
    }
}

/// The coefficients of the monic polynomial with these roots, the constant one first.
fn polynomial(roots: [F; 5]) -> [F; 6] {
    roots.into_iter().fold([1, 0, 0, 0, 0, 0].map(F), |f, root| {
        std::array::from_fn(|i| if i == 0 { F(0) } else { f[i - 1] } - root * f[i])
    })
}

struct Curve {
    /// 0, 1, λ, μ and ν.
    roots: [F; 5],
    shift: F,
}

impl Curve {
    fn new() -> Self {
        let [a, b, c, d] = THETA;
        let ratio = (a - b + c - d) * (a - b - c + d) / ((a + b + c + d) * (a + b - c - d));
        // The other root gives the twist.
        let root = repeat(ratio, 1 << 125, F(1), F::mul);
        let e = (F(1) + root) / (F(1) - root);
        let roots = [F(0), F(1), a * c / (b * d), c * e / d, a * e / b];
        Self { roots, shift: polynomial(roots)[4] / F(5) }
    }

    /// The point of the surface below a divisor, given its q, r and s².
    fn project(&self, [q, r, ss]: [F; 3]) -> [F; 4] {
        let ([_, one, lambda, mu, nu], f) = (self.roots, polynomial(self.roots));
        let (u1, u0) = (q + F(2) * self.shift, r + (q + self.shift) * self.shift);
        // The cubic w = (f − v²)/u.
        let w2 = f[4] - u1;
        let w1 = f[3] - u0 - u1 * w2;
        let w0 = f[2] - ss - u0 * w2 - u1 * w1;
        let pairs = [
            (mu, lambda + nu),
            (lambda * nu, one + mu),
            (nu, lambda + mu),
            (lambda * mu, one + nu),
        ];
        std::array::from_fn(|i| THETA[i] * ((pairs[i].0 - u0) * (pairs[i].1 + u1) + w0))
    }

    /// The matrix of [`Self::project`], from its values where one variable is 1 and the others 0.
    fn projection(&self) -> [[F; 4]; 4] {
        let inputs = [[0, 0, 0], [1, 0, P - 1], [0, 1, 0], [0, 0, 1]];
        let [origin, q, r, last] = inputs.map(|input| self.project(input.map(F)));
        std::array::from_fn(|i| {
            [origin[i], q[i] - origin[i], r[i] - origin[i], last[i] - origin[i]]
        })
    }

    fn double(&self, divisor: Divisor) -> Divisor {
        let ([q, r, s, t], f) = (divisor, polynomial(self.roots.map(|root| root + self.shift)));
        let m = (q * q - F(4) * r + f[3]) * q - f[2] + s * s;
        let (n, k) = (F(3) * q * q - F(2) * r + f[3], q * s - t);
        compose(divisor, divisor, [m * k + n * r * s, F(2) * (k * t - r * s * s), m * s + n * t])
    }
}

fn add(one: Divisor, other: Divisor) -> Divisor {
    let [dq, dr, ds, dt] = std::array::from_fn(|i| one[i] - other[i]);
    let (e, f) = (other[0] * dq - dr, other[1] * dq);
    compose(one, other, [dt * e - f * ds, dr * e - f * dq, dq * dt - dr * ds])
}

/// The part that sums and doubles share in Hisil and Costello's "Jacobian Coordinates on Genus 2
/// Curves", from their A, B and C.
fn compose([q1, r1, s1, t1]: Divisor, [q2, _, s2, _]: Divisor, [a, b, c]: [F; 3]) -> Divisor {
    let inverse = F(1) / (b * c);
    let (a_c, b_c, c_b) = (a * b * inverse, b * b * inverse, c * c * inverse);
    let q3 = q1 - q2 + F(2) * a_c - b_c * b_c;
    let r3 = (q1 - q2 + a_c) * a_c + ((q1 + q2) * b_c - (s1 + s2)) * b_c;
    let (dq, dr) = (q1 - q3, r1 - r3);
    [q3, r3, (dr - dq * (q3 - a_c)) * c_b - s1, (dr * a_c - dq * r3) * c_b - t1]
}

fn line(numbers: [F; 4]) -> String {
    format!("[{}],\n", numbers.map(|F(number)| format!("{number:#034x}")).join(","))
}

pub fn source() -> String {
    let curve = Curve::new();
    let below = curve.project([BASE[0], BASE[1], BASE[2] * BASE[2]]);
    assert_eq!(below.map(|x| x / below[0]), BASE_ON_SURFACE);

    let mut source = format!("{HEAD}\npub(super) const PROJECTION: [[u128; 4]; 4] = [\n");
    source.extend(curve.projection().map(line));
    source += "];\n\npub(super) static ODD_MULTIPLES: [[u128; 4]; 800] = [\n";
    let mut unit = BASE;
    for _ in 0..50 {
        let (mut multiple, twice) = (unit, curve.double(unit));
        source += &line(multiple);
        for _ in 1..16 {
            multiple = add(multiple, twice);
            source += &line(multiple);
        }
        unit = add(multiple, unit);
    }
    source + "];\n"
}
