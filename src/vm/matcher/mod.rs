//! Matches patterns for register code, which asks for the matches of an arm one by one, runs the
//! guard, and says which to take. `docs/architecture.md` shows the code of a small rule.

mod arm;
mod claims;
mod effect;
mod inline;
mod review;
mod scan;
#[cfg(test)]
mod tests;
mod why;

use std::rc::Rc;

use smallvec::SmallVec;

pub(super) use arm::{ArmCode, Guard, MatchStep, Name, Purpose, ShapeSource, Ways};
use claims::Claims;
use effect::Pending;
pub(super) use inline::Demands;
use why::Inquiry;
pub(crate) use why::{Fate, TriedMatch};

use super::code::Operand;
use super::execute::Flow;
use super::state::State;
use super::{Machine, plane};
use crate::ir::{ArmId, Occupant, VOID};
use crate::pattern::{Found, Match, Shape};
use crate::source::Result;
use crate::world::{Grid, HOLE, Point, World};

/// The rule calls, `find`s and `score`s that are under way. Those that have ended stay, for their
/// buffers.
#[derive(Default)]
pub(super) struct Matcher {
    stack: Vec<Matching>,
    pub depth: usize,
}

/// One rule call, `find` or `score`.
#[derive(Default)]
pub(super) struct Matching {
    pub listed: Listed,
    /// Whether the match in hand has yet to be taken.
    is_undecided: bool,
    claims: Claims,
    pending: Pending,
    /// If the call is only being explained.
    inquiry: Option<Box<Inquiry>>,
    /// Room to work in.
    extended: Found,
    places: Vec<Point>,
}

/// The matches of the arm in hand.
#[derive(Default)]
pub(super) struct Listed {
    pub shape: Rc<Shape>,
    found: Found,
    /// The match in hand is the one before this.
    next: usize,
    /// Room to work in.
    slots: Vec<i64>,
}

impl Matcher {
    #[inline]
    pub fn open(&mut self) {
        self.upcoming();
        self.depth += 1;
        let matching = self.top();
        matching.claims.clear();
        matching.pending.clear();
    }

    #[inline]
    fn upcoming(&mut self) -> &mut Matching {
        if self.depth == self.stack.len() {
            self.stack.push(Matching::default());
        }
        &mut self.stack[self.depth]
    }

    #[inline]
    pub fn top(&mut self) -> &mut Matching {
        &mut self.stack[self.depth - 1]
    }
}

#[inline]
pub(super) fn perform(machine: &mut Machine, step: MatchStep, arm: &ArmCode) -> Result<Flow> {
    let (matching, state) = (machine.matcher.top(), &mut machine.state);
    match step {
        MatchStep::Scan | MatchStep::TakeAll | MatchStep::TakePlainly => {
            if let Some(given) = &arm.reviewed {
                review::before_scan(machine, arm, given)?;
            }
            let (matching, state) = (machine.matcher.top(), &mut machine.state);
            let is_plain = matches!(step, MatchStep::TakePlainly)
                && matching.inquiry.is_none()
                && !state.world.notes_arms;
            if !matching.scan(state, arm, is_plain)? {
                plane::scan(machine, arm)?;
            }
            let (matching, state) = (machine.matcher.top(), &mut machine.state);
            while !matches!(step, MatchStep::Scan) && matching.next_match(state, arm)? {
                matching.take_noted(state, arm)?;
            }
        }
        MatchStep::NextHead if matching.listed.advance() => matching.listed.give_names(state, arm),
        MatchStep::Next if matching.next_match(state, arm)? => {
            matching.listed.give_names(state, arm)
        }
        MatchStep::NextHead | MatchStep::Next => return Ok(Flow::Jump),
        MatchStep::Extend(ways) => matching.extend(state, arm, ways)?,
        MatchStep::Extended => matching.finish_extending(state, arm),
        MatchStep::Take => return matching.take_noted(state, arm).map(|()| Flow::Jump),
        MatchStep::NextBlock => {
            return Ok(Flow::jump_if(!matching.pending.next_block(state, arm)?));
        }
    }
    Ok(Flow::Next)
}

impl Matching {
    #[inline]
    fn take_noted(&mut self, state: &mut State, arm: &ArmCode) -> Result<()> {
        if state.world.notes_arms && matches!(arm.purpose, Purpose::Rule { .. }) {
            state.world.note_arm(ArmId(state.stack.top().routine.owner, arm.index));
        }
        self.take(state, arm)
    }

    /// Moves on to the next match that is not dropped, if there is one.
    #[inline]
    fn next_match(&mut self, state: &mut State, arm: &ArmCode) -> Result<bool> {
        let world = &state.world;
        if self.is_undecided && arm.guard_reach.is_some() {
            arm.forget(&self.listed.shape, self.listed.in_hand(world), world);
        }
        while self.listed.advance() {
            let hand = self.listed.in_hand(world);
            let is_dropped = match &mut self.inquiry {
                Some(inquiry) => inquiry.record(arm, hand),
                None => self.claims.drop_out(arm, hand, world),
            };
            if !is_dropped {
                self.is_undecided = true;
                return state.spend(1).map(|()| true);
            }
        }
        self.is_undecided = false;
        Ok(false)
    }
}

impl Listed {
    /// Takes the next match in hand, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.next += 1;
        self.next <= self.found.len()
    }

    #[inline]
    fn in_hand<'m>(&'m self, world: &'m World) -> Match<'m> {
        self.found.get(self.next - 1, &self.shape, world.board())
    }

    /// Puts what the match in hand has found into the registers of its names.
    #[inline]
    pub fn give_names(&self, State { world, stack, .. }: &mut State, arm: &ArmCode) {
        let hand = self.in_hand(world);
        for &(name, to) in &arm.names {
            match (name, to) {
                (Name::Here, Operand::Pair(to)) => stack.set_pair(to, hand.here),
                (Name::Way, Operand::Pair(to)) => stack.set_pair(to, hand.way),
                // While only the first element has been matched, the others have no values.
                (Name::Piece(at) | Name::Value(at), _) if at >= hand.shape.elements.len() => {}
                (_, Operand::Word(to)) => {
                    each_named(hand, world, name, |it| stack.set_word(to, it))
                }
                (_, Operand::Boxed(to)) => {
                    let mut run = SmallVec::<[i64; 32]>::new();
                    each_named(hand, world, name, |it| run.push(it));
                    stack.boxed(to).spare_list().refill_ints(run.iter().copied());
                }
                _ => unreachable!("a name is a scalar, a point or a list"),
            }
        }
    }
}

/// The piece or value that an element's name stands for; for a run, each of them.
#[inline]
fn each_named(hand: Match, world: &World, name: Name, mut visit: impl FnMut(i64)) {
    match name {
        Name::Piece(at) if let Occupant::Piece(kind) = hand.shape.elements[at].occupant => {
            hand.slots(at).iter().for_each(|&slot| visit(world.pieces(kind).piece(slot).to_int()));
        }
        Name::Value(at) => hand.places(at).for_each(|p| visit(matched_cell(world.board(), p))),
        Name::Piece(_) | Name::Here | Name::Way => {}
    }
}

/// As `board[p]` reads it, but with no error off the board.
#[inline]
fn matched_cell(board: &Grid, p: Point) -> i64 {
    Some(board.get(p)).filter(|&cell| cell != HOLE).unwrap_or(VOID)
}
