//! Asks the VM what the arms of a rule, or of `score`, make of a value and some counts.

use super::fit::CellArm;
use crate::ir::{Expr, FunctionId, LocalId};
use crate::source::{Code, Diagnostic, Span};
use crate::vm::{Fragment, Obstacle, Probe};
use crate::world::{CellSet, Point, Value};

/// Why the kernel does not serve a call.
pub(super) enum Refusal {
    /// The VM will run the call instead.
    Obstacle(Obstacle),
    /// The run is over, as after Ctrl-C.
    Error(Diagnostic),
}

pub(super) type Probed<T> = Result<T, Refusal>;

impl Refusal {
    pub fn new(reason: impl Into<String>, span: Span) -> Refusal {
        Refusal::Obstacle(Obstacle::new(reason, span))
    }
}

pub(super) struct Prober<'m, 'a> {
    pub vm: &'m mut dyn Probe<'a>,
    pub owner: FunctionId,
    pub args: &'m [Value],
    /// How many more probes may be made.
    pub budget: u64,
}

impl Prober<'_, '_> {
    /// A refusal that blames the rule as a whole.
    pub fn refusal(&self, reason: impl Into<String>) -> Refusal {
        Refusal::new(reason, self.vm.program()[self.owner].span)
    }

    pub fn spend(&mut self, probes: u64) -> Probed<()> {
        let left = self.budget.checked_sub(probes);
        self.budget = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| self.refusal("its table is too large to pay for itself"))
    }

    /// For each arm, the values that its pattern lists.
    pub fn listed(&mut self, arms: &[CellArm]) -> Probed<Vec<CellSet>> {
        let mut listed = vec![CellSet::default(); arms.len()];
        for (arm, cells) in arms.iter().zip(&mut listed) {
            for expr in arm.values {
                let value = self.evaluate(arm, expr, 0, &[])?;
                cells.include(&value.ok_or_else(|| Refusal::new("a pattern fails", expr.span))?);
            }
        }
        Ok(listed)
    }

    /// Evaluates a part of an arm on a cell that holds `cell`. Each of `holes` is a call of
    /// `around`, with the count to use in its place. `None` if the code fails.
    pub fn evaluate(
        &mut self,
        arm: &CellArm,
        expr: &Expr,
        cell: i64,
        holes: &[(&Expr, usize)],
    ) -> Probed<Option<Value>> {
        self.spend(1)?;
        let local = |local: LocalId| match self.args.get(local.0) {
            Some(arg) => arg.clone(),
            None if local == arm.pattern.here => Point::ZERO.into(),
            None if local == arm.pattern.way => Point::EAST.into(),
            None => cell.into(),
        };
        match self.vm.evaluate(Fragment { owner: self.owner, expr, holes }, &local) {
            Ok(value) => Ok(Some(value)),
            Err(error) => match error.kind() {
                Code::Run | Code::Fail => Ok(None),
                Code::Limit => Err(Refusal::new("an arm may not finish", expr.span)),
                _ => Err(Refusal::Error(error)),
            },
        }
    }
}
