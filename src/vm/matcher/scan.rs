//! Lists an arm's matches, starting from whatever fixes their places best: its `at`, the kind of
//! piece of which there are fewest, a rare value, or else the places where its cells fit.

use std::rc::Rc;

use super::arm::remember;
use super::{ArmCode, Listed, Matching, ShapeSource, Ways};
use crate::ir::KindId;
use crate::pattern::{Candidates, Scanner, Shape, View, offset, ways_in};
use crate::source::{Result, limits};
use crate::vm::code::Operand;
use crate::vm::plane::check_way_from;
use crate::vm::state::State;
use crate::world::{Grid, Point, World};

/// A value in no more cells than this is rare.
const RARE: usize = 4;

impl Matching {
    /// Gives `false`, with nothing listed, if the pattern fits a plane's background. With
    /// `takes_plainly`, matches may be taken at once and not listed.
    pub(super) fn scan(
        &mut self,
        state: &mut State,
        arm: &ArmCode,
        takes_plainly: bool,
    ) -> Result<bool> {
        self.is_undecided = false;
        self.claims.begin_arm(state.world.board());
        if let (ShapeSource::Known(shape), Ways::Known(ways), None) =
            (&arm.shape, &arm.ways, arm.at)
            && let (&[(_, kind)], [_], &[Point::EAST]) =
                (&shape.pieces[..], &shape.elements[..], &ways[..])
            && !shape.has_runs
            && shape.absent.is_empty()
            && !state.reads.is_on
        {
            return self.listed.scan_one_element(state, shape, kind).map(|()| true);
        }
        let along = arm.along(state)?;
        let (mut shape, ways) = (arm.shape(state), arm.ways(&along));
        shape.check_board(state.world.board())?;
        if let Ways::FromMatch = arm.ways {
            index_pieces(&mut state.world, &shape, None);
            shape = arm.head_of(&shape);
            self.extended.clear();
        }
        self.listed.start_on(&shape);
        let anchor = shape.anchors().min_by_key(|&(_, kind)| state.world.pieces(kind).len());
        match (anchor, arm.at.map(|at| state.world.board().wrap(state.stack.pair(at)))) {
            _ if shape.elements.is_empty() => {}
            (Some(anchor), at) if at.is_none() || state.reads.solo.is_some() => {
                self.listed.scan_pieces(state, ways, anchor, at)?;
            }
            (_, Some(at)) => self.listed.scan_places(state, ways, &[at])?,
            _ => return self.scan_cells(state, arm, &shape, ways, takes_plainly),
        }
        Ok(true)
    }

    fn scan_cells(
        &mut self,
        state: &mut State,
        arm: &ArmCode,
        shape: &Rc<Shape>,
        ways: &[Point],
        takes_plainly: bool,
    ) -> Result<bool> {
        state.reads.everything = true;
        state.world.prepare_for_scans();
        let (board, fixed) = (state.world.board(), &shape.elements[..shape.fixed]);
        match board.background() {
            Some(cell) if fixed.iter().all(|element| element.test.passes(cell)) => {
                return Ok(false);
            }
            Some(_) => check_size(board)?,
            None if fixed.is_empty() => {
                let off_board =
                    state.world.position().piece_places().filter(|&p| board.index_of(p).is_none());
                let mut places: Vec<_> = board.bounds().points().chain(off_board).collect();
                places.sort_unstable();
                places.dedup();
                return self.listed.scan_places(state, ways, &places).map(|()| true);
            }
            None => {}
        }
        if self.list_rare_firsts(state, arm, shape)? {
            return self.listed.scan_places(state, ways, &self.places).map(|()| true);
        }
        let given = (takes_plainly && !arm.computed.is_empty())
            .then(|| arm.writes.given(|index| state.get(arm.computed[index]).int()));
        let writes = given.as_ref().unwrap_or(&arm.writes);
        let takes_plainly = takes_plainly && shape.is_plain() && writes.cannot_fail(shape);
        for &way in ways {
            self.list_candidates(state, arm, shape, way)?;
            let (board, found) = (state.world.board(), &mut self.listed.found);
            if !shape.is_plain() {
                self.listed.scan_places(state, &[way], &self.places)?;
            } else if shape.room(way, board).is_none() {
                continue;
            } else if takes_plainly {
                self.take_plainly(board, writes, shape, way);
            } else {
                limits::LIST_LENGTH
                    .check(found.len() + self.places.len(), "the list of matches")?;
                self.places.iter().for_each(|&here| found.push(here, way, None));
            }
        }
        Ok(true)
    }

    /// Lists where the first element fits, if that is in few places, such as the one `@`.
    fn list_rare_firsts(
        &mut self,
        state: &mut State,
        arm: &ArmCode,
        shape: &Shape,
    ) -> Result<bool> {
        let memory = &mut *arm.memory.borrow_mut();
        let is_endless =
            state.world.board().background().is_some_and(|it| shape.elements[0].test.passes(it));
        if memory.is_crowded || is_endless || !matches!(arm.shape, ShapeSource::Known(_)) {
            return Ok(false);
        }
        let firsts = memory.firsts.get_or_insert_with(|| Candidates::of_head(shape));
        let looked_at = firsts.list(&state.world, &mut self.places);
        if self.places.len() > RARE {
            (memory.firsts, memory.is_crowded) = (None, true);
        }
        state.spend(looked_at).map(|()| !memory.is_crowded)
    }

    fn list_candidates(
        &mut self,
        state: &mut State,
        arm: &ArmCode,
        shape: &Rc<Shape>,
        way: Point,
    ) -> Result<()> {
        let all = &mut arm.memory.borrow_mut().candidates;
        if self.inquiry.is_some() {
            all.clear();
        }
        let candidates = match all.iter().position(|candidates| candidates.are_for(shape, way)) {
            Some(known) => &mut all[known],
            None => remember(
                all,
                Candidates::new(shape, way, arm.guard_reach.as_deref().unwrap_or_default()),
            ),
        };
        state.spend(candidates.list(&state.world, &mut self.places))
    }

    pub(super) fn extend(&mut self, state: &mut State, arm: &ArmCode, ways: Operand) -> Result<()> {
        let (shape, along) = (arm.shape(state), state.get(ways));
        let head = self.listed.in_hand(&state.world);
        let pinned = head.shape.pieces.first().map(|_| (0, head.slots(0)[0]));
        let view = &mut (&state.world, |p| state.reads.note(p));
        for (rank, &way) in (0..).zip(ways_in(&along)) {
            check_way_from(head.here, &shape, way, view.board())?;
            if let Some(mut scanner) = Scanner::new(view, &shape, &mut self.extended, way) {
                (scanner.rank, scanner.pinned) = (rank, pinned);
                scanner.try_at(head.here)?;
            }
        }
        Ok(())
    }

    pub(super) fn finish_extending(&mut self, state: &State, arm: &ArmCode) {
        let Listed { shape, found, next, .. } = &mut self.listed;
        (*shape, *next) = (arm.shape(state), 0);
        std::mem::swap(found, &mut self.extended);
        found.sort(0, Point::EAST, shape, &state.world);
    }
}

impl Listed {
    #[inline]
    pub fn start_on(&mut self, shape: &Rc<Shape>) {
        self.found.clear();
        self.next = 0;
        if !Rc::ptr_eq(&self.shape, shape) {
            self.shape = shape.clone();
        }
    }

    /// The commonest pattern of all: one piece, and what it stands on.
    fn scan_one_element(
        &mut self,
        state: &mut State,
        shape: &Rc<Shape>,
        kind: KindId,
    ) -> Result<()> {
        self.start_on(shape);
        let (pieces, test) = (state.world.pieces(kind), &shape.elements[0].test);
        let suits = |&slot: &u32| test.passes(state.world.board().get(pieces.pos(slot)));
        self.slots.clear();
        self.slots.extend(pieces.slots().filter(suits).map(i64::from));
        pieces.sort(&mut self.slots);
        for slot in self.slots.iter().map(|&slot| slot as u32) {
            self.found.push(pieces.pos(slot), Point::EAST, Some(slot));
        }
        state.spend(pieces.len())
    }

    /// Tries the pattern with its element `anchor` on each piece of a kind.
    fn scan_pieces(
        &mut self,
        state: &mut State,
        ways: &[Point],
        (anchor, kind): (usize, KindId),
        at: Option<Point>,
    ) -> Result<()> {
        let (shape, found) = (&*self.shape, &mut self.found);
        let element = &shape.elements[anchor];
        index_pieces(&mut state.world, shape, element.run.is_none().then_some(anchor));
        let solo = state.reads.solo.filter(|solo| solo.0 == kind).map(|solo| solo.1);
        let (world, pieces) = (&state.world, state.world.pieces(kind));
        let view = &mut (world, |p| state.reads.note(p));
        for &way in ways {
            let start = found.len();
            let Some(mut scanner) = Scanner::new(view, shape, found, way) else { continue };
            let mut try_piece = |slot: u32| {
                let pos = pieces.pos(slot);
                let here = world.board().wrap(pos - offset(element.step, way));
                // A run starts once at a cell, however many pieces stand there.
                let is_spare =
                    element.run.is_some() && world.slot_at(kind, pos, None) != Some(slot);
                if is_spare || at.is_some_and(|at| at != here) {
                    return Ok(());
                }
                scanner.pinned = Some((anchor, slot));
                scanner.try_at(here)
            };
            match solo {
                Some(slot) => try_piece(slot)?,
                None => pieces.slots().try_for_each(try_piece)?,
            }
            found.sort(start, way, shape, world);
        }
        state.spend(solo.map_or(pieces.len(), |_| 1))
    }

    /// Tries each of `places` along each way.
    pub fn scan_places(
        &mut self,
        state: &mut State,
        ways: &[Point],
        places: &[Point],
    ) -> Result<()> {
        let (shape, found) = (&*self.shape, &mut self.found);
        index_pieces(&mut state.world, shape, None);
        for &way in ways {
            let (start, view) = (found.len(), &mut (&state.world, |p| state.reads.note(p)));
            if let Some(mut scanner) = Scanner::new(view, shape, found, way) {
                places.iter().try_for_each(|&here| scanner.try_at(here))?;
            }
            found.sort(start, way, shape, &state.world);
            state.spend(places.len())?;
        }
        Ok(())
    }
}

/// Refuses a plane with more live cells than can be listed.
pub(super) fn check_size(plane: &Grid) -> Result<()> {
    let most = limits::LIST_LENGTH.most;
    if plane.as_field().is_some_and(|(field, _)| field.room().is_some_and(|room| room <= most)) {
        return Ok(());
    }
    limits::LIST_LENGTH.check(plane.live_count(), "matching this plane").map(drop)
}

/// Prepares for asking what stands on a cell, for every element but the one that is pinned.
#[inline]
fn index_pieces(world: &mut World, shape: &Shape, pinned: Option<usize>) {
    if shape.has_empty {
        return world.index_all();
    }
    let others = shape.pieces.iter().filter(|&&(element, _)| Some(element) != pinned);
    others.for_each(|&(_, kind)| world.index(kind));
    shape.absent.iter().for_each(|&kind| world.index(kind));
}
