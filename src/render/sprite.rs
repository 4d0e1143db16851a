//! The pixels of one cell of a picture.

use super::Rgb;
use super::lettering::lettering;
use super::silhouette::Silhouette;
use super::theme::Paint;

/// A smaller cell is one flat colour.
pub(super) const SHAPED: usize = 6;
/// A smaller cell has no letters.
pub(super) const LETTERED: usize = 14;

/// Edges are smoothed in this many steps: few, since a GIF has only 256 colours.
const SHADES: f32 = 5.0;

/// All that shows on a cell, from the bottom up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sprite {
    /// `None` off the board.
    pub cell: Option<Paint>,
    pub figure: Option<Paint>,
    pub label: String,
}

impl Sprite {
    /// Row by row, for a cell of `side` pixels.
    pub fn pixels(&self, side: usize, ground: Rgb) -> Vec<Rgb> {
        let top = self.figure.or(self.cell).map_or(Rgb::BACKDROP, |paint| paint.color);
        if side < SHAPED {
            return vec![top; side * side];
        }
        let mut canvas = Canvas { side, pixels: vec![Rgb::BACKDROP; side * side] };
        if let Some(cell) = self.cell {
            if !cell.shape.fills_cell() {
                canvas.fill(Silhouette::Ground, ground, 0.0);
            }
            canvas.fill(cell.shape, cell.color, 0.0);
        }
        if let Some(figure) = self.figure {
            if side >= LETTERED {
                // The rim keeps a piece apart from a cell of a like colour.
                canvas.fill(figure.shape, figure.color.toward(Rgb::BACKDROP, 0.6), 0.0);
            }
            canvas.fill(figure.shape, figure.color, if side >= LETTERED { 0.07 } else { 0.0 });
            if let Some(Paint { shape: Silhouette::Dot, color }) = self.cell {
                canvas.fill(Silhouette::Dot, top.ink(), -0.08);
                canvas.fill(Silhouette::Dot, color, 0.0);
            }
        }
        if side >= LETTERED
            && let Some(coverage) = lettering(&self.label, side)
        {
            canvas.cover(top.ink(), coverage);
        }
        canvas.pixels
    }
}

struct Canvas {
    side: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    /// Paints a shape, less a border of `inset` half cells.
    fn fill(&mut self, shape: Silhouette, color: Rgb, inset: f32) {
        // The gap between cells is whole pixels, so that straight edges are sharp.
        let gap = self.side.div_ceil(18);
        let half = (self.side - gap) as f32 / 2.0;
        let centre = (gap / 2) as f32 + half;
        self.cover(color, |x, y| {
            let place = |at: usize| (at as f32 + 0.5 - centre) / half;
            0.5 - (shape.distance(place(x), place(y)) + inset) * half
        });
    }

    fn cover(&mut self, color: Rgb, coverage: impl Fn(usize, usize) -> f32) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            match coverage(index % self.side, index / self.side) {
                ..=0.0 => {}
                1.0.. => *pixel = color,
                share => *pixel = pixel.toward(color, (share * SHADES).round() / SHADES),
            }
        }
    }
}
