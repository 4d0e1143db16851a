//! `grid lsp --run-test`: the process that runs one test for the server.
//!
//! It reads one line, with the test's index and the sources, and prints what went wrong, if anything.
//! It ends when its input is closed, so it does not outlive the server.

use std::cell::RefCell;
use std::io;

use serde_json::json;

use crate::api::TestRun;
use crate::check::{self, Checked, Loader};
use crate::cli::console::{self, Console};
use crate::cli::difference::side_by_side;
use crate::cli::host::ProcessHost;
use crate::ir::Expected;
use crate::render::Colors;
use crate::source::{Code, Diagnostic, Result, Source, escape};
use crate::vm::Settings;

/// A program, then each base under it. They may differ from the files, if they are not saved.
pub(super) fn pack<'a>(chain: impl Iterator<Item = &'a Source>) -> String {
    json!(Vec::from_iter(chain.map(|source| (&*source.name, source.text.as_str())))).to_string()
}

/// The sources that are yet to be loaded.
struct Chain(RefCell<std::vec::IntoIter<(String, String)>>);

impl Chain {
    fn next(&self) -> Result<Source> {
        let (name, text) = self.0.borrow_mut().next().ok_or_else(misuse)?;
        Ok(Source::new(&name, text))
    }
}

impl Loader for Chain {
    fn load(&self, _: &str, _: &Source) -> Result<Source> {
        self.next()
    }
}

pub(super) fn run(console: Console) -> Result<()> {
    let (index, chain) = read_order().ok_or_else(misuse)?;
    std::thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        std::process::exit(1);
    });
    let Checked { program, .. } = check::compile(chain.next()?, &chain);
    let program = program.ok_or_else(misuse)?;
    let test = program.tests.get(index).ok_or_else(misuse)?;
    let run = TestRun::run(&program, test, Settings::default(), &mut ProcessHost::new(console))?;
    if run.meets(&test.expected) {
        return Ok(());
    }
    let details = match (&test.expected, &run.error) {
        (_, Some(error)) => error.report(false),
        (Expected::Output(output), None) => side_by_side(output, &run.output, Colors::Plain),
        (Expected::Failure(_), None) => String::new(),
    };
    console::print(format!("{}\n{details}", escape(&run.shortfall(&test.expected))).trim_end())
}

fn read_order() -> Option<(usize, Chain)> {
    let line = io::stdin().lines().next()?.ok()?;
    let (index, sources) = line.split_once(' ')?;
    let sources: Vec<_> = serde_json::from_str(sources).ok()?;
    Some((index.parse().ok()?, Chain(sources.into_iter().into())))
}

fn misuse() -> Diagnostic {
    Diagnostic::new(Code::Usage, "`--run-test` is for the language server alone")
        .with_help("to run tests, use `grid test`")
}
