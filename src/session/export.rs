//! The session as a whole program: to run, to test and to save.

use std::rc::Rc;

use super::declarations::{Declarations, Declared};
use super::literal::{exact, fits_picture};
use super::state::State;
use super::{Outcome, Workspace};
use crate::check::type_name;
use crate::ir::{GlobalId, GlobalRole, Program, Type};
use crate::source::{Result, Source, limits};
use crate::syntax::tokens::{Kind as TokenKind, tokens};
use crate::syntax::tree::DeclarationKind as Kind;
use crate::world::{Value, literal};

/// A run with a longer input or output is not saved as a test.
pub(super) const SAVED_TEST_BYTES: usize = 1 << 16;

impl Workspace {
    /// The declarations as a program that needs no session, with the loaded program's tests too.
    pub fn with_tests(&self) -> Outcome<Rc<Program>> {
        let (mut declarations, program) = (self.state.declarations.clone(), self.state.program());
        for index in 0..declarations.list.len() {
            let declared = declarations.list[index].clone();
            if let Some((value, ty)) = &declared.taken {
                let text = format!("let it{}", defined(value, ty, &program)?);
                let parsed = declarations.parse(Source::new("a value", text))?;
                declarations.list[index] = Declared::new(declared.defined_as(&parsed[0]));
            }
        }
        if let Some(loaded) = declarations.bases.all().into_iter().next() {
            let inherited = declarations.parse(loaded)?.into_iter();
            let tests = inherited.filter(|each| matches!(each.kind, Kind::Test(_)));
            declarations.list.splice(..0, tests.map(Declared::new));
        }
        Ok(declarations.check(None)?.program)
    }

    /// Whether [`Workspace::to_program`] writes the last `:run` as a test.
    pub fn saves_a_test(&self) -> bool {
        matches!(self.state.last_run(), Ok(Some(_)))
    }

    /// The text of a program that gives what `:run` gives. `base` is how it names what it extends.
    pub fn to_program(&self, base: Option<&str>) -> Result<String> {
        let (state, mut parts) = (&self.state, vec![]);
        if let Some(base) = base.or(self.base_name()) {
            parts.push(format!("extends {}", literal(&base.into(), &Type::Text)?));
        }
        let mut params = state.set_globals(GlobalRole::Param);
        for declared in &state.declarations.list {
            let name = declared.tree.name().map(|name| name.text.as_str());
            let set = params.iter().position(|&id| Some(&*state.moment.program[id].name) == name);
            let text = match set.filter(|_| matches!(declared.tree.kind, Kind::Param(_))) {
                Some(index) => state.param(params.remove(index))?,
                None if is_written_by_another(declared, &state.declarations) => continue,
                None => state.text_of(declared)?,
            };
            let doc = declared.tree.doc.lines().map(|line| format!("/// {line}\n"));
            parts.push(doc.chain([text]).collect());
        }
        for id in params {
            parts.push(state.param(id)?);
        }
        parts.extend(state.last_run()?);
        let text = spaced(&parts);
        limits::PROGRAM_SIZE.check(text.len(), "this program")?;
        Ok(text)
    }
}

impl State {
    /// The params, or the inputs, that `:set` has given a value.
    fn set_globals(&self, role: GlobalRole) -> Vec<GlobalId> {
        let program = &self.moment.program;
        let set = self.given.settings.iter().filter_map(|(name, _)| program.global_named(name));
        set.filter(|&id| program[id].role == role).collect()
    }

    fn param(&self, id: GlobalId) -> Result<String> {
        let (program, value) = (&*self.moment.program, &self.moment.position.globals[id.0]);
        Ok(format!("param {}{}", program[id].name, defined(value, &program[id].ty, program)?))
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
            if !parts().any(|part| part.tree.name().is_some_and(|name| name.text == word.text)) {
                binding.replace_range(word.bytes(), "_");
            }
        }
        let rest = match &declared.taken {
            Some((value, ty)) => defined(value, ty, &self.moment.program)?,
            None => text[name.end as usize..tree.span.end as usize].to_owned(),
        };
        Ok(format!("{} {binding}{rest}", sources.text(tree.keyword.span)))
    }

    /// The last `:run` as a test. It keeps the input, which `--example` then finds.
    fn last_run(&self) -> Result<Option<String>> {
        let input = self.given.input.as_ref().map(|input| input.text.as_str());
        let is_short = input.is_none_or(|input| input.len() <= SAVED_TEST_BYTES);
        let Some(output) = self.run_output.as_ref().filter(|_| is_short && self.settings.seed == 0)
        else {
            return Ok(None);
        };
        let (program, mut settings) = (&self.moment.program, vec![]);
        for id in self.set_globals(GlobalRole::Input) {
            let Some(value) = self.moment.value(id) else { return Ok(None) };
            let value = match &program[id].ty {
                Type::Text => test_text(value.str()),
                Type::Grid(_) => return Ok(None),
                ty => literal(value, ty)?,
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

/// What follows the name in a declaration of `value`. An empty collection does not show its type.
fn defined(value: &Value, ty: &Type, program: &Program) -> Result<String> {
    let code = exact(value, ty)?;
    Ok(match code.contains("[]") || code.contains("[:]") {
        true => format!(": {} = {code}", type_name(ty, program)),
        false => format!(" = {code}"),
    })
}

/// A test's texts do not interpolate, so their braces stay single.
fn test_text(text: &str) -> String {
    let text = text.trim_end_matches('\n');
    if text.contains('\n') && text.chars().all(|letter| letter == '\n' || fits_picture(letter)) {
        let row = |row: &str| if row.is_empty() { "\n".to_owned() } else { format!("    {row}\n") };
        return format!("\"\"\"\n{}    \"\"\"", text.split('\n').map(row).collect::<String>());
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' | '\n' | '\t' => letter.escape_default().to_string(),
        _ if fits_picture(letter) => letter.to_string(),
        _ => letter.escape_unicode().to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// One-line declarations of one sort stand together; all others have an empty line between them.
fn spaced(parts: &[String]) -> String {
    let sort =
        |part: &str| part.split(' ').next().filter(|_| !part.contains('\n')).map(str::to_owned);
    let groups = parts.chunk_by(|a, b| sort(a).is_some() && sort(a) == sort(b));
    groups.map(|group| group.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
