//! Draws the places of a window.

use unicode_width::UnicodeWidthStr;

use super::drawing::Drawing;
use super::layers::Layers;
use super::mosaic::{Mosaic, blocks};
use super::plan::Size;
use super::sheet::{Sheet, Style};
use super::{Highlights, Window};
use crate::ir::CellType;
use crate::render::silhouette::Silhouette;
use crate::render::theme::Paint;
use crate::render::{Colors, Theme};
use crate::world::Scene;

impl Window {
    pub fn lines(&self, theme: &mut Theme, scene: &Scene, highlights: Highlights) -> Vec<String> {
        let places = &Layers::of(&self.plan, theme, scene, highlights, self.room.colors);
        let (width, height) = (self.plan.columns.length, self.plan.lines.length);
        if self.scale.size == Size::Shrunk {
            return shrunk(places, width, height).lines(self.room.colors);
        }
        let sheet = Sheet::new(self.width(), height.min(self.room.rows.max(1)));
        let mut drawing = Drawing { window: self, theme, scene, places, sheet };
        match self.scale.size {
            Size::Large(_) => Mosaic::draw(&mut drawing),
            _ => drawing.write_values(),
        }
        drawing.rule();
        drawing.write_labels();
        drawing.write_margins();
        drawing.sheet.lines(self.room.colors)
    }
}

/// Two rows of cells in each line.
fn shrunk(places: &[Layers], width: usize, height: usize) -> Sheet {
    let mut sheet = Sheet::new(width, height.div_ceil(2));
    let color = |index: usize| places.get(index).and_then(|it| Some(it.lit(it.top()?.color)));
    for line in 0..height.div_ceil(2) {
        for column in 0..width {
            let [upper, lower] = [0, 1].map(|half| color((2 * line + half) * width + column));
            let (letter, style) = blocks([upper, upper, lower, lower]);
            sheet.put((column as isize, line as isize), letter, style);
        }
    }
    sheet
}

impl Drawing<'_> {
    /// One line a cell. Colour never replaces the text, so a copy of it still reads as the board.
    fn write_values(&mut self) {
        let Drawing { window: Window { room, scale, .. }, theme, scene, places, .. } = *self;
        // A board that could have grown is being looked at, and not copied.
        let has_discs = room.largest > 1 && room.colors != Colors::Plain;
        let mut text = String::new();
        for place in places.iter().filter(|place| !scene.marks.is_edge(place.point)) {
            let mut style = place.text_style(theme);
            text.clear();
            match place.top() {
                _ if place.sign.is_some() => place.spell(theme, &mut text),
                Some(Paint { shape: Silhouette::Ground, .. })
                    if scene.marks.edges && !scene.is_open(place.point) =>
                {
                    text.push(' ')
                }
                Some(Paint { shape: Silhouette::Disc, color })
                    if has_discs && place.piece.is_none() =>
                {
                    text.push('●');
                    style =
                        Style { ink: Some(color), paper: Some(place.lit(place.ground)), ..style };
                }
                _ => place.spell(theme, &mut text),
            }
            let line = place.lines.start;
            place.columns.clone().for_each(|column| self.sheet.put((column, line), ' ', style));
            let is_number = scene.board.cell_type() == CellType::Int;
            let spare = place.columns.len().saturating_sub(scale.widest + 2 * scale.indent);
            let indent =
                scale.indent + spare / 2 + if is_number { scale.widest - text.width() } else { 0 };
            let start = place.columns.start + indent as isize;
            self.sheet.write((start, line), &text, style);

            let [open, close] = if self.has_brackets() { place.brackets() } else { [None; 2] };
            let end = start + text.width() as isize;
            let after = close.or_else(|| place.piece?.arrow);
            if let Some(after) = after.filter(|_| end < place.columns.end) {
                self.sheet.put((end, line), after, style);
            }
            if let Some(open) = open {
                self.sheet.put((start - 1, line), open, style);
            }
        }
    }
}
