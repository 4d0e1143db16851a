//! A `score` of plain values, from how many cells hold each: the board stays in the kernel's store.

use super::probe::{Prober, Refusal};
use crate::plan::automaton::{CellArm, Formula, cell_arms};
use crate::source::Result;
use crate::vm::Machine;
use crate::world::{CellSet, HOLE};

impl Machine<'_> {
    /// `None` if the interpreter must work the score out, as it must to word an error.
    pub fn score_from_counts(&mut self) -> Result<Option<i64>> {
        let (Some(owner), Some(_)) = (self.program.score, self.world.board().as_field()) else {
            return Ok(None);
        };
        let Ok(arms) = cell_arms(self.program, owner) else { return Ok(None) };
        match total(&mut Prober { machine: self, owner, args: &[], budget: u64::MAX }, &arms) {
            Ok(total) => Ok(Some(total)),
            Err(Refusal::Obstacle(_)) => Ok(None),
            Err(Refusal::Error(error)) => Err(error),
        }
    }
}

fn total(prober: &mut Prober, arms: &[CellArm]) -> Result<i64, Refusal> {
    let listed = arms.iter().map(|arm| prober.listed(arm)).collect::<Result<Vec<_>, _>>()?;
    let board = prober.machine.world.position().board.clone();
    let (field, palette) = board.as_field().expect("the board is in the kernel's store");
    // Kept apart, since in some order of the cells the sum so far would reach either.
    let (mut gains, mut losses) = (0i64, 0i64);
    for (state, &cell) in (0..=u8::MAX).zip(palette).filter(|&(_, &cell)| cell != HOLE) {
        let worth = match worth(prober, arms, &listed, cell) {
            Ok(None) => continue,
            _ if board.background() == Some(cell) => {
                return Err(prober.refusal("it fires on the background"));
            }
            worth => worth,
        };
        let cells = field.count(state);
        let worth = match worth {
            Err(Refusal::Obstacle(_)) if cells == 0 => 0,
            worth => worth?.unwrap_or(0),
        };
        let sum = if worth < 0 { &mut losses } else { &mut gains };
        let share = i128::try_from(cells).ok().and_then(|cells| cells.checked_mul(worth.into()));
        let added = share.and_then(|share| sum.checked_add(share.try_into().ok()?));
        *sum = added.ok_or_else(|| prober.refusal("it overflows"))?;
    }
    Ok(gains + losses)
}

/// What a cell that holds `cell` scores, if any arm fires on it.
fn worth(
    prober: &mut Prober,
    arms: &[CellArm],
    listed: &[CellSet],
    cell: i64,
) -> Result<Option<i64>, Refusal> {
    for (arm, listed) in arms.iter().zip(listed) {
        let mut evaluate = |formula: &Option<Formula>| {
            let Some(Formula { expr, .. }) = formula else { return Ok(None) };
            let value = prober.evaluate(arm, expr, cell, &[])?;
            value.map(|value| Some(value.int())).ok_or_else(|| Refusal::new("it fails", expr.span))
        };
        if listed.contains(cell) != arm.negated && evaluate(&arm.guard)? != Some(0) {
            return evaluate(&arm.result);
        }
    }
    Ok(None)
}
