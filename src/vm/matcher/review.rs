//! Keeps a round from costing the whole board when only a front changes.
//!
//! Take `['#', pool: '|'+, '#'] if is_held(here, len(pool))`. Which cells a try reads depends on
//! the run and on the guard's code, so they cannot be known beforehand. Once the tries have paid for
//! it, a *review* makes one more at each candidate, noting the cells that it reads. Where there is
//! no match, or the guard refuses it, the place sleeps until one of those cells is written.

use std::mem;

use super::ArmCode;
use super::scan::check_size;
use crate::pattern::Candidates;
use crate::source::{Code, Result};
use crate::vm::Machine;
use crate::vm::code::Operand;
use crate::vm::plane::source_of;
use crate::world::Point;

/// Due before an arm is scanned whose tries depend only on cells and on the scalars `given`.
#[inline]
pub(super) fn before_scan(machine: &mut Machine, arm: &ArmCode, given: &[Operand]) -> Result<()> {
    let is_due = {
        let (state, memory) = (&machine.state, &mut *arm.memory.borrow_mut());
        let values = || given.iter().map(|&it| state.get(it));
        if !values().eq(memory.given.iter().cloned()) {
            memory.given.clear();
            memory.given.extend(values());
            memory.candidates.iter_mut().for_each(|them| them.wake_all(&state.world));
        }
        !state.reads.is_on && memory.candidates.iter().any(Candidates::is_due_for_review)
    };
    if is_due { review_all(machine, arm) } else { Ok(()) }
}

#[cold]
fn review_all(machine: &mut Machine, arm: &ArmCode) -> Result<()> {
    // A guard may lead back to this arm, with other values, so all that it remembers is set aside.
    let (mut memory, board) = (arm.memory.take(), machine.state.world.board());
    // The board may have been replaced by one on which a shape has no candidates.
    let is_small = check_size(board).is_ok();
    memory.candidates.retain(|Candidates { shape, .. }| {
        let mut fixed = shape.elements[..shape.fixed].iter();
        board.background().is_none_or(|cell| is_small && fixed.any(|it| !it.test.passes(cell)))
    });
    let mut due = memory.candidates.iter_mut().filter(|them| them.is_due_for_review());
    machine.state.reads.is_on = true;
    let outcome = due.try_for_each(|candidates| review(machine, arm, candidates));
    machine.state.reads.is_on = false;
    arm.memory.replace(memory);
    match outcome {
        // The call meets the error itself, unless a claim drops that match.
        Err(error) if error.is_the_programs() || error.kind() == Code::Limit => Ok(()),
        outcome => outcome,
    }
}

fn review(machine: &mut Machine, arm: &ArmCode, candidates: &mut Candidates) -> Result<()> {
    let mut places = vec![];
    let work = candidates.list_for_review(&machine.state.world, &mut places);
    machine.state.spend(work)?;
    let guard = arm.guard.as_ref().map(|guard| {
        let (owner, expr) = source_of(machine, guard);
        (machine.fragment(owner, expr, []).0.clone(), &guard.registers)
    });
    let fires = |machine: &mut Machine, candidates: &Candidates, here: Point| -> Result<bool> {
        let (listed, state) = (&mut machine.matcher.top().listed, &mut machine.state);
        listed.start_on(&candidates.shape);
        listed.scan_places(state, &[candidates.way], &[here])?;
        let is_match = listed.advance();
        let Some((code, registers)) = guard.as_ref().filter(|_| is_match) else {
            return Ok(is_match);
        };
        listed.give_names(state, arm);
        let args = state.get_all(registers);
        Ok(machine.on_a_leash(code.clone(), &args)?.bool())
    };
    for here in places {
        machine.state.reads.cells.clear();
        machine.state.reads.everything = false;
        let fires = fires(machine, candidates, here)?;
        let (reads, board) = (&mut machine.state.reads, machine.state.world.board());
        if !fires && !mem::take(&mut reads.everything) {
            candidates.put_to_sleep(here, &reads.cells, board);
        }
    }
    Ok(())
}
