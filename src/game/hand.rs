//! Narrows the moves down to one: by pointing, by picking something up and aiming it, or from a list.
//! It makes no move itself.

use super::handles::{Aim, Handles};
use super::input::Button;
use super::timeline::{Choices, Timeline};
use crate::ir::MoveId;
use crate::render::middle;
use crate::source::Result;
use crate::vm::MoveCall;
use crate::world::{Grid, Point, Position, Scene};

/// A line of equal cells is followed no further, since on a torus or a plane it may have no end.
const LONGEST_THING: usize = 64;

/// The player's cursor, and what they have picked up with it.
pub(super) struct Hand {
    pub handles: Handles,
    pub cursor: Point,
    pub grip: Grip,
}

/// What the player is in the middle of.
pub(super) enum Grip {
    /// Nothing is held or listed.
    Empty,
    /// Something was picked up at `origin`, and these legal moves could take it somewhere.
    Holding { origin: Point, calls: Choices },
    /// The player is picking one of these moves from a list.
    Listing { calls: Choices, names: Vec<String>, picked: usize },
}

impl Hand {
    pub fn new(timeline: &Timeline) -> Hand {
        let cursor = middle(timeline.scene.bounds());
        Hand { handles: Handles::new(timeline.machine.program), cursor, grip: Grip::Empty }
    }

    /// The moves that an arrow key makes, in a game that is steered with them.
    pub fn steer(&self, way: Point, timeline: &mut Timeline) -> Result<Choices> {
        let steered = self.handles.steered();
        timeline.choices(|call, position| {
            Some(call.id) == steered && self.handles.aim(call, position) == Some(Aim::Way(way))
        })
    }

    /// A click at the cursor. The main button is for the first move that takes a place, and the
    /// other for the rest. `None` if it only takes hold of something, or lets go.
    pub fn click(&mut self, button: Button, timeline: &mut Timeline) -> Result<Option<Choices>> {
        let arriving = self.put_down(timeline);
        if !arriving.is_empty() {
            return Ok(Some(arriving));
        }
        let pointed = self.handles.pointed();
        let moves = match (button, pointed.len()) {
            (_, 0) => return Ok(None),
            (Button::Main, _) | (_, 1) => &pointed[..1],
            _ => &pointed[1..],
        };
        let was_held = self.is_held(self.cursor, timeline.machine.position());
        self.grip = Grip::Empty;
        if was_held || !timeline.is_open() { Ok(None) } else { self.pick_up(moves, timeline) }
    }

    /// Takes hold of what is at the cursor, if it has yet to be aimed. Or else gives its moves.
    fn pick_up(&mut self, moves: &[MoveId], timeline: &mut Timeline) -> Result<Option<Choices>> {
        let calls = timeline.choices(|call, position| {
            moves.contains(&call.id) && self.handles.is_at(call, self.cursor, position)
        })?;
        let needs_aim = |call: &MoveCall| {
            self.handles.has_target(call.id)
                && (calls.len() > 1 || self.handles.stays_held(call.id))
        };
        if calls.is_empty() || !calls.iter().all(needs_aim) {
            return Ok(Some(calls));
        }
        self.grip = Grip::Holding { origin: self.cursor, calls };
        Ok(None)
    }

    /// The moves that take what is held to the cursor.
    fn put_down(&self, Timeline { machine, scene, .. }: &Timeline) -> Choices {
        let Grip::Holding { origin, calls } = &self.grip else { return vec![] };
        let (cursor, gap) = (self.cursor, self.cursor - *origin);
        let way = Point::new(gap.x.signum(), gap.y.signum());
        let is_in_line = gap.x == 0 || gap.y == 0 || gap.x.unsigned_abs() == gap.y.unsigned_abs();

        let leads_there = |call: &&MoveCall| match self.handles.aim(call, machine.position()) {
            Some(Aim::Way(aim)) => aim == way && is_in_line && !are_alike(scene, cursor, *origin),
            aim => aim == Some(Aim::Place(cursor)),
        };
        calls.iter().filter(leads_there).cloned().collect()
    }

    /// The end of a drag to `p`. A long thing goes as far as it was dragged, wherever it was held, or
    /// else as far as it can.
    pub fn drop_at(&mut self, p: Point, timeline: &Timeline) -> Choices {
        let Grip::Holding { origin, calls } = &self.grip else { return vec![] };
        let (shift, position) = (p - *origin, timeline.machine.position());
        let way = Point::new(shift.x.signum(), shift.y.signum());
        let onward = |from: Point| std::iter::successors(Some(from), move |&p| Some(p + way));
        let length = shift.x.abs().max(shift.y.abs()) as usize;
        let held = onward(*origin).take(LONGEST_THING).take_while(|&p| self.is_held(p, position));
        let is_target = |&p: &Point| {
            calls.iter().any(|call| self.handles.aim(call, position) == Some(Aim::Place(p)))
        };
        let reached = held
            .last()
            .filter(|_| self.handles.stays_held(calls[0].id) && way * length as i64 == shift)
            .and_then(|front| onward(front).take(length + 1).filter(is_target).last());
        self.cursor = reached.unwrap_or(p);
        self.put_down(timeline)
    }

    /// An arrow key while something is held: gives the moves that take it that way, or moves the
    /// cursor to a place where it could go.
    pub fn carry(&mut self, way: Point, position: &Position) -> Choices {
        let Grip::Holding { origin, calls } = &self.grip else { return vec![] };
        let (mut onward, mut places) = (vec![], vec![*origin]);
        for call in calls {
            match self.handles.aim(call, position) {
                Some(Aim::Way(aim)) if aim == way => onward.push(call.clone()),
                Some(Aim::Place(place)) => places.push(place),
                _ => {}
            }
        }
        // Ahead of the cursor, and rather in line with it than beside it.
        let as_drawn = |p: Point| match position.board.is_hex() {
            true => Point::new(2 * p.x + p.y, 2 * p.y),
            false => p,
        };
        let remoteness = |&p: &Point| {
            let (gap, way) = (as_drawn(p - self.cursor), as_drawn(way));
            let (ahead, aside) = (gap.x * way.x + gap.y * way.y, gap.x * way.y - gap.y * way.x);
            (ahead > 0).then(|| (ahead + 3 * aside.abs(), p))
        };
        let Some((_, nearest)) = places.iter().filter_map(remoteness).min() else { return onward };
        self.cursor = nearest;
        vec![]
    }

    /// Goes along with what the move `id` has carried to `landing`, and keeps hold of it if it can.
    pub fn follow(&mut self, id: MoveId, landing: Point, timeline: &mut Timeline) -> Result<()> {
        self.cursor = landing;
        if self.handles.stays_held(id) { self.pick_up(&[id], timeline).map(drop) } else { Ok(()) }
    }

    fn is_held(&self, p: Point, position: &Position) -> bool {
        let Grip::Holding { calls, .. } = &self.grip else { return false };
        self.handles.is_at(&calls[0], p, position)
    }
}

/// Where a key takes a cursor. On a hex board the arrows for up and down zigzag, so that the cursor
/// keeps its column.
pub(super) fn stepped(cursor: Point, way: Point, is_arrow: bool, board: &Grid) -> Point {
    let mut ways = vec![way];
    if is_arrow && board.is_hex() && way.x == 0 {
        ways.push(Point::new(-way.y, way.y));
        ways.rotate_left(usize::from((cursor.y.rem_euclid(2) == 0) == (way.y < 0)));
    }
    let places = ways.into_iter().map(|way| cursor + way);
    let within = places.filter(|&p| board.background().is_some() || board.bounds().contains(p));
    within.min_by_key(|&p| !board.contains(p)).unwrap_or(cursor)
}

/// The first cell that way which is unlike the one at `p`: where a peg lands, or a car's nose goes.
pub(super) fn beyond(scene: &Scene, p: Point, way: Point) -> Point {
    let mut cells = (1..LONGEST_THING as i64).map(|steps| p + way * steps);
    cells.find(|&cell| !are_alike(scene, cell, p)).unwrap_or(p + way)
}

fn are_alike(scene: &Scene, one: Point, other: Point) -> bool {
    let content = |p| (scene.board.get(p), scene.figure_at(p).map(|figure| figure.kind));
    content(one) == content(other)
}
