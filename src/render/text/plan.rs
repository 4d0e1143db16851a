//! Which columns and lines of a terminal each place takes, at one size of cell.
//!
//! A *lane* is a column or a line between two places, kept free for a line or a label.

use std::ops::{Range, RangeInclusive};

use hashbrown::HashSet;
use unicode_width::UnicodeWidthStr;

use super::Room;
use crate::ir::CellType;
use crate::render::margins::Margins;
use crate::render::{Colors, Lattice, printable};
use crate::world::{Bounds, Point, Scene};

/// The most columns of a label.
const WIDEST_LABEL: usize = 7;

/// A larger board is not searched for where its borders lie, and has every lane.
const SEARCHED_CELLS: u128 = 1 << 16;

/// The room that a scene's marks need. It is worked out once, since that reads all of them.
#[derive(Debug, Default)]
pub(super) struct Allowance {
    /// The columns, and the rows, that have the border of an area or a cage, or a label, before them.
    lanes: [HashSet<i64>; 2],
    pub widest_label: usize,
    margins: Margins,
}

impl Allowance {
    pub fn of(scene: &Scene) -> Allowance {
        let (marks, mut lanes) = (&*scene.marks, [HashSet::new(), HashSet::new()]);
        let is_parted = |p, q| marks.parts(p, q) || marks.fences(p, q);
        if marks.has_borders() && marks.bounds.area() <= SEARCHED_CELLS {
            for p in marks.bounds.grown(1).points() {
                lanes[0].extend(is_parted(p, p + Point::WEST).then_some(p.x));
                lanes[1].extend(is_parted(p, p + Point::NORTH).then_some(p.y));
            }
        }
        lanes[1].extend(marks.labels.keys().map(|p| p.y));
        let widths = marks.labels.values().map(|label| printable(label, WIDEST_LABEL).width());
        Allowance { lanes, widest_label: widths.max().unwrap_or(0), margins: Margins::of(marks) }
    }
}

/// How large a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// One column and half a line, with no text and no marks.
    Shrunk,
    /// One line of text.
    Line,
    /// One line of text, with each side of a hexagon drawn around it.
    Comb,
    /// So many lines of block chars.
    Large(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lanes {
    None,
    /// Where the [`Allowance`] has them.
    Marked,
    All,
}

/// How the places along one axis are spaced.
#[derive(Clone, Copy, Debug)]
struct Spacing {
    /// The columns or lines of a place, and of one that is thin.
    size: usize,
    thin: usize,
    lanes: Lanes,
    /// What is kept free before the first place and after the last, besides the margins.
    frame: [usize; 2],
    margins: [usize; 2],
}

impl Spacing {
    /// The most that a lane adds to a place.
    fn lane(self) -> usize {
        (self.lanes != Lanes::None).into()
    }

    /// The most that is taken besides the places and their lanes.
    fn around(self) -> usize {
        self.frame.iter().chain(&self.margins).sum::<usize>() + self.lane()
    }
}

/// A size of cell, in columns and lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub size: Size,
    /// The columns that the widest value takes.
    pub widest: usize,
    /// The blank columns before a value: 1 leaves room for a bracket, or keeps it off a line.
    pub indent: usize,
    /// Across and down. If cells are shrunk, down is in half lines.
    spacings: [Spacing; 2],
}

impl Scale {
    pub fn new(
        size: Size,
        scene: &Scene,
        allowance: &Allowance,
        room: Room,
        widest: usize,
    ) -> Scale {
        let (marks, is_hex) = (&*scene.marks, scene.board.is_hex());
        let has_brackets = room.colors == Colors::Plain && room.has_brackets;
        let is_ruled = marks.has_borders() || !marks.labels.is_empty();
        let is_padded = has_brackets || is_ruled || marks.edges || size == Size::Comb;
        let has_numbers = scene.board.cell_type() == CellType::Int;
        let (natural, lines) = match size {
            Size::Large(lines) if is_hex => (2 * lines + 2, lines),
            Size::Large(lines) => (2 * lines + usize::from(marks.edges), lines),
            _ if is_padded => (widest + 2, 1),
            _ if widest == 2 && !has_numbers && !is_hex => (2, 1),
            _ => (widest + 1, 1),
        };
        let is_large = matches!(size, Size::Large(_));
        let for_marks =
            (allowance.widest_label + usize::from(is_large)).max(allowance.margins.widest + 1);
        let mut columns = natural.max(widest + usize::from(is_large)).max(for_marks);
        let lanes = match size {
            Size::Comb => Lanes::All,
            Size::Line if !is_ruled || marks.edges => Lanes::None,
            Size::Line if is_hex || marks.bounds.area() > SEARCHED_CELLS => Lanes::All,
            Size::Line => Lanes::Marked,
            _ => Lanes::None,
        };
        // Half a hexagon is whole columns.
        columns += usize::from(is_hex) * ((columns + usize::from(lanes == Lanes::All)) % 2);

        let has_outline = usize::from(is_large && marks.areas.is_some() && !marks.edges);
        let beside_edges = usize::from(marks.edges);
        let stagger = if is_hex { columns.div_ceil(2) } else { 0 };
        let tips = usize::from(is_large && is_hex);
        let frames = [
            [has_outline.max(beside_edges), stagger + beside_edges],
            [has_outline.max(tips), has_outline * tips],
        ];
        let [left, right, top, bottom] = allowance.margins.depths;
        let beside = |depth: usize| depth + usize::from(depth > 0);
        let margins =
            [shared([beside(left), beside(right)], room.columns), shared([top, bottom], room.rows)];
        let spacing = |axis: usize, size: usize| {
            let thin = if marks.edges { 1 } else { size };
            Spacing { size, thin, lanes, frame: frames[axis], margins: margins[axis] }
        };
        let dense = Spacing { size: 1, thin: 1, lanes, frame: [0; 2], margins: [0; 2] };
        let spacings = if size == Size::Shrunk {
            [dense; 2]
        } else {
            [spacing(0, columns), spacing(1, lines)]
        };
        Scale { size, widest, indent: is_padded.into(), spacings }
    }

    pub fn has_lanes(&self) -> bool {
        self.spacings[0].lanes != Lanes::None
    }

    pub fn has_room_for_one(&self, room: Room) -> bool {
        let least = |it: Spacing| it.around() + it.size + it.lane();
        least(self.spacings[0]) <= room.columns && least(self.spacings[1]) <= room.rows
    }

    /// How many places of `whole` fit across and down, wherever they begin; at least one.
    pub fn capacity(&self, whole: Bounds, allowance: &Allowance, room: Room) -> [usize; 2] {
        let down = room.rows.saturating_mul(if self.size == Size::Shrunk { 2 } else { 1 });
        let (spaces, counts) = ([room.columns, down], [whole.width(), whole.height()]);
        [0, 1].map(|axis| {
            let (spacing, space, count) = (self.spacings[axis], spaces[axis], counts[axis]);
            let exact = || Axis::new(spacing, numbers(whole, axis), &allowance.lanes[axis]).length;
            if count <= space && exact() <= space {
                return count.max(1);
            }
            let (free, lane) = (space.saturating_sub(spacing.around()), spacing.lane());
            let (one, two) = (spacing.size + lane, spacing.size + spacing.thin + 2 * lane);
            (2 * (free / two) + free % two / one).max(1)
        })
    }
}

/// Two margins, cut so that the board keeps a quarter of the `space`.
fn shared(margins: [usize; 2], space: usize) -> [usize; 2] {
    let most = space - space.div_ceil(4);
    let first = margins[0].min(most - margins[1].min(most / 2));
    [first, margins[1].min(most - first)]
}

fn numbers(Bounds { min, max }: Bounds, axis: usize) -> RangeInclusive<i64> {
    if axis == 0 { min.x..=max.x } else { min.y..=max.y }
}

/// The places that show along one axis.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// The columns or lines of each. An empty one follows, where a further place would begin.
    pub spans: Vec<Range<isize>>,
    /// What is left between the margins.
    pub inside: Range<isize>,
    pub length: usize,
}

impl Axis {
    fn new(spacing: Spacing, numbers: RangeInclusive<i64>, marked: &HashSet<i64>) -> Axis {
        let Spacing { size, thin, lanes, frame, margins } = spacing;
        let (mut spans, mut end) = (vec![], margins[0] + frame[0]);
        let beyond = (numbers.end().wrapping_add(1), 0);
        let sized = numbers.map(|number| (number, if number % 2 == 0 { thin } else { size }));
        for (number, size) in sized.chain([beyond]) {
            let has_lane =
                lanes == Lanes::All || lanes == Lanes::Marked && marked.contains(&number);
            let start = end + usize::from(has_lane);
            end = start + size;
            spans.push(start as isize..end as isize);
        }
        let inside = margins[0] as isize..(end + frame[1]) as isize;
        Axis { spans, inside, length: end + frame[1] + margins[1] }
    }

    /// The lane before the place with this index, if there is one.
    pub fn lane_before(&self, index: usize) -> Option<isize> {
        let end = index.checked_sub(1).map_or(self.inside.start, |before| self.spans[before].end);
        Some(self.spans[index].start - 1).filter(|&lane| lane >= end)
    }

    /// The index of the place at a column or line. A lane counts with the place after it.
    fn index_at(&self, at: isize) -> Option<usize> {
        let index = self.spans.partition_point(|span| span.end <= at);
        (index + 1 < self.spans.len() && at >= self.spans[0].start).then_some(index)
    }
}

/// Where the places that show are drawn.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub shown: Bounds,
    pub lattice: Lattice,
    pub columns: Axis,
    pub lines: Axis,
    /// How far the odd rows of a hex board stick out.
    stagger: isize,
}

impl Plan {
    pub fn new(scale: &Scale, allowance: &Allowance, lattice: Lattice, shown: Bounds) -> Plan {
        let axis = |axis: usize| {
            Axis::new(scale.spacings[axis], numbers(shown, axis), &allowance.lanes[axis])
        };
        let stagger =
            if scale.size == Size::Shrunk { 0 } else { scale.spacings[0].size.div_ceil(2) };
        Plan { shown, lattice, columns: axis(0), lines: axis(1), stagger: stagger as isize }
    }

    /// The columns and the lines of a place that shows.
    pub fn rectangle(&self, place: Point) -> (Range<isize>, Range<isize>) {
        let (inset, stagger) = (place - self.shown.min, self.stagger_of(place.y));
        let Range { start, end } = self.columns.spans[inset.x as usize];
        (start + stagger..end + stagger, self.lines.spans[inset.y as usize].clone())
    }

    pub fn place_at(&self, column: usize, line: usize) -> Option<Point> {
        let y = self.shown.min.y + self.lines.index_at(line as isize)? as i64;
        let across = self.columns.index_at(column as isize - self.stagger_of(y))?;
        Some(Point::new(self.shown.min.x + across as i64, y))
    }

    fn stagger_of(&self, y: i64) -> isize {
        if self.lattice.is_staggered(y) { self.stagger } else { 0 }
    }
}

/// The line of a place on which its value is written.
pub(super) fn middle_line(lines: &Range<isize>) -> isize {
    lines.start + (lines.end - lines.start - 1) / 2
}
