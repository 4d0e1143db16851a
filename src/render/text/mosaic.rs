//! Large cells, drawn in block chars.
//!
//! A char has four *quarters*, which can be in two colours. A column is about as wide as half a
//! line is high, so shapes are measured in those units; a quarter is half a unit wide.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::drawing::Drawing;
use super::layers::Layers;
use super::plan::middle_line;
use super::sheet::Style;
use crate::render::silhouette::{Silhouette, hexagon_distance};
use crate::render::theme::Paint;
use crate::render::{Lattice, Rgb, Theme};
use crate::world::{HOLE, Marks, Point};

/// By which quarters are inked: 1 is the upper left, 2 the upper right, 4 and 8 the lower.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// The height in units of the smallest large cell.
const SMALLEST: f32 = 4.0;

/// How much the gap between two cells of a cage stands out from its tint.
const JOINT: f32 = 0.06;

/// The char that shows these quarters, in reading order. `None` lets the terminal's background through.
pub(super) fn blocks(mut quarters: [Option<Rgb>; 4]) -> (char, Style) {
    if has_three_colors(&quarters) {
        quarters = [quarters[0], quarters[0], quarters[2], quarters[2]];
    }
    let (ink, paper) = match (quarters[0], quarters.into_iter().find(|&it| it != quarters[0])) {
        (paper, None) => return (' ', Style { paper, ..Style::default() }),
        (None, Some(ink)) => (ink, None),
        (ink, Some(paper)) => (ink, paper),
    };
    let inked = (0..4).filter(|&quarter| quarters[quarter] == ink).map(|quarter| 1 << quarter);
    (QUARTERS[inked.sum::<usize>()], Style { ink, paper, bold: false })
}

/// If so, one char cannot show them.
fn has_three_colors(quarters: &[Option<Rgb>; 4]) -> bool {
    (0..4).filter(|&at| !quarters[..at].contains(&quarters[at])).count() > 2
}

pub(super) struct Mosaic {
    /// By half line, and then by half column.
    quarters: Vec<Vec<Option<Rgb>>>,
}

/// The outline of one large cell, in units.
struct Tile {
    lattice: Lattice,
    centre: (f32, f32),
    /// From one centre to the next, across and down.
    pitch: (f32, f32),
    /// Half the width and height of the cell without the gap around it.
    half: (f32, f32),
}

impl Tile {
    fn of(place: &Layers, lattice: Lattice, marks: &Marks) -> Tile {
        let pitch = (place.columns.len() as f32, 2.0 * place.lines.len() as f32);
        // The gap is the last column and the last half line, unless edges part the cells.
        let gap = if marks.edges { 0.0 } else { 1.0 };
        let half = ((pitch.0 - gap) / 2.0, (pitch.1 - gap) / 2.0);
        // The smallest hexagon looks best with blunt tips, which it has half a unit further up.
        let rise = if lattice == Lattice::Hex && pitch.1 <= SMALLEST { 0.5 } else { 0.0 };
        let centre =
            (place.columns.start as f32 + half.0, 2.0 * place.lines.start as f32 + half.1 - rise);
        Tile { lattice, centre, pitch, half }
    }

    /// How far an offset from the centre is outside the cell; negative inside.
    fn distance(&self, (x, y): (f32, f32)) -> f32 {
        match self.lattice {
            Lattice::Square => (x.abs() - self.half.0).max(y.abs() - self.half.1),
            Lattice::Hex => hexagon_distance(x, y, self.pitch.0, self.pitch.1) + 0.45,
        }
    }

    /// The quarters of the cell and of the gap around it: the index of each, and its offset.
    fn quarters(&self) -> impl Iterator<Item = ((usize, usize), (f32, f32))> {
        let near = |at: f32, reach: f32| -> Range<usize> {
            (at - reach) as usize..(at + reach) as usize + 1
        };
        let across = near(2.0 * self.centre.0, self.pitch.0 + 2.0);
        let indexes = near(self.centre.1, self.pitch.1)
            .flat_map(move |y| across.clone().map(move |x| (x, y)));
        let offset =
            |(x, y)| ((x as f32 + 0.5) / 2.0 - self.centre.0, y as f32 + 0.5 - self.centre.1);
        indexes.map(move |index| (index, offset(index))).filter(|&(_, at)| self.distance(at) < 1.0)
    }

    /// The colour of the topmost thing at an offset, if there is any.
    fn color(&self, place: &Layers, theme: &Theme, offset: (f32, f32)) -> Option<Rgb> {
        let is_gap = self.distance(offset) >= 0.0;
        let is_hex = self.lattice == Lattice::Hex;
        // What joins its neighbours reaches over the gap to the right and below.
        if is_gap && (is_hex || offset.0 < -self.half.0 || offset.1 < -self.half.1) {
            return None;
        }
        let half = if is_hex { (self.half.0 - 0.5, self.half.1) } else { self.half };
        let (x, y) = (offset.0 / half.0, offset.1 / half.1);
        let covers = |paint: &Paint| match paint.shape {
            Silhouette::Saltire => false,
            shape if is_hex && shape.fills_cell() => true,
            // The smallest hexagon has no room for a shape within it.
            Silhouette::Disc
            | Silhouette::Pointer(..)
            | Silhouette::Square
            | Silhouette::Diamond
                if is_hex && self.pitch.1 <= SMALLEST =>
            {
                true
            }

            Silhouette::Disc | Silhouette::Pointer(..) if is_hex => x.hypot(y) < 0.95,
            shape if is_hex => shape.on_hexagon().distance(x, y) < 0.0,
            Silhouette::Block
            | Silhouette::Tile(_)
            | Silhouette::Stroke(0, _)
            | Silhouette::Stroke(_, 0)
                if is_gap =>
            {
                paint.shape.distance(x, y) < 0.0
            }
            _ if is_gap => false,
            Silhouette::Ground | Silhouette::Square | Silhouette::Block | Silhouette::Tile(_) => {
                true
            }
            // At this size only a full circle looks round.
            Silhouette::Disc | Silhouette::Pointer(..) => x.hypot(y) < 1.0,
            shape => shape.distance(x, y) < 0.0,
        };
        let ground = place.cell.map(|_| Paint { shape: Silhouette::Ground, color: place.ground });
        let paints = [place.piece.map(|piece| piece.paint), place.cell, ground];
        match paints.into_iter().flatten().find(covers) {
            Some(paint) => Some(place.lit(paint.color)),
            None => place.cell.map(|_| theme.stock.gap()),
        }
    }

    /// Whether an offset lies in the gap between square cells of one cage.
    fn is_within_cage(&self, place: &Layers, marks: &Marks, (x, y): (f32, f32)) -> bool {
        let (dx, dy) = (i64::from(x >= self.half.0), i64::from(y >= self.half.1));
        let beyond = [(dx, 0), (0, dy), (dx, dy)].map(|(x, y)| place.point + Point::new(x, y));
        self.lattice == Lattice::Square
            && dx + dy > 0
            && marks.cage(place.point) != HOLE
            && beyond.iter().all(|&p| !marks.fences(place.point, p))
    }

    /// Whether an offset in the gap lies on the border of the cell's area.
    fn is_on_border(&self, place: &Layers, marks: &Marks, (x, y): (f32, f32)) -> bool {
        // How near it is to each neighbour's centre, as if the cells were regular.
        let rise = if self.lattice == Lattice::Hex { 0.866 } else { 1.0 };
        let remoteness = |step| {
            let way = self.lattice.in_halves(step);
            (x / self.pitch.0 - way.x as f32 / 2.0).hypot((y / self.pitch.1 - way.y as f32) * rise)
        };
        let steps = self.lattice.sides().iter().copied();
        let nearest = steps.clone().map(remoteness).fold(f32::INFINITY, f32::min);
        let mut beside = steps.filter(|&step| remoteness(step) < nearest + 0.5 / self.pitch.0);
        beside.any(|step| marks.parts(place.point, place.point + step))
    }
}

impl Mosaic {
    pub fn draw(drawing: &mut Drawing) {
        let Drawing { window, theme, scene, places, .. } = *drawing;
        let (plan, marks) = (&window.plan, &*scene.marks);
        let mut mosaic =
            Mosaic { quarters: vec![vec![None; 2 * plan.columns.length]; 2 * plan.lines.length] };
        let cells = || places.iter().filter(|place| !marks.is_edge(place.point));
        let tiles = || cells().map(|place| (place, Tile::of(place, plan.lattice, marks)));
        // The gap around a hexagon is shared with its neighbours, so it is laid before any of them.
        for (_, tile) in tiles().filter(|(it, _)| it.cell.is_some() && plan.lattice == Lattice::Hex)
        {
            tile.quarters().for_each(|(index, _)| mosaic.set(index, Some(theme.stock.gap())));
        }
        for (place, tile) in tiles() {
            for (index, offset) in
                tile.quarters().filter(|&(_, at)| !marks.edges || tile.distance(at) < 0.0)
            {
                let color = tile.color(place, theme, offset);
                let is_joint = color.is_some() && tile.is_within_cage(place, marks, offset);
                let joint = is_joint.then(|| place.ground.toward(theme.stock.chalk, JOINT));
                mosaic.set(index, joint.or(color));
            }
        }
        for (place, tile) in tiles().filter(|(it, _)| !marks.edges && marks.area(it.point) != HOLE)
        {
            for (index, offset) in tile.quarters().filter(|&(_, at)| tile.distance(at) >= 0.0) {
                mosaic.set(
                    index,
                    tile.is_on_border(place, marks, offset).then_some(theme.stock.chalk),
                );
            }
        }
        for (line, halves) in (0..).zip(mosaic.quarters.chunks(2)) {
            for (column, (upper, lower)) in (0..).zip(halves[0].chunks(2).zip(halves[1].chunks(2)))
            {
                let mut quarters = [upper[0], upper[1], lower[0], lower[1]];
                // A shape keeps its outline at the cost of the ground beside it.
                if has_three_colors(&quarters) {
                    quarters
                        .iter_mut()
                        .filter(|it| **it == Some(theme.ground.1))
                        .for_each(|it| *it = Some(theme.stock.gap()));
                }
                let (letter, style) = blocks(quarters);
                drawing.sheet.put((column, line), letter, style);
            }
        }
        for (place, tile) in tiles() {
            let inner = (2.0 * tile.half.0) as usize;
            let text = place.caption(theme, inner);
            let start = place.columns.start + (inner - text.width()).div_ceil(2) as isize;
            let paper = tile.color(place, theme, (0.0, 0.0));
            let style = Style {
                ink: place.caption_ink().or(paper.map(Rgb::ink)),
                paper,
                bold: place.pen.is_none(),
            };
            drawing.sheet.write((start, middle_line(&place.lines)), &text, style);
        }
    }

    /// Does nothing for no colour, or outside the mosaic.
    fn set(&mut self, (x, y): (usize, usize), color: Option<Rgb>) {
        if let Some(quarter) = self.quarters.get_mut(y).and_then(|row| row.get_mut(x)) {
            *quarter = color.or(*quarter);
        }
    }
}
