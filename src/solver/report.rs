//! What the solver tells the user: the lines of `--explain`, and why a search gave up.

use super::grounded::Grounded;
use super::tree::Tree;
use crate::ir::KindId;
use crate::search::{Effort, Method};
use crate::source::limits::{self, with_commas};
use crate::source::{Code, Diagnostic};
use crate::vm::Machine;

fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

fn summary(effort: &Effort) -> String {
    let mut line = format!("{}, {}", effort.method.name(), counted(effort.states(), "state"));
    if effort.passed > 0 {
        line += &format!(" ({} stored)", with_commas(effort.stored));
    }
    format!("{line}, {} bytes a state", effort.bytes.div_ceil(effort.stored))
}

pub(super) fn loose(effort: &Effort, reason: &str) -> Vec<String> {
    vec![
        format!("{} (keys of no fixed width: {reason})", summary(effort)),
        "moves and conditions on the interpreter".into(),
        "nothing pruned (moves are not grounded)".into(),
    ]
}

pub(super) fn grounded(effort: &Effort, space: &Grounded) -> Vec<String> {
    let (machine, grounds) = (&*space.general.machine, &space.general.packing);
    let mut conditions = format!("conditions {}", service(&space.verdicts, machine));
    if grounds.table_count() > 0 {
        conditions += &format!(", with {}", counted(grounds.table_count() as u64, "table"));
    }
    let pruning = match &space.dead {
        Ok(dead) if space.pruned > 0 => {
            let group =
                |(kind, size): (KindId, _)| format!("{size} `{}`", machine.program[kind].name);
            let groups = dead.followed().map(group).collect::<Vec<_>>().join(" or ");
            let moves = counted(space.pruned, "move");
            format!("pruned {moves} after which {groups} can never be where `win` asks")
        }
        Err(reason) => format!("nothing pruned ({reason})"),
        _ => "nothing pruned (no move left a piece where it cannot get home)".into(),
    };
    vec![
        format!("{} (keys of {} bytes)", summary(effort), 8 * grounds.layout.words),
        format!("moves {}", service(&space.moves, machine)),
        conditions,
        pruning,
    ]
}

/// How far a tree served the search, and if not wholly, why.
fn service(tree: &Tree, machine: &Machine) -> String {
    if tree.missed == 0 {
        return format!("grounded into {}", counted(tree.questions() as u64, "test"));
    }
    let why =
        tree.obstacle.as_ref().map_or("too much is read to keep the tests".into(), |obstacle| {
            format!("{}, at {}", obstacle.reason, machine.sources.location(obstacle.span))
        });
    format!("on the interpreter in {}% of states ({why})", (100 * tree.missed).div_ceil(tree.asked))
}

fn gave_up(effort: &Effort, limit: &str, help: &str) -> Diagnostic {
    let cost = with_commas(effort.bound as u64);
    let message = format!("the search reached {limit}; any solution costs at least {cost}");
    let has_estimate = matches!(effort.method, Method::AStar | Method::Deepening);
    let advice = if has_estimate { "a closer `estimate`" } else { "an `estimate`" };
    let help =
        format!("{help}{advice}, or a `lose when` for hopeless positions, makes a search smaller");
    Diagnostic::new(Code::Limit, message).with_help(help)
}

pub(super) fn too_many_states(effort: &Effort, most: u64) -> Diagnostic {
    gave_up(effort, &format!("its limit of {}", counted(most, "state")), "raise `--max-states`; ")
}

pub(super) fn out_of_memory(effort: &Effort) -> Diagnostic {
    let limits::Limit { name, most, unit } = limits::SEARCH_MEMORY;
    let (most, states) = (with_commas(most as u64), counted(effort.states(), "state"));
    gave_up(effort, &format!("the {name} limit of {most} {unit} after {states}"), "")
}

pub(super) fn too_costly() -> Diagnostic {
    Diagnostic::run("overflow: every way that is left to try costs more than an int can hold")
}
