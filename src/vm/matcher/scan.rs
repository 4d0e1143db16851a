//! Lists an arm's matches, starting from whatever fixes their places best.

use std::rc::Rc;

use smallvec::SmallVec;

use super::arm::Memory;
use super::candidates::Candidates;
use super::scanner::{Scanner, first_piece};
use super::shape::offset;
use super::{ArmCode, Matching, Shape, ShapeSource, Ways};
use crate::ir::KindId;
use crate::source::{Result, limits};
use crate::vm::Machine;
use crate::vm::vm::Operand;
use crate::world::{Point, World};

/// The most shapes, and the most sets of candidates, that an arm remembers.
const REMEMBERED: usize = 32;
/// A value in no more cells than this is rare.
const RARE: usize = 4;

type Directions = SmallVec<[Point; 8]>;

impl Machine<'_> {
    /// With `may_take`, matches of a plain replacement may be taken at once, and not listed.
    pub(super) fn scan(&mut self, arm: &ArmCode, may_take: bool) -> Result<()> {
        if let (ShapeSource::Known(shape), Ways::Known(ways), None) =
            (&arm.shape, &arm.ways, arm.at)
            && let (&[(_, kind)], [_], false, &[way]) =
                (&shape.pieces[..], &shape.elements[..], shape.has_runs, &ways[..])
            && self.reads.depth == 0
            && self.matchings.only.is_none()
        {
            return self.scan_lone_element(shape, kind, way);
        }
        let mut shape = self.shape_of(arm);
        if let Ways::FromMatch = arm.ways {
            self.index_pieces(&shape, None);
            shape = arm.memory.borrow_mut().head_of(&shape);
            self.matchings.top().extended.clear();
        }
        self.matchings.top().start_on(&shape);
        let ways = self.ways_of(arm);
        let anchors = shape.pieces.iter().take_while(|&&(element, _)| element < shape.fixed);
        let anchor = anchors.min_by_key(|&&(_, kind)| self.world.pieces(kind).len());
        let at = arm.at.map(|at| self.world.board().wrap(self.stack.pair(at)));
        match (anchor, at) {
            _ if shape.elements.is_empty() => Ok(()),
            (Some(&anchor), _) if at.is_none() || self.matchings.only.is_some() => {
                self.scan_pieces(&shape, &ways, anchor, at)
            }
            (_, Some(at)) => self.scan_places(&shape, &ways, &[at]),
            _ => self.scan_cells(arm, &shape, &ways, may_take),
        }
    }

    /// The commonest pattern of all: one piece, and what it stands on.
    fn scan_lone_element(&mut self, shape: &Rc<Shape>, kind: KindId, way: Point) -> Result<()> {
        let (world, matching) = (&self.world, self.matchings.top());
        matching.start_on(shape);
        let (pieces, test) = (world.pieces(kind), &shape.elements[0].test);
        for slot in pieces.slots() {
            if test.passes(world.board().get(pieces.pos(slot))) {
                matching.found.push_piece(pieces.pos(slot), way, slot);
            }
        }
        matching.found.sort(0, way, shape, world);
        self.spend(pieces.len())
    }

    #[inline]
    pub(super) fn shape_of(&self, arm: &ArmCode) -> Rc<Shape> {
        let shape = match &arm.shape {
            ShapeSource::Known(shape) => return shape.clone(),
            ShapeSource::Text(text) => Shape::of_text(self.peek(*text).str()),
            ShapeSource::Computed(shape, values) => {
                let mut shape = shape.clone();
                values.iter().for_each(|&(at, cells)| shape.include(at, &self.get(cells)));
                shape
            }
        };
        arm.memory.borrow_mut().shared(shape)
    }

    #[inline]
    pub(super) fn ways_of(&self, arm: &ArmCode) -> Directions {
        match &arm.ways {
            Ways::Known(ways) => SmallVec::from_slice(ways),
            Ways::Computed(ways) => self.directions(*ways),
            Ways::FromMatch => smallvec::smallvec![Point::EAST],
        }
    }

    #[inline]
    fn directions(&self, ways: Operand) -> Directions {
        match ways {
            Operand::Pair(way) => smallvec::smallvec![self.stack.pair(way)],
            _ => SmallVec::from_slice(self.peek(ways).as_list().points()),
        }
    }

    /// Prepares for asking what stands on a cell, for every element but the one that is pinned.
    #[inline]
    fn index_pieces(&mut self, shape: &Shape, pinned: Option<usize>) {
        if shape.has_empty {
            return self.world.index_all();
        }
        let others = shape.pieces.iter().filter(|&&(element, _)| Some(element) != pinned);
        others.for_each(|&(_, kind)| self.world.index(kind));
    }

    fn scan_pieces(
        &mut self,
        shape: &Shape,
        ways: &[Point],
        (anchor, kind): (usize, KindId),
        at: Option<Point>,
    ) -> Result<()> {
        let element = &shape.elements[anchor];
        self.index_pieces(shape, element.run.is_none().then_some(anchor));
        let only = self.matchings.only.filter(|only| only.0 == kind).map(|only| only.1);
        let (world, found) = (&self.world, &mut self.matchings.top().found);
        let pieces = world.pieces(kind);
        for &way in ways {
            let start = found.matches.len();
            let Some(mut scanner) = Scanner::new(world, &mut self.reads, shape, found, (0, way))
            else {
                continue;
            };
            let mut try_piece = |slot: u32| {
                let pos = pieces.pos(slot);
                let here = world.board().wrap(pos - offset(element.step, way));
                let is_hidden =
                    element.run.is_some() && first_piece(world, kind, pos) != Some(slot);
                if is_hidden || at.is_some_and(|at| at != here) {
                    return Ok(());
                }
                scanner.pinned = Some((anchor, slot));
                scanner.try_at(here)
            };
            match only {
                Some(slot) => try_piece(slot)?,
                None => pieces.slots().try_for_each(try_piece)?,
            }
            found.sort(start, way, shape, world);
        }
        self.spend(only.map_or(pieces.len(), |_| 1))
    }

    /// Tries each of `places` along each way.
    pub(super) fn scan_places(
        &mut self,
        shape: &Shape,
        ways: &[Point],
        places: &[Point],
    ) -> Result<()> {
        self.index_pieces(shape, None);
        for &way in ways {
            let (world, found) = (&self.world, &mut self.matchings.top().found);
            let start = found.matches.len();
            if let Some(mut scanner) = Scanner::new(world, &mut self.reads, shape, found, (0, way))
            {
                places.iter().try_for_each(|&here| scanner.try_at(here))?;
            }
            found.sort(start, way, shape, world);
            self.spend(places.len())?;
        }
        Ok(())
    }

    fn scan_cells(
        &mut self,
        arm: &ArmCode,
        shape: &Rc<Shape>,
        ways: &[Point],
        may_take: bool,
    ) -> Result<()> {
        self.reads.note_everything();
        self.world.prepare_for_scans();
        let (board, fixed) = (self.world.board(), &shape.elements[..shape.fixed]);
        match board.background() {
            Some(cell) if fixed.iter().all(|element| element.test.passes(cell)) => {
                return self.try_on_background(arm, shape, ways);
            }
            Some(_) => drop(limits::LIST_LENGTH.check(board.live_count(), "matching this plane")?),
            None if fixed.is_empty() => {
                let mut places: Vec<_> = board.bounds().points().collect();
                places.extend(piece_places(&self.world).filter(|&p| board.index_of(p).is_none()));
                places.sort_unstable();
                places.dedup();
                return self.scan_places(shape, ways, &places);
            }
            None => {}
        }
        let mut places = std::mem::take(&mut self.matchings.places);
        let is_rare = self.list_rare_firsts(arm, shape, &mut places)?;
        if is_rare {
            self.scan_places(shape, ways, &places)?;
        }
        for &way in ways.iter().filter(|_| !is_rare) {
            self.list_candidates(arm, shape, way, &mut places)?;
            if !shape.is_plain() {
                self.scan_places(shape, &[way], &places)?;
                continue;
            }
            let found = &mut self.matchings.top().found;
            if Scanner::new(&self.world, &mut self.reads, shape, found, (0, way)).is_none() {
                continue;
            }
            if may_take {
                self.take_plainly(arm, shape, way, &places);
            } else {
                limits::LIST_LENGTH
                    .check(found.matches.len() + places.len(), "the list of matches")?;
                places.iter().for_each(|&here| found.push_plain(here, way));
            }
        }
        self.matchings.places = places;
        Ok(())
    }

    /// Lists where the first element fits, if that is in few places, such as the one `@`.
    fn list_rare_firsts(
        &mut self,
        arm: &ArmCode,
        shape: &Rc<Shape>,
        places: &mut Vec<Point>,
    ) -> Result<bool> {
        let memory = &mut *arm.memory.borrow_mut();
        let is_endless =
            self.world.board().background().is_some_and(|it| shape.elements[0].test.passes(it));
        if memory.is_crowded || is_endless || !matches!(arm.shape, ShapeSource::Known(_)) {
            return Ok(false);
        }
        let first = || Candidates::new(&Rc::new(shape.head()), Point::EAST, &[]);
        let firsts = memory.firsts.get_or_insert_with(first);
        let looked_at = firsts.refresh(&self.world);
        firsts.list(places);
        if places.len() > RARE {
            (memory.firsts, memory.is_crowded) = (None, true);
        }
        self.spend(looked_at).map(|()| !memory.is_crowded)
    }

    fn list_candidates(
        &mut self,
        arm: &ArmCode,
        shape: &Rc<Shape>,
        way: Point,
        places: &mut Vec<Point>,
    ) -> Result<()> {
        let all = &mut arm.memory.borrow_mut().candidates;
        if self.matchings.is_inquiring() {
            all.clear();
        }
        let reach = arm.guard_reach.as_deref().unwrap_or_default();
        let known = all.iter().position(|candidates| candidates.are_for(shape, way));
        let index = known.unwrap_or_else(|| remember(all, Candidates::new(shape, way, reach)));
        let looked_at = all[index].refresh(&self.world);
        all[index].list(places);
        self.spend(looked_at)
    }

    pub(super) fn extend(&mut self, arm: &ArmCode, ways: Operand) -> Result<()> {
        let (shape, ways) = (self.shape_of(arm), self.directions(ways));
        let Matching { found, next, .. } = self.matchings.top();
        let head = found.matches[*next - 1];
        ways.iter().try_for_each(|&way| self.check_way_from(head.here, &shape, way))?;
        let Matching { found, extended, .. } = self.matchings.top();
        let pinned = shape.pieces.first().filter(|first| first.0 == 0);
        for way in ways.into_iter().enumerate() {
            if let Some(mut scanner) =
                Scanner::new(&self.world, &mut self.reads, &shape, extended, way)
            {
                scanner.pinned = pinned.map(|_| (0, found.parts(&head)[0]));
                scanner.try_at(head.here)?;
            }
        }
        Ok(())
    }

    pub(super) fn finish_extending(&mut self, arm: &ArmCode) {
        let shape = self.shape_of(arm);
        let matching = self.matchings.top();
        std::mem::swap(&mut matching.found, &mut matching.extended);
        matching.found.sort(0, Point::EAST, &shape, &self.world);
        (matching.shape, matching.next, matching.is_undecided) = (shape, 0, false);
    }
}

impl Matching {
    #[inline]
    fn start_on(&mut self, shape: &Rc<Shape>) {
        self.found.clear();
        (self.next, self.is_undecided) = (0, false);
        if !Rc::ptr_eq(&self.shape, shape) {
            self.shape = shape.clone();
        }
    }
}

impl Memory {
    /// The same `Rc` for equal shapes, since that is what candidates are known by.
    fn shared(&mut self, shape: Shape) -> Rc<Shape> {
        let known = self.shapes.iter().position(|known| **known == shape);
        let index = known.unwrap_or_else(|| remember(&mut self.shapes, Rc::new(shape)));
        self.shapes[index].clone()
    }

    fn head_of(&mut self, shape: &Rc<Shape>) -> Rc<Shape> {
        match &self.head {
            Some((whole, head)) if Rc::ptr_eq(whole, shape) => head.clone(),
            _ => self.head.insert((shape.clone(), Rc::new(shape.head()))).1.clone(),
        }
    }
}

pub(super) fn piece_places(world: &World) -> impl Iterator<Item = Point> {
    let kinds = world.position().pieces.iter();
    kinds.flat_map(|pieces| pieces.slots().map(|slot| pieces.pos(slot)))
}

/// Gives the item's index. The oldest makes room for it.
fn remember<T>(all: &mut Vec<T>, item: T) -> usize {
    if all.len() == REMEMBERED {
        all.remove(0);
    }
    all.push(item);
    all.len() - 1
}
