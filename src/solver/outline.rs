//! What the declarations alone say about a search: what its states hold, and how to order them.

use crate::analysis::reachable;
use crate::ir::{Expr, ExprKind, FunctionId, Parts, Place, Program, Role, Root};
use crate::search::Method;
use crate::source::{Code, Diagnostic, Result};

/// What a search is for, which decides the shortcuts that it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// One cheapest way to win, or the states on all of them.
    Win,
    /// How many such ways there are, so a move that its lists give twice must be tried once.
    Count,
    /// Every state, so neither `estimate` nor the chance of winning rules one out.
    Everywhere,
}

impl Aim {
    pub fn estimate(self, program: &Program) -> Option<FunctionId> {
        program.estimate.filter(|_| self != Aim::Everywhere)
    }
}

pub(super) struct Outline {
    pub aim: Aim,
    /// What moves can write. All else is the same in every state.
    pub writes: Parts,
    /// Whether any code assigns the board whole.
    pub replaces_board: bool,
    /// The rules that moves can call.
    pub rules: Vec<FunctionId>,
    pub method: Method,
}

impl Outline {
    pub fn of(program: &Program, aim: Aim) -> Result<Outline> {
        let mut writes = Parts::default();
        for function in program.moves.iter().map(|each| &program[each.function]) {
            if function.effects.random {
                let message =
                    format!("the move `{}` calls `random`, so it cannot be solved", function.name);
                return Err(Diagnostic::new(Code::Run, message)
                    .label(function.span, "where this leads is left to chance"));
            }
            writes.include(&function.effects.writes);
        }
        let mut costs = program.moves.iter().filter_map(|each| each.cost);
        let method = if aim.estimate(program).is_some() {
            Method::Deepening
        } else if !program.pays()
            && costs.all(|cost| matches!(program[cost].body.kind, ExprKind::Scalar(1)))
        {
            Method::BreadthFirst
        } else {
            Method::Dijkstra
        };
        let is_board = |place: &&Place| matches!(place.root, Root::Board) && place.path.is_empty();
        let assigns_board =
            |body: &Expr| body.search(|expr| expr.places().iter().any(is_board)).is_some();
        let replaces_board =
            writes.board && program.functions.iter().any(|each| assigns_board(&each.body));
        let mut rules = reachable(program, program.moves.iter().map(|each| each.function));
        rules.retain(|&function| matches!(program[function].role, Role::Rule));
        Ok(Outline { aim, writes, replaces_board, rules: Vec::from_iter(rules), method })
    }
}
