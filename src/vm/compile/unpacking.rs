//! Taking values apart: the bindings of `let` and `for`, and the cases of `match`.

use std::sync::Arc;

use super::{Compiler, Label};
use crate::ir::{Binding, Case, Comparison, Expr, ExprKind, LocalId, Template, Type};
use crate::vm::code::{Class, Op, Operand, Task};

impl Compiler<'_> {
    pub(super) fn bind_expr(&mut self, binding: &Binding, value: &Expr) {
        match (binding, &value.kind) {
            (Binding::Ignore, _) => self.discard(value),
            (Binding::Local(local), _) => {
                let to = self.declare(*local);
                self.take(value, to);
            }
            (Binding::Tuple(parts), ExprKind::Tuple(values)) if !binding.may_misfit() => {
                parts.iter().zip(values).for_each(|(part, value)| self.bind_expr(part, value));
            }
            _ => {
                binding.locals().into_iter().for_each(|local| _ = self.declare(local));
                self.scoped(|c| {
                    let is_taken = c.moved(value).is_some() && value.ty.holds_collection();
                    let whole = if is_taken { c.fresh(value) } else { c.operand(value) };
                    c.unpack(binding, whole, &value.ty);
                });
            }
        }
    }

    /// Gives the parts of `from` to locals that are declared already.
    pub(super) fn unpack(&mut self, binding: &Binding, from: Operand, ty: &Type) {
        match binding {
            Binding::Ignore => {}
            Binding::Local(local) => self.copy(self.local(*local), from),
            Binding::Template(template, holes) => {
                self.task(self.take_apart(from, template, holes, true))
            }
            Binding::List(parts, span) => {
                let fits = self.label();
                self.scoped_at(*span, |c| {
                    c.jump_on_length(from, parts.len(), true, fits);
                    c.task(Task::WrongLength { list: from, wanted: parts.len() });
                });
                self.place(fits);
                for (index, part) in parts.iter().enumerate() {
                    self.scoped(|c| {
                        let (item, ty) = c.list_part(from, ty, index);
                        c.unpack(part, item, ty);
                    });
                }
            }
            Binding::Tuple(_) if self.unpack_leaves(binding, from, ty) => {}
            Binding::Tuple(parts) => {
                for (index, (part, field)) in parts.iter().zip(ty.fields()).enumerate() {
                    match part {
                        Binding::Ignore => {}
                        Binding::Local(local) => {
                            self.typed_field(self.local(*local), from, ty, index)
                        }
                        _ => {
                            let inner = self.reserve_for(&field.ty);
                            self.typed_field(inner, from, ty, index);
                            self.unpack(part, inner, &field.ty);
                        }
                    }
                }
            }
        }
    }

    pub(super) fn match_cases(
        &mut self,
        subject: &Expr,
        cases: &[(Case, Expr)],
        to: Option<Operand>,
    ) {
        let (is_guessed, end) = (self.guessed.contains(&subject.id), self.label());
        let is_fixed = matches!(subject.kind, ExprKind::Local(_)) && !self.may_change(subject);
        let value = match is_guessed {
            true => self.reserve(Class::Word),
            false if is_fixed => self.operand(subject),
            false => self.fresh(subject),
        };
        for (index, (case, body)) in cases.iter().enumerate() {
            let unfit = self.label();
            case.locals().into_iter().for_each(|local| _ = self.declare(local));
            match value {
                Operand::Word(_) if is_guessed && index + 1 == cases.len() => {}
                Operand::Word(to) if is_guessed => {
                    self.task(Task::Guess { to });
                    self.jump_on(to, false, unfit);
                }
                _ => self.test_case(case, value, &subject.ty, unfit),
            }
            if let (Operand::Boxed(first), false) = (value, is_fixed) {
                self.emit(Op::Clear { first, count: 1 });
            }
            self.compute_or_discard(body, to);
            self.jump(end);
            self.place(unfit);
        }
        self.span = subject.span;
        self.task(Task::Complain {
            before: "no case of this `match` fits",
            value,
            ty: subject.ty.clone(),
            help: "a last case `_ -> …` takes all that is left",
        });
        self.place(end);
    }

    /// Jumps to `unfit` unless `case` fits `value`.
    fn test_case(&mut self, case: &Case, value: Operand, ty: &Type, unfit: Label) {
        self.scoped(|c| match case {
            Case::Any => {}
            Case::Equal(text) if let Some(fits) = c.outcome(text) => c.jump_on(fits, false, unfit),
            Case::Equal(expected) => match (value, c.constant_int(expected).map(i128::from)) {
                (Operand::Word(a), Some(b)) => c.jump_within(a, (b, b), false, unfit),
                _ => {
                    let to = c.words(1);
                    c.scoped(|c| {
                        let b = c.operand(expected);
                        c.emit(Op::Compare { to, comparison: Comparison::Equal, a: value, b });
                    });
                    c.jump_on(to, false, unfit);
                }
            },
            Case::Within(range) => {
                let item = c.as_word(value);
                c.among(item, range, false, unfit);
            }
            Case::Tuple(cases) => {
                for (index, (case, field)) in cases.iter().zip(ty.fields()).enumerate() {
                    let part = c.reserve(Class::of(&field.ty));
                    c.typed_field(part, value, ty, index);
                    c.test_case(case, part, &field.ty, unfit);
                }
            }
            Case::List(cases) => {
                c.jump_on_length(value, cases.len(), false, unfit);
                for (index, case) in cases.iter().enumerate() {
                    let (item, ty) = c.list_part(value, ty, index);
                    c.test_case(case, item, ty, unfit);
                }
            }
            Case::Bind(local) => c.copy(c.local(*local), value),
            Case::Template(template, holes) => {
                c.task_or_jump(c.take_apart(value, template, holes, false), unfit)
            }
            Case::Either(cases) => {
                let fits = c.label();
                for case in cases {
                    let next = c.label();
                    c.test_case(case, value, ty, next);
                    c.jump(fits);
                    c.place(next);
                }
                c.jump(unfit);
                c.place(fits);
            }
        });
    }

    /// Jumps to `label` if the list having this length is `when`.
    fn jump_on_length(&mut self, items: Operand, length: usize, when: bool, label: Label) {
        let to = self.words(1);
        self.emit(Op::Length { to, items });
        self.jump_within(to, (length as i128, length as i128), when, label);
    }

    /// An item of a list of type `ty` that is known to be there, and its type.
    fn list_part<'t>(&mut self, list: Operand, ty: &'t Type, index: usize) -> (Operand, &'t Type) {
        let item = ty.item().unwrap_or(&Type::Never);
        let (to, at) = (self.reserve_for(item), self.words(1));
        self.emit(Op::Load { to: at, value: index as i64 });
        self.emit(Op::ListItem { to, list, index: at });
        (to, item)
    }

    fn take_apart(
        &self,
        text: Operand,
        template: &Arc<Template>,
        holes: &[LocalId],
        must: bool,
    ) -> Task {
        let holes = holes.iter().map(|&hole| self.local(hole)).collect();
        Task::TakeApart { text, template: template.clone(), holes, must }
    }
}
