//! The arguments of built-ins. A few are more than a value that is computed at the call.

use super::checker::Checker;
use super::scope::{Meaning, Origin};
use super::ty::Ty;
use super::typed::{Typed, lower_all};
use super::wording::type_error;
use crate::builtins::{self, Body};
use crate::ir::{ExprKind, Intrinsic, LocalId};
use crate::syntax::tokens::tokens;
use crate::syntax::tree::{self, Name};

impl<'a> Checker<'a> {
    pub fn arguments_of(&mut self, name: &Name, arguments: Vec<&'a tree::Expr>) -> Vec<Typed> {
        let body = builtins::named(&name.text).next().map(|(_, builtin)| builtin.body);
        match (body, &arguments[..]) {
            (Some(Body::Intrinsic(Intrinsic::Reachable | Intrinsic::OnCheapest)), [read]) => {
                vec![self.deferred(name, read)]
            }
            _ => self.values(arguments),
        }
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
