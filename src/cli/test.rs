//! `grid test`.

use crossterm::style::Stylize;
use serde_json::json;

use super::args::{EngineName, TestArguments};
use super::console::{self, Console, styled};
use super::difference::side_by_side;
use super::host::ProcessHost;
use super::status::{Outcome, Status};
use super::{files, load};
use crate::api::TestRun;
use crate::builtins::bundled::PROGRAMS;
use crate::ir::{Expected, Program, Test};
use crate::render::Colors;
use crate::source::{Code, Diagnostic, Result, Span, escape, plural};
use crate::vm::{Host, Progress};

pub(super) const BOTH_ENGINES: &[EngineName] = &[EngineName::Auto, EngineName::Interp];

pub(super) fn test(arguments: &TestArguments, console: Console) -> Outcome {
    let mut names = arguments.programs.clone();
    if arguments.bundled {
        names.extend(PROGRAMS.iter().map(|(name, _)| (*name).to_owned()));
    } else if names.is_empty() {
        names = files::programs_here("name the programs to test, or try `grid test --bundled`")?;
    }
    let engines = arguments.engine.as_ref().map_or(BOTH_ENGINES, std::slice::from_ref);
    let (mut total, mut broken, mut status) = (Tally::default(), 0, Status::Done);
    for name in &names {
        match load::program(name) {
            Ok(program) => match test_program(name, &program, engines, console) {
                Ok(tally) => {
                    total.passed += tally.passed;
                    total.failed += tally.failed;
                }
                // Tests that were cut short must not pass for a success.
                Err(error) if error.kind() == Code::ClosedPipe => return Ok(Status::Failed),
                Err(error) => return Err(error.into()),
            },
            Err(errors) => {
                broken += 1;
                status = status.max(console.conclude(&errors));
            }
        }
    }
    if names.len() > 1 && !console.json {
        let untested = (broken > 0).then(|| format!("; {} not run", plural(broken, "program")));
        let summary = total.summary(console.stdout_colors()) + &untested.unwrap_or_default();
        console::print(&format!("in all: {summary}\n")).ok();
    }
    Ok(status.max(Status::done_if(total.failed == 0)))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub passed: usize,
    pub failed: usize,
}

impl Tally {
    fn summary(self, colors: Colors) -> String {
        let passed = format!("{} passed", self.passed);
        match self {
            Tally { passed: 0, failed: 0 } => "no tests".to_owned(),
            Tally { failed: 0, .. } => styled(passed.green(), colors),
            _ => format!("{passed}, {}", styled(format!("{} failed", self.failed).red(), colors)),
        }
    }
}

/// Runs a program's tests, and prints each failure and then a line for the program.
pub(super) fn test_program(
    name: &str,
    program: &Program,
    engines: &[EngineName],
    console: Console,
) -> Result<Tally> {
    let (mut tally, mut host) = (Tally::default(), ProcessHost::new(console));
    let colors = console.stdout_colors();
    for (index, test) in program.tests.iter().enumerate() {
        let mut failures = vec![];
        for &engine in engines {
            let run = TestRun::run(program, test, engine.settings(), &mut host)?;
            host.poll(Progress::Running)?;
            host.flush()?;
            if console.json {
                console::print_json("test", fields(name, program, index, engine, &run))?;
            }
            if !run.meets(&test.expected) {
                failures.push((engine, run));
            }
        }
        *(if failures.is_empty() { &mut tally.passed } else { &mut tally.failed }) += 1;
        let fail_alike = failures.len() == engines.len()
            && failures.windows(2).all(|pair| pair[0].1.is_like(&pair[1].1));
        if fail_alike {
            failures.truncate(1);
        }
        for (engine, run) in failures.iter().filter(|_| !console.json) {
            let engine = Some(*engine).filter(|_| !fail_alike);
            console::print(&failure(program, index, engine, run, colors))?;
        }
    }
    if !console.json {
        console::print(&format!("{}: {}\n", escape(name), tally.summary(colors)))?;
    }
    Ok(tally)
}

/// The report of a failed test. `engine` is given only if the engines differ.
fn failure(
    program: &Program,
    index: usize,
    engine: Option<EngineName>,
    run: &TestRun,
    colors: Colors,
) -> String {
    let Test { span, expected, .. } = &program.tests[index];
    let what = run.shortfall(expected);
    let on_engine = engine.map(|engine| format!(" under `--engine {}`", engine.word()));
    let message = format!("test {} {what}{}", index + 1, on_engine.unwrap_or_default());
    let keyword = Span { end: span.start + "test".len() as u32, ..*span };
    let heading = Diagnostic::new(Code::Fail, message).at(keyword).with_sources(&program.sources);
    let has_color = colors != Colors::Plain;
    let details = match (expected, &run.error) {
        (_, Some(error)) => error.report(has_color),
        (Expected::Output(output), None) => side_by_side(output, &run.output, colors),
        (Expected::Failure(_), None) => String::new(),
    };
    format!("{}{}\n", heading.report(has_color), textwrap::indent(&details, "  "))
}

/// The `--json` record of one test on one engine.
fn fields(
    name: &str,
    program: &Program,
    index: usize,
    engine: EngineName,
    run: &TestRun,
) -> serde_json::Value {
    let Test { span, expected, .. } = &program.tests[index];
    let (expected_output, expected_error) = match expected {
        Expected::Output(output) => (Some(output), None),
        Expected::Failure(part) => (None, Some(part)),
    };
    json!({
        "program": name,
        "number": index + 1,
        "line": program.sources[span.file].place(span.start as usize).line,
        "engine": engine.word(),
        "ok": run.meets(expected),
        "expected_output": expected_output,
        "expected_error": expected_error,
        "output": run.output,
        "error": run.error.as_ref().map(Diagnostic::to_json),
    })
}
