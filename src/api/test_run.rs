//! Runs a program's `test`, and judges the outcome.

use crate::ir::{Expected, Program, Test};
use crate::source::{Code, Diagnostic, Result, Source};
use crate::vm::{Given, Host, Progress, Settings};

/// The outcome of one run of a test.
pub(crate) struct TestRun {
    pub output: String,
    pub error: Option<Diagnostic>,
}

impl TestRun {
    /// Captures the output, so `host` is only polled. Ctrl-C gives an `Err`, not a failed test.
    pub fn run(
        program: &Program,
        test: &Test,
        settings: Settings,
        host: &mut dyn Host,
    ) -> Result<TestRun> {
        let mut recorder = Recorder { output: String::new(), host };
        let mut machine = super::machine(program, settings, &mut recorder);
        let error = super::run(&mut machine, &Given::of_test(test)).err();
        drop(machine);
        match error {
            Some(error) if error.kind() == Code::Interrupted => Err(error),
            error => Ok(TestRun { output: recorder.output, error }),
        }
    }

    pub fn meets(&self, expected: &Expected) -> bool {
        match (expected, &self.error) {
            (Expected::Output(output), None) => comparable(output) == comparable(&self.output),
            (Expected::Failure(part), Some(error)) => error.message().contains(part),
            _ => false,
        }
    }

    /// How a run that does not meet what is `expected` went. It reads on from "the test".
    pub fn shortfall(&self, expected: &Expected) -> String {
        match (expected, &self.error) {
            (Expected::Output(_), None) => "printed something else".to_owned(),
            (Expected::Output(_), Some(_)) => "ended in an error".to_owned(),
            (Expected::Failure(part), None) => {
                format!("should fail with \"{part}\", but ran to its end")
            }
            (Expected::Failure(part), Some(_)) => format!("failed, but not with \"{part}\""),
        }
    }

    pub fn is_like(&self, other: &TestRun) -> bool {
        let [mine, theirs] = [self, other].map(|run| run.error.as_ref().map(Diagnostic::message));
        self.output == other.output && mine == theirs
    }
}

impl Given {
    pub fn of_test(test: &Test) -> Given {
        let input = test.input.as_deref().map(|text| Source::new("test input", text));
        Given { input, settings: test.settings.clone() }
    }
}

/// The lines of an output, less the trailing white space that tests do not compare.
pub(crate) fn comparable(output: &str) -> Vec<&str> {
    output.trim_end().lines().map(str::trim_end).collect()
}

struct Recorder<'a> {
    output: String,
    host: &'a mut dyn Host,
}

impl Host for Recorder<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.output.write(text)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.host.warn(warning);
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.host.poll(progress)
    }
}
