//! A pattern's elements, with their values known.

use crate::ir::{self, KindId, Occupant};
use crate::world::{CellSet, HOLE, Point, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::vm) struct Shape {
    pub(super) elements: Vec<Element>,
    /// How many elements are not runs.
    pub(super) cells: usize,
    /// How many of the first elements stand at the same step in every match.
    pub(super) fixed: usize,
    /// How many numbers a match keeps: a slot for each piece, a length for each run.
    pub(super) parts: usize,
    pub(super) has_runs: bool,
    pub(super) has_empty: bool,
    /// The elements that are pieces, or runs of them.
    pub(super) pieces: Vec<(usize, KindId)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Element {
    /// Cells along the way and rows to its right, as if every run were empty.
    pub step: Point,
    pub occupant: Occupant,
    pub test: CellTest,
    pub run: Option<usize>,
    /// Where among a match's parts it keeps its slot or its length.
    pub part: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CellTest {
    pub values: CellSet,
    pub negated: bool,
    pub void: bool,
}

impl CellTest {
    #[inline(always)]
    pub fn passes(&self, cell: i64) -> bool {
        if cell == HOLE { self.void } else { self.values.contains(cell) != self.negated }
    }
}

impl Shape {
    /// With no values yet: see [`Shape::include`].
    pub fn new(elements: &[ir::Element], width: usize) -> Shape {
        let (mut shape, has_runs) = (Shape::default(), elements.iter().any(|it| it.run.is_some()));
        for element in elements {
            let (negated, void) = match element.cell {
                ir::CellTest::Anywhere => (true, true),
                ir::CellTest::Values { negated, void, .. } => (negated, void),
            };
            let test = CellTest { negated, void, ..CellTest::default() };
            shape.push(
                element.occupant,
                test,
                element.run,
                if has_runs { usize::MAX } else { width },
            );
        }
        shape
    }

    pub fn of_text(text: &str) -> Shape {
        let mut shape = Shape::default();
        for letter in text.chars() {
            let test = CellTest { values: CellSet::of(&letter.into()), ..CellTest::default() };
            shape.push(Occupant::Any, test, None, usize::MAX);
        }
        shape
    }

    fn push(&mut self, occupant: Occupant, test: CellTest, run: Option<usize>, width: usize) {
        let step = Point::new((self.cells % width) as i64, (self.cells / width) as i64);
        let kind = if let Occupant::Piece(kind) = occupant { Some(kind) } else { None };
        self.pieces.extend(kind.map(|kind| (self.elements.len(), kind)));
        self.elements.push(Element { step, occupant, test, run, part: self.parts });
        self.cells += usize::from(run.is_none());
        self.fixed += usize::from(!self.has_runs && run != Some(0));
        self.parts += usize::from(run.is_some() || kind.is_some());
        self.has_runs |= run.is_some();
        self.has_empty |= occupant == Occupant::None;
    }

    pub fn include(&mut self, element: usize, cells: &Value) {
        self.elements[element].test.values.include(cells);
    }

    /// The first element alone.
    pub(super) fn head(&self) -> Shape {
        let mut head = Shape::default();
        if let Some(first) = self.elements.first() {
            head.push(first.occupant, first.test.clone(), None, 1);
        }
        head
    }

    /// Whether the cells' values alone decide a match.
    pub(super) fn is_plain(&self) -> bool {
        self.parts == 0 && !self.has_empty
    }

    /// The step of an element in a match with these parts, and how many cells it takes.
    #[inline]
    pub(super) fn extent(&self, element: usize, parts: &[u32]) -> (Point, usize) {
        let Element { step, run, part, .. } = self.elements[element];
        if !self.has_runs {
            return (step, 1);
        }
        let runs = self.elements[..element].iter().filter(|before| before.run.is_some());
        let shift: i64 = runs.map(|before| i64::from(parts[before.part])).sum();
        (step + Point::EAST * shift, run.map_or(1, |_| parts[part] as usize))
    }
}

/// A step in a pattern, as an offset on the board.
#[inline(always)]
pub(super) fn offset(step: Point, way: Point) -> Point {
    way * step.x + way.turned(1) * step.y
}
