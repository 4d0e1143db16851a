//! Changes what a session is given: all of the input, one level, or one input among several.

use super::state::State;
use super::{Audience, Outcome, Workspace};
use crate::game::{choose_level, index_of};
use crate::ir::{GlobalId, Program};
use crate::source::{FileId, Source};
use crate::syntax::{self, tree};
use crate::vm::{Given, Host};
use tree::DeclarationKind as Kind;

impl Workspace {
    /// Starts again with another input and other settings.
    pub fn give(&mut self, given: Given, audience: &mut dyn Audience) -> Outcome<()> {
        self.start(State { given, displaced: vec![], ..self.state.whole() }, audience)
    }

    /// Starts again with another input.
    pub fn give_input(&mut self, input: Source, audience: &mut dyn Audience) -> Outcome<()> {
        let mut state = self.state.whole();
        state.take_input(input);
        self.start(state, audience)
    }

    /// Starts again on the level that has this number or title.
    pub fn give_level(&mut self, choice: &str, audience: &mut dyn Audience) -> Outcome<()> {
        let mut given = Given { input: None, ..self.state.given.clone() };
        choose_level(self.program(), choice, false, &mut given)?;
        let mut state = self.state.whole();
        state.given.settings = given.settings;
        given.input.into_iter().for_each(|input| state.take_input(input));
        self.start(state, audience)
    }

    /// Starts again with a `param` or an input set. The other inputs stay as they were.
    pub fn set(&mut self, name: &str, value: String, audience: &mut dyn Audience) -> Outcome<()> {
        let mut state = self.state.whole();
        state.forget_values(state.declarations.check(None)?.program);
        if let Some(rest) = state.input_without(name, audience) {
            state.given.input = Some(rest);
            state.displaced.push(name.to_owned());
        }
        state.given.set(name, value);
        self.start(state, audience)
    }

    /// If `entry` declares one of the loaded program's inputs again: the entry with the others around
    /// it, since a variant has to declare them all.
    pub(super) fn among_other_inputs(&self, entry: &str) -> Option<String> {
        let declarations = syntax::parse(FileId::default(), entry).ok()?.declarations;
        let mut inputs = declarations.iter().filter(|each| matches!(each.kind, Kind::Input(_)));
        let (name, None) = (&inputs.next()?.name()?.text, inputs.next()) else { return None };

        let (program, written) = (self.program(), self.written());
        let place = program.inputs.iter().position(|it| *program[it.global].name == **name)?;
        let texts = program.inputs.iter().map(|input| {
            let key = tree::Key::Value(&program[input.global].name);
            written.iter().find(|it| it.is_inherited && it.tree.key() == key).map(|it| &*it.text)
        });
        let mut texts: Vec<&str> = texts.collect::<Option<_>>()?;
        texts[place] = entry;
        (texts.len() > 1).then(|| texts.join("\n"))
    }
}

impl State {
    /// The settings that stood in for parts of the old input go with it.
    pub fn take_input(&mut self, input: Source) {
        let displaced = std::mem::take(&mut self.displaced);
        self.given.settings.retain(|(name, _)| !displaced.contains(name));
        self.given.input = Some(input);
    }

    /// Takes the level in hand as `program` now declares it. Gives whether that is another input.
    pub fn follow_level(&mut self, program: &Program) -> bool {
        let Some(index) = index_of(program, &self.given) else { return false };
        let level = &program.levels[index].input;
        self.given.input.replace(level.clone()).is_some_and(|old| old.text != level.text)
    }

    /// The input less the part that `name` reads, since an input that is set reads nothing. Line ends
    /// stay, so that the rest keeps its place. `None` if there is no such part.
    fn input_without(&self, name: &str, host: &mut dyn Host) -> Option<Source> {
        let (program, input) = (self.program(), self.given.input.as_ref()?);
        let inputs: Vec<GlobalId> = program.inputs.iter().map(|input| input.global).collect();
        let place = inputs.iter().position(|&id| *program[id].name == *name)?;
        let mut end_of = |inputs: &[GlobalId]| {
            let mut machine = crate::api::machine(&program, self.settings.clone(), host);
            machine
                .set_up_and_measure(&self.needs(&[], inputs, false), &self.given_to(&program))
                .ok()
        };
        let part = end_of(&inputs[..place])?..end_of(&inputs[..=place])?;
        let line_ends = "\n".repeat(input.text[part.clone()].matches('\n').count());
        let rest = [&input.text[..part.start], &line_ends, &input.text[part.end..]].concat();
        (!part.is_empty()).then(|| Source::new(&input.name, rest))
    }
}
