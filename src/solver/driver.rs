//! Runs one search: chooses how positions are packed, and begins again when one does not fit.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::mem::take;
use std::rc::Rc;

use hashbrown::HashMap;

use web_time::Instant;

use super::credit::{self, Credit};
use super::dead::{DeadStates, Unpruned};
use super::grounded::{Grounded, NEW_VALUES};
use super::interpreted::Interpreted;
use super::kept::Grounding;
use super::keys::{Capacity, Halt, Layout, Loose, Misfit};
use super::outline::{Aim, Outline};
use super::questions::Grounds;
use super::quests::{AllWays, OnCheapest, OneWay, Quest, Reachable};
use super::report;
use super::trace::Subject;
use super::tree::Tree;
use crate::ir::{ArmId, FunctionId, Program};
use crate::search::{Effort, Limit, Options};
use crate::source::{Result, limits};
use crate::vm::{CheapestWays, Machine, Observed, Probe, SearchStats, Solution, Solver};
use crate::world::{Grid, Map, Position, Set};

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
    /// The credit that the first search has.
    pub grant: Credit,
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
            grant: credit::GRANT,
        }
    }
}

/// A search's aim, and its `x` if it has one.
type Purpose = (Aim, Option<FunctionId>);

/// The solver of one machine, with the searches that it has made.
pub(crate) struct Searches {
    tuning: Tuning,
    made: RefCell<Vec<SearchStats>>,
    outlines: RefCell<HashMap<Purpose, Rc<Outline>>>,
    /// The latest grounding for each aim. One that is in use is away.
    kept: RefCell<HashMap<Aim, Box<Grounding>>>,
    /// What grounding has gained or lost in all searches so far.
    credit: Cell<Credit>,
}

impl Searches {
    pub fn new(tuning: Tuning) -> Searches {
        let (made, outlines, kept) = Default::default();
        Searches { tuning, made, outlines, kept, credit: Cell::new(tuning.grant) }
    }

    fn earn(&self, amount: Credit) {
        self.credit.set(self.credit.get().saturating_add(amount));
    }

    fn outline(&self, program: &Program, aim: Aim, x: Option<FunctionId>) -> Result<Rc<Outline>> {
        let mut outlines = self.outlines.borrow_mut();
        if let Some(outline) = outlines.get(&(aim, x)) {
            return Ok(outline.clone());
        }
        let outline = Rc::new(Outline::of(program, aim, x)?);
        Ok(outlines.entry((aim, x)).or_insert(outline).clone())
    }

    fn run<Q: Quest>(&self, machine: &mut Machine, quest: Q) -> Result<Q::Answer> {
        let (began, tuning) = (Instant::now(), self.tuning);
        let outline = self.outline(machine.program, Q::AIM, quest.observed())?;
        let options = Options {
            method: outline.method,
            width: None,
            dense_below: None,
            most_states: machine.settings.max_states.unwrap_or(u64::MAX),
            most_bytes: tuning.most_bytes,
            deepen_after: tuning.deepen_after,
        };
        let explains = self.made.borrow().len() < EXPLAINED_SEARCHES;
        let Searched { outcome, effort, remarks, rules } =
            Driver { searches: self, machine, quest, outline, options, explains }.run()?;
        let (states, bytes, time) = (effort.states(), effort.bytes, began.elapsed());
        self.made.borrow_mut().push(SearchStats { states, bytes, time, remarks, rules });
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
    remarks: Vec<String>,
    rules: Vec<FunctionId>,
}

/// What is carried from one layout of a search to the next.
#[derive(Default)]
struct Attempts {
    /// What the tree of moves may spend in each, and what that of verdicts has left.
    loans: [Credit; 2],
    /// What the moves of all attempts have cost, beyond what they saved.
    loss: Credit,
    /// How far the latest got, and all together.
    states: u64,
    all_states: u64,
}

impl Attempts {
    /// Beginning again costs little while each search gets much further than the last.
    fn are_futile(&self) -> bool {
        self.loss > credit::MOST_LOSS || self.all_states > 4 * self.states + 200_000
    }
}

struct Driver<'m, 'a, Q> {
    searches: &'m Searches,
    machine: &'m mut Machine<'a>,
    quest: Q,
    outline: Rc<Outline>,
    options: Options,
    /// Whether `--explain` has room for this search.
    explains: bool,
}

impl<Q: Quest> Driver<'_, '_, Q> {
    fn run(&mut self) -> Result<Searched<Q::Answer>> {
        if self.machine.program.win.is_none() && Q::AIM != Aim::Everywhere {
            let remark = self.explains.then(|| "no search, since there is no `win`".into());
            let (outcome, effort) = (Ok(Q::Answer::default()), Effort::default());
            return Ok(Searched {
                outcome,
                effort,
                remarks: Vec::from_iter(remark),
                rules: vec![],
            });
        }
        if !self.searches.tuning.grounds {
            return self.search_loosely("fast paths are off", self.options);
        }
        // The interpreter works off a debt. A search that outlasts it begins again, grounded.
        let debt = -self.searches.credit.get();
        if debt > 0 {
            let most_states = self.options.most_states.min(credit::states_to_repay(debt));
            let options = Options { most_states, ..self.options };
            let searched =
                self.search_loosely("earlier searches did not repay grounding", options)?;
            if searched.outcome.is_ok() {
                return Ok(searched);
            }
            self.searches.earn(-credit::STATE * searched.effort.states() as Credit);
        }
        match self.search_with_layouts()? {
            Ok(searched) => Ok(searched),
            Err(reason) => self.search_loosely(reason, self.options),
        }
    }

    /// Tries ever wider layouts, or says why none will do.
    fn search_with_layouts(&mut self) -> Result<Result<Searched<Q::Answer>, &'static str>> {
        let start = self.outline.start_from(self.machine.position());
        let loan = self.searches.credit.get().clamp(0, credit::GRANT) / 2;
        let mut attempts = Attempts { loans: [loan; 2], ..Attempts::default() };
        let kept = self.searches.kept.borrow_mut().remove(&Q::AIM);
        let mut kept = kept.and_then(|kept| kept.adapt_to(&start, &self.outline));
        let mut capacity = kept.as_ref().map_or_else(Capacity::default, |it| it.capacity.clone());
        for layouts in 0..MOST_LAYOUTS {
            let is_kept = kept.is_some();
            let may_widen = layouts < MOST_LAYOUTS / 2;
            let made = kept.take().map_or_else(|| self.ground(&start, &capacity, may_widen), Ok);
            let searched = made.map_err(Halt::from).and_then(|mut grounding| {
                let searched = self.search_grounded(&mut grounding, is_kept, &mut attempts)?;
                self.searches.kept.borrow_mut().insert(Q::AIM, grounding);
                Ok(searched)
            });
            let misfit = match searched {
                Ok(searched) => return Ok(Ok(searched)),
                Err(Halt::Error(error)) => return Err(error),
                Err(Halt::Misfit(misfit)) => misfit,
            };
            if let Err(reason) = capacity.widen(*misfit, &start.board) {
                return Ok(Err(reason));
            }
            if attempts.are_futile() {
                break;
            }
        }
        Ok(Err(NEW_VALUES))
    }

    fn search_loosely(&mut self, reason: &str, options: Options) -> Result<Searched<Q::Answer>> {
        let mut packing = Loose::new(self.machine.program, &self.outline, self.machine.world());
        let mut space = Interpreted::new(self.machine, &mut packing, &self.outline);
        let mut run = || {
            let start = space.state()?.to_vec();
            self.quest.pursue(&mut space, &start, options)
        };
        let (outcome, effort) = run().map_err(|halt| match halt {
            Halt::Error(error) => error,
            Halt::Misfit(_) => unreachable!("a loose state fits any position"),
        })?;
        self.searches.earn(credit::share_of(credit::STATE) * effort.states() as Credit);
        let remarks = if self.explains { report::loose(&effort, reason) } else { vec![] };
        Ok(Searched { outcome, effort, remarks, rules: vec![] })
    }

    /// Makes a layout, and finds its dead states.
    fn ground(
        &self,
        start: &Position,
        capacity: &Capacity,
        may_widen: bool,
    ) -> Result<Box<Grounding>, Misfit> {
        let Tuning { roaming_from, tables, .. } = self.searches.tuning;
        let (program, writes) = (self.machine.program, &self.outline.writes);
        let cells = start.board.background().map_or_else(|| start.board.bounds().area(), |_| 0);
        self.searches.earn(-credit::LAYOUT - credit::LAYOUT_CELL * cells as Credit);
        let layout = Layout::new(program, writes, start.clone(), capacity, roaming_from);
        let mut grounds = Grounds::new(layout.map_err(Misfit::Always)?, Q::AIM, tables);
        let dead = self.dead_states(&mut grounds, &start.board, may_widen);
        self.searches.earn(-take(&mut grounds.spent));
        let (moves, verdicts) = (Tree::new(Subject::Move), Tree::new(Subject::Verdict));

        Ok(Box::new(Grounding {
            capacity: capacity.clone(),
            grounds,
            moves,
            verdicts,
            dead: dead?,
        }))
    }

    fn search_grounded(
        &mut self,
        grounding: &mut Grounding,
        is_kept: bool,
        attempts: &mut Attempts,
    ) -> Result<Searched<Q::Answer>, Halt> {
        let Layout { words, dense_below, .. } = grounding.grounds.layout;
        let options = Options { width: Some(words), dense_below, ..self.options };
        let mut space = Grounded::new(self.machine, grounding, &self.outline, attempts.loans);
        let start = space.general.state().map(<[u64]>::to_vec);
        let searched = start.and_then(|start| self.quest.pursue(&mut space, &start, options));

        let (Grounded { moves, verdicts, states, .. }, [loan, _]) = (&space, attempts.loans);
        let redone = credit::STATE * moves.missed as Credit;
        attempts.loss += redone + (loan - moves.credit).max(0);
        attempts.loans[1] = attempts.loans[1].min(verdicts.credit);
        (attempts.states, attempts.all_states) = (*states, attempts.all_states + states);
        let gain = if searched.is_ok() { moves.earned + verdicts.earned } else { -redone };
        self.searches.earn(gain - take(&mut space.general.packing.spent));

        let (outcome, effort) = searched?;
        let is_grounded = space.moves.asked > space.moves.missed;
        let rules = if is_grounded { self.outline.rules.clone() } else { vec![] };
        let remarks =
            if self.explains { report::grounded(&effort, &space, is_kept) } else { vec![] };
        Ok(Searched { outcome, effort, remarks, rules })
    }

    /// The dead states, or why none are known. A misfit asks for a wider layout first.
    fn dead_states(
        &self,
        grounds: &mut Grounds,
        board: &Grid,
        may_widen: bool,
    ) -> Result<Result<DeadStates, String>, Misfit> {
        let Tuning { prunes, eager, .. } = self.searches.tuning;
        if !prunes {
            return Ok(Err("pruning is off".into()));
        }
        if Q::AIM == Aim::Everywhere {
            return Ok(Err("a position that cannot win is still reached".into()));
        }
        match DeadStates::new(self.machine.program, grounds, &self.outline.writes.rosters) {
            Ok(mut dead) => {
                dead.refine(if eager { u64::MAX } else { 0 });
                Ok(Ok(dead))
            }
            Err(Unpruned::Misfit(misfit)) if may_widen && misfit.is_worth_supposing(board) => {
                Err(misfit)
            }
            Err(Unpruned::Misfit(_)) => Ok(Err("moves could lead to too many positions".into())),
            Err(Unpruned::Because(reason)) => Ok(Err(reason)),
        }
    }
}
