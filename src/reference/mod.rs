//! The manual as a program: a slow, plain evaluator that tests hold the engines to.
//!
//! Read it beside `docs/language.md`; words in quotes are the manual's. It walks the IR, copies the
//! position where an engine keeps a journal, tries every pattern at every place and runs every
//! round. It shares the IR, the values, the input readers and the bodies of plain built-ins with
//! the engines, and must know nothing else of them: that is what makes agreement worth something.
//!
//! | file | sections of the manual |
//! |---|---|
//! | `declarations.rs` | Declarations, Input |
//! | `expressions.rs`, `assignment.rs`, `intrinsics.rs` | Expressions, Statements |
//! | `position.rs`, `pieces.rs` | The model, Pieces |
//! | `patterns.rs`, `rules.rs` | Rules, Score |
//! | `rounds.rs` | Rounds |
//! | `moves.rs`, `solving.rs`, `exploring.rs` | Moves, Solving |
//! | `filling.rs` | `docs/logic.md` |

mod assignment;
mod declarations;
mod exploring;
mod expressions;
mod filling;
mod generated;
mod intrinsics;
mod logic;
mod moves;
mod patterns;
mod pieces;
mod position;
mod rounds;
mod rules;
mod solving;
mod tests;

use std::mem;

use crate::ir::{Expr, FunctionId, Program, Type};
use crate::source::{Diagnostic, Sources, Span, with_room};
use crate::world::{Point, Value};
pub(crate) use generated::generator::program as generated_program;
use position::{Contents, Position};

/// What a run is given, and how far it may go.
#[derive(Clone, Default)]
struct Terms {
    input: String,
    /// Each `--set NAME=VALUE`.
    settings: Vec<(String, String)>,
    seed: u64,
    /// How many expressions may be evaluated, and places tried, before the run is given up.
    work: usize,
    /// On a plane, no pattern or guard may see further than this from `here`.
    sight: i64,
}

/// What a run came to.
struct Outcome {
    output: String,
    error: Option<Diagnostic>,
    /// `None` after an error that leaves the position undefined.
    position: Option<Contents>,
}

/// Why a run has no outcome to hold an engine to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum NoAnswer {
    TooMuchWork,
    /// An error ends a search "if the search gets there", and searches take different ways.
    SearchMayFail,
}

/// Every way to leave an expression other than with a value.
enum Exit {
    Break,
    Continue,
    Return(Value),
    /// A `require` failed.
    Illegal,
    Error(Diagnostic),
    NoAnswer(NoAnswer),
}

type Flow<T = Value> = Result<T, Exit>;

struct Evaluator<'a> {
    program: &'a Program,
    terms: &'a Terms,
    /// The program's texts, then the input and the settings.
    sources: Sources,
    position: Position,
    /// The function that is running, and its locals.
    function: FunctionId,
    locals: Vec<Value>,
    legend: Vec<pieces::LegendEntry>,
    /// The cells that were blank after `start`, each with its `fill`.
    open: Vec<(Point, filling::Fill)>,
    output: String,
    /// The state of `random`.
    generator: u64,
    /// How many pieces there have ever been, also in positions that were put back.
    births: i64,
    work_left: usize,
    /// False once an error has come at a moment when the manual does not say what the position is.
    position_is_defined: bool,
}

/// Does what `grid run` does.
fn run(program: &Program, terms: &Terms) -> Result<Outcome, NoAnswer> {
    let mut evaluator = Evaluator::new(program, terms);
    let error = match evaluator.run() {
        Ok(()) => None,
        Err(Exit::Error(error)) => Some(error),
        Err(Exit::NoAnswer(reason)) => return Err(reason),
        Err(Exit::Break | Exit::Continue | Exit::Return(_) | Exit::Illegal) => {
            unreachable!("the checker keeps each of these inside what it leaves")
        }
    };
    let position = evaluator.position_is_defined.then(|| evaluator.position.contents(program));
    Ok(Outcome { output: evaluator.output, error, position })
}

impl<'a> Evaluator<'a> {
    fn new(program: &'a Program, terms: &'a Terms) -> Self {
        Evaluator {
            program,
            terms,
            sources: program.sources.clone(),
            position: Position::blank(program),
            function: FunctionId(0),
            locals: vec![],
            legend: vec![],
            open: vec![],
            output: String::new(),
            generator: terms.seed,
            births: 0,
            work_left: terms.work,
            position_is_defined: true,
        }
    }

    /// An error points at the innermost expression that it comes from.
    fn eval(&mut self, expr: &Expr) -> Flow {
        self.spend(1)?;
        let value = self.value_of(expr).map_err(|exit| exit.or_at(expr.span))?;
        Ok(if expr.ty == Type::Unit { Value::NOTHING } else { value })
    }

    fn eval_all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Flow<Vec<Value>> {
        exprs.into_iter().map(|expr| self.eval(expr)).collect()
    }

    /// Runs the body of a function, with locals of its own.
    fn call(&mut self, id: FunctionId, args: &[Value]) -> Flow {
        let function = &self.program[id];
        let mut locals = args.to_vec();
        locals.resize(function.locals.len(), Value::NOTHING);
        let caller = (mem::replace(&mut self.function, id), mem::replace(&mut self.locals, locals));
        let result = with_room(|| self.eval(&function.body));
        (self.function, self.locals) = caller;
        if let Err(Exit::Return(value)) = result { Ok(value) } else { result }
    }

    /// Runs something that has no position to show if an error stops it half way.
    fn indivisibly<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let result = work(self);
        self.position_is_defined &= !matches!(result, Err(Exit::Error(_)));
        result
    }

    fn spend(&mut self, work: usize) -> Flow<()> {
        let left = self.work_left.checked_sub(work);
        self.work_left = left.ok_or(Exit::NoAnswer(NoAnswer::TooMuchWork))?;
        Ok(())
    }
}

impl Exit {
    fn or_at(self, span: Span) -> Exit {
        if let Exit::Error(error) = self { Exit::Error(error.or_at(span)) } else { self }
    }
}

impl From<Diagnostic> for Exit {
    fn from(error: Diagnostic) -> Exit {
        Exit::Error(error)
    }
}

fn error(message: impl Into<String>) -> Exit {
    Diagnostic::run(message).into()
}

fn list(items: impl IntoIterator<Item = Value>) -> Value {
    items.into_iter().collect::<crate::world::List>().into()
}
