//! Works out what a run is given: its input and its settings.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::{console, files};
use crate::analysis::Needs;
use crate::formats;
use crate::ir::Program;
use crate::source::limits::INPUT_SIZE;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Given, Settings};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Input")]
pub(super) struct InputOptions {
    /// The input itself, instead of a file
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "file")]
    pub input: Option<String>,

    /// Take the input and settings of the program's first test
    #[arg(long, conflicts_with_all = ["input", "file"])]
    pub example: bool,

    /// Set a param or an input; a text needs no quotes
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,

    /// Seed `random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

fn setting(argument: &str) -> Result<(String, String), &'static str> {
    let parts = argument.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = parts.ok_or("write NAME=VALUE, as in `--set generations=4`")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl InputOptions {
    pub fn settings(&self) -> Settings {
        Settings { seed: self.seed, ..Settings::default() }
    }

    /// What the options themselves give, with no file read.
    pub fn stated(&self, program: &Program) -> Result<Given> {
        if self.example {
            let mut given = program.tests.first().map(Given::of_test).ok_or_else(|| {
                Diagnostic::new(Code::Usage, "`--example` runs the first test, and there is none")
                    .with_help("give a file or `-i TEXT`, or add `test \"input\" -> \"output\"`")
            })?;
            given.settings.extend(self.set.iter().cloned());
            return Ok(given);
        }
        let input = self.input.as_ref().map(|text| formats::decode("input", text.clone().into()));
        Ok(Given { input: input.transpose()?, settings: self.set.clone() })
    }

    /// What the options give, or else the `file`, read on at most so many threads, or else
    /// standard input if `needs` includes any input.
    pub fn given(
        &self,
        program: &Program,
        needs: &Needs,
        file: Option<&Path>,
        threads: Option<usize>,
    ) -> Result<Given> {
        let mut given = self.stated(program)?;
        let wanted = needs.inputs(program, &given.settings);
        given.input = Some(match file {
            Some(path) if path != Path::new("-") => files::read_on(threads, path, INPUT_SIZE)?,
            None if given.input.is_some() || self.example || wanted.is_empty() => return Ok(given),
            None if io::stdin().is_terminal() => {
                if wanted.iter().all(|&id| program[id].value.is_some()) {
                    return Ok(given);
                }
                let names: Vec<_> =
                    wanted.iter().map(|&id| format!("`{}`", program[id].name)).collect();
                let example = if program.tests.is_empty() { "" } else { ", or try --example" };
                console::note(&format!(
                    "type {}, then {END_OF_INPUT} on a new line (or give a file or -i TEXT{example})\n",
                    names.join(", ")
                ));
                files::read_stdin()?
            }
            _ => files::read_stdin()?,
        });
        Ok(given)
    }
}

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
