//! All that is drawn at one place of a terminal: a cell, a piece on it, and highlights.

use std::ops::Range;

use hashbrown::HashSet;
use unicode_width::UnicodeWidthStr;

use super::plan::Plan;
use super::sheet::Style;
use crate::render::lattice::read_places;
use crate::render::printable::push_printable;
use crate::render::silhouette::Silhouette;
use crate::render::theme::Paint;
use crate::render::{Rgb, Theme};
use crate::world::{Point, Scene};

/// In the order of [`Point::COMPASS`].
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

/// Tints a lit cell, whether that is dark or light.
const GLOW: Rgb = Rgb::hex(0x7dd3fc);

/// Cells that stand out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Highlights<'a> {
    /// In brackets, as a cursor is.
    pub chosen: &'a [Point],
    /// Only tinted, such as the places where something could go.
    pub lit: &'a [Point],
}

pub(super) struct Layers {
    /// The cell's point on the board.
    pub point: Point,
    pub columns: Range<isize>,
    pub lines: Range<isize>,
    pub value: i64,
    /// `None` off the board.
    pub cell: Option<Paint>,
    pub piece: Option<Piece>,
    pub is_chosen: bool,
    pub is_lit: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub paint: Paint,
    symbol: char,
    pub arrow: Option<char>,
}

impl Layers {
    /// One for each place that shows, in reading order.
    pub fn of(
        plan: &Plan,
        theme: &mut Theme,
        scene: &Scene,
        highlights: Highlights,
    ) -> Vec<Layers> {
        let [chosen, lit]: [HashSet<&Point>; 2] =
            [highlights.chosen, highlights.lit].map(HashSet::from_iter);
        let (shown, lattice) = (plan.shown, plan.lattice);
        let mut values = vec![0; shown.width() * shown.height()];
        for (y, row) in (shown.min.y..=shown.max.y).zip(values.chunks_mut(shown.width().max(1))) {
            read_places(&scene.board, Point::new(shown.min.x, y), row);
        }
        let layers = |(place, value)| {
            let (point, (columns, lines)) = (lattice.cell(place), plan.rectangle(place));
            let cell = theme.cell_at(scene, point, value);
            let piece = scene.figure_at(point).map(|figure| {
                let mut paint = theme.figure(figure, lattice);
                // A piece on a dot, such as a crate on a goal, takes its tint.
                if let Some(Paint { shape: Silhouette::Dot, color }) = cell
                    && theme.entry_color(figure).is_none()
                {
                    paint.color = paint.color.toward(color, 0.6);
                }
                let way = theme.facing(figure, lattice);
                let arrow =
                    Point::COMPASS.iter().position(|&(direction, _)| Some(direction) == way);
                Piece { paint, symbol: figure.symbol, arrow: arrow.map(|n| ARROWS[n]) }
            });
            let (is_chosen, is_lit) = (chosen.contains(&point), lit.contains(&point));
            Layers { point, columns, lines, value, cell, piece, is_chosen, is_lit }
        };
        shown.points().zip(values).map(layers).collect()
    }

    /// The piece, or else the cell.
    pub fn top(&self) -> Option<Paint> {
        self.piece.map(|piece| piece.paint).or(self.cell)
    }

    pub fn lit(&self, color: Rgb) -> Rgb {
        match (self.is_chosen, self.is_lit) {
            (true, _) => color.toward(Rgb::WHITE, 0.4),
            (_, true) => color.toward(GLOW, 0.45),
            _ => color,
        }
    }

    /// What highlights it where there is no colour.
    pub fn brackets(&self) -> Option<(char, char)> {
        self.is_chosen.then_some(('[', ']')).or(self.is_lit.then_some(('(', ')')))
    }

    /// The piece's symbol, or else the value.
    pub fn spell(&self, theme: &Theme, text: &mut String) {
        match self.piece {
            Some(piece) => push_printable(text, piece.symbol),
            None => theme.spell(self.value, text),
        }
    }

    /// How a cell that takes one line is written.
    pub fn text_style(&self, theme: &Theme) -> Style {
        let bold = self.piece.is_some() || self.is_chosen;
        let Some(Paint { shape, color }) = self.top() else {
            return Style {
                ink: None,
                paper: self.is_chosen.then(|| self.lit(Rgb::BACKDROP)),
                bold,
            };
        };
        let (ink, paper) = match shape {
            _ if self.is_chosen => (Rgb::BACKDROP, color.toward(Rgb::WHITE, 0.7)),
            _ if self.piece.is_some() || theme.is_labelled(self.value) => (color.ink(), color),
            // Empty cells must be told apart where they are counted and filled in.
            _ if theme.has_marks && self.value == theme.ground.0 => {
                (color.toward(color.ink(), 0.4), color)
            }
            _ if shape.fills_cell() => (color.toward(color.ink(), 0.1), color),
            Silhouette::Disc => (color.ink(), color),
            _ => (color, theme.ground.1),
        };
        Style {
            ink: Some(ink),
            paper: Some(if self.is_chosen { paper } else { self.lit(paper) }),
            bold,
        }
    }

    /// What is written in the middle of a large cell.
    pub fn caption(&self, theme: &Theme, columns: usize) -> String {
        let mut text = String::from_iter(self.piece.and_then(|piece| piece.arrow));
        match self.piece {
            Some(piece) if text.is_empty() => push_printable(&mut text, piece.symbol),
            _ if theme.is_labelled(self.value) => theme.spell(self.value, &mut text),
            _ => {}
        }
        if text.width() > columns {
            text.truncate(text.chars().next().map_or(0, char::len_utf8));
        }
        if self.is_chosen && text.width() + 2 <= columns { format!("[{text:1}]") } else { text }
    }
}
