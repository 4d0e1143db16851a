//! Opens and closes a `suppose`, a move or a rule call, and drops what is open after an error.

use super::Machine;
use super::code::Word;
use super::execute::Flow;
use super::state::{Scope, State};
use crate::source::{Diagnostic, Result};
use crate::world::push_in_place;

/// How deep each of the machine's stacks is.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub frames: usize,
    scopes: usize,
    marks: usize,
    local_edits: usize,
    matchings: usize,
    hidden: u32,
}

impl Depths {
    #[inline]
    pub fn of(Machine { state, matcher, .. }: &Machine) -> Depths {
        Depths {
            frames: state.stack.frames.len(),
            scopes: state.stack.scopes.len(),
            local_edits: state.stack.local_edits.len(),
            marks: state.world.open_marks(),
            matchings: matcher.depth,
            hidden: state.meter.hidden,
        }
    }

    /// Drops all that was opened since, and keeps the position as it is.
    pub fn unwind(self, Machine { state, matcher, .. }: &mut Machine) {
        state.stack.truncate(self.frames);
        state.stack.scopes.truncate(self.scopes);
        state.stack.local_edits.truncate(self.local_edits);
        state.world.close_marks_to(self.marks);
        (matcher.depth, state.meter.hidden) = (self.matchings, self.hidden);
    }
}

pub(super) fn enter_suppose(state: &mut State) {
    state.stack.scopes.push(Scope::Suppose(state.world.mark()));
    state.meter.hidden += 1;
}

#[inline]
pub(super) fn enter_move(machine: &mut Machine) {
    let (outside, state) = (Depths::of(machine), &mut machine.state);
    let (refusal, mark) = (state.stack.top().next, state.world.mark());
    push_in_place(&mut state.stack.scopes, || Scope::Move { mark, outside, refusal });
    state.meter.hidden += 1;
}

/// Makes the innermost move illegal.
pub(super) fn refuse(machine: &mut Machine) -> Result<Flow> {
    let innermost = machine.state.stack.scopes.iter().rev().find_map(|scope| match *scope {
        Scope::Move { mark, outside, refusal } => Some((mark, outside, refusal)),
        _ => None,
    });
    let Some((mark, outside, refusal)) = innermost else {
        return Err(Diagnostic::run("`require` failed, and no move is being made"));
    };
    machine.state.world.rollback(mark);
    outside.unwind(machine);
    machine.state.stack.top().next = refusal;
    Ok(Flow::Unwound)
}

#[inline]
pub(super) fn enter_rule(Machine { state, matcher, .. }: &mut Machine) {
    let is_asked = state.stack.top().wanted || state.meter.is_watched();
    push_in_place(&mut state.stack.scopes, || Scope::Rule(is_asked.then(|| state.world.mark())));
    state.meter.hidden += 1;
    matcher.open();
}

#[inline]
pub(super) fn leave_rule(
    Machine { state, matcher, .. }: &mut Machine,
    changed: Word,
) -> Result<()> {
    matcher.depth -= 1;
    state.meter.hidden -= 1;
    let Some(Scope::Rule(Some(mark))) = state.stack.scopes.pop() else { return Ok(()) };
    let differs = state.world.differs_from(mark);
    state.world.commit(mark);
    state.stack.set_word(changed, differs.into());
    state.count_step(differs)
}

/// Closes any scope but a rule call's.
pub(super) fn leave(state: &mut State) -> Result<()> {
    match state.stack.scopes.pop() {
        Some(Scope::Suppose(mark)) => {
            state.world.rollback(mark);
            state.meter.hidden -= 1;
        }
        Some(Scope::Move { mark, .. }) => {
            state.meter.hidden -= 1;
            let is_step = state.meter.is_watched() && state.world.differs_from(mark);
            state.world.commit(mark);
            state.count_step(is_step)?;
        }
        Some(Scope::Rounds(tally)) => tally.abandon(state),
        Some(Scope::Rule(_) | Scope::Replay(_)) | None => {}
    }
    Ok(())
}
