//! The marks that are the same in every frame: the lines between cells and areas, and the margins.

use std::ops::Range;

use super::form::Outline;
use super::layout::{LEADING, Layout};
use super::lettering::Lettering;
use super::sketch::Sketcher;
use super::sprite::shade;
use crate::render::lattice::value_at;
use crate::render::margins::margin_lines;
use crate::render::stock::RULING;
use crate::render::{Lattice, Rgb};
use crate::source::pace::{STEP, pace};
use crate::world::{Grid, HOLE, Marks, Point, Scene, Side};

/// A position in a picture, in pixels.
type Spot = (f32, f32);

/// Pixels that cover whatever is under them.
#[derive(Default)]
pub(super) struct Overlay {
    /// Indexes into the picture, in order.
    pub indexes: Vec<usize>,
    pub colors: Vec<Rgb>,
}

impl Overlay {
    pub fn new(layout: &Layout, sketcher: &Sketcher) -> Overlay {
        let Some(marks) = sketcher.marks() else { return Overlay::default() };
        let mut chalk = Chalk { layout, strokes: vec![] };
        let stock = sketcher.stock();
        if marks.areas.is_some() || stock.is_paper {
            chalk.rule(&sketcher.first, stock.is_paper);
        }
        Side::ALL
            .into_iter()
            .for_each(|side| chalk.write_margin(side, marks, &sketcher.first.board));
        let mut strokes = chalk.strokes;
        strokes.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        strokes.dedup_by_key(|(index, _)| *index);
        let colored = |(index, share)| (index, stock.backdrop.toward(stock.chalk, share));
        let (indexes, colors) = strokes.into_iter().map(colored).unzip();
        Overlay { indexes, colors }
    }

    /// Those of its indexes that lie in a range.
    pub fn within(&self, range: Range<usize>) -> &[usize] {
        let position = |index: usize| self.indexes.partition_point(|&at| at < index);
        &self.indexes[position(range.start)..position(range.end)]
    }

    /// `colors` are its own, in the type of the picture's pixels.
    pub fn cover<P: Copy>(&self, pixels: &mut [P], colors: impl IntoIterator<Item = P>) {
        self.indexes.iter().zip(colors).for_each(|(&index, color)| pixels[index] = color);
    }
}

struct Chalk<'a> {
    layout: &'a Layout,
    /// An index into the picture, and how much of that pixel is covered.
    strokes: Vec<(usize, f32)>,
}

impl Chalk<'_> {
    /// Thick lines go round the areas. On paper they go round the board too, and thin ones round
    /// each cell. With edges, the thin places show the areas, and only open cells are ruled.
    fn rule(&mut self, scene: &Scene, is_paper: bool) {
        let Scene { board, marks, .. } = scene;
        let Layout { view, lattice, .. } = *self.layout;
        let (corners, form) = (self.corners(), &self.layout.forms[0]);
        let thick = match form.gap {
            gap if is_paper => gap + 2 * form.width.div_ceil(40),
            gap @ ..3 => gap + 2,
            gap => gap,
        };
        let is_open = |p| !marks.is_edge(p) && scene.is_open(p);
        for place in view.places.points() {
            let (cell, (centre, _)) = (lattice.cell(place), self.layout.centre(place));
            let is_ruled = is_paper && value_at(board, cell) != HOLE;
            for (index, &step) in lattice.sides().iter().enumerate() {
                let is_border = marks.area(cell) != HOLE && marks.parts(cell, cell + step)
                    || is_ruled && value_at(board, cell + step) == HOLE;
                let end = |n: usize| corners[n % corners.len()];
                let [from, to] =
                    [index, index + 1].map(end).map(|(x, y)| (centre.0 + x, centre.1 + y));
                if is_border && !marks.edges {
                    self.line(from, to, thick as f32 / 2.0, 1.0);
                } else if is_ruled && (!marks.edges || is_open(cell)) {
                    self.line(from, to, 0.5, RULING);
                }
            }
        }
    }

    /// From a cell's centre to where each of [`Lattice::sides`] begins.
    fn corners(&self) -> Vec<Spot> {
        let form = &self.layout.forms[0];
        let half = form.width as f32 / 2.0;
        let Outline::Hexagon { pitch } = form.outline else {
            return vec![(-half, -half), (half, -half), (half, half), (-half, half)];
        };
        let rise = pitch as f32 / 3.0;
        vec![
            (half, -rise),
            (half, rise),
            (0.0, 2.0 * rise),
            (-half, rise),
            (-half, -rise),
            (0.0, -2.0 * rise),
        ]
    }

    fn write_margin(&mut self, side: Side, marks: &Marks, board: &Grid) {
        let Layout { view, lattice, capital, .. } = *self.layout;
        let (min, max) = (view.places.min, view.places.max);
        let is_before = matches!(side, Side::Left | Side::Top);
        let outward = if is_before { -1.0 } else { 1.0 };
        let ends: Vec<Point> = if side.is_by_row() {
            // The rows of a hex board begin and end in different columns.
            let is_end =
                |p: &Point| lattice == Lattice::Square || value_at(board, lattice.cell(*p)) != HOLE;
            let row = |y| (min.x..=max.x).map(move |x| Point::new(x, y)).filter(is_end);
            (min.y..=max.y)
                .filter_map(|y| if is_before { row(y).next() } else { row(y).next_back() })
                .collect()
        } else {
            (min.x..=max.x).map(|x| Point::new(x, if is_before { min.y } else { max.y })).collect()
        };
        for place in ends {
            let ((x, y), form) = self.layout.centre(place);
            let mut lines = margin_lines(side, marks.beside(side, lattice.cell(place)));
            if is_before {
                lines.reverse();
            }
            let widest = if side.is_by_row() {
                f32::INFINITY
            } else {
                0.85 * self.layout.forms[0].width as f32
            };
            for (number, line) in lines.iter().enumerate() {
                let Some(text) = Lettering::lossy(line, capital, widest) else { continue };
                let centre = if side.is_by_row() {
                    (x + outward * (form.width as f32 + text.width() + capital) / 2.0, y)
                } else {
                    let depth = (number as f32 + 0.6) * LEADING * capital;
                    (x, (y + outward * (form.height() as f32 / 2.0 + depth)).round())
                };
                self.cover(centre, (text.width() / 2.0, capital), |offset| text.coverage(offset));
            }
        }
    }

    fn line(&mut self, from: Spot, to: Spot, radius: f32, strength: f32) {
        let (dx, dy) = ((to.0 - from.0) / 2.0, (to.1 - from.1) / 2.0);
        let reach = (dx.abs() + radius, dy.abs() + radius);
        self.cover((from.0 + dx, from.1 + dy), reach, |(x, y)| {
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(-1.0, 1.0);
            (0.5 + radius - (x - along * dx).hypot(y - along * dy)).min(strength)
        });
    }

    /// Chalks the pixels within `reach` of `centre`, by how much `coverage` gives for their offset.
    fn cover(&mut self, centre: Spot, reach: Spot, coverage: impl Fn(Spot) -> f32) {
        let (width, height) = self.layout.size;
        let near = |at: f32, reach: f32, size: usize| {
            (at - reach - 1.0) as usize..((at + reach + 2.0) as usize).min(size)
        };
        for y in near(centre.1, reach.1, height) {
            let columns = near(centre.0, reach.0, width);
            pace(columns.len() * STEP);
            for x in columns {
                let share = shade(coverage((x as f32 + 0.5 - centre.0, y as f32 + 0.5 - centre.1)));
                self.strokes.extend((share > 0.0).then_some((y * width + x, share)));
            }
        }
    }
}
