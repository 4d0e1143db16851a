//! Which values the board can never hold, as far as the program's text tells.

use std::collections::BTreeSet;

use super::literals;
use crate::ir::{Arm, Expr, ExprKind, Intrinsic, Item, LegendEntry, Program, Root, Setup, Target};
use crate::source::Span;

/// Why no cell ever holds a value: the declaration to point at, its label, and a help.
pub(super) type Absence = (Span, &'static str, String);

pub(super) struct Alphabet<'p> {
    program: &'p Program,
    /// What the program puts in cells, other than by copying them. None if it computes that.
    written: Option<BTreeSet<i64>>,
    /// The `of` of the input that is the board, and where that is declared.
    read: Option<(&'p str, Span)>,
}

impl<'p> Alphabet<'p> {
    pub fn of(program: &'p Program) -> Self {
        Alphabet { program, written: written(program), read: read(program) }
    }

    pub fn absence(&self, value: i64) -> Option<Absence> {
        if self.written.as_ref()?.contains(&value) {
            return None;
        }
        if let Some(entry) = self.program.legend.iter().find(|entry| entry.symbol == value) {
            let help = format!("match the piece by its kind: `{}`", self.program[entry.kind].name);
            return Some((entry.span, "the legend lifts it off the board as a piece", help));
        }
        let (chars, span) = self.read?;
        let label = "this input does not allow it, and nothing writes it";
        let help = "correct the char, or add it to the input's `of`";
        chars.chars().all(|char| char as i64 != value).then(|| (span, label, help.into()))
    }
}

fn read(program: &Program) -> Option<(&str, Span)> {
    let board = program.setup.iter().find_map(|step| match step {
        Setup::Board(function) => Some(&program[*function].body),
        _ => None,
    })?;
    let ExprKind::Global(id) = board.kind else { return None };
    let input =
        program.inputs.iter().find(|input| input.global == id && program[id].value.is_none())?;
    Some((input.alphabet.as_deref()?, program[id].span))
}

fn written(program: &Program) -> Option<BTreeSet<i64>> {
    let blank = program.board?.blank();
    let under = |entry: &LegendEntry| {
        entry.on.map_or(Some(blank), |on| literals::scalar(&program[on].body, program))
    };
    let mut values: Vec<Option<i64>> = program.legend.iter().map(under).collect();
    for function in &program.functions {
        function.body.traverse(&mut |expr| match &expr.kind {
            ExprKind::Rule(arms) => {
                values.extend(
                    arms.iter().flat_map(new_cells).map(|cell| literals::scalar(cell, program)),
                );
            }
            ExprKind::Intrinsic(Intrinsic::Load, _) => values.push(None),
            _ if expr.places().iter().all(|place| !matches!(place.root, Root::Board)) => {}
            ExprKind::Assign(Target::Place(_), cell) => {
                values.push(literals::scalar(cell, program))
            }
            _ => values.push(None),
        });
    }
    values.into_iter().collect()
}

/// What a replacement writes, less the values that it has matched.
fn new_cells(arm: &Arm) -> impl Iterator<Item = &Expr> {
    let is_own = |local| arm.pattern.locals().any(|own| own == local);
    let is_matched = move |cell: &Expr| matches!(cell.kind, ExprKind::Local(it) if is_own(it));
    arm.items()
        .iter()
        .filter(|item| !matches!(item, Item::Move(_) | Item::Spawn(..)))
        .flat_map(Item::exprs)
        .filter(move |cell| !is_matched(cell))
}
