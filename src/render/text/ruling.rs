//! Lines of box-drawing chars: the borders of areas, the sides of hexagons, and thin edges.

use unicode_width::UnicodeWidthStr;

use super::drawing::Drawing;
use super::layers::Layers;
use super::plan::middle_line;
use super::sheet::Style;
use crate::render::lattice::value_at;
use crate::render::{Lattice, Rgb, printable};
use crate::world::{HOLE, Point};

/// By the ways in which lines leave a char: 1 is north, 2 east, 4 south and 8 west.
const HEAVY: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
/// The border of an area where a cage crosses it: upright, and level.
const DASHED: [char; 2] = ['╏', '╍'];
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

    /// Fills the lanes: with a heavy line between two areas, and a light one between two cages.
    fn rule_squares(&mut self) {
        let Drawing { window, scene, theme, .. } = *self;
        let (plan, marks, ground) = (&window.plan, &*scene.marks, theme.ground.1);
        let ink = if ground.is_light() { Rgb::BACKDROP } else { Rgb::CHALK };
        // A tint that the cells around a lane share runs through it.
        let style = |between: &[Point]| {
            let cells = between.iter().filter(|&&p| value_at(&scene.board, p) != HOLE);
            let papers = cells.map(|&p| theme.washed(scene, p, ground));
            let paper = papers.reduce(|one, other| if one == other { one } else { ground });
            Style { ink: Some(ink), paper, bold: false }
        };
        let side =
            |one, other, ways: usize| match (marks.parts(one, other), marks.fences(one, other)) {
                (true, false) if marks.cage(one) != HOLE => DASHED[usize::from(ways == LEVEL)],
                (true, _) => HEAVY[ways],
                (false, true) => LIGHT[ways],
                (false, false) => ' ',
            };
        for (row, lines) in plan.lines.spans.iter().enumerate() {
            for (column, columns) in plan.columns.spans.iter().enumerate() {
                let here = plan.shown.min + Point::new(column as i64, row as i64);
                let (west, north) = (here + Point::WEST, here + Point::NORTH);
                let northwest = north + Point::WEST;
                let lanes = (plan.columns.lane_before(column), plan.lines.lane_before(row));
                if let Some(lane) = lanes.0 {
                    let (letter, style) = (side(west, here, UPRIGHT), style(&[west, here]));
                    lines.clone().for_each(|line| self.sheet.put((lane, line), letter, style));
                }
                if let Some(lane) = lanes.1 {
                    let (letter, style) = (side(north, here, LEVEL), style(&[north, here]));
                    columns
                        .clone()
                        .for_each(|column| self.sheet.put((column, lane), letter, style));
                }
                if let (Some(column), Some(line)) = lanes {
                    let pairs =
                        [(northwest, north), (north, here), (west, here), (northwest, west)];
                    let letter = match junction(pairs.map(|(p, q)| marks.parts(p, q))) {
                        0 => LIGHT[junction(pairs.map(|(p, q)| marks.fences(p, q)))],
                        ways => HEAVY[ways],
                    };
                    self.sheet.put((column, line), letter, style(&[here, west, north, northwest]));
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
                let (p, q) = (place.point, place.point + step);
                if !marks.has_borders() || marks.parts(p, q) || marks.fences(p, q) {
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
            let [open, close] = place.brackets();
            let (middle, line) =
                (place.columns.start + place.columns.len() as isize / 2, middle_line(&place.lines));
            for (column, bracket) in [(middle - 1, open), (middle + 1, close)] {
                bracket
                    .into_iter()
                    .for_each(|it| self.sheet.put((column, line), it, Style::default()));
            }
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
            None if theme.is_blank(place.value) && place.sign.is_none() => match marks.is_border(p)
            {
                true => (LIGHT[ways(&|p| marks.is_border(p))], paint.color),
                false => (if is_corner { '·' } else { ' ' }, theme.stock.chalk),
            },
            _ => {
                place.spell(theme, &mut text);
                let ink = place.caption_ink().unwrap_or(theme.stock.chalk);
                (' ', if place.piece.is_some() { paint.color } else { ink })
            }
        };
        let paper = place.lit(theme.washed(self.scene, p, theme.stock.backdrop));
        let style = Style { ink: Some(ink), paper: Some(paper), bold: false };
        for line in place.lines.clone() {
            place.columns.clone().for_each(|column| self.sheet.put((column, line), fill, style));
        }
        let text = printable(&text, place.columns.len());
        let start = place.columns.start + (place.columns.len() - text.width()) as isize / 2;
        self.sheet.write((start, middle_line(&place.lines)), &text, style);
    }
}
