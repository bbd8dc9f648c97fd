//! QR codes, as text and as images.

use std::io::{self, IsTerminal};
use std::path::Path;

use qrcode::render::{svg, unicode};
use qrcode::{Color, QrCode};

use crate::failure::Failure;

/// The pixels to a module's side. At one bit a pixel, a module's row is a byte.
const SCALE: usize = 8;
/// The light modules around the code that the standard asks for.
const MARGIN: usize = 4;

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Png,
    Svg,
}

impl Format {
    pub fn of(image: &Path) -> Result<Self, Failure> {
        match image.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(Self::Png),
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            _ => Err(Failure::at(
                image,
                "the image for --qr must end in .png or .svg; name an input file before --qr",
            )),
        }
    }

    /// Whether these bytes start an image of this format.
    pub fn recognises(self, start: &[u8]) -> bool {
        match self {
            Self::Text => false,
            Self::Png => start.starts_with(b"\x89PNG"),
            Self::Svg => start.starts_with(b"<?xml") && start.windows(4).any(|tag| tag == b"<svg"),
        }
    }

    /// `None` if the token is too long for a QR code.
    pub fn draw(self, token: &str) -> Option<Vec<u8>> {
        let code = QrCode::new(token).ok()?;
        Some(match self {
            Self::Text => text(&code).into(),
            Self::Png => png(&code).expect("a valid image, written to memory"),
            Self::Svg => {
                let mut image = code.render::<svg::Color<'_>>();
                (image.module_dimensions(SCALE as u32, SCALE as u32).build() + "\n").into()
            }
        })
    }
}

fn text(code: &QrCode) -> String {
    // Black on white whatever the terminal's colours, since many readers refuse a negative.
    let (start, end) =
        if io::stdout().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
    let drawing = code.render::<unicode::Dense1x2>().build();
    drawing.lines().flat_map(|line| [start, line, end, "\n"]).collect()
}

fn png(code: &QrCode) -> Result<Vec<u8>, png::EncodingError> {
    let side = code.width() + 2 * MARGIN;
    let inside = MARGIN..MARGIN + code.width();
    let mut pixels = Vec::new();
    for y in (0..side * SCALE).map(|row| row / SCALE) {
        pixels.extend((0..side).map(|x| {
            let in_code = inside.contains(&x) && inside.contains(&y);
            if in_code && code[(x - MARGIN, y - MARGIN)] == Color::Dark { 0x00 } else { 0xff }
        }));
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (side * SCALE) as u32, (side * SCALE) as u32);
    encoder.set_depth(png::BitDepth::One);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
