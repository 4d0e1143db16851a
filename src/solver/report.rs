//! What the solver tells the user: the lines of `--explain`, and why a search gave up.

use super::grounded::Grounded;
use super::outline::Aim;
use super::tree::Tree;
use crate::ir::KindId;
use crate::search::{Effort, Limit, Method};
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

pub(super) fn grounded(effort: &Effort, space: &Grounded, is_kept: bool) -> Vec<String> {
    let (machine, grounds) = (&*space.general.machine, &*space.general.packing);
    let mut conditions = format!("conditions {}", service(space.verdicts, machine));
    if grounds.table_count() > 0 {
        conditions += &format!(", with {}", counted(grounds.table_count() as u64, "table"));
    }
    let pruning = match &*space.dead {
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
    let kept = if is_kept { ", as grounded by an earlier search" } else { "" };
    let mut lines = vec![
        format!("{} (keys of {} bytes{kept})", summary(effort), 8 * grounds.layout.words),
        format!("moves {}", service(space.moves, machine)),
        conditions,
    ];
    lines.extend(space.reading.iter().map(|how| format!("values {how}")).chain([pruning]));
    lines
}

/// How far a tree served the search, and if not wholly, why.
pub(super) fn service(tree: &Tree, machine: &Machine) -> String {
    if tree.missed == 0 {
        return format!("grounded into {}", counted(tree.questions() as u64, "test"));
    }
    let why =
        tree.obstacle.as_ref().map_or("too much is read to keep the tests".into(), |obstacle| {
            format!("{}, at {}", obstacle.reason, machine.sources.location(obstacle.span))
        });
    format!("on the interpreter in {}% of states ({why})", (100 * tree.missed).div_ceil(tree.asked))
}

pub(super) fn gave_up(limit: Limit, effort: &Effort, most_states: u64, aim: Aim) -> Diagnostic {
    let (limit, raise) = match limit {
        Limit::States => {
            (format!("its limit of {}", counted(most_states, "state")), "raise `--max-states`; ")
        }
        Limit::Memory => {
            let limits::Limit { name, most, unit } = limits::SEARCH_MEMORY;
            let (most, states) = (with_commas(most as u64), counted(effort.states(), "state"));
            (format!("the {name} limit of {most} {unit} after {states}"), "")
        }
        Limit::Cost => {
            return Diagnostic::run(
                "overflow: every way that is left to try costs more than an int can hold",
            );
        }
    };
    let (message, advice) = if aim == Aim::Everywhere {
        let advice =
            "`reachable` visits every position, so bound them with `require` or `lose when`";
        (format!("the search reached {limit}, with more positions to reach"), advice.into())
    } else {
        let cost = with_commas(effort.bound as u64);
        let has_estimate = matches!(effort.method, Method::AStar | Method::Deepening);
        let estimate = if has_estimate { "a closer `estimate`" } else { "an `estimate`" };
        (
            format!("the search reached {limit}; any solution costs at least {cost}"),
            format!("{estimate}, or a `lose when` for hopeless positions, makes a search smaller"),
        )
    };
    Diagnostic::new(Code::Limit, message).with_help(format!("{raise}{advice}"))
}
