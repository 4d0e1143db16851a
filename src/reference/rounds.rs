//! `settle`, `loops`, `repeat` and `suppose`. Every round is run, and every state is kept.

use std::collections::{BTreeSet, HashMap};

use super::position::{Contents, Piece};
use super::{Evaluator, Flow, error};
use crate::ir::{
    Clause, Expr, ExprKind, FunctionId, Intrinsic, LocalId, Operator, Place, Program, Root, Rounds,
    RoundsForm, Target, Type,
};
use crate::source::plural;
use crate::world::Value;

/// "The position and the outer locals that the body uses."
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    position: Contents,
    locals: Vec<Held>,
}

/// A value in which "a piece counts by what it holds".
#[derive(Clone, PartialEq, Eq, Hash)]
enum Held {
    Plain(Value),
    Piece(Option<Piece>),
    Several(Vec<Held>),
}

enum Ending {
    Settled { changing_rounds: usize },
    Cycle { period: usize },
}

impl Evaluator<'_> {
    pub(super) fn rounds(&mut self, Rounds { form, body }: &Rounds) -> Flow {
        match form {
            RoundsForm::Repeat(count) => {
                for _ in 0..self.eval(count)?.int() {
                    if !self.goes_on_after(body)? {
                        break;
                    }
                }
                Ok(Value::NOTHING)
            }
            RoundsForm::Loops => Ok(matches!(self.run_out(body)?, Ending::Cycle { .. }).into()),
            RoundsForm::Settle => match self.run_out(body)? {
                Ending::Settled { changing_rounds } => Ok(changing_rounds.into()),
                Ending::Cycle { period } => {
                    // An engine may notice a cycle some rounds late.
                    self.position_is_defined = false;
                    let period = plural(period, "round");
                    Err(error(format!(
                        "this never settles: its state comes round again, with a period of {period}"
                    )))
                }
            },
        }
    }

    /// "Gives the block's value, then puts the position back. Locals, output and the generator stay
    /// as they are."
    pub(super) fn suppose<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let before = self.position.clone();
        let result = self.indivisibly(work);
        self.position = before;
        result
    }

    /// Runs rounds until one changes nothing or ends in `break`, or a state comes round again.
    fn run_out(&mut self, body: &Expr) -> Flow<Ending> {
        let locals = locals_of_state(
            body,
            !can_call(self.program, body, &[Intrinsic::Random, Intrinsic::Guess]),
        );
        let mut state = self.state(&locals);
        #[expect(clippy::mutable_key_type, reason = "a plane only caches its bounds")]
        let mut round_of = HashMap::from([(state.clone(), 0)]);
        for round in 1.. {
            let goes_on = self.goes_on_after(body)?;
            let before = std::mem::replace(&mut state, self.state(&locals));
            if state == before || !goes_on {
                return Ok(Ending::Settled {
                    changing_rounds: round - usize::from(state == before),
                });
            }
            // "A body that can print or call `random` is never checked for cycles."
            if let Some(earlier) = round_of.insert(state.clone(), round)
                && !can_call(
                    self.program,
                    body,
                    &[Intrinsic::Print, Intrinsic::Random, Intrinsic::Guess],
                )
            {
                return Ok(Ending::Cycle { period: round - earlier });
            }
        }
        unreachable!("the work runs out first")
    }

    fn state(&self, locals: &[LocalId]) -> State {
        let types = &self.program[self.function].locals;
        let locals = locals.iter().map(|it| self.held(&self.locals[it.0], &types[it.0].ty));
        State { position: self.position.contents(self.program), locals: locals.collect() }
    }

    fn held(&self, value: &Value, ty: &Type) -> Held {
        match ty {
            _ if !ty.holds_piece() => Held::Plain(value.clone()),
            Type::Piece(_) => Held::Piece(self.position.piece(value.int()).cloned()),
            Type::List(item) => {
                Held::Several(value.items().map(|it| self.held(&it, item)).collect())
            }
            _ => {
                let fields = ty.fields().iter().enumerate();
                Held::Several(fields.map(|(i, it)| self.held(&value.field(i), &it.ty)).collect())
            }
        }
    }
}

/// The outer locals that `body` uses, less its counters: "an int local that the body only adds to
/// or subtracts from, and reads nowhere else". Unless it `takes_sums`, that is by `+=` or `-=`.
fn locals_of_state(body: &Expr, takes_sums: bool) -> Vec<LocalId> {
    let (mut used, mut inner) = (BTreeSet::new(), BTreeSet::new());
    let mut carried = vec![];
    body.traverse(&mut |expr| {
        inner.extend(expr.patterns().into_iter().flat_map(|pattern| pattern.locals()));
        match &expr.kind {
            ExprKind::Local(local) if !carried.contains(&expr.id) => used.extend([*local]),
            ExprKind::Assign(
                Target::Place(Place { root: Root::Local(local), path, ty: Type::Int, .. }),
                sum,
            ) if takes_sums
                && path.is_empty()
                && let Some(own) = added_terms(sum)
                    .into_iter()
                    .find(|it| matches!(it.kind, ExprKind::Local(it) if it == *local)) =>
            {
                carried.push(own.id)
            }
            ExprKind::Let(binding, _) | ExprKind::For { binding, .. } => {
                inner.extend(binding.locals());
            }
            ExprKind::Match { cases, .. } => {
                inner.extend(cases.iter().flat_map(|(case, _)| case.locals()))
            }
            ExprKind::Comprehension { clauses, .. } => {
                for clause in clauses {
                    if let Clause::For(binding, _) = clause {
                        inner.extend(binding.locals());
                    }
                }
            }
            ExprKind::Update(place, Operator::Add | Operator::Subtract, _)
                if place.path.is_empty() && place.ty == Type::Int => {}
            _ => used.extend(expr.places().iter().filter_map(|place| match place.root {
                Root::Local(local) => Some(local),
                _ => None,
            })),
        }
    });
    used.difference(&inner).copied().collect()
}

fn added_terms(sum: &Expr) -> Vec<&Expr> {
    match &sum.kind {
        ExprKind::Arithmetic(Operator::Add, a, b) => [added_terms(a), added_terms(b)].concat(),
        ExprKind::Arithmetic(Operator::Subtract, a, _) => added_terms(a),
        _ => vec![sum],
    }
}

/// Whether one of these built-ins stands in `code`, or in anything that it may run.
pub(super) fn can_call(program: &Program, code: &Expr, intrinsics: &[Intrinsic]) -> bool {
    let (mut waiting, mut seen, mut found) = (vec![code], BTreeSet::new(), false);
    while let Some(code) = waiting.pop() {
        code.traverse(&mut |expr| {
            let callees: Vec<FunctionId> = match &expr.kind {
                ExprKind::Call(function, _) => vec![*function],
                ExprKind::Spawn { kind, .. } => {
                    program[*kind].fields.iter().map(|field| field.value).collect()
                }
                ExprKind::Intrinsic(
                    Intrinsic::Play
                    | Intrinsic::Solve
                    | Intrinsic::Stuck
                    | Intrinsic::Reachable
                    | Intrinsic::OnCheapest
                    | Intrinsic::Ways,
                    _,
                ) => program.moves.iter().map(|each| each.function).collect(),
                _ => vec![],
            };
            found |= matches!(expr.kind, ExprKind::Intrinsic(it, _) if intrinsics.contains(&it));
            let lists = callees.iter().flat_map(|&callee| program[callee].choices());
            let unseen = callees.iter().chain(lists).filter(|&&it| seen.insert(it));
            waiting.extend(unseen.map(|&it| &program[it].body));
        });
    }
    found
}
