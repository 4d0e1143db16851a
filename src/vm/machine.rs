//! One run of one program.

use std::rc::Rc;

use super::automaton::Automata;
use super::compile::Compiler;
use super::kernels::Service;
use super::keys::Keyboard;
use super::matcher::Matchings;
use super::reads::Reads;
use super::steps::Steps;
use super::sweeps::Sweeps;
use super::vm::{Code, Routine, Scope, Stack};
use super::walks::Walks;
use super::{Host, Progress, SearchStats, Settings};
use crate::ir::{Expr, FunctionId, LocalId, Program};
use crate::plan::Plan;
use crate::source::{self, Diagnostic, Result, Sources, limits};
use crate::world::{Edit, Legend, Position, Scene, Value, World};

/// The work between two polls of the host. A unit is about one round of a small loop.
const FUEL: i64 = 2048;

/// Every error that leaves its public methods has its sources attached. After an error the machine
/// can be used again, but the position may be half changed.
pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub plan: Rc<Plan>,
    pub host: &'a mut dyn Host,
    pub settings: Settings,
    /// The program's texts, then the input and the settings.
    pub sources: Sources,
    /// Compiled code holds the constants' values, so only `set_up` may change those.
    pub world: World,
    pub legend: Legend,
    /// The state of `random`: no part of the position.
    pub generator: u64,
    /// Lines for `--explain` after those of the rules, such as the solver's.
    pub remarks: Vec<String>,
    /// The searches made so far, for `--json`.
    pub searches: Vec<SearchStats>,

    /// The functions that have been called, then the fragments.
    pub(super) routines: Vec<Option<Rc<Code>>>,
    pub(super) stack: Stack,
    pub(super) scopes: Vec<Scope>,
    /// The register, path and inverse of each edit of a local in the rounds that are under way.
    pub(super) local_edits: Vec<(usize, Vec<Value>, Edit)>,
    pub(super) matchings: Matchings,
    pub(super) reads: Reads,
    pub(super) steps: Steps,
    pub(super) keyboard: Rc<Keyboard>,
    pub(super) automata: Automata,
    pub(super) walks: Walks,
    pub(super) sweeps: Sweeps,
    pub(super) service: Service,
    /// How many of `play`, `solve` and `stuck` are running.
    nesting: usize,
    fuel: i64,
    /// Before the fuel was last filled up.
    spent: u64,
    /// The work at which a probe is given up.
    deadline: u64,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, settings: Settings, host: &'a mut dyn Host) -> Machine<'a> {
        Machine {
            program,
            plan: Rc::new(Plan::new(program)),
            host,
            generator: settings.seed,
            settings,
            sources: program.sources.clone(),
            world: World::new(Position::blank(program)),
            legend: Legend::default(),
            remarks: vec![],
            searches: vec![],
            routines: vec![None; program.functions.len()],
            stack: Stack::default(),
            scopes: vec![],
            local_edits: vec![],
            matchings: Matchings::default(),
            reads: Reads::default(),
            steps: Steps::default(),
            keyboard: Rc::default(),
            automata: Automata::default(),
            walks: Walks::default(),
            sweeps: Sweeps::default(),
            service: Service::default(),
            nesting: 0,
            fuel: FUEL,
            spent: 0,
            deadline: u64::MAX,
        }
    }

    /// `main`, or what stands in for it.
    pub fn run_main(&mut self) -> Result<()> {
        self.start_watching()?;
        if let Some(main) = self.program.main {
            return self.call(main, &[]).map(drop);
        }
        let shown = match self.score()? {
            Some(score) => score.to_string(),
            None => {
                let scene = self.scene();
                scene.text(scene.bounds())?
            }
        };
        self.host.write(&(shown + "\n"))
    }

    pub fn call(&mut self, routine: impl Into<Routine>, args: &[Value]) -> Result<Value> {
        self.invoke(routine.into(), args, false)
    }

    /// The same, for arguments that no run may meet: if it takes long, it is refused as over a limit.
    pub fn call_briefly(&mut self, routine: impl Into<Routine>, args: &[Value]) -> Result<Value> {
        let outer = self.deadline;
        self.deadline = outer.min(self.work() + (1 << 20));
        let outcome = self.call(routine, args);
        self.deadline = outer;
        outcome
    }

    /// Compiles one expression of `owner` on its own. Its parameters are `locals` (all the outer ones
    /// that it uses), then one for each of `holes`: parts of `expr`, told by address, that are not evaluated.
    pub fn fragment(
        &mut self,
        owner: FunctionId,
        expr: &Expr,
        locals: &[LocalId],
        holes: &[&Expr],
    ) -> Routine {
        let code = Compiler::new(self, owner, &expr.ty).fragment(expr, locals, holes);
        self.routines.push(Some(Rc::new(code)));
        Routine(self.routines.len() - 1)
    }

    #[inline(always)]
    pub(super) fn code(&mut self, routine: Routine) -> Rc<Code> {
        match &self.routines[routine.0] {
            Some(code) => code.clone(),
            None => self.compile(FunctionId(routine.0)),
        }
    }

    #[cold]
    fn compile(&mut self, id: FunctionId) -> Rc<Code> {
        let program = self.program;
        let code = Rc::new(Compiler::new(self, id, &program[id].result).function());
        self.routines[id.0].insert(code).clone()
    }

    pub fn score(&mut self) -> Result<Option<i64>> {
        self.program.score.map(|score| Ok(self.call(score, &[])?.int())).transpose()
    }

    pub fn position(&self) -> &Position {
        self.world.position()
    }

    pub fn reset(&mut self, position: Position) {
        self.world.reset(position)
    }

    pub fn searches(&self) -> Vec<SearchStats> {
        self.searches.clone()
    }

    pub fn evaluate(&mut self, owner: FunctionId, expr: &Expr) -> Result<Value> {
        let routine = self.fragment(owner, expr, &[], &[]);
        self.call(routine, &[])
    }

    pub fn scene(&self) -> Scene {
        Scene::new(self.program, &self.legend, self.world.position())
    }

    /// Runs `play`, `solve` or `stuck` for code that one of them may be running already.
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        limits::PLAY_DEPTH.check(self.nesting + 1, "this")?;
        self.nesting += 1;
        let outcome = work(self);
        self.nesting -= 1;
        outcome
    }

    pub(super) fn work(&self) -> u64 {
        self.spent.saturating_add((FUEL - self.fuel) as u64)
    }

    /// Counts work, and now and then lets the host stop the run.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) -> Result<()> {
        self.fuel -= work.min(1 << 32) as i64;
        if self.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn refuel(&mut self) -> Result<()> {
        (self.spent, self.fuel) = (self.work(), FUEL);
        if self.spent > self.deadline {
            return Err(Diagnostic::new(source::Code::Limit, "a probe took too long"));
        }
        let outermost = self.scopes.iter().take(4).find_map(|scope| match scope {
            Scope::Rounds(tally) => Some(tally.progress()),
            _ => None,
        });
        self.host.poll(outermost.unwrap_or(Progress::Running))
    }
}
