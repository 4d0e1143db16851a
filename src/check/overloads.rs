//! Calls of built-ins: finds the signature that the arguments fit.

use super::arguments::spell_out_not;
use super::checker::Checker;
use super::habits;
use super::schemes::{Fit, Fitting};
use super::scope::Origin;
use super::survey::Note;
use super::ty::Ty;
use super::typed::{Typed, lower_all};
use super::wording::{listed, name_error, type_error};
use crate::builtins::{self, Body, Builtin, DefaultValue, Scheme};
use crate::ir::{Binding, BuiltinId, Clause, ExprKind, Intrinsic, Special};
use crate::source::{Diagnostic, Span};
use crate::syntax::tree::Name;

type Overload = (BuiltinId, &'static Builtin);

impl<'a> Checker<'a> {
    pub fn call_builtin(
        &mut self,
        name: &'a Name,
        arguments: Vec<Typed>,
        is_method: bool,
        span: Span,
    ) -> Typed {
        if let Some(error) = self.refusal_for_fill(&name.text) {
            return self.refuse(span, error);
        }
        let takes_them = |(_, builtin): &Overload| counts(builtin).contains(&arguments.len());
        let overloads: Vec<Overload> = builtins::named(&name.text).filter(takes_them).collect();
        if overloads.is_empty() {
            return self.refuse(span, self.wrong_count(name, &arguments, is_method));
        }
        let cell = match overloads[0].1.body {
            Body::Intrinsic(Intrinsic::Around) => Some(self.cell_type("`around`", span)),
            Body::Intrinsic(Intrinsic::Load) => Some(self.cell_type("`load`", span)),
            Body::Intrinsic(Intrinsic::Put | Intrinsic::Solutions) => {
                Some(self.cell_type("`fill`", span))
            }
            _ => None,
        };
        if arguments.iter().map(|each| &each.ty).chain(&cell).any(Ty::is_unsure) {
            return Typed::unsure(span);
        }
        let fit = |builtin| Fitting::of(builtin, &arguments, cell.clone());
        let outcomes: Vec<Fit> =
            overloads.iter().map(|(_, builtin)| fit(builtin).withdrawn()).collect();
        let mut possible = outcomes
            .iter()
            .zip(&overloads)
            .filter(|(fit, _)| !matches!(fit, Fit::Fails(_) | Fit::Yields));
        let (id, builtin) = match (possible.next(), possible.next()) {
            (Some((Fit::Exact, &overload)), _) | (Some((Fit::Guessed, &overload)), None) => {
                overload
            }
            (Some(_), _) => return Typed::unsure(span),
            (None, _) if outcomes.iter().any(|fit| matches!(fit, Fit::Yields)) => {
                return Typed::unsure(span);
            }
            (None, _) => {
                return self.refuse(span, self.misfit(&overloads, &outcomes, &arguments, cell));
            }
        };
        self.note(name.span, || Note::Builtin(builtin));
        let fitting = fit(builtin);
        if fitting.orders_pieces() {
            let name = builtin.name;
            let message =
                format!("`{name}` cannot take pieces: they have no order, and are no keys");
            let help = "use their places, as in `[p.pos for p in pieces]`";
            return self.refuse(span, type_error(message).with_help(help));
        }
        let (result, cell) = (fitting.ty(builtin.result), fitting.ty(Scheme::C));
        let arguments = arguments.into_iter().map(|each| spell_out_not(each, &cell)).collect();
        self.builtin_call((id, builtin), arguments, result, span)
    }

    fn builtin_call(
        &mut self,
        (id, builtin): Overload,
        mut arguments: Vec<Typed>,
        result: Ty,
        span: Span,
    ) -> Typed {
        let defaults =
            builtin.parameters.iter().skip(arguments.len()).filter_map(|each| each.default);
        arguments.extend(defaults.map(|default| default_value(default, span)));
        let kind = match builtin.body {
            // Only the interpreter can describe a piece, as it does for an interpolation.
            Body::Native(_)
                if id.special == Some(Special::Text) && arguments[0].ty.holds_piece() =>
            {
                ExprKind::Format(lower_all(arguments))
            }
            Body::Native(_) => {
                if id.special == Some(Special::Join) && arguments[0].ty.holds_piece() {
                    let items = arguments.remove(0);
                    arguments.insert(0, self.texts_of(items));
                }
                ExprKind::Builtin(id, lower_all(arguments))
            }
            Body::Mutation(mutation) => {
                let Some(place) = self.place(arguments.remove(0)) else {
                    return Typed::unsure(span);
                };
                ExprKind::Mutate(place, mutation, arguments.pop().map(Typed::boxed))
            }
            Body::Intrinsic(Intrinsic::Around) => {
                let Some(here) = self.scope.flow.here else {
                    let error = name_error("`around` means nothing outside an arm");
                    let help = "elsewhere, write \
                        `count(q for q in board.neighbours(p, compass) if board[q] == …)`";
                    return self.refuse(span, error.with_help(help));
                };
                arguments.insert(0, self.local(here, span));
                ExprKind::Intrinsic(Intrinsic::Around, lower_all(arguments))
            }
            Body::Intrinsic(Intrinsic::Put) => ExprKind::Call(self.put(), lower_all(arguments)),
            Body::Intrinsic(intrinsic) => ExprKind::Intrinsic(intrinsic, lower_all(arguments)),
        };
        Typed::new(kind, result, span)
    }

    /// `["{item}" for item in items]`.
    fn texts_of(&mut self, items: Typed) -> Typed {
        let (span, ty) = (items.span, items.ty.item().unwrap_or(Ty::Unsure));
        let local = self.scope.add("_", span, ty, Origin::Loop);
        let text = ExprKind::Format(vec![self.local(local, span).lower()]);
        let item = Typed::new(text, Ty::Text, span).boxed();
        let clauses = vec![Clause::For(Binding::Local(local), items.lower())];
        Typed::new(ExprKind::Comprehension { clauses, item }, Ty::list(Ty::Text), span)
    }

    fn wrong_count(&self, name: &Name, arguments: &[Typed], is_method: bool) -> Diagnostic {
        let overloads: Vec<_> = builtins::named(&name.text).collect();
        let mut takes: Vec<usize> =
            overloads.iter().flat_map(|(_, builtin)| counts(builtin)).collect();
        takes.sort();
        takes.dedup();
        let noun = if takes == [1] { "argument" } else { "arguments" };
        let takes = takes.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        let counting = if is_method { ", counting what is before the `.`" } else { "" };
        let (name, given) = (&name.text, arguments.len());
        let message = format!("`{name}` takes {takes} {noun}, but is given {given}{counting}");
        let help = habits::arguments(name, arguments).map(String::from);
        type_error(message).with_help(help.unwrap_or_else(|| signatures(&overloads)))
    }

    /// Blames the argument at which the overloads that got furthest failed.
    fn misfit(
        &self,
        overloads: &[Overload],
        outcomes: &[Fit],
        arguments: &[Typed],
        cell: Option<Ty>,
    ) -> Diagnostic {
        let failed_at = |fit: &Fit| if let Fit::Fails(index) = fit { *index } else { 0 };
        let index = outcomes.iter().map(failed_at).max().unwrap_or(0);
        let argument = &arguments[index];
        let (mut wanted, mut conversion) = (vec![], None);
        for ((_, builtin), _) in
            overloads.iter().zip(outcomes).filter(|(_, fit)| failed_at(fit) == index)
        {
            let fitting = Fitting::of(builtin, arguments, cell.clone());
            let scheme = builtin.parameters[index].scheme;
            let description = fitting.described(scheme, &self.program.kinds);
            if !wanted.contains(&description) {
                wanted.push(description);
            }
            conversion =
                conversion.or_else(|| self.conversion_help(argument, &fitting.example(scheme)));
            fitting.withdrawn();
        }
        let (name, found) = (overloads[0].1.name, self.a(&argument.ty));
        let help = habits::arguments(name, arguments).map(String::from).or(conversion);
        type_error(format!("`{name}` needs {} here, but this is {found}", wanted.join(" or ")))
            .label(argument.span, found)
            .with_help(help.unwrap_or_else(|| signatures(overloads)))
    }
}

/// How many arguments a built-in takes.
fn counts(builtin: &Builtin) -> std::ops::RangeInclusive<usize> {
    match builtin.parameters {
        [before @ .., last] if matches!(last.scheme, Scheme::Rest) => before.len()..=usize::MAX,
        all => all.iter().filter(|each| each.default.is_none()).count()..=all.len(),
    }
}

fn signatures(overloads: &[Overload]) -> String {
    let all: Vec<_> = overloads.iter().map(|(_, builtin)| builtin.signature()).collect();
    format!("it is {}", listed(&all, "or"))
}

fn default_value(default: DefaultValue, span: Span) -> Typed {
    match default {
        DefaultValue::Int(int) => Typed::scalar(int, Ty::Int, span),
        DefaultValue::Text(text) => Typed::text(text, span),
        DefaultValue::Orthogonal | DefaultValue::Compass => Typed::scalar(0, Ty::Unit, span),
    }
}
