//! Runs a rule on the automaton kernel, from a table that the VM fills: what does a cell of each
//! value become, for each count of its neighbours? Also a `score` of plain values.
//!
//! The board moves into the kernel's store at the first call, and stays there between calls.

mod fill;
mod fit;
mod probe;
mod score;
mod store;
mod tables;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

use self::probe::Prober;
use self::tables::{Filled, Setting, Tables};
use crate::ir::{FunctionId, Program};
use crate::kernels::automaton::{Field, Halt, Means, RunEnd, Runner};
use crate::source::{Diagnostic, Result, limits};
use crate::vm::{
    Account, Calls, FastPath, Fit, Obstacle, Probe, Progress, Served, Site, never_settles,
};
use crate::world::Value;

/// The kernel's units of work in one of the VM's.
const KERNEL_WORK: u64 = 16;

pub(super) struct Automata {
    rules: HashMap<FunctionId, Result<Tables, Obstacle>>,
    /// The function of `score`, if it needs only the cells' values.
    score: Option<FunctionId>,
    means: Means,
}

/// What the kernel may use of the computer.
pub(super) fn means(threads: Option<usize>) -> Means {
    Means::new(threads, limits::MEMORY.most / 3 * 2)
}

impl Automata {
    pub fn new(program: &Program, means: Means) -> Automata {
        let shares_board = std::cell::LazyCell::new(|| fit::has_other_patterns(program));
        let tables = |rule| fit::cell_arms(program, rule).map(|_| Tables::new(*shares_board));
        let rules = program.rules().map(|(rule, _)| (rule, tables(rule))).collect();
        let score = program.score.filter(|&score| fit::cell_arms(program, score).is_ok());
        Automata { rules, score, means }
    }
}

impl FastPath for Automata {
    fn fit(&self, function: FunctionId) -> Fit {
        let fits = matches!(self.rules.get(&function), Some(Ok(_)));
        Fit { single_calls: fits || self.score == Some(function), rounds: fits }
    }

    /// If the kernel does not serve the call, the position is unchanged, or is that just before the
    /// generation that fails.
    fn call(
        &mut self,
        vm: &mut dyn Probe,
        owner: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Served> {
        let Some(Ok(tables)) = self.rules.get_mut(&owner) else {
            return score::from_counts(&mut Prober { vm, owner, args, budget: u64::MAX });
        };
        let (effects, world) = (&vm.program()[owner].effects, vm.world());
        let fixed = effects.constants.iter().chain(&effects.reads.vars).map(|&it| world.global(it));
        let values = args.iter().chain(fixed).cloned().collect();
        let board = world.board();
        let setting = Setting { topology: board.topology(), is_hex: board.is_hex(), values };
        let prepared = tables.prepare(&mut Prober { vm, owner, args, budget: 0 }, setting, calls);
        let Some(filled) = prepared? else { return Ok(Served::NOT) };
        // The kernel counts as serving even if it finds an error, which the VM then reports.
        tables.account = Account::Served("automaton");
        run(vm, &filled, self.means, calls)
    }

    fn account(&self, site: Site) -> Option<Account> {
        let Site::Rule(rule) = site else { return None };
        Some(match self.rules.get(&rule)? {
            Ok(tables) => tables.account.clone(),
            Err(obstacle) => Account::Unfit(obstacle.clone()),
        })
    }
}

fn run(vm: &mut dyn Probe, filled: &Filled, means: Means, calls: Calls) -> Result<Served> {
    let (world, host) = vm.world_and_host();
    let (field, palette) =
        world.board_mut().as_field_mut().expect("the board is in the kernel's store");
    palette.clone_from(&filled.palette);
    let total = if let Calls::Repeat(times) = calls { Some(times) } else { None };
    let mut polled = Ok(());
    let mut keep_going = |done| {
        polled = host.poll(Progress::Rounds { done, total });
        polled.is_ok()
    };
    let mut runner = Runner::new(&filled.rule, means, &mut keep_going);
    let outcome = make_calls(&mut runner, field, calls);
    let Runner { done, work, .. } = runner;
    polled?;
    let work = (work / KERNEL_WORK) as usize + world.board().weight() / 8;
    vm.spend(work)?;
    match outcome {
        Ok(RunEnd::Settled { rounds }) if calls != Calls::Loops => {
            Ok(Served::Wholly(rounds as i64))
        }
        Ok(RunEnd::Cycles { period }) if calls != Calls::Loops => Err(never_settles(period)),
        Ok(ending) => Ok(Served::Wholly(matches!(ending, RunEnd::Cycles { .. }).into())),
        Err(Halt::Failed) => Ok(Served::NOT),
        Err(Halt::OutOfRange) if done == 0 => Ok(Served::NOT),
        Err(Halt::OutOfRange) => Err(Diagnostic::run(
            "the pattern has reached the end of the coordinates, which have 64 bits",
        )),
        Err(Halt::TooLarge) => Err(limits::MEMORY.refusal("the pattern")),
        Err(Halt::Cancelled) => Err(Diagnostic::interrupted()),
    }
}

/// Runs the kernel. A single call reports `Settled`, after one round if it changed a cell and none
/// if not; a `repeat` reports `Settled` after none.
fn make_calls(runner: &mut Runner, field: &mut Field, calls: Calls) -> Result<RunEnd, Halt> {
    match calls {
        Calls::Once => runner.once(field).map(|changed| RunEnd::Settled { rounds: changed.into() }),
        Calls::Repeat(times) => runner.repeat(field, times).map(|()| RunEnd::Settled { rounds: 0 }),
        Calls::Settle => runner.settle(field),
        Calls::Loops => runner.loops(field),
    }
}
