//! Finds the matches of a pattern, from the element that leaves the fewest places to try.

use super::expression::pieces_value;
use super::{FAILS, Held, Spot, Stop, Traced, Tracer};
use crate::ir::{
    Along, Attribute, CellTest, Element, KindId, LocalId, Occupant, Operator, Pattern, PatternForm,
};
use crate::world::{CellSet, HOLE, IntRange, List, Point, Topology, Value};

pub(super) struct Match {
    pub way: Point,
    /// Row by row. The first is `here`.
    pub cells: Vec<Spot>,
    /// What each element took.
    pub taken: Vec<Taken>,
}

#[derive(Clone)]
pub(super) struct Taken {
    /// Into [`Match::cells`].
    pub cells: std::ops::Range<usize>,
    pub pieces: Vec<usize>,
}

impl Match {
    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.taken.iter().flat_map(|taken| taken.pieces.iter().copied())
    }
}

/// A pattern whose values have been evaluated.
struct Ready<'p> {
    elements: &'p [Element],
    width: usize,
    /// For each element, the values that its cell may hold.
    allowed: Vec<CellSet>,
}

impl Ready<'_> {
    /// From `here` to the cell of this index.
    fn offset(&self, cell: usize, way: Point) -> Point {
        if self.width == self.elements.len() {
            return way * cell as i64;
        }
        way * (cell % self.width) as i64 + way.turned(1) * (cell / self.width) as i64
    }
}

/// The values that are not among `values`, each of which is a cell value or a collection of them.
fn all_but(values: &[Value]) -> CellSet {
    let mut ranges = vec![];
    for value in values {
        match value {
            Value::Int(cell) => ranges.push((i128::from(*cell), i128::from(*cell) + 1)),
            _ => match &*value.as_list() {
                List::Range(range) => ranges.push((range.start, range.end)),
                list => ranges.extend(
                    list.iter().map(|cell| (cell.int().into(), i128::from(cell.int()) + 1)),
                ),
            },
        }
    }
    ranges.retain(|(start, end)| start < end);
    ranges.sort_unstable();
    let (mut others, mut start) = (CellSet::default(), i128::from(HOLE) + 1);
    for (end, next) in ranges.into_iter().chain([(i128::from(i64::MAX) + 1, 0)]) {
        others.include(
            &List::Range(IntRange { start, end: end.max(start), inclusive: false }).into(),
        );
        start = start.max(next);
    }
    others
}

impl Tracer<'_> {
    /// In the order of the language. With `only`, just those that begin there.
    pub(super) fn matches(&mut self, pattern: &Pattern, only: Option<Point>) -> Traced<Vec<Match>> {
        let ready = self.prepare(pattern)?;
        let at = pattern.at.as_ref().map(|at| self.spot(at)).transpose()?.or(only.map(Spot::from));
        let (anchor, places) = match at {
            Some(at) => (0, vec![self.wrapped(at)]),
            None => self.anchor(&ready, matches!(pattern.along, Along::FromMatch(_)))?,
        };
        let mut matches = vec![];
        if let Along::FromMatch(_) = pattern.along {
            let first =
                Ready { elements: &ready.elements[..1], width: 1, allowed: ready.allowed.clone() };
            for &here in &places {
                let Some(start) = self.match_at(&first, here, Point::EAST)? else { continue };
                self.name(pattern, &start)?;
                let ways = self.ways(pattern)?;
                if ways.len() > 1 && places.len() > 1 {
                    return Err(Stop::Beyond("takes several directions from each match"));
                }
                for way in ways {
                    matches.extend(self.match_at(&ready, here, way)?);
                }
            }
            return Ok(matches);
        }
        for way in self.ways(pattern)? {
            let offset = ready.offset(anchor, way);
            let starts =
                places.iter().map(|at| Ok(self.wrapped(at.moved(Operator::Subtract, offset)?)));
            let mut starts = starts.collect::<Traced<Vec<_>>>()?;
            let mirrored = |at: i64, way: i64| if way < 0 { !at } else { at };
            starts.sort_by_key(|Spot { p, .. }| (mirrored(p.y, way.y), mirrored(p.x, way.x)));
            for here in starts {
                matches.extend(self.match_at(&ready, here, way)?);
            }
        }
        Ok(matches)
    }

    fn prepare<'p>(&mut self, pattern: &'p Pattern) -> Traced<Ready<'p>> {
        let PatternForm::Elements { elements, width } = &pattern.form else {
            return Err(Stop::Beyond("matches a named text"));
        };
        let runs = elements.iter().filter(|element| element.run.is_some()).count();
        if elements[0].run == Some(0)
            || runs > 4
            || runs > 0 && self.first_board().topology() != Topology::Edges
        {
            return Err(Stop::Beyond("has a run that could be anywhere"));
        }
        let mut allowed = vec![];
        for element in elements {
            let values = self.values(element.values())?;
            let mut cells = CellSet::default();
            match element.cell {
                CellTest::Values { negated: true, .. } => cells = all_but(&values),
                _ => values.iter().for_each(|value| cells.include(value)),
            }
            allowed.push(cells);
        }
        Ok(Ready { elements, width: *width, allowed })
    }

    fn ways(&mut self, pattern: &Pattern) -> Traced<Vec<Point>> {
        let ways = match pattern.along.expr().map(|along| self.value(along)).transpose()? {
            None => vec![Point::EAST],
            Some(Value::Point(way)) => vec![way],
            Some(ways) => ways.as_list().points().to_vec(),
        };
        let is_odd = |way: &Point| {
            *way == Point::ZERO || way.x.unsigned_abs().max(way.y.unsigned_abs()) > 1 << 20
        };
        if ways.iter().any(is_odd) { Err(FAILS) } else { Ok(ways) }
    }

    /// The index of the element to start from, and where it can be, in reading order.
    fn anchor(&mut self, ready: &Ready, only_first: bool) -> Traced<(usize, Vec<Spot>)> {
        // An element after a run is at no fixed offset, and a later run may begin anywhere.
        let fixed = ready.elements.iter().position(|element| element.run.is_some());
        let usable =
            if only_first { 1 } else { fixed.map_or(ready.elements.len(), |run| run.max(1)) };
        let elements = || ready.elements[..usable].iter().enumerate();
        let layout = &self.grounds.layout;
        let number =
            |kind: KindId| (layout.crowd(kind).is_some(), layout.start.pieces[kind.0].len());
        let kinds = elements().filter_map(|(index, element)| Some((index, element.kind()?)));
        if let Some((index, kind)) = kinds.min_by_key(|&(_, kind)| number(kind)) {
            let pieces = self.every(kind)?.into_iter();
            let places = pieces.map(|piece| Ok(self.attribute(piece, Attribute::Pos)?.spot()));
            return Ok((index, places.collect::<Traced<_>>()?));
        }
        self.check_edges()?;
        let on_board = elements()
            .filter(|(_, each)| matches!(each.cell, CellTest::Values { void: false, .. }));
        let rarest =
            on_board.min_by_key(|&(index, _)| self.grounds.seek(&ready.allowed[index]).count);
        let (index, _) = rarest.ok_or(FAILS)?;
        Ok((
            index,
            self.points_holding(&ready.allowed[index])?.into_iter().map(Spot::from).collect(),
        ))
    }

    fn match_at(&mut self, ready: &Ready, here: Spot, way: Point) -> Traced<Option<Match>> {
        if self.is_roaming && !here.is_offset {
            // Its claims could not be told from those of a match that is found by offsets.
            return Err(Stop::Particular);
        }
        if ready.elements[0].run.is_some()
            && self.take(ready, 0, here.moved(Operator::Subtract, way)?)?.is_some()
        {
            return Ok(None);
        }
        let mut found = Match { way, cells: vec![], taken: vec![] };
        Ok(self.extend(ready, here, &mut found)?.then_some(found))
    }

    /// Matches the elements that `found` still lacks.
    fn extend(&mut self, ready: &Ready, here: Spot, found: &mut Match) -> Traced<bool> {
        while let Some(element) = ready.elements.get(found.taken.len()) {
            let (index, first) = (found.taken.len(), found.cells.len());
            let mut taken = Taken { cells: first..first, pieces: vec![] };
            while element.run.is_some() || taken.cells.is_empty() {
                let spot = self
                    .wrapped(here.moved(Operator::Add, ready.offset(taken.cells.end, found.way))?);
                self.spend(1 + found.cells.len() / 8)?;
                let Some(piece) =
                    self.take(ready, index, spot)?.filter(|_| !found.cells.contains(&spot))
                else {
                    break;
                };
                found.cells.push(spot);
                taken.cells.end += 1;
                taken.pieces.extend(piece);
            }
            if let Some(least) = element.run {
                for length in (least..=taken.cells.len()).rev() {
                    taken.cells.end = first + length;
                    taken.pieces.truncate(length);
                    found.cells.truncate(first + length);
                    found.taken.truncate(index);
                    found.taken.push(taken.clone());
                    if self.extend(ready, here, found)? {
                        return Ok(true);
                    }
                }
                return Ok(false);
            }
            if taken.cells.is_empty() {
                return Ok(false);
            }
            found.taken.push(taken);
        }
        Ok(true)
    }

    /// If an element fits a place, the piece that it takes there, if any.
    fn take(&mut self, ready: &Ready, index: usize, spot: Spot) -> Traced<Option<Option<usize>>> {
        let element = &ready.elements[index];
        if let CellTest::Values { void, .. } = element.cell
            && !(if self.is_on_board(spot)? {
                self.cell_is(spot, &ready.allowed[index])?
            } else {
                void
            })
        {
            return Ok(None);
        }
        match element.occupant {
            Occupant::Any => Ok(Some(None)),
            Occupant::None => {
                for kind in (0..self.program.kinds.len()).map(KindId) {
                    if !self.every_at(kind, spot)?.is_empty() {
                        return Ok(None);
                    }
                }
                Ok(Some(None))
            }
            Occupant::Piece(kind) => match self.every_at(kind, spot)?[..] {
                [] => Ok(None),
                [piece] => Ok(Some(Some(piece))),
                _ => Err(Stop::Beyond("matches pieces that share a cell")),
            },
        }
    }

    /// What a match gives to the pattern's locals. The values of cells are asked for only here.
    pub(super) fn names(
        &mut self,
        pattern: &Pattern,
        found: &Match,
    ) -> Traced<Vec<(LocalId, Held)>> {
        let mut names = vec![
            (pattern.here, found.cells[0].into()),
            (pattern.way, Value::from(found.way).into()),
        ];
        for (element, taken) in pattern.elements().iter().zip(&found.taken) {
            let whole = |list: Value| if element.run.is_some() { list } else { list.list().get(0) };
            if let Some(local) = element.piece {
                names.push((local, whole(pieces_value(taken.pieces.clone())).into()));
            }
            if let Some(local) = element.value {
                let cells = found.cells[taken.cells.clone()].iter();
                let values = cells.map(|&spot| self.board_at(spot).map(Value::from));
                names.push((local, whole(values.collect::<Traced<List>>()?.into()).into()));
            }
        }
        Ok(names)
    }

    /// Sets the pattern's locals.
    pub(super) fn name(&mut self, pattern: &Pattern, found: &Match) -> Traced<()> {
        self.names(pattern, found)?
            .into_iter()
            .for_each(|(local, held)| self.set_local(local, held));
        Ok(())
    }

    /// Sets the pattern's locals, and evaluates its guard.
    pub(super) fn admits(&mut self, pattern: &Pattern, found: &Match) -> Traced<bool> {
        self.name(pattern, found)?;
        pattern.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard))
    }
}
