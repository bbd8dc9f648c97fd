//! The rows of multiples that the library's `base_tables!` reads.

/// A field element, as the library stores it.
pub type Element = [u64; 4];

/// Of an integer below 2^256.
pub fn element(value: &num_bigint::BigInt) -> Element {
    std::array::from_fn(|i| value.iter_u64_digits().nth(i).unwrap_or(0))
}

/// A group law that reads no table.
pub trait Curve {
    type Point: Clone;

    /// What an entry holds, for the head of the file.
    const COORDINATES: &str;

    /// A scalar, or each part of a split one, is at most 2 to this power in size.
    fn bits(&self) -> u32;
    fn generator(&self) -> Self::Point;
    fn add(&self, a: &Self::Point, b: &Self::Point) -> Self::Point;
    fn entry(&self, point: &Self::Point) -> Vec<Element>;

    /// The width of a digit in the table for public scalars.
    fn public_width(&self) -> u32 {
        8
    }
}

pub fn source<C: Curve>(curve: &C) -> String {
    let mut source = format!(
        "//! Each list has a row for each place j of a digit of w bits: i·2^(w·j)·G, from i = 1.\n\
         //! An entry is {}.\n",
        C::COORDINATES
    );
    let bits = curve.bits();
    for width in [5, 6] {
        let rows = vec![1 << (width - 1); (bits + 1).div_ceil(width) as usize];
        source += &list(curve, &format!("WIDTH_{width}"), width, &rows);
    }
    let width = curve.public_width();
    let full_rows = bits.div_ceil(width) - 1;
    let mut rows = vec![1 << (width - 1); full_rows as usize];
    rows.push(1 << (bits - width * full_rows));
    source += &format!("\npub(super) const PUBLIC_WIDTH: u32 = {width};\n");
    source + &list(curve, "PUBLIC", width, &rows)
}

fn list<C: Curve>(curve: &C, name: &str, width: u32, rows: &[usize]) -> String {
    let mut unit = curve.generator();
    let (coordinates, count) = (curve.entry(&unit).len(), rows.iter().sum::<usize>());
    let mut source =
        format!("\npub(super) static {name}: [[[u64; 4]; {coordinates}]; {count}] = [\n");
    for &length in rows {
        let mut multiple = unit.clone();
        for _ in 0..length {
            source += &line(&curve.entry(&multiple));
            multiple = curve.add(&multiple, &unit);
        }
        for _ in 0..width {
            unit = curve.add(&unit, &unit);
        }
    }
    source + "];\n"
}

/// One entry of a list.
pub fn line(entry: &[Element]) -> String {
    format!("{entry:#x?},").replace([' ', '\n'], "").replace(",]", "]") + "\n"
}
