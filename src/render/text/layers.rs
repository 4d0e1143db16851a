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
use crate::render::{Colors, Rgb, Theme, printable};
use crate::world::{Point, Scene, to_char};

/// In the order of [`Point::COMPASS`].
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

/// Tints a lit cell, whether that is dark or light.
const GLOW: Rgb = Rgb::hex(0x7dd3fc);

/// Tints the cursor's cell on paper, where white would not show.
const MARKER: Rgb = Rgb::hex(0x2dd4a0);

/// The most columns of a clue.
pub(super) const WIDEST_CLUE: usize = 7;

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
    /// Under a shape that does not fill the cell.
    pub ground: Rgb,
    /// What is written in place of the value: a clue, or the sign for a fine shape.
    pub sign: Option<String>,
    /// The ink of the value, if that is an entry in a logic puzzle.
    pub pen: Option<Rgb>,
    pub is_faulted: bool,
    is_on_paper: bool,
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
        colors: Colors,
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
            let mut cell = theme.cell_at(scene, point, value);
            let mut sign =
                cell.and(scene.marks.clues.get(&point)).map(|it| printable(it, WIDEST_CLUE));
            if let Some(Paint { shape, color }) = &mut cell {
                let is_token = *shape == Silhouette::Star
                    || *shape == Silhouette::Disc && theme.stock.is_paper;
                if *shape == Silhouette::Saltire {
                    sign = Some("×".into());
                } else if is_token && colors != Colors::Plain && !scene.marks.is_edge(point) {
                    // Blocks are too coarse for it, so it is written on a tile of its colour.
                    let letter = if *shape == Silhouette::Star { '★' } else { to_char(value) };
                    sign = sign.or(Some(letter.into()));
                    (*shape, *color) = (Silhouette::TILE, theme.washed(scene, point, *color));
                }
            }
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
            Layers {
                point,
                columns,
                lines,
                value,
                cell,
                piece,
                ground: theme.washed(scene, point, theme.ground.1),
                sign,
                pen: theme.pen_at(scene, point, value),
                is_faulted: scene.annotations.faulted.contains(&point),
                is_on_paper: theme.stock.is_paper,
                is_chosen,
                is_lit,
            }
        };
        shown.points().zip(values).map(layers).collect()
    }

    /// The piece, or else the cell.
    pub fn top(&self) -> Option<Paint> {
        self.piece.map(|piece| piece.paint).or(self.cell)
    }

    pub fn lit(&self, color: Rgb) -> Rgb {
        match (self.is_chosen, self.is_lit) {
            (true, _) if self.is_on_paper => color.toward(MARKER, 0.7),
            (true, _) => color.toward(Rgb::WHITE, 0.4),
            (_, true) => color.toward(GLOW, 0.45),
            _ => color,
        }
    }

    /// What stands before it and after it where there is no colour.
    pub fn brackets(&self) -> [Option<char>; 2] {
        match () {
            () if self.is_chosen => [Some('['), Some(']')],
            () if self.is_lit => [Some('('), Some(')')],
            () => [self.is_faulted.then_some('!'), self.pen.map(|_| '\'')],
        }
    }

    /// The piece's symbol, or else the value.
    pub fn spell(&self, theme: &Theme, text: &mut String) {
        match self.piece {
            Some(piece) => push_printable(text, piece.symbol),
            None if let Some(sign) = &self.sign => text.push_str(sign),
            None => theme.spell(self.value, text),
        }
    }

    /// How a cell that takes one line is written.
    pub fn text_style(&self, theme: &Theme) -> Style {
        let is_given = self.is_on_paper
            && self.pen.is_none()
            && (theme.is_labelled(self.value) || self.sign.is_some());
        let bold = self.piece.is_some() || self.is_chosen || is_given;
        let Some(Paint { shape, color }) = self.top() else {
            return Style {
                ink: None,
                paper: self.is_chosen.then(|| self.lit(Rgb::BACKDROP)),
                bold,
            };
        };
        let is_inverted = self.is_chosen && !self.is_on_paper;
        let (ink, paper) = match shape {
            _ if is_inverted => (Rgb::BACKDROP, color.toward(Rgb::WHITE, 0.7)),
            _ if self.piece.is_some() || theme.is_labelled(self.value) => {
                (self.pen.unwrap_or(color.ink()), color)
            }
            _ if self.sign.is_some() && shape.fills_cell() => (color.ink(), color),
            _ if self.sign.is_some() => (color, self.ground),
            // Empty cells must be told apart where they are counted and filled in.
            _ if theme.has_marks && self.value == theme.ground.0 => {
                (color.toward(color.ink(), 0.4), color)
            }
            _ if shape.fills_cell() => (color.toward(color.ink(), 0.1), color),
            Silhouette::Disc => (color.ink(), color),
            _ => (color, self.ground),
        };
        Style {
            ink: Some(ink),
            paper: Some(if is_inverted { paper } else { self.lit(paper) }),
            bold,
        }
    }

    /// The ink of the [`Layers::caption`], where it is not plain black or white.
    pub fn caption_ink(&self) -> Option<Rgb> {
        self.pen.or(self
            .cell
            .filter(|paint| paint.shape == Silhouette::Saltire)
            .map(|paint| paint.color))
    }

    /// What is written in the middle of a large cell.
    pub fn caption(&self, theme: &Theme, columns: usize) -> String {
        let mut text = String::from_iter(self.piece.and_then(|piece| piece.arrow));
        match self.piece {
            Some(piece) if text.is_empty() => push_printable(&mut text, piece.symbol),
            _ if let Some(sign) = &self.sign => text.push_str(sign),
            _ if theme.is_labelled(self.value) => theme.spell(self.value, &mut text),
            _ => {}
        }
        if text.width() > columns {
            text.truncate(text.chars().next().map_or(0, char::len_utf8));
        }
        if self.is_chosen && text.width() + 2 <= columns { format!("[{text:1}]") } else { text }
    }
}
