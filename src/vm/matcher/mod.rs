//! Patterns, matched by native code. Register code asks for the matches of an arm one by one, runs
//! the guard, and says which to take.

mod arm;
mod candidates;
mod claims;
mod effect;
mod lone;
mod names;
mod plain;
mod plane;
mod scan;
mod scanner;
mod shape;
mod why;

use std::rc::Rc;

pub(super) use arm::{ArmCode, Name, Output, Purpose, Put, ShapeSource, Ways};
pub(crate) use claims::Claim;
use claims::Claims;
use effect::Pending;
pub(super) use lone::LoneRule;
use scanner::Found;
pub(super) use shape::Shape;
pub(crate) use why::{Fate, TriedMatch};

use super::Machine;
use super::vm::{Flow, Operand};
use crate::ir::KindId;
use crate::source::Result;
use crate::world::Point;

pub(super) enum MatchTask {
    /// Around a `find` or the `score`; a rule call opens its own.
    Open,
    Close,
    /// Lists the arm's matches; if its direction comes from the match, those of its first element.
    Scan(Rc<ArmCode>),
    /// Tries the rest of the pattern from the first element in hand, along this direction or list.
    Extend(Rc<ArmCode>, Operand),
    /// From the first elements to the whole matches that they gave.
    Extended(Rc<ArmCode>),
    /// Gives the names of the next first element. Jumps if there is none.
    NextHead(Rc<ArmCode>),
    /// Gives the names of the next match that nothing has claimed. Jumps if there is none.
    Next(Rc<ArmCode>),
    /// Takes the match in hand, and jumps.
    Take(Rc<ArmCode>),
    /// Scans and takes, for an arm that runs no code before its replacement.
    TakeAll(Rc<ArmCode>),
    /// The same, for one that only replaces cells by cells.
    TakePlainly(Rc<ArmCode>),
    /// Makes the replacements. Jumps if the call is only being explained.
    Apply,
    /// Gives the names of the next match of this arm that was taken. Jumps if there is none.
    NextBlock(Rc<ArmCode>),
}

/// The rule calls, `find`s and `score`s that are under way. Those that have ended stay, for their
/// buffers.
#[derive(Default)]
pub(super) struct Matchings {
    stack: Vec<Matching>,
    pub depth: usize,
    /// While a kernel asks about one piece, patterns see no other of its kind.
    pub only: Option<(KindId, u32)>,
    inquiry: Option<why::Inquiry>,
    /// Room to work in.
    contents: lone::Contents,
    places: Vec<Point>,
}

#[derive(Default)]
struct Matching {
    /// Of the arm in hand.
    shape: Rc<Shape>,
    found: Found,
    /// The match in hand is the one before this.
    next: usize,
    /// Whether the match in hand has yet to be taken.
    is_undecided: bool,
    extended: Found,
    /// While the arm is being tried on a plane's background.
    trial: Option<plane::Trial>,
    claims: Claims,
    pending: Pending,
}

impl Matchings {
    #[inline]
    pub fn open(&mut self) {
        if self.depth == self.stack.len() {
            self.stack.push(Matching::default());
        }
        self.depth += 1;
        let matching = self.top();
        matching.claims.clear();
        matching.pending.clear();
        matching.trial = None;
    }

    #[inline]
    fn top(&mut self) -> &mut Matching {
        &mut self.stack[self.depth - 1]
    }

    #[inline]
    pub fn is_inquiring(&self) -> bool {
        self.inquiry.as_ref().is_some_and(|inquiry| inquiry.depth == self.depth)
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn perform_on_matches(&mut self, task: &MatchTask) -> Result<Flow> {
        match task {
            MatchTask::Open => self.matchings.open(),
            MatchTask::Close => self.matchings.depth -= 1,
            MatchTask::Scan(arm) => self.scan(arm, false)?,
            MatchTask::Extend(arm, ways) => self.extend(arm, *ways)?,
            MatchTask::Extended(arm) => self.finish_extending(arm),
            MatchTask::NextHead(arm) => {
                let matching = self.matchings.top();
                if matching.next == matching.found.matches.len() {
                    return Ok(Flow::Jump);
                }
                matching.next += 1;
                self.give_names(arm);
            }
            MatchTask::Next(arm) => {
                let has_match = self.next_match(arm)?;
                if has_match {
                    self.give_names(arm);
                }
                return Ok(Flow::jump_if(!has_match));
            }
            MatchTask::Take(arm) => return self.take(arm).map(|()| Flow::Jump),
            MatchTask::TakeAll(arm) | MatchTask::TakePlainly(arm) => {
                let is_plain = matches!(task, MatchTask::TakePlainly(_));
                self.scan(arm, is_plain && !self.matchings.is_inquiring())?;
                while self.next_match(arm)? {
                    self.take(arm)?;
                }
            }
            MatchTask::Apply if self.matchings.is_inquiring() => return Ok(Flow::Jump),
            MatchTask::Apply => self.apply()?,
            MatchTask::NextBlock(arm) => return Ok(Flow::jump_if(!self.next_block(arm)?)),
        }
        Ok(Flow::Next)
    }

    /// Moves on to the next match that is not dropped, if there is one.
    #[inline]
    fn next_match(&mut self, arm: &ArmCode) -> Result<bool> {
        let is_inquiring = self.matchings.is_inquiring();
        let matching = self.matchings.top();
        if matching.is_undecided && arm.guard_reach.is_some() && matching.trial.is_none() {
            arm.forget(&matching.shape, &matching.found.matches[matching.next - 1], &self.world);
        }
        loop {
            let matching = self.matchings.top();
            matching.is_undecided = matching.next < matching.found.matches.len();
            if !matching.is_undecided {
                match matching.trial.take() {
                    Some(trial) => self.scan_after_trial(arm, trial)?,
                    None => return Ok(false),
                }
                continue;
            }
            matching.next += 1;
            let is_dropped = match is_inquiring {
                true => self.record_verdict(arm),
                false => matching.is_dropped(arm, &self.world),
            };
            if !is_dropped {
                return self.spend(1).map(|()| true);
            }
        }
    }
}
