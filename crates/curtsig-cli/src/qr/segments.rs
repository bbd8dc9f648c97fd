//! The smallest QR code of a text.
//!
//! A code holds segments of digits, of capitals or of any bytes, each with a header. The `qrcode`
//! crate picks them greedily, which for base64 often costs more than one segment of bytes would.

use qrcode::bits::Bits;
use qrcode::optimize::Segment;
use qrcode::types::Mode;
use qrcode::{EcLevel, QrCode, Version};

const LEVEL: EcLevel = EcLevel::M;
/// The largest code holds this many digits, and fewer of anything else.
const MOST_CHARS: usize = 5596;
/// Costs count sixths of a bit, since three digits take 10 bits and two capitals 11.
const BIT: usize = 6;
const MODES: [(Mode, usize); 3] = [(Mode::Numeric, 20), (Mode::Alphanumeric, 33), (Mode::Byte, 48)];

/// `None` if the text is too long for any.
pub fn smallest_code(text: &[u8]) -> Option<QrCode> {
    if text.len() > MOST_CHARS {
        return None;
    }
    // Within each of these ranges of versions, headers have the same lengths.
    let bits = [1..=9, 10..=26, 27..=40].into_iter().find_map(|mut versions| {
        let segments = cheapest(text, Version::Normal(*versions.start()));
        versions.find_map(|version| {
            let mut bits = Bits::new(Version::Normal(version));
            bits.push_segments(text, segments.iter().copied()).ok()?;
            bits.push_terminator(LEVEL).ok().map(|()| bits)
        })
    });
    QrCode::with_bits(bits?, LEVEL).ok()
}

/// A way to write the start of the text.
#[derive(Clone, Default)]
struct Way {
    cost: usize,
    segments: Vec<Segment>,
}

/// Goes through the text, and keeps for each mode the cheapest way that ends in it.
fn cheapest(text: &[u8], version: Version) -> Vec<Segment> {
    let mut ways: [Option<Way>; 3] = Default::default();
    let mut best = Way::default();
    for (at, &c) in text.iter().enumerate() {
        for (way, (mode, cost)) in ways.iter_mut().zip(MODES) {
            let header = version.mode_bits_count() + mode.length_bits_count(version);
            let cost_anew = best.cost.next_multiple_of(BIT) + header * BIT;
            let anew = || {
                let segment = Segment { mode, begin: at, end: at };
                Way { cost: cost_anew, segments: [&best.segments[..], &[segment]].concat() }
            };
            let continued = way.take().filter(|way| way.cost <= cost_anew);
            *way = holds(mode, c).then(|| continued.unwrap_or_else(anew));
            if let Some(way) = way {
                way.cost += cost;
                way.segments.last_mut().expect("one is open").end += 1;
            }
        }
        best = ways.iter().flatten().min_by_key(|way| way.cost).expect("bytes hold all").clone();
    }
    best.segments
}

fn holds(mode: Mode, c: u8) -> bool {
    match mode {
        Mode::Numeric => c.is_ascii_digit(),
        Mode::Alphanumeric => matches!(c, b'0'..=b'9' | b'A'..=b'Z') || b" $%*+-./:".contains(&c),
        _ => true,
    }
}
