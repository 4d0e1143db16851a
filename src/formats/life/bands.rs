//! Reads the rows of a large RLE file on several threads, a band of them at a time.
//! Anything wrong or unusual is left to the plain reader, which alone words errors.

use std::ops::Range;

use rayon::prelude::*;

use super::canvas::Canvas;
use super::rle;
use crate::formats::document::Document;
use crate::source::threads::on_threads;
use crate::world::Text;

/// The bytes of one band, at least. Unit tests reach several with a small file.
const BAND: usize = if cfg!(test) { 1 << 7 } else { 1 << 18 };
/// Fewer are not worth starting threads for.
const LEAST_BANDS: usize = 8;

struct Band {
    bytes: Range<usize>,
    rows: Range<i64>,
}

/// Paints the rows from the byte `at` on, the first of them at `corner`. Gives the byte and the row
/// at which to go on, or `None` if it painted nothing.
pub(super) fn paint(
    text: &str,
    at: usize,
    corner: (i64, i64),
    canvas: &mut Canvas,
    threads: Option<usize>,
) -> Option<(usize, i64)> {
    if !canvas.is_bounded() || text.len() < LEAST_BANDS * BAND {
        return None;
    }
    on_threads(threads, || {
        let bands = cut(text.as_bytes(), at, corner.1);
        let last = bands.last()?;
        if !canvas.holds(corner, 0) || !canvas.holds((corner.0, last.rows.end - 1), 0) {
            return None;
        }
        let read = |Band { bytes, rows }: &Band| {
            let (own, band) =
                (Text::from(text[bytes.clone()].to_owned()), canvas.band(rows.clone()));
            let (runs, pen) = (own.as_str().as_bytes(), (corner.0, rows.start));
            let (band, end) = rle::paint(Document(&own), runs, 0, pen, band).ok()?;
            (end == rows.end).then_some(band)
        };
        let painted: Vec<_> = bands.par_iter().map(read).collect::<Option<_>>()?;
        painted.into_iter().for_each(|band| canvas.paste(&band));
        Some((last.bytes.end, last.rows.end))
    })?
}

/// Whole rows, up to the pattern's end or a comment.
fn cut(bytes: &[u8], at: usize, top: i64) -> Vec<Band> {
    let (mut bands, mut band) = (vec![], Band { bytes: at..at, rows: top..top });
    let marks = memchr::memchr3_iter(b'$', b'!', b'#', &bytes[at..]).map(|mark| at + mark);
    for mark in marks.take_while(|&mark| bytes[mark] == b'$') {
        let digits = bytes[band.bytes.end..mark].rsplit(|byte| !byte.is_ascii_digit()).next();
        let count = digits.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        band.bytes.end = mark + 1;
        band.rows.end = band.rows.end.saturating_add(count.unwrap_or(1).max(1));
        if band.bytes.len() >= BAND {
            let (at, top) = (band.bytes.end, band.rows.end);
            bands.push(std::mem::replace(&mut band, Band { bytes: at..at, rows: top..top }));
        }
    }
    bands
}
