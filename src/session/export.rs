//! The session as the text of a program.

use super::Workspace;
use super::audience::SAVED_TEST_BYTES;
use super::declarations::{Declarations, Declared, Written};
use super::literal::{exact, test_text};
use super::state::State;
use crate::builtins;
use crate::check::type_name;
use crate::ir::{GlobalId, GlobalRole, Program, Type};
use crate::source::{Code, Diagnostic, Result, limits};
use crate::syntax::tokens::{Kind as TokenKind, tokens};
use crate::syntax::tree::{DeclarationKind as Kind, Key};
use crate::world::Value;

pub(super) struct Export<'a> {
    state: &'a State,
    program: &'a Program,
    pub declarations: Declarations,
    /// The declarations that hide a built-in name which a value's code may need, inherited first.
    hiding: Vec<Written>,
}

impl Workspace {
    /// Remarks on how the saved program differs from the session, its input aside.
    pub fn left_out(&self) -> Vec<String> {
        let State { has_left_start, settings, .. } = &self.state;
        let position = "the changes to the position are left out; `start { … }` can make them";
        let seed = format!("the seed is left out; run it with `--seed {}`", settings.seed);
        let remarks = [(*has_left_start, position.to_owned()), (settings.seed != 0, seed)];
        remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect()
    }

    /// Whether [`Workspace::to_program`] writes the last `:run` as a test.
    pub fn saves_a_test(&self) -> bool {
        matches!(Export::of(&self.state).last_run(), Ok(Some(_)))
    }

    /// The text of a program that gives what `:run` gives. `base` is how it names what it extends.
    pub fn to_program(&self, base: Option<&str>) -> Result<String> {
        let (export, mut parts) = (Export::of(&self.state), vec![]);
        if let Some(base) = base.or(self.base_name()) {
            parts.push(format!("extends {}", exact(&base.into(), &Type::Text)?));
        }
        let mut params = export.set_globals(GlobalRole::Param);
        for declared in &export.declarations.list {
            let set = params.iter().position(|&id| *export.program[id].name == *declared.name());
            let text = match set.filter(|_| matches!(declared.tree.kind, Kind::Param(_))) {
                Some(index) => export.param(params.remove(index))?,
                None if is_written_by_another(declared, &export.declarations) => continue,
                None => export.text_of(declared)?,
            };
            let doc = declared.tree.doc.lines().map(|line| format!("/// {line}\n"));
            parts.push(doc.chain([text]).collect());
        }
        for id in params {
            parts.push(export.param(id)?);
        }
        parts.extend(export.last_run()?);
        let text = spaced(&parts);
        limits::PROGRAM_SIZE.check(text.len(), "this program")?;
        Ok(text)
    }
}

impl<'a> Export<'a> {
    pub fn of(state: &'a State) -> Self {
        let declarations = state.declarations.whole();
        let written = declarations.bases.written().into_iter().chain(declarations.written());
        let hiding = written.filter(|each| match each.tree.key() {
            Key::Function(name) => builtins::named(name).next().is_some(),
            key => matches!(key, Key::Value("void" | "base")),
        });
        Self { state, program: &state.moment.program, hiding: hiding.collect(), declarations }
    }

    /// The params, or the inputs, that `:set` has given a value.
    fn set_globals(&self, role: GlobalRole) -> Vec<GlobalId> {
        let names = self.state.given.settings.iter().map(|(name, _)| name);
        let set = names.filter_map(|name| self.program.global_named(name));
        set.filter(|&id| self.program[id].role == role).collect()
    }

    fn param(&self, id: GlobalId) -> Result<String> {
        let (param, value) = (&self.program[id], &self.state.moment.position.globals[id.0]);
        let Some(range) = param.range.map(|range| self.program[range].body.span) else {
            return Ok(format!("param {}{}", param.name, self.defined(value, &param.ty)?));
        };
        // It has no value yet if its range waits for the input.
        let set = self.state.given.settings.iter().rfind(|(name, _)| **name == *param.name);
        let set = set.map_or("", |(_, text)| text.trim());
        Ok(format!("param {}: int in {} = {set}", param.name, self.program.sources.text(range)))
    }

    /// What follows the name in a declaration of `value`.
    pub fn defined(&self, value: &Value, ty: &Type) -> Result<String> {
        let (plain, mut code, mut copied) = (exact(value, ty)?, String::new(), 0);
        let hider = |key: Key<'_>| self.hiding.iter().find(|each| each.tree.key() == key);
        for word in tokens(&plain).filter(|token| token.kind == TokenKind::Word) {
            let key = match plain[word.bytes().end..].chars().next() {
                Some('(') => Key::Function(word.text),
                _ => Key::Value(word.text),
            };
            let Some(hidden_by) = hider(key).filter(|_| word.text != "base") else { continue };
            if hidden_by.is_inherited || hider(Key::Value("base")).is_some() {
                let message =
                    format!("a value cannot be written without the built-in `{}`", word.text);
                let help = "a declaration hides it: declare the value again, with code of your own";
                return Err(Diagnostic::new(Code::Name, message).with_help(help));
            }
            code.extend([&plain[copied..word.start], "base."]);
            copied = word.start;
        }
        code += &plain[copied..];
        // An empty collection does not show its type.
        Ok(match code.contains("[]") || code.contains("[:]") {
            true => format!(": {} = {code}", type_name(ty, self.program)),
            false => format!(" = {code}"),
        })
    }

    fn text_of(&self, declared: &Declared) -> Result<String> {
        let Declarations { sources, list, .. } = &self.declarations;
        let tree = &declared.tree;
        let Some(definition) = declared.definition() else {
            return Ok(sources.text(tree.span).to_owned());
        };
        let (name, text) = (definition.name.span, &sources[tree.span.file].text);
        let mut binding = sources.text(name).to_owned();
        // A name that was declared again since is no longer unpacked here.
        let parts = || list.iter().filter(|each| each.tree.span == tree.span);
        let words: Vec<_> =
            tokens(sources.text(name)).filter(|it| it.kind == TokenKind::Word).collect();
        for word in words.into_iter().rev() {
            let is_type = binding[..word.start].trim_end_matches([' ', '[']).ends_with(':');
            if !is_type && !parts().any(|part| part.name() == word.text) {
                binding.replace_range(word.bytes(), "_");
            }
        }
        let rest = match &declared.taken {
            Some((value, ty)) => self.defined(value, ty)?,
            None => text[name.end as usize..tree.span.end as usize].to_owned(),
        };
        Ok(format!("{} {binding}{rest}", sources.text(tree.keyword.span)))
    }

    /// The last `:run` as a test. It keeps the input, which `--example` then finds.
    fn last_run(&self) -> Result<Option<String>> {
        let State { given, settings, moment, run_output, .. } = self.state;
        let input = given.input.as_ref().map(|input| input.text.as_str());
        let is_short = input.is_none_or(|input| input.len() <= SAVED_TEST_BYTES);
        let Some(output) = run_output.as_ref().filter(|_| is_short && settings.seed == 0) else {
            return Ok(None);
        };
        let (program, mut settings) = (self.program, vec![]);
        for id in self.set_globals(GlobalRole::Input) {
            let Some(value) = moment.value(id) else { return Ok(None) };
            let value = match &program[id].ty {
                Type::Text => test_text(value.str()),
                Type::Grid(_) => return Ok(None),
                ty => exact(value, ty)?,
            };
            settings.push(format!("{} = {value}", program[id].name));
        }
        let input = input.map_or(String::new(), |input| format!(" {}", test_text(input)));
        let with = if settings.is_empty() { "" } else { " with " };
        Ok(Some(format!("test{input}{with}{} -> {}", settings.join(", "), test_text(output))))
    }
}

/// `extends` stands first, and a `let (a, b)` is written once.
fn is_written_by_another(declared: &Declared, all: &Declarations) -> bool {
    let is_its_whole =
        |other: &Declared| other.is_unpacked() && other.tree.span == declared.tree.span;
    matches!(declared.tree.kind, Kind::Extends(_))
        || (!declared.is_unpacked() && all.list.iter().any(is_its_whole))
}

/// One-line declarations of one sort stand together; all others have an empty line between them.
fn spaced(parts: &[String]) -> String {
    let sort =
        |part: &str| part.split(' ').next().filter(|_| !part.contains('\n')).map(str::to_owned);
    let groups = parts.chunk_by(|a, b| sort(a).is_some() && sort(a) == sort(b));
    groups.map(|group| group.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
