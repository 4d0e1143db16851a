//! `fill`: its blank and values, the move `put` that it brings, and what cannot stand beside it.

use super::Stage;
use super::checker::Checker;
use super::layers::{DeclarationId, Declared, Layers};
use super::literals;
use super::ty::{Field, Ty};
use super::typed::{Typed, lower_all};
use super::wording::{invalid, type_error};
use crate::analysis::reachable;
use crate::builtins;
use crate::ir::{
    Access, Expr, ExprKind, FunctionId, Intrinsic, Local, LocalId, Move, Place, Program, Role,
    Root, Setup, Target, Type,
};
use crate::source::{Code, Diagnostic};
use crate::syntax::tree::{self, DeclarationKind as Declaration};
use crate::world::Fill;

const EXAMPLE: &str = "`fill '.' with '1'..='9'`";

impl<'a> Checker<'a> {
    /// Called before any code is checked, so `put` becomes the first move.
    pub fn add_fill(&mut self, id: DeclarationId) {
        if self.program.fills.is_empty() {
            let function = self.reserve("put", self.layers[id].span());
            self.program.moves.push(Move { function, keys: None, cost: None });
        }
        let global = self.global(id);
        self.program.globals[global.0].replaced = true;
        self.program.fills.push(global);
    }

    pub fn put(&self) -> FunctionId {
        self.program.moves[0].function
    }

    pub fn fill_declaration(&mut self, id: DeclarationId, fill: &'a tree::Fill) {
        let declared = self.layers[id];
        let function = self.reserve("fill", declared.span());
        let ty = self.define(function, declared.layer, &[], |this| {
            let cell = this.cell_type("`fill`", declared.span());
            let blank = this.expect(&fill.blank, &cell, "the blank of this board");
            let values = this.fill_values(&fill.values, &cell);
            let ty = Ty::tuple([&blank, &values].map(|it| Field { name: None, ty: it.ty.clone() }));
            let span = blank.span.to(values.span);
            Typed::new(ExprKind::Tuple(lower_all([blank, values])), ty, span)
        });
        self.complete_global(id, &ty, Some(function));
    }

    fn fill_values(&mut self, values: &'a tree::Expr, cell: &Ty) -> Typed {
        let values = self.value(values);
        let (found, item) = (self.a(&values.ty), values.ty.item());
        if values.ty.is_open() || item.as_ref().is_some_and(|item| item.unify(cell)) {
            return values;
        }
        let (cells, examples) = match cell {
            Ty::Int => ("ints", "`1..=9` or `[0, 1]`"),
            _ => ("chars", "`'1'..='9'` or `\".#\"`"),
        };
        let message = match item {
            Some(_) => format!("the board's cells are {cells}, but this is {found}"),
            None => format!("`fill` needs a list, set, range or text, but this is {found}"),
        };
        let help = format!("write all that an open cell may take, as in {examples}");
        self.refuse(values.span, type_error(message).label(values.span, found).with_help(help))
    }

    /// `move put(p in OPEN_CELLS, v in WHAT_P_MAY_HOLD) { board[p] = v }`.
    pub fn define_put(&mut self) {
        if self.program.fills.is_empty() {
            return;
        }
        let (put, cell) = (self.put(), self.program.board.map_or(Type::Never, |it| it.ty()));
        let span = self.program[put].span;
        let locals = [("p", Type::point()), ("v", cell.clone())].map(|(name, ty)| Local {
            name: name.into(),
            ty,
            mutable: false,
        });
        let local =
            |index| Expr::new(ExprKind::Local(LocalId(index)), locals[index].ty.clone(), span);
        let define = |program: &mut Program, id: FunctionId, parameters: usize, body: Expr| {
            let function = &mut program.functions[id.0];
            (function.parameters, function.locals) = (parameters, locals[..parameters].to_vec());
            (function.result, function.body) = (body.ty.clone(), body);
        };
        let choices = [0, 1].map(|index| {
            let list = ExprKind::Intrinsic(Intrinsic::Put, (0..index).map(local).collect());
            let list = Expr::new(list, Type::List(locals[index].ty.clone().into()), span);
            let function = self.reserve("put", span);
            define(&mut self.program, function, index, list);
            function
        });
        let place =
            Place { root: Root::Board, path: vec![Access::Index(local(0))], ty: cell, span };
        let write = ExprKind::Assign(Target::Place(place), local(1).into());
        define(&mut self.program, put, 2, Expr::new(write, Type::Unit, span));
        let put = &mut self.program.functions[put.0];
        (put.role, put.result) = (Role::Move { choices: choices.into() }, Type::Bool);
        put.doc = "Writes a value, or the blank, in a cell that was open at the start.".into();
    }

    /// Why this program cannot call the built-in `name`, if that is for having a `fill` or none.
    pub fn refusal_for_fill(&self, name: &str) -> Option<Diagnostic> {
        let Some(&fill) = self.program.fills.first() else {
            return matches!(name, "put" | "solutions" | "guess").then(|| {
                invalid(format!("`{name}` needs a `fill`, but this program declares none"))
                    .with_help(format!(
                        "say which cells are open and what they take, as in {EXAMPLE}"
                    ))
            });
        };
        let help = match name {
            "solve" => "`solutions(1)` gives a won board, and `guess()` writes one",
            "ways" => "`len(solutions(limit))` counts the won boards, up to a limit",
            "reachable" | "on_cheapest" => "`solutions(limit)` gives the won boards",
            _ => return None,
        };
        let (message, place) = (
            format!("`{name}` searches through moves, so it does not go with `fill`"),
            self.sources.location(self.program[fill].span),
        );
        Some(invalid(message).with_note(format!("the `fill` is at {place}")).with_help(help))
    }
}

/// The program's effects must be known.
pub(super) fn check(layers: &Layers, program: &Program, stage: Stage) -> Vec<Diagnostic> {
    let Some(&first) = program.fills.first() else { return vec![] };
    let fill = program[first].span;
    let strangers = layers.roots().into_iter().filter_map(|id| stranger(layers[id]));
    let mut errors: Vec<_> =
        strangers.chain(plane(program)).map(|error| error.label(fill, "the `fill`")).collect();
    if let (None, Stage::Finished) = (program.win, stage) {
        let error = invalid("`fill` needs rules, but this program declares no `win when`").at(fill);
        errors.push(error.with_help("state them, as in `win when distinct(board.cells())`"));
    }
    errors.extend(program.fills.iter().filter_map(|&it| no_values(program[it].value?, program)));
    for function in reachable(program, program.win) {
        program[function].body.traverse(&mut |expr| errors.extend(circular(expr)));
    }
    errors
}

fn stranger(declared: Declared) -> Option<Diagnostic> {
    let (what, help) = match declared.tree.kind {
        Declaration::Move(_) => {
            ("moves of its own", "its one move is `put`; to change the board in `main`, use a `fn`")
        }
        Declaration::Piece(_) => {
            ("pieces", "a solution is a board: make this a value of its cells")
        }
        Declaration::Lose(_) => {
            ("`lose when`", "make it one of the rules, as in `win when … and not (…)`")
        }
        Declaration::Estimate(_) => ("an `estimate`", "its solver needs none: take this away"),
        _ => return None,
    };
    let error = invalid(format!("a program with `fill` cannot have {what}"));
    Some(error.at(declared.span()).with_help(help))
}

/// A plane that is made any less plainly is refused while running.
fn plane(program: &Program) -> Option<Diagnostic> {
    let board = program.setup.iter().find_map(|step| match *step {
        Setup::Board(function) => Some(literals::written(&program[function].body, program)),
        _ => None,
    })?;
    let is_plane =
        matches!(board.kind, ExprKind::Builtin(id, _) if builtins::get(id).name == "plane");
    is_plane.then(|| Fill::refusal_of_a_plane().at(board.span))
}

fn no_values(fill: FunctionId, program: &Program) -> Option<Diagnostic> {
    let ExprKind::Tuple(parts) = &program[fill].body.kind else { return None };
    let is_empty = literals::length(&parts[1], program) == Some(0);
    is_empty.then(|| Fill::refusal_of_no_values().at(parts[1].span))
}

/// `expr` is part of what `win when` may run.
fn circular(expr: &Expr) -> Option<Diagnostic> {
    let name = match expr.kind {
        ExprKind::Intrinsic(Intrinsic::Solutions, _) => "solutions",
        ExprKind::Intrinsic(Intrinsic::Guess, _) => "guess",
        _ => return None,
    };
    let message = format!("`win when` cannot lead to `{name}`, which itself asks what is won");
    let help = "the rules judge one filled board; look for solutions in `start` or `main`";
    Some(Diagnostic::new(Code::Effect, message).at(expr.span).with_help(help))
}
