//! Lines of box-drawing chars: the borders of areas, the sides of hexagons, and thin edges.

use unicode_width::UnicodeWidthStr;

use super::drawing::Drawing;
use super::layers::Layers;
use super::plan::middle_line;
use super::sheet::{Spot, Style};
use crate::render::lattice::value_at;
use crate::render::{Lattice, Rgb, printable};
use crate::world::{HOLE, Point};

/// By the ways in which lines leave a char: 1 is north, 2 east, 4 south and 8 west.
const HEAVY: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const UPRIGHT: usize = 5;
const LEVEL: usize = 10;

/// An index into [`HEAVY`] or [`LIGHT`], from a test for each of [`Point::ORTHOGONAL`].
fn junction(leaves: [bool; 4]) -> usize {
    (0..4).filter(|&way| leaves[way]).map(|way| 1 << way).sum()
}

impl Drawing<'_> {
    pub fn rule(&mut self) {
        match self.window.plan.lattice {
            _ if self.scene.marks.edges => self.draw_edges(),
            _ if !self.window.scale.has_lanes() => {}
            Lattice::Square => self.rule_squares(),
            Lattice::Hex => self.rule_hexagons(),
        }
    }

    /// Fills the lanes, with a line where they part two areas.
    fn rule_squares(&mut self) {
        let (plan, marks, board) = (&self.window.plan, &*self.scene.marks, &*self.scene.board);
        let ground = self.theme.ground.1;
        for (row, lines) in plan.lines.spans.iter().enumerate() {
            for (column, columns) in plan.columns.spans.iter().enumerate() {
                let here = plan.shown.min + Point::new(column as i64, row as i64);
                let (west, north) = (here + Point::WEST, here + Point::NORTH);
                let northwest = north + Point::WEST;
                let mut put = |spot: Spot, ways: usize, between: &[Point]| {
                    let is_on_board = between.iter().any(|&p| value_at(board, p) != HOLE);
                    let paper = is_on_board.then_some(ground);
                    let ink = if ground.ink() == Rgb::WHITE { Rgb::CHALK } else { Rgb::BACKDROP };
                    self.sheet.put(spot, HEAVY[ways], Style { ink: Some(ink), paper, bold: false });
                };
                let lanes = (plan.columns.lane_before(column), plan.lines.lane_before(row));
                let (is_below_border, is_after_border) =
                    (marks.parts(north, here), marks.parts(west, here));
                if let Some(lane) = lanes.0 {
                    let ways = if is_after_border { UPRIGHT } else { 0 };
                    lines.clone().for_each(|line| put((lane, line), ways, &[west, here]));
                }
                if let Some(lane) = lanes.1 {
                    let ways = if is_below_border { LEVEL } else { 0 };
                    columns.clone().for_each(|column| put((column, lane), ways, &[north, here]));
                }
                if let (Some(column), Some(line)) = lanes {
                    let (up, left) = (marks.parts(northwest, north), marks.parts(northwest, west));
                    let ways = junction([up, is_below_border, is_after_border, left]);
                    put((column, line), ways, &[here, west, north, northwest]);
                }
            }
        }
    }

    /// Draws the sides that part two areas, or every side if there are no areas.
    fn rule_hexagons(&mut self) {
        let marks = &*self.scene.marks;
        for place in self.places.iter().filter(|place| place.cell.is_some()) {
            let (left, right, line) =
                (place.columns.start, place.columns.end - 1, place.lines.start);
            let inset = (place.columns.len() as isize - 3) / 4;
            let (near, far) = (left + inset, right - inset);
            // In the order of `Point::HEXAGONAL`.
            let sides = [
                ((right + 1, line), '│'),
                ((far, line + 1), '╱'),
                ((near, line + 1), '╲'),
                ((left - 1, line), '│'),
                ((near, line - 1), '╱'),
                ((far, line - 1), '╲'),
            ];
            for (step, (spot, letter)) in Point::HEXAGONAL.into_iter().zip(sides) {
                if marks.areas.is_none() || marks.parts(place.point, place.point + step) {
                    self.sheet.put(spot, letter, Style::default());
                }
            }
        }
    }

    fn draw_edges(&mut self) {
        let (marks, has_brackets) = (&*self.scene.marks, self.has_brackets());
        let edges = || self.places.iter().filter(|place| marks.is_edge(place.point));
        edges().for_each(|place| self.draw_edge(place));
        for place in edges().filter(|_| has_brackets) {
            let Some((open, close)) = place.brackets() else { continue };
            let (middle, line) =
                (place.columns.start + place.columns.len() as isize / 2, middle_line(&place.lines));
            self.sheet.put((middle - 1, line), open, Style::default());
            self.sheet.put((middle + 1, line), close, Style::default());
        }
    }

    fn draw_edge(&mut self, place: &Layers) {
        let Some(paint) = place.top() else { return };
        let (marks, theme, p) = (&*self.scene.marks, self.theme, place.point);
        let is_corner = marks.is_thin(p.x) && marks.is_thin(p.y);
        let along = if marks.is_thin(p.x) { UPRIGHT } else { LEVEL };
        let ways = |leads: &dyn Fn(Point) -> bool| match is_corner {
            true => junction(Point::ORTHOGONAL.map(|way| leads(p + way))),
            false => along,
        };
        let is_line = |p: Point| theme.is_line(value_at(&self.scene.board, p));
        let mut text = String::new();
        let (fill, ink) = match place.piece {
            None if is_line(p) => match ways(&is_line) {
                0 => ('•', paint.color),
                ways => (HEAVY[ways], paint.color),
            },
            None if theme.is_blank(place.value) => match marks.is_border(p) {
                true => (LIGHT[ways(&|p| marks.is_border(p))], paint.color),
                false => (if is_corner { '·' } else { ' ' }, Rgb::CHALK),
            },
            _ => {
                place.spell(theme, &mut text);
                (' ', if place.piece.is_some() { paint.color } else { Rgb::CHALK })
            }
        };
        let style = Style { ink: Some(ink), paper: Some(place.lit(Rgb::BACKDROP)), bold: false };
        for line in place.lines.clone() {
            place.columns.clone().for_each(|column| self.sheet.put((column, line), fill, style));
        }
        let text = printable(&text, place.columns.len());
        let start = place.columns.start + (place.columns.len() - text.width()) as isize / 2;
        self.sheet.write((start, middle_line(&place.lines)), &text, style);
    }
}
