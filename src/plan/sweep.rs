//! Whether a rule only replaces cells by cells, so that settling it needs no code to run.

use crate::ir::{
    Along, Arm, Element, Expr, ExprKind, FunctionId, Item, Occupant, PatternForm, Program,
};

pub(super) fn is_sweep(program: &Program, rule: FunctionId) -> bool {
    let ExprKind::Rule(arms) = &program[rule].body.kind else { return false };
    // Such an expression has one value for each call's arguments.
    let is_given = |expr: &Expr| {
        let is_inner = |part: &Expr| matches!(part.kind, ExprKind::Local(local) if local.0 >= program[rule].parameters);
        super::is_steady(program, expr) && expr.search(is_inner).is_none()
    };
    let is_plain = |element: &Element| {
        element.occupant == Occupant::Any
            && element.run.is_none()
            && element.values().iter().all(is_given)
    };
    arms.iter().all(|arm| {
        let Arm { pattern, replacement, block, .. } = arm;
        let is_known = |item: &Item| match item {
            Item::Keep => true,
            Item::Write(cell) => is_given(cell) || pattern.element_valued_as(cell).is_some(),
            Item::Move(_) | Item::Run(_) | Item::Text(_) => false,
        };
        (replacement.is_some() && block.is_none() && pattern.guard.is_none() && pattern.at.is_none())
            && matches!(&pattern.form, PatternForm::Elements { elements, .. } if elements.iter().all(is_plain))
            && !matches!(pattern.along, Along::FromMatch(_))
            && pattern.along.expr().is_none_or(is_given)
            && arm.items().iter().all(is_known)
    })
}
