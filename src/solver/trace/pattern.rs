//! Finds the matches of a pattern, from the element that leaves the fewest places to try. To the
//! scanner, a piece's slot is its index among those that the trace has met.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{FAILS, Held, Locus, Stop, Traced, Tracer};
use crate::ir::{Along, Attribute, KindId, LocalId, Pattern};
use crate::pattern::{CellTest, Found, Match, Scanner, Shape, View, offset, ways_in};
use crate::world::{Bounds, Grid, List, Point, Value};

pub(super) struct Matches {
    shape: Shape,
    found: Found,
    board: Rc<Grid>,
}

impl Matches {
    pub fn iter(&self) -> impl Iterator<Item = Match<'_>> {
        (0..self.found.len()).map(|index| self.found.get(index, &self.shape, &self.board))
    }
}

impl View for Tracer<'_> {
    type Error = Stop;

    fn board(&self) -> &Grid {
        self.first_board()
    }

    /// Too small an extent only makes a run fail, and then the interpreter tries it.
    fn extent(&self) -> Bounds {
        self.first_board().bounds()
    }

    fn passes(&mut self, p: Point, test: &CellTest) -> Traced<bool> {
        self.spend(1)?;
        Ok(test.is_anywhere || self.cell_is(self.matched(p), test)?)
    }

    fn is_vacant(&mut self, p: Point) -> Traced<bool> {
        (0..self.program.kinds.len())
            .try_fold(true, |is_vacant, kind| Ok(is_vacant && !self.has_piece(KindId(kind), p)?))
    }

    fn has_piece(&mut self, kind: KindId, p: Point) -> Traced<bool> {
        Ok(!self.every_at(kind, self.matched(p))?.is_empty())
    }

    fn piece(&mut self, kind: KindId, p: Point, after: Option<u32>) -> Traced<Option<u32>> {
        if after.is_some() { Ok(None) } else { self.first_piece(kind, p) }
    }

    fn first_piece(&mut self, kind: KindId, p: Point) -> Traced<Option<u32>> {
        match self.every_at(kind, self.matched(p))?[..] {
            [] => Ok(None),
            [piece] => Ok(Some(piece as u32)),
            _ => Err(Stop::Beyond("matches pieces that share a cell")),
        }
    }
}

impl Tracer<'_> {
    /// A place in a match. While the tracer is roaming, that is an offset from the roamer.
    pub(super) fn matched(&self, p: Point) -> Locus {
        Locus { p, is_offset: self.is_roaming }
    }

    /// A pattern's matches, in the language's order. With `only`, just those that begin there.
    pub(super) fn matches(&mut self, pattern: &Pattern, only: Option<Point>) -> Traced<Matches> {
        let shape = Shape::lower(pattern, |expr| self.value(expr))?;
        shape.check_board(self.first_board())?;
        let is_from_match = matches!(pattern.along, Along::FromMatch(_));
        let mut first = if is_from_match { shape.head() } else { shape.clone() };
        let at = pattern.at.as_ref().map(|at| self.locus(at)).transpose()?;
        let (step, places) = match at.or(only.map(Locus::from)) {
            Some(at) => (Point::ZERO, vec![at]),
            None => self.anchor(&first)?,
        };
        if places.iter().any(|place| place.is_offset != self.is_roaming) {
            // Its claims could not be told from those of a match that is found by offsets.
            return Err(Stop::Particular);
        }
        // No two matches differ only in their pieces.
        let (mut found, board, tied) =
            (Found::default(), self.first_board().clone(), &|_, _, _| Ordering::Equal);
        for way in if is_from_match { vec![Point::EAST] } else { self.ways(pattern)? } {
            let start = found.len();
            if let Some(mut scanner) = Scanner::new(self, &first, &mut found, way) {
                places.iter().try_for_each(|place| scanner.try_at(place.p - offset(step, way)))?;
            }
            found.sort_by(start, way, &first, tied);
        }
        if is_from_match {
            let heads =
                Matches { shape: first, found: std::mem::take(&mut found), board: board.clone() };
            for head in heads.iter() {
                self.name(pattern, head)?;
                for (rank, way) in (0..).zip(self.ways(pattern)?) {
                    if let Some(mut scanner) = Scanner::new(self, &shape, &mut found, way) {
                        scanner.rank = rank;
                        scanner.try_at(head.here)?;
                    }
                }
            }
            found.sort_by(0, Point::EAST, &shape, tied);
            first = shape;
        }
        Ok(Matches { shape: first, found, board })
    }

    fn ways(&mut self, pattern: &Pattern) -> Traced<Vec<Point>> {
        let Some(along) = pattern.along.expr() else { return Ok(vec![Point::EAST]) };
        let ways = ways_in(&self.value(along)?).to_vec();
        let is_plain = |way: &Point| (1..=1 << 20).contains(&way.reach());
        if ways.iter().all(is_plain) { Ok(ways) } else { Err(FAILS) }
    }

    /// The step of the element to start from, and where that element can be.
    fn anchor(&mut self, shape: &Shape) -> Traced<(Point, Vec<Locus>)> {
        let layout = &self.grounds.layout;
        let number =
            |kind: KindId| (layout.crowd(kind).is_some(), layout.start.pieces[kind.0].len());
        if let Some((element, kind)) = shape.anchors().min_by_key(|&(_, kind)| number(kind)) {
            let pieces = self.every(kind)?.into_iter();
            let places = pieces.map(|piece| Ok(self.attribute(piece, Attribute::Pos)?.locus()));
            return Ok((shape.elements[element].step, places.collect::<Traced<_>>()?));
        }
        self.check_edges()?;
        let on_board = shape.elements[..shape.fixed].iter().filter(|element| !element.test.void);
        let rarest = on_board.min_by_key(|element| self.grounds.seek(&element.test).count);
        let rarest = rarest.ok_or(Stop::Beyond("has a pattern that could be anywhere"))?;
        Ok((rarest.step, self.points_holding(&rarest.test)?.into_iter().map(Locus::from).collect()))
    }

    /// What a match gives to the pattern's locals. The values of cells are asked for only here.
    pub(super) fn names(&mut self, pattern: &Pattern, hand: Match) -> Traced<Vec<(LocalId, Held)>> {
        let way = Value::from(hand.way);
        let mut names =
            vec![(pattern.here, self.matched(hand.here).into()), (pattern.way, way.into())];
        let elements = pattern.elements().iter().take(hand.shape.elements.len());
        for (index, element) in elements.enumerate() {
            let whole = |run: Vec<i64>| match element.run {
                Some(_) => Value::from(List::Ints(run)).into(),
                None => Value::Int(run[0]).into(),
            };
            if let Some(local) = element.piece {
                names.push((local, whole(hand.slots(index).iter().map(|&it| it.into()).collect())));
            }
            if let Some(local) = element.value {
                let values = hand.places(index).map(|p| self.board_at(self.matched(p)));
                names.push((local, whole(values.collect::<Traced<_>>()?)));
            }
        }
        Ok(names)
    }

    fn name(&mut self, pattern: &Pattern, hand: Match) -> Traced<()> {
        let names = self.names(pattern, hand)?;
        names.into_iter().for_each(|(local, held)| self.set_local(local, held));
        Ok(())
    }

    /// Sets the pattern's locals, and evaluates its guard.
    pub(super) fn admits(&mut self, pattern: &Pattern, hand: Match) -> Traced<bool> {
        self.name(pattern, hand)?;
        pattern.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard))
    }
}
