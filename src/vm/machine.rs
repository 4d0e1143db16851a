//! One run of one program: what it holds, and how native code calls into it.

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::code::{Extent, Op, Operand, Routine, Task};
use super::compile::Compiler;
use super::engines::{Engines, offer};
use super::execute::Flow;
use super::jit::Jit;
use super::keys::Keyboard;
use super::matcher::Matcher;
use super::scopes::Depths;
use super::state::{Base, Meter, Reads, Stack, State};
use super::{Account, Calls, FastPath, Filler, Finding, Host, Served, Settings, Site, Solver};
use crate::ir::{Expr, ExprId, FunctionId, LocalId, Program, Role};
use crate::source::{Diagnostic, Result, Sources, Span, with_room};
use crate::world::{Legend, Point, Position, Scene, Value, World};

/// Every error that leaves its public methods has its sources attached. After an error the machine
/// can be used again, but the position may be half changed.
pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub settings: Settings,
    /// The program's texts, then the input and the settings.
    pub sources: Sources,
    /// The state of `random`: no part of the position.
    pub generator: u64,
    /// Whether the move that `make_and_cost` last tried is illegal with any arguments.
    pub is_barred: bool,
    pub(super) state: State<'a>,
    pub(super) matcher: Matcher,
    pub(super) keyboard: Rc<Keyboard>,
    pub(super) engines: Engines,
    pub(super) compiled: Compiled,
    pub(super) jit: Jit,
}

/// Code is compiled when it is first needed.
pub(super) struct Compiled {
    pub functions: Vec<Option<Rc<Routine>>>,
    fragments: HashMap<FragmentKey, CompiledFragment>,
}

/// A *fragment* is an expression that is run on its own, outside its function. It is known by its
/// id, and then those of its parts that are given and not evaluated.
type FragmentKey = SmallVec<[ExprId; 4]>;
/// With the outer locals that are its first parameters.
type CompiledFragment = Rc<(Rc<Routine>, Vec<LocalId>)>;

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        settings: Settings,
        host: &'a mut dyn Host,
        fast_paths: Vec<Box<dyn FastPath>>,
        solver: Rc<dyn Solver>,
        filler: Rc<dyn Filler>,
    ) -> Machine<'a> {
        let state = State {
            program,
            world: World::new(Position::blank(program)),
            legend: Legend::default(),
            stack: Stack::default(),
            reads: Reads::default(),
            meter: Meter::new(host),
            written: String::new(),
        };
        Machine {
            program,
            generator: settings.seed,
            settings,
            sources: program.sources.clone(),
            is_barred: false,
            state,
            matcher: Matcher::default(),
            keyboard: Rc::default(),
            engines: Engines::new(program, fast_paths, solver, filler),
            jit: Jit::default(),
            compiled: Compiled {
                functions: vec![None; program.functions.len()],
                fragments: HashMap::new(),
            },
        }
    }

    pub fn position(&self) -> &Position {
        self.state.world.position()
    }

    /// Jumps to another position of the same program.
    pub fn reset(&mut self, position: Position) {
        self.state.world.reset(position);
    }

    pub fn scene(&self) -> Scene {
        self.state.scene()
    }

    /// Hands the host text, as `print` does.
    pub fn write(&mut self, text: &str) -> Result<()> {
        self.state.meter.host.write(text)
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.state.meter.host.warn(warning.with_sources(&self.sources));
    }

    /// `main`, or what stands in for it. For a program with `fill`, see `api::run_main`.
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
        self.write(&(shown + "\n"))
    }

    /// Shows the host step 0, and from now on the steps that it asks for. `run_main` calls it.
    pub fn start_watching(&mut self) -> Result<()> {
        match self.state.meter.host.step_interval() {
            Some(_) => self.state.meter.show(&self.state.scene()),
            None => Ok(()),
        }
    }

    /// Runs `work` with no step shown to the host.
    pub fn unwatched<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.state.meter.hidden += 1;
        let outcome = work(self);
        self.state.meter.hidden -= 1;
        outcome
    }

    /// Runs `work` unwatched, then puts the position and the generator back.
    pub(super) fn trying<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, generator) = (self.state.world.mark(), self.generator);
        let outcome = self.unwatched(work);
        self.state.world.rollback(mark);
        self.generator = generator;
        outcome
    }

    pub fn call(&mut self, function: FunctionId, args: &[Value]) -> Result<Value> {
        let routine = self.routine(function);
        if routine.is_offered
            && let Some(result) = self.offer_call(function, args)?
        {
            return Ok(result.into());
        }
        self.invoke(routine, args)
    }

    /// The same for a function that gives a scalar.
    #[inline]
    pub fn call_for_int(&mut self, function: FunctionId, args: &[Value]) -> Result<i64> {
        let routine = self.routine(function);
        if routine.is_offered
            && let Some(result) = self.offer_call(function, args)?
        {
            return Ok(result);
        }
        self.run(routine, args, false).map(|base| self.state.stack.words[base.words])
    }

    /// The value of a part of `owner` that uses none of its locals.
    pub fn evaluate(&mut self, owner: FunctionId, expr: &Expr) -> Result<Value> {
        let routine = self.fragment(owner, expr, []).0.clone();
        self.invoke(routine, &[])
    }

    /// What a call gave, if a fast path made it.
    #[inline(always)]
    pub(super) fn offer_call(
        &mut self,
        function: FunctionId,
        args: &[Value],
    ) -> Result<Option<i64>> {
        let Served::Wholly(result) = offer(self, function, args, Calls::Once)? else {
            return Ok(None);
        };
        if self.state.meter.is_watched() && matches!(self.program[function].role, Role::Rule) {
            self.state.count_step(result != 0)?;
        }
        Ok(Some(result))
    }

    #[inline]
    pub(super) fn invoke(&mut self, routine: Rc<Routine>, args: &[Value]) -> Result<Value> {
        let result = routine.result;
        let base = self.run(routine, args, false)?;
        let words = &self.state.stack.words[base.words..];
        Ok(match result {
            Operand::Word(_) => Value::Int(words[0]),
            Operand::Pair(_) => Value::Point(Point::new(words[0], words[1])),
            _ => std::mem::take(&mut self.state.stack.values[base.values]),
        })
    }

    /// Runs a routine to its end, above whatever is running, and gives where its result lies. A move
    /// whose arguments are `trusted` does not look for them among its choices.
    #[inline(never)]
    pub(super) fn run(
        &mut self,
        routine: Rc<Routine>,
        args: &[Value],
        trusted: bool,
    ) -> Result<Base> {
        let (depths, stack) = (Depths::of(self), &mut self.state.stack);
        let window = stack.frames.last().map_or_else(Extent::default, |frame| frame.routine.size);
        stack.push(routine.clone(), window, true)?;
        let base = stack.base;
        for (&parameter, arg) in routine.parameters.iter().zip(args) {
            match (parameter, arg) {
                (Operand::Word(word), Value::Int(int)) => stack.set_word(word, *int),
                (Operand::Pair(first), Value::Point(point)) => stack.set_pair(first, *point),
                _ => stack.put(parameter, arg.clone()),
            }
        }
        if trusted {
            stack.top().next = routine.unchecked_entry;
        }
        if let Err(error) = self.execute_nested(depths.frames) {
            let error = self.state.with_calls(error, depths.frames, &self.sources);
            depths.unwind(self);
            return Err(error);
        }
        Ok(base)
    }

    /// Runs until only `floor` frames are left. Only native code that runs code again deepens the
    /// native stack, so this is where it has to grow.
    #[inline]
    pub(super) fn execute_nested(&mut self, floor: usize) -> Result<()> {
        let run = |it: &mut Self| match floor {
            8.. => with_room(|| it.execute(floor)),
            // Native code mostly gets to the end, and then the VM's loop need not be entered.
            _ if it.state.stack.top().routine.tier.is_native()
                && (it.run_natively()? == Flow::Halt || it.state.stack.frames.len() <= floor) =>
            {
                Ok(())
            }
            _ => it.execute(floor),
        };
        while let Err(error) = run(self) {
            super::rounds::forgive_overshoot(self, error)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn routine(&mut self, function: FunctionId) -> Rc<Routine> {
        match &self.compiled.functions[function.0] {
            Some(routine) => routine.clone(),
            None => self.compile(function),
        }
    }

    #[cold]
    fn compile(&mut self, function: FunctionId) -> Rc<Routine> {
        let routine =
            Compiler::new(&mut self.state, &self.engines, &self.settings, function).function();
        self.compiled.functions[function.0].insert(Rc::new(routine)).clone()
    }

    pub(super) fn fragment(
        &mut self,
        owner: FunctionId,
        expr: &Expr,
        given: impl IntoIterator<Item = ExprId>,
    ) -> CompiledFragment {
        let compile = |key: &FragmentKey| {
            let compiler = Compiler::new(&mut self.state, &self.engines, &self.settings, owner);
            let (routine, locals) = compiler.fragment(expr, &key[1..]);
            Rc::new((Rc::new(routine), locals))
        };
        let key = [expr.id].into_iter().chain(given).collect();
        self.compiled.fragments.entry(key).or_insert_with_key(compile).clone()
    }

    /// The register code of each function that has been called.
    pub fn listing(&self) -> String {
        self.compiled.functions.iter().flatten().map(|it| it.listing(self.program)).collect()
    }

    /// The functions of which some code has been compiled to native code.
    pub fn native_functions(&self) -> BTreeSet<FunctionId> {
        self.jit.compiled.iter().copied().collect()
    }

    /// Whether each `repeat` that ran long enough to tell has skipped cycles.
    pub fn repeats(&self) -> impl Iterator<Item = (Span, Finding)> {
        let ops = self.compiled.functions.iter().flatten().flat_map(|routine| &routine.ops);
        ops.filter_map(|op| {
            let Op::Task { task, .. } = op else { return None };
            let Task::BeginRounds { schedule } = &**task else { return None };
            let inquiry = schedule.inquiry.as_ref()?;
            Some((inquiry.span, inquiry.finding.borrow().clone()?))
        })
    }

    /// Whether the VM itself has come to a site, and what each fast path says of it.
    pub fn accounts(&self, site: Site) -> (bool, Vec<Account>) {
        let was_reached = match site {
            Site::Rule(rule) => self.compiled.functions[rule.0].is_some(),
            Site::Play(span) => self.engines.plays.contains(&span),
            Site::Body(_) => true,
        };
        (
            was_reached,
            self.engines.paths.iter().flatten().filter_map(|it| it.account(site)).collect(),
        )
    }
}
