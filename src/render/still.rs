//! One position as a PNG.

use std::io::{self, Write};

use super::layout::Layout;
use super::sketch::Sketcher;
use super::{Rgb, Theme};
use crate::ir::Program;
use crate::world::Scene;

pub(crate) fn write_png(program: &Program, scene: &Scene, out: impl Write) -> io::Result<()> {
    let mut sketcher = Sketcher::new(Theme::new(program, scene));
    let sketch = sketcher.sketch(scene);
    let (layout, (_, ground)) = (Layout::new(&sketcher), sketcher.theme.ground());
    let sprites: Vec<_> = sketcher.sprites.iter().map(|s| s.pixels(layout.side, ground)).collect();
    let places = sketch.seen_in(layout.view);
    let pixels = layout.paint(&places, Rgb::BACKDROP, |id| &sprites[usize::from(id)]);

    let (width, height) = layout.size();
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Sprites repeat exactly, which compresses best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.iter().flat_map(|pixel| pixel.0).collect::<Vec<u8>>())?;
    Ok(writer.finish()?)
}
