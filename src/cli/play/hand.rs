//! Narrows the moves down to one: by pointing, by picking something up and aiming it, or from a list.

use super::game::Verdict;
use super::handles::Aim;
use super::player::Player;
use super::screen::Message;
use crate::ir::MoveId;
use crate::source::Result;
use crate::vm::MoveCall;
use crate::world::Point;

/// A line of like cells is followed no further, since on a torus or a plane it may have no end.
const LONGEST_THING: usize = 64;

/// What the player is in the middle of.
pub(super) enum Hand {
    Empty,
    /// Something was picked up at `origin`, and these legal moves could take it somewhere.
    Holding {
        origin: Point,
        calls: Vec<MoveCall>,
    },
    Listing {
        calls: Vec<MoveCall>,
        names: Vec<String>,
        picked: usize,
    },
}

impl Player<'_> {
    /// Moves the cursor, or the view if there is no cursor.
    pub(super) fn look(&mut self, way: Point) {
        let board = &self.game.scene.board;
        if self.handles.pointed().is_empty() {
            self.camera.pan(way);
        } else if board.background().is_some() || board.bounds().contains(self.cursor + way) {
            self.cursor = self.cursor + way;
        }
    }

    pub(super) fn steer(&mut self, way: Point) -> Result<()> {
        let mut calls = self.game.machine.candidate_moves()?;
        calls.retain(|call| {
            Some(call.id) == self.handles.steered() && self.aim(call) == Some(Aim::Way(way))
        });
        self.offer(calls).map(drop)
    }

    /// Acts at the cursor, with the first move that takes a place (button 0) or with the others (1).
    pub(super) fn choose(&mut self, button: usize) -> Result<()> {
        if self.put_down()? {
            return Ok(());
        }
        let was_held = self.is_held(self.cursor);
        let pointed = self.handles.pointed();
        let moves = match (button, pointed.len()) {
            (_, 0) => return Ok(()),
            (0, _) | (_, 1) => &pointed[..1],
            _ => &pointed[1..],
        };
        self.hand = Hand::Empty;
        if was_held { Ok(()) } else { self.pick_up(moves, true) }
    }

    /// Takes hold of what is at the cursor. If there is only one thing to do with it and that
    /// `may_move`, it is done.
    fn pick_up(&mut self, moves: &[MoveId], may_move: bool) -> Result<()> {
        if self.game.verdict != Verdict::Open {
            return Ok(());
        }
        let mut calls = self.game.machine.candidate_moves()?;
        calls.retain(|call| moves.contains(&call.id) && self.is_at(call, self.cursor));
        let calls = self.game.legal(calls)?;
        let goes_on = |call: &MoveCall| {
            self.handles.has_target(call.id)
                && (calls.len() > 1 || self.handles.stays_held(call.id))
        };
        if !calls.is_empty() && calls.iter().all(goes_on) {
            self.hand = Hand::Holding { origin: self.cursor, calls };
        } else if may_move && !self.offer(calls)? {
            self.message = Message::Note("no move can be made there".into());
        }
        Ok(())
    }

    /// Takes what is held to the cursor, if it can go there. Gives whether it could.
    fn put_down(&mut self) -> Result<bool> {
        let Hand::Holding { origin, calls } = &self.hand else { return Ok(false) };
        let (cursor, gap) = (self.cursor, self.cursor - *origin);
        let way = Point::new(gap.x.signum(), gap.y.signum());
        let is_in_line = gap.x == 0 || gap.y == 0 || gap.x.unsigned_abs() == gap.y.unsigned_abs();

        let leads_there = |call: &&MoveCall| match self.aim(call) {
            Some(Aim::Way(aim)) => aim == way && is_in_line && !self.are_alike(cursor, *origin),
            aim => aim == Some(Aim::Place(cursor)),
        };
        let calls = calls.iter().filter(leads_there).cloned().collect();
        self.offer(calls)
    }

    /// The end of a drag to `p`. A long thing goes as far as it was dragged, wherever it was held, or
    /// else as far as it can.
    pub(super) fn drop_at(&mut self, p: Point) -> Result<()> {
        let Hand::Holding { origin, calls } = &self.hand else { return Ok(()) };
        let shift = p - *origin;
        let way = Point::new(shift.x.signum(), shift.y.signum());
        let onward = |from: Point| std::iter::successors(Some(from), move |&p| Some(p + way));
        let length = shift.x.abs().max(shift.y.abs()) as usize;
        let front = onward(*origin).take(LONGEST_THING).take_while(|&p| self.is_held(p)).last();
        let is_target = |&p: &Point| calls.iter().any(|call| self.aim(call) == Some(Aim::Place(p)));
        let reached = front
            .filter(|_| self.handles.stays_held(calls[0].id) && way * length as i64 == shift)
            .and_then(|front| onward(front).take(length + 1).filter(is_target).last());
        self.cursor = reached.unwrap_or(p);
        self.put_down().map(drop)
    }

    /// The first cell that way which is unlike the one at `p`: where a peg lands, or a car's nose goes.
    pub(super) fn beyond(&self, p: Point, way: Point) -> Point {
        let mut cells = (1..LONGEST_THING as i64).map(|steps| p + way * steps);
        cells.find(|&cell| !self.are_alike(cell, p)).unwrap_or(p + way)
    }

    fn are_alike(&self, one: Point, other: Point) -> bool {
        let scene = &self.game.scene;
        let [one, other] =
            [one, other].map(|p| (scene.board.get(p), scene.figure_at(p).map(|it| it.kind)));
        one == other
    }

    /// An arrow key while something is held: moves it that way, or the cursor to where it could go.
    pub(super) fn carry(&mut self, way: Point) -> Result<()> {
        let Hand::Holding { origin, calls } = &self.hand else { return Ok(()) };
        let (origin, mut onward, mut places) = (*origin, vec![], vec![*origin]);
        for call in calls {
            match self.aim(call) {
                Some(Aim::Way(aim)) if aim == way => onward.push(call.clone()),
                Some(Aim::Place(place)) => places.push(place),
                _ => {}
            }
        }
        // Ahead of the cursor, and rather in line with it than beside it.
        let remoteness = |&p: &Point| {
            let gap = p - self.cursor;
            let (ahead, aside) = (gap.x * way.x + gap.y * way.y, gap.x * way.y - gap.y * way.x);
            (ahead > 0).then(|| (ahead + 3 * aside.abs(), p))
        };
        match places.iter().filter_map(remoteness).min() {
            Some((_, nearest)) => self.cursor = nearest,
            None if onward.is_empty() => {}
            None => {
                let (id, made) = (onward[0].id, self.game.made);
                let landing = self.beyond(origin, way);
                if self.offer(onward)? && self.game.made > made {
                    self.cursor = landing;
                    if self.handles.stays_held(id) {
                        self.pick_up(&[id], false)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes the move if there is one, and lists them if there are more. Gives whether there was any.
    fn offer(&mut self, calls: Vec<MoveCall>) -> Result<bool> {
        let calls = if calls.len() > 1 { self.game.legal(calls)? } else { calls };
        match &calls[..] {
            [] => Ok(false),
            [call] => self.make(call),
            _ => {
                self.list(calls);
                Ok(true)
            }
        }
    }

    pub(super) fn toggle_list(&mut self) -> Result<()> {
        if matches!(self.hand, Hand::Listing { .. }) && !self.only_lists() {
            self.hand = Hand::Empty;
        } else {
            let calls = self.game.machine.legal_moves()?;
            self.list(calls);
        }
        Ok(())
    }

    fn list(&mut self, calls: Vec<MoveCall>) {
        if self.game.verdict == Verdict::Open && !calls.is_empty() {
            let names = calls.iter().map(|call| self.describe(call)).collect();
            self.hand = Hand::Listing { calls, names, picked: 0 };
        }
    }

    pub(super) fn aim(&self, call: &MoveCall) -> Option<Aim> {
        self.handles.aim(call, self.game.machine.position())
    }

    pub(super) fn is_at(&self, call: &MoveCall, p: Point) -> bool {
        self.handles.is_at(call, p, self.game.machine.position())
    }

    fn is_held(&self, p: Point) -> bool {
        matches!(&self.hand, Hand::Holding { calls, .. } if self.is_at(&calls[0], p))
    }
}
