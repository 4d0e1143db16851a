//! What is open while code runs and has to be closed on every way out: a `suppose`, a move, a rule
//! call, or rounds.

use super::{Flow, Target, Word};
use crate::source::{Diagnostic, Result};
use crate::vm::Machine;
use crate::vm::rounds::Tally;
use crate::world::{Mark, push_in_place};

pub(in crate::vm) enum Scope {
    Suppose(Mark),
    /// `refusal` is where the move's frame goes on if the move is illegal.
    Move {
        mark: Mark,
        outside: Depths,
        refusal: Target,
    },
    /// With a mark only if someone asks whether the call changed anything.
    Rule(Option<Mark>),
    Rounds(Box<Tally>),
    /// One round, run by native code.
    Replay,
}

pub(in crate::vm) enum ScopeTask {
    Suppose,
    /// The op after it jumps to where an illegal move goes on, and is otherwise skipped.
    EnterMove,
    /// Makes the innermost move illegal.
    Refuse,
    EnterRule,
    LeaveRule {
        changed: Word,
    },
    /// Closes any other scope.
    Leave,
}

/// How deep each of the machine's stacks is.
#[derive(Clone, Copy)]
pub(in crate::vm) struct Depths {
    pub frames: usize,
    scopes: usize,
    marks: usize,
    local_edits: usize,
    matchings: usize,
    hidden: u32,
    traces: u32,
}

impl Machine<'_> {
    #[inline]
    pub(super) fn depths(&self) -> Depths {
        Depths {
            frames: self.stack.frames.len(),
            scopes: self.scopes.len(),
            local_edits: self.local_edits.len(),
            marks: self.world.open_marks(),
            matchings: self.matchings.depth,
            hidden: self.steps.hidden,
            traces: self.reads.depth,
        }
    }

    /// Drops all that was opened since, and keeps the position as it is.
    pub(super) fn unwind(&mut self, depths: Depths) {
        self.stack.truncate(depths.frames);
        self.scopes.truncate(depths.scopes);
        self.local_edits.truncate(depths.local_edits);
        self.world.close_marks_to(depths.marks);
        self.matchings.depth = depths.matchings;
        self.steps.hidden = depths.hidden;
        self.reads.depth = depths.traces;
    }

    #[inline]
    pub(super) fn perform_on_scopes(&mut self, task: &ScopeTask) -> Result<Flow> {
        match *task {
            ScopeTask::Suppose => {
                self.scopes.push(Scope::Suppose(self.world.mark()));
                self.steps.hidden += 1;
            }
            ScopeTask::EnterMove => {
                let (outside, refusal) = (self.depths(), self.stack.top().next);
                let mark = self.world.mark();
                push_in_place(&mut self.scopes, || Scope::Move { mark, outside, refusal });
                self.steps.hidden += 1;
                return Ok(Flow::Jump);
            }
            ScopeTask::Refuse => return self.refuse(),
            ScopeTask::EnterRule => {
                let is_asked = self.stack.top().wanted || self.steps.are_watched();
                push_in_place(&mut self.scopes, || {
                    Scope::Rule(is_asked.then(|| self.world.mark()))
                });
                self.steps.hidden += 1;
                self.matchings.open();
            }
            ScopeTask::LeaveRule { changed } => {
                self.matchings.depth -= 1;
                self.steps.hidden -= 1;
                if let Some(Scope::Rule(Some(mark))) = self.scopes.pop() {
                    let differs = self.world.differs_from(mark);
                    self.world.commit(mark);
                    self.stack.set_word(changed, differs.into());
                    self.count_step(differs)?;
                }
            }
            ScopeTask::Leave => self.leave()?,
        }
        Ok(Flow::Next)
    }

    fn leave(&mut self) -> Result<()> {
        match self.scopes.pop() {
            Some(Scope::Suppose(mark)) => {
                self.world.rollback(mark);
                self.steps.hidden -= 1;
            }
            Some(Scope::Move { mark, .. }) => {
                self.steps.hidden -= 1;
                let is_step = self.steps.are_watched() && self.world.differs_from(mark);
                self.world.commit(mark);
                self.count_step(is_step)?;
            }
            Some(Scope::Rounds(tally)) => self.abandon(*tally),
            Some(Scope::Rule(_) | Scope::Replay) | None => {}
        }
        Ok(())
    }

    fn refuse(&mut self) -> Result<Flow> {
        let innermost = self.scopes.iter().rev().find_map(|scope| match *scope {
            Scope::Move { mark, outside, refusal } => Some((mark, outside, refusal)),
            _ => None,
        });
        let Some((mark, outside, refusal)) = innermost else {
            return Err(Diagnostic::run("`require` failed, and no move is being made"));
        };
        self.world.rollback(mark);
        self.unwind(outside);
        self.stack.top().next = refusal;
        Ok(Flow::Unwound)
    }
}
