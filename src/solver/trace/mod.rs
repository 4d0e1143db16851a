//! The *tracer* runs a move, or the conditions, on a packed state, and notes each question that it
//! asks of the state. Its conclusion then holds for every state that gives the same answers.
//!
//! It need not cover the language, and reports no errors: whatever it cannot do, or whatever fails,
//! it leaves to the interpreter.

mod builtin;
mod expression;
mod looking;
mod outcome;
mod pattern;
mod paying;
mod position;
mod rule;
mod statement;
mod totals;

use hashbrown::HashMap;

use super::credit::{self, Credit};
use super::keys::{BitField, Misfit};
use super::outline::Aim;
use super::questions::{Grounds, Question};
use crate::ir::{Binding, Clause, Expr, ExprKind, FunctionId, LocalId, Program};
use crate::search::Verdict;
use crate::source::{Diagnostic, Span};
use crate::vm::{Observed, Obstacle};
use crate::world::{Point, Value};
use position::{Draft, Location, Met};

/// The most expressions and cells that one trace may look at.
const MOST_STEPS: usize = 50_000;
const _: () = assert!(MOST_STEPS <= u16::MAX as usize, "it also bounds the answers of a choice");
/// Tracing recurses, so this bounds its stack.
const MOST_DEPTH: usize = 80;

/// The code to trace.
#[derive(Clone, Copy, Default)]
pub(super) enum Subject<'s> {
    /// One move. Which one, and its arguments, are asked as choices.
    #[default]
    Move,
    /// `lose`, `win` and `estimate`.
    Verdict,
    Win,
    /// The `x` of `reachable(x)` or `on_cheapest(x)`.
    Value(&'s Observed),
}

/// Where answers come from.
#[derive(Clone, Copy)]
pub(super) enum Answers<'s> {
    /// From a state, with these choices and then 0 for any further one.
    State { state: &'s [u64], choices: &'s [usize] },
    /// From a list, and then 0 for any further question; but one field's code may be given.
    Script { answers: &'s [usize], given: Option<(BitField, usize)> },
    /// The first field that is asked about holds `code`, and no other may be asked about.
    Sealed { field: Option<BitField>, code: usize },
}

pub(super) struct Trace {
    pub path: Vec<(Question, usize)>,
    pub conclusion: Conclusion,
    pub steps: usize,
    /// Those of the steps that went into tables.
    pub table_steps: usize,
}

pub(super) enum Conclusion {
    Illegal,
    /// `changes` has what is added to the code of each field that changes.
    Moved {
        cost: i64,
        /// The strides from the roamer to the cells whose values it costs besides.
        tolls: Vec<i32>,
        changes: Vec<(BitField, i64)>,
    },
    Judged(Verdict),
    Gave(Value),
    Ungrounded(Obstacle),
    Misfit(Misfit),
}

/// Why an expression gave no value.
enum Stop {
    Break,
    Continue,
    Return(Value),
    Illegal,
    /// The roamer's exact place matters, so the trace must start again and ask for it.
    Particular,
    Misfit(Misfit),
    /// The tracer cannot do this. The reason completes a sentence that begins with "it".
    Beyond(&'static str),
}

type Traced<T> = Result<T, Stop>;

const FAILS: Stop = Stop::Beyond("can fail");

impl From<Diagnostic> for Stop {
    fn from(_: Diagnostic) -> Stop {
        FAILS
    }
}

impl From<Misfit> for Stop {
    fn from(misfit: Misfit) -> Stop {
        Stop::Misfit(misfit)
    }
}

/// A value, or a point that is known only by its offset from where the roamer began the move.
#[derive(Clone, Default)]
struct Held {
    value: Value,
    is_offset: bool,
}

/// A point, or an offset from where the roamer began the move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Locus {
    p: Point,
    is_offset: bool,
}

impl Held {
    fn exact(self) -> Traced<Value> {
        if self.is_offset { Err(Stop::Particular) } else { Ok(self.value) }
    }

    fn locus(&self) -> Locus {
        Locus { p: self.value.point(), is_offset: self.is_offset }
    }
}

impl From<Value> for Held {
    fn from(value: Value) -> Held {
        Held { value, is_offset: false }
    }
}

impl From<Locus> for Held {
    fn from(Locus { p, is_offset }: Locus) -> Held {
        Held { value: p.into(), is_offset }
    }
}

impl From<Point> for Locus {
    fn from(p: Point) -> Locus {
        Locus { p, is_offset: false }
    }
}

/// What has been asked, and what follows from the answers.
struct Inquiry<'s> {
    answers: Answers<'s>,
    path: Vec<(Question, usize)>,
    known: HashMap<Question, usize>,
}

impl<'s> Inquiry<'s> {
    fn new(answers: Answers<'s>) -> Inquiry<'s> {
        let mut known = HashMap::new();
        if let Answers::Script { given: Some((field, code)), .. } = answers {
            known.insert(Question::Code(field), code);
        }
        Inquiry { answers, path: vec![], known }
    }
}

struct Tracer<'t> {
    program: &'t Program,
    grounds: &'t mut Grounds,
    inquiry: Inquiry<'t>,
    /// True while the roamer's place is not asked for, and points near it are offsets.
    is_roaming: bool,
    draft: Draft,
    /// The pieces seen so far. A piece's value in a trace is its index here.
    met: Vec<Met>,
    /// The locals of the function that is running.
    locals: Vec<Held>,
    choices: u32,
    depth: usize,
    steps_left: usize,
    /// The steps spent on building tables, which later traces do not spend again.
    table_steps: usize,
    /// The innermost expression that could not be traced.
    culprit: Option<Span>,
}

pub(super) fn trace(
    program: &Program,
    grounds: &mut Grounds,
    subject: Subject,
    answers: Answers,
) -> Trace {
    let mut tracer = Tracer {
        program,
        is_roaming: grounds.layout.roamer.is_some(),
        grounds,
        inquiry: Inquiry::new(answers),
        draft: Draft::new(),
        met: vec![],
        locals: vec![],
        choices: 0,
        depth: 0,
        steps_left: MOST_STEPS,
        table_steps: 0,
        culprit: None,
    };
    let conclusion = loop {
        break match tracer.run(subject) {
            Ok(conclusion) => conclusion,
            Err(Stop::Particular) => {
                (tracer.is_roaming, tracer.draft, tracer.choices) = (false, Draft::new(), 0);
                continue;
            }
            Err(Stop::Misfit(misfit)) => Conclusion::Misfit(misfit),
            Err(Stop::Beyond(reason)) => {
                let span = tracer.culprit.unwrap_or(program.functions[0].span);
                Conclusion::Ungrounded(Obstacle::new(format!("it {reason}"), span))
            }
            Err(Stop::Illegal | Stop::Break | Stop::Continue | Stop::Return(_)) => {
                Conclusion::Illegal
            }
        };
    };
    let steps = MOST_STEPS - tracer.steps_left + tracer.table_steps;
    tracer.grounds.spent += credit::TRACE + credit::STEP * steps as Credit;
    Trace { path: tracer.inquiry.path, conclusion, steps, table_steps: tracer.table_steps }
}

/// True if a comprehension's item shows all that its `for`s bind, so that no two rounds with
/// different values give the same item.
fn tells_apart(clauses: &[Clause], item: &Expr) -> bool {
    fn is_shown(binding: &Binding, item: &Expr) -> bool {
        match (binding, &item.kind) {
            (Binding::Tuple(parts), _) => parts.iter().all(|part| is_shown(part, item)),
            (Binding::Local(bound), ExprKind::Local(shown)) => bound == shown,
            (_, ExprKind::Tuple(fields)) => fields.iter().any(|field| is_shown(binding, field)),
            _ => false,
        }
    }
    clauses
        .iter()
        .all(|clause| !matches!(clause, Clause::For(binding, _) if !is_shown(binding, item)))
}

impl Tracer<'_> {
    fn run(&mut self, subject: Subject) -> Traced<Conclusion> {
        let Program { win, lose, .. } = *self.program;
        let estimate = self.grounds.aim.estimate(self.program);
        Ok(Conclusion::Judged(match subject {
            Subject::Move => return self.choose_and_move(),
            Subject::Value(Observed { function, args }) => {
                let args = args.iter().cloned().map(Held::from).collect();
                return self.call(*function, args).map(Conclusion::Gave);
            }
            Subject::Verdict if self.declared(lose)? != 0 => Verdict::Lost,
            _ if self.declared(win)? != 0 => Verdict::Won,
            Subject::Verdict => Verdict::Open { estimate: self.declared(estimate)? },
            Subject::Win => Verdict::Open { estimate: 0 },
        }))
    }

    /// The value of `win` or its like; 0 if it is not declared.
    fn declared(&mut self, function: Option<FunctionId>) -> Traced<i64> {
        function.map_or(Ok(0), |function| Ok(self.call(function, vec![])?.int()))
    }

    fn choose_and_move(&mut self) -> Traced<Conclusion> {
        for question in self.grounds.prelude.clone() {
            match question {
                Question::Next { finder, .. } => _ = self.find_all(finder)?,
                _ => _ = self.ask(question)?,
            }
        }
        let program = self.program;
        let chosen = &program.moves[self.choose(program.moves.len())?];
        let mut args = vec![];
        for &list in program[chosen.function].choices() {
            let body = &program[list].body;
            let arg = self.within(list, args.clone(), |tracer| tracer.choose_from(body))?;
            args.push(arg.into());
        }
        self.call(chosen.function, args.clone())?;
        match chosen.cost {
            Some(cost) => self.within(cost, args, |tracer| tracer.pay_cost(&program[cost].body))?,
            None => self.add_to(Location::Paid, 1)?,
        }
        let (cost, tolls) = self.bill()?;
        Ok(Conclusion::Moved { cost, tolls, changes: self.changes()? })
    }

    fn choose(&mut self, count: usize) -> Traced<usize> {
        self.choices += 1;
        match count {
            0 => Err(Stop::Illegal),
            1 => Ok(0),
            2..=MOST_STEPS => {
                self.ask(Question::Choice { depth: self.choices, count: count as u16 })
            }
            _ => Err(Stop::Beyond("has too many arguments")),
        }
    }

    /// One item of a list, found without asking what the other items are.
    fn choose_from(&mut self, list: &Expr) -> Traced<Value> {
        let counts = self.grounds.aim == Aim::Count;
        let (clauses, item) = match &list.unbraced().kind {
            ExprKind::Comprehension { clauses, item } if !counts || tells_apart(clauses, item) => {
                (clauses, item)
            }
            _ => {
                let pool = self.pool(list)?;
                let index = self.choose(pool.len())?;
                if counts && pool.repeats_at(index) {
                    return Err(Stop::Illegal);
                }
                return self.draw(&pool, index)?.ok_or(Stop::Illegal);
            }
        };
        for clause in clauses {
            match clause {
                Clause::For(binding, items) => {
                    let chosen = self.choose_from(items)?;
                    self.bind(binding, chosen.into())?;
                }
                Clause::If(condition) if self.holds(condition)? => {}
                Clause::If(_) => return Err(Stop::Illegal),
            }
        }
        self.value(item)
    }

    fn ask(&mut self, question: Question) -> Traced<usize> {
        let Inquiry { answers, path, known } = &mut self.inquiry;
        let implied = || Some(question.answer_for(*known.get(&Question::Code(question.field()?))?));
        if let Some(answer) = known.get(&question).copied().or_else(implied) {
            return Ok(answer);
        }
        let answer = match answers {
            Answers::State { choices, .. } if matches!(question, Question::Choice { .. }) => {
                choices.split_off_first().copied().unwrap_or(0)
            }
            Answers::State { state, .. } => self.grounds.answer(&question, state),
            Answers::Script { answers, .. } => answers.split_off_first().copied().unwrap_or(0),
            Answers::Sealed { field, code } => match question.field() {
                Some(asked) if *field.get_or_insert(asked) == asked => question.answer_for(*code),
                _ => return Err(Stop::Beyond("reads more than one field")),
            },
        };
        path.push((question, answer));
        known.insert(question, answer);
        if let (Question::Is { field, code }, 1) = (question, answer) {
            known.insert(Question::Code(field), code as usize);
        }
        Ok(answer)
    }

    fn spend(&mut self, steps: usize) -> Traced<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { Err(Stop::Beyond("takes too many steps")) } else { Ok(()) }
    }

    /// Runs `work` with the locals of `function`.
    fn within<T>(
        &mut self,
        function: FunctionId,
        mut args: Vec<Held>,
        work: impl FnOnce(&mut Self) -> Traced<T>,
    ) -> Traced<T> {
        args.resize(self.program[function].locals.len(), Held::default());
        let outer = std::mem::replace(&mut self.locals, args);
        let result = work(self);
        self.locals = outer;
        result
    }

    /// Runs a function's body. For a move, it neither checks the arguments nor undoes a refusal.
    fn call(&mut self, function: FunctionId, args: Vec<Held>) -> Traced<Value> {
        let body = &self.program[function].body;
        match self.within(function, args, |tracer| tracer.value(body)) {
            Err(Stop::Return(value)) => Ok(value),
            result => result,
        }
    }

    fn set_local(&mut self, local: LocalId, held: impl Into<Held>) {
        self.locals[local.0] = held.into();
    }
}
