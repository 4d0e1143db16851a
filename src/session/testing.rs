//! The session as a program with tests: its own, and those of the loaded program.

use std::rc::Rc;

use super::declarations::Declared;
use super::export::Export;
use super::outline::defined_as;
use super::{Audience, Outcome, Workspace};
use crate::api::TestRun;
use crate::ir::Program;
use crate::source::Source;
use crate::syntax::tree::Definition;
use crate::vm::Settings;

impl Workspace {
    /// The declarations as a program that needs no session. Its first tests are the loaded
    /// program's, less those that set what is no longer there.
    pub fn with_tests(&self) -> Outcome<Program> {
        let export = Export::of(&self.state);
        let mut declarations = export.declarations.clone();
        for (index, declared) in export.declarations.list.iter().enumerate() {
            if let Some((value, ty)) = &declared.taken {
                let text = format!("let it{}", export.defined(value, ty)?);
                let parsed =
                    Declared::new(declarations.parse(Source::new("a value", text))?.remove(0));
                let Definition { annotation, value, .. } =
                    parsed.definition().expect("it is a `let`").clone();
                declarations.list[index] =
                    Declared::new(defined_as(&declared.tree, annotation, value));
            }
        }
        let loaded = self.bases().into_iter().next().map(|loaded| declarations.parse(loaded));
        let inherited = loaded.transpose()?.into_iter().flatten().map(Declared::new);
        let tests: Vec<_> = inherited.filter(|each| each.tree.keyword.text == "test").collect();
        let with = |tests: &[Declared]| {
            let mut all = declarations.clone();
            all.list.splice(..0, tests.iter().cloned());
            all.check(None)
        };
        let fitting = tests.chunks(1).filter(|test| with(test).is_ok()).flatten().cloned();
        let checked = with(&tests).or_else(|_| with(&fitting.collect::<Vec<_>>()))?;
        Ok(Rc::unwrap_or_clone(checked.program))
    }

    /// The program with the tests that it must pass. A variant may differ from its base, so an
    /// inherited test that it fails is only remarked on.
    pub fn to_be_tested(&self, audience: &mut dyn Audience) -> Outcome<Program> {
        let mut program = self.with_tests()?;
        let typed = self.written().into_iter().filter(|each| !each.is_inherited);
        let (tests, others): (Vec<_>, Vec<_>) = typed.partition(|each| each.keyword() == "test");
        if others.iter().all(|each| each.keyword() == "extends") {
            return Ok(program);
        }
        let own = program.tests.split_off(program.tests.len() - tests.len());
        let mut lines = vec![];
        for test in std::mem::take(&mut program.tests) {
            if TestRun::run(&program, &test, Settings::default(), audience)?.meets(&test.expected) {
                program.tests.push(test);
            } else {
                let place = program.sources[test.span.file].place(test.span.start as usize);
                lines.push(place.line.to_string());
            }
        }
        if let Some(base) = self.base_name().filter(|_| !lines.is_empty()) {
            let place = if lines.len() == 1 { "test at line" } else { "tests at lines" };
            let lines = lines.join(", ");
            audience.note(&format!("this variant differs from `{base}` in its {place} {lines}"));
        }
        program.tests.extend(own);
        Ok(program)
    }
}
