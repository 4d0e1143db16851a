//! The symbolic evaluator: walks `win when` once for all boards, and gives its rules.
//!
//! It takes both sides of a branch that depends on an open cell, and then merges the `var`s. The
//! *path* is what holds of a board that gets to the place being evaluated. Whatever reads no open
//! cell goes to the interpreter.

mod builtins;
mod calls;
mod expressions;
mod flow;
mod patterns;
mod places;
mod splitting;
mod statements;

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::HashMap;

use super::algebra::{Algebra, Flow, Item, Obstacle, Stop, Sym, SymGrid};
use super::circuit::{Bit, Circuit, Sum};
use super::rules::{LoopValue, Rules};
use crate::analysis::{Locals, effects, jumps};
use crate::ir::{Expr, ExprId, FunctionId, LocalId, Program, Type};
use crate::source::pace::stoppable;
use crate::source::{Diagnostic, Result, Span, limits};
use crate::vm::{Fill, Fragment, Machine, Progress};
use crate::world::{Point, Value};

struct Walker<'m, 'p> {
    machine: &'m mut Machine<'p>,
    program: &'p Program,
    algebra: Algebra,
    board: Rc<SymGrid>,
    frame: Frame,
    path: Vec<Bit>,
    /// On a board where one of these is true, the code so far has failed.
    failures: Vec<Bit>,
    calls: calls::Calls,
    uses: HashMap<ExprId, Rc<Uses>>,
    found: splitting::Found,
}

/// A call in progress.
struct Frame {
    function: FunctionId,
    locals: Vec<Sym>,
    /// The locals in scope that can be assigned.
    vars: Vec<LocalId>,
    /// The jumps that have been made on some boards, and have not yet come to their targets.
    exits: Vec<flow::Exit>,
    /// How long the path was where the innermost loop began.
    loop_start: usize,
    /// If the call is itself split into rules: what it has to give, and the rule to name.
    wanted: Option<(bool, Span)>,
}

impl Frame {
    fn new(program: &Program, function: FunctionId, mut locals: Vec<Sym>) -> Frame {
        locals.resize(program[function].locals.len(), Sym::NOTHING);
        Frame { function, locals, vars: vec![], exits: vec![], loop_start: 0, wanted: None }
    }
}

/// What an expression takes from the code around it.
struct Uses {
    locals: Vec<LocalId>,
    reads_board: bool,
    /// It assigns one of those locals.
    assigns: bool,
    /// It does not, and has no jump.
    stands_alone: bool,
}

/// The rules of the machine's program. `open` has the open cells in reading order, each with the
/// index of its `fill`.
pub(super) fn rules(machine: &mut Machine, open: &[(Point, usize)]) -> Result<Rules> {
    let (program, shape) = (machine.program, machine.position().board.clone());
    let win = program.win.ok_or_else(|| {
        Diagnostic::run("there is nothing to solve for").with_help("declare `win when …`")
    })?;
    let mut walker = Walker {
        machine,
        program,
        algebra: Algebra::new(Circuit::with_room((24 * open.len()).min(1 << 14))),
        board: Rc::new(SymGrid { shape, cells: vec![] }),
        frame: Frame::new(program, win, vec![]),
        path: vec![],
        failures: vec![],
        calls: Default::default(),
        uses: HashMap::new(),
        found: splitting::Found::new(program[win].body.span),
    };
    let walked = stoppable(|| match walker.open(open).and_then(|()| walker.require_win(win)) {
        Ok(()) | Err(Stop::Ended) => Ok(()),
        Err(Stop::Error(error)) => Err(error),
        Err(Stop::TooLarge | Stop::Beyond(_)) => {
            Err(super::too_large(limits::RULE_SIZE, walker.found.place))
        }
    });
    walked.map_err(|error: Diagnostic| error.with_sources(&walker.machine.sources))?;
    let Walker { algebra, found, board, .. } = walker;
    let splitting::Found { conditions, interpreted, .. } = found;
    let fills = open.iter().map(|&(_, fill)| fill).collect();
    Ok(Rules {
        circuit: Rc::new(algebra.circuit),
        board: board.shape.clone(),
        fills,
        conditions,
        interpreted,
    })
}

impl<'p> Walker<'_, 'p> {
    fn open(&mut self, open: &[(Point, usize)]) -> Flow<()> {
        let sorted = |fill: &Fill| Vec::from_iter(BTreeSet::from_iter(fill.values.iter().copied()));
        let values: Vec<_> = self.machine.fills().iter().map(sorted).collect();
        let board = Sym::Known(Value::Grid(self.board.shape.clone()));
        let mut board = Rc::unwrap_or_clone(self.algebra.grid(&board)?);
        for &(at, fill) in open {
            self.algebra.spend(values[fill].len())?;
            self.machine.poll(Progress::Running)?;
            let cases = self.algebra.circuit.open(at, &values[fill]);
            let value = Sum::one_of(&cases).map(Sym::sum).ok_or(Stop::TooLarge)?;
            board.index(at).into_iter().for_each(|it| board.cells[it] = Item::sure(value.clone()));
        }
        self.board = Rc::new(board);
        Ok(())
    }

    fn eval(&mut self, expr: &'p Expr) -> Flow {
        self.algebra.spend(1)?;
        let outcome = self.value_of(expr);
        self.note_failures();
        match outcome {
            Ok(_) if expr.ty == Type::Unit => Ok(Sym::NOTHING),
            Err(Stop::Beyond(obstacle)) => {
                Err(Stop::Beyond(Obstacle { span: obstacle.span.or(Some(expr.span)), ..obstacle }))
            }
            Err(Stop::Error(error)) => Err(error.or_at(expr.span).into()),
            outcome => outcome,
        }
    }

    fn eval_all(&mut self, exprs: impl IntoIterator<Item = &'p Expr>) -> Flow<Vec<Sym>> {
        exprs.into_iter().map(|expr| self.eval(expr)).collect()
    }

    fn truth(&mut self, condition: &'p Expr) -> Flow<Bit> {
        let value = self.eval(condition)?;
        self.algebra.truth(&value)
    }

    /// The failures of the last operations count only for the boards that are on the path.
    #[inline]
    fn note_failures(&mut self) {
        while let Some(fails) = self.algebra.failures.pop() {
            let conditions = || [fails].into_iter().chain(self.path.iter().rev().copied());
            if !self.algebra.circuit.clash(conditions()) {
                let fails = self.algebra.circuit.all(conditions());
                self.failures.extend((fails != Bit::FALSE).then_some(fails));
            }
        }
    }

    fn uses(&mut self, expr: &Expr) -> Rc<Uses> {
        let program = self.program;
        let work_out = || {
            let locals = Locals::of(program, [expr]);
            Rc::new(Uses {
                reads_board: effects(program, expr).reads.board,
                assigns: !locals.written.is_empty(),
                stands_alone: locals.written.is_empty() && !jumps(program, expr),
                locals: locals.all().collect(),
            })
        };
        self.uses.entry(expr.id).or_insert_with(work_out).clone()
    }

    /// What the interpreter makes of `expr`, if that is the same on every board.
    fn interpreted(&mut self, expr: &Expr) -> Flow<Option<Sym>> {
        let (uses, locals) = (self.uses(expr), &self.frame.locals);
        let is_known = |local: &LocalId| locals[local.0].known().is_some();
        if uses.reads_board || !uses.stands_alone || !uses.locals.iter().all(is_known) {
            return Ok(None);
        }
        let fragment = Fragment { owner: self.frame.function, expr, holes: &[] };
        let local = |local: LocalId| locals[local.0].known().cloned().unwrap_or_default();
        let value = self.machine.value_of(fragment, &local);
        self.algebra.given(value).map(|value| Some(value.into()))
    }

    /// The known values of these locals, for naming a rule.
    fn loop_values(&self, locals: Vec<LocalId>) -> impl Iterator<Item = LoopValue> {
        let (function, values) = (self.frame.function, &self.frame.locals);
        locals.into_iter().filter_map(move |local| {
            Some(LoopValue { function, local, value: values[local.0].known()?.clone() })
        })
    }
}
