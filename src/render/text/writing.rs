//! The marks that are text: labels on cells, and the margins.

use unicode_width::UnicodeWidthStr;

use super::drawing::Drawing;
use super::layers::Layers;
use super::plan::{Size, middle_line};
use super::sheet::Style;
use crate::render::margins::{cut_lines, margin_lines};
use crate::render::{Lattice, Rgb, printable};
use crate::world::Side;

impl Drawing<'_> {
    /// Each goes on the line above its cell's value: within a large cell, or else in the lane.
    pub fn write_labels(&mut self) {
        let (marks, window) = (&*self.scene.marks, self.window);
        let is_large = matches!(window.scale.size, Size::Large(_));
        let is_hex = window.plan.lattice == Lattice::Hex;
        for place in self.places.iter().filter(|it| it.cell.is_some() && !marks.is_edge(it.point)) {
            let Some(label) = marks.labels.get(&place.point) else { continue };
            let room = place.columns.len() - usize::from(is_large && !marks.edges);
            let label = printable(label, room);
            let start =
                place.columns.start + if is_hex { (room - label.width()) as isize / 2 } else { 0 };
            let spot = (start, middle_line(&place.lines) - 1);
            let filling = place.cell.filter(|paint| paint.shape.fills_cell());
            let paper = match is_large {
                true => Some(place.lit(filling.map_or(place.ground, |paint| paint.color))),
                false => self.sheet.style_at(spot).paper,
            };
            // Fainter than a value, so that neither is taken for the other.
            let ink = paper.map(|paper| paper.toward(Rgb::ink(paper), 0.7));
            self.sheet.write(spot, &label, Style { ink, paper, bold: false });
        }
    }

    /// They stay in sight while the board scrolls.
    pub fn write_margins(&mut self) {
        let plan = &self.window.plan;
        let rows = || self.places.chunks(plan.shown.width().max(1));
        for row in rows() {
            // The rows of a hex board begin and end in different columns.
            let is_end = |place: &&Layers| plan.lattice == Lattice::Square || place.cell.is_some();
            row.iter()
                .find(is_end)
                .into_iter()
                .for_each(|first| self.write_beside(Side::Left, first));
            row.iter()
                .rfind(is_end)
                .into_iter()
                .for_each(|last| self.write_beside(Side::Right, last));
        }
        rows().next().into_iter().flatten().for_each(|first| self.write_over(Side::Top, first));
        rows()
            .next_back()
            .into_iter()
            .flatten()
            .for_each(|last| self.write_over(Side::Bottom, last));
    }

    fn write_beside(&mut self, side: Side, end: &Layers) {
        let (columns, scale) = (&self.window.plan.columns, self.window.scale);
        let border = isize::from(scale.has_lanes() || self.scene.marks.areas.is_some());
        let Some(line) = margin_lines(side, self.scene.marks.beside(side, end.point)).pop() else {
            return;
        };
        let free = match self.window.plan.lattice {
            Lattice::Square => columns.inside.clone(),
            Lattice::Hex => {
                end.columns.start - border..end.columns.end + isize::from(scale.has_lanes())
            }
        };
        let room = if side == Side::Left {
            free.start - 1
        } else {
            columns.length as isize - free.end - 1
        };
        let text = printable(&line, room.max(0) as usize);
        let start = if side == Side::Left { room - text.width() as isize } else { free.end + 1 };
        self.sheet.write((start, middle_line(&end.lines)), &text, Style::default());
    }

    fn write_over(&mut self, side: Side, end: &Layers) {
        let (lines, scale) = (&self.window.plan.lines, self.window.scale);
        let mut texts = margin_lines(side, self.scene.marks.beside(side, end.point));
        let room = if side == Side::Top {
            lines.inside.start
        } else {
            lines.length as isize - lines.inside.end
        };
        cut_lines(&mut texts, room as usize);
        let first = if side == Side::Top { room - texts.len() as isize } else { lines.inside.end };
        // A cell may end in a blank column, and then its value is left of the middle.
        let has_gap = match scale.size {
            Size::Large(_) => !self.scene.marks.edges,
            _ => scale.indent == 0 || end.columns.len().is_multiple_of(2),
        };
        let across = end.columns.len() - usize::from(has_gap);
        for (line, text) in (first..).zip(&texts) {
            let start =
                end.columns.start + (across as isize - text.width() as isize + 1).div_euclid(2);
            self.sheet.write((start, line), text, Style::default());
        }
    }
}
