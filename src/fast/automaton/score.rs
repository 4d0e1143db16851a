//! A `score` of plain values, from how many cells hold each: the board stays in the kernel's store.

use super::fit::{CellArm, Formula, cell_arms};
use super::probe::{Probed, Prober, Refusal};
use crate::source::Result;
use crate::vm::Served;
use crate::world::{CellSet, HOLE};

/// Computes the score, or leaves it to the VM if there is an error to report.
pub(super) fn from_counts(prober: &mut Prober) -> Result<Served> {
    if prober.vm.world().board().as_field().is_none() {
        return Ok(Served::NOT);
    }
    let arms = cell_arms(prober.vm.program(), prober.owner).map_err(Refusal::Obstacle);
    match arms.and_then(|arms| total(prober, &arms)) {
        Ok(total) => Ok(Served::Wholly(total)),
        Err(Refusal::Obstacle(_)) => Ok(Served::NOT),
        Err(Refusal::Error(error)) => Err(error),
    }
}

fn total(prober: &mut Prober, arms: &[CellArm]) -> Probed<i64> {
    let listed = prober.listed(arms)?;
    let board = prober.vm.world().position().board.clone();
    let (field, palette) = board.as_field().expect("the board is in the kernel's store");
    let mut sum = Some(0_i128);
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
        sum = sum.and_then(|sum| {
            i128::try_from(cells).ok()?.checked_mul(worth.into())?.checked_add(sum)
        });
    }
    sum.and_then(|sum| sum.try_into().ok()).ok_or_else(|| prober.refusal("it overflows"))
}

/// What a cell that holds `cell` scores, if any arm fires on it.
fn worth(
    prober: &mut Prober,
    arms: &[CellArm],
    listed: &[CellSet],
    cell: i64,
) -> Probed<Option<i64>> {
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
