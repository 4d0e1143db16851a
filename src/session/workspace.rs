//! A session with all that the REPL's commands ask of it. Whatever fails changes nothing.

use std::collections::VecDeque;
use std::rc::Rc;

use super::audience::Recorder;
use super::declarations::{Compiled, Declarations, Declared, Written};
use super::literal::exact;
use super::state::State;
use super::{Audience, Outcome, Refusal, listed};
use crate::analysis::Needs;
use crate::api;
use crate::check::{self, Loader, type_name};
use crate::ir::{Program, Type};
use crate::source::limits::{UNDO_ENTRIES, UNDO_MEMORY};
use crate::source::{Code, Diagnostic, Result, Source};
use crate::syntax::tokens::is_word_char;
use crate::syntax::tree::Item;
use crate::vm::{Given, Machine, Settings, Solution};

pub(crate) struct Workspace {
    pub(super) state: State,
    /// The states before the entries that changed something, oldest first, each with its weight.
    past: VecDeque<(State, usize)>,
    /// How many entries have been read. Each has its number for a file name.
    entries: usize,
}

/// What an entry would come to, were it checked now.
pub(crate) enum Outlook {
    /// Declarations that the checker accepts.
    Sound,
    /// Declarations that later ones may complete.
    LacksNames,
    Other,
}

impl Workspace {
    pub fn new(loader: Rc<dyn Loader>, settings: Settings) -> Self {
        Self { state: State::new(loader, settings), past: VecDeque::new(), entries: 0 }
    }

    /// Keeps an input and settings for declarations that are still to be typed.
    pub fn await_declarations(&mut self, given: Given) {
        self.state.given = given;
    }

    pub fn enter(&mut self, entry: &str, audience: &mut dyn Audience) -> Outcome<()> {
        let Err(refusal) = self.enter_as_typed(entry, audience) else { return Ok(()) };
        self.enter_as_typed(&self.among_other_inputs(entry).ok_or(refusal)?, audience)?;
        audience.note("the other inputs are declared again as they were");
        Ok(())
    }

    fn enter_as_typed(&mut self, entry: &str, audience: &mut dyn Audience) -> Outcome<()> {
        let source = self.numbered(entry);
        let mut state = self.state.clone();
        match state.enter(source, audience)? {
            true => self.advance(state),
            false => self.state = state,
        }
        Ok(())
    }

    /// Checks `entry` without running it.
    pub fn outlook(&mut self, entry: &str) -> Outlook {
        let mut trial = self.state.declarations.clone();
        let Ok(group) = trial.parse(Source::new("entry", entry)) else { return Outlook::Other };
        let checked = self.state.make_way_for(&group.iter().collect::<Vec<_>>()).and_then(|()| {
            trial =
                Declarations { sources: trial.sources.clone(), ..self.state.declarations.clone() };
            trial.add(&group.into_iter().map(Declared::new).collect::<Vec<_>>());
            trial.check_needed(None)
        });
        match checked {
            Ok(_) => Outlook::Sound,
            Err(Refusal(errors)) if errors.iter().all(|error| error.kind() == Code::Name) => {
                Outlook::LacksNames
            }
            Err(_) => Outlook::Other,
        }
    }

    /// Begins afresh, as a variant of the program `name`.
    pub fn load(
        &mut self,
        name: &str,
        given: Given,
        seed: Option<u64>,
        audience: &mut dyn Audience,
    ) -> Outcome<()> {
        let mut state = State { given, ..self.extending(name, audience)? };
        state.settings.seed = seed.unwrap_or(state.settings.seed);
        self.start(state, audience)
    }

    /// Reads the loaded program again. What was typed stays, unless the file now has a newer version.
    pub fn reload(&mut self, input: Option<Source>, audience: &mut dyn Audience) -> Outcome<()> {
        let name = self.base_name().map(str::to_owned).ok_or_else(|| {
            usage("no program is loaded").with_help("load one with `:load PROGRAM`")
        })?;
        let alone = self.extending(&name, audience)?;
        alone.declarations.check(None)?;
        let (before, mut edited) =
            (self.state.declarations.bases.written(), alone.declarations.bases.written());
        edited.retain(|new| before.iter().all(|old| old.text != new.text));

        let mut state = self.state.whole();
        let declarations = &mut state.declarations;
        let has = |all: &[Written], own: &Declared| {
            own.tree.keyword.text != "extends"
                && all.iter().any(|it| it.tree.key() == own.tree.key())
        };
        declarations.list.retain(|own| !has(&edited, own));
        let kept = declarations.list.iter().filter(|own| has(&before, own));
        let kept: Vec<_> = kept.map(|own| own.name().to_owned()).collect();
        declarations.forget_bases();
        input.into_iter().for_each(|input| state.take_input(input));
        self.start(state, audience)?;
        if !kept.is_empty() {
            audience.note(&format!("kept what was typed for {}", listed(&kept)));
        }
        Ok(())
    }

    /// A new session of the program `name`. That is checked by itself first, so that its errors
    /// read as they do in `grid check`.
    fn extending(&mut self, name: &str, audience: &mut dyn Audience) -> Outcome<State> {
        let loader = self.state.declarations.bases.loader.clone();
        let entry = self.numbered(&format!("extends {}", exact(&name.into(), &Type::Text)?));
        let checked = check::compile(loader.load(name, &entry)?, &*loader);
        if checked.program.is_none() {
            return Err(checked.diagnostics.into());
        }
        // In a session, a rule that nothing calls is there to be called by hand.
        let warnings = checked.diagnostics.iter().filter(|warning| warning.kind() != Code::Unused);
        warnings.for_each(|warning| audience.report(warning));
        let mut state = State::new(loader, self.state.settings.clone());
        let extends = state.declarations.parse(entry)?.remove(0);
        state.declarations.add(&[Declared::new(extends)]);
        Ok(state)
    }

    pub fn reset(&mut self, audience: &mut dyn Audience) -> Outcome<()> {
        let output = self.state.run_output.clone();
        self.start(self.state.whole(), audience)?;
        self.state.run_output = output;
        Ok(())
    }

    pub(super) fn start(&mut self, mut state: State, audience: &mut dyn Audience) -> Outcome<()> {
        let program = state.declarations.commit()?.program;
        state.restart(program, audience)?;
        if state.moment.has_started {
            state.show(audience)?;
        }
        self.advance(State { run_output: None, ..state });
        Ok(())
    }

    /// Takes back the last entry that changed anything; gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.past.pop_back().map(|(state, _)| self.state = state).is_some()
    }

    /// Gives whether there is anything to show.
    pub fn show(&mut self, audience: &mut dyn Audience) -> Result<bool> {
        self.state.show(audience)?;
        Ok(self.state.moment.has_anything())
    }

    /// Runs `main` from the start, and leaves the position as it is.
    pub fn run(&mut self, audience: &mut dyn Audience) -> Outcome<()> {
        let mut run = self.state.whole();
        run.forget_values(run.declarations.check(None)?.program);
        let mut recorder = Recorder { host: audience, copy: Some(String::new()) };
        let remark =
            run.operate(Needs::everything(&run.program()), &mut recorder, api::run_main)?;
        self.state.run_output = recorder.copy.map(Rc::from);
        remark.iter().for_each(|remark| audience.report(remark));
        Ok(())
    }

    pub fn solve(&mut self, audience: &mut dyn Audience) -> Result<Solution> {
        let needs = Needs::of_play(&self.state.program());
        self.state.clone().operate(needs, audience, |machine| machine.solve())
    }

    /// Prints a way to fill the cells that are blank now, and leaves the position as it is.
    pub fn print_solution(&mut self, audience: &mut dyn Audience) -> Result<()> {
        let needs = Needs::of_play(&self.state.program());
        let remark = self.state.clone().operate(needs, audience, api::print_solution)?;
        remark.iter().for_each(|remark| audience.report(remark));
        Ok(())
    }

    /// Hands the position to a player, and goes on from where they leave it.
    pub fn play<T>(
        &mut self,
        audience: &mut dyn Audience,
        player: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let mut state = self.state.clone();
        let result = state.operate(Needs::of_play(&state.program()), audience, player)?;
        if state.moment.differs_from(&self.state.moment) {
            state.show(audience)?;
            self.advance(State { has_left_start: true, ..state });
        }
        Ok(result)
    }

    pub fn why(&mut self, call: &str, audience: &mut dyn Audience) -> Outcome<()> {
        let is_bare_name = call.chars().all(is_word_char);
        let call = self.numbered(&format!("{call}{}", if is_bare_name { "()" } else { "" }));
        self.state.clone().why(call, audience)
    }

    pub fn type_of(&mut self, expression: &str) -> Outcome<String> {
        let checked = self.state.clone().check_expression(self.numbered(expression))?;
        Ok(type_name(&checked.program[checked.entry_function()].result, &checked.program))
    }

    pub fn whole_program(&self) -> Outcome<Rc<Program>> {
        Ok(self.state.declarations.whole().check(None)?.program)
    }

    /// It may lack the `let`s, `fn`s and rules that nothing else uses.
    pub fn program(&self) -> &Program {
        &self.state.moment.program
    }

    pub fn given(&self) -> &Given {
        &self.state.given
    }

    /// The name of the input without which there is no position.
    pub fn awaited_input(&self) -> Option<&str> {
        let input = self.state.lacking_input(&self.state.needs(&[], &[], true))?;
        Some(&self.program()[input].name)
    }

    /// The name by which the loaded program was loaded.
    pub fn base_name(&self) -> Option<&str> {
        self.state.declarations.base_name()
    }

    /// The loaded program, and those that it extends.
    pub fn bases(&self) -> Vec<Source> {
        self.state.declarations.bases.all()
    }

    /// The name of a base whose file has changed since it was read.
    pub fn changed_base(&self) -> Option<String> {
        self.state.declarations.bases.changed()
    }

    pub fn written(&self) -> Vec<Written> {
        self.state.declarations.written()
    }

    fn numbered(&mut self, text: &str) -> Source {
        self.entries += 1;
        Source::new(&format!("entry {}", self.entries), format!("{text}\n"))
    }

    fn advance(&mut self, state: State) {
        let weight = self.state.moment.weight();
        self.past.push_back((std::mem::replace(&mut self.state, state), weight));
        let total = |past: &VecDeque<(State, usize)>| {
            past.iter().fold(0, |total: usize, (_, weight)| total.saturating_add(*weight))
        };
        while self.past.len() > UNDO_ENTRIES.most
            || (self.past.len() > 1 && total(&self.past) > UNDO_MEMORY.most)
        {
            self.past.pop_front();
        }
    }
}

impl State {
    pub(super) fn check_expression(&mut self, source: Source) -> Outcome<Compiled> {
        match <[Item; 1]>::try_from(self.parse_entry(source)?.1) {
            Ok([Item::Statement(statement)]) => self.declarations.check(Some(&(*statement).into())),
            _ => Err(usage("this command takes one expression").into()),
        }
    }
}

fn usage(message: &str) -> Diagnostic {
    Diagnostic::new(Code::Usage, message)
}
