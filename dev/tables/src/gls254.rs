//! GLS254, by the library's own addition.

use curtsig::gls254::Point;

use crate::comb::{Curve, Element};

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
