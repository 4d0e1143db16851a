//! Tells a game in which the player moves for two sides in turn. The solver would have one side help
//! the other, so its way to win is no advice.

use std::mem::discriminant;

use super::timeline::Snapshot;
use crate::analysis::{callees, effects_of_playing};
use crate::ir::{FunctionId, GlobalId, Program};
use crate::source::Result;
use crate::vm::Machine;

/// True if a `var` says whose turn it is, and `win` and `lose` are one test made of either side: the
/// same code but for its values, or both reading that `var`. Leaves the position as it was.
pub(super) fn take_turns(machine: &mut Machine) -> Result<bool> {
    let program = machine.program;
    let Some((win, lose)) = program.win.zip(program.lose) else { return Ok(false) };
    let are_mirrored = shape(program, win) == shape(program, lose);
    let is_read =
        |var: &GlobalId| [win, lose].iter().all(|&it| program[it].effects.reads.vars.contains(var));
    let vars = effects_of_playing(program).writes.vars.into_iter();
    let vars = vars.filter(|var| are_mirrored || is_read(var)).collect();

    let start = Snapshot::of(machine);
    let outcome = any_alternates(vars, machine);
    start.restore(machine);
    // The program's own error is for the player to meet.
    outcome.or_else(|error| if error.is_the_programs() { Ok(false) } else { Err(error) })
}

/// Whether one of `vars` changes with a move, and changes back with the next if there is one.
fn any_alternates(mut vars: Vec<GlobalId>, machine: &mut Machine) -> Result<bool> {
    let before = machine.position().globals.clone();
    for is_reply in [false, true] {
        if vars.is_empty() || !make_any_move(machine)? {
            return Ok(is_reply && !vars.is_empty());
        }
        vars.retain(|var| (machine.position().globals[var.0] == before[var.0]) == is_reply);
    }
    Ok(!vars.is_empty())
}

fn make_any_move(machine: &mut Machine) -> Result<bool> {
    for call in machine.candidate_moves()? {
        if machine.make_move(&call)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The forms of a function's expressions, and what it calls.
fn shape(program: &Program, function: FunctionId) -> impl PartialEq {
    let mut forms = vec![];
    program[function].body.traverse(&mut |expr| forms.push(discriminant(&expr.kind)));
    (forms, callees(program, function))
}
