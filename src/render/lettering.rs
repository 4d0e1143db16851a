//! A letter or a number, fitted into a cell of a picture.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

/// The shares of a cell's side that a capital's height and a label's width may take.
const HEIGHT: f32 = 0.42;
const WIDTH: f32 = 0.8;

/// Each pixel is the mean of this many samples across and down.
const SAMPLES: usize = 3;

pub(super) struct Lettering {
    glyphs: Vec<RasterizedChar>,
    /// Pixels of the font for one of the picture.
    stride: f32,
    /// The place in the font's pixels of the cell's corner.
    corner: (f32, f32),
}

fn glyph(letter: char) -> Option<RasterizedChar> {
    get_raster(letter, FontWeight::Bold, RasterHeight::Size32)
}

impl Lettering {
    /// `None` if there is nothing to write, or the font lacks a letter.
    pub fn new(label: &str, side: usize) -> Option<Lettering> {
        let glyphs: Vec<_> = label.chars().map(glyph).collect::<Option<_>>()?;
        let width = (glyphs.first()?.width() * glyphs.len()) as f32;
        let capital = glyph('H')?;
        let is_inked = |row: &[u8]| row.iter().any(|&pixel| pixel > 127);
        let top = capital.rows().position(is_inked)? as f32;
        let height = capital.rows().filter(|row| is_inked(row)).count() as f32;
        // Small cells give more of their room to the letter.
        let wanted = (HEIGHT * side as f32).max(8.0);
        let stride = (height / wanted).max(width / (WIDTH * side as f32));
        let half = stride * side as f32 / 2.0;
        Some(Lettering { glyphs, stride, corner: (width / 2.0 - half, top + height / 2.0 - half) })
    }

    /// How much of a pixel is ink: 0 or less for none, 1 or more for all.
    pub fn coverage(&self, x: usize, y: usize) -> f32 {
        let place = |at: usize, sample: usize| {
            (at as f32 + (sample as f32 + 0.5) / SAMPLES as f32) * self.stride
        };
        let (column, row) = (self.corner.0 + place(x, 1), self.corner.1 + place(y, 1));
        let is_near =
            |at: f32, size: usize| (-self.stride..size as f32 + self.stride).contains(&at);
        let first = &self.glyphs[0];
        if !is_near(column, first.width() * self.glyphs.len()) || !is_near(row, first.height()) {
            return 0.0;
        }
        let ink = |sample: usize| {
            self.ink_at(
                self.corner.0 + place(x, sample % SAMPLES),
                self.corner.1 + place(y, sample / SAMPLES),
            )
        };
        let mean = (0..SAMPLES * SAMPLES).map(ink).sum::<f32>() / (SAMPLES * SAMPLES) as f32;
        // Resampling blurs an edge, and more contrast makes it sharp again.
        0.5 + (mean - 0.5) * (1.4 / self.stride).max(1.15)
    }

    /// Blends the four nearest pixels of the font.
    fn ink_at(&self, x: f32, y: f32) -> f32 {
        let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
        let (east, south) = (x - 0.5 - left, y - 0.5 - top);
        let row = |y: f32| self.pixel(left, y) * (1.0 - east) + self.pixel(left + 1.0, y) * east;
        row(top) * (1.0 - south) + row(top + 1.0) * south
    }

    fn pixel(&self, x: f32, y: f32) -> f32 {
        let (column, width) = (x as usize, self.glyphs[0].width());
        let glyph = self.glyphs.get(column / width).filter(|_| x >= 0.0 && y >= 0.0);
        let pixel = glyph.and_then(|glyph| glyph.pixel(column % width, y as usize));
        f32::from(pixel.unwrap_or(0)) / 255.0
    }
}
