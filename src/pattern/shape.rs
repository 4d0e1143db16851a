//! A pattern's elements, with their values known.

use crate::ir::{self, Expr, KindId, Occupant, Pattern, PatternForm};
use crate::source;
use crate::world::{CellSet, Grid, HOLE, Point, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    pub elements: Vec<Element>,
    /// How many elements are not runs.
    pub cells: usize,
    /// How many of the first elements stand at the same step in every match.
    pub fixed: usize,
    /// How many numbers a match keeps: a slot for each piece, a length for each run.
    pub(super) parts: usize,
    pub has_runs: bool,
    pub has_empty: bool,
    /// The kinds that some element asks not to be there.
    pub absent: Vec<KindId>,
    /// The elements that are pieces, or runs of them.
    pub pieces: Vec<(usize, KindId)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    /// Cells along the way and rows to its right, as if every run were empty.
    pub step: Point,
    pub occupant: Occupant,
    pub absent: Vec<KindId>,
    pub test: CellTest,
    /// For a run, its least length.
    pub run: Option<usize>,
    /// Where among a match's parts it keeps its slot or its length.
    pub(super) part: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellTest {
    pub values: CellSet,
    pub negated: bool,
    /// Whether a place off the board passes.
    pub void: bool,
    /// Whether every place passes, as for a piece with no `on`.
    pub is_anywhere: bool,
}

impl CellTest {
    /// Passes one cell value, or those of a list, set or range.
    pub fn of(cells: &Value) -> CellTest {
        CellTest { values: CellSet::of(cells), ..CellTest::default() }
    }

    #[inline(always)]
    pub fn passes(&self, cell: i64) -> bool {
        if cell == HOLE { self.void } else { self.values.contains(cell) != self.negated }
    }
}

impl Shape {
    /// `evaluate` is asked for a named text, or else for the values of each element in turn.
    pub fn lower<E>(
        pattern: &Pattern,
        mut evaluate: impl FnMut(&Expr) -> Result<Value, E>,
    ) -> Result<Shape, E> {
        let (elements, width) = match &pattern.form {
            PatternForm::Text(text) => return Ok(Shape::of_text(evaluate(text)?.str())),
            PatternForm::Elements { elements, width } => (elements, *width),
        };
        let mut shape = Shape::blank(elements, width);
        for (index, element) in elements.iter().enumerate() {
            for cells in element.values() {
                shape.include(index, &evaluate(cells)?);
            }
        }
        Ok(shape)
    }

    /// With no values yet: see [`Shape::include`].
    pub fn blank(elements: &[ir::Element], width: usize) -> Shape {
        let mut shape = Shape::default();
        for element in elements {
            let (negated, void, is_anywhere) = match element.cell {
                ir::CellTest::Anywhere => (true, true, true),
                ir::CellTest::Values { negated, void, .. } => (negated, void, false),
            };
            let test = CellTest { negated, void, is_anywhere, values: CellSet::default() };
            shape.push(element.occupant, &element.absent, test, element.run, width);
        }
        shape
    }

    pub fn include(&mut self, element: usize, cells: &Value) {
        self.elements[element].test.values.include(cells);
    }

    pub fn of_text(text: &str) -> Shape {
        let mut shape = Shape::default();
        for letter in text.chars() {
            shape.push(Occupant::Any, &[], CellTest::of(&letter.into()), None, usize::MAX);
        }
        shape
    }

    /// The first element alone.
    pub fn head(&self) -> Shape {
        let mut head = Shape::default();
        if let Some(first) = self.elements.first() {
            head.push(first.occupant, &first.absent, first.test.clone(), None, 1);
        }
        head
    }

    fn push(
        &mut self,
        occupant: Occupant,
        absent: &[KindId],
        test: CellTest,
        run: Option<usize>,
        width: usize,
    ) {
        let kind = if let Occupant::Piece(kind) = occupant { Some(kind) } else { None };
        self.pieces.extend(kind.map(|kind| (self.elements.len(), kind)));
        let step = step_of(self.cells, width);
        self.elements.push(Element {
            step,
            occupant,
            absent: absent.to_vec(),
            test,
            run,
            part: self.parts,
        });
        self.absent.extend(absent);
        self.cells += usize::from(run.is_none());
        self.fixed += usize::from(!self.has_runs && run != Some(0));
        self.parts += usize::from(run.is_some() || kind.is_some());
        self.has_runs |= run.is_some();
        self.has_empty |= occupant == Occupant::None;
    }

    /// Whether the cells' values alone decide a match.
    pub fn is_plain(&self) -> bool {
        self.parts == 0 && !self.has_empty && self.absent.is_empty()
    }

    #[inline]
    pub fn has_several_rows(&self) -> bool {
        self.elements.last().is_some_and(|last| last.step.y > 0)
    }

    /// A further row lies a quarter turn from the way, which a hex board does not have.
    #[inline]
    pub fn check_board(&self, board: &Grid) -> source::Result<()> {
        const HELP: &str = "match one row `along hexagonal`, and look beside it in a guard: \
                            `if board[here + hex_turned(way, 1)] == '#'`";
        if self.has_several_rows() {
            board.check_square("a pattern of several rows", HELP)
        } else {
            Ok(())
        }
    }

    /// The elements that are pieces at a fixed step, from which a match can be found.
    pub fn anchors(&self) -> impl Iterator<Item = (usize, KindId)> {
        self.pieces.iter().copied().take_while(|&(element, _)| element < self.fixed)
    }
}

/// The step of the cell of this index, in rows of `width`.
pub(super) fn step_of(cell: usize, width: usize) -> Point {
    Point::new((cell % width) as i64, (cell / width) as i64)
}

/// A step in a pattern, as an offset on the board.
#[inline(always)]
pub(crate) fn offset(step: Point, way: Point) -> Point {
    way * step.x + way.turned(1) * step.y
}

/// Refuses an `along` that is a box too large for [`ways_in`].
#[inline]
pub(crate) fn check_ways(along: &Value) -> crate::source::Result<()> {
    if let Value::List(ways) = along { ways.check_length().map(drop) } else { Ok(()) }
}

/// The directions in the value of an `along`: one, or a list of them.
pub(crate) fn ways_in(along: &Value) -> &[Point] {
    if let Value::Point(way) = along { std::slice::from_ref(way) } else { along.list().points() }
}
