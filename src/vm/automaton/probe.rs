//! Asks the interpreter what the arms of a rule, or of `score`, make of a value and some counts.

use hashbrown::HashMap;

use crate::ir::{Expr, FunctionId};
use crate::plan::Obstacle;
use crate::plan::automaton::CellArm;
use crate::source::{Code, Diagnostic, Span};
use crate::vm::{Machine, Routine};
use crate::world::{CellSet, Point, Value};

/// Why the kernel does not serve a call.
pub(super) enum Refusal {
    /// The interpreter will.
    Obstacle(Obstacle),
    /// The run is over, as after Ctrl-C.
    Error(Diagnostic),
}

impl Refusal {
    pub fn new(reason: impl Into<String>, span: Span) -> Refusal {
        Refusal::Obstacle(Obstacle::new(reason, span))
    }
}

/// The code of each expression that has been probed, by its address and then those of its holes.
pub(super) type Fragments = HashMap<Vec<*const Expr>, Routine>;

pub(super) struct Prober<'m, 'a> {
    pub machine: &'m mut Machine<'a>,
    pub owner: FunctionId,
    pub args: &'m [Value],
    /// How many more probes may be made.
    pub budget: u64,
}

impl Prober<'_, '_> {
    /// A refusal that no one part of the rule is the cause of.
    pub fn refusal(&self, reason: impl Into<String>) -> Refusal {
        Refusal::new(reason, self.machine.program[self.owner].span)
    }

    pub fn spend(&mut self, probes: u64) -> Result<(), Refusal> {
        let left = self.budget.checked_sub(probes);
        self.budget = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| self.refusal("its table is too large to pay for itself"))
    }

    /// The values that an arm's pattern lists.
    pub fn listed(&mut self, arm: &CellArm) -> Result<CellSet, Refusal> {
        let mut cells = CellSet::default();
        for expr in arm.values {
            let value = self.evaluate(arm, expr, 0, &[])?;
            cells.include(&value.ok_or_else(|| Refusal::new("a pattern fails", expr.span))?);
        }
        Ok(cells)
    }

    /// A part of an arm on a cell that holds `cell`, with each of `holes` giving the number beside
    /// it. `None` if that is an error.
    pub fn evaluate(
        &mut self,
        arm: &CellArm,
        expr: &Expr,
        cell: i64,
        holes: &[(&Expr, usize)],
    ) -> Result<Option<Value>, Refusal> {
        self.spend(1)?;
        let parts = || holes.iter().map(|&(hole, _)| hole);
        let key: Vec<_> = [expr].into_iter().chain(parts()).map(std::ptr::from_ref).collect();
        let routine = match self.machine.automata.fragments.get(&key) {
            Some(&routine) => routine,
            None => {
                let parts: Vec<_> = parts().collect();
                let routine = self.machine.fragment(self.owner, expr, &arm.locals, &parts);
                *self.machine.automata.fragments.entry(key).or_insert(routine)
            }
        };
        let matched = [Point::ZERO.into(), Point::EAST.into(), cell.into()];
        let locals = self.args.iter().cloned().chain(matched).take(arm.locals.len());
        let args: Vec<_> = locals.chain(holes.iter().map(|&(_, count)| count.into())).collect();
        match self.machine.call_briefly(routine, &args) {
            Ok(value) => Ok(Some(value)),
            Err(error) => match error.kind() {
                Code::Run | Code::Fail => Ok(None),
                Code::Limit => Err(Refusal::new("an arm may not finish", expr.span)),
                _ => Err(Refusal::Error(error)),
            },
        }
    }
}
