//! Arms that match one cell wherever it is, and give it a value. The automaton and the stencil start
//! from these.

use crate::analysis::effects;
use crate::ir::{Arm, CellTest, Element, Expr, Item, Pattern, Program};
use crate::vm::Obstacle;

/// The value that a rule's arm gives its cell, unless it keeps it.
pub(super) fn written_by<'p>(
    arm: &'p Arm,
    program: &Program,
) -> Result<Option<&'p Expr>, Obstacle> {
    only_cell(&arm.pattern)?;
    match (arm.items(), &arm.block) {
        (_, Some(block)) if effects(program, block).prints => {
            Err(Obstacle::new("an arm prints", block.span))
        }
        (_, Some(block)) => Err(Obstacle::new("an arm has a block", block.span)),
        ([Item::Keep], _) => Ok(None),
        ([Item::Write(value)], _) => Ok(Some(value)),
        _ => Err(Obstacle::new("an arm's replacement is not one value", arm.span)),
    }
}

/// The values that the one cell of a pattern is tested for, and whether it must hold none of them.
pub(super) fn only_cell(pattern: &Pattern) -> Result<(&[Expr], bool), Obstacle> {
    let [element @ Element { run: None, .. }] = pattern.elements() else {
        return Err(Obstacle::new("an arm matches more than one cell", pattern.span));
    };
    let (true, CellTest::Values { values, negated, .. }) =
        (element.ignores_pieces(), &element.cell)
    else {
        return Err(Obstacle::new("an arm looks at pieces", element.span));
    };
    match (&pattern.at, pattern.along.expr()) {
        (Some(at), _) => Err(Obstacle::new("an arm is tried at one place", at.span)),
        (_, Some(along)) => Err(Obstacle::new("an arm has directions", along.span)),
        _ => Ok((values, *negated)),
    }
}
