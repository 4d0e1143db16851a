//! Runs one search: chooses how positions are packed, and begins again when one does not fit.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Instant;

use super::dead::{DeadStates, Unpruned};
use super::grounded::Grounded;
use super::interpreted::Interpreted;
use super::keys::{Capacity, Halt, Layout, Loose, Misfit};
use super::outline::{Aim, Outline};
use super::questions::Grounds;
use super::quests::{AllWays, OnCheapest, OneWay, Quest, Reachable};
use super::report;
use crate::ir::{ArmId, FunctionId};
use crate::search::{Effort, Limit, Options};
use crate::source::{Result, limits};
use crate::vm::{CheapestWays, Machine, Observed, Probe, SearchStats, Solution, Solver};
use crate::world::{Map, Set};

/// `--explain` describes no more searches than this.
const EXPLAINED_SEARCHES: usize = 10;
/// No layout is tried after so many, and none is widened for the sake of pruning after half of them.
const MOST_LAYOUTS: usize = 64;

/// Which optimisations are on, and when they set in. Only tests change them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub grounds: bool,
    pub tables: bool,
    pub prunes: bool,
    /// Whether all dead states are found before the search, rather than as it grows.
    pub eager: bool,
    /// The area of the smallest board on which a lone piece becomes a roamer.
    pub roaming_from: usize,
    pub deepen_after: usize,
    pub most_bytes: usize,
}

impl Tuning {
    pub fn new(fast_paths: bool) -> Tuning {
        Tuning {
            grounds: fast_paths,
            tables: true,
            prunes: true,
            eager: false,
            roaming_from: 400,
            deepen_after: 1 << 16,
            most_bytes: limits::SEARCH_MEMORY.most,
        }
    }
}

/// The solver of one machine, with the searches that it has made.
pub(crate) struct Searches {
    tuning: Tuning,
    made: RefCell<Vec<SearchStats>>,
}

impl Searches {
    pub fn new(tuning: Tuning) -> Searches {
        Searches { tuning, made: RefCell::default() }
    }

    fn run<Q: Quest>(&self, machine: &mut Machine, quest: Q) -> Result<Q::Answer> {
        let (began, tuning) = (Instant::now(), self.tuning);
        let outline = Outline::of(machine.program, Q::AIM)?;
        let options = Options {
            method: outline.method,
            width: None,
            dense_below: None,
            most_states: machine.settings.max_states.unwrap_or(u64::MAX),
            most_bytes: tuning.most_bytes,
            deepen_after: tuning.deepen_after,
        };
        let Searched { outcome, effort, lines, rules } =
            Driver { machine, quest, outline, options, tuning, states: 0 }.run()?;
        let mut made = self.made.borrow_mut();
        let remarks = if made.len() < EXPLAINED_SEARCHES { lines } else { vec![] };
        let (states, bytes) = (effort.states(), effort.bytes);
        made.push(SearchStats { states, bytes, time: began.elapsed(), remarks, rules });
        outcome.map_err(|limit| report::gave_up(limit, &effort, options.most_states, Q::AIM))
    }
}

impl Solver for Searches {
    fn solve(&self, machine: &mut Machine) -> Result<Solution> {
        self.run(machine, OneWay)
    }

    fn reachable(&self, machine: &mut Machine, x: &Observed) -> Result<Map> {
        self.run(machine, Reachable(x))
    }

    fn on_cheapest(&self, machine: &mut Machine, x: &Observed) -> Result<Set> {
        self.run(machine, OnCheapest(x))
    }

    fn cheapest_ways(
        &self,
        machine: &mut Machine,
        arms: &BTreeSet<ArmId>,
    ) -> Result<Option<CheapestWays>> {
        self.run(machine, AllWays(arms))
    }

    fn searches(&self) -> Vec<SearchStats> {
        self.made.borrow().clone()
    }
}

/// A search that has run its course.
struct Searched<A> {
    outcome: Result<A, Limit>,
    effort: Effort,
    /// For `--explain`: how it went, and the rules that were grounded.
    lines: Vec<String>,
    rules: Vec<FunctionId>,
}

struct Driver<'m, 'a, Q> {
    machine: &'m mut Machine<'a>,
    quest: Q,
    outline: Outline,
    options: Options,
    tuning: Tuning,
    /// How far the latest grounded search got.
    states: u64,
}

impl<Q: Quest> Driver<'_, '_, Q> {
    fn run(&mut self) -> Result<Searched<Q::Answer>> {
        if self.machine.program.win.is_none() && Q::AIM != Aim::Everywhere {
            let lines = vec!["no search, since there is no `win`".into()];
            let (outcome, effort) = (Ok(Q::Answer::default()), Effort::default());
            return Ok(Searched { outcome, effort, lines, rules: vec![] });
        }
        if !self.tuning.grounds {
            return self.search_loosely("fast paths are off");
        }
        let (mut capacity, mut wasted) = (Capacity::default(), 0);
        for layouts in 0..MOST_LAYOUTS {
            let (program, start) = (self.machine.program, self.machine.position().clone());
            let (writes, roaming_from) = (&self.outline.writes, self.tuning.roaming_from);
            let layout = match Layout::new(program, writes, start, &capacity, roaming_from) {
                Ok(layout) => layout,
                Err(reason) => return self.search_loosely(reason),
            };
            let misfit = match self.search_grounded(layout, layouts < MOST_LAYOUTS / 2) {
                Ok(searched) => return Ok(searched),
                Err(Halt::Error(error)) => return Err(error),
                Err(Halt::Misfit(misfit)) => misfit,
            };
            if let Err(reason) = capacity.widen(misfit, &self.machine.position().board) {
                return self.search_loosely(reason);
            }
            // Beginning again costs little while each search gets much further than the last.
            wasted += self.states;
            if wasted > 4 * self.states + 200_000 {
                break;
            }
        }
        self.search_loosely("moves keep writing new values")
    }

    fn search_loosely(&mut self, reason: &str) -> Result<Searched<Q::Answer>> {
        let packing = Loose::new(self.machine.program, &self.outline, self.machine.world());
        let mut space = Interpreted::new(self.machine, packing, self.outline.aim);
        let mut run = || {
            let start = space.state()?.to_vec();
            let (outcome, effort) = self.quest.pursue(&mut space, &start, self.options)?;
            Ok(Searched { outcome, effort, lines: report::loose(&effort, reason), rules: vec![] })
        };
        run().map_err(|halt| match halt {
            Halt::Error(error) => error,
            Halt::Misfit(_) => unreachable!("a loose state fits any position"),
        })
    }

    fn search_grounded(
        &mut self,
        layout: Layout,
        may_widen: bool,
    ) -> Result<Searched<Q::Answer>, Halt> {
        self.states = 0;
        let options =
            Options { width: Some(layout.words), dense_below: layout.dense_below, ..self.options };
        let mut grounds = Grounds::new(layout, self.outline.aim, self.tuning.tables);
        let dead = self.dead_states(&mut grounds, may_widen)?;
        let mut space =
            Grounded::new(Interpreted::new(self.machine, grounds, self.outline.aim), dead);
        let start = space.general.state()?.to_vec();
        let searched = self.quest.pursue(&mut space, &start, options);
        self.states = space.states;
        let (outcome, effort) = searched?;
        let is_grounded = space.moves.asked > space.moves.missed;
        let rules = if is_grounded { self.outline.rules.clone() } else { vec![] };
        Ok(Searched { outcome, effort, lines: report::grounded(&effort, &space), rules })
    }

    /// The dead states, or why none are known. A misfit asks for a wider layout first.
    fn dead_states(
        &self,
        grounds: &mut Grounds,
        may_widen: bool,
    ) -> Result<Result<DeadStates, String>, Misfit> {
        if !self.tuning.prunes {
            return Ok(Err("pruning is off".into()));
        }
        if Q::AIM == Aim::Everywhere {
            return Ok(Err("a position that cannot win is still reached".into()));
        }
        match DeadStates::new(self.machine.program, grounds, &self.outline.writes.rosters) {
            Ok(mut dead) => {
                dead.refine(if self.tuning.eager { u64::MAX } else { 0 });
                Ok(Ok(dead))
            }
            Err(Unpruned::Misfit(misfit))
                if may_widen && misfit.is_worth_supposing(&self.machine.position().board) =>
            {
                Err(misfit)
            }
            Err(Unpruned::Misfit(_)) => Ok(Err("moves could lead to too many positions".into())),
            Err(Unpruned::Because(reason)) => Ok(Err(reason)),
        }
    }
}
