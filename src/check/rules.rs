//! Rules and `score`: their arms, inherited ones too.

use super::checker::Checker;
use super::layers::{DeclarationId, Layer};
use super::names::no_base;
use super::patterns::Course;
use super::survey::Note;
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::wording::{invalid, name_error};
use crate::ir::{Arm, ExprKind, ScoreArm};
use crate::syntax::tree::{self, DeclarationKind as Declaration, Line};

impl<'a> Checker<'a> {
    /// The lines of a declaration, each with its layer, and with those inherited for each `base`.
    pub fn lines<T>(
        &mut self,
        id: DeclarationId,
        lines_of: fn(&'a Declaration) -> Option<&'a Vec<Line<T>>>,
    ) -> Vec<(Layer, &'a T)> {
        let declared = self.layers[id];
        let (mut all, mut first_base) = (vec![], None);
        for line in lines_of(&declared.tree.kind).into_iter().flatten() {
            let span = match line {
                Line::Own(line) => {
                    all.push((declared.layer, line));
                    continue;
                }
                Line::Base(span) => *span,
            };
            let below = self.layers.below(declared.key, declared.layer);
            let below = below.filter(|&id| lines_of(&self.layers[id].tree.kind).is_some());
            match (first_base.replace(span), below) {
                (Some(first), _) => {
                    let error = invalid("`base` stands here twice");
                    self.report(error.label(span, "again").label(first, "first here"));
                }
                (None, Some(below)) => {
                    self.note(span, || Note::Inherited(below));
                    all.extend(self.lines(below, lines_of));
                }
                (None, None) if declared.layer == 0 => self.report(no_base(span)),
                (None, None) if declared.tree.name().is_some() => {
                    let message = format!("the base program has no rule `{}`", declared.name());
                    let help = "give this rule the name of the one whose arms it is to inherit";
                    self.report(name_error(message).at(span).with_help(help));
                }
                // A base with no `legend`, `colors` or `score` has no lines to hand down.
                (None, None) => {}
            }
        }
        all
    }

    pub fn rule(&mut self, id: DeclarationId, rule: &'a tree::Rule) -> Typed {
        let lines = self.lines(id, |declaration| match declaration {
            Declaration::Rule(rule) => Some(&rule.arms),
            _ => None,
        });
        let course =
            Course { layer: self.scope.layer, at: rule.at.as_ref(), along: rule.along.as_ref() };
        let arms = lines.into_iter().map(|(layer, arm)| {
            self.in_layer(layer, |this| this.sealed(|this| this.arm(arm, course)))
        });
        Typed::new(ExprKind::Rule(arms.collect()), Ty::Bool, self.layers[id].tree.span)
    }

    pub fn score(&mut self, id: DeclarationId) -> Typed {
        let lines = self.lines(id, |declaration| match declaration {
            Declaration::Score(arms) => Some(arms),
            _ => None,
        });
        let check = |this: &mut Self, arm: &'a tree::ScoreArm| ScoreArm {
            pattern: this.pattern(&arm.search, Course::default()),
            value: this.expect(&arm.value, &Ty::Int, "what a match scores").lower(),
        };
        let arms = lines
            .into_iter()
            .map(|(layer, arm)| self.in_layer(layer, |this| this.sealed(|this| check(this, arm))));
        Typed::new(ExprKind::Score(arms.collect()), Ty::Int, self.layers[id].tree.span)
    }

    fn arm(&mut self, arm: &'a tree::Arm, course: Course<'a>) -> Arm {
        let pattern = self.pattern(&arm.search, course);
        let span = arm.span;
        // `-> fail "why"` needs no braces, however long the pattern is.
        if let (Some(tree::Replacement { rows, bracketed: false, .. }), None) =
            (&arm.replacement, &arm.block)
            && let tree::ReplacementItem::Value(
                fail @ tree::Expr { kind: tree::ExprKind::Fail { .. }, .. },
            ) = &rows[0][0]
        {
            let block = Some(self.expression(fail, Want::Nothing).lower());
            return Arm { span, pattern, replacement: None, block };
        }
        let replacement =
            arm.replacement.as_ref().and_then(|each| self.replacement(each, &pattern));
        let block = arm.block.as_ref().map(|block| self.block(block, Want::Nothing).lower());
        Arm { span, pattern, replacement, block }
    }
}
