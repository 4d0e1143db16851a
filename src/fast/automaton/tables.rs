//! Caches a rule's tables, and decides whether a call is worth filling another.

use std::rc::Rc;

use super::fill::{fill, too_many_states};
use super::fit::cell_arms;
use super::probe::{Probed, Prober, Refusal};
use super::store::{census, field_of};
use crate::kernels::automaton::{Entry, Field, Rule, Table};
use crate::source::limits;
use crate::vm::{Account, Calls};
use crate::world::{Grid, Topology, Value};

/// All work here is counted in probes, each about what the VM spends on one cell.
/// This much is spent on a rule before it has been called enough to pay for any.
const FREE_PROBES: u64 = 1 << 14;
/// Once work on tables has been wasted, they get one part in this many of what the VM spends.
const WARY_SHARE: u64 = 16;
/// Below this, a run is over before it matters which engine is quicker.
const SHORT_RUN: u64 = 1 << 17;
const MOST_PROBES: u64 = 1 << 22;
/// The work of compiling a table, for each of its entries.
const ENTRY_PROBES: u64 = 16;
/// The kernel's units of work in a probe.
const PROBE_WORK: u64 = 64;
/// A rule whose arguments take turns keeps this many tables.
const MOST_TABLES: usize = 16;
/// Where fewer than one cell in this many can change, the VM goes straight to those.
const RARE: u64 = 512;
/// The same where other patterns share the board, since the kernel makes them start afresh.
const RARE_IF_SHARED: u64 = 32;
/// How many generations a `settle` or `loops` is taken to be worth.
const LIKELY_ROUNDS: u64 = 16;

/// All that a table depends on, besides the rule and the cell values.
#[derive(Clone, PartialEq)]
pub(super) struct Setting {
    pub topology: Topology,
    pub is_hex: bool,
    /// The rule's arguments, then the constants and `var`s that it reads.
    pub values: Vec<Value>,
}

pub(super) struct Filled {
    setting: Setting,
    /// The value of each state.
    pub palette: Vec<i64>,
    /// The values that stay as they are whatever is around them.
    inert: Vec<i64>,
    asks_nothing: bool,
    pub rule: Rule,
}

/// What one rule keeps between its calls.
pub(super) struct Tables {
    /// Oldest first.
    filled: Vec<Rc<Filled>>,
    /// What the calls so far would cost the VM, less what has gone into tables.
    pub credit: u64,
    /// The credit needed for another try. It doubles with each refusal, so those cost little.
    price: u64,
    /// Whether a table has been too large, or has had to make room for another.
    has_wasted: bool,
    /// The calls that found the board in the kernel's store.
    served: u64,
    rare: u64,
    pub account: Account,
}

impl Tables {
    pub fn new(shares_board: bool) -> Tables {
        let rare = if shares_board { RARE_IF_SHARED } else { RARE };
        let account = Account::Fits("automaton");
        Tables {
            filled: vec![],
            credit: FREE_PROBES,
            price: 0,
            has_wasted: false,
            served: 0,
            rare,
            account,
        }
    }

    /// A cached table that covers `values`. With `in_place`, they must be its first states in
    /// order, as a board that is already in the kernel's store needs.
    fn find(&self, setting: &Setting, values: &[i64], in_place: bool) -> Option<Rc<Filled>> {
        let fits = |Filled { palette, .. }: &Filled| match in_place {
            true => palette.starts_with(values),
            false => values.iter().all(|value| palette.contains(value)),
        };
        self.filled.iter().rev().find(|filled| filled.setting == *setting && fits(filled)).cloned()
    }

    /// The table for a call, with the board put in the kernel's store under that table's states.
    pub fn prepare(
        &mut self,
        prober: &mut Prober,
        setting: Setting,
        calls: Calls,
    ) -> crate::source::Result<Option<Rc<Filled>>> {
        let board = prober.vm.world().board();
        let known = board.as_field().and_then(|(_, palette)| self.find(&setting, palette, true));
        if let Some(filled) = known {
            self.served += 1;
            // Values that were common may have become rare. Check at doubling intervals.
            let is_due = self.rare == RARE_IF_SHARED && self.served.is_power_of_two();
            let census = || census(board).unwrap_or_default();
            if !(is_due && self.is_rare(&filled, board, &census(), calls)) {
                return Ok(Some(filled));
            }
            prober.vm.world().board_to_convert().leave_field();
        }
        let cells = cells_in_play(prober.vm.world().board());
        let share = if self.has_wasted { WARY_SHARE } else { 1 };
        let earned = cells.saturating_mul(generations(calls)).div_ceil(share);
        self.credit = self.credit.saturating_add(earned);
        if self.credit < self.price {
            return Ok(None);
        }
        let budget = self.credit.min(MOST_PROBES);
        prober.budget = budget;
        let outcome = self.try_to_prepare(prober, setting, calls);
        let spent = budget - prober.budget;
        match outcome {
            Ok(filled) => {
                (self.credit, self.price) = (self.credit - spent, spent);
                Ok(Some(filled))
            }
            Err(Refusal::Obstacle(obstacle)) => {
                self.price = self.price.max(spent + cells).saturating_mul(2);
                self.credit = 0;
                self.has_wasted |= prober.budget == 0;
                self.account.update(Account::Declined(obstacle));
                Ok(None)
            }
            Err(Refusal::Error(error)) => Err(error),
        }
    }

    fn try_to_prepare(
        &mut self,
        prober: &mut Prober,
        setting: Setting,
        calls: Calls,
    ) -> Probed<Rc<Filled>> {
        let stored = prober.vm.world().board().as_field().map(|(_, palette)| palette.to_vec());
        if let Some(palette) = stored {
            let filled = Filled::new(prober, setting, &palette, true)?;
            return Ok(self.keep(filled));
        }
        let census = census(prober.vm.world().board()).ok_or_else(|| too_many_states(prober))?;
        let values: Vec<_> = census.iter().map(|&(value, _)| value).collect();
        if values.is_empty() {
            return Err(prober.refusal("the board has no cells"));
        }
        let filled = match self.find(&setting, &values, false) {
            Some(filled) => filled,
            None => self.keep(Filled::new(prober, setting, &values, false)?),
        };
        let board = prober.vm.world().board();
        if self.is_rare(&filled, board, &census, calls) {
            return Err(prober.refusal("it matches only rare values"));
        } else if let Some(reason) = filled.reason_not_to_convert(board, calls) {
            return Err(prober.refusal(reason));
        }
        let field = field_of(board, &filled.palette);
        prober.vm.world().board_to_convert().set_field(field, filled.palette.clone());
        Ok(filled)
    }

    /// True if the run is short, and so few cells can change that the VM is quicker.
    fn is_rare(&self, filled: &Filled, board: &Grid, census: &[(i64, u64)], calls: Calls) -> bool {
        let is_short =
            matches!(calls, Calls::Once) || calls == Calls::Settle && filled.asks_nothing;
        let active = census.iter().filter(|(value, _)| !filled.inert.contains(value));
        is_short
            && board.background().is_none()
            && (active.map(|&(_, cells)| cells).sum::<u64>() + 1) * self.rare < cells_in_play(board)
    }

    fn keep(&mut self, filled: Filled) -> Rc<Filled> {
        if self.filled.len() == MOST_TABLES {
            self.filled.remove(0);
            self.has_wasted = true;
        }
        self.filled.push_mut(Rc::new(filled)).clone()
    }
}

impl Filled {
    /// With `in_place`, its first states are `values` in that order.
    fn new(
        prober: &mut Prober,
        setting: Setting,
        values: &[i64],
        in_place: bool,
    ) -> Probed<Filled> {
        let arms = cell_arms(prober.vm.program(), prober.owner).map_err(Refusal::Obstacle)?;
        let (mut table, mut palette) = fill(prober, &arms, values)?;
        // Of two states, the kernel is quickest where the one that is counted is 1.
        let is_free = !in_place && !matches!(setting.topology, Topology::Plane { .. });
        let counts_zero = table.counters.first().is_some_and(|counter| counter.states == [0]);
        if is_free
            && counts_zero
            && let [dead, alive] = palette[..]
        {
            (table, palette) = fill(prober, &arms, &[alive, dead])?;
        }
        prober.spend(ENTRY_PROBES * table.entries.len() as u64)?;
        let Table { starts, entries, counters, .. } = &table;
        let stays = |&state: &usize| entries[starts[state]] == Entry::Becomes(state as u8);
        let inert = (0..palette.len()).filter(stays).map(|state| palette[state]).collect();
        let (asks_nothing, rule) = (counters.is_empty(), Rule::new(&table));
        Ok(Filled { setting, palette, inert, asks_nothing, rule })
    }

    /// Why the VM would be quicker on a board that is not yet in the kernel's store.
    fn reason_not_to_convert(&self, board: &Grid, calls: Calls) -> Option<&'static str> {
        if board.background().is_some() {
            return None;
        }
        let (width, height) = (board.width(), board.height());
        let work = self.rule.work_on(width, height) / PROBE_WORK;
        let is_long = work.saturating_mul(generations(calls)) > SHORT_RUN;
        if Field::bounded_bytes(width, height, self.palette.len()) > limits::MEMORY.most / 8 {
            Some("the board is too tall for its width")
        } else if is_long && work > 4 * cells_in_play(board) {
            Some("its table is too large for so small a board")
        } else {
            None
        }
    }
}

/// About how many cells the VM looks at in a generation.
fn cells_in_play(board: &Grid) -> u64 {
    let around = if board.background().is_some() { 4 } else { 1 };
    u64::try_from(board.live_count()).unwrap_or(u64::MAX).clamp(1, 1 << 40) * around
}

fn generations(calls: Calls) -> u64 {
    match calls {
        Calls::Once => 1,
        Calls::Repeat(times) => times,
        Calls::Settle | Calls::Loops => LIKELY_ROUNDS,
    }
}
