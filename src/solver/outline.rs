//! What the declarations alone say about a search: what its states hold, and how to order them.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::analysis::reachable;
use crate::ir::{
    BuiltinId, Effects, Expr, ExprKind, Function, FunctionId, GlobalId, GlobalRole, Intrinsic,
    Parts, Place, Program, Role, Root, Special,
};
use crate::search::Method;
use crate::source::{Code, Diagnostic, Result, with_room};
use crate::world::{Position, Topology, Value};

/// What a search is for, which decides the shortcuts that it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// What the candidate moves of a position depend on, of all that moves can write.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Listing {
    Fixed,
    /// The board's size and holes, as with `p in board`.
    ByShape,
    Varying,
}

pub(super) struct Outline {
    pub aim: Aim,
    pub listing: Listing,
    /// What moves can write. All else is the same in every state.
    pub writes: Parts,
    /// Whether any code assigns the board whole.
    pub replaces_board: bool,
    /// The rules that moves can call.
    pub rules: Vec<FunctionId>,
    pub method: Method,
    /// The `var`s that a search neither reads nor writes.
    unseen: BTreeSet<GlobalId>,
    /// The `var`s that no move reads or writes.
    pub unseen_by_moves: BTreeSet<GlobalId>,
    /// The constants that it reads, if it needs no board and the program has none.
    maps: Vec<GlobalId>,
}

impl Outline {
    /// `observed` is the `x` of `reachable(x)` or `on_cheapest(x)`.
    pub fn of(program: &Program, aim: Aim, observed: Option<FunctionId>) -> Result<Outline> {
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

        let (moves, conditions) =
            (code_of_moves(program), [program.win, program.lose, program.estimate, observed]);
        let code = &moves | &reachable(program, conditions.into_iter().flatten());
        let effects = effects_of(program, &code);
        let unseen = vars_outside(program, &effects);
        let unseen_by_moves = vars_outside(program, &effects_of(program, &moves));
        let has_board = program.board.is_some()
            || code.iter().any(|&function| program[function].body.search(needs_board).is_some());
        let maps = effects.constants.into_iter().filter(|_| !has_board).collect();
        let choices = program.moves.iter().flat_map(|each| program[each.function].choices());
        let listing = choices.map(|&choice| listing_of(program, choice, &writes)).max();
        Ok(Outline {
            aim,
            listing: listing.unwrap_or(Listing::Fixed),
            writes,
            replaces_board,
            rules: Vec::from_iter(rules),
            method,
            unseen,
            unseen_by_moves,
            maps,
        })
    }

    /// A position as a layout sees it. What is unseen is blank, so that it may change between
    /// searches. The largest grid that the search reads stands in for a missing board.
    pub fn start_from(&self, position: &Position) -> Position {
        let mut start = position.clone();
        self.unseen.iter().for_each(|var| start.globals[var.0] = Value::NOTHING);
        let grids = self.maps.iter().filter_map(|map| match &position.globals[map.0] {
            Value::Grid(grid) if grid.topology() == Topology::Edges && !grid.is_hex() => Some(grid),
            _ => None,
        });
        if let Some(map) =
            grids.filter(|grid| grid.sound().is_ok()).max_by_key(|grid| grid.bounds().area())
        {
            start.board = Rc::clone(map);
        }
        start
    }
}

fn listing_of(program: &Program, choice: FunctionId, writes: &Parts) -> Listing {
    let Function { effects: Effects { reads, .. }, body, .. } = &program[choice];
    if !reads.vars.is_disjoint(&writes.vars) || !reads.kinds().is_disjoint(&writes.kinds()) {
        Listing::Varying
    } else if !reads.board || !writes.board {
        Listing::Fixed
    } else if reads_a_cell(program, body) {
        Listing::Varying
    } else {
        Listing::ByShape
    }
}

/// Whether `expr` may read more of the board than its shape.
fn reads_a_cell(program: &Program, expr: &Expr) -> bool {
    use Special::{Bounds, Height, Points, Width};
    let mut reads = match &expr.kind {
        ExprKind::Builtin(
            BuiltinId { special: Some(Width | Height | Bounds | Points), .. },
            args,
        ) if args[0].is_board() => {
            return false;
        }
        ExprKind::Call(function, _) => program[*function].effects.reads.board,
        ExprKind::Intrinsic(..) => true,
        _ => needs_board(expr),
    };
    with_room(|| expr.children(&mut |part| reads = reads || reads_a_cell(program, part)));
    reads
}

fn effects_of(program: &Program, code: &BTreeSet<FunctionId>) -> Effects {
    let mut effects = Effects::default();
    code.iter().for_each(|&function| effects.include(&program[function].effects));
    effects
}

fn vars_outside(program: &Program, Effects { reads, writes, .. }: &Effects) -> BTreeSet<GlobalId> {
    let vars =
        (0..program.globals.len()).map(GlobalId).filter(|&id| program[id].role == GlobalRole::Var);
    vars.filter(|var| !reads.vars.contains(var) && !writes.vars.contains(var)).collect()
}

/// Every function that listing or making a move may run.
fn code_of_moves(program: &Program) -> BTreeSet<FunctionId> {
    let mut roots = vec![];
    for each in &program.moves {
        roots.extend([each.function].into_iter().chain(each.cost));
        roots.extend(program[each.function].choices());
    }
    roots.extend(program.kinds.iter().flat_map(|kind| &kind.fields).map(|field| field.value));
    reachable(program, roots)
}

fn needs_board(expr: &Expr) -> bool {
    use ExprKind::{Board, Find, Rule, Score};
    matches!(
        expr.kind,
        Board | Rule(_) | Score(_) | Find { .. } | ExprKind::Intrinsic(Intrinsic::Around, _)
    )
}
