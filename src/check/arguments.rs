//! The arguments of built-ins. A few are more than a value that is computed at the call.

use super::checker::Checker;
use super::scope::{Meaning, Origin};
use super::ty::{Field, Ty};
use super::typed::{Typed, lower_all};
use super::wording::type_error;
use crate::builtins::{self, Body, Builtin, Scheme};
use crate::ir::{ExprKind, Intrinsic, LocalId, VOID};
use crate::syntax::tokens::tokens;
use crate::syntax::tree::{self, ExprKind as Written, Name};

impl<'a> Checker<'a> {
    pub fn arguments_of(&mut self, name: &Name, arguments: Vec<&'a tree::Expr>) -> Vec<Typed> {
        let mut checked: Vec<Typed> = vec![];
        for (index, argument) in arguments.into_iter().enumerate() {
            let takes = |test: fn(&Builtin, Scheme) -> bool| {
                builtins::named(&name.text).any(|(_, it)| {
                    it.parameters.get(index).is_some_and(|each| test(it, each.scheme))
                })
            };
            checked.push(match &argument.kind {
                _ if takes(|it, _| {
                    matches!(it.body, Body::Intrinsic(Intrinsic::Reachable | Intrinsic::OnCheapest))
                }) =>
                {
                    self.deferred(name, argument)
                }
                _ if takes(|_, scheme| matches!(scheme, Scheme::Walked(_))) => {
                    self.walked(argument)
                }
                // Until the overload is chosen, it has the type of the cells that it leaves out.
                Written::Not(cells)
                    if takes(|_, scheme| matches!(scheme, Scheme::Cells))
                        && checked.first().is_none_or(|first| first.ty.item().is_none()) =>
                {
                    let cells = self.value(cells);
                    let ty = cells.ty.clone();
                    Typed::new(ExprKind::Not(cells.boxed()), ty, argument.span)
                }
                Written::Comprehension(written)
                    if let Some(key) = &written.order
                        && let Some(help) = without_order(&name.text)
                        && written.value.is_none()
                        && index == 0 =>
                {
                    let error = type_error(format!("`{}` would ignore this `by`", name.text));
                    self.value(argument);
                    self.refuse(key.span, error.with_help(help))
                }
                _ => self.value(argument),
            });
        }
        checked
    }

    /// An expression that a search reads in each position, as the call of a function of its own.
    /// That function's parameters are the locals that the expression's text names.
    fn deferred(&mut self, name: &Name, read: &'a tree::Expr) -> Typed {
        let local = |word| match self.scope.meaning(word) {
            Some(Meaning::Local(local)) => Some((word, local)),
            _ => None,
        };
        let words = tokens(self.sources.text(read.span)).map(|token| token.text);
        let mut named: Vec<(&'a str, LocalId)> = words.filter_map(local).collect();
        named.sort();
        named.dedup();
        let variables: Vec<_> = named
            .iter()
            .map(|&(_, local)| &self.scope.locals[local.0])
            .map(|it| (it.span, it.ty.known()))
            .collect();

        let function = self.reserve(&name.text, read.span);
        let ty = self.define(function, self.scope.layer, &[], |this| {
            for (&(word, _), (span, ty)) in named.iter().zip(variables) {
                let parameter = this.scope.add(word, span, ty, Origin::Parameter);
                this.scope.bind(word, Meaning::Local(parameter));
            }
            this.value(read)
        });
        let defined = &mut self.program.functions[function.0];
        defined.parameters = named.len();
        let piece = defined.body.search(|part| {
            matches!(part.kind, ExprKind::Local(it) if it.0 < named.len() && part.ty.holds_piece())
        });
        if let Some(piece) = piece.map(|piece| piece.span) {
            let message = format!("`{}` cannot follow one piece through a search", name.text);
            let help = "pieces that are alike are interchangeable: read a kind's only piece, or \
                all of them with `every`";
            return self.refuse(piece, type_error(message).with_help(help));
        }
        if let Ty::Unsure = ty {
            return Typed::unsure(read.span);
        }
        let arguments = named.iter().map(|&(_, local)| self.local(local, read.span));
        Typed::new(ExprKind::Call(function, lower_all(arguments)), ty, read.span)
    }
}

/// What to write instead, for a built-in to which the order of its items makes no difference.
fn without_order(builtin: &str) -> Option<&'static str> {
    Some(match builtin {
        "min" => "the least by a key is `first(x for x in xs by KEY)`",
        "max" => "the greatest by a key is `last(x for x in xs by KEY)`",
        "sorted" => "leave `sorted` out: `[x for x in xs by KEY]` is in order already",
        "set" | "tally" | "sum" | "product" | "count" | "len" | "any" | "all" => {
            "leave the `by` out"
        }
        _ => return None,
    })
}

/// Makes `not CELLS` a tuple of all that it leaves out, which among chars includes `void`.
pub(super) fn spell_out_not(argument: Typed, cell: &Ty) -> Typed {
    let span = argument.span;
    let cells = match argument.kind {
        ExprKind::Not(cells) if !matches!(argument.ty, Ty::Bool) => {
            Typed::new(cells.kind, argument.ty, cells.span)
        }
        _ => return argument,
    };
    let void = ExprKind::List(lower_all([Typed::scalar(VOID, Ty::Char, span)]));
    let void = matches!(cell, Ty::Char).then(|| Typed::new(void, Ty::list(Ty::Char), span));
    let left_out: Vec<_> = [cells].into_iter().chain(void).collect();
    let ty = Ty::tuple(left_out.iter().map(|it| Field { name: None, ty: it.ty.clone() }));
    Typed::new(ExprKind::Tuple(lower_all(left_out)), ty, span)
}
