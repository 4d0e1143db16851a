//! What may print, change the position, draw at random, `require` and `pay`.

use foldhash::HashSet;

use super::MOST_EXPLAINED;
use crate::ir::{
    Effects, Expr, ExprKind, FunctionId, Intrinsic, Item, Program, Role, Root, RoundsForm, Setup,
};
use crate::source::{Code, Diagnostic, Span};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Act {
    Print,
    Read,
    Write,
    Draw,
    /// `require`, or `pay` other than in a move that is called.
    Require,
    /// `pay`, also in a move that is called.
    Pay,
}

use Act::*;

/// A kind of code, as a message calls it, and what it may not do.
struct Restriction {
    subject: &'static str,
    acts: &'static [Act],
}

const fn restriction(subject: &'static str, acts: &'static [Act]) -> Restriction {
    Restriction { subject, acts }
}

const MEMO: &str = "a `memo fn`";
const JUDGING: &[Act] = &[Print, Write, Draw, Pay];
const MATCHING: &[Act] = &[Print, Write, Require, Pay];

struct Purity<'p> {
    program: &'p Program,
    /// What a function is itself blamed for, so that its callers are not.
    forbidden: HashSet<(FunctionId, Act)>,
    /// Code under two restrictions, such as a guard in `win when`, is blamed once.
    blamed: HashSet<(Span, Act)>,
    errors: Vec<Diagnostic>,
}

pub(super) fn check(program: &Program) -> Vec<Diagnostic> {
    let restricted = restricted_functions(program);
    let forbidden = restricted
        .iter()
        .flat_map(|(function, restriction)| restriction.acts.iter().map(|&act| (*function, act)));
    let mut purity = Purity {
        program,
        forbidden: forbidden.collect(),
        blamed: HashSet::default(),
        errors: vec![],
    };
    for (function, restriction) in &restricted {
        if restriction.acts.iter().any(|act| act.is_in(&program[*function].effects)) {
            purity.restrict(&program[*function].body, restriction);
        }
    }
    for step in &program.setup {
        if let Setup::Place(_, spawn) = step {
            program[*spawn].body.children(&mut |part| {
                purity.restrict(part, &restriction("a piece's declaration", &[Write]))
            });
        }
    }
    for function in &program.functions {
        function.body.traverse(&mut |expr| purity.restrict_parts(expr));
    }
    purity.errors
}

fn restricted_functions(program: &Program) -> Vec<(FunctionId, Restriction)> {
    let mut all = vec![];
    let mut add = |functions: &mut dyn Iterator<Item = FunctionId>, subject, acts| {
        all.extend(functions.map(|function| (function, restriction(subject, acts))));
    };
    add(&mut program.score.into_iter(), "`score`", JUDGING);
    add(&mut program.win.into_iter(), "`win when`", JUDGING);
    add(&mut program.lose.into_iter(), "`lose when`", JUDGING);
    add(&mut program.estimate.into_iter(), "`estimate`", JUDGING);
    add(&mut program.moves.iter().filter_map(|each| each.cost), "a move's cost", JUDGING);
    add(
        &mut program.globals.iter().filter_map(|global| global.value),
        "a declared value",
        &[Write],
    );
    add(&mut program.globals.iter().filter_map(|global| global.range), "a range", &[Write]);
    add(&mut program.marks.iter().map(|mark| mark.value), "a mark", JUDGING);
    add(&mut program.legend_code(), "a legend", &[Write]);
    add(
        &mut program.kinds.iter().flat_map(|kind| &kind.fields).map(|field| field.value),
        "a piece's field",
        &[Write, Pay],
    );
    let boards = program
        .setup
        .iter()
        .filter_map(|step| if let Setup::Board(board) = step { Some(*board) } else { None });
    add(&mut { boards }, "the board's declaration", &[Write]);
    for (index, function) in program.functions.iter().enumerate() {
        let this = &mut std::iter::once(FunctionId(index));
        match &function.role {
            Role::Fn if function.is_memo => {
                add(this, MEMO, &[Print, Write, Read, Draw, Require, Pay])
            }
            Role::Fn => {}
            Role::Move { choices } => {
                add(this, "a move", &[Print]);
                add(&mut choices.iter().copied(), "a move's list", &[Print, Write, Pay]);
            }
            Role::Rule | Role::Body => add(this, "", &[Require]),
        }
    }
    all
}

fn is_pay(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Intrinsic(Intrinsic::Pay, _))
}

impl Act {
    fn is_in(self, effects: &Effects) -> bool {
        match self {
            Print => effects.prints,
            Read => !effects.reads.is_empty() || effects.supposes,
            Write => !effects.writes.is_empty(),
            Draw => effects.random,
            Require => effects.requires,
            Pay => effects.pays,
        }
    }

    fn does(self) -> &'static str {
        match self {
            Print => "prints",
            Read => "reads the position",
            Write => "changes the position",
            Draw => "calls `random`",
            Require => "may make a move illegal",
            Pay => "pays",
        }
    }

    fn refusal(self, subject: &str) -> Diagnostic {
        let (message, help) = match (self, subject) {
            (Pay, "") => (
                "`pay` works only in a move, or in a `fn` that only moves call".into(),
                "it adds to the cost of the move that is being made; elsewhere keep a sum in a `var`",
            ),
            (Pay, _) => (
                format!("{subject} cannot pay"),
                "it may be evaluated any number of times: put the `pay` in the move itself",
            ),
            (Require, "") => (
                "`require` works only in a move, or in a `fn` that only moves call".into(),
                "elsewhere test the condition with `if`; `fail \"why\"` ends the run",
            ),
            (Require, _) => {
                (format!("{subject} cannot use `require`"), "put the `require` in the move itself")
            }
            (Read, _) | (_, MEMO) => (
                format!("{MEMO} must depend on its arguments alone, but this one {}", self.does()),
                "pass what it needs as arguments, or keep it in a `let`; or leave `memo` out",
            ),
            (Print | Draw, "`loops`") => (
                format!(
                    "`loops` cannot tell whether a state comes round again if its body {}",
                    self.does()
                ),
                "use `while` or `repeat` instead, or take that out of the body",
            ),
            (Print, "a move") => (
                "a move cannot print".into(),
                "the solver tries moves unseen: print in `main`, or watch the moves with `--trace`",
            ),
            (Print, _) => (
                format!("{subject} cannot print"),
                "it may be evaluated any number of times: print in `main` or in an arm's block",
            ),
            (Draw, _) => (
                format!("{subject} cannot call `random`"),
                "it must depend on the position alone: draw in a move or in `start`, and keep the \
                 result in a `var`",
            ),
            (Write, "a guard" | "a replacement") => (
                format!("{subject} cannot change the position"),
                "make the change in the arm's block, or try it out in `suppose { … }`",
            ),
            (Write, _) => (
                format!("{subject} cannot change the position"),
                "try the change out in `suppose { … }`, or make it in `start`, a move or `main`",
            ),
        };
        Diagnostic::new(Code::Effect, message).with_help(help)
    }
}

impl<'p> Purity<'p> {
    /// Restricts those parts of `expr` that are restricted wherever they stand.
    fn restrict_parts(&mut self, expr: &'p Expr) {
        // These are restricted as a whole, and more strictly.
        if let ExprKind::Score(_) = expr.kind {
            return;
        }
        for pattern in expr.patterns() {
            pattern.children(&mut |part| {
                let is_guard = pattern.guard.as_ref().is_some_and(|guard| guard.id == part.id);
                self.restrict(
                    part,
                    &restriction(if is_guard { "a guard" } else { "a pattern" }, MATCHING),
                );
            });
        }
        match &expr.kind {
            ExprKind::Rule(arms) => {
                for item in arms.iter().flat_map(|arm| arm.items()).flat_map(Item::exprs) {
                    self.restrict(item, &restriction("a replacement", MATCHING));
                }
            }
            ExprKind::Intrinsic(Intrinsic::Reachable | Intrinsic::OnCheapest, args) => {
                self.restrict(&args[0], &restriction("what a search reads", JUDGING));
            }
            ExprKind::Rounds(rounds) if matches!(rounds.form, RoundsForm::Loops) => {
                self.restrict(&rounds.body, &restriction("`loops`", &[Print, Draw]));
            }
            _ => {}
        }
    }

    fn restrict(&mut self, code: &'p Expr, restriction: &Restriction) {
        for &act in restriction.acts {
            let mut culprits = vec![];
            self.culprits(code, act, &mut culprits);
            for culprit in culprits {
                if self.errors.len() < MOST_EXPLAINED
                    && let Some(cause) = self.cause(culprit, act)
                    && let act = if is_pay(cause) { Pay } else { act }
                    && self.blamed.insert((culprit.span, act))
                {
                    let mut error = act.refusal(restriction.subject);
                    if let ExprKind::Intrinsic(Intrinsic::Stuck, _) = culprit.kind {
                        error = error.with_help(
                            "`stuck` tries every move: write out when none is legal instead",
                        );
                    }
                    self.errors.push(match cause.id == culprit.id {
                        true if matches!(act, Require | Pay) => error.at(culprit.span),
                        true => error.label(culprit.span, format!("this {}", act.does())),
                        false => error
                            .label(culprit.span, format!("this {}", act.does()))
                            .label(cause.span, "because of this"),
                    });
                }
            }
        }
    }

    /// The innermost parts of `expr` that do `act`, themselves or by what they call.
    fn culprits(&self, expr: &'p Expr, act: Act, found: &mut Vec<&'p Expr>) {
        if matches!(act, Write | Pay) && matches!(expr.kind, ExprKind::Suppose(_)) {
            return;
        }
        let before = found.len();
        expr.children(&mut |child| self.culprits(child, act, found));
        let does_it = || match &expr.kind {
            ExprKind::Call(function, _) => act.is_in(&self.program[*function].effects),
            ExprKind::Require(_) => act == Require,
            ExprKind::Intrinsic(..) | ExprKind::Spawn { .. } | ExprKind::Rule(_) => {
                act.is_in(&crate::analysis::effects(self.program, expr))
            }
            _ if act == Read => {
                !matches!(
                    expr.kind,
                    ExprKind::Update(..) | ExprKind::Mutate(..) | ExprKind::Assign(..)
                ) && act.is_in(&crate::analysis::own_effects(self.program, expr))
            }
            _ => {
                act == Write
                    && expr.places().iter().any(|place| !matches!(place.root, Root::Local(_)))
            }
        };
        if found.len() == before && does_it() {
            found.push(expr);
        }
    }

    /// The code at the end of the calls from `culprit` that does `act` itself. None if each way to
    /// such code passes a function that is blamed in its own right.
    fn cause(&self, culprit: &'p Expr, act: Act) -> Option<&'p Expr> {
        let (mut open, mut seen) = (vec![culprit], HashSet::default());
        while let Some(expr) = open.pop() {
            let program = self.program;
            let callees: Vec<FunctionId> = match &expr.kind {
                ExprKind::Call(function, _) => vec![*function],
                ExprKind::Intrinsic(Intrinsic::Won | Intrinsic::Lost, _) => return None,
                ExprKind::Intrinsic(
                    Intrinsic::Stuck
                    | Intrinsic::Play
                    | Intrinsic::Solve
                    | Intrinsic::Reachable
                    | Intrinsic::OnCheapest
                    | Intrinsic::Ways,
                    _,
                ) if act != Write => program.moves.iter().map(|each| each.function).collect(),
                _ => return Some(expr),
            };
            for callee in callees {
                if seen.insert(callee) && !self.forbidden.contains(&(callee, act)) {
                    match &program[callee].body.kind {
                        ExprKind::Rule(_) if act == Write => return Some(expr),
                        _ => self.culprits(&program[callee].body, act, &mut open),
                    }
                }
            }
        }
        None
    }
}
