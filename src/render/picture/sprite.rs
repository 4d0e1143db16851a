//! The pixels of one place of a picture.

use super::form::{Form, Outline, SHAPED};
use super::lettering::Lettering;
use crate::render::Rgb;
use crate::render::silhouette::Silhouette;
use crate::render::stock::Stock;
use crate::render::theme::Paint;
use crate::world::Point;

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

/// How far the outline of a cage is from the centre of a cell, as a share of its side.
const FENCE: f32 = 0.4;
/// How many dashes of it a cell's side has room for.
const DASHES: f32 = 8.0;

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
    /// Under a shape that does not fill the cell, if it is not the usual ground.
    pub ground: Option<Rgb>,
    /// The ink of the label, if that is an entry in a logic puzzle.
    pub pen: Option<Rgb>,
    /// In a cage: which neighbours are in it too, in the order of `Point::COMPASS`.
    pub cage: Option<[bool; 8]>,
}

impl Sprite {
    /// Row by row, over the whole box of the `form`.
    pub fn pixels(&self, form: &Form, stock: Stock) -> Vec<Rgb> {
        let ground = self.ground.unwrap_or(stock.ground);
        let top = self.figure.or(self.cell).map_or(stock.backdrop, |paint| paint.color);
        let mut canvas = Canvas { form, stock, pixels: vec![stock.backdrop; form.area()] };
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
            // A light disc or star would hardly show on paper.
            if canvas.stock.is_paper && matches!(cell.shape, Silhouette::Disc | Silhouette::Star) {
                canvas.fill(cell.shape, cell.color.toward(Rgb::BACKDROP, 0.7), 0.04);
                canvas.fill(cell.shape, cell.color, 0.12);
            } else {
                canvas.fill(cell.shape, cell.color, 0.0);
            }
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
            let is_lowered = !self.note.is_empty() || self.cage.is_some();
            let drop = if is_lowered { (0.07 * side).round() } else { 0.0 };
            canvas.write(&label, (0.0, drop), self.pen.unwrap_or(top.ink()));
        }
        let is_square = canvas.form.outline == Outline::Square;
        let (height, widest) = sized(NOTE);
        let note =
            Lettering::lossy(&self.note, height, if is_square { widest } else { side / 2.0 });
        // The outline of a cage is broken for a note, which then stands in its very corner.
        let corner = if self.cage.is_some() { (FENCE * side).round() + 2.0 } else { widest / 2.0 };
        if let Some(cage) = self.cage {
            let taken = note.as_ref().map_or((0.0, 0.0), |it| (it.width() + 2.0, height + 3.0));
            canvas.fence(cage, (taken.0 - corner, taken.1 - corner), ground);
        }
        if let Some(note) = note {
            let y = height / 2.0 - corner;
            let centre =
                if is_square { (note.width() / 2.0 - corner, y) } else { (0.0, y - 0.03 * side) };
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
        if self.ground.is_some() {
            canvas.pixels.fill(ground);
        }
        match (shape, label) {
            (Silhouette::Saltire, _) => canvas.cover(color, |(x, y)| {
                0.5 - shape.distance(x / (1.3 * thickness), y / (1.3 * thickness)) * 1.3 * thickness
            }),
            (Silhouette::Ground, _) if width != height => {}
            (Silhouette::Ground, _) => canvas.cover(ground.toward(ground.ink(), 0.45), dot(0.28)),
            (_, Some(label)) => {
                canvas.write(&label, (0.0, 0.0), self.pen.unwrap_or(canvas.stock.chalk))
            }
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
    stock: Stock,
    pixels: Vec<Rgb>,
}

impl Canvas<'_> {
    /// Paints a shape, less a border of `inset` half cells.
    fn fill(&mut self, shape: Silhouette, color: Rgb, inset: f32) {
        let form = self.form;
        let half = (form.width - form.gap) as f32 / 2.0;
        let (shape, half) = match form.outline {
            Outline::Hexagon { .. } if shape.fills_cell() => (Silhouette::Block, half),
            Outline::Hexagon { .. } => (shape.on_hexagon(), half * ON_HEXAGON),
            _ if shape.fills_cell() && self.stock.is_paper => (Silhouette::Block, half),
            _ => (shape, half),
        };
        self.cover(color, |(x, y)| {
            0.5 - ((shape.distance(x / half, y / half) + inset) * half).max(form.distance((x, y)))
        });
    }

    /// Dashes the outline of a cage, but not above and left of `free`. `cage` is as in [`Sprite`].
    fn fence(&mut self, cage: [bool; 8], free: (f32, f32), ground: Rgb) {
        let side = self.form.width as f32;
        let reach = (FENCE * side).round();
        let is_inside = |x: f32, y: f32| {
            let beyond = |at: f32| if at.abs() > reach { at.signum() as i64 } else { 0 };
            let ways = [(beyond(x), 0), (0, beyond(y)), (beyond(x), beyond(y))];
            let is_in_cage = |(x, y)| {
                let index = Point::COMPASS.iter().position(|(way, _)| *way == Point::new(x, y));
                index.is_none_or(|index| cage[index])
            };
            ways.into_iter().all(is_in_cage)
        };
        let is_dash = |along: f32| (along.abs() * DASHES / side + 0.3).fract() < 0.6;
        self.cover(ground.toward(ground.ink(), 0.7), |(x, y)| {
            let is_upright = !is_inside(x + x.signum(), y) && is_dash(y);
            let is_level = !is_inside(x, y + y.signum()) && is_dash(x);
            let is_free = x < free.0 && y < free.1;
            f32::from(is_inside(x, y) && (is_upright || is_level) && !is_free)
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
