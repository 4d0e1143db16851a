//! Works out what a run is given: its input and its settings.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::{console, files};
use crate::analysis::Needs;
use crate::api;
use crate::formats;
use crate::game::{Catalog, Level, Levels, choose_level};
use crate::ir::Program;
use crate::source::limits::INPUT_SIZE;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Given, Host, Settings};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Input")]
pub(super) struct InputOptions {
    /// The input itself, instead of a file
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "file")]
    pub input: Option<String>,

    /// Take the input and settings of the program's first test
    #[arg(long, conflicts_with_all = ["input", "file"])]
    pub example: bool,

    /// Take the level that has this number or title
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true)]
    pub level: Option<String>,

    /// Set a param or an input; a text needs no quotes
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,

    /// Seed `random`, and so `guess` and `generate`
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
    pub fn stated(&self, program: &Program, has_file: bool) -> Result<Given> {
        let mut given = self.input_and_settings(program)?;
        if let Some(choice) = &self.level {
            choose_level(program, choice, has_file || given.input.is_some(), &mut given)?;
        }
        Ok(given)
    }

    fn input_and_settings(&self, program: &Program) -> Result<Given> {
        if self.example {
            let mut given = program.tests.first().map(Given::of_test).ok_or_else(|| {
                Diagnostic::new(Code::Usage, "`--example` runs the first test, and there is none")
                    .with_help(match program.levels.is_empty() {
                        true => "give a file or `-i TEXT`, or add `test \"input\" -> \"output\"`",
                        false => "`--level 1` takes the first level",
                    })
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
        let mut given = self.stated(program, file.is_some())?;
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
                let example = match () {
                    () if !program.levels.is_empty() => ", or try --level 1",
                    () if !program.tests.is_empty() => ", or try --example",
                    () => "",
                };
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

    /// Whether [`InputOptions::given_or_own`] might have the user type the input.
    pub fn may_ask(&self, program: &Program, file: Option<&Path>) -> bool {
        let has_own = !program.levels.is_empty() || !program.tests.is_empty();
        let is_stated = self.input.is_some() || self.example || file.is_some();
        let is_unstated =
            !is_stated && !has_own && !Levels::needs(program).inputs(program, &self.set).is_empty();
        (is_unstated || file == Some(Path::new("-"))) && io::stdin().is_terminal()
    }

    /// Each level that `solve --levels` goes through.
    pub fn levels<'p>(
        &self,
        program: &'p Program,
        file: Option<&Path>,
        settings: &Settings,
        host: &mut dyn Host,
    ) -> Result<impl Iterator<Item = Level> + use<'p>> {
        let given = match file.is_none() && !program.levels.is_empty() {
            true => self.stated(program, false)?,
            false => self.given_or_own(program, &Needs::of_play(program), file)?,
        };
        Catalog::list(program, &given, settings, api::machine, host)
    }

    /// The same as [`InputOptions::given`], but with no input the program's own is taken: its first level, or else its first
    /// test, whose settings count even where no input is needed.
    pub fn given_or_own(
        &self,
        program: &Program,
        needs: &Needs,
        file: Option<&Path>,
    ) -> Result<Given> {
        let is_unstated = self.input.is_none() && file.is_none() && !self.example;
        let is_wanted = !needs.inputs(program, &self.set).is_empty();
        let has_own = !program.levels.is_empty() || !program.tests.is_empty();
        let mut given = match is_unstated && has_own && io::stdin().is_terminal() {
            true => self.stated(program, false)?,
            false => self.given(program, needs, file, None)?,
        };
        if is_unstated && has_own {
            given.input.take_if(|piped| piped.text.is_empty() && !piped.is_within_a_program());
        }
        match (&given.input, program.levels.first(), program.tests.first()) {
            (None, Some(level), _) if !self.example => given.input = Some(level.input.clone()),
            (None, _, Some(test)) if is_wanted || needs.inputs(program, &[]).is_empty() => {
                let own = Given::of_test(test);
                given.settings.splice(..0, own.settings);
                given.input = own.input.filter(|_| is_wanted);
            }
            _ => {}
        }
        Ok(given)
    }
}

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
