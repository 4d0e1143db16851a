//! A letter or a number, fitted into a cell of a picture.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

/// The shares of a cell's side that a capital's height and a label's width may take.
const HEIGHT: f32 = 0.42;
const WIDTH: f32 = 0.8;

/// Each pixel is the mean of this many samples across and down.
const SAMPLES: usize = 3;

/// For a pixel `(x, y)` of a cell with this `side`, how much of it the label inks: 0 or less for
/// none, 1 or more for all. `None` if there is nothing to write, or the font lacks a letter.
pub(super) fn lettering(label: &str, side: usize) -> Option<impl Fn(usize, usize) -> f32> {
    let glyph = |letter| get_raster(letter, FontWeight::Bold, RasterHeight::Size32);
    let glyphs: Vec<_> = label.chars().map(glyph).collect::<Option<_>>()?;
    let width = (glyphs.first()?.width() * glyphs.len()) as f32;
    let capital = glyph('H')?;
    let is_inked = |row: &[u8]| row.iter().any(|&pixel| pixel > 127);
    let top = capital.rows().position(is_inked)? as f32;
    let height = capital.rows().filter(|row| is_inked(row)).count() as f32;
    // Small cells give more of their room to the letter.
    let wanted = (HEIGHT * side as f32).max(8.0);
    // The pixels of the font for one of the picture, and where among them the cell's corner is.
    let stride = (height / wanted).max(width / (WIDTH * side as f32));
    let half = stride * side as f32 / 2.0;
    let corner = (width / 2.0 - half, top + height / 2.0 - half);

    Some(move |x: usize, y: usize| {
        let place = |at: usize, sample: usize| {
            (at as f32 + (sample as f32 + 0.5) / SAMPLES as f32) * stride
        };
        let (column, row) = (|n| corner.0 + place(x, n), |n| corner.1 + place(y, n));
        let is_near = |at: f32, size: f32| (-stride..size + stride).contains(&at);
        if !is_near(column(1), width) || !is_near(row(1), glyphs[0].height() as f32) {
            return 0.0;
        }
        let ink = |sample: usize| ink_at(&glyphs, column(sample % SAMPLES), row(sample / SAMPLES));
        let mean = (0..SAMPLES * SAMPLES).map(ink).sum::<f32>() / (SAMPLES * SAMPLES) as f32;
        // Resampling blurs an edge, and more contrast makes it sharp again.
        0.5 + (mean - 0.5) * (1.4 / stride).max(1.15)
    })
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
