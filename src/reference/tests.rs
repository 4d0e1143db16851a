//! The reference is itself held to the `test`s of the bundled programs.

use super::{NoAnswer, Terms, run};
use crate::api::{self, TestRun};
use crate::builtins::bundled::PROGRAMS;
use crate::ir::Program;
use crate::source::Source;

pub(super) fn compile(name: &str, text: &str) -> Result<Program, String> {
    let checked = crate::check::compile(Source::new(name, text), &api::BundledOnly);
    let errors = checked.diagnostics.iter().filter(|each| !each.is_warning());
    checked.program.ok_or_else(|| errors.map(|error| error.report(false)).collect())
}

#[test]
fn the_reference_passes_the_tests_of_the_bundled_programs() {
    let (mut passed, mut skipped) = (0, vec![]);
    for (name, text) in PROGRAMS {
        let program = compile(name, text).unwrap();
        for test in &program.tests {
            let (input, settings) = (test.input.clone().unwrap_or_default(), test.settings.clone());
            match run(&program, &Terms { input, settings, seed: 0, work: 500_000, sight: 1 }) {
                Ok(outcome) => {
                    let run = TestRun { output: outcome.output, error: outcome.error };
                    assert!(run.meets(&test.expected), "{name}: {}{:?}", run.output, run.error);
                    passed += 1;
                }
                // It would have to try every filling.
                Err(NoAnswer::TooMuchWork) if !program.fills.is_empty() => {}
                Err(NoAnswer::TooMuchWork) => skipped.push(name),
                Err(other) => panic!("{name}: {other:?}"),
            }
        }
    }
    println!("{passed} passed; too long for the reference: {skipped:?}");
    assert!(skipped.len() * 4 <= passed, "{passed} passed, and these were skipped: {skipped:?}");
}
