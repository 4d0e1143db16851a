//! Runs a rule on the automaton kernel, from a table that the interpreter fills.
//!
//! The board moves into the kernel's store at the first call, and stays there between calls.

mod fill;
mod probe;
mod score;
mod store;
mod tables;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

use self::probe::{Fragments, Prober};
use self::tables::{Filled, Setting, Tables};
use super::{Calls, Machine, Progress};
use crate::ir::FunctionId;
use crate::kernels::automaton::{Ending, Field, Halt, Means, Runner};
use crate::plan::Obstacle;
use crate::source::{Diagnostic, Result, limits};
use crate::world::Value;

/// The kernel's units of work in one of the interpreter's.
const KERNEL_WORK: u64 = 16;

/// What lasts between calls.
#[derive(Default)]
pub(crate) struct Automata {
    tables: HashMap<FunctionId, Tables>,
    fragments: Fragments,
    /// What the kernel may use, settled at its first run.
    means: Option<Means>,
}

impl Automata {
    /// Why a rule that has the form of an automaton was last left to the interpreter.
    pub fn obstacle(&self, rule: FunctionId) -> Option<&Obstacle> {
        self.tables.get(&rule)?.obstacle.as_ref()
    }
}

impl Machine<'_> {
    /// Gives what the form of call gives, or `None` if the interpreter must make the calls. The
    /// position is then as it was, or as it is just before the call that is an error.
    pub fn run_automaton(
        &mut self,
        rule: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Option<i64>> {
        let Ok(automaton) = self.plan.automaton(rule) else { return Ok(None) };
        if calls == Calls::Repeat(0) {
            return Ok(None);
        }
        let fixed = automaton.fixed.iter().map(|&global| self.world.global(global));
        let values = args.iter().chain(fixed).cloned().collect();
        let setting = Setting { topology: self.world.board().topology(), values };
        let shares_board = automaton.shares_board;
        let mut tables =
            self.automata.tables.remove(&rule).unwrap_or_else(|| Tables::new(shares_board));
        let prober = &mut Prober { machine: self, owner: rule, args, budget: 0 };
        let filled = tables.prepare(prober, setting, calls);
        self.automata.tables.insert(rule, tables);
        let Some(filled) = filled? else { return Ok(None) };
        let outcome = self.run_table(&filled, calls);
        // An error is the kernel's finding too, though the interpreter may word it.
        self.service.note(self.program[rule].span, Ok("automaton"));
        outcome
    }

    fn run_table(&mut self, filled: &Filled, calls: Calls) -> Result<Option<i64>> {
        let means = || Means::new(self.settings.threads, limits::MEMORY.most / 3 * 2);
        let means = *self.automata.means.get_or_insert_with(means);
        let (field, palette) = (self.world.board_mut().as_field_mut())
            .expect("the board was put in the kernel's store");
        palette.clone_from(&filled.palette);
        let total = if let Calls::Repeat(times) = calls { Some(times) } else { None };
        let mut polled = Ok(());
        let mut keep_going = |done| {
            polled = self.host.poll(Progress::Rounds { done, total });
            polled.is_ok()
        };
        let mut runner = Runner::new(&filled.rule, means, &mut keep_going);
        let outcome = make_calls(&mut runner, field, calls);
        let Runner { done, work, .. } = runner;
        polled?;
        self.spend((work / KERNEL_WORK) as usize)?;
        match outcome {
            Ok(Ending::Settled { rounds }) if calls != Calls::Loops => Ok(Some(rounds as i64)),
            Ok(Ending::Cycles { period }) if calls != Calls::Loops => {
                Err(super::never_settles(period))
            }
            Ok(ending) => Ok(Some(matches!(ending, Ending::Cycles { .. }).into())),
            Err(Halt::Failed) => Ok(None),
            Err(Halt::OutOfRange) if done == 0 => Ok(None),
            Err(Halt::OutOfRange) => Err(Diagnostic::run(
                "the pattern has reached the end of the coordinates, which have 64 bits",
            )),
            Err(Halt::TooLarge) => Err(limits::MEMORY.refusal("the pattern")),
            Err(Halt::Cancelled) => Err(Diagnostic::interrupted()),
        }
    }
}

/// A single call, or a `repeat`, ends as if settled: after one round if that call changed a cell.
fn make_calls(runner: &mut Runner, field: &mut Field, calls: Calls) -> Result<Ending, Halt> {
    match calls {
        Calls::Once { .. } => {
            runner.once(field).map(|changed| Ending::Settled { rounds: changed.into() })
        }
        Calls::Repeat(times) => runner.repeat(field, times).map(|()| Ending::Settled { rounds: 0 }),
        Calls::Settle => runner.settle(field),
        Calls::Loops => runner.loops(field),
    }
}
