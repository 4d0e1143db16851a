//! The engines that a machine hands work to. `api` chooses them; here they are only traits.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use hashbrown::{HashMap, HashSet};

use super::{Machine, MoveCall, Probe};
use crate::ir::{ArmId, ExprId, ExprKind, FunctionId, Program};
use crate::kernels::ones;
use crate::search::Count;
use crate::source::{Result, Span};
use crate::world::{Grid, Map, Set, Value};

/// A quicker way to do some of the VM's work, chosen by the structure of the program.
///
/// It leaves the same position as the VM would. It words no error of the program's: it stops before
/// the call or the move that fails, and the VM goes on from there and meets the error itself.
pub(crate) trait FastPath {
    /// Which calls of a rule, or of `score`, it wants to be offered.
    fn fit(&self, function: FunctionId) -> Fit;

    fn call(
        &mut self,
        vm: &mut dyn Probe,
        function: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Served>;

    /// Whether it wants the rounds of this body, which is not one call of a rule.
    fn wants_body(&self, _body: ExprId) -> bool {
        false
    }

    /// Runs such rounds. `locals` are the values of the outer locals that the body reads, in order.
    fn rounds(
        &mut self,
        _vm: &mut dyn Probe,
        _body: ExprId,
        _locals: &[Value],
        _calls: Calls,
    ) -> Result<Served> {
        Ok(Served::NOT)
    }

    /// Makes as many as it can of the moves that `keys` spell, from `playing.read` on. Gives whether
    /// it wants to be asked again, after the VM has made the next.
    fn play(&mut self, _vm: &mut dyn Probe, _keys: &str, _playing: &mut Playing) -> Result<bool> {
        Ok(false)
    }

    /// What it has to say for `--explain`.
    fn account(&self, site: Site) -> Option<Account>;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Fit {
    pub single_calls: bool,
    /// `settle`, `loops` and `repeat` whose body is the same call in every round.
    pub rounds: bool,
}

/// How a function is being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Calls {
    Once,
    Repeat(u64),
    Settle,
    Loops,
}

/// What a fast path made of the calls that it was offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Served {
    /// All of them, with what the call, `settle` or `loops` gives.
    Wholly(i64),
    /// So many rounds, each of which changed something; the VM has to go on.
    Partly(u64),
}

impl Served {
    pub const NOT: Served = Served::Partly(0);
}

/// How far a `play` has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct Playing {
    /// The place of the call.
    pub span: Span,
    /// In bytes.
    pub read: usize,
    pub made: u64,
    pub refused: u64,
    pub is_over: bool,
}

/// What `--explain` has a line for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Site {
    Rule(FunctionId),
    Play(Span),
    /// The body of `settle`, `loops` or `repeat`, if it is not one call of a rule.
    Body(ExprId),
}

/// What a fast path did at a site. Of several accounts, the latest in this list is shown.
#[derive(Clone)]
pub(crate) enum Account {
    /// It did a part of the VM's work, as these words say.
    Helped(&'static str),
    Unfit(Obstacle),
    /// The kernel of this name fits, but has been offered nothing.
    Fits(&'static str),
    Declined(Obstacle),
    Served(&'static str),
}

impl Account {
    /// Having served once counts for more than any refusal.
    pub fn update(&mut self, later: Account) {
        if !matches!(self, Account::Served(_)) {
            *self = later;
        }
    }
}

/// What rules a fast path out.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    /// Reads on from "interpreter (": `it prints`.
    pub reason: String,
    pub span: Span,
}

impl Obstacle {
    pub fn new(reason: impl Into<String>, span: Span) -> Obstacle {
        Obstacle { reason: reason.into(), span }
    }
}

/// What `solve()` and its like call. It is shared, since a move that it tries may solve something too.
pub(crate) trait Solver {
    fn solve(&self, machine: &mut Machine) -> Result<Solution>;
    fn reachable(&self, machine: &mut Machine, x: &Observed) -> Result<Map>;
    fn on_cheapest(&self, machine: &mut Machine, x: &Observed) -> Result<Set>;
    /// `None` if there is no way to win. It looks for each of `arms` along the ways.
    fn cheapest_ways(
        &self,
        machine: &mut Machine,
        arms: &BTreeSet<ArmId>,
    ) -> Result<Option<CheapestWays>>;
    /// Those made so far.
    fn searches(&self) -> Vec<SearchStats>;
}

/// What `solutions` and `guess` call. Each fills the cells that are blank now, and leaves the position
/// as it is.
pub(crate) trait Filler {
    fn solutions(&self, machine: &mut Machine, limit: usize) -> Result<Vec<Rc<Grid>>>;
    fn guess(&self, machine: &mut Machine) -> Result<Option<Rc<Grid>>>;
}

/// What filling boards has taken in this run, for `--explain`. The sizes are those of the last puzzle.
#[derive(Clone, Copy, Default)]
pub(crate) struct FillingWork {
    pub cells: usize,
    pub rules: usize,
    /// The rules that were left to the interpreter.
    pub interpreted: usize,
    pub variables: u64,
    pub clauses: u64,
    pub conflicts: u64,
    /// How often a model was refused, and clauses were added.
    pub refinements: u64,
    pub bytes: u64,
    pub time: Duration,
}

/// The `x` of `reachable(x)` or `on_cheapest(x)`: a function of the position, and the values of the
/// caller's locals that it takes.
pub(crate) struct Observed {
    pub function: FunctionId,
    pub args: Vec<Value>,
}

pub(crate) struct CheapestWays {
    pub cost: i64,
    pub count: Count,
    /// Those of the arms that were looked for which none of the ways uses.
    pub unused: BTreeSet<ArmId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    pub found: bool,
    pub cost: i64,
    /// As `play` accepts them.
    pub moves: String,
    /// An argument that is a piece is good only if the piece is there from the start.
    pub calls: Vec<MoveCall>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchStats {
    pub states: u64,
    pub bytes: u64,
    pub time: Duration,
    /// For `--explain`: how it went, and the rules that it did not leave to the VM.
    pub remarks: Vec<String>,
    pub rules: Vec<FunctionId>,
}

pub(super) struct Engines {
    /// In the order in which they are offered work. One that is working is away.
    pub paths: Vec<Option<Box<dyn FastPath>>>,
    /// By function, a bit for each path that wants its single calls, and for each that wants rounds.
    takers: Vec<[u32; 2]>,
    pub solver: Rc<dyn Solver>,
    pub filler: Rc<dyn Filler>,
    pub filling_work: Option<FillingWork>,
    /// The calls of `play` that have been made.
    pub plays: HashSet<Span>,
    pub tiny_plays: u64,
    /// The path that wants each of these bodies of rounds.
    pub bodies: HashMap<ExprId, usize>,
}

impl Engines {
    pub fn new(
        program: &Program,
        paths: Vec<Box<dyn FastPath>>,
        solver: Rc<dyn Solver>,
        filler: Rc<dyn Filler>,
    ) -> Engines {
        let mut takers = vec![[0; 2]; program.functions.len()];
        for (bit, path) in paths.iter().enumerate() {
            for (function, [single_calls, rounds]) in takers.iter_mut().enumerate() {
                // A fast path keeps no account of `pay`.
                let pays = program.functions[function].effects.pays;
                let fit = if pays { Fit::default() } else { path.fit(FunctionId(function)) };
                *single_calls |= u32::from(fit.single_calls) << bit;
                *rounds |= u32::from(fit.rounds) << bit;
            }
        }
        let mut bodies = HashMap::new();
        for function in program.functions.iter().filter(|_| !program.kinds.is_empty()) {
            function.body.traverse(&mut |expr| {
                if let ExprKind::Rounds(rounds) = &expr.kind
                    && let Some(taker) = paths.iter().position(|it| it.wants_body(rounds.body.id))
                {
                    bodies.insert(rounds.body.id, taker);
                }
            });
        }
        Engines {
            bodies,
            paths: paths.into_iter().map(Some).collect(),
            takers,
            solver,
            filler,
            filling_work: None,
            plays: HashSet::new(),
            tiny_plays: 0,
        }
    }

    /// A bit for each path that wants such calls.
    #[inline]
    pub fn takers(&self, function: FunctionId, calls: Calls) -> u32 {
        self.takers[function.0][usize::from(calls != Calls::Once)]
    }
}

/// Offers calls to each path that wants them, until one does something.
#[inline(always)]
pub(super) fn offer(
    machine: &mut Machine,
    function: FunctionId,
    args: &[Value],
    calls: Calls,
) -> Result<Served> {
    for index in ones(machine.engines.takers(function, calls).into()) {
        match lend(machine, index, |path, vm| path.call(vm, function, args, calls)) {
            None | Some(Ok(Served::NOT)) => {}
            Some(served) => return served,
        }
    }
    Ok(Served::NOT)
}

pub(super) fn offer_body(
    machine: &mut Machine,
    body: ExprId,
    locals: &[Value],
    calls: Calls,
) -> Result<Served> {
    let taker = machine.engines.bodies[&body];
    lend(machine, taker, |path, vm| path.rounds(vm, body, locals, calls)).unwrap_or(Ok(Served::NOT))
}

/// `takers` has a bit for each path that is still to be asked.
pub(super) fn offer_keys(
    machine: &mut Machine,
    takers: &mut u64,
    keys: &str,
    playing: &mut Playing,
) -> Result<()> {
    // A fast path keeps no account of `pay`, which only matters within a move.
    if machine.program.pays() && machine.is_moving() {
        *takers = 0;
    }
    for index in ones(*takers) {
        let wants_more =
            lend(machine, index, |path, vm| path.play(vm, keys, playing)).transpose()?;
        *takers ^= u64::from(wants_more != Some(true)) << index;
    }
    Ok(())
}

/// `None` if the path is working already, or if reads or arms are being noted, which it would hide.
#[inline(always)]
fn lend<T>(
    machine: &mut Machine,
    index: usize,
    work: impl FnOnce(&mut dyn FastPath, &mut dyn Probe) -> T,
) -> Option<T> {
    let is_noting = machine.state.reads.is_on || machine.state.world.notes_arms;
    let mut path = machine.engines.paths[index].take_if(|_| !is_noting)?;
    let outcome = work(&mut *path, machine);
    machine.engines.paths[index] = Some(path);
    Some(outcome)
}
