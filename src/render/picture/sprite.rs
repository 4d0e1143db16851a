//! The pixels of one place of a picture.

use super::form::{Form, Outline, SHAPED};
use super::lettering::Lettering;
use crate::render::Rgb;
use crate::render::silhouette::Silhouette;
use crate::render::theme::Paint;

/// A smaller cell has no letters.
pub(super) const LETTERED: usize = 14;

/// Edges are smoothed in this many steps: few, since a GIF has only 256 colours.
const SHADES: f32 = 5.0;

/// The shares of a cell's side that a capital's height and a label's width may take.
const LABEL: (f32, f32) = (0.42, 0.8);
/// The same for a note.
const NOTE: (f32, f32) = (0.18, 0.76);
/// No capital is lower, unless its text would be too wide.
const LOWEST_CAPITAL: f32 = 8.0;

/// A shape is so much smaller on a hexagon, which has no room in the corners of its box.
const ON_HEXAGON: f32 = 0.9;

/// All that shows on a cell, from the bottom up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sprite {
    /// `None` off the board.
    pub cell: Option<Paint>,
    pub figure: Option<Paint>,
    /// The cell's value, in the middle.
    pub label: String,
    /// From the `labels` mark, in the corner.
    pub note: String,
}

impl Sprite {
    /// Row by row, over the whole box of the `form`.
    pub fn pixels(&self, form: &Form, ground: Rgb) -> Vec<Rgb> {
        let top = self.figure.or(self.cell).map_or(Rgb::BACKDROP, |paint| paint.color);
        let mut canvas = Canvas { form, pixels: vec![Rgb::BACKDROP; form.area()] };
        match form.outline {
            Outline::Thin => self.draw_thin(&mut canvas, ground),
            _ if form.width < SHAPED => canvas.pixels.fill(top),
            _ => self.draw(&mut canvas, top, ground),
        }
        canvas.pixels
    }

    fn draw(&self, canvas: &mut Canvas, top: Rgb, ground: Rgb) {
        let is_lettered = canvas.form.width >= LETTERED;
        if let Some(cell) = self.cell {
            if !cell.shape.fills_cell() {
                canvas.fill(Silhouette::Ground, ground, 0.0);
            }
            canvas.fill(cell.shape, cell.color, 0.0);
        }
        if let Some(figure) = self.figure {
            if is_lettered {
                // The rim keeps a piece apart from a cell of a like colour.
                canvas.fill(figure.shape, figure.color.toward(Rgb::BACKDROP, 0.6), 0.0);
            }
            canvas.fill(figure.shape, figure.color, if is_lettered { 0.07 } else { 0.0 });
            if let Some(Paint { shape: Silhouette::Dot, color }) = self.cell {
                canvas.fill(Silhouette::Dot, top.ink(), -0.08);
                canvas.fill(Silhouette::Dot, color, 0.0);
            }
        }
        if !is_lettered {
            return;
        }
        let side = canvas.form.width as f32;
        let sized =
            |(height, width): (f32, f32)| ((height * side).max(LOWEST_CAPITAL), width * side);
        let (height, widest) = sized(LABEL);
        if let Some(label) = Lettering::new(&self.label, height, widest) {
            // It makes way for a note.
            let drop = if self.note.is_empty() { 0.0 } else { (0.07 * side).round() };
            canvas.write(&label, (0.0, drop), top.ink());
        }
        let is_square = canvas.form.outline == Outline::Square;
        let (height, widest) = sized(NOTE);
        if let Some(note) =
            Lettering::lossy(&self.note, height, if is_square { widest } else { side / 2.0 })
        {
            let y = (height - widest) / 2.0;
            let centre =
                if is_square { ((note.width() - widest) / 2.0, y) } else { (0.0, y - 0.03 * side) };
            let under = canvas.color_at(centre);
            canvas.write(&note, centre, under.ink());
        }
    }

    /// A blank edge is not drawn, and a blank corner is a dot. What has no letter is a line.
    fn draw_thin(&self, canvas: &mut Canvas, ground: Rgb) {
        let Some(Paint { shape, color }) = self.figure.or(self.cell) else { return };
        let (width, height) = (canvas.form.width as f32, canvas.form.height() as f32);
        let thickness = width.min(height);
        let dot = |radius: f32| move |(x, y): (f32, f32)| 0.5 + radius * thickness - x.hypot(y);
        let label =
            Lettering::new(&self.label, thickness, thickness).filter(|_| self.figure.is_none());
        match (shape, label) {
            (Silhouette::Ground, _) if width != height => {}
            (Silhouette::Ground, _) => canvas.cover(ground.toward(ground.ink(), 0.45), dot(0.28)),
            (_, Some(label)) => canvas.write(&label, (0.0, 0.0), Rgb::CHALK),
            _ if self.figure.is_some() => canvas.cover(color, dot(0.5)),
            (Silhouette::Disc | Silhouette::Dot, _) => canvas.cover(color, dot(0.5)),
            _ => canvas.pixels.fill(color),
        }
    }
}

/// A coverage as one of the few steps from 0 to 1.
pub(super) fn shade(coverage: f32) -> f32 {
    (coverage.clamp(0.0, 1.0) * SHADES).round() / SHADES
}

/// Its positions are offsets from the centre of the form.
struct Canvas<'a> {
    form: &'a Form,
    pixels: Vec<Rgb>,
}

impl Canvas<'_> {
    /// Paints a shape, less a border of `inset` half cells.
    fn fill(&mut self, shape: Silhouette, color: Rgb, inset: f32) {
        let form = self.form;
        let half = (form.width - form.gap()) as f32 / 2.0;
        let (shape, half) = match form.outline {
            Outline::Hexagon { .. } if shape.fills_cell() => (Silhouette::Block, half),
            Outline::Hexagon { .. } => (shape.on_hexagon(), half * ON_HEXAGON),
            _ => (shape, half),
        };
        self.cover(color, |(x, y)| {
            0.5 - ((shape.distance(x / half, y / half) + inset) * half).max(form.distance((x, y)))
        });
    }

    fn write(&mut self, text: &Lettering, centre: (f32, f32), ink: Rgb) {
        self.cover(ink, |(x, y)| text.coverage((x - centre.0, y - centre.1)));
    }

    fn color_at(&self, (x, y): (f32, f32)) -> Rgb {
        let centre = self.form.centre();
        self.pixels[(centre.1 + y) as usize * self.form.width + (centre.0 + x) as usize]
    }

    fn cover(&mut self, color: Rgb, coverage: impl Fn((f32, f32)) -> f32) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            match coverage(self.form.offset(index % self.form.width, index / self.form.width)) {
                ..=0.0 => {}
                1.0.. => *pixel = color,
                share => *pixel = pixel.toward(color, shade(share)),
            }
        }
    }
}
