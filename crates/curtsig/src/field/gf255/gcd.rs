//! Inverses and Legendre symbols modulo any odd prime below 2^255, in constant time.
//!
//! The division steps are those of Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion", started from δ = 1/2. For 255 bits, 588 of them always reach g = 0 (Wuille's
//! bound, ⌊(45907·255 + 26313)/19929⌋). We take 31 *runs* of 19, three runs to a *round*.

use crate::arch::{divstep, opaque};
use crate::ct::Mask;

const RUN: u32 = 19;
const RUNS: u32 = 31;
const ROUND: u32 = 3 * RUN;
const LIMB_MASK: i64 = (1 << ROUND) - 1;

/// A signed integer in limbs of [`ROUND`] bits. Only the last limb may be negative.
type Limbs = [i64; 5];

/// The rows give the new f and g, times a power of two, from the old.
type Matrix = [[i64; 2]; 2];

/// An odd prime below 2^255.
pub(crate) struct OddPrime {
    limbs: Limbs,
    /// Its inverse modulo 2^64.
    inverse: i64,
}

impl OddPrime {
    pub(crate) const fn new(words: [u64; 4]) -> Self {
        assert!(words[0] & 1 == 1 && words[3] >> 63 == 0);
        // Each of Newton's steps doubles the number of right bits.
        let mut inverse: u64 = 1;
        while inverse.wrapping_mul(words[0]) != 1 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(words[0])));
        }
        Self { limbs: split(words), inverse: inverse as i64 }
    }

    /// 1/x, for x below the prime. Zero gives zero.
    #[inline(never)]
    pub(crate) fn invert(&self, x: [u64; 4]) -> [u64; 4] {
        let (mut zeta, mut f, mut g) = (-1, self.limbs, split(x));
        // f = d·x and g = e·x modulo the prime p, and both d and e are between −2p and p.
        let (mut d, mut e) = ([0; 5], [1, 0, 0, 0, 0]);
        for done in (0..RUNS).step_by(3) {
            let [top, bottom] = round(&mut zeta, [low(&f), low(&g)], RUNS - done, &mut ());
            (f, g) = (combine(top, &f, &g), combine(bottom, &f, &g));
            (d, e) = (self.combine(top, &d, &e), self.combine(bottom, &d, &e));
        }
        // Now f = ±1, unless x and d are zero.
        join(self.raise(self.raise(d, 0), sign(f[4])))
    }

    /// Whether x, which is below the prime, is a square. Zero is.
    #[inline(never)]
    pub(crate) fn is_square(&self, x: [u64; 4]) -> Mask {
        let (mut zeta, mut f, mut g) = (-1, self.limbs, split(x));
        let mut symbol = Symbol::default();
        let mut f_changes = 0;
        for done in (0..RUNS).step_by(3) {
            symbol.round_changes = 0;
            let [top, bottom] = round(&mut zeta, [low(&f), low(&g)], RUNS - done, &mut symbol);
            let before = f[4];
            (f, g) = (combine(top, &f, &g), combine(bottom, &f, &g));
            f_changes += sign_changes(symbol.round_changes, before, f[4]);
        }
        // f starts positive, so that every other change, from the first on, is a fall.
        let flips = symbol.swaps ^ symbol.halvings ^ (symbol.halvings >> 1) ^ (f_changes + 1);
        Mask::is_zero(flips as u64 & 2) | Mask::is_zero(x[0] | x[1] | x[2] | x[3])
    }

    /// (u·d + v·e)/2^57 modulo the prime.
    #[inline(always)]
    fn combine(&self, [u, v]: [i64; 2], d: &Limbs, e: &Limbs) -> Limbs {
        // The multiple of the prime lifts d and e if they are negative, and clears the low limb.
        let lift = (u & sign(d[4])) + (v & sign(e[4]));
        let low = u.wrapping_mul(d[0]).wrapping_add(v.wrapping_mul(e[0]));
        let multiple = lift - (low.wrapping_mul(self.inverse).wrapping_add(lift) & LIMB_MASK);
        shift_out(|i| wide(u, d[i]) + wide(v, e[i]) + wide(multiple, self.limbs[i]))
    }

    /// Negates x if `negate` is all ones, and then adds the prime if that is negative.
    #[inline(always)]
    fn raise(&self, x: Limbs, negate: i64) -> Limbs {
        let x = carried(x.map(|limb| (limb ^ negate) - negate));
        let negative = sign(x[4]);
        carried(core::array::from_fn(|i| x[i] + (self.limbs[i] & negative)))
    }
}

/// What watches the steps.
trait Observer {
    #[inline(always)]
    fn step(&mut self, _f: i64, _next_f: i64) {}
    /// Given the first row of the round's matrix, before and after a run.
    #[inline(always)]
    fn run(&mut self, _row: [i64; 2], _next_row: [i64; 2]) {}
}

impl Observer for () {}

/// Follows the symbol (g / |f|), after Hamburg, "Computing the Jacobi symbol using Bernstein-Yang".
///
/// It flips when g is halved while f is ±3 modulo 8, when f goes from 1 to 3 modulo 4, and when f
/// goes from positive to negative. A run does not know the sign of f. But the first row of the
/// matrix turns one way only, by less than half a turn at a time, so that the signs of all linear
/// forms in it, f among them, change equally often, give or take one.
#[derive(Default)]
struct Symbol {
    /// In bit 1.
    swaps: i64,
    /// In the sum of bits 1 and 2.
    halvings: i64,
    /// The half turns of the first row, since the start of the run and of the round.
    run_changes: i64,
    round_changes: i64,
}

impl Observer for Symbol {
    #[inline(always)]
    fn step(&mut self, f: i64, next_f: i64) {
        self.swaps ^= next_f & !f;
        self.halvings ^= next_f;
        self.run_changes += ((f ^ next_f) as u64 >> 63) as i64;
    }

    #[inline(always)]
    fn run(&mut self, [u, v]: [i64; 2], [next_u, next_v]: [i64; 2]) {
        // Where v is zero, u tells the side.
        let (before, after) = (v + (u >> 63), next_v + (next_u >> 63));
        self.round_changes += sign_changes(core::mem::take(&mut self.run_changes), before, after);
    }
}

/// The sign changes of a form, which are `half_turns` or one more.
#[inline(always)]
fn sign_changes(half_turns: i64, before: i64, after: i64) -> i64 {
    half_turns + ((half_turns ^ ((before ^ after) >> 63)) & 1)
}

/// Up to three runs on the low limbs. The matrix is scaled by 2^57, and the sizes in each of its
/// rows add up to no more.
#[inline(always)]
fn round(zeta: &mut i64, low: [i64; 2], runs: u32, observer: &mut impl Observer) -> Matrix {
    let (runs, [mut f, mut g]) = (runs.min(3), low);
    let scale = 1 << (ROUND - RUN * runs);
    let mut matrix = [[scale, 0], [0, scale]];
    for _ in 0..runs {
        let rows = run(zeta, f, g, observer);
        [f, g] = rows.map(|[u, v]| u.wrapping_mul(f).wrapping_add(v.wrapping_mul(g)) >> RUN);
        let [top, bottom] = matrix;
        matrix = rows.map(|[u, v]| [u * top[0] + v * bottom[0], u * top[1] + v * bottom[1]]);
        observer.run(top, matrix[0]);
    }
    matrix
}

/// 19 steps on words that each hold 21 low bits of f or g, and above them its row of the matrix.
/// The row's entries are at most 2^19 in size, and end up in units of 2^22 and 2^43.
#[inline(always)]
fn run(zeta: &mut i64, f: i64, g: i64, observer: &mut impl Observer) -> Matrix {
    const LOW_BITS: i64 = (1 << (RUN + 2)) - 1;
    let (mut f, mut g) = (f & LOW_BITS | 1 << (22 + RUN), g & LOW_BITS | 1 << (43 + RUN));
    for _ in 0..RUN {
        let before = f;
        (*zeta, f, g) = divstep(*zeta, f, g);
        observer.step(before, f);
    }
    [f, g].map(|word| [(word + (1 << 21)) << 21 >> 43, (word + (1 << 42)) >> 43])
}

/// The low 64 bits.
#[inline(always)]
fn low(x: &Limbs) -> i64 {
    x[0] | x[1] << ROUND
}

/// (u·f + v·g)/2^57, which is an integer.
#[inline(always)]
fn combine([u, v]: [i64; 2], f: &Limbs, g: &Limbs) -> Limbs {
    shift_out(|i| wide(u, f[i]) + wide(v, g[i]))
}

/// Carries five columns, and drops the lowest limb, which is zero.
#[inline(always)]
fn shift_out(column: impl Fn(usize) -> i128) -> Limbs {
    debug_assert_eq!(column(0) as i64 & LIMB_MASK, 0);
    let (mut limbs, mut sum) = ([0; 5], column(0) >> ROUND);
    for i in 1..5 {
        sum += column(i);
        limbs[i - 1] = sum as i64 & LIMB_MASK;
        sum >>= ROUND;
    }
    limbs[4] = sum as i64;
    limbs
}

#[inline(always)]
fn carried(mut x: Limbs) -> Limbs {
    for i in 0..4 {
        x[i + 1] += x[i] >> ROUND;
        x[i] &= LIMB_MASK;
    }
    x
}

#[inline(always)]
fn wide(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

/// All ones if negative.
#[inline(always)]
fn sign(x: i64) -> i64 {
    opaque((x >> 63) as u64) as i64
}

const fn split([x0, x1, x2, x3]: [u64; 4]) -> Limbs {
    [
        x0 as i64 & LIMB_MASK,
        (x0 >> 57 | x1 << 7) as i64 & LIMB_MASK,
        (x1 >> 50 | x2 << 14) as i64 & LIMB_MASK,
        (x2 >> 43 | x3 << 21) as i64 & LIMB_MASK,
        (x3 >> 36) as i64,
    ]
}

fn join(limbs: Limbs) -> [u64; 4] {
    core::array::from_fn(|i| (limbs[i] >> (7 * i) | limbs[i + 1] << (57 - 7 * i)) as u64)
}
