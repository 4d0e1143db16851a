//! What each form of expression gives. "Evaluation goes left to right."

use super::{Evaluator, Exit, Flow, error, list};
use crate::builtins::{self, Body, Call};
use crate::formats::template;
use crate::ir::{
    Binding, BuiltinId, Case, Clause, Expr, ExprKind, LocalId, Operator, Role, Special, Type,
};
use crate::source::{Code, Diagnostic};
use crate::world::{IntRange, List, Map, Point, Value, arithmetic, wrong_length};

impl Evaluator<'_> {
    pub(super) fn value_of(&mut self, expr: &Expr) -> Flow {
        use ExprKind as E;
        Ok(match &expr.kind {
            E::Scalar(int) => Value::Int(*int),
            E::Text(text) => Value::from(&**text),
            E::Format(parts) => self.texts(parts)?.concat().into(),
            E::Tuple(fields) => Value::tuple(self.eval_all(fields)?),
            E::List(items) => list(self.eval_all(items)?),
            E::Map(pairs) => {
                let pairs = pairs.iter().map(|(k, v)| Ok((self.eval(k)?, self.eval(v)?)));
                pairs.collect::<Flow<Map>>()?.into()
            }
            E::Range { start, end, inclusive } => {
                let (start, end) = (self.eval(start)?.int(), self.eval(end)?.int());
                List::Range(IntRange::new(start, end, *inclusive)).into()
            }
            E::Comprehension { clauses, item } => self.comprehension(clauses, item, None)?,

            E::Local(local) => self.locals[local.0].clone(),
            E::Global(global) => self.position.globals[global.0].clone(),
            E::Board => Value::Grid(self.position.board.clone()),
            E::OnlyPiece(kind) => self.only_piece(*kind)?,
            E::Every { kind, at } => {
                let at = self.eval_any(at)?.map(|at| at.point());
                list(self.position.every(*kind, at).into_iter().map(Value::Int))
            }
            E::Item(tuple, field) => self.eval(tuple)?.field(*field),
            E::Attribute(piece, attribute) => {
                let piece = self.reference(piece)?;
                self.attribute(piece, *attribute)?
            }
            E::Index(items, index) => {
                let (items, key) = (self.eval(items)?, self.eval(index)?);
                let Some(item) = items.index(&key)? else {
                    return Err(self.error_about("the map has no key", &key, &index.ty));
                };
                item
            }
            E::Slice(items, indices) => self.eval(items)?.slice(self.eval(indices)?.list())?,

            E::Negate(a) => operate(Operator::Multiply, self.eval(a)?, Value::Int(-1))?,
            E::Not(a) => (!self.holds(a)?).into(),
            E::Arithmetic(operator, a, b) => operate(*operator, self.eval(a)?, self.eval(b)?)?,
            E::Compare(comparison, a, b) => {
                comparison.holds(self.eval(a)?.cmp(&self.eval(b)?)).into()
            }
            E::In(item, items) => {
                let item = self.eval(item)?;
                self.eval(items)?.contains(&item).into()
            }
            E::And(a, b) => (self.holds(a)? && self.holds(b)?).into(),
            E::Or(a, b) => (self.holds(a)? || self.holds(b)?).into(),

            E::Block(statements) => self.eval_all(statements)?.pop().unwrap_or_default(),
            E::Let(binding, value) => {
                let value = self.eval(value)?;
                self.bind(binding, value)?;
                Value::NOTHING
            }
            E::Assign(target, value) => self.assign(target, value)?,
            E::Update(place, operator, value) => self.update(place, *operator, value)?,
            E::Mutate(place, mutation, item) => self.mutate(place, *mutation, item)?,
            E::If { condition, then, otherwise } => match self.holds(condition)? {
                true => self.eval(then)?,
                false => self.eval_any(otherwise)?.unwrap_or_default(),
            },
            E::Match { subject, cases } => self.choose(subject, cases)?,
            E::For { binding, items, body } => {
                for item in self.eval(items)?.items() {
                    self.bind(binding, item)?;
                    if !self.goes_on_after(body)? {
                        break;
                    }
                }
                Value::NOTHING
            }
            E::While { condition, body } => {
                while self.holds(condition)? && self.goes_on_after(body)? {}
                Value::NOTHING
            }
            E::Rounds(rounds) => self.rounds(rounds)?,
            E::Suppose(body) => self.suppose(|this| this.eval(body))?,
            E::Break => return Err(Exit::Break),
            E::Continue => return Err(Exit::Continue),
            E::Return(value) => {
                return Err(Exit::Return(self.eval_any(value)?.unwrap_or_default()));
            }
            E::Require(condition) => match self.holds(condition)? {
                true => Value::NOTHING,
                false => return Err(Exit::Illegal),
            },
            E::Fail { message, at } => return Err(self.failure(message, at)?.into()),
            E::Spawn { kind, at, facing } => {
                let (pos, dir) = (self.eval(at)?.point(), self.eval_any(facing)?);
                self.spawn(*kind, pos, dir.map_or(Point::NORTH, |dir| dir.point()))?
            }

            E::Call(function, args) => {
                let args = self.eval_all(args)?;
                match self.program[*function].role {
                    Role::Move { .. } => self.make_move(*function, &args)?.into(),
                    Role::Fn | Role::Rule | Role::Body => self.call(*function, &args)?,
                }
            }
            E::Builtin(builtin, args) => self.builtin(*builtin, args)?,
            E::Intrinsic(intrinsic, args) => self.intrinsic(*intrinsic, args)?,

            E::Rule(arms) => self.apply(arms)?.into(),
            E::Score(arms) => self.score(arms)?.into(),
            E::Find { pattern, fields } => self.find(pattern, fields)?,
        })
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Flow<bool> {
        Ok(self.eval(condition)?.bool())
    }

    pub(super) fn eval_any(&mut self, expr: &Option<Box<Expr>>) -> Flow<Option<Value>> {
        expr.as_deref().map(|expr| self.eval(expr)).transpose()
    }

    /// Runs the body of a loop once. Gives false after `break`.
    pub(super) fn goes_on_after(&mut self, body: &Expr) -> Flow<bool> {
        match self.eval(body) {
            Ok(_) | Err(Exit::Continue) => Ok(true),
            Err(Exit::Break) => Ok(false),
            Err(exit) => Err(exit),
        }
    }

    fn bind(&mut self, binding: &Binding, value: Value) -> Flow<()> {
        match binding {
            Binding::Ignore => {}
            Binding::Local(local) => self.locals[local.0] = value,
            Binding::Tuple(parts) => {
                parts
                    .iter()
                    .enumerate()
                    .try_for_each(|(i, part)| self.bind(part, value.field(i)))?;
            }
            Binding::List(parts, span) if parts.len() != value.len() => {
                return Err(wrong_length(value.len(), parts.len()).at(*span).into());
            }
            Binding::List(parts, _) => {
                parts
                    .iter()
                    .zip(value.items())
                    .try_for_each(|(part, item)| self.bind(part, item))?;
            }
            Binding::Template(template, holes) => {
                self.fill(holes, template::take_apart(template, value.text(), Code::Run)?);
            }
        }
        Ok(())
    }

    fn fill(&mut self, holes: &[LocalId], values: template::Values) {
        holes.iter().zip(values).for_each(|(hole, value)| self.locals[hole.0] = value);
    }

    fn choose(&mut self, subject: &Expr, cases: &[(Case, Expr)]) -> Flow {
        let value = self.eval(subject)?;
        for (case, body) in cases {
            if self.fits(case, &value)? {
                return self.eval(body);
            }
        }
        let error = self.error_about("no case of this `match` fits", &value, &subject.ty);
        Err(error.or_at(subject.span))
    }

    fn fits(&mut self, case: &Case, value: &Value) -> Flow<bool> {
        match case {
            Case::Any => Ok(true),
            Case::Equal(other) => Ok(self.eval(other)? == *value),
            Case::Within(range) => Ok(self.eval(range)?.contains(value)),
            Case::Tuple(parts) => (parts.iter().enumerate())
                .try_fold(true, |all, (i, part)| Ok(all && self.fits(part, &value.field(i))?)),
            Case::List(parts) => (parts.iter().zip(value.items()))
                .try_fold(parts.len() == value.len(), |all, (part, item)| {
                    Ok(all && self.fits(part, &item)?)
                }),
            Case::Bind(local) => self.bind(&Binding::Local(*local), value.clone()).map(|()| true),
            Case::Template(template, holes) => Ok(template::try_apart(template, value.text())?
                .map(|it| self.fill(holes, it))
                .is_some()),
            Case::Either(cases) => {
                cases.iter().try_fold(false, |any, case| Ok(any || self.fits(case, value)?))
            }
        }
    }

    /// The list of the items, which ends early if one of them is `last`.
    fn comprehension(&mut self, clauses: &[Clause], item: &Expr, last: Option<Value>) -> Flow {
        let mut items = vec![];
        self.gather(clauses, item, &last, &mut items)?;
        Ok(list(items))
    }

    fn gather(
        &mut self,
        clauses: &[Clause],
        item: &Expr,
        last: &Option<Value>,
        items: &mut Vec<Value>,
    ) -> Flow<()> {
        match clauses {
            [] => items.push(self.eval(item)?),
            [Clause::If(condition), inner @ ..] => {
                if self.holds(condition)? {
                    self.gather(inner, item, last, items)?;
                }
            }
            [Clause::For(binding, source), inner @ ..] => {
                for value in self.eval(source)?.items() {
                    self.bind(binding, value)?;
                    self.gather(inner, item, last, items)?;
                    if last.is_some() && items.last() == last.as_ref() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// "The call means the same as on the whole list, but `any` and `all` stop at the first item that
    /// decides."
    fn builtin(&mut self, id: BuiltinId, args: &[Expr]) -> Flow {
        let values = match (id.special, args.first().map(|first| &first.kind)) {
            (
                Some(Special::Any | Special::All),
                Some(ExprKind::Comprehension { clauses, item }),
            ) => {
                let decisive = id.special == Some(Special::Any);
                vec![self.comprehension(clauses, item, Some(decisive.into()))?]
            }
            _ => self.eval_all(args)?,
        };
        let Body::Native(body) = builtins::get(id).body else {
            unreachable!("the checker gives the others forms of their own")
        };
        let types: Vec<_> = args.iter().map(|arg| arg.ty.clone()).collect();
        Ok(body(Call { args: &values, types: &types, threads: Some(1) })?)
    }

    /// "`at` points into the input, if the board came from there."
    fn failure(&mut self, message: &Expr, at: &Option<Box<Expr>>) -> Flow<Diagnostic> {
        let failure = Diagnostic::new(Code::Fail, self.eval(message)?.str());
        let (at, board) = (self.eval_any(at)?, &self.position.board);
        let cell = at.and_then(|at| board.span_of(board.wrap(at.point()), &self.sources));
        Ok(cell.into_iter().fold(failure, Diagnostic::at))
    }

    /// An error that ends with a value, cut short if it is long.
    fn error_about(&self, words: &str, value: &Value, ty: &Type) -> Exit {
        let literal = self.literal(value, ty).unwrap_or_default();
        match literal.char_indices().nth(60) {
            Some((end, _)) => error(format!("{words} {}…", &literal[..end])),
            None => error(format!("{words} {literal}")),
        }
    }
}

pub(super) fn operate(operator: Operator, a: Value, b: Value) -> Flow {
    // Only `*` takes an int and something else, and it does not mind which comes first.
    let is_int_first = matches!(a, Value::Int(_)) && !matches!(b, Value::Int(_));
    let (mut a, b) = if is_int_first { (b, a) } else { (a, b) };
    arithmetic::update(operator, &mut a, &b)?;
    Ok(a)
}
