//! Runs a rule of one-cell arms that read other cells by their places, such as
//! `_ -> table[index(here)]`. `fit` has shown that cells whose windows hold the same
//! values become the same, so the VM is asked about only the first of them.
//!
//! A step costs the whole board, where the VM may only follow a front. So each rule has a balance of
//! the time that it has saved, and is left to the VM while that does not cover a step.

mod fit;
mod probe;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

use self::fit::window_of;
use self::probe::{Halt, Prober};

use crate::ir::{ExprKind, FunctionId, Program};
use crate::kernels::stencil::Stencil;
use crate::source::Result;
use crate::vm::{Account, Calls, FastPath, Fit, Obstacle, Probe, Served, Site};
use crate::world::{Point, Topology, Value};

/// The balance is counted in what the kernel spends on one cell. It starts with this.
const FREE: i64 = 1 << 21;
/// What the VM spends on a cell where an arm matches.
const VM_CELL: i64 = 32;
/// A rule whose arguments take turns keeps this many tables.
const MOST_TABLES: usize = 8;
/// Where more than one cell in this many changes, the board is written whole.
const FEW_CHANGES: usize = 16;

pub(super) struct Stencils {
    rules: HashMap<FunctionId, Rule>,
    /// Room to work in.
    next: Vec<u8>,
}

struct Rule {
    /// Oldest first.
    tables: Vec<Table>,
    balance: i64,
    /// What has been paid in of the VM's work.
    work: u64,
    /// The balance needed for a step, over its cost. It grows with each try that comes to nothing.
    price: i64,
    account: Option<Account>,
}

struct Table {
    setting: Setting,
    stencil: Stencil,
    /// For each arm, the values that it matches; and the values that any does.
    matched: Vec<[bool; 256]>,
    active: [bool; 256],
}

/// All that a table depends on.
#[derive(PartialEq)]
struct Setting {
    size: (usize, usize),
    topology: Topology,
    is_hex: bool,
    /// The rule's arguments, then the `var`s that it reads.
    values: Vec<Value>,
}

impl Stencils {
    pub fn new(program: &Program) -> Stencils {
        let new = || Rule { tables: vec![], balance: FREE, work: 0, price: 0, account: None };
        let fitting = program.rules().filter(|&(rule, _)| window_of(program, rule).is_some());
        Stencils { rules: fitting.map(|(rule, _)| (rule, new())).collect(), next: vec![] }
    }
}

impl FastPath for Stencils {
    fn fit(&self, function: FunctionId) -> Fit {
        Fit { single_calls: self.rules.contains_key(&function), rounds: false }
    }

    fn call(
        &mut self,
        vm: &mut dyn Probe,
        owner: FunctionId,
        args: &[Value],
        _: Calls,
    ) -> Result<Served> {
        let Some(rule) = self.rules.get_mut(&owner) else { return Ok(Served::NOT) };
        // The VM's work pays in too. A unit of that takes several times as long as one of these.
        let work = vm.work();
        rule.balance += (work - std::mem::replace(&mut rule.work, work)) as i64;
        let board = vm.world().board();
        let cells = if board.background().is_some() { 0 } else { board.width() * board.height() };
        if cells == 0 || rule.balance < cells as i64 + rule.price {
            return Ok(Served::NOT);
        }
        let before = rule.balance;
        let (account, served) = match rule.step(vm, owner, args, &mut self.next) {
            Ok(changed) => (Account::Served("stencil"), Served::Wholly(changed.into())),
            Err(Halt::Error(error)) => return Err(error),
            Err(Halt::Refused(reason)) => {
                rule.price = rule.price.max(before - rule.balance).saturating_mul(2).min(1 << 60);
                (Account::Declined(Obstacle::new(reason, vm.program()[owner].span)), Served::NOT)
            }
        };
        rule.account.get_or_insert(Account::Fits("stencil")).update(account);
        Ok(served)
    }

    fn account(&self, site: Site) -> Option<Account> {
        let Site::Rule(rule) = site else { return None };
        self.rules.get(&rule)?.account.clone()
    }
}

impl Rule {
    /// Makes one call, and gives whether it changed anything. After a halt nothing has changed.
    fn step(
        &mut self,
        vm: &mut dyn Probe,
        owner: FunctionId,
        args: &[Value],
        next: &mut Vec<u8>,
    ) -> Result<bool, Halt> {
        let (program, world) = (vm.program(), vm.world());
        let ExprKind::Rule(arms) = &program[owner].body.kind else { unreachable!("it is a rule") };
        world.prepare_for_scans();
        let board = world.position().board.clone();
        let (width, height) = (board.width(), board.height());
        self.balance -= (width * height) as i64;
        let cells = board.bytes().ok_or(Halt::LARGE_VALUES)?;
        let vars = program[owner].effects.reads.vars.iter().map(|&var| world.global(var));
        let (topology, values) = (board.topology(), args.iter().chain(vars).cloned().collect());
        let setting = Setting { size: (width, height), topology, is_hex: board.is_hex(), values };

        let mut prober =
            Prober { vm, owner, arms, args, board: &board, balance: &mut self.balance };
        let table = match self.tables.iter().position(|table| table.setting == setting) {
            Some(known) => &mut self.tables[known],
            None => {
                let matched = prober.matched()?;
                let active = std::array::from_fn(|cell| matched.iter().any(|arm| arm[cell]));
                let window = prober.window(window_of(program, owner).expect("the rule fits"))?;
                self.tables.drain(..self.tables.len() / MOST_TABLES);
                let stencil = Stencil::new(width, window);
                self.tables.push_mut(Table { setting, stencil, matched, active })
            }
        };
        next.resize(cells.len(), 0);
        prober.step(&mut table.stencil, &table.matched, &table.active, next)?;

        // With guards alone, the VM tries only the cells near those that change.
        let changes = cells.iter().zip(&*next).filter(|(old, new)| old != new).count();
        let mut tried = cells.iter().filter(|&&cell| table.active[usize::from(cell)]).count();
        if arms.iter().all(|arm| arm.pattern.guard.is_some()) {
            tried = tried.min(changes * table.stencil.size());
        }
        (self.balance, self.price) = (self.balance + tried as i64 * VM_CELL, 0);
        let is_few = changes * FEW_CHANGES <= cells.len();
        let few = (0..cells.len()).filter(|&index| cells[index] != next[index]);
        let few: Vec<_> = few.take(if is_few { changes } else { 0 }).collect();
        drop(board);
        vm.spend(next.len() / 4).map_err(Halt::Error)?;
        if !is_few {
            vm.world().board_mut().swap_bytes(next);
        }
        for index in few {
            let at = Point::new((index % width) as i64, (index / width) as i64);
            vm.world().write_cell(at, next[index].into()).map_err(Halt::Error)?;
        }
        Ok(changes > 0)
    }
}
