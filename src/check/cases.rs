//! The cases of a `match`, and the names that they bind.

use super::bindings::hole_type;
use super::checker::Checker;
use super::constants;
use super::scope::{Meaning, Origin};
use super::ty::Ty;
use super::wording::{name_error, type_error};
use crate::ir::{Case, LocalId};
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind as Written};

/// The names that the alternatives of one arm bind.
#[derive(Default)]
struct Bound<'a> {
    /// Those of the first alternative, which every later one shares.
    shared: Vec<(&'a str, LocalId)>,
    /// Those of the alternative in hand.
    own: Vec<(&'a str, LocalId)>,
}

impl<'a> Checker<'a> {
    /// The alternatives before one `->`. Leaves their names in scope.
    pub fn cases(&mut self, alternatives: &'a [tree::Expr], subject: &Ty) -> Case {
        let (mut bound, mut cases) = (Bound::default(), vec![]);
        for (index, written) in alternatives.iter().enumerate() {
            cases.push(self.case(written, subject, false, &mut bound));
            let mut own = std::mem::take(&mut bound.own);
            own.sort();
            if index == 0 {
                bound.shared = own;
            } else if own != bound.shared {
                let error = name_error("the cases on both sides of `|` must bind the same names");
                let error = error
                    .label(written.span, "these differ")
                    .label(alternatives[0].span, "from these");
                self.report(
                    error.with_help("write `_` for what only one has, or give each its own `->`"),
                );
            }
        }
        bound
            .shared
            .into_iter()
            .for_each(|(name, local)| self.scope.bind(name, Meaning::Local(local)));
        if cases.len() == 1 { cases.remove(0) } else { Case::Either(cases) }
    }

    /// Within a list that `unpacks`, a bare name is bound and not read.
    fn case(
        &mut self,
        case: &'a tree::Expr,
        subject: &Ty,
        unpacks: bool,
        bound: &mut Bound<'a>,
    ) -> Case {
        let role = "a case of this `match`";
        match &case.kind {
            Written::Blank => Case::Any,
            Written::Name(name) if unpacks => {
                Case::Bind(self.case_local(name, case.span, subject.known(), bound))
            }
            Written::Template(written) => {
                let template = self.template(written, subject);
                let local = |(name, hole): (&'a tree::Name, _)| {
                    self.case_local(&name.text, name.span, hole_type(hole), bound)
                };
                Case::Template(template, written.holes().map(local).collect())
            }
            Written::Range { .. } if !matches!(subject.known(), Ty::List(_)) => {
                Case::Within(self.expect(case, &Ty::list(subject.known()), role).lower())
            }
            Written::Tuple(parts) if parts.iter().all(|part| part.name.is_none()) => {
                let types = self.unpacked(subject, parts.len(), case.span, Origin::Match);
                let cases = parts
                    .iter()
                    .zip(&types)
                    .map(|(part, ty)| self.case(&part.value, ty, unpacks, bound));
                Case::Tuple(cases.collect())
            }
            Written::List(items) if unpacks || self.is_no_value(case) => {
                let item = self.unpacked_item(subject, case.span);
                Case::List(items.iter().map(|each| self.case(each, &item, true, bound)).collect())
            }
            _ if self.undeclared(case) == Some("default") => {
                let error = name_error("no value is named `default`").at(case.span);
                self.report(error.with_help("the case that fits anything is `_`"));
                Case::Any
            }
            _ => Case::Equal(self.expect(case, subject, role).lower()),
        }
    }

    /// Whether a case can only be meant to unpack: it has a `_`, a template or a new name in it.
    fn is_no_value(&self, case: &'a tree::Expr) -> bool {
        match &case.kind {
            Written::Blank | Written::Template(_) => true,
            Written::List(items) => items.iter().any(|item| self.is_no_value(item)),
            Written::Tuple(parts) => parts.iter().any(|part| self.is_no_value(&part.value)),
            _ => self.undeclared(case).is_some_and(|name| {
                matches!(constants::named(name), None | Some(constants::Value::OfMatch))
            }),
        }
    }

    fn case_local(&mut self, name: &'a str, span: Span, ty: Ty, bound: &mut Bound<'a>) -> LocalId {
        let named = |all: &[(&str, LocalId)]| all.iter().find(|it| it.0 == name).map(|it| it.1);
        if let Some(first) = named(&bound.own) {
            let error =
                name_error(format!("two parts are named `{name}`")).label(span, "named again");
            let error = error.label(self.scope.locals[first.0].span, "first named here");
            self.report(error.with_help("rename one"));
            return first;
        }
        let local = named(&bound.shared)
            .unwrap_or_else(|| self.scope.add(name, span, ty.clone(), Origin::Case));
        let first = &self.scope.locals[local.0];
        if !first.ty.unify(&ty) {
            let error = type_error(format!("`{name}` must have one type on both sides of `|`"));
            self.report(error.label(span, self.a(&ty)).label(first.span, self.a(&first.ty)));
        }
        self.note_local(span, local);
        bound.own.push((name, local));
        local
    }
}
