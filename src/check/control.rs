//! Branches, loops and the ways out of them.

use super::checker::Checker;
use super::habits::{IF_BRANCH, MATCH_CASE};
use super::scope::Origin;
use super::ty::Ty;
use super::typed::{Typed, Want, lower_all};
use super::wording::{invalid, type_error};
use crate::ir::{ExprKind, Rounds, RoundsForm};
use crate::source::Span;
use crate::syntax::tree::{self, DeclarationKind as Declaration};

/// The branches of one `if` or `match`, which must agree on a type.
struct Branches<'w> {
    want: Want<'w>,
    role: &'static str,
    /// Of those so far.
    ty: Ty,
}

impl<'w> Branches<'w> {
    fn new(want: Want<'w>, role: &'static str) -> Self {
        Branches { want, role, ty: Ty::Never }
    }

    fn check<'a>(&mut self, checker: &mut Checker<'a>, block: &'a tree::Block) -> Typed {
        let want = match self.want {
            Want::Value if !matches!(self.ty, Ty::Never) => Want::Type(&self.ty, self.role),
            want => want,
        };
        let branch = checker.block(block, want);
        self.ty = if self.ty.unify(&branch.ty) { self.ty.merged(&branch.ty) } else { Ty::Unit };
        branch
    }
}

impl<'a> Checker<'a> {
    pub fn conditional(
        &mut self,
        branches: &'a [(tree::Expr, tree::Block)],
        otherwise: Option<&'a tree::Block>,
        want: Want<'_>,
        span: Span,
    ) -> Typed {
        let lacks_value = otherwise.is_none() && matches!(want, Want::Value | Want::Type(..));
        let want = match otherwise {
            Some(_) => want,
            None if lacks_value => Want::Anything,
            None => Want::Nothing,
        };
        let mut all = Branches::new(want, IF_BRANCH);
        let branch =
            |(condition, body): &'a (_, _)| (self.condition(condition), all.check(self, body));
        let branches: Vec<_> = branches.iter().map(branch).collect();
        let otherwise = otherwise.map(|block| all.check(self, block));
        if lacks_value {
            let error =
                type_error("this `if` has no `else`, so it gives nothing where a value is needed");
            let help =
                "add `else { … }`, or a line after the `if`, with the value for the other case";
            return self.refuse(self.head(span), error.with_help(help));
        }
        let ty = if otherwise.is_some() { all.ty } else { Ty::Unit };
        let nested = branches.into_iter().rfold(otherwise, |otherwise, (condition, then)| {
            let span = condition.span.to(span);
            let otherwise = otherwise.map(Typed::boxed);
            let kind = ExprKind::If { condition: condition.boxed(), then: then.boxed(), otherwise };
            Some(Typed::new(kind, ty.clone(), span))
        });
        Typed { span, ..nested.expect("an `if` has a branch") }
    }

    pub fn selection(
        &mut self,
        subject: &'a tree::Expr,
        arms: &'a [tree::MatchArm],
        want: Want<'_>,
        span: Span,
    ) -> Typed {
        let subject = self.value(subject);
        if arms.is_empty() {
            let error = invalid("this `match` has no cases, so none can fit");
            let help = "write them as in `match c { 'a' -> 1; _ -> 0 }`";
            return self.refuse(span, error.with_help(help));
        }
        let mut all = Branches::new(want, MATCH_CASE);
        let cases = arms.iter().map(|arm| {
            self.scoped(|this| {
                (this.cases(&arm.cases, &subject.ty), all.check(this, &arm.body).lower())
            })
        });
        let cases = cases.collect();
        Typed::new(ExprKind::Match { subject: subject.boxed(), cases }, all.ty, span)
    }

    /// The body of a loop, and whether a `break` leaves it.
    fn loop_body(&mut self, body: &'a tree::Block) -> (Typed, bool) {
        let outer = self.scope.flow.breaks.replace(false);
        let body = self.block(body, Want::Nothing);
        (body, std::mem::replace(&mut self.scope.flow.breaks, outer) == Some(true))
    }

    pub fn for_loop(
        &mut self,
        binding: &'a tree::Binding,
        items: &'a tree::Expr,
        body: &'a tree::Block,
        span: Span,
    ) -> Typed {
        let items = self.walked(items);
        let item = self.item_of(&items, "`for`");
        self.scoped(|this| {
            let binding = this.binding(binding, &item, Origin::Loop);
            let body = this.loop_body(body).0.boxed();
            Typed::new(ExprKind::For { binding, items: items.boxed(), body }, Ty::Unit, span)
        })
    }

    pub fn while_loop(
        &mut self,
        condition: &'a tree::Expr,
        body: &'a tree::Block,
        span: Span,
    ) -> Typed {
        // A `break` in the condition would belong to neither this loop nor the one around it.
        let outer = self.scope.flow.breaks.take();
        let condition = self.condition(condition);
        self.scope.flow.breaks = outer;
        let (body, breaks) = self.loop_body(body);
        let is_endless =
            !breaks && (matches!(condition.kind, ExprKind::Scalar(1)) || condition.ty.is_unsure());
        let kind = ExprKind::While { condition: condition.boxed(), body: body.boxed() };
        Typed::new(kind, if is_endless { Ty::Never } else { Ty::Unit }, span)
    }

    pub fn repeat(&mut self, count: &'a tree::Expr, body: &'a tree::Block, span: Span) -> Typed {
        let count = self.expect(count, &Ty::Int, "the count of `repeat`");
        self.rounds(RoundsForm::Repeat(count.lower()), body, Ty::Unit, span)
    }

    pub fn rounds(&mut self, form: RoundsForm, body: &'a tree::Block, ty: Ty, span: Span) -> Typed {
        let body = self.loop_body(body).0.lower();
        Typed::new(ExprKind::Rounds(Box::new(Rounds { form, body })), ty, span)
    }

    /// `break` or `continue`.
    pub fn leave_round(&mut self, exit: ExprKind, span: Span) -> Typed {
        let Some(breaks) = &mut self.scope.flow.breaks else {
            let message = format!("this `{}` is in no loop", self.sources.text(span));
            let help =
                "it works in `for`, `while`, `repeat`, `settle` and `loops`; a `match` needs none";
            return self.refuse(span, invalid(message).with_help(help));
        };
        *breaks |= matches!(exit, ExprKind::Break);
        Typed::new(exit, Ty::Never, span)
    }

    pub fn leave_function(&mut self, value: Option<&'a tree::Expr>, span: Span) -> Typed {
        let owner = self.scope.owner.map(|id| self.layers[id]);
        let name = owner.map_or("this", |owner| owner.name());
        let value = match (self.scope.flow.result.clone(), value) {
            (Some(Ty::Unit | Ty::Unsure), None) => None,
            (Some(Ty::Unit), Some(value)) => {
                let value = self.expression(value, Want::Anything);
                if let Ty::Unit | Ty::Never | Ty::Unsure = value.ty {
                    let leave = Typed::new(ExprKind::Return(None), Ty::Never, span);
                    return Typed::new(ExprKind::Block(lower_all([value, leave])), Ty::Never, span);
                }
                let help = match owner.map(|owner| &owner.tree.kind) {
                    Some(Declaration::Function(_)) => self.result_help(name, &value.ty),
                    Some(Declaration::Move(_)) => {
                        "to make the move illegal, write `require CONDITION`".into()
                    }
                    _ => "`print` shows a value, and `fail \"why\"` ends the run with an error"
                        .into(),
                };
                let error = type_error(format!("`{name}` gives nothing, but this returns a value"));
                self.report_once(name, error.at(value.span).with_help(help));
                None
            }
            (Some(result), Some(value)) => {
                Some(self.expect(value, &result, &format!("the result of `{name}`")).boxed())
            }
            (Some(result), None) => {
                let wanted = self.a(&result);
                let error =
                    type_error(format!("`{name}` must give {wanted}, but this returns nothing"));
                self.report(error.at(span).with_help("write the value after `return`"));
                None
            }
            (None, _) => {
                self.values(value);
                let error = invalid("there is no function here for `return` to leave");
                let help = "an arm, a comprehension and a constant run to their end: use `if`";
                self.report(error.at(span).with_help(help));
                None
            }
        };
        Typed::new(ExprKind::Return(value), Ty::Never, span)
    }

    /// How to declare that the `fn` of this name gives a `ty`.
    pub fn result_help(&self, name: &str, ty: &Ty) -> String {
        let is_vague = ty.is_open() || matches!(ty, Ty::Unit | Ty::Never);
        let ty = if is_vague { &Ty::Int } else { ty }.name(&self.program.kinds);
        format!("declare what it gives, as in `fn {name}(…) -> {ty}`")
    }
}
