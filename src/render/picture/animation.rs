//! The steps of a run as a GIF.
//!
//! A GIF begins with its size and colours, which are known only once the last step has been seen:
//! a plane grows, and new values turn up. So each step is written to a scratch store as it comes,
//! and encoded from there at the end. Only a few frames are ever in memory.

use std::io::{self, Read, Seek, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use super::layout::Layout;
use super::overlay::Overlay;
use super::palette::Palette;
use super::reel::Reel;
use super::sketch::{Sketcher, SpriteId};
use crate::ir::Program;
use crate::source::pace::pace;
use crate::source::threads::on_threads;
use crate::world::{Bounds, Point, Scene};

/// Times are in hundredths of a second. An animation lasts about this long, if its frames can.
const WANTED_TIME: usize = 500;
const FRAME_TIMES: (usize, usize) = (4, 45);
/// The first and last frames stay longer, so that a loop has a start and an end.
const FIRST_TIME: u16 = 70;
const LAST_TIME: u16 = 180;

/// So many frames are compressed side by side.
const BATCH: usize = 8;

pub(crate) struct Animation<S> {
    sketcher: Sketcher,
    reel: Reel<S>,
}

impl<S: Read + Write + Seek> Animation<S> {
    /// It has no frame yet, and takes its look from `start`. `scratch` must be empty.
    pub fn new(program: &Program, start: &Scene, scratch: S) -> Animation<S> {
        Animation { sketcher: Sketcher::new(program, start), reel: Reel::new(scratch) }
    }

    pub fn add(&mut self, scene: &Scene) -> io::Result<()> {
        self.reel.push(&self.sketcher.sketch(scene))
    }

    /// Writes the GIF, on at most so many threads.
    pub fn write(self, out: impl Write, threads: Option<usize>) -> io::Result<()> {
        let layout = Layout::new(&self.sketcher);
        let (mut colors, overlay) =
            (self.sketcher.pixels(&layout.forms), Overlay::new(&layout, &self.sketcher));
        let of_sprites = colors.len();
        colors.extend(&overlay.colors);
        let palette = Palette::new(&colors, self.sketcher.stock().backdrop);
        drop(colors);
        let ((width, height), count) = (layout.size, self.reel.len());
        let mut encoder =
            Encoder::new(out, width as u16, height as u16, &palette.channels).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;

        let (mut shown, mut batch) = (vec![], vec![]);
        for (index, sketch) in self.reel.replay()?.enumerate() {
            pace(width * height);
            let places = sketch?.seen_in(layout.view);
            let frame = match index {
                0 => {
                    let mut pixels = layout.paint(&places, Palette::BACKDROP, &palette.pixels);
                    overlay.cover(&mut pixels, palette.pixels[of_sprites..].iter().copied());
                    Frame::from_indexed_pixels(width as u16, height as u16, pixels, None)
                }
                _ => changes(&layout, &palette, &overlay, &shown, &places),
            };
            shown = places;
            batch.push(Frame { delay: frame_time(index, count), ..frame });
            if batch.len() == BATCH || index + 1 == count {
                on_threads(threads, || batch.par_iter_mut().for_each(Frame::make_lzw_pre_encoded))
                    .unwrap_or_else(|| batch.iter_mut().for_each(Frame::make_lzw_pre_encoded));
                for frame in batch.drain(..) {
                    encoder.write_lzw_pre_encoded_frame(&frame).map_err(to_io)?;
                }
            }
        }
        encoder.into_inner().map_err(to_io)?.flush()
    }
}

fn frame_time(index: usize, count: usize) -> u16 {
    match index {
        0 => FIRST_TIME,
        _ if index + 1 == count => LAST_TIME,
        _ => (WANTED_TIME / count).clamp(FRAME_TIMES.0, FRAME_TIMES.1) as u16,
    }
}

/// The box around the places that differ, clear but for them.
fn changes(
    layout: &Layout,
    palette: &Palette,
    overlay: &Overlay,
    old: &[SpriteId],
    new: &[SpriteId],
) -> Frame<'static> {
    let across = layout.view.places.width();
    let rows =
        || old.chunks(across).zip(new.chunks(across)).enumerate().filter(|(_, (a, b))| a != b);
    let mut changed = Bounds::EMPTY;
    for (y, (old, new)) in rows() {
        let differs = |&x: &usize| old[x] != new[x];
        for x in (0..across).find(differs).into_iter().chain((0..across).rfind(differs)) {
            let ((left, top), form) = layout.locate(x, y);
            let (corner, form) = (Point::new(left as i64, top as i64), &layout.forms[form]);
            let far = corner + Point::new(form.width as i64 - 1, form.height() as i64 - 1);
            changed = changed.including(corner).including(far);
        }
    }
    let (width, height) = (changed.width().max(1), changed.height().max(1));
    let (left, top) = (changed.min.x as usize, changed.min.y as usize);
    let mut pixels = vec![Palette::UNCHANGED; width * height];
    for (y, (old, new)) in rows() {
        for x in (0..across).filter(|&x| old[x] != new[x]) {
            let (corner, form) = layout.locate(x, y);
            let start = (corner.1 as usize - top) * width + corner.0 as usize - left;
            layout.stamp(&palette.pixels, new[x], form, &mut pixels[start..], width);
        }
    }
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        let start = (top + y) * layout.size.0 + left;
        overlay
            .within(start..start + width)
            .iter()
            .for_each(|index| row[index - start] = Palette::UNCHANGED);
    }
    Frame {
        left: left as u16,
        top: top as u16,
        ..Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(Palette::UNCHANGED))
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
