//! GLS254, by the library's own addition.

use curtsig::gls254::Point;

use crate::comb::{Curve, Element};
use crate::small::SmallCurve;

pub struct Gls254;

impl Curve for Gls254 {
    type Point = Point;

    const COORDINATES: &str = "the scaled affine coordinates X and S";

    fn bits(&self) -> u32 {
        127
    }

    fn generator(&self) -> Point {
        Point::GENERATOR
    }

    fn add(&self, a: &Point, b: &Point) -> Point {
        a + b
    }

    /// In memory, the low words of both halves come first.
    fn entry(&self, point: &Point) -> Vec<Element> {
        let element =
            |bytes: &[u8]| [0, 2, 1, 3].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        point.to_uncompressed().chunks(32).map(element).collect()
    }
}

impl SmallCurve for Gls254 {
    fn rows(&self) -> [u32; 2] {
        [7, 2]
    }

    /// x and s are the scaled coordinates times √b.
    fn small_entry(&self, point: &Point) -> [Element; 2] {
        let unscaled = |i: usize| {
            let [low_0, low_1, high_0, high_1] = self.entry(point)[i].map(u128::from);
            let [a, b] = [low_0 | high_0 << 64, low_1 | high_1 << 64].map(times_sqrt_b);
            [a as u64, b as u64, (a >> 64) as u64, (b >> 64) as u64]
        };
        [0, 1].map(unscaled)
    }
}

/// √b = 1 + z^27, and z^127 = z^63 + 1.
fn times_sqrt_b(x: u128) -> u128 {
    let times_z = |x: u128, _| (x << 1) ^ ((x >> 126) * (1 << 127 | 1 << 63 | 1));
    x ^ (0..27).fold(x, times_z)
}
