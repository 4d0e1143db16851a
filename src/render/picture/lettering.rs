//! A short text, at any size, in the pixels of a picture.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

/// Each pixel is the mean of this many samples across and down.
const SAMPLES: usize = 3;

pub(super) struct Lettering {
    glyphs: Vec<RasterizedChar>,
    /// The pixels of the font for one of the picture.
    stride: f32,
    /// In the pixels of the font: the text's width, and the row halfway up a capital.
    width: f32,
    middle: f32,
}

impl Lettering {
    /// With capitals `height` pixels high, or less if it would then be wider than `widest`.
    /// `None` if there is nothing to write, or the font lacks a letter.
    pub fn new(text: &str, height: f32, widest: f32) -> Option<Lettering> {
        let glyphs: Vec<_> = text.chars().map(glyph).collect::<Option<_>>()?;
        let width = (glyphs.first()?.width() * glyphs.len()) as f32;
        let capital = glyph('H')?;
        let is_inked = |row: &[u8]| row.iter().any(|&pixel| pixel > 127);
        let top = capital.rows().position(is_inked)? as f32;
        let inked = capital.rows().filter(|row| is_inked(row)).count() as f32;
        let stride = (inked / height).max(width / widest);
        Some(Lettering { glyphs, stride, width, middle: top + inked / 2.0 })
    }

    /// As [`Lettering::new`], with a `?` for each letter that the font lacks.
    pub fn lossy(text: &str, height: f32, widest: f32) -> Option<Lettering> {
        let known = |letter| if glyph(letter).is_some() { letter } else { '?' };
        Lettering::new(
            &String::from_iter(text.replace('…', "..").chars().map(known)),
            height,
            widest,
        )
    }

    pub fn width(&self) -> f32 {
        self.width / self.stride
    }

    /// How much is inked of the pixel whose middle is so far from the text's: 0 or less for none,
    /// 1 or more for all.
    pub fn coverage(&self, (x, y): (f32, f32)) -> f32 {
        let Lettering { glyphs, stride, width, middle } = self;
        let place =
            |at: f32, sample: usize| (at - 0.5 + (sample as f32 + 0.5) / SAMPLES as f32) * stride;
        let (column, row) = (|n| width / 2.0 + place(x, n), |n| middle + place(y, n));
        let is_near = |at: f32, size: f32| (-stride..size + stride).contains(&at);
        if !is_near(column(1), *width) || !is_near(row(1), glyphs[0].height() as f32) {
            return 0.0;
        }
        let ink = |sample: usize| ink_at(glyphs, column(sample % SAMPLES), row(sample / SAMPLES));
        let mean = (0..SAMPLES * SAMPLES).map(ink).sum::<f32>() / (SAMPLES * SAMPLES) as f32;
        // Resampling blurs an edge, and more contrast makes it sharp again.
        0.5 + (mean - 0.5) * (1.4 / stride).max(1.15)
    }
}

fn glyph(letter: char) -> Option<RasterizedChar> {
    get_raster(letter, FontWeight::Bold, RasterHeight::Size32)
}

/// Blends the four nearest pixels of a line of glyphs.
fn ink_at(glyphs: &[RasterizedChar], x: f32, y: f32) -> f32 {
    let pixel = |x: f32, y: f32| {
        let (column, width) = (x as usize, glyphs[0].width());
        let glyph = glyphs.get(column / width).filter(|_| x >= 0.0 && y >= 0.0);
        let pixel = glyph.and_then(|glyph| glyph.pixel(column % width, y as usize));
        f32::from(pixel.unwrap_or(0)) / 255.0
    };
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    let (east, south) = (x - 0.5 - left, y - 0.5 - top);
    let row = |y: f32| pixel(left, y) * (1.0 - east) + pixel(left + 1.0, y) * east;
    row(top) * (1.0 - south) + row(top + 1.0) * south
}
