//! All that an entry can change, and how code is run on it. Entries work on a copy, so one that
//! fails leaves no trace.

use std::rc::Rc;

use foldhash::HashMap;

use super::changes::depends_on_moment;
use super::declarations::Declarations;
use super::moment::Moment;
use crate::analysis::Needs;
use crate::check::Loader;
use crate::ir::{FunctionId, GlobalId, GlobalRole, Program, Setup};
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Given, Host, Machine, Settings};

#[derive(Clone)]
pub(super) struct State {
    pub declarations: Declarations,
    pub given: Given,
    /// The inputs that `:set` has given a value, and whose parts it has cut out of the input.
    pub displaced: Vec<String>,
    pub settings: Settings,
    pub moment: Moment,
    /// Whether statements or play have changed the position.
    pub has_left_start: bool,
    /// What `:run` printed, for as long as running again would print the same.
    pub run_output: Option<Rc<str>>,
}

impl State {
    pub fn new(loader: Rc<dyn Loader>, settings: Settings) -> Self {
        let moment = Moment::before_start(Rc::default(), settings.seed);
        Self {
            declarations: Declarations::new(loader),
            given: Given::default(),
            displaced: vec![],
            settings,
            moment: Moment { has_started: true, ..moment },
            has_left_start: false,
            run_output: None,
        }
    }

    /// A copy with nothing on the shelf, to be started again.
    pub fn whole(&self) -> Self {
        Self { declarations: self.declarations.whole(), ..self.clone() }
    }

    pub fn program(&self) -> Rc<Program> {
        self.moment.program.clone()
    }

    /// Forgets every value, and makes the starting position if the input allows.
    pub fn restart(&mut self, program: Rc<Program>, host: &mut dyn Host) -> Result<()> {
        self.follow_level(&program);
        self.forget_values(program.clone());
        // These must see the position, and the generator, as they are before `start`.
        let is_timely = |&id: &GlobalId| {
            program[id].value.is_some_and(|value| depends_on_moment(&program[value].effects))
                && self.lacking_input(&self.needs(&[], &[id], false)).is_none()
        };
        let timely: Vec<_> = (0..program.globals.len()).map(GlobalId).filter(is_timely).collect();
        let mut needs = self.needs(&[], &timely, true);
        if self.lacking_input(&needs).is_some() {
            needs = self.needs(&[], &timely, false);
        }
        self.operate(needs, host, |_| Ok(()))?;
        let names = self.given.settings.iter().map(|(name, _)| name);
        let set: Vec<_> = names.filter_map(|name| program.global_named(name)).collect();
        self.evaluate(&set, host)
    }

    /// Goes back to before the start.
    pub fn forget_values(&mut self, program: Rc<Program>) {
        self.moment = Moment::before_start(program, self.settings.seed);
        self.has_left_start = false;
        self.define_kept();
    }

    /// Goes on from the same position in another program.
    pub fn carry_to(&mut self, program: Rc<Program>) {
        self.moment = self.moment.carried_to(program);
        self.define_kept();
    }

    /// Defines the values that were taken when they were typed, and those on the shelf.
    pub fn define_kept(&mut self) {
        let Declarations { list, shelf, .. } = &self.declarations;
        let taken = list.iter().filter_map(|each| Some((each.name(), &each.taken.as_ref()?.0)));
        let (taken, program): (HashMap<_, _>, _) = (taken.collect(), self.program());
        for (index, global) in program.globals.iter().enumerate() {
            let kept = taken.get(&*global.name).copied().or(shelf.value(&global.name));
            if let Some(value) = kept.filter(|_| !global.replaced && !self.moment.is_known[index]) {
                self.moment.define(GlobalId(index), value.clone());
            }
        }
    }

    /// Evaluates those of `globals` that wait for no input, so that a fault in them shows at once.
    pub fn evaluate(&mut self, globals: &[GlobalId], host: &mut dyn Host) -> Result<()> {
        let mut ready = globals.to_vec();
        ready.retain(|&id| self.lacking_input(&self.needs(&[], &[id], false)).is_none());
        self.operate(self.needs(&[], &ready, false), host, |_| Ok(()))
    }

    /// What it takes to call `functions`, to know `globals` and, if asked, to have a position.
    pub fn needs(&self, functions: &[FunctionId], globals: &[GlobalId], position: bool) -> Needs {
        let program = &*self.moment.program;
        let is_set =
            |id: GlobalId| self.given.settings.iter().any(|(name, _)| **name == *program[id].name);
        let values = globals.iter().filter(|&&id| !is_set(id)).filter_map(|&id| program[id].value);
        let ranges = globals.iter().filter_map(|&id| program[id].range);
        let needs =
            Needs::of(program, functions.iter().copied().chain(values).chain(ranges), position);
        let is_needed = |step: &Setup| {
            needs.steps.contains(step) || matches!(step, Setup::Global(id) if globals.contains(id))
        };
        Needs { steps: program.setup.iter().copied().filter(is_needed).collect(), ..needs }
    }

    /// The first input that `needs` cannot do without, while none has been given.
    pub fn lacking_input(&self, needs: &Needs) -> Option<GlobalId> {
        let program = &*self.moment.program;
        let inputs = needs.inputs(program, &self.given.settings).into_iter();
        inputs.filter(|_| self.given.input.is_none()).find(|&id| program[id].value.is_none())
    }

    /// Does `work` on a machine that has all that it `needs`, and keeps the position that it leaves.
    pub fn operate<T>(
        &mut self,
        needs: Needs,
        host: &mut dyn Host,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let program = self.program();
        if let Some(input) = self.lacking_input(&needs) {
            return Err(asking_for(input, &program));
        }
        let resumes = needs.position && self.moment.has_started;
        let undone = self.undone(needs);
        let mut machine = crate::api::machine(&program, self.settings.clone(), host);
        machine.reset(self.moment.position.clone());
        machine.generator = self.moment.generator;
        machine.set_up(&undone, &self.given_to(&program))?;
        if resumes {
            machine.prepare_play()?;
        }
        let result = work(&mut machine)?;

        self.moment.keep(machine.position().clone());
        self.moment.generator = machine.generator;
        self.moment.has_started |= undone.position;
        for step in undone.steps {
            if let Setup::Global(id) = step {
                self.moment.is_known[id.0] = true;
            }
        }
        Ok(result)
    }

    /// A setting may wait for its declaration, or outlive it, and is then left out.
    pub fn given_to(&self, program: &Program) -> Given {
        let mut given = self.given.clone();
        given.settings.retain(|(name, _)| {
            let role = program.global_named(name).map(|id| program[id].role);
            matches!(role, Some(GlobalRole::Param | GlobalRole::Input))
        });
        given
    }

    /// The part of `needs` that no earlier entry has done. An input is found only by reading again
    /// those before it.
    fn undone(&self, mut needs: Needs) -> Needs {
        let Moment { program, is_known, has_started, .. } = &self.moment;
        let is_input = |id: GlobalId| program[id].role == GlobalRole::Input;
        let is_unread =
            |step: &Setup| matches!(*step, Setup::Global(id) if is_input(id) && !is_known[id.0]);
        let reads_input = needs.whole_input || needs.steps.iter().any(is_unread);
        needs.steps.retain(|step| match *step {
            Setup::Global(id) => !is_known[id.0] || (is_input(id) && reads_input),
            Setup::Board(_) | Setup::Place(..) => !has_started,
        });
        Needs { position: needs.position && !has_started, ..needs }
    }
}

fn asking_for(input: GlobalId, program: &Program) -> Diagnostic {
    Diagnostic::new(Code::Input, format!("this needs the input `{}`", program[input].name))
        .with_help(format!("give it with {}", ways_to_give_input(program)))
}

pub(crate) fn ways_to_give_input(program: &Program) -> &'static str {
    match program.levels.is_empty() {
        true => "`:input TEXT`, `:input --file FILE` or `:input --example`",
        false => "`:level 1`, `:input TEXT` or `:input --file FILE`",
    }
}
