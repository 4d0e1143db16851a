//! A board as lines for a terminal.

use hashbrown::HashSet;
use unicode_width::UnicodeWidthStr;

use super::pen::push_printable;
use super::silhouette::Silhouette;
use super::theme::Paint;
use super::{Colors, Pen, Rgb, Room, Theme, Window};
use crate::ir::{CellType, Program};
use crate::world::{Figure, Point, Scene};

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

/// The board with its pieces, each line ended. If it does not fit, it is cut to the part around
/// the first of the `marks`, and a last line says so.
pub(crate) fn board_text(program: &Program, scene: &Scene, room: Room, marks: &[Point]) -> String {
    let (mut theme, whole) = (Theme::new(program, scene), scene.bounds());
    let room = Room { has_brackets: !marks.is_empty(), ..room };
    let window = Window::fit(&theme, scene, whole, room, marks.first().copied(), None);
    let marks = Highlights { chosen: marks, lit: &[] };
    let lines = window.lines(&mut theme, scene, marks).into_iter().chain(window.left_out(whole));
    lines.map(|line| line + "\n").collect()
}

/// All that is drawn at one place: a cell, a piece on it, and marks.
struct Layers<'a> {
    value: i64,
    cell: Option<Paint>,
    figure: Option<&'a Figure>,
    is_marked: bool,
    is_lit: bool,
}

impl Window {
    pub fn lines(&self, theme: &mut Theme, scene: &Scene, marks: Highlights) -> Vec<String> {
        let [chosen, lit]: [HashSet<&Point>; 2] = [marks.chosen, marks.lit].map(HashSet::from_iter);
        let places = |theme: &mut Theme, y: i64| -> Vec<Layers> {
            let mut values = vec![0; self.shown.width()];
            scene.board.read_row(Point::new(self.shown.min.x, y), &mut values);
            let points = (self.shown.min.x..=self.shown.max.x).map(|x| Point::new(x, y));
            let place = |(p, value)| Layers {
                value,
                cell: theme.cell_at(scene, p, value),
                figure: scene.figure_at(p),
                is_marked: chosen.contains(&p),
                is_lit: lit.contains(&p),
            };
            points.zip(values).map(place).collect()
        };
        let (mut lines, mut rows) = (vec![], self.shown.min.y..=self.shown.max.y);
        while let Some(y) = rows.next() {
            let row = places(theme, y);
            match self.cell_rows {
                0 => {
                    let below = rows.next().map(|y| places(theme, y)).unwrap_or_default();
                    lines.push(self.half_rows(theme, &row, &below));
                }
                1 => lines.push(self.row(theme, &row, scene.board.cell_type())),
                _ => lines.extend((0..self.cell_rows).map(|line| self.slice(theme, &row, line))),
            }
        }
        lines
    }

    /// Two rows of cells in one line.
    fn half_rows(&self, theme: &Theme, above: &[Layers], below: &[Layers]) -> String {
        let mut pen = Pen::new(self.room.colors);
        for (x, place) in above.iter().enumerate() {
            let color = |place: &Layers| place.top(theme).map(|paint| place.lit(paint.color));
            half_blocks(&mut pen, color(place), below.get(x).and_then(color));
        }
        pen.finish()
    }

    /// One line a cell. Colour never replaces the text, so a copy of it still reads as the board.
    fn row(&self, theme: &Theme, places: &[Layers], cell_type: CellType) -> String {
        let (mut pen, mut text) = (Pen::new(self.room.colors), String::new());
        let has_brackets = self.room.colors == Colors::Plain && self.room.has_brackets;
        for place in places {
            text.clear();
            match place.figure {
                Some(figure) => push_printable(&mut text, figure.symbol),
                None => theme.spell(place.value, &mut text),
            }
            let indent = if cell_type == CellType::Int { self.widest - text.width() } else { 0 };
            let brackets = place.brackets().filter(|_| has_brackets);
            let mut spare = self.cell_columns - usize::from(has_brackets) - indent - text.width();
            let after = brackets.map(|(_, close)| close).or_else(|| place.arrow(theme));
            if let Some(after) = after.filter(|_| spare > 0) {
                text.push(after);
                spare -= 1;
            }
            if self.room.colors != Colors::Plain {
                let (ink, paper) = place.text_colors(theme);
                pen.ink(ink).paper(paper).bold(place.figure.is_some() || place.is_marked);
            }
            pen.spaces(indent);
            if has_brackets {
                pen.write(brackets.map_or(" ", |(open, _)| open));
            }
            pen.write(&text).spaces(spare);
        }
        pen.finish()
    }

    /// One of the lines of a row of large cells, which are drawn in half blocks.
    fn slice(&self, theme: &Theme, places: &[Layers], line: usize) -> String {
        let mut pen = Pen::new(self.room.colors);
        let inner = self.cell_columns - 1;
        for place in places {
            let is_middle = line == (self.cell_rows - 1) / 2;
            let label = if is_middle { place.label(theme, inner) } else { String::new() };
            let (start, mut column) = ((inner - label.width()).div_ceil(2), 0);
            while column < self.cell_columns {
                let pixel = |half| self.pixel(theme, place, column, 2 * line + half);
                if column == start && !label.is_empty() {
                    let middle = self.pixel(theme, place, inner / 2, self.cell_rows - 1);
                    pen.ink(middle.map(Rgb::ink)).paper(middle);
                    pen.bold(true).write(&label).bold(false);
                    column += label.width();
                } else {
                    half_blocks(&mut pen, pixel(0), pixel(1));
                    column += 1;
                }
            }
        }
        pen.finish()
    }

    /// The last column and the last half row of a large cell are the gap to the next.
    fn pixel(&self, theme: &Theme, place: &Layers, column: usize, row: usize) -> Option<Rgb> {
        let (width, height) = (self.cell_columns - 1, 2 * self.cell_rows - 1);
        let centre = |at: usize, size: usize| (2 * at + 1) as f32 / size as f32 - 1.0;
        let (x, y) = (centre(column, width), centre(row, height));
        let is_gap = column == width || row == height;
        let covers = |paint: &Paint| match paint.shape {
            Silhouette::Block
            | Silhouette::Tile(_)
            | Silhouette::Stroke(0, _)
            | Silhouette::Stroke(_, 0) => paint.shape.distance(x, y) < 0.0,
            _ if is_gap => false,
            Silhouette::Ground | Silhouette::Square => true,
            // At this size only a full circle looks round.
            Silhouette::Disc | Silhouette::Pointer(..) => x.hypot(y) < 1.0,
            shape => shape.distance(x, y) < 0.0,
        };
        let figure = place.figure.and(place.top(theme));
        let ground = place.cell.map(|_| Paint { shape: Silhouette::Ground, color: theme.ground.1 });
        match [figure, place.cell, ground].into_iter().flatten().find(covers) {
            Some(paint) => Some(place.lit(paint.color)),
            None => place.cell.map(|_| Rgb::BACKDROP),
        }
    }
}

impl Layers<'_> {
    /// The piece, or else the cell. A piece on a dot, such as a crate on a goal, takes its tint.
    fn top(&self, theme: &Theme) -> Option<Paint> {
        let Some(figure) = self.figure else { return self.cell };
        let mut paint = theme.figure(figure);
        if let Some(Paint { shape: Silhouette::Dot, color }) = self.cell {
            paint.color = paint.color.toward(color, 0.6);
        }
        Some(paint)
    }

    fn lit(&self, color: Rgb) -> Rgb {
        match (self.is_marked, self.is_lit) {
            (true, _) => color.toward(Rgb::WHITE, 0.4),
            (_, true) => color.toward(GLOW, 0.45),
            _ => color,
        }
    }

    /// What marks it where there is no colour.
    fn brackets(&self) -> Option<(&'static str, char)> {
        self.is_marked.then_some(("[", ']')).or(self.is_lit.then_some(("(", ')')))
    }

    fn arrow(&self, theme: &Theme) -> Option<char> {
        let way = theme.facing(self.figure?)?;
        Point::COMPASS.iter().position(|&(direction, _)| direction == way).map(|n| ARROWS[n])
    }

    /// The ink and paper of a cell that takes one line.
    fn text_colors(&self, theme: &Theme) -> (Option<Rgb>, Option<Rgb>) {
        let Some(Paint { shape, color }) = self.top(theme) else {
            return (None, self.is_marked.then(|| self.lit(Rgb::BACKDROP)));
        };
        let (ink, paper) = match shape {
            _ if self.is_marked => (Rgb::BACKDROP, color.toward(Rgb::WHITE, 0.7)),
            _ if self.figure.is_some() || theme.is_labelled(self.value) => (color.ink(), color),
            _ if shape.fills_cell() => (color.toward(color.ink(), 0.1), color),
            Silhouette::Disc => (color.ink(), color),
            _ => (color, theme.ground.1),
        };
        (Some(ink), Some(if self.is_marked { paper } else { self.lit(paper) }))
    }

    /// What is written in the middle of a large cell.
    fn label(&self, theme: &Theme, columns: usize) -> String {
        let mut label = String::from_iter(self.arrow(theme));
        match self.figure {
            Some(figure) if label.is_empty() => push_printable(&mut label, figure.symbol),
            _ if theme.is_labelled(self.value) => theme.spell(self.value, &mut label),
            _ => {}
        }
        if label.width() > columns {
            label.truncate(label.chars().next().map_or(0, char::len_utf8));
        }
        if self.is_marked && label.width() + 2 <= columns { format!("[{label:1}]") } else { label }
    }
}

/// One column of two pixels. `None` lets the terminal's background through.
fn half_blocks(pen: &mut Pen, upper: Option<Rgb>, lower: Option<Rgb>) {
    match (upper, lower) {
        _ if upper == lower => pen.paper(upper).write(" "),
        (None, _) => pen.ink(lower).paper(None).write("▄"),
        _ => pen.ink(upper).paper(lower).write("▀"),
    };
}
