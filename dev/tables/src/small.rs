//! The rows of the library's `InPlaceCurve`, for microcontrollers.

use crate::comb::{Curve, Element, line};

pub trait SmallCurve: Curve {
    /// The number of rows for secret scalars, and for public ones.
    fn rows(&self) -> [u32; 2];
    /// The two coordinates of an entry, as they are in a stored point whose Z is 1.
    fn small_entry(&self, point: &Self::Point) -> [Element; 2];
}

pub fn source<C: SmallCurve>(curve: &C) -> String {
    let ([secret, public], bits) = (curve.rows(), curve.bits());
    let places = (bits + 1).div_ceil(5);
    "//! The rows that `InPlaceCurve` describes.\n".to_owned()
        + &list(curve, "SECRET", secret, 5 * places.div_ceil(secret), 1)
        + &list(curve, "PUBLIC", public, (bits + 2).div_ceil(public), 2)
}

/// Row j has every `step`th of 1 to 16 times 2^(`spacing`·j)·G.
fn list<C: SmallCurve>(curve: &C, name: &str, rows: u32, spacing: u32, step: usize) -> String {
    let mut source =
        format!("\npub(super) static {name}: [[[[u64; 4]; 2]; {}]; {rows}] = [\n", 16 / step);
    let mut unit = curve.generator();
    for _ in 0..rows {
        let multiples = std::iter::successors(Some(unit.clone()), |it| Some(curve.add(it, &unit)));
        let lines = multiples.take(16).step_by(step).map(|it| line(&curve.small_entry(&it)));
        source += &format!("[\n{}],\n", lines.collect::<String>());
        unit = (0..spacing).fold(unit, |unit, _| curve.add(&unit, &unit));
    }
    source + "];\n"
}
