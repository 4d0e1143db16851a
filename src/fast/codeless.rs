//! A *codeless* arm needs no code to run once its rule has been called: it has no guard, block or
//! `at`, and its values follow from the rule's arguments. The sweep and the mover start from these.

use crate::analysis::{Locals, is_steady};
use crate::ir::{Along, Arm, Expr, FunctionId, Item, LocalId, Program};
use crate::pattern::{Shape, Writes, check_ways, ways_in};
use crate::source::{Code, Result};
use crate::vm::{Fragment, Probe};
use crate::world::{Point, Value};

pub(super) struct Codeless {
    pub shape: Shape,
    pub writes: Writes,
    pub ways: Vec<Point>,
    /// The `dir` and the fields of each piece that it spawns.
    pub spawned: Vec<Value>,
}

/// True if the arm is codeless, and its values use only the first `parameters` of the rule's
/// parameters. Its `along` may use them all.
pub(super) fn fits(program: &Program, rule: FunctionId, arm: &Arm, parameters: usize) -> bool {
    let Arm { pattern, replacement, block, .. } = arm;
    let is_given = |expr: &Expr| {
        let is_along = pattern.along.expr().is_some_and(|along| along.id == expr.id);
        let most = if is_along { program[rule].parameters } else { parameters };
        is_steady(program, expr) && Locals::of(program, [expr]).all().all(|local| local.0 < most)
    };
    let mut fits = replacement.is_some() && block.is_none() && pattern.guard.is_none();
    fits &= pattern.at.is_none() && !matches!(pattern.along, Along::FromMatch(_));
    pattern.children(&mut |part| fits = fits && is_given(part));
    let spawns = arm.items().iter().filter(|item| matches!(item, Item::Spawn(..)));
    let spawned: Vec<_> = spawns.flat_map(Item::exprs).collect();
    let computed = Writes::lower(arm, |cell| is_given(cell).then_some(0)).1;
    fits && computed.len() == spawned.len() && spawned.into_iter().all(is_given)
}

/// Lowers an arm that [`fits`]. `None` if a value fails, or the replacement cannot be made: the VM
/// will then meet that, or never get there.
pub(super) fn lower(
    vm: &mut dyn Probe,
    rule: FunctionId,
    args: &[Value],
    arm: &Arm,
) -> Result<Option<Codeless>> {
    let argument = |local: LocalId| args[local.0].clone();
    let mut evaluate =
        |expr: &Expr| vm.evaluate(Fragment { owner: rule, expr, holes: &[] }, &argument);
    let mut try_to_lower = || -> Result<_> {
        let shape = Shape::lower(&arm.pattern, &mut evaluate)?;
        let ways = arm.pattern.along.expr().map_or(Ok(Point::EAST.into()), &mut evaluate)?;
        check_ways(&ways)?;
        let mut failure = None;
        let (writes, spawned) = Writes::lower(arm, |cell| {
            evaluate(cell).map_err(|it| failure = Some(it)).ok().map(|it| it.int())
        });
        failure.map_or(Ok(()), Err)?;
        let spawned = spawned.into_iter().map(&mut evaluate).collect::<Result<_>>()?;
        Ok(Codeless { shape, writes, ways: ways_in(&ways).to_vec(), spawned })
    };
    match try_to_lower() {
        Ok(arm) => Ok(Some(arm).filter(|arm| arm.writes.cannot_fail(&arm.shape))),
        Err(error) if error.is_the_programs() || error.kind() == Code::Limit => Ok(None),
        Err(error) => Err(error),
    }
}
