//! QR codes, as text and as images.

mod segments;

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use qrcode::Color;
use qrcode::render::{Pixel, Renderer, svg, unicode};

use crate::failure::Failure;
use crate::input;

/// The pixels to a module's side. At one bit a pixel, a module's row is a byte.
const SCALE: usize = 8;
/// The light modules around the code that the standard asks for.
const MARGIN: usize = 4;
/// The modules to a side of the largest code.
const WIDEST: usize = 177;
/// More than the image of that code has, in any format.
const LONGEST_IMAGE: u64 = 1 << 20;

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

    /// Whether a file is, byte for byte, how this format draws the modules that it shows.
    pub fn recognises(self, path: &Path) -> Result<bool, Failure> {
        let mut old = Vec::new();
        let read = input::open(path)?.take(LONGEST_IMAGE).read_to_end(&mut old);
        read.map_err(|error| Failure::io(path, "read", error))?;
        let modules = match self {
            Self::Text => None,
            Self::Png => Modules::from_png(&old),
            Self::Svg => Modules::from_svg(&old),
        };
        Ok(modules.is_some_and(|modules| self.image(&modules) == old))
    }

    /// `None` if the token is too long for a QR code.
    pub fn draw(self, token: &str) -> Option<Vec<u8>> {
        let code = segments::smallest_code(token.as_bytes())?;
        Some(self.image(&Modules { width: code.width(), colors: code.into_colors() }))
    }

    fn image(self, modules: &Modules) -> Vec<u8> {
        match self {
            Self::Text => modules.to_text().into(),
            Self::Png => modules.to_png().expect("a valid image, written to memory"),
            Self::Svg => modules.to_svg().into(),
        }
    }
}

/// A code without its margin, row by row.
struct Modules {
    width: usize,
    colors: Vec<Color>,
}

impl Modules {
    /// The light modules of an image with this many pixels to a side, if a code can have it.
    fn blank(pixels: usize) -> Option<Self> {
        let width = (pixels / SCALE)
            .checked_sub(2 * MARGIN)
            .filter(|width| (1..=WIDEST).contains(width))?;
        Some(Self { width, colors: vec![Color::Light; width * width] })
    }

    /// The index of the module at a place that counts the margin.
    fn index(&self, x: usize, y: usize) -> Option<usize> {
        let inside = |at: usize| at.checked_sub(MARGIN).filter(|&at| at < self.width);
        Some(inside(y)? * self.width + inside(x)?)
    }

    fn render<P: Pixel>(&self) -> Renderer<'_, P> {
        Renderer::new(&self.colors, self.width, MARGIN as u32)
    }

    fn to_text(&self) -> String {
        // Black on white whatever the terminal's colours, since many readers refuse a negative.
        let (start, end) =
            if io::stdout().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
        let drawing = self.render::<unicode::Dense1x2>().build();
        drawing.lines().flat_map(|line| [start, line, end, "\n"]).collect()
    }

    fn to_svg(&self) -> String {
        self.render::<svg::Color<'_>>().module_dimensions(SCALE as u32, SCALE as u32).build() + "\n"
    }

    /// The background is `M0 0hSIDE…`, and then each dark module is `MX Yh…`.
    fn from_svg(file: &[u8]) -> Option<Self> {
        let mut squares = str::from_utf8(file).ok()?.split('M').skip(1).map(|square| {
            let mut numbers = square.split([' ', 'h', 'v']).map(|text| text.parse::<usize>().ok());
            Some([numbers.next()??, numbers.next()??, numbers.next()??])
        });
        let [_, _, side] = squares.next()??;
        let mut modules = Self::blank(side)?;
        for square in squares {
            let [x, y, _] = square?;
            let index = modules.index(x / SCALE, y / SCALE)?;
            modules.colors[index] = Color::Dark;
        }
        Some(modules)
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let side = self.width + 2 * MARGIN;
        let mut pixels = Vec::new();
        for y in (0..side * SCALE).map(|row| row / SCALE) {
            let color = |x| self.index(x, y).map_or(Color::Light, |index| self.colors[index]);
            pixels.extend((0..side).map(|x| color(x).select(0x00, 0xff)));
        }
        let mut file = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut file, (side * SCALE) as u32, (side * SCALE) as u32);
        encoder.set_depth(png::BitDepth::One);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()?;
        Ok(file)
    }

    fn from_png(file: &[u8]) -> Option<Self> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let mut modules = Self::blank(reader.info().width as usize)?;
        let side = modules.width + 2 * MARGIN;
        let mut pixels = vec![0; side * side * SCALE];
        reader.next_frame(&mut pixels).ok()?;
        for (y, row) in pixels.chunks(side).step_by(SCALE).enumerate() {
            for x in (0..side).filter(|&x| row[x] == 0x00) {
                let index = modules.index(x, y)?;
                modules.colors[index] = Color::Dark;
            }
        }
        Some(modules)
    }
}
