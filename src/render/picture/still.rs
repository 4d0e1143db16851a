//! One position as a PNG.

use std::io::{self, Write};

use super::layout::Layout;
use super::overlay::Overlay;
use super::sketch::Sketcher;
use crate::ir::Program;
use crate::render::Rgb;
use crate::source::pace::pace;
use crate::world::Scene;

/// So many bytes are compressed at a time.
const PART: usize = 1 << 20;

pub(crate) fn write_png(program: &Program, scene: &Scene, out: impl Write) -> io::Result<()> {
    let mut sketcher = Sketcher::new(program, scene);
    let sketch = sketcher.sketch(scene);
    let layout = Layout::new(&sketcher);
    let sprites = sketcher.pixels(&layout.forms);
    let (width, height) = layout.size;
    pace(width * height * size_of::<Rgb>());
    let sprites: Vec<[u8; 3]> = sprites.into_iter().map(|pixel| pixel.0).collect();
    let mut pixels =
        layout.paint(&sketch.seen_in(layout.view), sketcher.stock().backdrop.0, &sprites);
    let overlay = Overlay::new(&layout, &sketcher);
    overlay.cover(&mut pixels, overlay.colors.iter().map(|color| color.0));

    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Sprites repeat exactly, which compresses best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(PART)?;
    for part in pixels.as_flattened().chunks(PART) {
        pace(4 * PART);
        stream.write_all(part)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
