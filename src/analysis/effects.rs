//! Sums acts up as [`Effects`], through all the functions that code calls.

use std::collections::BTreeSet;

use super::acts::{Act, Part, acts, own_acts};
use crate::ir::{Effects, Expr, ExprKind, FunctionId, Parts, Program, Role, Special};

/// The effects of an expression. Those of the program's functions must be known already.
pub(crate) fn effects(program: &Program, expr: &Expr) -> Effects {
    let mut effects = Effects::default();
    effects.add_expr(program, expr, false);
    effects
}

/// The effects of what `expr` does itself or calls, apart from evaluating its parts.
pub(crate) fn own_effects(program: &Program, expr: &Expr) -> Effects {
    let mut effects = Effects::default();
    own_acts(program, expr, |act| effects.add(program, act, false));
    effects
}

/// The effects of making any move, and of testing `won` and `lost` after it.
pub(crate) fn effects_of_playing(program: &Program) -> Effects {
    let mut effects = Effects::default();
    let moves = program.moves.iter().map(|each| each.function);
    let code = moves.chain(program.win).chain(program.lose);
    code.for_each(|function| effects.include(&program[function].effects));
    effects
}

impl Parts {
    fn insert(&mut self, part: Part) {
        match part {
            Part::Board => self.board = true,
            Part::Var(var) => _ = self.vars.insert(var),
            Part::Roster(kind) => _ = self.rosters.insert(kind),
            Part::Attribute(kind, attribute) => _ = self.attributes.insert((kind, attribute)),
        }
    }
}

impl Effects {
    fn add_expr(&mut self, program: &Program, expr: &Expr, is_undone: bool) {
        own_acts(program, expr, |act| self.add(program, act, is_undone));
        let is_undone = is_undone || matches!(expr.kind, ExprKind::Suppose(_));
        expr.children(&mut |child| self.add_expr(program, child, is_undone));
    }

    /// A write that is undone counts as a read: code can ask whether it changed anything, and that
    /// depends on what it overwrote.
    fn add(&mut self, program: &Program, act: Act, is_undone: bool) {
        match act {
            Act::Write(part) if !is_undone => self.writes.insert(part),
            Act::Read(part) | Act::Write(part) => self.reads.insert(part),
            Act::Call(callee) if !is_undone => self.include(&program[callee].effects),
            Act::Call(callee) | Act::Try(callee) => {
                let mut tried = program[callee].effects.clone();
                tried.pays = false;
                self.reads.include(&std::mem::take(&mut tried.writes));
                self.include(&tried);
            }
            Act::Constant(id) => _ = self.constants.insert(id),
            Act::Suppose => self.supposes = true,
            Act::Print => self.prints = true,
            Act::Draw => self.random = true,
            Act::Require => self.requires = true,
            Act::Pay => self.pays |= !is_undone,
            Act::UseKeys => self.uses_keys = true,
            Act::Declare(_) | Act::ReadLocal(_) | Act::WriteLocal(_) | Act::Jump | Act::Fail(_) => {
            }
        }
    }
}

/// The functions that `function` may call directly.
pub(crate) fn callees(program: &Program, function: FunctionId) -> Vec<FunctionId> {
    let mut callees = program[function].choices().to_vec();
    acts(program, &program[function].body, |act| {
        if let Act::Call(callee) | Act::Try(callee) = act {
            callees.push(callee);
        }
    });
    callees.sort();
    callees.dedup();
    callees
}

/// These functions, and all that they may come to call.
pub(crate) fn reachable(
    program: &Program,
    functions: impl IntoIterator<Item = FunctionId>,
) -> BTreeSet<FunctionId> {
    let (mut waiting, mut reached) = (Vec::from_iter(functions), BTreeSet::new());
    while let Some(function) = waiting.pop() {
        if reached.insert(function) {
            waiting.extend(callees(program, function));
        }
    }
    reached
}

/// Fills in every function's effects, going round recursive calls until nothing is added.
pub(crate) fn infer_effects(program: &mut Program) {
    let reads_levels = |expr: &Expr| matches!(expr.kind, ExprKind::Builtin(id, _) if id.special == Some(Special::Levels));
    program.has_faulty_grids =
        program.functions.iter().any(|it| it.body.search(reads_levels).is_some());
    let functions = (0..program.functions.len()).map(FunctionId);
    let callees: Vec<_> = functions.map(|function| callees(program, function)).collect();
    // In this order, only a recursive function is looked at twice.
    let order = callees_first(&callees);
    let mut callers = vec![vec![]; order.len()];
    for (rank, &caller) in order.iter().enumerate() {
        callees[caller].iter().for_each(|callee| callers[callee.0].push(rank));
    }
    let mut stale: BTreeSet<usize> = (0..order.len()).collect();
    while let Some(index) = stale.pop_first().map(|rank| order[rank]) {
        let function = &program.functions[index];
        let mut effects = effects(program, &function.body);
        function.choices().iter().for_each(|&list| effects.include(&program[list].effects));
        effects.requires &= !matches!(function.role, Role::Move { .. });
        if effects != function.effects {
            program.functions[index].effects = effects;
            stale.extend(&callers[index]);
        }
    }
}

/// The indices of the functions, each after those that it calls unless they call it back.
fn callees_first(callees: &[Vec<FunctionId>]) -> Vec<usize> {
    let (mut order, mut seen) = (vec![], vec![false; callees.len()]);
    let mut open: Vec<_> = (0..callees.len()).map(|index| (index, false)).collect();
    while let Some((index, is_finished)) = open.pop() {
        if is_finished {
            order.push(index);
        } else if !std::mem::replace(&mut seen[index], true) {
            open.push((index, true));
            open.extend(callees[index].iter().map(|callee| (callee.0, false)));
        }
    }
    order
}
