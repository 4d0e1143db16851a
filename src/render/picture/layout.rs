//! Where the places of a picture go, and how large they are.

use super::form::{Form, Outline, SHAPED};
use super::lettering::Lettering;
use super::sketch::{LONGEST_LETTERED, OFF_BOARD, Sketcher, SpriteId};
use super::sprite::LETTERED;
use super::view::View;
use crate::render::Lattice;
use crate::render::margins::Margins;
use crate::world::{Marks, Point, Side};

/// Cells grow until the longer side of the board has about this many pixels.
const WANTED_SIDE: usize = 500;
const LARGEST_CELL: usize = 56;
/// Each further digit of the longest number needs this many pixels.
const DIGIT_WIDTH: usize = 7;
/// The least cell that has room for a note above its value.
const NOTED: usize = 40;
/// A cell is so many times as wide as an edge.
const CELL_TO_EDGE: usize = 6;
/// The distance between rows of regular hexagons, for a width of 1.
pub(super) const HEXAGON_PITCH: f32 = 0.866;
/// The distance between lines in a margin, in capitals.
pub(super) const LEADING: f32 = 1.7;

#[derive(Debug)]
pub(super) struct Layout {
    pub view: View,
    pub lattice: Lattice,
    /// The width and height of the picture in pixels.
    pub size: (usize, usize),
    /// A cell's. If there are edges, then also those in a thin column, in a thin row, and in both.
    pub forms: Vec<Form>,
    /// Where each form begins among the pixels of one sprite, and where the last ends.
    offsets: Vec<usize>,
    columns: Vec<Band>,
    rows: Vec<Band>,
    /// The height of a capital in the margins.
    pub capital: f32,
}

/// A column or a row of places.
#[derive(Clone, Copy, Debug)]
struct Band {
    /// Its first pixel. A column of hexagons whose even rows are all off the board may begin
    /// left of the picture.
    start: isize,
    is_thin: bool,
}

impl Layout {
    pub fn new(sketcher: &Sketcher) -> Layout {
        Layout::sized(sketcher, None)
    }

    /// With cells so many pixels wide, if that is `wanted`.
    pub fn sized(sketcher: &Sketcher, wanted: Option<usize>) -> Layout {
        let (view, lattice, no_marks) = (sketcher.view(), sketcher.lattice, Marks::default());
        let marks = sketcher.marks().unwrap_or(&no_marks);
        let margins = Margins::of(marks);
        let side = wanted.unwrap_or_else(|| side(sketcher, marks, margins));
        // Half a hexagon is whole pixels.
        let side = if lattice == Lattice::Hex && side > 1 { side & !1 } else { side };
        let thin = side.div_ceil(CELL_TO_EDGE);
        let pitch = if lattice == Lattice::Hex {
            (side as f32 * HEXAGON_PITCH).round() as usize
        } else {
            side
        };
        let mut forms = vec![match lattice {
            Lattice::Square => Form::rectangle(Outline::Square, side, side),
            Lattice::Hex => Form::hexagon(side, pitch),
        }];
        if sketcher.stock().is_paper {
            forms[0].gap = 1;
        }
        if marks.edges {
            let sizes = [(thin, side), (side, thin), (thin, thin)];
            forms
                .extend(sizes.map(|(width, height)| Form::rectangle(Outline::Thin, width, height)));
        }
        let offsets =
            (0..=forms.len()).map(|count| forms[..count].iter().map(Form::area).sum()).collect();

        let capital = match wanted {
            Some(_) => (side as f32 * 0.4).max(6.0).round(),
            None => (side as f32 / 3.0).clamp(8.0, 16.0).round(),
        };
        let advance = Lettering::new("0", capital, f32::INFINITY).map_or(0.0, |it| it.width());
        let [left, right, top, bottom] = Side::ALL.map(|at| {
            let depth = match margins.depths[at as usize] as f32 {
                0.0 => 0.0,
                columns if at.is_by_row() => (columns + 1.0) * advance,
                lines => lines * LEADING * capital,
            };
            (depth.ceil() as usize + if side < SHAPED { 0 } else { side / 4 }) as isize
        });
        let bands = |numbers: std::ops::RangeInclusive<i64>, mut start: isize, size: usize| {
            let band = |number| {
                let band = Band { start, is_thin: marks.is_thin(number) };
                start += if band.is_thin { thin } else { size } as isize;
                band
            };
            (numbers.map(band).collect::<Vec<_>>(), start)
        };
        let [before, after] = sketcher.overhangs().map(|halves| halves * (side / 2) as isize);
        let (min, max) = (view.places.min, view.places.max);
        let (columns, width) = bands(min.x..=max.x, left + before, side);
        let (rows, height) = bands(min.y..=max.y, top, pitch);
        let size = (
            (width + after + right) as usize,
            (height + bottom) as usize + forms[0].height() - pitch,
        );
        Layout { view, lattice, size, forms, offsets, columns, rows, capital }
    }

    /// The corner of the box of the place in this column and row of the view, and its form's index.
    #[inline]
    pub fn locate(&self, column: usize, row: usize) -> ((isize, isize), usize) {
        let (across, down) = (self.columns[column], self.rows[row]);
        let is_staggered = self.lattice.is_staggered(self.view.places.min.y + row as i64);
        let stagger = if is_staggered { self.forms[0].width / 2 } else { 0 };
        let form = usize::from(across.is_thin) + 2 * usize::from(down.is_thin);
        ((across.start + stagger as isize, down.start), form)
    }

    /// The middle of a place of the view, and its form.
    pub fn centre(&self, place: Point) -> ((f32, f32), &Form) {
        let inset = place - self.view.places.min;
        let ((left, top), form) = self.locate(inset.x as usize, inset.y as usize);
        let (x, y) = self.forms[form].centre();
        ((left as f32 + x, top as f32 + y), &self.forms[form])
    }

    /// The whole picture, row by row. `sprites` are the pixels of each, one after another.
    pub fn paint<P: Copy>(&self, places: &[SpriteId], backdrop: P, sprites: &[P]) -> Vec<P> {
        let (width, height) = self.size;
        let mut pixels = vec![backdrop; width * height];
        for (row, ids) in places.chunks(self.columns.len()).enumerate() {
            for (column, &id) in ids.iter().enumerate().filter(|(_, id)| **id != OFF_BOARD) {
                let ((left, top), form) = self.locate(column, row);
                self.stamp(
                    sprites,
                    id,
                    form,
                    &mut pixels[top as usize * width + left as usize..],
                    width,
                );
            }
        }
        pixels
    }

    /// Copies one form of a sprite to the start of `pixels`, whose rows are `width` long.
    #[inline]
    pub fn stamp<P: Copy>(
        &self,
        sprites: &[P],
        id: SpriteId,
        form: usize,
        pixels: &mut [P],
        width: usize,
    ) {
        let whole = self.offsets[self.forms.len()];
        let sprite = &sprites[usize::from(id) * whole + self.offsets[form]..];
        if whole == 1 {
            return pixels[0] = sprite[0];
        }
        let form = &self.forms[form];
        for (y, (row, own)) in sprite.chunks(form.width).zip(&form.rows).enumerate() {
            pixels[y * width..][own.clone()].copy_from_slice(&row[own.clone()]);
        }
    }
}

/// The width of a cell in pixels.
fn side(sketcher: &Sketcher, marks: &Marks, margins: Margins) -> usize {
    let longest = sketcher.view().longest_side();
    let cells = if marks.edges { longest.div_ceil(2) } else { longest };
    let mut side = (WANTED_SIDE / cells).clamp(1, LARGEST_CELL);
    if longest <= LONGEST_LETTERED {
        let labels = sketcher.sprites.iter().map(|sprite| sprite.label.chars().count());
        let for_letters =
            |letters: usize| (LETTERED + DIGIT_WIDTH * (letters - 1)).min(LARGEST_CELL);
        let legible = match labels.fold(margins.widest, usize::max) {
            letters if !marks.labels.is_empty() => for_letters(letters.max(1)).max(NOTED),
            letters if letters > 0 || !marks.is_empty() => for_letters(letters.max(1)),
            _ if sketcher.sprites.iter().any(|sprite| sprite.figure.is_some()) => SHAPED + 2,
            _ => 1,
        };
        side = side.max(legible);
    }
    if sketcher.lattice == Lattice::Hex && side > 1 { side.next_multiple_of(2) } else { side }
}
