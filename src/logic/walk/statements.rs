//! Blocks, bindings, choices and loops.

use super::Walker;
use super::flow::Jump;
use crate::formats::template;
use crate::ir::{Binding, Case, Expr, ExprKind, LocalId, Rounds, RoundsForm};
use crate::logic::algebra::{Flow, Item, Stop, Sym};
use crate::logic::circuit::Bit;
use crate::source::Code;
use crate::world::Text;

/// What to do with a branch of an `if` or a `match`: evaluate it, or split it into rules.
type Take<'t, 'p, W> = &'t mut dyn FnMut(&mut W, &'p Expr) -> Flow;

impl<'p> Walker<'_, 'p> {
    pub(super) fn block(
        &mut self,
        statements: &'p [Expr],
        finish: impl FnOnce(&mut Self, &'p Expr) -> Flow,
    ) -> Flow {
        let Some((last, others)) = statements.split_last() else { return Ok(Sym::NOTHING) };
        let outer = self.frame.vars.len();
        let outcome = others.iter().try_for_each(|statement| self.eval(statement).map(drop));
        let outcome = outcome.and_then(|()| finish(self, last));
        self.frame.vars.truncate(outer);
        outcome
    }

    pub(super) fn declare(&mut self, binding: &Binding, value: &'p Expr) -> Flow {
        let value = self.eval(value)?;
        self.bind(binding, value)?;
        let function = &self.program[self.frame.function];
        self.frame.vars.extend(binding.locals().into_iter().filter(|&it| function[it].mutable));
        Ok(Sym::NOTHING)
    }

    pub(super) fn bind(&mut self, binding: &Binding, value: Sym) -> Flow<()> {
        match binding {
            Binding::Ignore => {}
            Binding::Local(local) => self.frame.locals[local.0] = value,
            Binding::Tuple(parts) => {
                let fields = parts.iter().zip(self.algebra.fields(&value)?);
                fields.into_iter().try_for_each(|(part, field)| self.bind(part, field))?;
            }
            Binding::List(parts, _) => {
                let (fits, items) = self.unpacked(&value, parts.len())?;
                self.algebra.fail_if(!fits)?;
                parts.iter().zip(items).try_for_each(|(part, item)| self.bind(part, item.value))?;
            }
            Binding::Template(template, holes) => {
                let values = template::take_apart(template, known_text(&value)?, Code::Run);
                let values = self.algebra.given(values)?;
                self.fill_holes(holes, values);
            }
        }
        Ok(())
    }

    /// Whether a list has just `length` items, and those.
    fn unpacked(&mut self, list: &Sym, length: usize) -> Flow<(Bit, Vec<Item>)> {
        let items = self.algebra.items(list)?;
        let items = self.algebra.closed_up(&items, length + 1)?;
        let has = |index: usize| items.get(index).map_or(Bit::FALSE, |item| item.is_there);
        let has_enough = length.checked_sub(1).map_or(Bit::TRUE, has);
        Ok((self.algebra.circuit.and(has_enough, !has(length)), items))
    }

    fn fill_holes(&mut self, holes: &[LocalId], values: template::Values) {
        holes.iter().zip(values).for_each(|(hole, value)| self.frame.locals[hole.0] = value.into());
    }

    /// An `if` or a `match`.
    pub(super) fn choice(&mut self, expr: &'p Expr, take: Take<'_, 'p, Self>) -> Flow {
        match &expr.kind {
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.truth(condition)?;
                self.fork(condition, |this, holds| {
                    let branch = if holds { Some(&**then) } else { otherwise.as_deref() };
                    branch.map_or(Ok(Sym::NOTHING), |branch| take(this, branch))
                })
            }
            ExprKind::Match { subject, cases } => {
                let subject = self.eval(subject)?;
                let (mut is_open, mut branches) = (Bit::TRUE, vec![]);
                for (case, body) in cases {
                    if is_open != Bit::FALSE {
                        let fits = self.fits(case, &subject)?;
                        branches.push((self.algebra.circuit.and(is_open, fits), Some(body)));
                        is_open = self.algebra.circuit.and(is_open, !fits);
                    }
                }
                branches.push((is_open, None));
                self.branch(branches, |this, body| match body {
                    Some(body) => take(this, body),
                    None => this.algebra.fail(),
                })
            }
            _ => unreachable!("only these two choose"),
        }
    }

    /// It also binds the case's names, which no other case has.
    fn fits(&mut self, case: &'p Case, value: &Sym) -> Flow<Bit> {
        let (mut fits, parts) = match case {
            Case::Any => return Ok(Bit::TRUE),
            Case::Equal(other) => {
                return self.eval(other).and_then(|it| self.algebra.equal(&it, value));
            }
            Case::Within(range) => {
                return self.eval(range).and_then(|range| self.algebra.contains(&range, value));
            }
            Case::Bind(local) => {
                self.frame.locals[local.0] = value.clone();
                return Ok(Bit::TRUE);
            }
            Case::Template(template, holes) => {
                let values =
                    self.algebra.given(template::try_apart(template, known_text(value)?))?;
                return Ok(Bit::constant(values.map(|it| self.fill_holes(holes, it)).is_some()));
            }
            Case::Either(cases) => return self.fits_either(cases, &case.locals(), value),
            Case::Tuple(parts) => (Bit::TRUE, parts.iter().zip(self.algebra.fields(value)?)),
            Case::List(parts) => {
                let (fits, items) = self.unpacked(value, parts.len())?;
                (fits, parts.iter().zip(items.into_iter().map(|it| it.value).collect::<Vec<_>>()))
            }
        };
        for (part, value) in parts {
            if fits != Bit::FALSE {
                let also = self.fits(part, &value)?;
                fits = self.algebra.circuit.and(fits, also);
            }
        }
        Ok(fits)
    }

    /// The first that fits gives the `names` their values.
    fn fits_either(&mut self, cases: &'p [Case], names: &[LocalId], value: &Sym) -> Flow<Bit> {
        let (mut any, mut bound) = (Bit::FALSE, vec![vec![]; names.len()]);
        for case in cases {
            let fits = if any == Bit::TRUE { Bit::FALSE } else { self.fits(case, value)? };
            let is_first = self.algebra.circuit.and(fits, !any);
            for (name, values) in names.iter().zip(&mut bound) {
                values.push((is_first, self.frame.locals[name.0].clone()));
            }
            any = self.algebra.circuit.or(any, fits);
        }
        for (name, values) in names.iter().zip(bound) {
            if values.iter().any(|value| value.0 != Bit::FALSE) {
                self.frame.locals[name.0] = self.algebra.choose_any(values)?;
            }
        }
        Ok(any)
    }

    pub(super) fn for_loop(&mut self, binding: &Binding, items: &'p Expr, body: &'p Expr) -> Flow {
        let order = self.order_of_rules(body);
        let items = self.walked(items, order)?;
        self.rounds(items, |this, Item { is_there, value }| {
            this.only_if(is_there, |this| {
                this.bind_in_loop(binding, value.clone())?;
                this.eval(body).map(drop)
            })
        })
    }

    pub(super) fn while_loop(&mut self, condition: &'p Expr, body: &'p Expr) -> Flow {
        let (began_at, exits) = (self.algebra.circuit.size, self.frame.exits.len());
        self.rounds(std::iter::repeat(()), |this, ()| {
            // Some boards have left it, and the others may never be seen to.
            if this.frame.exits.len() > exits {
                this.check_for_an_end(began_at)?;
            }
            let goes_on = this.truth(condition)?;
            this.only_if(!goes_on, |this| this.jump(Jump::Break, Sym::NOTHING))?;
            this.eval(body).map(drop)
        })
    }

    pub(super) fn repeat(&mut self, rounds: &'p Rounds) -> Flow {
        let RoundsForm::Repeat(count) = &rounds.form else {
            return Err(Stop::beyond("runs until nothing changes", super::calls::WITH_AN_END));
        };
        let count = self.eval(count)?;
        let all = self.algebra.range(Sym::NOTHING, count, false)?;
        let all = self.algebra.items(&all)?;
        self.rounds(all.iter(), |this, round| {
            this.only_if(round.is_there, |this| this.eval(&rounds.body).map(drop))
        })
    }
}

fn known_text(text: &Sym) -> Flow<&Text> {
    let refusal = Stop::beyond("takes open cells apart by a template", "compare the cells instead");
    text.known().map(|text| text.text()).ok_or(refusal)
}
