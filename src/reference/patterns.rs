//! Where a pattern matches: it is laid on every place, along every direction.

use std::iter;
use std::ops::Range;

use super::intrinsics::is_among;
use super::position::{PieceId, Position};
use super::{Evaluator, Exit, Flow, NoAnswer, error, list};
use crate::ir::{Along, CellTest, Element, Expr, KindId, Occupant, Pattern, PatternForm, VOID};
use crate::world::{Bounds, Point, Topology, Value};

/// No run is followed further than this.
const LONGEST_RUN: usize = 1000;

/// One way in which a pattern fits the position, before its guard is asked.
#[derive(Clone)]
pub(super) struct Match {
    pub here: Point,
    pub way: Point,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// Which of `cells` each element took: one, unless it is a run.
    pub taken: Vec<Range<usize>>,
    /// It lies on a plane's "pure background", and so stands for endlessly many like it.
    pub is_endless: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub at: Point,
    pub value: i64,
    pub piece: Option<PieceId>,
}

/// An element, with its values evaluated.
struct Test {
    occupant: Occupant,
    absent: Vec<KindId>,
    values: Vec<Value>,
    negated: bool,
    void: bool,
    run: Option<usize>,
}

/// A pattern that is ready to be laid on a position.
struct Stencil {
    tests: Vec<Test>,
    /// The cells to a row. A pattern of one row has as many as it takes.
    width: usize,
    position: Position,
}

impl Evaluator<'_> {
    /// The matches, "by direction as listed, then by `here` in reading order, mirrored to run the
    /// way the pattern does". Endless ones come first.
    pub(super) fn matches(&mut self, pattern: &Pattern) -> Flow<Vec<Match>> {
        let stencil = self.stencil(pattern)?;
        let mut starts = match &pattern.at {
            Some(at) => {
                let at = self.eval(at)?.point();
                vec![Match::at(self.position.board.wrap(at))]
            }
            None => self.every_place()?,
        };
        let ways = match &pattern.along {
            Along::Given(ways) => self.ways(ways)?,
            Along::East | Along::FromMatch(_) => vec![Point::EAST],
        };
        if pattern.has_several_rows() {
            self.position.board.check_square("a pattern of several rows", "")?;
        }
        if let Along::FromMatch(ways) = &pattern.along {
            return self.matches_from(starts, &stencil, pattern, ways);
        }
        let mut found = vec![];
        for way in ways {
            self.spend(starts.len())?;
            starts.sort_by_key(|start| match_order(start.here, way));
            for start in &starts {
                let matches = stencil.complete(Match { way, ..start.clone() })?;
                found.extend(matches.into_iter().filter(|it| stencil.starts_its_run(it)));
            }
        }
        found.sort_by_key(|each| !each.is_endless);
        Ok(found)
    }

    /// "An arm's `along` may use its first element", and then the order is not mirrored.
    fn matches_from(
        &mut self,
        starts: Vec<Match>,
        stencil: &Stencil,
        pattern: &Pattern,
        ways: &Expr,
    ) -> Flow<Vec<Match>> {
        let mut found = vec![];
        for start in starts {
            for cell in stencil.next_cells(&stencil.tests[0], &start) {
                let head = start.with(&[cell]);
                self.bind_names(pattern, &head);
                for (listed, way) in self.ways(ways)?.into_iter().enumerate() {
                    let matches = stencil.complete(Match { way, ..head.clone() })?;
                    found.extend(matches.into_iter().map(|each| (listed, each)));
                }
            }
        }
        found.sort_by_key(|(listed, each)| (!each.is_endless, *listed));
        Ok(found.into_iter().map(|(_, each)| each).collect())
    }

    /// Gives `here`, `way` and the pattern's names their values.
    pub(super) fn bind_names(&mut self, pattern: &Pattern, found: &Match) {
        self.locals[pattern.here.0] = found.here.into();
        self.locals[pattern.way.0] = found.way.into();
        for (element, taken) in pattern.elements().iter().zip(&found.taken) {
            let cells = &found.cells[taken.clone()];
            let gathered = |of: fn(&Cell) -> Value| match element.run {
                Some(_) => list(cells.iter().map(of)),
                None => of(&cells[0]),
            };
            if let Some(name) = element.value {
                self.locals[name.0] = gathered(|cell| cell.value.into());
            }
            if let Some(name) = element.piece {
                self.locals[name.0] = gathered(|cell| cell.piece.unwrap_or_default().into());
            }
        }
    }

    fn stencil(&mut self, pattern: &Pattern) -> Flow<Stencil> {
        let (tests, width) = match &pattern.form {
            PatternForm::Text(text) => (self.eval(text)?.items().map(Test::of).collect(), None),
            PatternForm::Elements { elements, width } => {
                let tests = elements.iter().map(|element| self.test(element));
                (tests.collect::<Flow<_>>()?, (*width < elements.len()).then_some(*width))
            }
        };
        Ok(Stencil { tests, width: width.unwrap_or(usize::MAX), position: self.position.clone() })
    }

    fn test(&mut self, element: &Element) -> Flow<Test> {
        let (values, negated, void) = match &element.cell {
            CellTest::Anywhere => (vec![], true, true),
            CellTest::Values { values, negated, void } => (self.eval_all(values)?, *negated, *void),
        };
        let Element { occupant, run, .. } = *element;
        Ok(Test { occupant, absent: element.absent.clone(), values, negated, void, run })
    }

    /// "A direction or a list of them."
    fn ways(&mut self, ways: &Expr) -> Flow<Vec<Point>> {
        Ok(match self.eval(ways)? {
            Value::Point(way) => vec![way],
            ways => ways.items().map(|way| way.point()).collect(),
        })
    }

    /// Every cell, and wherever a piece stands, in reading order. A plane is tried out to a rim from
    /// which nothing but background can be seen, and that rim stands for all the rest.
    fn every_place(&mut self) -> Flow<Vec<Match>> {
        let is_plane = self.position.board.background().is_some();
        let window = match is_plane {
            true => grown(self.position.bounds_with_pieces(), self.terms.sight + 1)?,
            false => self.position.board.bounds(),
        };
        self.spend(window.width().saturating_mul(window.height()))?;
        let pieces = self.position.pieces.iter().map(|(_, piece)| piece.pos);
        let mut places: Vec<_> = window.points().chain(pieces).collect();
        places.sort_by_key(|p| (p.y, p.x));
        places.dedup();
        let within_rim = grown(window, -1)?;
        let start = |p| Match { is_endless: is_plane && !within_rim.contains(p), ..Match::at(p) };
        Ok(places.into_iter().map(start).collect())
    }
}

impl Stencil {
    /// Every way to finish a match whose first elements are in place.
    fn complete(&self, partial: Match) -> Flow<Vec<Match>> {
        let Some(test) = self.tests.get(partial.taken.len()) else {
            // "No match is empty."
            return Ok(if partial.cells.is_empty() { vec![] } else { vec![partial] });
        };
        let mut found = vec![];
        if let Some(least) = test.run {
            // "The longest run that lets the rest match."
            let run = self.longest_run(test, &partial)?;
            for length in (least..=run.len()).rev() {
                found = self.complete(partial.with(&run[..length]))?;
                if !found.is_empty() {
                    break;
                }
            }
        } else {
            for cell in self.next_cells(test, &partial) {
                found.extend(self.complete(partial.with(&[cell]))?);
            }
        }
        Ok(found)
    }

    /// Of the pieces on one cell, a run takes the first.
    fn longest_run(&self, test: &Test, partial: &Match) -> Flow<Vec<Cell>> {
        let everything = self.position.bounds_with_pieces().including(partial.here);
        let wraps = self.position.board.topology() == Topology::Torus;
        let mut run = vec![];
        while let Some(&cell) = self.next_cells(test, &partial.with(&run)).first() {
            if !wraps && run.len() > everything.width().max(everything.height()) {
                return Err(error("this run has no end"));
            } else if run.len() > LONGEST_RUN {
                return Err(Exit::NoAnswer(NoAnswer::TooMuchWork));
            }
            run.push(cell);
        }
        Ok(run)
    }

    /// "A pattern that begins with a run does not match where the cell before would extend it. A run
    /// that fills a whole ring of a torus matches once, from the ring's first cell in match order."
    fn starts_its_run(&self, &Match { here, way, .. }: &Match) -> bool {
        let first = &self.tests[0];
        let board = &self.position.board;
        let extends = |p| !first.cells(&self.position, board.wrap(p)).is_empty();
        let ring = iter::successors(Some(board.wrap(here + way)), |&p| Some(board.wrap(p + way)));
        let is_later = |p| match_order(p, way) > match_order(here, way);
        first.run.is_none()
            || !extends(here - way)
            || (board.topology() == Topology::Torus || way == Point::ZERO)
                && ring.take_while(|&p| p != here).all(|p| extends(p) && is_later(p))
    }

    /// The ways in which `test` fits the next cell. "`;` starts a further row, on the right hand of
    /// the first", and no match "uses a cell twice".
    fn next_cells(&self, test: &Test, Match { here, way, cells, .. }: &Match) -> Vec<Cell> {
        let (row, column) = (cells.len() / self.width, cells.len() % self.width);
        let at =
            self.position.board.wrap(*here + *way * column as i64 + way.turned(1) * row as i64);
        if cells.iter().any(|cell| cell.at == at) { vec![] } else { test.cells(&self.position, at) }
    }
}

impl Test {
    fn of(value: Value) -> Test {
        Test {
            occupant: Occupant::Any,
            absent: vec![],
            values: vec![value],
            negated: false,
            void: false,
            run: None,
        }
    }

    /// The ways in which this fits a place: "each piece on a cell gives its own match".
    fn cells(&self, position: &Position, at: Point) -> Vec<Cell> {
        let value = position.board.contains(at).then(|| position.board.get(at));
        let is_listed = |value| self.values.iter().any(|cells| is_among(value, cells));
        let is_there = |&kind: &KindId| !position.every(kind, Some(at)).is_empty();
        if !value.map_or(self.void, |value| is_listed(value) != self.negated)
            || self.absent.iter().any(is_there)
        {
            return vec![];
        }
        let cell = |piece| Cell { at, value: value.unwrap_or(VOID), piece };
        match self.occupant {
            Occupant::None if position.pieces.iter().any(|(_, piece)| piece.pos == at) => vec![],
            Occupant::None | Occupant::Any => vec![cell(None)],
            Occupant::Piece(kind) => {
                position.every(kind, Some(at)).into_iter().map(Some).map(cell).collect()
            }
        }
    }
}

impl Match {
    fn at(here: Point) -> Match {
        Match { here, way: Point::EAST, cells: vec![], taken: vec![], is_endless: false }
    }

    /// This, with the cells of one more element.
    fn with(&self, cells: &[Cell]) -> Match {
        let mut longer = self.clone();
        longer.cells.extend(cells);
        longer.taken.push(self.cells.len()..longer.cells.len());
        longer
    }

    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.cells.iter().filter_map(|cell| cell.piece)
    }
}

/// "Right to left if `way.x < 0`, bottom to top if `way.y < 0`."
fn match_order(p: Point, way: Point) -> (i64, i64) {
    (if way.y < 0 { !p.y } else { p.y }, if way.x < 0 { !p.x } else { p.x })
}

fn grown(Bounds { min, max }: Bounds, by: i64) -> Flow<Bounds> {
    let moved = |p: Point, by| Some(Point::new(p.x.checked_add(by)?, p.y.checked_add(by)?));
    let corners = moved(min, -by).zip(moved(max, by));
    corners.map(|(min, max)| Bounds { min, max }).ok_or(Exit::NoAnswer(NoAnswer::TooMuchWork))
}
