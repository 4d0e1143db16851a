//! Reads the rows of a large RLE file on several threads, a band of them at a time.
//! Anything wrong or unusual is left to the plain reader, which alone words errors.

use std::ops::Range;

use rayon::prelude::*;

use super::rle::Runs;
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

/// Paints whole bands, and moves `runs` past them. Gives `None` if it painted nothing.
pub(super) fn paint(runs: &mut Runs, threads: Option<usize>) -> Option<()> {
    let (text, Runs { at, pen, canvas, .. }) = (runs.file.whole().text, runs);
    if canvas.rule.board.is_none() || text.len() < LEAST_BANDS * BAND {
        return None;
    }
    on_threads(threads, || {
        let bands = cut(text.as_bytes(), *at, pen.1);
        let last = bands.last()?;
        if !canvas.holds(*pen, 0) || !canvas.holds((pen.0, last.rows.end - 1), 0) {
            return None;
        }
        let read = |Band { bytes, rows }: &Band| {
            let own = Text::from(text[bytes.clone()].to_owned());
            let runs = Runs::new(Document(&own), 0, (pen.0, rows.start), canvas.band(rows.clone()));
            runs.paint().ok().filter(|runs| runs.pen.1 == rows.end).map(|runs| runs.canvas)
        };
        let painted: Vec<_> = bands.par_iter().map(read).collect::<Option<_>>()?;
        painted.into_iter().for_each(|band| canvas.paste(&band));
        (*at, pen.1) = (last.bytes.end, last.rows.end);
        Some(())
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
